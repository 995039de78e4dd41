"""Penalty and bonus points (record 299)."""

from dataclasses import replace

from trfkit.event.games import keeping_boards
from trfkit.event.guards import (
    columns_of,
    entrants,
    paired_round,
    refusal,
    round_of,
    rounds_paired,
)
from trfkit.event.notes import with_note
from trfkit.event.played_rounds import noting_change
from trfkit.model.errors import UsageError
from trfkit.model.points import POINT, Points, short_points
from trfkit.model.tournament import Adjustment, Tournament
from trfkit.standings.adjustments import in_words, reason_note
from trfkit.text import one_line

_MOST = 10 * POINT - 10  # what the record has room for beside a minus sign
_LONGEST_REASON = 200


def adjust_points(
    event: Tournament,
    number: int,
    points: Points,
    round: int | None = None,
    reason: str = "",
    match_points: Points = 0,
) -> Tournament:
    """The event in which an entrant gains or loses points after a round, by default the latest.

    They count for the standings, and for the pairing of the rounds after it. A team has
    `match_points` beside its game points.
    """
    if match_points and not event.is_team_event:
        raise refusal(event, "only a team has match points")
    amounts = points, match_points
    if not any(amounts) or any(abs(each) > _MOST or each % 10 for each in amounts):
        cause = f"the points must be from 0.1 to {short_points(_MOST)}, with one decimal"
        raise UsageError(cause)
    if len(reason) > _LONGEST_REASON:
        raise UsageError(f"the reason is longer than {_LONGEST_REASON} letters")
    round, name = paired_round(event, round), entrants(event).by_number[number].name
    item = Adjustment(points, columns_of(event, round)[-1], (number,), match_points=match_points)
    changed = replace(event, adjustments=(*event.adjustments, item))
    given = in_words(points, match_points, event.is_team_event)
    if reason := one_line(reason):
        changed = with_note(changed, reason_note(round, given, name, reason))
    if round == rounds_paired(event):
        return changed
    for later in range(round + 1, rounds_paired(event) + 1):
        changed = keeping_boards(event, changed, later)
    return noting_change(event, changed, f"{given} for {name} in round {round}")


def with_reasons_renamed(event: Tournament, number: int, old: str, new: str) -> Tournament:
    """The event in which the reasons for an entrant's points follow a change of name."""
    notes = list(event.notes)
    for item in (item for item in event.adjustments if item.numbers == (number,)):
        given = in_words(item.points, item.match_points, event.is_team_event)
        was, now = (reason_note(round_of(event, item.round), given, n, "") for n in (old, new))
        notes = [now + note.removeprefix(was) if note.startswith(was) else note for note in notes]
    return replace(event, notes=tuple(notes))
