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

    def plainly_met_by(self, outsiders: int) -> bool:
        """Whether they are just enough, and a first attempt finds a mate for each odd part."""
        mates = outsiders | self.barrier
        for reach in self.odd.values():
            choice = reach & mates
            if not choice:
                return False
            mates ^= choice & -choice
        return not mates


NO_NEEDS = Needs({}, 0, -1)


def needs_of(adjacent: Graph, mask: int) -> Needs:
    """The needs of a set."""
    _, parts, barrier = structure_of(adjacent, mask)
    odd = {part.bit_length() - 1: neighbours(adjacent, part) for part in parts}
    hardest_first = sorted(odd.items(), key=lambda item: item[1].bit_count())
    return Needs(dict(hardest_first), barrier, neighbours(adjacent, mask))
