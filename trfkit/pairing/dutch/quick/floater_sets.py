"""C4, C6 and C7 in a bracket of up to 16 players, on all sets of downfloaters at once.

Number the players from the lowest-ranked, so that a set of them is a number below 2**16. A *family*
of sets is then one integer, whose bit s says whether set s belongs. One operation on integers
adds a pair to every set of a family, or keeps the sets with two players of some score.
"""

from collections.abc import Iterator, Sequence
from functools import cache

from trfkit.matching.graphs import members
from trfkit.pairing.dutch.field import Field

MOST = 16  # a family takes 2**MOST bits
_ALL = (1 << (1 << MOST)) - 1
_EASY = 2  # with so few MDPs, the players below seldom have needs that are worth working out


@cache
def _having(number: int) -> int:
    """The sets that have this player."""
    run = 1 << number
    family = ((1 << run) - 1) << run
    for doubling in range(number + 1, MOST):
        family |= family << (1 << doubling)
    return family


@cache
def _with_count(first: int, end: int, count: int) -> int:
    """The sets that have just so many of the players numbered from `first` up to `end`."""
    if count < 0 or count > end - first:
        return 0
    if first == end:
        return _ALL
    having = _having(end - 1)
    with_last, without = _with_count(first, end - 1, count - 1), _with_count(first, end - 1, count)
    return (with_last & having) | (without & (_ALL ^ having))


class FloaterSets:
    """The sets that some candidate leaves over. `players` are by rank, the MDPs first.

    `lower` has those whom the downfloaters must complete, or is None if C4 does not bind.
    """

    def __init__(
        self, field: Field, players: Sequence[int], mdp_count: int, lower: int | None
    ) -> None:
        self.field, self.lower, self.mdp_count = field, lower, mdp_count
        self.upward = players[::-1]
        family, adjacent = 1, field.adjacent
        residents: list[tuple[int, int, int]] = []
        resident_count = len(players) - mdp_count
        for number, player in enumerate(self.upward):
            row, grown = adjacent[player], family << (1 << number)
            for bit, having, shift in residents:
                if row & bit:
                    grown |= (family & having) >> shift
            family = grown
            if number < resident_count:
                residents.append((1 << player, _having(number), 1 << number))
        self.family = family

    def in_order(self) -> Iterator[list[int]]:
        """The sets from the best on C6 and C7, those that tie together.

        Some that break C4 are left out, and the caller must test the rest.
        """
        size, fewest = len(self.upward), 0
        if self.lower is not None and self.mdp_count > _EASY:
            fewest = self._sift()
        levels = self._levels()
        sifted = self.lower is None or self.mdp_count > _EASY
        for count in range(size % 2, size + 1, 2):
            if count >= fewest and (family := self.family & _with_count(0, size, count)):
                for tied in _by_scores(family, levels):
                    if tied := tied & self.family:
                        yield members(tied)
                        if not sifted:
                            fewest, sifted = self._sift(), True
                        if count < fewest:
                            break

    def players_of(self, numbers: int) -> list[int]:
        """A set as players, by rank."""
        upward = self.upward
        return [upward[number] for number in reversed(members(numbers))]

    def _levels(self) -> list[tuple[int, int]]:
        """The numbers of the MDPs of each score, from the top."""
        cards, upward = self.field.cards, self.upward
        levels, end = list[tuple[int, int]](), len(upward)
        if cards[upward[0]].score != cards[upward[end - self.mdp_count - 1]].score:
            return levels  # in a collapsed bracket the pairs count too, so the costs must decide
        for first in reversed(range(end - self.mdp_count, end)):
            if cards[upward[first - 1]].score != cards[upward[first]].score:
                levels.append((first, end))
                end = first
        return levels

    def _sift(self) -> int:
        """Drop the sets that plainly fail the players below. Returns how many those need."""
        assert self.lower is not None
        needs, family = self.field.needs(self.lower), self.family
        bits = [(1 << player, _having(number)) for number, player in enumerate(self.upward)]
        for bit, having in bits:
            if not needs.reach & bit:
                family ^= family & having
        for reach in needs.odd.values():
            if not reach & needs.barrier:
                unserved = family
                for bit, having in bits:
                    if reach & bit:
                        unserved ^= unserved & having
                family ^= unserved
        self.family = family
        return needs.fewest


def _by_scores(family: int, levels: list[tuple[int, int]]) -> Iterator[int]:
    """A family in parts: the fewest of the highest score first, then of the next, and so on."""
    if not levels or not family & (family - 1):
        yield family
        return
    (first, end), count = levels[0], 0
    while family:
        if part := family & _with_count(first, end, count):
            yield from _by_scores(part, levels[1:])
            family ^= part
        count += 1
