"""The plain route, which is the definition: a bracket as one weighted matching, on networkx.

A second matching orders the remainder. The players below the bracket take part, so that C4 and C8
hold. It is polynomial and far too slow for every day; the quick route is tested against it.
"""

from collections.abc import Callable, Iterator
from itertools import combinations

from trfkit.matching.graphs import from_on, mask_of, members
from trfkit.matching.pairable import heaviest_matching
from trfkit.pairing.dutch.bracket import (
    Bracket,
    Candidate,
    candidate_in,
    decides_bye,
    effect_of_floating,
    effects_of_pair,
    looks_to_the_end,
)
from trfkit.pairing.dutch.costs import DIGIT, cost_table, next_bracket_costs
from trfkit.pairing.dutch.field import Field
from trfkit.pairing.dutch.order import exchange_costs

# The cost of a pair by the order alone; None bars it. No opponent means that the player floats.
OrderCost = Callable[[int, int | None], int | None]


def best_candidate(field: Field, bracket: Bracket) -> Candidate:
    """The first of the best candidates."""
    if all(criterion.charge for criterion in field.edition.criteria):  # no look ahead
        bracket = bracket._replace(following=0, below=bracket.following | bracket.below)
    # C9 counts only if one player floats, and C6 outranks it: so try with it, and see.
    for with_bye in decides_bye(field, bracket, 1), False:
        first = _cheapest(field, bracket, with_bye, *_mdp_order(bracket))
        if not with_bye or len(first.downfloaters) == 1:
            break
    return _cheapest(field, bracket, with_bye, *_remainder_order(bracket, first))


def _mdp_order(bracket: Bracket) -> tuple[OrderCost, int]:
    """The highest-ranked MDPs are paired; then each in turn has the highest opponent."""
    rank = {player: place for place, player in enumerate(bracket.players)}
    count, base = bracket.mdp_count, len(rank)

    def cost(player: int, opponent: int | None) -> int:
        later = count - 1 - rank[player]
        if later < 0:
            return 0
        return int(base**count << later if opponent is None else rank[opponent] * base**later)

    return cost, (base**count << count).bit_length()


def _remainder_order(bracket: Bracket, first: Candidate) -> tuple[OrderCost, int]:
    """The MDPs keep their opponents; the rest take the first exchange, then transposition."""
    mdps = bracket.players[: bracket.mdp_count]
    fixed = {higher: lower for higher, lower in first.pairs if higher in mdps}
    remainder = [p for p in bracket.players[len(mdps) :] if p not in fixed.values()]
    number = {player: place for place, player in enumerate(remainder)}
    size = len(remainder)
    exchanges = exchange_costs(size, len(first.pairs) - len(fixed))

    def cost(player: int, opponent: int | None) -> int | None:
        if player not in number:
            return 0 if player in mdps and fixed.get(player) == opponent else None
        if opponent is None:
            return 0
        if opponent not in number:
            return None
        transposition = number[opponent] * size ** (size - 1 - number[player])
        return int(exchanges[number[player]] * size**size + transposition)

    return cost, (sum(exchanges, 1) * size**size).bit_length()


def _cheapest(
    field: Field, bracket: Bracket, with_bye: bool, order: OrderCost, order_bits: int
) -> Candidate:
    """From the top, a cost has digits for: C4; C6 and C7; C8; the other criteria; the order."""
    table = cost_table(field, bracket)
    onward, look_ahead_bits = next_bracket_costs(field, bracket.players, bracket.following)
    look_ahead_shift = order_bits + table.look_ahead_shift
    left_over = 1 << (look_ahead_shift + look_ahead_bits)
    top_shift = look_ahead_shift + look_ahead_bits + DIGIT
    barred = table.ceiling << top_shift
    if bracket.must_complete:
        left_over = barred

    def packed(cost: int, by_order: int | None) -> int:
        top, rest = divmod(cost, 1 << table.look_ahead_shift)
        if by_order is None:
            return barred << DIGIT
        return (top << top_shift) | (rest << order_bits) | by_order

    floating = {
        player: packed(
            table.cost(effect_of_floating(field, bracket, player, with_bye)), order(player, None)
        )
        for player in bracket.players
    }

    def edges() -> Iterator[tuple[int, int, int]]:
        residents = bracket.players[bracket.mdp_count :]
        mdps = bracket.players[: bracket.mdp_count]
        for higher, lower in (
            *((m, r) for m in mdps for r in residents),
            *combinations(residents, 2),
        ):
            by_order = order(higher, lower)
            if field.adjacent[higher] >> lower & 1 and by_order is not None:
                cost = sum(map(table.cost, effects_of_pair(field, higher, lower)))
                yield higher, lower, packed(cost, by_order)
        for one, other, cost in _lower_edges(field, bracket, onward):
            yield one, other, floating.get(one, 0) + (cost << look_ahead_shift)

    def alone(player: int) -> int:
        unfinished = left_over if looks_to_the_end(bracket) else 0
        return floating.get(player, 0) + (onward.get(player, 0) << look_ahead_shift) + unfinished

    gains = ((one, other, alone(one) + alone(other) - cost) for one, other, cost in edges())
    return candidate_in(bracket, heaviest_matching(gains))


def _lower_edges(
    field: Field, bracket: Bracket, onward: dict[int, int]
) -> Iterator[tuple[int, int, int]]:
    """The pairs outside the bracket, the upper player first, with their cost under C8."""
    beyond = bracket.below | (1 << field.bye) if looks_to_the_end(bracket) else 0
    for player in members(mask_of(bracket.players) | bracket.following):
        later = bracket.following
        if player not in bracket.players:
            later &= from_on(player)
        for other in members(field.adjacent[player] & later):
            yield player, other, 0
        for other in members(field.adjacent[player] & beyond):
            yield player, other, onward.get(player, 0)
    for player in members(beyond):
        for other in members(field.adjacent[player] & beyond & from_on(player)):
            yield player, other, 0
