"""The quick route in a small bracket: price every candidate, and walk them from the cheapest."""

from functools import cache
from itertools import combinations
from typing import NamedTuple, TypeAlias

from trfkit.pairing.dutch.bracket import Bracket, Candidate, decides_bye, unplayed_games
from trfkit.pairing.dutch.costs import CostTable, cost_table
from trfkit.pairing.dutch.field import Field
from trfkit.pairing.dutch.order import Pairs, sequence
from trfkit.pairing.dutch.quick.look_ahead import first_best_ahead, is_ideal_at_once

SMALL = 7  # up to so many players, pricing every candidate is the quickest way

# A candidate's cost, its number in the sequence, and its downfloaters.
_Priced: TypeAlias = tuple[int, int, list[int]]


class _Shape(NamedTuple):
    """The candidates of all brackets of one size, with places in the bracket for players.

    `leaving` has each set of downfloaters with its candidates: the number in the sequence, and
    where the costs of three pairs stand among the `_pair_costs`.
    """

    sequence: list[Pairs]
    leaving: list[tuple[tuple[int, ...], list[tuple[int, ...]]]]


@cache
def _shape(size: int, mdp_count: int, floating: int) -> _Shape:
    slot = {pair: place for place, pair in enumerate(combinations(range(size), 2), 1)}
    candidates = sequence(size, mdp_count, floating)
    leaving: dict[tuple[int, ...], list[tuple[int, ...]]] = {}
    for number, pairs in enumerate(candidates):
        left = tuple(sorted(set(range(size)).difference(*pairs)))
        slots = [slot[pair] for pair in pairs] + [0] * (SMALL // 2 - len(pairs))
        leaving.setdefault(left, []).append((number, *slots))
    return _Shape(candidates, list(leaving.items()))


def walk(field: Field, bracket: Bracket) -> Candidate:
    """The first of the best candidates."""
    players, mdp_count, _, following, below, must_complete = bracket
    size = len(players)
    fewest = size % 2
    if not fewest and must_complete and not field.can_complete(following | below):
        fewest = 2
    if size <= 2:
        if not fewest and field.adjacent[players[0]] >> players[1] & 1:
            return Candidate([(players[0], players[1])], [])
        return Candidate([], players)
    table = cost_table(field, bracket)
    costs = _pair_costs(field, players, table)
    for floating in range(max(fewest, 2 * mdp_count - size), size, 2):
        in_order, leaving = _shape(size, mdp_count, floating)
        priced: list[_Priced] = []
        gets_bye = decides_bye(field, bracket, floating)
        for places, candidates in leaving:
            least, first = table.ceiling, -1
            for number, a, b, c in candidates:
                cost = costs[a] + costs[b] + costs[c]
                if cost < least:
                    least, first = cost, number
            if first >= 0:
                downfloaters = []
                for place in places:
                    card = field.cards[players[place]]
                    unplayed = unplayed_games(field, card.index) if gets_bye else 0
                    least += table.floating[card.score - bracket.score, card.floats[-2:], unplayed]
                    downfloaters.append(card.index)
                priced.append((least, first, downfloaters))
        if priced and (best := _first_best(field, bracket, table, priced)):
            pairs = []
            for higher, lower in in_order[best[1]]:
                pairs.append((players[higher], players[lower]))
            return Candidate(pairs, best[2])
    return Candidate([], players)


def _pair_costs(field: Field, players: list[int], table: CostTable) -> list[int]:
    """Nothing for a pair that is not made, and then the cost of each two players."""
    adjacent, colours, paired, costs = field.adjacent, table.colours, table.paired, [0]
    for card, other in combinations(map(field.cards.__getitem__, players), 2):
        if not adjacent[card.index] & other.bit:
            costs.append(table.ceiling)
        elif gap := card.score - other.score:
            floats = paired[gap, card.floats[-2:]] + paired[-gap, other.floats[-2:]]
            costs.append(colours[card.preference][other.preference] + floats)
        else:
            costs.append(colours[card.preference][other.preference])
    return costs


def _first_best(
    field: Field, bracket: Bracket, table: CostTable, priced: list[_Priced]
) -> _Priced | None:
    """C4 and C8 choose among those that tie on C7. None if all break C4."""
    priced.sort()
    downfloaters = priced[0][2]
    if not downfloaters or is_ideal_at_once(field, bracket, downfloaters):
        return priced[0]
    tied: dict[int, list[_Priced]] = {}
    for each in priced:
        tied.setdefault(each[0] >> table.look_ahead_shift, []).append(each)
    for group in tied.values():
        if found := first_best_ahead(field, bracket, group):
            return found
    return None
