"""A bracket's candidates as the perfect matchings of one graph, narrowed criterion by criterion.

A downfloater is paired with a vertex outside the bracket: a hole, or a real player further down.
"""

from collections.abc import Callable, Hashable
from copy import copy
from typing import TypeVar

from trfkit.matching.blossom import mask_of
from trfkit.matching.optimal import Shortlist
from trfkit.matching.pairable import classes, members
from trfkit.pairing.dutch.bracket import (
    Bracket,
    Candidate,
    candidate_in,
    decides_bye,
    unplayed_games,
)
from trfkit.pairing.dutch.costs import tariff_for
from trfkit.pairing.dutch.field import Field
from trfkit.pairing.dutch.order import exchange_costs

Kind = TypeVar("Kind", bound=Hashable)


class Candidates:
    """The candidates of a shortlist, which all have the same number of downfloaters."""

    def __init__(self, field: Field, bracket: Bracket, shortlist: Shortlist) -> None:
        self.field, self.bracket, self.shortlist = field, bracket, shortlist
        self.tariff = tariff_for(field, bracket)
        self.inside = mask_of(bracket.players)
        self.outside = shortlist.free ^ self.inside
        self.by_score = classes(bracket.players, lambda player: field.cards[player].score)

    def downfloaters(self) -> list[int]:
        """Those of one of the candidates."""
        mates = self.shortlist.mates
        return [player for player in self.bracket.players if self.outside >> mates[player] & 1]

    def may_float(self) -> int:
        """Everyone who floats in some candidate, and perhaps a few more."""
        options = self.shortlist.options
        return mask_of(
            [player for player in self.bracket.players if options(player) & self.outside]
        )

    def keep_lowest_downfloaters(self) -> None:
        """C7."""
        tariff, lowest, players = self.tariff, self.bracket.score, self.bracket.players
        cards, shift = self.field.cards, tariff.outlook_shift
        if cards[players[self.bracket.mdp_count]].score > lowest:  # a collapsed bracket
            self._minimise(
                self.by_score,
                lambda a, b: tariff.paired[abs(a - b), ""] >> shift,
                lambda score: tariff.floating[score - lowest, "", 0] >> shift,
            )
        elif self.outside and self.bracket.mdp_count:
            # As many float in any case, so measure from the highest who would if the lowest did.
            # That changes no choice, and the ideal one is then seen at once.
            cost = {
                score: tariff.floating[score - lowest, "", 0] >> shift for score in self.by_score
            }
            par = cost[cards[players[-len(self.downfloaters())]].score]
            self._minimise(
                self.by_score,
                lambda a, b: max(par - cost[a], 0) + max(par - cost[b], 0),
                lambda score: max(cost[score] - par, 0),
            )

    def with_downfloaters(self, some: int, every: int) -> "Candidates":
        """Those in which all of `every` float, and nobody outside `some`. There must be one."""
        fewer = copy(self)
        fewer.shortlist = self.shortlist.copy()
        for player in members(self.may_float() & ~some):
            fewer.shortlist.prefer(player, self.inside)
        for player in members(every):
            fewer.shortlist.prefer(player, self.outside)
        return fewer

    def first_best(self) -> Candidate:
        """Apply the criteria after C8 in their order, and then the order of the candidates."""
        field, bracket, tariff, cards = self.field, self.bracket, self.tariff, self.field.cards
        count = len(self.downfloaters()) if self.outside else 0
        # Whoever must float costs the same in every candidate.
        players = [p for p in bracket.players if self.shortlist.options(p) & self.inside]
        if decides_bye(field, bracket, count):
            self._minimise(
                classes(players, lambda player: unplayed_games(field, player)),
                lambda a, b: 0,
                lambda games: tariff.floating[0, "", games] - tariff.floating[0, "", 0],
            )
        self._minimise(
            classes(players, lambda player: cards[player].preference),
            lambda a, b: tariff.colours[a][b],
            lambda preference: 0,
        )
        if count or len(self.by_score) > 1:
            paired, floating = tariff.paired, tariff.floating
            unsettled = (1 << tariff.outlook_shift) - 1
            self._minimise(
                classes(players, lambda p: (cards[p].score, tariff.alike[cards[p].floats[-2:]])),
                lambda a, b: (paired[a[0] - b[0], a[1]] + paired[b[0] - a[0], b[1]]) & unsettled,
                lambda kind: floating[kind[0] - bracket.score, kind[1], 0] & unsettled,
            )
        self._keep_first((len(bracket.players) - count) // 2)
        return candidate_in(bracket, self.shortlist.mates)

    def _keep_first(self, pair_count: int) -> None:
        """The keys of `order.Place`, one after the other."""
        players, mdp_count, shortlist = self.bracket.players, self.bracket.mdp_count, self.shortlist
        by_rank = list(self.by_score.values())
        paired = [mdp for mdp in players[:mdp_count] if shortlist.prefer(mdp, self.inside)]
        for mdp in paired:
            shortlist.pair_first(mdp, *by_rank)
        if pair_count > len(paired):
            free = shortlist.free
            remainder = [player for player in players[mdp_count:] if free >> player & 1]
            self._keep_first_exchange(remainder, pair_count - len(paired))
            for player in remainder:
                shortlist.pair_first(player, *by_rank)

    def _keep_first_exchange(self, remainder: list[int], pair_count: int) -> None:
        s1, s2 = mask_of(remainder[:pair_count]), mask_of(remainder[pair_count:])
        self._minimise({False: s1, True: s2}, lambda a, b: a and b, lambda in_s2: 0)
        mates = self.shortlist.mates
        if any(s2 >> mates[player] & 1 for player in remainder[pair_count:]):
            costs = exchange_costs(len(remainder), pair_count)
            numbers = {number: 1 << player for number, player in enumerate(remainder)}
            self._minimise(numbers, lambda a, b: costs[min(a, b)], lambda number: 0)

    def _minimise(
        self,
        groups: dict[Kind, int],
        pair_cost: Callable[[Kind, Kind], int],
        float_cost: Callable[[Kind], int],
    ) -> None:
        floating = [float_cost(kind) for kind in groups]
        costs = [[*(pair_cost(a, b) for b in groups), cost] for a, cost in zip(groups, floating)]
        others = self.shortlist.free & ~sum(groups.values())
        self.shortlist.minimise([*groups.values(), others], [*costs, [*floating, 0]])
