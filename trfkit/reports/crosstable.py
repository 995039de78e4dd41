"""Each entrant's games in short: by round, or for a round robin as a grid of who met whom."""

from collections.abc import Sequence
from typing import TypeAlias

from trfkit.model.points import short_points
from trfkit.model.result import Result
from trfkit.standings.ledger import Entry, Ledger
from trfkit.standings.ranking import Standings

Columns: TypeAlias = list[tuple[str, dict[int, str]]]  # each heading, with the text by number

LEGEND = (
    "Opponents are given by starting number. 1 win, = draw, 0 loss, + and - forfeits, "
    "* no result yet, ? adjourned; byes: U allocated, F full point, H half point, Z none."
)
MATCH_LEGEND = (
    "Opponents are given by number, with the colour in the first game and the game points. "
    "+ and - forfeits, * no result yet; byes: U allocated, F full, H half, Z none."
)
GRID_LEGEND = (
    "Columns are the opponents' starting numbers. + and - forfeits, * no result yet, ? adjourned."
)


def as_recorded(standings: Standings) -> Ledger:
    """Every result stays in the table, counted or not. A team's is in game points."""
    return (standings.ledger.with_every_game or standings.ledger).on("GP")


def by_round(standings: Standings) -> Columns:
    """A column for each round, with cells such as `12w1` and `H`."""
    ledger = as_recorded(standings)
    return [
        (f"R{index + 1}", {no: _game(ledger, row[index]) for no, row in ledger.entries.items()})
        for index in range(ledger.rounds)
    ]


def grid(standings: Standings) -> Columns:
    """A column for each opponent, in order of rank."""
    ledger = as_recorded(standings)

    def against(row: Sequence[Entry], opponent: int) -> str:
        results = [_result(ledger, entry) for entry in row if entry.opponent == opponent]
        return ("/" if ledger.teams else "").join(results) or "."

    return [
        (
            str(other),
            {no: "x" if no == other else against(row, other) for no, row in ledger.entries.items()},
        )
        for other in (row.entrant.number for row in standings.rows)
    ]


def for_reading(standings: Standings, room: int | None = None) -> tuple[Columns, str]:
    """The usual form for the kind of event, and its legend. A grid must fit `room` characters."""
    if standings.ledger.round_robin and len(standings.rows) <= standings.round + 1:
        columns = grid(standings)
        width = sum(1 + max(map(len, (name, *cells.values()))) for name, cells in columns)
        if room is None or width <= room:
            return columns, GRID_LEGEND
    return by_round(standings), MATCH_LEGEND if standings.ledger.has_matches else LEGEND


def _game(ledger: Ledger, entry: Entry) -> str:
    if not entry.opponent:
        return entry.result.value
    return f"{entry.opponent}{entry.colour or '.'}{_result(ledger, entry)}"


def _result(ledger: Ledger, entry: Entry) -> str:
    if ledger.has_matches and entry.played and not entry.open:
        return short_points(entry.points)
    return "*" if entry.result is Result.BLANK else entry.result.value
