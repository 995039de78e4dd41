"""Downfloaters as part of a matching: each is paired with a *hole*, which stands for a place below.

The Gallai-Edmonds structure of the lower players tells how many downfloaters they need, and whom
those must be able to meet: it has odd components that each need one opponent from outside, and a
barrier whose members can serve only so many of them. Each such component is a hole. If no more
float than are needed, that is exactly C4. Further holes take anybody, which is a relaxation.
"""

from typing import NamedTuple

from trfkit.matching.blossom import components, forest, neighbours
from trfkit.matching.pairable import Matching, lowest, maximum_matching, members
from trfkit.pairing.dutch.field import Field


class Needs(NamedTuple):
    """What a set of lower players needs from above."""

    odd: dict[int, int]  # for each odd component, by one member: whom it can meet
    barrier: int
    reach: int  # everyone above who can meet some lower player

    @property
    def fewest(self) -> int:
        """The fewest downfloaters that can complete the set."""
        return len(self.odd) - self.barrier.bit_count()


NO_NEEDS = Needs({}, 0, -1)


def needs_of(field: Field, lower: int) -> Needs:
    """The needs of these players, and of the bye if there is one."""
    if lower not in field.needs:
        adjacent = field.adjacent
        everyone = lower | field.bye_bit
        outer, barrier = forest(adjacent, everyone, maximum_matching(adjacent, everyone))
        odd = {lowest(part): neighbours(adjacent, part) for part in components(adjacent, outer)}
        field.needs[lower] = Needs(odd, barrier, neighbours(adjacent, everyone))
    return field.needs[lower]


def with_holes(field: Field, adjacent: dict[int, int], count: int, needs: Needs) -> Matching | None:
    """The ways to pair the players of `adjacent`, but for `count` of them."""
    may_float = sum(1 << player for player in adjacent) & needs.reach
    holes = {hole: reach & (may_float | needs.barrier) for hole, reach in needs.odd.items()}
    holes |= {field.bye + 1 + extra: may_float for extra in range(count - needs.fewest)}
    graph = adjacent | dict.fromkeys(members(needs.barrier), 0) | holes
    by_row: dict[int, int] = {}
    for hole, row in holes.items():
        by_row[row] = by_row.get(row, 0) | 1 << hole
    for row, alike in by_row.items():
        for player in members(row):
            graph[player] |= alike
    return Matching.of(graph, sum(1 << vertex for vertex in graph))
