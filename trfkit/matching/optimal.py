"""The pairings that are best by a list of criteria, to be narrowed down by an order of ties."""

from collections.abc import Sequence

from trfkit.matching.charges import Criterion, PairCosts
from trfkit.matching.duality import Prices, best_prices, guess_prices, tight_rows
from trfkit.matching.graphs import Graph, Mates, members, neighbours
from trfkit.matching.pairable import Matching, maximum_matching, perfect_matching
from trfkit.matching.weighted import cheapest


class BestMatchings:
    """All the best perfect matchings of a pairable set.

    They are those of a graph of tight pairs that leave each of some *odd sets* by just one pair.
    Mostly there are no such sets. If there are, a wish is first tried in the graph alone, and only
    if the result leaves a set too often is the weighted search asked whether another way exists.
    """

    def __init__(self, adjacent: Graph, mask: int, criteria: Sequence[Criterion] = ()) -> None:
        matching = Matching.of(adjacent, mask)
        assert matching, "the completion criterion keeps every set pairable"
        self._start(matching, [], {})
        self._minimise(PairCosts.of(criteria, mask))

    @classmethod
    def of(cls, matching: Matching) -> "BestMatchings":
        """All the matchings of a graph."""
        matchings = cls.__new__(cls)
        matchings._start(matching, [], {})
        return matchings

    def _start(self, matching: Matching, odd_sets: list[int], fixed: Mates) -> None:
        self._best, self._odd_sets, self._fixed = matching, odd_sets, fixed

    def copy(self) -> "BestMatchings":
        """One to narrow down apart."""
        best, other = self._best, BestMatchings.__new__(BestMatchings)
        matching = Matching(best.adjacent.copy(), best.mask, best.mates.copy())
        other._start(matching, self._odd_sets, self._fixed.copy())
        return other

    @property
    def mates(self) -> Mates:
        """One of the pairings that are left."""
        return self._fixed | self._best.mates

    @property
    def free(self) -> int:
        """Those whom `pair_first` has not yet paired."""
        return self._best.mask

    def options(self, vertex: int) -> int:
        """Everyone whom a vertex can still meet, and perhaps a few more."""
        return self._best.adjacent[vertex] & self._best.mask

    def minimise(self, classes: Sequence[int], costs: Sequence[Sequence[int]]) -> None:
        """One more criterion: a pair costs `costs[i][j]` for its classes, which split the set."""
        self._minimise(PairCosts.by_class(classes, costs, self.free))

    def apply(self, criteria: Sequence[Criterion]) -> None:
        """Some more criteria, each outweighing those after it."""
        self._minimise(PairCosts.of(criteria, self.free))

    def prefer(self, vertex: int, candidates: int) -> bool:
        """Keep just the pairings in which a vertex meets one of the candidates, if any does."""
        best = self._best
        if not self.options(vertex) & candidates:
            return False
        if not candidates >> best.mates[vertex] & 1:
            before = best.mates.copy() if self._odd_sets else best.mates
            if not best.move_to_any(vertex, candidates):
                return False
            if not self._keeps_odd_sets(before, best.mates):
                best.mates = before
                if not self._move_by_weights(vertex, candidates):
                    return False
        self._best.confine(vertex, candidates)
        return True

    def pair_first(self, vertex: int, *candidates: int) -> None:
        """Give a vertex the first candidate that it can have, if any, unless it is already fixed.

        The sets are tried in turn, each from its lowest member.
        """
        while vertex not in self._fixed:
            best = self._best
            before = best.mates.copy() if self._odd_sets else best.mates
            mate = best.move_to_first(vertex, candidates)
            if mate is None:
                return
            if self._keeps_odd_sets(before, best.mates):
                self._fix(vertex, mate)
            else:
                best.mates = before
                self._move_by_weights(vertex, 1 << mate)

    def _fix(self, vertex: int, mate: int) -> None:
        best = self._best
        best.fix(vertex)
        self._fixed[vertex], self._fixed[mate] = mate, vertex
        if self._odd_sets:
            still_odd = []
            for odd in self._odd_sets:
                odd &= best.mask
                if odd.bit_count() % 2 == 0:  # this was its one pair with the outside
                    best.separate(odd)
                elif odd & (odd - 1):
                    still_odd.append(odd)
            self._odd_sets = still_odd

    def _keeps_odd_sets(self, before: Mates, after: Mates) -> bool:
        if not self._odd_sets:
            return True
        changed = before.items() ^ after.items()
        new = {pair for pair in changed if after[pair[0]] == pair[1]}
        return all(2 * _leaving(odd, new) == _leaving(odd, changed) for odd in self._odd_sets)

    def _move_by_weights(self, vertex: int, candidates: int) -> bool:
        """Where that fails, the new prices also rule out the pairs that would fail alike."""
        own = 1 << vertex
        classes = own, candidates & ~own, ~candidates & ~own
        wish = PairCosts.by_class(classes, [(0, 0, 1), (0, 0, 0), (1, 0, 0)], self.free)
        self._solve(PairCosts.of_leaving(self._odd_sets, self.free).then(wish))
        found = bool(candidates >> self._best.mates[vertex] & 1)
        if not found:
            self._best.confine(vertex, ~candidates)
        return found

    def _minimise(self, costs: PairCosts) -> None:
        if costs.are_equal:
            return
        if not self._odd_sets:
            self._solve(costs)
            return
        best = self._best
        _, tight, mates = _by_counting(best, costs)
        if len(mates) == len(best.mates) and self._keeps_odd_sets(best.mates, mates):
            self._best = Matching(tight, best.mask, mates)
        else:
            self._solve(PairCosts.of_leaving(self._odd_sets, best.mask).then(costs))

    def _solve(self, costs: PairCosts) -> None:
        """Keep the cheapest matchings of the graph. The costs must stand for the odd sets too."""
        best = self._best
        prices, tight, mates = _by_counting(best, costs)
        if len(mates) == len(best.mates):
            self._best, self._odd_sets = Matching(tight, best.mask, mates), []
        else:
            self._best, odd_sets = cheapest(best.adjacent, costs, prices, mates)
            self._odd_sets = [odd for odd in odd_sets if self._could_be_left_thrice(odd)]

    def _could_be_left_thrice(self, odd: int) -> bool:
        adjacent, outside = self._best.adjacent, self.free ^ odd
        leavers = [vertex for vertex in members(odd) if adjacent[vertex] & outside]
        return len(leavers) > 2 and (neighbours(adjacent, odd) & outside).bit_count() > 2


def _leaving(odd: int, pairs: set[tuple[int, int]]) -> int:
    return sum(1 for vertex, mate in pairs if odd >> vertex & 1 and not odd >> mate & 1)


def _by_counting(matching: Matching, costs: PairCosts) -> tuple[Prices, dict[int, int], Mates]:
    """Prices, the graph of the pairs that are tight under them, and a largest matching of it.

    If that is perfect, the graph has just the cheapest matchings. It is not if an odd set must
    send a member outside, which counting cannot see.
    """
    adjacent, mask = matching.adjacent, matching.mask
    prices = guess_prices(adjacent, costs)
    tight = tight_rows(adjacent, costs, prices, prices)
    mates = {a: b for a, b in matching.mates.items() if tight[a] >> b & 1}
    if (perfect := perfect_matching(tight, mask, mates)) is not None:
        return prices, tight, perfect
    prices, mates = best_prices(adjacent, costs, prices, mates)
    tight = tight_rows(adjacent, costs, prices, prices)
    return prices, tight, maximum_matching(tight, mask, mates)
