"""A bracket with everyone below it, as one weighted matching: exact on C4 and on C6 to C8.

The quick route comes here when a look at the bracket alone does not settle its downfloaters. The
costs are those of the plain route, but by classes of players and on bit masks, so that it takes
milliseconds where networkx would take minutes.
"""

from trfkit.matching.graphs import classes, mask_of, members, run_of
from trfkit.matching.optimal import BestMatchings
from trfkit.matching.pairable import Matching
from trfkit.pairing.dutch.bracket import Bracket, looks_to_the_end
from trfkit.pairing.dutch.costs import DIGIT, cost_table, next_bracket_costs
from trfkit.pairing.dutch.field import Field


def best_downfloaters(field: Field, bracket: Bracket, inner: dict[int, int]) -> BestMatchings:
    """The pairings of the rest of the round that are the best for this bracket and the next.

    `inner` is the graph inside the bracket.
    """
    inside, following = mask_of(bracket.players), bracket.following
    beyond = bracket.below | field.bye_bit if looks_to_the_end(bracket) else 0
    real = inside | following | beyond
    # Without C4 anyone may stay unpaired, which is to be paired with a spare vertex.
    spare = 0 if bracket.must_complete else run_of(field.bye + 1, real.bit_count())
    graph = {vertex: field.adjacent[vertex] & real | spare for vertex in members(real)}
    for player, row in inner.items():
        graph[player] = graph[player] & ~inside | row
    graph |= {vertex: (real | spare) ^ (1 << vertex) for vertex in members(spare)}
    matching = Matching.of(graph, real | spare)
    assert matching, "the bracket above left a complete pairing"

    by_score = classes(bracket.players, lambda player: field.cards[player].score)
    groups = [*by_score.values(), following, beyond, spare]
    matchings = BestMatchings.of(matching)
    matchings.minimise(groups, _costs(field, bracket, list(by_score), groups))
    return matchings


def _costs(field: Field, bracket: Bracket, scores: list[int], groups: list[int]) -> list[list[int]]:
    """For each two of: the bracket's scores, the next group, those beyond it, the spares."""
    table = cost_table(field, bracket)
    onward, look_ahead_bits = next_bracket_costs(field, bracket.players, bracket.following)
    unfinished = 1 << look_ahead_bits if looks_to_the_end(bracket) else 0
    following, beyond, spare = range(len(scores), len(scores) + 3)

    def top(cost: int) -> int:
        return (cost >> table.look_ahead_shift) << (look_ahead_bits + DIGIT)

    def cost(upper: int, lower: int) -> int:
        if lower < following:
            return top(table.paired[scores[upper] - scores[lower], ""])
        total = (
            top(table.floating[scores[upper] - bracket.score, "", 0]) if upper < following else 0
        )
        if upper < beyond <= lower:
            total += onward.get(groups[upper].bit_length() - 1, 0)
        return total + (unfinished if upper < spare == lower else 0)

    kinds = range(len(groups))
    return [[cost(min(a, b), max(a, b)) for b in kinds] for a in kinds]
