"""Changing who takes part: late entries, entries made by mistake, and players' details."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from trfkit.event import squads
from trfkit.event.absences import request_bye, with_bye_doubts
from trfkit.event.accelerations import shifted, written_down
from trfkit.event.guards import (
    field_size,
    known_system,
    last_round,
    refusal,
    rounds_paired,
    system_of,
    with_warning,
)
from trfkit.event.keeping_apart import with_group_doubts
from trfkit.event.national import with_ranking, with_unused_ratings
from trfkit.event.notes import full_bye, late_entry, with_note
from trfkit.event.numbering import (
    NUMBERS_FINAL_FROM_ROUND,
    is_seeded,
    renumber,
    renumber_teams,
    reordered,
    seed_of,
)
from trfkit.event.penalties import with_reasons_renamed
from trfkit.event.played_rounds import noting_change
from trfkit.event.players import label
from trfkit.event.settings import with_rounds
from trfkit.event.team_mates import with_teams
from trfkit.model.errors import LimitError, UsageError
from trfkit.model.limits import MAX_PLAYERS, MAX_ROUNDS
from trfkit.model.player import NationalRating, Player
from trfkit.model.result import REQUESTED_BYES, Cell, Result
from trfkit.model.tournament import Tournament
from trfkit.sheets.entry import (
    NAME_CUT,
    NAME_WIDTH,
    UNNAMED_FEDERATION,
    Entry,
    is_name,
    require_distinct_ids,
)
from trfkit.text import one_line, words_of

_WITHDRAW = "Withdraw the player.", "event withdraw:"
_NATIONAL = {"national_rating": "rating", "national_id": "member_id"}


def add_player(
    event: Tournament,
    entry: Entry,
    missed: Result = Result.ZERO_BYE,
    number: int | None = None,
    new_team: bool = False,
) -> tuple[Tournament, int]:
    """The event with a late entry, who has the bye `missed` in every round so far; and its number.

    The entry takes its proper place in any round (C.04.2 art. 2.4), and the players behind it move
    down by one. Nobody passes anybody. In a team event it is its team's last reserve.
    """
    teams, done = event.is_team_event, rounds_paired(event)
    if system_of(event).round_robin and done and (new_team or not teams):
        raise refusal(event, "a round robin takes no entries once it has begun")
    if teams and (missed is not Result.ZERO_BYE or number):
        raise UsageError("a team's new player has the last number, and no points for past rounds")
    end = max(event.by_number, default=0) + 1
    if end > MAX_PLAYERS:
        raise LimitError(f"the event has the limit of {MAX_PLAYERS:,} players", file=event.file)
    player = entry.numbered(end, event.rating_federation or UNNAMED_FEDERATION)
    player = replace(player, cells=(Cell(0, None, missed),) * event.rounds_paired)
    require_distinct_ids((*(p for p in event.players if p.fide_id == player.fide_id), player))
    grown = written_down(event) if done else event
    grown = replace(grown, players=(*grown.players, player))
    if player.national:
        grown = with_ranking(grown)
    if teams:
        grown = squads.with_member(grown, end, entry.team, new_team)
    else:
        grown, end = _placed(grown, number)
        grown = with_bye_doubts(with_teams(grown, {end: entry.team}), end, missed)
        grown = with_group_doubts(grown, end)
    if done:
        grown = with_note(grown, late_entry(done, player.name))
    player = grown.by_number[end]
    grown = with_unused_ratings(_with_name_doubts(grown, player, entry.name), [player])
    if done and (new_team or not teams):  # some systems give colours by whether a number is odd
        grown = noting_change(event, grown, f"the late entry of {player.name}")
    return with_entry_byes(_with_schedule(grown, event), end, entry), end


def with_entry_byes(event: Tournament, number: int, entry: Entry) -> Tournament:
    """The event with the byes that an entry asks for, and a warning for each that cannot be."""
    for round, letter in entry.byes:
        if letter not in REQUESTED_BYES:
            raise UsageError(f"'{letter}' is not a bye", "Choose one of: H, Z, F.")
        if event.is_team_event or system_of(event).round_robin:
            obstacle = "this kind of event has no byes for players"
        elif not 1 <= round <= last_round(event):
            obstacle = f"the event ends with round {last_round(event)}"
        else:
            event = request_bye(event, number, Result(letter), round)
            continue
        message = f"the bye of {entry.name} in round {round} is not entered: {obstacle}"
        event = with_warning(event, "bye-not-entered", message)
    return event


def remove_player(event: Tournament, number: int) -> Tournament:
    """The event without an entrant who was never paired. Those behind move up by one."""
    player, done, teams = event.by_number[number], rounds_paired(event), event.is_team_event
    if system_of(event).round_robin and done and not teams:
        raise refusal(event, "a round robin keeps its players once it has begun", *_WITHDRAW)
    if has_played(player):
        raise refusal(event, f"{label(player)} has been paired, and stays in the file", *_WITHDRAW)
    if len(event.players) <= 2:
        raise refusal(event, "an event needs at least two entries")
    numbers = {n: n - 1 if n > number else n for n in event.by_number if n != number}
    if teams:
        smaller = renumber(squads.without_member(event, number), numbers)
        return smaller if done else squads.with_strengths(smaller)
    smaller = with_teams(written_down(event) if done else event, {number: ""})
    spans = shifted(smaller.accelerations, number, -1)
    smaller = _with_schedule(replace(renumber(smaller, numbers), accelerations=spans), event)
    return noting_change(event, smaller, f"the removal of {player.name}")


def remove_team(event: Tournament, number: int) -> Tournament:
    """The event without a team and its players, before round 1. Those behind move up."""
    if rounds_paired(event):
        cause = "an event keeps its teams once it has begun"
        raise refusal(event, cause, "Withdraw the team.", "event withdraw:")
    if len(event.teams) <= 2:
        raise refusal(event, "a team event needs at least two teams")
    teams = [team.number for team in event.teams if team.number != number]
    gone = next(team.members for team in event.teams if team.number == number)
    players = [player for player in event.by_number if player not in gone]
    smaller = renumber_teams(event, {n: n - 1 if n > number else n for n in teams})
    smaller = renumber(smaller, dict(zip(players, event.by_number)))
    spans = shifted(event.accelerations, number, -1)
    return _with_schedule(replace(smaller, accelerations=spans), event)


def rename_team(event: Tournament, number: int, name: str) -> Tournament:
    """The event in which a team has another name."""
    changed = squads.with_name(event, number, name)
    old, new = (next(t.name for t in e.teams if t.number == number) for e in (event, changed))
    return _with_notes_renamed(with_reasons_renamed(changed, number, old, new), full_bye, old, new)


def has_played(player: Player) -> bool:
    """Whether a player was paired in any round, if only against an empty board."""
    return any(cell.paired or cell.result is Result.FORFEIT_WIN for cell in player.cells)


def edit_player(
    event: Tournament, number: int, details: Mapping[str, Any]
) -> tuple[Tournament, int]:
    """The event with other values for some of an Entry's fields; and that player's number.

    Before round 1 a list in rating order stays so. Later the numbers are kept, unless the system
    requires that they follow a corrected rating.
    """
    old, done = event.by_number[number], rounds_paired(event)
    new = _edited(old, details, event.rating_federation or UNNAMED_FEDERATION)
    others = [player for player in event.players if player is not old]
    require_distinct_ids((*(p for p in others if p.fide_id == new.fide_id), new))
    changed = replace(event, players=tuple(new if p is old else p for p in event.players))
    if new.national != old.national:
        changed = with_unused_ratings(with_ranking(changed), [new])
    if "team" in details and event.is_team_event:
        if has_played(old):
            raise refusal(event, f"{label(old)} has played for a team, and stays in it")
        changed = squads.with_member(
            squads.without_member(changed, number), number, details["team"]
        )
    elif "team" in details:
        changed = with_teams(changed, {number: details["team"]})
    if "name" in details:
        changed = _with_name_doubts(changed, new, details["name"])
        changed = _with_notes_renamed(changed, late_entry, old.name, new.name)
        if not event.is_team_event:
            changed = _with_notes_renamed(changed, full_bye, old.name, new.name)
            changed = with_reasons_renamed(changed, number, old.name, new.name)
    if {"name", "club", "federation"} & details.keys():
        changed = with_group_doubts(changed, number)
    was, now = event.rating_of(old), changed.rating_of(changed.by_number[number])
    if not event.is_team_event:
        changed, number = _seeded_again(changed, event, number, rating_changed=was != now)
    elif not done:
        changed = squads.with_strengths(changed)
    if done and was != now:
        what = f"Rating of {new.name} changed from {was} to {now} after round {done}"
        changed = noting_change(event, with_note(changed, what), f"the rating of {new.name}")
    return changed, number


def _seeded_again(
    changed: Tournament, before: Tournament, number: int, rating_changed: bool
) -> tuple[Tournament, int]:
    """The event numbered by rating where that is due, and an edited player's number in it."""
    system, done = known_system(before), rounds_paired(before)
    required = system and rating_changed and done < system.renumbers_before_round
    if required or (not done and is_seeded(before)):
        order = [p.number for p in sorted(changed.players, key=lambda p: seed_of(changed, p))]
        return reordered(changed, order), list(before.by_number)[order.index(number)]
    if done < NUMBERS_FINAL_FROM_ROUND and is_seeded(before) and not is_seeded(changed):
        player = label(changed.by_number[number])
        message = f"{player} keeps a number that no longer follows from the rating"
        remedy = f"Until round {NUMBERS_FINAL_FROM_ROUND} is paired, numbers may be given again."
        changed = with_warning(changed, "number-kept", message, remedy, "event renumber:")
    return changed, number


def _edited(old: Player, details: Mapping[str, Any], federation: str) -> Player:
    valid = replace(Entry("-"), **details).numbered(old.number)
    plain = [field for field in details if field not in ("team", *_NATIONAL)]
    new = replace(old, **{field: getattr(valid, field) for field in plain})
    if given := {own: details[field] for field, own in _NATIONAL.items() if field in details}:
        own = next((r for r in old.national if r.federation == federation), None)
        changed = replace(own or NationalRating(federation), **given)
        kept = [changed] if changed != NationalRating(federation) else []
        new = replace(new, national=(*kept, *(r for r in old.national if r is not own)))
    return new


def _placed(event: Tournament, number: int | None) -> tuple[Tournament, int]:
    """The event whose last player has moved to this number, or to the one that the rating earns."""
    *others, player = event.players
    if number not in (None, *event.by_number):
        raise UsageError(f"the new player's number must be from 1 to {player.number}")
    if number is not None:
        place = list(event.by_number).index(number)
    elif system_of(event).numbering == "lot":
        place = len(others)
    else:
        place = sum(seed_of(event, other) <= seed_of(event, player) for other in others)
    if event.pair_by_position:
        return replace(event, players=(*others[:place], player, *others[place:])), player.number
    given = event.players[place].number
    numbers = {n: n + 1 if n >= given else n for n in event.by_number} | {player.number: given}
    spans = shifted(event.accelerations, given, +1)
    return replace(renumber(event, numbers), accelerations=spans), given


def _with_name_doubts(event: Tournament, player: Player, given: str) -> Tournament:
    if not is_name(given):
        event = with_warning(event, "name-missing", f"'{given}' is not a name", "Correct it.")
    if len(one_line(given)) > NAME_WIDTH:
        event = with_warning(event, NAME_CUT, f"the name is cut to a TRF's {NAME_WIDTH} letters")
    words = sorted(words_of(player.name))
    for other in event.players:
        if other.number != player.number and sorted(words_of(other.name)) == words:
            message, remedy = f"{label(other)} has the same name", "If they are one, remove one."
            event = with_warning(event, "same-name", message, remedy, "event remove:")
    return event


def _with_notes_renamed(
    event: Tournament, note_of: Callable[[int, str], str], old: str, new: str
) -> Tournament:
    """Later edits look these notes up by round and name."""
    renamed = {note_of(round, old): note_of(round, new) for round in range(1, MAX_ROUNDS + 1)}
    return replace(event, notes=tuple(renamed.get(note, note) for note in event.notes))


def _with_schedule(changed: Tournament, before: Tournament) -> Tournament:
    """A round robin's length follows the size of its field."""
    rounds = system_of(before).fixed_rounds(field_size(changed))
    if rounds is None or field_size(changed) == field_size(before):
        return changed
    # Without a stated number of cycles, too many rounds would be taken for a second one.
    return with_rounds(replace(changed, total_rounds=min(rounds, before.total_rounds or 1)), rounds)
