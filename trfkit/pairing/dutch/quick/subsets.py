"""The quick route in a bracket with few residents: first who floats, then how the others pair.

The cheapest pairing of a set of players is found from those of its subsets, each worked out once.
Sets are numbered as in `floater_sets`, so the highest bit is the highest-ranked player.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TypeAlias

from trfkit.matching.graphs import members
from trfkit.pairing.dutch.bracket import Bracket, Candidate, decides_bye, unplayed_games
from trfkit.pairing.dutch.costs import cost_table
from trfkit.pairing.dutch.field import Field
from trfkit.pairing.dutch.order import Pairs, exchange_costs
from trfkit.pairing.dutch.quick.floater_sets import MOST, FloaterSets
from trfkit.pairing.dutch.quick.look_ahead import first_best_ahead

_MOST_RESIDENTS = 11  # with more, narrowing is quicker

_First: TypeAlias = tuple[int, Pairs]  # the cost of its exchange, and a pairing


def has_few_subsets(bracket: Bracket) -> bool:
    """Whether this module takes the bracket."""
    size = len(bracket.players)
    return size <= MOST and size - bracket.mdp_count <= _MOST_RESIDENTS


def best_by_subsets(field: Field, bracket: Bracket) -> Candidate:
    """The first of the best candidates."""
    lower = bracket.following | bracket.below if bracket.must_complete else None
    sets = FloaterSets(field, bracket.players, bracket.mdp_count, lower)
    pairings, tied = _Pairings(field, bracket, sets), sets.best()
    if len(tied) == 1:
        return pairings.best(tied[0])
    best = first_best_ahead(field, bracket, pairings.in_order(tied))
    assert best, "one of the sets passes C4"
    return best


class _Pairings:
    """The best way to pair those who do not float."""

    def __init__(self, field: Field, bracket: Bracket, sets: FloaterSets) -> None:
        self.field, self.bracket, self.sets = field, bracket, sets
        self.table = cost_table(field, bracket)
        self.cards = [field.cards[player] for player in sets.upward]
        self.everyone = (1 << len(self.cards)) - 1
        self.resident_count = len(self.cards) - bracket.mdp_count
        self._least = {0: 0}
        self._options: dict[int, list[tuple[int, int]]] = {}

    def in_order(self, tied: list[int]) -> Iterator[Candidate]:
        """The best candidate for each set of downfloaters: the cheapest first, then by art. 4."""
        gets_bye = decides_bye(self.field, self.bracket, tied[0].bit_count())
        varying = 0
        for floating in tied:
            varying |= floating ^ tied[0]
        charges = [(1 << n, self._float_cost(n, gets_bye)) for n in members(varying)]
        costs = {}
        for floating in tied:
            cost = self._cheapest(self.everyone ^ floating)
            for bit, charge in charges:
                if floating & bit:
                    cost += charge
            costs[floating] = cost
        for _, equal in groupby(sorted(tied, key=costs.__getitem__), costs.__getitem__):
            for _, floating, pairs in sorted(map(self._first_cheapest, equal)):
                yield self._candidate(floating, pairs)

    def best(self, floating: int) -> Candidate:
        """The best candidate with these downfloaters."""
        return self._candidate(*self._first_cheapest(floating)[1:])

    def _candidate(self, floating: int, pairs: Pairs) -> Candidate:
        upward = self.sets.upward
        return Candidate([(upward[a], upward[b]) for a, b in pairs], self.sets.players_of(floating))

    def _first_cheapest(self, floating: int) -> tuple[list[int], int, Pairs]:
        """The best pairs for these downfloaters, after a key that sorts like `order.Place`."""
        left, pairs = self.everyone ^ floating, list[tuple[int, int]]()
        key = [floating >> self.resident_count]
        while left >> self.resident_count:
            mdp = left.bit_length() - 1
            opponent = self._best_opponents(left)[0]
            pairs.append((mdp, opponent.bit_length() - 1))
            key.append(-opponent)
            left ^= 1 << mdp | opponent
        if left:
            remainder = (left | floating) & ((1 << self.resident_count) - 1)
            exchanges = exchange_costs(remainder.bit_count(), left.bit_count() // 2)
            exchange, rest = self._first_in_remainder(left, remainder, exchanges, {0: (0, ())})
            key += [exchange, *[-lower for _, lower in rest]]
            pairs += rest
        return key, floating, tuple(pairs)

    def _first_in_remainder(
        self, paired: int, remainder: int, exchanges: Sequence[int], known: dict[int, _First]
    ) -> _First:
        """Of the cheapest pairings of a set, the first exchange, then the first transposition."""
        if paired not in known:
            higher, best = paired.bit_length() - 1, None
            for bit in self._best_opponents(paired):
                rest = paired ^ (1 << higher) ^ bit
                cost, pairs = self._first_in_remainder(rest, remainder, exchanges, known)
                if best is None or cost < best[0]:
                    best = cost, ((higher, bit.bit_length() - 1), *pairs)
            assert best
            number = (remainder >> higher).bit_count() - 1
            known[paired] = best[0] + exchanges[number], best[1]
        return known[paired]

    def _best_opponents(self, players: int) -> list[int]:
        """Whom the highest of a set meets in its cheapest pairings: as bits, by rank."""
        higher = players.bit_length() - 1
        rest = players ^ (1 << higher)
        if not rest & (rest - 1):
            return [rest]
        least, known = self._cheapest(players), self._least
        return [
            bit
            for bit, cost in self._options[higher]
            if rest & bit and cost + known[rest ^ bit] == least
        ]

    def _cheapest(self, players: int) -> int:
        """The least cost of pairing a set; the table's ceiling or more, if that cannot be done."""
        known = self._least
        if players in known:
            return known[players]
        higher = players.bit_length() - 1
        rest, least = players ^ (1 << higher), self.table.ceiling
        for bit, cost in self._options.get(higher) or self._opponents(higher):
            if rest & bit:
                others = known.get(rest ^ bit)
                cost += self._cheapest(rest ^ bit) if others is None else others
                if cost < least:
                    least = cost
        known[players] = least
        return least

    def _opponents(self, higher: int) -> list[tuple[int, int]]:
        """The lower residents whom a player may meet, by rank, each with the cost of the pair."""
        card, cards, paired = self.cards[higher], self.cards, self.table.paired
        row, colours = self.field.adjacent[card.index], self.table.colours[card.preference]
        options = self._options[higher] = []
        for number in range(min(higher, self.resident_count) - 1, -1, -1):
            other = cards[number]
            if row & other.bit:
                cost = colours[other.preference]
                if gap := card.score - other.score:
                    cost += paired[gap, card.floats[-2:]] + paired[-gap, other.floats[-2:]]
                options.append((1 << number, cost))
        return options

    def _float_cost(self, number: int, gets_bye: bool) -> int:
        card = self.cards[number]
        unplayed = unplayed_games(self.field, card.index) if gets_bye else 0
        return self.table.floating[card.score - self.bracket.score, card.floats[-2:], unplayed]
