"""Why a candidate that is as good as the chosen one comes later: transpositions and exchanges."""

from typing import NamedTuple

from trfkit.explain.dutch.trace import Loss, Step, Trace
from trfkit.explain.words import names, who
from trfkit.pairing.dutch.bracket import Candidate
from trfkit.pairing.dutch.order import place_of
from trfkit.pairing.position import Card


class Later(NamedTuple):
    """The first key of the order on which a candidate is behind, told in two ways.

    `fact` speaks of a recorded pairing, and `supposition` of one that might have been made.
    """

    article: str
    fact: str
    supposition: str
    cards: list[Card]


def why_later(trace: Trace, loss: Loss) -> Later:
    """For a loss without values."""
    step, edition = loss.step, trace.system.edition
    theirs, ours = (place_of(step.bracket, each) for each in (loss.other, step.chosen))
    if theirs < ours:
        raise AssertionError("the prescribed pairing is not the first in the order")
    other, chosen = dict(loss.other.pairs), dict(step.chosen.pairs)
    if theirs.mdps_left_out != ours.mdps_left_out:
        first = next(trace.cards[p] for p in step.mdps if (p in other) != (p in chosen))
        fact = f"of those who moved down, {who(first)} is paired before any lower-ranked one"
        supposition = (
            f"{who(first)} would be left over instead. That is no better on any rule, and of those "
            "who moved down, the highest-ranked are paired first"
        )
        return Later(edition.mdp_article, fact, supposition, [first])
    if theirs.mdp_opponents != ours.mdp_opponents or other.keys() == chosen.keys():
        player = next(player for player in chosen if other[player] != chosen[player])
        card, due, got = trace.of([player, chosen[player], other[player]])
        fact = f"as the opponent of {who(card)}, {who(due)} comes before {who(got)}"
        supposition = (
            f"{who(card)} would meet {who(got)} in place of {who(due)}. That is no better on any "
            "rule, so the list decides: from the top, each has the highest-ranked opponent possible"
        )
        return Later(edition.transposition_article, fact, supposition, [card, due, got])
    return _other_exchange(trace, step, loss.other)


def exchanged(step: Step, candidate: Candidate) -> tuple[list[int], list[int]]:
    """Who leaves the original upper half of the remainder, and who enters it."""
    remainder = step.remainder(candidate)
    own = [higher for higher, _ in candidate.pairs if higher not in step.mdps]
    original = remainder[: len(own)]
    return sorted(set(original) - set(own)), sorted(set(own) - set(original))


def _other_exchange(trace: Trace, step: Step, other: Candidate) -> Later:
    leaving, entering = map(trace.of, exchanged(step, other))
    due_leaving, due_entering = map(trace.of, exchanged(step, step.chosen))
    change = f"{names(leaving)}, of the upper half, and {names(entering)}, of the lower,"
    if due_leaving:
        due = f"{names(due_leaving)} and {names(due_entering)}"
        rule = "the rules try the fewest players first, nearest to the middle"
        fact = f"{change} change halves. It is enough that {due} do, and {rule}"
        supposition = f"{change} would change halves. It is as good if {due} do, and {rule}"
    else:
        fact = f"{change} change halves, though the group can be paired as well without that"
        supposition = (
            f"{change} would change halves. The rules allow that only for a better pairing, and "
            "this one is no better"
        )
    cards = [*entering, *leaving, *due_leaving, *due_entering]
    return Later(trace.system.edition.exchange_article, fact, supposition, cards)
