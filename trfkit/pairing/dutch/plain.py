"""The plain route, which is the definition: a bracket as one weighted matching, on networkx.

A second matching orders the remainder. The players below the bracket take part, so that C4 and C8
hold. It is polynomial and far too slow for every day; the quick route is tested against it.
"""

from collections.abc import Callable, Iterator
from itertools import combinations

from trfkit.matching.blossom import mask_of
from trfkit.matching.pairable import heaviest_matching, members
from trfkit.pairing.dutch.bracket import (
    Bracket,
    Candidate,
    candidate_in,
    decides_bye,
    looks_to_the_end,
    lot_of_downfloater,
    lots_of_pair,
)
from trfkit.pairing.dutch.costs import DIGIT, tariff_for
from trfkit.pairing.dutch.field import Field
from trfkit.pairing.dutch.order import exchange_costs

# The cost of a pair by the order alone; None bars it. No opponent means that the player floats.
OrderCost = Callable[[int, int | None], int | None]


def best_candidate(field: Field, bracket: Bracket) -> Candidate:
    """The first of the best candidates."""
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
    tariff = tariff_for(field, bracket)
    onward, outlook_bits = next_bracket_costs(field, bracket.players, bracket.following)
    outlook_shift = order_bits + tariff.outlook_shift
    left_over = 1 << outlook_shift + outlook_bits
    top_shift = outlook_shift + outlook_bits + DIGIT
    barred = tariff.ceiling << top_shift
    if bracket.must_complete:
        left_over = barred

    def packed(cost: int, by_order: int | None) -> int:
        top, rest = divmod(cost, 1 << tariff.outlook_shift)
        return (
            barred << DIGIT
            if by_order is None
            else top << top_shift | rest << order_bits | by_order
        )

    floating = {
        player: packed(
            tariff.cost(lot_of_downfloater(field, bracket, player, with_bye)), order(player, None)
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
                cost = sum(map(tariff.cost, lots_of_pair(field, higher, lower)))
                yield higher, lower, packed(cost, by_order)
        for one, other, cost in lower_edges(field, bracket, onward):
            yield one, other, floating.get(one, 0) + (cost << outlook_shift)

    def alone(player: int) -> int:
        unfinished = left_over if looks_to_the_end(bracket) else 0
        return floating.get(player, 0) + (onward.get(player, 0) << outlook_shift) + unfinished

    gains = ((one, other, alone(one) + alone(other) - cost) for one, other, cost in edges())
    return candidate_in(bracket, heaviest_matching(gains))


def next_bracket_costs(
    field: Field, players: list[int], following: int
) -> tuple[dict[int, int], int]:
    """C8: what it costs if a player floats on from the next bracket, and the bits for a sum."""
    if not following:
        return {}, 0
    scores = sorted({field.cards[player].score for player in players})
    one_more = 1 << DIGIT * len(scores)
    costs = dict.fromkeys(members(following), one_more)
    for player in players:
        costs[player] = one_more + (1 << DIGIT * scores.index(field.cards[player].score))
    return costs, one_more.bit_length() + DIGIT


def lower_edges(
    field: Field, bracket: Bracket, onward: dict[int, int]
) -> Iterator[tuple[int, int, int]]:
    """The pairs outside the bracket, the upper player first, with their cost under C8."""
    beyond = bracket.below | 1 << field.bye if looks_to_the_end(bracket) else 0
    for player in members(mask_of(bracket.players) | bracket.following):
        later = (
            bracket.following
            if player in bracket.players
            else bracket.following >> player << player
        )
        for other in members(field.adjacent[player] & later):
            yield player, other, 0
        for other in members(field.adjacent[player] & beyond):
            yield player, other, onward.get(player, 0)
    for player in members(beyond):
        for other in members(field.adjacent[player] & beyond >> player << player):
            yield player, other, 0
