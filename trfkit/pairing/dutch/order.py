"""Art. 3.5 to 3.8 and 4: of equally good candidates, the one that is generated first wins."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, permutations
from typing import NamedTuple, TypeAlias

from trfkit.pairing.dutch.bracket import Bracket, Candidate

Pairs: TypeAlias = tuple[tuple[int, int], ...]


class Place(NamedTuple):
    """Where a candidate stands in the sequence; the smaller comes first.

    The remainder is numbered afresh. Its original S1 is the first as many as it makes pairs, and
    a candidate's own S1 is the higher-ranked player of each pair.
    """

    mdps_left_out: tuple[bool, ...]
    mdp_opponents: tuple[int, ...]
    exchanged: int  # how many of its S1 are outside the original S1
    s1_sum: int
    left_s1: tuple[int, ...]  # negated, as the largest number should leave
    entered_s1: tuple[int, ...]
    opponents: tuple[int, ...]


def place_of(bracket: Bracket, candidate: Candidate) -> Place:
    """A candidate's place in the sequence of its bracket."""
    rank = {player: place for place, player in enumerate(bracket.players)}
    pairs = [(rank[higher], rank[lower]) for higher, lower in candidate.pairs]
    return _place(len(rank), bracket.mdp_count, pairs)


def _place(size: int, mdp_count: int, pairs: Sequence[tuple[int, int]]) -> Place:
    of_mdps = {higher: lower for higher, lower in pairs if higher < mdp_count}
    remainder = sorted(set(range(mdp_count, size)) - set(of_mdps.values()))
    number = {player: place for place, player in enumerate(remainder)}
    rest = {number[higher]: number[lower] for higher, lower in pairs if higher >= mdp_count}
    entered = tuple(player for player in rest if player >= len(rest))
    return Place(
        tuple(mdp not in of_mdps for mdp in range(mdp_count)),
        tuple(of_mdps.values()),
        len(entered),
        sum(rest),
        tuple(-player for player in reversed(range(len(rest))) if player not in rest),
        entered,
        tuple(rest.values()),
    )


def sequence(size: int, mdp_count: int, downfloaters: int) -> list[Pairs]:
    """Every candidate of a small bracket, in order, as pairs of places in it."""
    count = (size - downfloaters) // 2
    residents = range(mdp_count, size)
    found = [
        (*zip(mdps, opponents), *rest)
        for paired in range(min(mdp_count, count) + 1)
        for mdps in combinations(range(mdp_count), paired)
        for opponents in permutations(residents, paired)
        for rest in _pairings([p for p in residents if p not in opponents], count - paired)
    ]
    return sorted(found, key=lambda pairs: _place(size, mdp_count, pairs))


def _pairings(players: list[int], count: int) -> Iterator[Pairs]:
    if not count:
        yield ()
    elif 2 * count <= len(players):
        first, *others = players
        for opponent in others:
            for rest in _pairings([p for p in others if p != opponent], count - 1):
                yield ((first, opponent), *rest)
        yield from _pairings(others, count)


@lru_cache(maxsize=128)
def exchange_costs(size: int, pair_count: int) -> Sequence[int]:
    """What it costs to have each number of a remainder in S1: the four exchange keys of `Place`."""
    costs = []
    for number in range(size):
        entered = number >= pair_count
        cost = number + (size * size if entered else 0)
        stays = 0 if entered else 1 << number  # the largest number should leave
        enters = (1 << size) - (1 << (size - number)) if entered else 0  # the smallest should enter
        costs.append((((cost << size) | stays) << (2 * size)) + enters)
    return costs
