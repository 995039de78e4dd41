"""What a set needs from outside in order to be paired: its Gallai-Edmonds structure.

The set has odd components that each need one opponent from outside themselves, and a barrier
whose members can serve only so many of them. The others must be served from outside the set.
"""

from typing import NamedTuple

from trfkit.matching.blossom import forest
from trfkit.matching.graphs import Graph, components, lowest, neighbours
from trfkit.matching.pairable import maximum_matching


class Needs(NamedTuple):
    """What a set needs from outside."""

    odd: dict[int, int]  # for each odd component, by one member: whom it can meet
    barrier: int
    reach: int  # everyone who can meet some member of the set

    @property
    def fewest(self) -> int:
        """The fewest vertices from outside that can complete the set."""
        return len(self.odd) - self.barrier.bit_count()


NO_NEEDS = Needs({}, 0, -1)


def needs_of(adjacent: Graph, mask: int) -> Needs:
    """The needs of a set."""
    outer, barrier = forest(adjacent, mask, maximum_matching(adjacent, mask))
    odd = {lowest(part): neighbours(adjacent, part) for part in components(adjacent, outer)}
    return Needs(odd, barrier, neighbours(adjacent, mask))
