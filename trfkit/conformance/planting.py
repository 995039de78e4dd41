"""Faults planted in a right event, which a checker must catch.

Each is in the last round or in the ranks, so that it is the file's only fault.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import combinations, pairwise
from random import Random
from typing import NamedTuple

from trfkit.model.result import Cell
from trfkit.model.tournament import Tournament
from trfkit.pairing.system import System
from trfkit.pairing.team.totals import with_team_totals
from trfkit.standings.ranking import with_ranks

WRONG_RANK = "wrong-rank"


class Planted(NamedTuple):
    """An event with one fault, and that fault in words."""

    event: Tournament
    words: str


def _last_round(event: Tournament) -> dict[int, Cell]:
    return dict(zip(event.by_number, event.column(event.rounds_paired)))


def _changed(event: Tournament, system: System, cells: Mapping[int, Cell]) -> Tournament:
    event = event.with_cells(event.rounds_paired, cells)
    return with_ranks(with_team_totals(event), system)


def _reversed_colours(event: Tournament, system: System, rng: Random) -> Iterator[Planted]:
    """In a team event, on every board of a match."""
    if system.games_per_round > 1:
        return
    cells = _last_round(event)
    sides = [team.members for team in event.teams] if system.teams else [(no,) for no in cells]
    for side in rng.sample(sides, len(sides)):
        if all(cells[number].played for number in side):
            turned = {
                number: cells[number]._replace(colour=cells[cells[number].opponent].colour)
                for own in side
                for number in (own, cells[own].opponent)
            }
            where = f"on the board of #{side[0]}" if len(side) == 1 else f"in #{side[0]}'s match"
            yield Planted(_changed(event, system, turned), f"the colours are reversed {where}")


def _exchanges(event: Tournament, system: System, rng: Random, rematch: bool) -> Iterator[Planted]:
    """Two players who have the same colour take each other's seats."""
    if system.teams or system.games_per_round > 1:
        return
    cells = _last_round(event)
    seated = [number for number, cell in cells.items() if cell.played]
    for one, other in combinations(rng.sample(seated, len(seated)), 2):
        first, second = cells[one].opponent, cells[other].opponent
        past = event.by_number[one].cells[: event.rounds_paired - 1]
        has_met = any(cell.played and cell.opponent == second for cell in past)
        if cells[one].colour is cells[other].colour and has_met is rematch:
            exchanged = {
                one: cells[other],
                other: cells[one],
                first: cells[first]._replace(opponent=other),
                second: cells[second]._replace(opponent=one),
            }
            words = f"#{one} and #{other} have each other's opponents"
            if rematch:
                words = f"#{one} and #{second} meet again"
            yield Planted(_changed(event, system, exchanged), words)


def ranked_as(event: Tournament, ranks: Mapping[int, int]) -> Tournament:
    """The event with these ranks for its teams, or else for its players."""
    if event.is_team_event:
        return replace(event, teams=tuple(replace(t, rank=ranks[t.number]) for t in event.teams))
    return replace(event, players=tuple(replace(p, rank=ranks[p.number]) for p in event.players))


def _wrong_rank(event: Tournament, system: System, rng: Random) -> Iterator[Planted]:
    """Neighbours in the standings exchange ranks; first those whom only a tie-break parts."""
    if not event.tiebreaks:
        return
    points = system.entrants(event).points()
    ranks = {
        each.number: each.rank or 0 for each in (event.teams if system.teams else event.players)
    }
    order = sorted(ranks, key=ranks.__getitem__)
    neighbours = [(a, b) for a, b in pairwise(order) if ranks[a] != ranks[b]]
    rng.shuffle(neighbours)
    for a, b in sorted(neighbours, key=lambda pair: points[pair[0]] != points[pair[1]]):
        wrong = ranks | {a: ranks[b], b: ranks[a]}
        yield Planted(ranked_as(event, wrong), f"#{a} and #{b} have each other's ranks")


FAULTS: Mapping[str, Callable[[Tournament, System, Random], Iterator[Planted]]] = {
    "reversed-colours": _reversed_colours,
    "exchanged-opponents": lambda event, system, rng: _exchanges(event, system, rng, False),
    "rematch": lambda event, system, rng: _exchanges(event, system, rng, True),
    WRONG_RANK: _wrong_rank,
}
