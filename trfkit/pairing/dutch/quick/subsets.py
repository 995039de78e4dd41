"""The quick route in a bracket with few residents: first who floats, then how the others pair.

The cheapest pairing of a set of players is found from those of its subsets, each worked out once.
Sets are numbered as in `floater_sets`, so the highest bit is the highest-ranked player.
"""

from collections.abc import Iterator
from itertools import groupby

from trfkit.matching.graphs import members
from trfkit.pairing.dutch.bracket import Bracket, Candidate, completes, decides_bye, unplayed_games
from trfkit.pairing.dutch.costs import cost_table
from trfkit.pairing.dutch.field import Field
from trfkit.pairing.dutch.order import Pairs, exchange_costs, place_of
from trfkit.pairing.dutch.quick.floater_sets import MOST, FloaterSets
from trfkit.pairing.dutch.quick.look_ahead import DEAD_END, ideal_look_ahead, look_ahead

_MOST_RESIDENTS = 11  # with more, narrowing is quicker


def has_few_subsets(bracket: Bracket) -> bool:
    """Whether this module takes the bracket."""
    size = len(bracket.players)
    return size <= MOST and size - bracket.mdp_count <= _MOST_RESIDENTS


def best_by_subsets(field: Field, bracket: Bracket) -> Candidate:
    """The first of the best candidates."""
    lower = bracket.following | bracket.below if bracket.must_complete else None
    sets = FloaterSets(field, bracket.players, bracket.mdp_count, lower)
    pairings = _Pairings(field, bracket, sets)
    for tied in sets.in_order():
        if len(tied) > 1:
            if found := _best_on_look_ahead(field, bracket, pairings.in_order(tied)):
                return found
        elif completes(field, bracket, sets.players_of(tied[0])):
            return pairings.first_cheapest(tied[0])
    raise AssertionError("the bracket above left a complete pairing")


def _best_on_look_ahead(
    field: Field, bracket: Bracket, candidates: Iterator[Candidate]
) -> Candidate | None:
    """Of candidates that tie on C6 and C7, the first that passes C4 and is the best on C8."""
    best, least = None, DEAD_END
    for candidate in candidates:
        seen = look_ahead(field, bracket, candidate.downfloaters)
        if seen is not None and (best is None or seen < least):
            best, least = candidate, seen
            if seen == ideal_look_ahead(field, bracket, candidate.downfloaters):
                break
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
            candidates = list(map(self.first_cheapest, equal))
            if len(candidates) > 1:
                candidates.sort(key=lambda candidate: place_of(self.bracket, candidate))
            yield from candidates

    def first_cheapest(self, floating: int) -> Candidate:
        """The best candidate with these downfloaters."""
        left, upward, pairs = self.everyone ^ floating, self.sets.upward, []
        while left >> self.resident_count:
            mdp = left.bit_length() - 1
            opponent = self._best_opponents(left)[0]
            pairs.append((mdp, opponent.bit_length() - 1))
            left ^= 1 << mdp | opponent
        if left:
            remainder = (left | floating) & ((1 << self.resident_count) - 1)
            pairs += self._first_in_remainder(left, remainder)
        return Candidate([(upward[a], upward[b]) for a, b in pairs], self.sets.players_of(floating))

    def _first_in_remainder(self, paired: int, remainder: int) -> Pairs:
        """Of the cheapest pairings, the first exchange, and then the first transposition."""
        exchanges = exchange_costs(remainder.bit_count(), paired.bit_count() // 2)
        known: dict[int, tuple[int, Pairs]] = {0: (0, ())}

        def first(left: int) -> tuple[int, Pairs]:
            if left not in known:
                higher = left.bit_length() - 1
                best = None
                for bit in self._best_opponents(left):
                    cost, pairs = first(left ^ (1 << higher) ^ bit)
                    if best is None or cost < best[0]:
                        best = cost, ((higher, bit.bit_length() - 1), *pairs)
                assert best
                number = (remainder >> higher).bit_count() - 1
                known[left] = best[0] + exchanges[number], best[1]
            return known[left]

        return first(paired)[1]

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
