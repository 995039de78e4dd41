"""C4, C6 and C7 in a bracket of up to 16 players, on all sets of downfloaters at once.

Number the players from the lowest-ranked, so that a set of them is a number below 2**16. A *family*
of sets is then one integer, whose bit s says whether set s belongs. One operation on integers
adds a pair to every set of a family, or keeps the sets with two players of some score.
"""

from collections.abc import Sequence
from functools import cache

from trfkit.matching.graphs import lowest, mask_of, members, neighbours
from trfkit.matching.pairable import structure_of
from trfkit.pairing.dutch.field import Field

MOST = 16  # a family takes 2**MOST bits
_ALL = (1 << (1 << MOST)) - 1
_FEW = 5  # sets that are quicker to test than to sift
_SMALL = 5  # players, who have no more sets than that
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
def _lacking(number: int) -> int:
    return _ALL ^ _having(number)


@cache
def _with_count(first: int, end: int, count: int) -> int:
    """The sets that have just so many of the players numbered from `first` up to `end`."""
    if count < 0 or count > end - first:
        return 0
    if first == end:
        return _ALL
    with_last, without = _with_count(first, end - 1, count - 1), _with_count(first, end - 1, count)
    return (with_last & _having(end - 1)) | (without & _lacking(end - 1))


class FloaterSets:
    """The sets that some candidate leaves over. `players` are by rank, the MDPs first.

    `lower` has those whom the downfloaters must complete, or is None if C4 does not bind. Two
    downfloaters never meet each other, since they could have met here.
    """

    def __init__(
        self, field: Field, players: Sequence[int], mdp_count: int, lower: int | None
    ) -> None:
        self.field, self.lower = field, lower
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
        self._family = family
        self._scores = scores = [field.cards[player].score for player in self.upward]
        # In a collapsed bracket the pairs count in C7 too, so there the costs must rank the sets.
        collapsed = scores[0] != scores[resident_count - 1]
        self._first_ranked = len(players) if collapsed else resident_count
        self._fewest: int | None = None  # known once the sets are sifted
        self._failures = 0
        if lower is not None and mdp_count > _EASY and len(players) > _SMALL:
            self._sift(lower)

    def best(self) -> list[int]:
        """The sets that are best on C6 and C7. The first passes C4, and the others may."""
        size = len(self.upward)
        for count in range(size % 2, size + 1, 2):
            if count >= (self._fewest or 0):
                family = self._family & _with_count(0, size, count)
                if family and (found := self._best_of(family, size)):
                    return members(found)
        raise AssertionError("the bracket above left a complete pairing")

    def players_of(self, numbers: int) -> list[int]:
        """A set as players, by rank."""
        upward, players = self.upward, []
        while numbers:
            number = numbers.bit_length() - 1
            numbers ^= 1 << number
            players.append(upward[number])
        return players

    def _best_of(self, family: int, end: int) -> int:
        """Of the MDPs numbered below `end`: the fewest of the highest score, then of the next."""
        first, scores = end - 1, self._scores
        if first < self._first_ranked or family.bit_count() == 1:
            return self._from_first_passing(family)
        while scores[first - 1] == scores[first]:
            first -= 1
        count = 0
        while family:
            if part := family & _with_count(first, end, count):
                if found := self._best_of(part, first):
                    return found
                family = (family ^ part) & self._family
            count += 1
        return 0

    def _from_first_passing(self, family: int) -> int:
        lower = self.lower
        while family and lower is not None:
            floating = mask_of(self.players_of(lowest(family)))
            if self.field.can_complete_with(floating, lower):
                break
            if family.bit_count() + self._failures <= _FEW:
                self._failures += 1
            elif self._fewest is None:
                self._sift(lower)
            else:
                self._learn_from(floating, lower)
            if floating.bit_count() < (self._fewest or 0):
                return 0
            family &= (family - 1) & self._family
        return family

    def _sift(self, lower: int) -> None:
        """Drop the sets that plainly fail the players below."""
        needs, family = self.field.needs(lower), self._family
        bits = [(1 << player, _lacking(number)) for number, player in enumerate(self.upward)]
        for bit, lacking in bits:
            if not needs.reach & bit:
                family &= lacking
        for reach in needs.odd.values():
            if not reach & needs.barrier:
                unserved = family
                for bit, lacking in bits:
                    if reach & bit:
                        unserved &= lacking
                family ^= unserved
        self._family, self._fewest = family, needs.fewest

    def _learn_from(self, floating: int, lower: int) -> None:
        """Drop the sets that fail as this one does (Tutte).

        Some odd parts below have mates only in a barrier, and among those who float. So each part
        beyond the barrier's size takes one more downfloater who can serve, and so does each
        downfloater who can meet only the barrier.
        """
        adjacent, lower = self.field.adjacent, lower | self.field.bye_bit
        _, odd, barrier = structure_of(adjacent, floating | lower)
        parts, barrier = [part for part in odd if not part & floating], barrier & lower
        serving, wanted = neighbours(adjacent, sum(parts)), len(parts) - barrier.bit_count()
        helps = []
        for number, player in enumerate(self.upward):
            if serving >> player & 1:
                helps.append(_having(number))
            elif not adjacent[player] & lower & ~barrier:
                helps.append(_lacking(number))
                wanted += 1
        # short[k] has the sets in which just k of the conditions so far hold.
        short = [self._family, *[0] * (wanted - 1)] if wanted > 0 else []
        for holds in helps:
            carried = 0
            for count, family in enumerate(short):
                helped = family & holds
                short[count], carried = (family ^ helped) | carried, helped
        for family in short:
            self._family ^= family
