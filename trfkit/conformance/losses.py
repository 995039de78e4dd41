"""What a program lost or changed of an event that it read and wrote again.

Meanings are compared, not lines: the same virtual points in other ranges are no change.
"""

from collections.abc import Callable, Iterator, Mapping
from itertools import combinations
from operator import attrgetter
from typing import Any

from trfkit.conformance.answers import quote
from trfkit.model.acceleration import virtual_points
from trfkit.model.dates import possible_dates
from trfkit.model.errors import TrfkitError
from trfkit.model.finding import Finding, Severity
from trfkit.model.result import EMPTY, Cell, Result
from trfkit.model.tournament import Tournament
from trfkit.model.virtual import accelerations_of
from trfkit.pairing import registry
from trfkit.text import words_of

LOST, CHANGED = "lost", "changed"

_Aspect = Callable[[Tournament], Any]


def _words(field: str) -> _Aspect:
    return lambda event: sorted(words_of(getattr(event, field)))


def _of_players(field: str) -> _Aspect:
    return lambda event: {p.number: value for p in event.players if (value := getattr(p, field))}


def _of_teams(field: str) -> _Aspect:
    return lambda event: {t.number: value for t in event.teams if (value := getattr(t, field))}


def _days(*texts: str) -> list[str]:
    return [str(max(possible_dates(text, year_first=True), default=text)) for text in texts if text]


def _results(event: Tournament) -> dict[int, str]:
    """An empty cell and a `Z` mean the same."""

    def written(cell: Cell) -> str:
        result = Result.ZERO_BYE if cell == EMPTY else cell.result
        return f"{cell.opponent or ''}{cell.colour or ''}{result}"

    rows = zip(*(event.entered(round) for round in range(1, event.rounds_paired + 1)))
    return {number: " ".join(map(written, row)) for number, row in zip(event.by_number, rows)}


def _system(event: Tournament) -> str:
    try:
        return registry.resolve(event).name if event.code else ""
    except TrfkitError:
        return event.code


def _virtual_points(event: Tournament) -> object:
    if event.is_team_event:
        return event.accelerations
    try:
        rows = virtual_points(accelerations_of(event))
    except TrfkitError:
        return {}
    return {no: {r: p for r, p in enumerate(row, 1) if p} for no, row in rows.items() if any(row)}


def _forbidden(event: Tournament) -> set[tuple[tuple[int, int], int]]:
    last = event.rounds_paired
    return {
        (pair, round)
        for group in event.forbidden
        for pair in combinations(sorted(group.numbers), 2)
        for round in range(group.first_round, min(group.last_round or last, last) + 1)
    }


# The record, what it holds, and its meaning. A writer may put its own wording into 092 and 182.
_ASPECTS: tuple[tuple[str, str, _Aspect], ...] = (
    ("001", "the players", lambda event: sorted(event.by_number)),
    ("001", "the results", _results),
    ("001", "the names", _of_players("name")),
    ("001", "the ratings", _of_players("rating")),
    ("001", "the sexes", _of_players("sex")),
    ("001", "the federations", _of_players("federation")),
    ("001", "the FIDE IDs", _of_players("fide_id")),
    ("001", "the birth dates", _of_players("birth_date")),
    ("001", "the ranks", _of_players("rank")),
    ("012", "the name", _words("name")),
    ("022", "the city", _words("city")),
    ("032", "the federation", _words("federation")),
    ("042", "the start date", lambda event: _days(event.start_date)),
    ("052", "the end date", lambda event: _days(event.end_date)),
    ("102", "the chief arbiter", _words("chief_arbiter")),
    ("132", "the dates of the rounds", lambda event: _days(*event.round_dates)),
    ("142", "the number of rounds", attrgetter("total_rounds")),
    ("152", "the initial colour", attrgetter("initial_colour")),
    ("162", "the scoring system", attrgetter("scoring")),
    ("192", "the system", _system),
    ("202", "the tie-breaks", lambda event: ",".join(event.tiebreaks).upper()),
    ("222", "the time control", attrgetter("time_code")),
    ("240", "the teams' byes", lambda event: event.is_team_event and set(event.requested_byes)),
    ("250", "the virtual points", _virtual_points),
    ("260", "the forbidden pairs", _forbidden),
    ("310", "the teams' members", _of_teams("members")),
    ("310", "the teams' names", _of_teams("name")),
    ("310", "the teams' match points", _of_teams("match_points")),
    ("310", "the teams' game points", _of_teams("game_points")),
    ("310", "the teams' ranks", _of_teams("rank")),
    ("320", "the teams' pairing-allocated byes", attrgetter("team_byes")),
    ("330", "the forfeited matches", lambda event: set(event.forfeited_matches)),
    ("352", "the colours of the boards", attrgetter("board_colours")),
    ("362", "the match points", attrgetter("match_scoring")),
)


def losses(given: Tournament, written: Tournament) -> Iterator[Finding]:
    """A finding for each thing that the written file no longer says, or says otherwise."""
    for record, what, meaning in _ASPECTS:
        before, after = meaning(given), meaning(written)
        if before == after or (not before and record not in ("250", "260")):
            continue
        kind = LOST if after == meaning(Tournament()) else CHANGED
        detail = _first_change(before, after) if kind == CHANGED else ""
        message = f"The written file has {kind} {what} (record {record}){detail}."
        name = "-".join(words_of(what)[1:])
        rule = f"{record}-{name}" if record in ("001", "310") else record
        yield Finding(rule, Severity.ERROR, message, kind=kind)
        if meaning is _ASPECTS[0][2]:
            return  # with other players, everything else differs too


def _first_change(before: object, after: object) -> str:
    if isinstance(before, Mapping) and isinstance(after, Mapping):
        number = min(key for key in {*before, *after} if before.get(key) != after.get(key))
        return f", first for #{number}{_first_change(before.get(number), after.get(number))}"
    if isinstance(before, str | int) and isinstance(after, str | int):
        return f": {quote(str(before))} became {quote(str(after))}"
    return ""
