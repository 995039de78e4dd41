"""The quick route in a large bracket: how many float, and which of them C4 and C8 allow.

It works on the smallest graph that will do: the bracket, with a stand-in for each downfloater.
Where many sets of downfloaters tie on C7 it takes the best candidate regardless of C8, and keeps it
if no set could do better on C8. Where few tie, it compares them. Failing both, it takes in all.
"""

from collections.abc import Iterator
from functools import reduce
from itertools import combinations, product
from math import comb, prod
from operator import and_, or_

from trfkit.matching.graphs import mask_of, members
from trfkit.matching.needs import NO_NEEDS
from trfkit.matching.optimal import BestMatchings
from trfkit.matching.pairable import is_pairable, maximum_matching
from trfkit.pairing.dutch.bracket import Bracket, Candidate, completes, effects, inner_graph
from trfkit.pairing.dutch.field import Field
from trfkit.pairing.dutch.order import Place, place_of
from trfkit.pairing.dutch.quick.last_resort import best_downfloaters
from trfkit.pairing.dutch.quick.look_ahead import LookAhead, ideal_look_ahead, look_ahead
from trfkit.pairing.dutch.quick.narrowing import Candidates
from trfkit.pairing.dutch.quick.stand_ins import with_stand_ins
from trfkit.pairing.dutch.quick.subsets import best_by_subsets, has_few_subsets

_FEW = 6  # sets of several downfloaters that are quicker to compare than to hope for
_BUDGET = 64  # sets of downfloaters to compare at most


def prove(field: Field, bracket: Bracket) -> Candidate:
    """The first of the best candidates."""
    return _Search(field, bracket).alone() or with_everyone(field, bracket)


def with_everyone(field: Field, bracket: Bracket) -> Candidate:
    """The same, from a matching of the whole rest of the round."""
    matchings = best_downfloaters(field, bracket, _inner_graph(field, bracket))
    return Candidates(field, bracket, matchings).first_best()


def _inner_graph(field: Field, bracket: Bracket) -> dict[int, int]:
    residents = mask_of(bracket.players[bracket.mdp_count :])
    return inner_graph(field, mask_of(bracket.players), residents)


class _Search:
    def __init__(self, field: Field, bracket: Bracket) -> None:
        self.field, self.bracket = field, bracket
        self.inside = mask_of(bracket.players)
        self.lower = bracket.following | bracket.below
        self.adjacent = _inner_graph(field, bracket)

    def alone(self) -> Candidate | None:
        """The answer, if it can be proved on the bracket alone."""
        candidates = self._fewest_downfloaters()
        candidates.keep_lowest_downfloaters()
        if not candidates.outside:
            return candidates.first_best()
        floating, may_float = candidates.downfloaters(), candidates.may_float()
        shares = [
            (members(level & may_float), (level & mask_of(floating)).bit_count())
            for level in candidates.by_score.values()
        ]
        tied = prod(comb(len(level), share) for level, share in shares)
        if len(floating) == 1 or tied > _FEW:
            first = candidates.with_downfloaters(may_float, 0).first_best()
            seen = look_ahead(self.field, self.bracket, first.downfloaters)
            if seen == ideal_look_ahead(self.field, self.bracket, first.downfloaters):
                return first
            if seen is not None and seen == self._bound(first.downfloaters, may_float):
                return first
        best = self._with_best_look_ahead(_sets(shares)) if tied <= _BUDGET else []
        if len(best) == 1 and (found := self._without_floating_mdps(best[0])):
            return found
        return self._first_best_of(candidates, best) if best else None

    def _without_floating_mdps(self, floating: int) -> Candidate | None:
        """If only MDPs float, the others are a bracket of their own, which may be a small one."""
        players, mdp_count = self.bracket.players, self.bracket.mdp_count
        mdps = [player for player in players[:mdp_count] if floating >> player & 1]
        others = [player for player in players if not floating >> player & 1]
        rest = Bracket(others, mdp_count - len(mdps), self.bracket.score, 0, 0, False)
        if len(mdps) < floating.bit_count() or not has_few_subsets(rest):
            return None
        return Candidate(best_by_subsets(self.field, rest).pairs, mdps)

    def _fewest_downfloaters(self) -> Candidates:
        """C6: as few as the bracket allows, and as the players below need."""
        field, bracket = self.field, self.bracket
        mates = maximum_matching(self.adjacent, self.inside)
        count, needs = len(self.adjacent) - len(mates), NO_NEEDS
        if bracket.must_complete and not self._anyone_will_do(count, mates):
            needs = field.needs(self.lower)
            count = max(count, needs.fewest)
        while not (matching := with_stand_ins(field, self.adjacent, count, needs)):
            count += 2
        return Candidates(field, bracket, BestMatchings.of(matching))

    def _anyone_will_do(self, count: int, mates: dict[int, int]) -> bool:
        """Whether the players below have no needs worth working out: they are many, and easy."""
        if count > 1 or (count and not self.bracket.below):
            return False
        return self.field.can_complete(self.inside & ~mask_of(list(mates)) | self.lower)

    def _bound(self, downfloaters: list[int], may_float: int) -> LookAhead | None:
        """Nobody does better than one who may meet whomever any of that score may."""
        field, lower = self.field, self.lower | self.field.bye_bit
        reach: dict[int, int] = {}
        for player in members(may_float):
            score = field.cards[player].score
            reach[score] = reach.get(score, 0) | field.adjacent[player] & lower
        widened = {player: reach[field.cards[player].score] for player in downfloaters}
        return look_ahead(field.with_neighbours(widened), self.bracket, downfloaters)

    def _with_best_look_ahead(self, sets: Iterator[list[int]]) -> list[int]:
        """Of the sets that can float, those that are best on C8."""
        field, bracket = self.field, self.bracket
        allowed = [
            players
            for players in sets
            if is_pairable(self.adjacent, self.inside ^ mask_of(players))
            and completes(field, bracket, players)
        ]
        if len(allowed) > 1:
            seen = [look_ahead(field, bracket, players) for players in allowed]
            best = min(filter(None, seen))
            allowed = [players for players, found in zip(allowed, seen) if found == best]
        return [mask_of(players) for players in allowed]

    def _first_best_of(self, candidates: Candidates, sets: list[int]) -> Candidate:
        """The best candidate whose downfloaters are one of these sets. Halve them until one is."""
        found = candidates.with_downfloaters(reduce(or_, sets), reduce(and_, sets)).first_best()
        if mask_of(found.downfloaters) in sets:
            return found

        def merit(candidate: Candidate) -> tuple[int, Place]:
            outcomes = effects(self.field, self.bracket, candidate)
            cost = sum(candidates.table.cost(effect) for _, effect in outcomes)
            return cost, place_of(self.bracket, candidate)

        halves = sets[: len(sets) // 2], sets[len(sets) // 2 :]
        return min((self._first_best_of(candidates, half) for half in halves), key=merit)


def _sets(shares: list[tuple[list[int], int]]) -> Iterator[list[int]]:
    for parts in product(*(combinations(level, share) for level, share in shares)):
        yield [player for part in parts for player in part]
