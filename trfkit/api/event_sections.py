"""The sections of a congress: an event for each from one entry list, and moving between them."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from trfkit.event import roster
from trfkit.event.absences import requests, withdraw, withdrawals
from trfkit.event.guards import (
    field_size,
    last_round,
    refusal,
    rounds_paired,
    system_of,
)
from trfkit.event.team_mates import team_names
from trfkit.model.errors import InvalidInputError, UsageError
from trfkit.model.finding import Finding, Severity
from trfkit.model.result import Result
from trfkit.model.tournament import Tournament
from trfkit.sheets.entry import Entry
from trfkit.sheets.entry_list import EntryList
from trfkit.sheets.fields import section_words
from trfkit.text import listed


class Move(NamedTuple):
    """Two sections once a player has gone from one to the other, and the player's new number."""

    source: Tournament
    target: Tournament
    number: int


def sections_of(entries: EntryList, wanted: str | None = None) -> dict[str, EntryList]:
    """The entries of each section, the strongest first; or of the one `wanted`."""
    sections = entries.sections
    if not any(sections):
        raise InvalidInputError("the list has no sections", "Head that column 'Section'.")
    for name in sections:
        if not section_words(name):
            names = listed([entry.name for entry in sections[name].entries])
            raise InvalidInputError(f"no section is given for {names}", "Fill it in.")
    if wanted is None:
        return dict(sorted(sections.items(), key=lambda section: -_strength(section[1].entries)))
    name = section_named(list(sections), wanted)
    return {name: sections[name]}


def section_named(names: Sequence[str], wanted: str) -> str:
    """The section with this name, whatever its case and punctuation."""
    for name in names:
        if "".join(section_words(name)) == "".join(section_words(wanted)):
            return name
    raise UsageError(f"there is no section '{wanted}'", f"The list has: {', '.join(names)}.")


def merged_sections(entries: EntryList) -> tuple[Finding, ...]:
    """A warning for a list of several sections that is taken for one event."""
    names = [name for name in entries.sections if name]
    if len(names) < 2:
        return ()
    message = f"the sections {listed(names)} are all in this one event"
    remedy = "Each can have a file of its own."
    return (Finding("sections", Severity.WARNING, message, remedy, setting="sections"),)


def section_file(file: str | os.PathLike[str], section: str) -> Path:
    """`congress-u1600.trf`. Only letters and digits of the section's name get into the path."""
    path = Path(file)
    return path.with_name(f"{path.stem}-{'-'.join(section_words(section))}{path.suffix}")


def first_boards(
    events: Mapping[str, Tournament], start: int | None, given: Mapping[str, int]
) -> dict[str, int]:
    """Each section's first board: as `given`, or else 1; from a `start`, after the one before."""
    own = {section_named(list(events), name): number for name, number in given.items()}
    numbers, following = {}, start or 1
    for name, event in events.items():
        numbers[name] = own.get(name, following)
        if start:
            following = numbers[name] + (field_size(event) + 1) // 2
    return numbers


def move_player(
    source: Tournament, number: int, target: Tournament, missed: Result = Result.ZERO_BYE
) -> Move:
    """A player goes to another section, with the byes that they have asked for.

    One who was never paired leaves the first section. Any other stays in it, withdrawn.
    """
    if source.is_team_event or target.is_team_event:
        raise refusal(source, "players move only between individual events")
    entry = _entry_of(source, number, target)
    if entry.national_rating and not target.rating_federation:
        target = replace(target, rating_federation=source.rating_federation)
    grown, new = roster.add_player(target, entry, missed)
    grown = _with_id(grown, new, source.by_number[number].id)
    if not roster.has_played(source.by_number[number]):
        left = roster.remove_player(source, number)
    elif rounds_paired(source) < last_round(source):
        left = withdraw(source, number)
    else:
        left = source
    return Move(left, grown, new)


def _with_id(event: Tournament, number: int, id: int | str | None) -> Tournament:
    if id is not None and any(player.id == id for player in event.players):
        raise refusal(event, f"another player of this section has the id {id!r}")
    players = (replace(p, id=id) if p.number == number else p for p in event.players)
    return replace(event, players=tuple(players))


def _strength(entries: Sequence[Entry]) -> int:
    return sum(entry.rating or entry.national_rating for entry in entries) // len(entries)


def _entry_of(source: Tournament, number: int, target: Tournament) -> Entry:
    player, done = source.by_number[number], rounds_paired(target)
    asked, gone = requests(source).get(number, {}), withdrawals(source).get(number)
    # The absences of a withdrawal stay behind: the player has left one section for another.
    byes = {r: bye for r, bye in asked.items() if r > done and (gone is None or r < gone)}
    national = player.national[0] if player.national else None
    return Entry(
        player.name,
        player.rating,
        player.title,
        player.sex,
        player.federation,
        player.fide_id,
        player.birth_date,
        team_names(source).get(number, "") if system_of(target).keeps_team_mates_apart else "",
        player.club,
        national.rating if national else 0,
        national.member_id if national else "",
        tuple(byes.items()),
    )
