"""The quick route in a small bracket: price every candidate, and walk them from the cheapest."""

from collections.abc import Callable
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from trfkit.pairing.dutch.bracket import Bracket, Candidate, completes, decides_bye, unplayed_games
from trfkit.pairing.dutch.costs import CostTable, cost_table
from trfkit.pairing.dutch.field import Field
from trfkit.pairing.dutch.order import Pairs, sequence
from trfkit.pairing.dutch.quick.look_ahead import (
    DEAD_END,
    ideal_look_ahead,
    is_ideal_at_once,
    look_ahead,
)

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
    if size <= 2:
        may_meet = size == 2 and field.adjacent[players[0]] >> players[1] & 1
        if may_meet and completes(field, bracket, []):
            return Candidate([(players[0], players[1])], [])
        return Candidate([], players)
    table = cost_table(field, bracket)
    pair_costs = _pair_costs(field, bracket, table)
    for floating in range(max(size % 2, 2 * bracket.mdp_count - size), size + 1, 2):
        costs = (
            pair_costs + _float_costs(field, bracket, table, floating) if floating else pair_costs
        )
        shape = _shape(size, bracket.mdp_count, floating)
        totals = list(map(sum, zip(*[iter(shape.pick(costs))] * shape.width)))
        best = _choose(field, bracket, table, totals, shape.downfloaters)
        if best is not None:
            return Candidate(
                [(players[higher], players[lower]) for higher, lower in shape.pairs[best]],
                [players[place] for place in shape.downfloaters[best]],
            )
    raise AssertionError("the bracket above left a complete pairing")


def _pair_costs(field: Field, bracket: Bracket, table: CostTable) -> list[int]:
    cards = [field.cards[player] for player in bracket.players]
    mdp_count, barred, paired = bracket.mdp_count, table.ceiling, table.paired
    costs = []
    for place, card in enumerate(cards, 1):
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
    cards, costs, lowest = field.cards, table.floating, bracket.score
    gets_bye = decides_bye(field, bracket, floating)
    return [
        costs[cards[p].score - lowest, cards[p].floats[-2:], gets_bye and unplayed_games(field, p)]
        for p in bracket.players
    ]


def _choose(
    field: Field,
    bracket: Bracket,
    table: CostTable,
    totals: list[int],
    downfloaters: list[tuple[int, ...]],
) -> int | None:
    """Of the candidates that C4 allows: the best on C7, then on C8, then on the rest."""
    cheapest = min(totals)
    if cheapest >= table.ceiling:
        return None
    first, players = totals.index(cheapest), bracket.players
    floating = [players[place] for place in downfloaters[first]]
    if not floating:
        return first if completes(field, bracket, floating) else None
    if is_ideal_at_once(field, bracket, floating):
        return first

    # For each set of downfloaters, only its cheapest candidate is of interest.
    best_with: dict[tuple[int, ...], int] = {}
    for index in sorted(range(len(totals)), key=totals.__getitem__):
        if totals[index] >= table.ceiling:
            break
        best_with.setdefault(downfloaters[index], index)
    for _, tied in groupby(best_with.values(), lambda i: totals[i] >> table.look_ahead_shift):
        sets = {index: [players[place] for place in downfloaters[index]] for index in tied}
        if (best := _best_look_ahead(field, bracket, sets)) is not None:
            return best
    return None


def _best_look_ahead(field: Field, bracket: Bracket, sets: dict[int, list[int]]) -> int | None:
    """The first of these sets of downfloaters that passes C4 and is the best on C8."""
    passing = (index for index, floating in sets.items() if completes(field, bracket, floating))
    bye_is_settled = field.bye_score is not None or not field.bye_bit
    if bracket.must_complete and not bracket.below and bye_is_settled:
        # The next bracket can float only the bye, whose score C5 has fixed.
        return next(passing, None)
    allowed = list(passing)
    if len(allowed) == 1:
        return allowed[0]
    seen = {}
    for index in allowed:
        seen[index] = look_ahead(field, bracket, sets[index]) or DEAD_END
        if seen[index] == ideal_look_ahead(field, bracket, sets[index]):
            break
    return min(seen, key=seen.__getitem__, default=None)
