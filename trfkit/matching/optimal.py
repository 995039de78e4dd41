"""The pairings that are best by a list of criteria, to be narrowed down by an order of ties."""

from collections.abc import Sequence

from trfkit.matching.charges import Criterion, PairCosts
from trfkit.matching.duality import Costs
from trfkit.matching.graphs import Graph, Mates
from trfkit.matching.pairable import Matching
from trfkit.matching.weighted import cheapest


class BestMatchings:
    """All the best perfect matchings of a pairable set.

    They lie in a graph of tight pairs. While counting has proved every step, that graph holds
    nothing else. Once the weighted search has been needed, it may: a wish is then first tried in
    the graph, which nearly always keeps the least cost, and only if it does not is the search run
    again, to see if some other way does.
    """

    def __init__(self, adjacent: Graph, mask: int, criteria: Sequence[Criterion]) -> None:
        self._fixed: Mates = {}
        self._pair_costs: PairCosts | None = None
        self._solve(adjacent, mask, PairCosts.of(criteria, mask))

    @classmethod
    def of(cls, matching: Matching, pair_costs: PairCosts | None = None) -> "BestMatchings":
        """All the matchings of a graph; or, with pair costs, those as cheap as the one it holds."""
        matchings = cls.__new__(cls)
        matchings._best, matchings._pair_costs, matchings._fixed = matching, pair_costs, {}
        return matchings

    def copy(self) -> "BestMatchings":
        """One to narrow down apart, before any pair is fixed."""
        return BestMatchings.of(self._copy(), self._pair_costs)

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

    def minimise(self, classes: Sequence[int], costs: Costs) -> None:
        """One more criterion: a pair costs `costs[i][j]` for its classes, which split the set."""
        if self._pair_costs is None:
            if self._best.narrow(classes, costs):
                return
        elif (trial := self._copy()).narrow(classes, costs) and self._accept(trial, {}):
            return
        added = PairCosts.by_class(classes, costs)
        pair_costs = self._pair_costs.then(added, self.free) if self._pair_costs else added
        self._solve(self._best.adjacent, self.free, pair_costs)

    def prefer(self, vertex: int, candidates: int) -> bool:
        """Keep just the pairings in which a vertex meets one of the candidates, if any does."""
        if not self.options(vertex) & candidates:
            return False
        if self._pair_costs is None:
            return self._best.restrict(vertex, candidates)
        trial = self._copy()
        if trial.restrict(vertex, candidates):
            return self._accept(trial, {})
        self._best.adjacent = trial.adjacent  # keep what the failure has taught
        return False

    def pair_first(self, vertex: int, *candidates: int) -> None:
        """Give a vertex the first candidate that it can have, if any, unless it is already fixed.

        The sets are tried in turn, each from its lowest member.
        """
        while vertex not in self._fixed:
            trial = self._copy() if self._pair_costs else self._best
            mate = trial.fix_first(vertex, *candidates)
            if mate is None:
                self._best.adjacent = trial.adjacent
                return
            if not self._accept(trial, {vertex: mate, mate: vertex}):
                self._best.adjacent[vertex] &= ~(1 << mate)
                self._best.adjacent[mate] &= ~(1 << vertex)

    def _solve(self, adjacent: Graph, mask: int, pair_costs: PairCosts) -> None:
        best = cheapest(adjacent, mask, pair_costs)
        assert best, "the completion criterion keeps every set pairable"
        self._best, self._pair_costs = best, pair_costs

    def _copy(self) -> Matching:
        return Matching(self._best.adjacent.copy(), self._best.mask, self._best.mates.copy())

    def _accept(self, trial: Matching, pair: Mates) -> bool:
        """Go on from a trial, if it has a matching that with `pair` costs no more than ours."""
        if self._pair_costs and self._costs_more(self._pair_costs, trial.mates | pair):
            again = cheapest(trial.adjacent, trial.mask, self._pair_costs)
            if again is None or self._costs_more(self._pair_costs, again.mates | pair):
                return False
            trial = again
        self._best = trial
        self._fixed |= pair
        return True

    def _costs_more(self, pair_costs: PairCosts, mates: Mates) -> bool:
        new, old = mates.items(), self._best.mates.items()
        return pair_costs.cost(new - old) > pair_costs.cost(old - new)
