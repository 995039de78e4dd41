"""What a set needs from outside in order to be paired."""

from typing import NamedTuple

from trfkit.matching.graphs import Graph, neighbours
from trfkit.matching.pairable import structure_of


class Needs(NamedTuple):
    """The set has odd parts that each need one mate from outside themselves, and a barrier whose
    members can serve only so many of them. The others must be served from outside the set."""

    odd: dict[int, int]  # for each odd part, by one member: whom it can meet
    barrier: int
    reach: int  # everyone who can meet some member of the set

    @property
    def fewest(self) -> int:
        """The fewest vertices from outside that can complete the set."""
        return len(self.odd) - self.barrier.bit_count()


NO_NEEDS = Needs({}, 0, -1)


def needs_of(adjacent: Graph, mask: int) -> Needs:
    """The needs of a set."""
    _, parts, barrier = structure_of(adjacent, mask)
    odd = {part.bit_length() - 1: neighbours(adjacent, part) for part in parts}
    return Needs(odd, barrier, neighbours(adjacent, mask))
