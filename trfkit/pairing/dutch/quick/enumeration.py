"""The quick route in a small bracket: price every candidate, and walk them from the cheapest."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from trfkit.pairing.dutch.bracket import Bracket, Candidate, decides_bye, unplayed_games
from trfkit.pairing.dutch.costs import CostTable, cost_table
from trfkit.pairing.dutch.field import Field
from trfkit.pairing.dutch.order import Pairs, sequence
from trfkit.pairing.dutch.quick.look_ahead import first_best_ahead, is_ideal_at_once

SMALL = 6  # up to so many players, pricing every candidate is the quickest way


class _Shape(NamedTuple):
    """The candidates of all brackets of one size, in order.

    `pick` takes the costs of one after the other, `width` for each, from a list that has those of
    the pairs and then those of floating.
    """

    pick: Callable[[list[int]], tuple[int, ...]]
    width: int
    pairs: list[Pairs]
    downfloaters: list[tuple[int, ...]]


@cache
def _shape(size: int, mdp_count: int, floating: int) -> _Shape:
    possible = [(a, b) for a in range(size) for b in range(max(a + 1, mdp_count), size)]
    slot = {pair: place for place, pair in enumerate(possible)}
    candidates = sequence(size, mdp_count, floating)
    left = [tuple(sorted(set(range(size)).difference(*pairs))) for pairs in candidates]
    slots = []
    for pairs, downfloaters in zip(candidates, left):
        slots += [slot[pair] for pair in pairs] + [len(slot) + place for place in downfloaters]
    return _Shape(itemgetter(*slots), (size + floating) // 2, candidates, left)


def walk(field: Field, bracket: Bracket) -> Candidate:
    """The first of the best candidates."""
    players, size = bracket.players, len(bracket.players)
    lower = bracket.following | bracket.below
    none_need_float = size % 2 == 0 and (not bracket.must_complete or field.can_complete(lower))
    if size <= 2:
        if none_need_float and field.adjacent[players[0]] >> players[1] & 1:
            return Candidate([(players[0], players[1])], [])
        return Candidate([], players)
    table = cost_table(field, bracket)
    costs = _pair_costs(field, bracket, table)
    pair_count = len(costs)
    fewest = 0 if none_need_float else 2 - size % 2
    for floating in range(max(fewest, 2 * bracket.mdp_count - size), size + 1, 2):
        if floating:
            costs[pair_count:] = _float_costs(field, bracket, table, floating)
        shape = _shape(size, bracket.mdp_count, floating)
        totals = list(map(sum, zip(*[iter(shape.pick(costs))] * shape.width)))
        cheapest = min(totals)
        if cheapest < table.ceiling:
            best = _candidate(players, shape, totals.index(cheapest))
            if floating in (0, size) or is_ideal_at_once(field, bracket, best.downfloaters):
                return best
            for tied in _by_downfloaters(bracket, table, shape, totals):
                if found := first_best_ahead(field, bracket, tied):
                    return found
    raise AssertionError("the bracket above left a complete pairing")


def _pair_costs(field: Field, bracket: Bracket, table: CostTable) -> list[int]:
    cards = list(map(field.cards.__getitem__, bracket.players))
    mdp_count, barred, paired = bracket.mdp_count, table.ceiling, table.paired
    costs = []
    for place, card in enumerate(cards[:-1], 1):
        opponents, colours = field.adjacent[card.index], table.colours[card.preference]
        for other in cards[place if place > mdp_count else mdp_count :]:
            if not opponents & other.bit:
                costs.append(barred)
            elif gap := card.score - other.score:
                floats = paired[gap, card.floats[-2:]] + paired[-gap, other.floats[-2:]]
                costs.append(colours[other.preference] + floats)
            else:
                costs.append(colours[other.preference])
    return costs


def _float_costs(field: Field, bracket: Bracket, table: CostTable, floating: int) -> list[int]:
    gets_bye, costs = decides_bye(field, bracket, floating), []
    for player in bracket.players:
        card = field.cards[player]
        unplayed = unplayed_games(field, player) if gets_bye else 0
        costs.append(table.floating[card.score - bracket.score, card.floats[-2:], unplayed])
    return costs


def _by_downfloaters(
    bracket: Bracket, table: CostTable, shape: _Shape, totals: list[int]
) -> Iterator[Iterator[Candidate]]:
    """The best candidate for each set of downfloaters, cheapest first, in groups that tie on C7."""
    best_with: dict[tuple[int, ...], int] = {}
    for index in sorted(range(len(totals)), key=totals.__getitem__):
        if totals[index] >= table.ceiling:
            break
        best_with.setdefault(shape.downfloaters[index], index)
    for _, tied in groupby(best_with.values(), lambda i: totals[i] >> table.look_ahead_shift):
        yield (_candidate(bracket.players, shape, index) for index in tied)


def _candidate(players: list[int], shape: _Shape, index: int) -> Candidate:
    pairs, downfloaters = [], []
    for higher, lower in shape.pairs[index]:
        pairs.append((players[higher], players[lower]))
    for place in shape.downfloaters[index]:
        downfloaters.append(players[place])
    return Candidate(pairs, downfloaters)
