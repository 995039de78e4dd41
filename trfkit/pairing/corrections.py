"""Corrected results, for a view in which one cell stands for the several games of a match."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from trfkit.model.limits import MAX_ROUNDS
from trfkit.model.result import Cell
from trfkit.model.tournament import Correction, Tournament


@dataclass(frozen=True)
class CorrectedMatch(Correction):
    """A match's result does not give its points, so the whole cell is kept."""

    cell: Cell

    def applied_to(self, cell: Cell) -> Cell:
        return self.cell


def corrected_matches(
    event: Tournament, cells_of: Callable[[Tournament, int], dict[int, Cell]], games: int = 1
) -> tuple[CorrectedMatch, ...]:
    """What the matches were when later rounds were paired, wherever a game was corrected since.

    `cells_of` gives a round of the view by entrant. Such a round is `games` rounds of the file.
    """

    def of_view(round: int) -> int:
        return round if round == MAX_ROUNDS else (round + games - 1) // games

    def as_known(round: int, until: int) -> Iterator[CorrectedMatch]:
        now = cells_of(event, round)
        later = [cells_of(event.as_known_in(last), round) for last in ends[round] if last >= until]
        for number, cell in later[0].items():
            if any(known[number] != now[number] for known in later):
                yield CorrectedMatch(round, number, cell.result, of_view(until), cell)

    ends: dict[int, list[int]] = {}
    for round, last in sorted({(of_view(fix.round), fix.last_round) for fix in event.corrections}):
        if round < of_view(last):
            ends.setdefault(round, []).append(last)
    return tuple(fix for round in ends for until in ends[round] for fix in as_known(round, until))
