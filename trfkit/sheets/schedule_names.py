"""The names for a schedule: from a TRF, from an entry list, or one on each line of a text."""

import os
import re

from trfkit.event_file import loads
from trfkit.model.errors import LimitError
from trfkit.model.finding import Finding, Severity
from trfkit.model.limits import MAX_PLAYERS
from trfkit.model.player import Player
from trfkit.sheets.entry import NAME_CUT
from trfkit.sheets.entry_columns import has_columns
from trfkit.sheets.entry_list import read_entries
from trfkit.sheets.entry_rows import NO_RATINGS
from trfkit.sheets.grids import plain_text, read_grids
from trfkit.sheets.remarks import is_sum, is_title, is_unlike
from trfkit.text import one_line

_HEADER = re.compile(r"(name|player)s?:?([ ,;]+(rating|elo|rtg))?", re.IGNORECASE)
_NUMBER = re.compile(r"([0-9]{1,4})[.):;,]? ?(?=[^\W\d])")
_RATING = re.compile(r"[ ,;]\(?([0-9]{3,4}|0)\)?$")


def read_names(
    data: bytes, file: str, encoding: str | None = None
) -> tuple[list[Player], tuple[Finding, ...]]:
    """The entrants in the file's order, and the reader's doubts. Only a TRF's have numbers."""
    suffix = os.path.splitext(file)[1].lower()
    if suffix == ".trf":
        return _from_report(data, file, encoding)
    if suffix in (".csv", ".tsv", ".xlsx"):
        return _from_entry_list(data, file, encoding)
    text, findings = plain_text(data, file, encoding)
    lines = _lines(text)
    if lines and has_columns(read_grids(data, file, encoding)):
        return _from_entry_list(data, file, encoding)
    if len(lines) > MAX_PLAYERS + 1:
        raise LimitError(f"the list is past the limit of {MAX_PLAYERS:,} players", file=file)
    names = _names(lines)
    for line in sorted(lines.keys() - names.keys()):
        message = f"this line is not taken for a name: {lines[line]}"
        findings += (Finding("sheet", Severity.WARNING, message, file=file, line=line),)
    return _entrants(list(names.values())), findings


def _from_entry_list(
    data: bytes, file: str, encoding: str | None
) -> tuple[list[Player], tuple[Finding, ...]]:
    listed = read_entries(data, file, encoding=encoding)
    players = [
        Player(0, e.name, e.rating or e.national_rating, title=e.title, federation=e.federation)
        for e in listed.entries
    ]
    # A schedule needs no ratings, and cuts no name to the width of a TRF.
    return players, tuple(f for f in listed.findings if f.rule not in (NO_RATINGS, NAME_CUT))


def _from_report(
    data: bytes, file: str, encoding: str | None
) -> tuple[list[Player], tuple[Finding, ...]]:
    event = loads(data, file, encoding)
    teams = [Player(team.number, team.name) for team in event.teams]
    findings = event.source.findings if event.source else ()
    return teams if event.is_team_event else list(event.players), findings


def _lines(text: str) -> dict[int, str]:
    """By number, without a header, a rule or a `#` comment."""
    lines = (one_line(line).strip(",;") for line in text.splitlines())
    return {
        number: line
        for number, line in enumerate(lines, 1)
        if re.search(r"\w", line) and not line.startswith("#") and not _HEADER.fullmatch(line)
    }


def _names(lines: dict[int, str]) -> dict[int, str]:
    """Without the titles above and any sum. In a list numbered 1, 2, 3, only those are names."""
    numbered = {line: match for line, text in lines.items() if (match := _NUMBER.match(text))}
    places = [int(match[1]) for match in numbered.values()]
    if len(places) > 2 and places == list(range(1, len(places) + 1)):
        return {line: lines[line][match.end() :] for line, match in numbered.items()}
    names = {line: text for line, text in lines.items() if not is_sum(text)}
    for line in list(names):
        text, *below = names.values()
        if not is_title(text, below, set_apart=is_unlike(text, below)):
            break
        del names[line]
    return names


def _entrants(names: list[str]) -> list[Player]:
    """A rating may follow the name."""
    # In "Team 99, Team 100" the number is part of the name.
    if any(re.search(r" [1-9][0-9]?$", name) for name in names):
        return [Player(0, name) for name in names]
    return [_with_rating(name) for name in names]


def _with_rating(line: str) -> Player:
    rating = _RATING.search(line)
    name = line[: rating.start()].rstrip(" ,;") if rating else ""
    return Player(0, name, int(rating[1])) if rating and name else Player(0, line)
