"""A bracket's candidates as the perfect matchings of one graph, narrowed criterion by criterion.

A downfloater is paired with a vertex outside the bracket: a stand-in, or a player further down.
"""

from collections.abc import Callable, Hashable
from copy import copy
from typing import TypeVar

from trfkit.matching.graphs import classes, mask_of, members
from trfkit.matching.optimal import BestMatchings
from trfkit.pairing.dutch.bracket import (
    Bracket,
    Candidate,
    candidate_in,
    decides_bye,
    unplayed_games,
)
from trfkit.pairing.dutch.costs import cost_table
from trfkit.pairing.dutch.field import Field
from trfkit.pairing.dutch.order import exchange_costs
from trfkit.pairing.dutch.quick.exchanges import with_highest_s1

Kind = TypeVar("Kind", bound=Hashable)


class Candidates:
    """The candidates among some matchings, which all have the same number of downfloaters."""

    def __init__(self, field: Field, bracket: Bracket, matchings: BestMatchings) -> None:
        self.field, self.bracket, self.matchings = field, bracket, matchings
        self.table = cost_table(field, bracket)
        self.inside = mask_of(bracket.players)
        self.outside = matchings.free ^ self.inside
        self.by_score = classes(bracket.players, lambda player: field.cards[player].score)

    def downfloaters(self) -> list[int]:
        """Those of one of the candidates."""
        mates = self.matchings.mates
        return [player for player in self.bracket.players if self.outside >> mates[player] & 1]

    def may_float(self) -> int:
        """Everyone who floats in some candidate, and perhaps a few more."""
        options = self.matchings.options
        return mask_of(
            [player for player in self.bracket.players if options(player) & self.outside]
        )

    def keep_lowest_downfloaters(self) -> None:
        """C7."""
        table, lowest, players = self.table, self.bracket.score, self.bracket.players
        cards, shift = self.field.cards, table.look_ahead_shift
        if cards[players[self.bracket.mdp_count]].score > lowest:  # a collapsed bracket
            self._minimise(
                self.by_score,
                lambda a, b: table.paired[abs(a - b), ""] >> shift,
                lambda score: table.floating[score - lowest, "", 0] >> shift,
            )
        elif self.outside and self.bracket.mdp_count:
            # Ideally the lowest players float. All candidates float equally many, so taking the
            # cost of the highest of those off everyone's changes no choice. It makes the ideal
            # choice free of cost, and a matching without cost needs no search.
            cost = {
                score: table.floating[score - lowest, "", 0] >> shift for score in self.by_score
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
        fewer.matchings = self.matchings.copy()
        for player in members(self.may_float() & ~some):
            fewer.matchings.prefer(player, self.inside)
        for player in members(every):
            fewer.matchings.prefer(player, self.outside)
        return fewer

    def first_best(self) -> Candidate:
        """Apply the criteria after C8 in their order, and then the order of the candidates."""
        field, bracket, table, cards = self.field, self.bracket, self.table, self.field.cards
        count = len(self.downfloaters()) if self.outside else 0
        # Whoever must float costs the same in every candidate.
        players = [p for p in bracket.players if self.matchings.options(p) & self.inside]
        if decides_bye(field, bracket, count):
            self._minimise(
                classes(players, lambda player: unplayed_games(field, player)),
                lambda a, b: 0,
                lambda games: table.floating[0, "", games] - table.floating[0, "", 0],
            )
        self._minimise(
            classes(players, lambda player: cards[player].preference),
            lambda a, b: table.colours[a][b],
            lambda preference: 0,
        )
        if count or len(self.by_score) > 1:
            paired, floating = table.paired, table.floating
            unsettled = (1 << table.look_ahead_shift) - 1
            self._minimise(
                classes(players, lambda p: (cards[p].score, table.alike[cards[p].floats[-2:]])),
                lambda a, b: (paired[a[0] - b[0], a[1]] + paired[b[0] - a[0], b[1]]) & unsettled,
                lambda kind: floating[kind[0] - bracket.score, kind[1], 0] & unsettled,
            )
        self._keep_first((len(bracket.players) - count) // 2)
        return candidate_in(bracket, self.matchings.mates)

    def _keep_first(self, pair_count: int) -> None:
        """The keys of `order.Place`, one after the other."""
        players, mdp_count, matchings = self.bracket.players, self.bracket.mdp_count, self.matchings
        by_rank = list(self.by_score.values())
        paired = [mdp for mdp in players[:mdp_count] if matchings.prefer(mdp, self.inside)]
        for mdp in paired:
            matchings.pair_first(mdp, *by_rank)
        if pair_count > len(paired):
            free = matchings.free
            remainder = [player for player in players[mdp_count:] if free >> player & 1]
            self._keep_first_exchange(remainder, pair_count - len(paired))
            for player in remainder:
                self.matchings.pair_first(player, *by_rank)

    def _keep_first_exchange(self, remainder: list[int], pair_count: int) -> None:
        """Art. 4.3: first the fewest players exchanged, then the other three keys."""
        s1, s2 = mask_of(remainder[:pair_count]), mask_of(remainder[pair_count:])
        self._minimise({False: s1, True: s2}, lambda a, b: a and b, lambda in_s2: 0)
        mates = self.matchings.mates
        if not any(s2 >> mates[player] & 1 for player in remainder[pair_count:]):
            return
        if highest := with_highest_s1(self.matchings, remainder, pair_count):
            self.matchings = highest
        else:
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
        others = self.matchings.free & ~sum(groups.values())
        self.matchings.minimise([*groups.values(), others], [*costs, [*floating, 0]])
