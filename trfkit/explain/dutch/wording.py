"""A bracket, a criterion's value and a loss, in words."""

from collections.abc import Iterable
from typing import NamedTuple

from trfkit.explain.dutch.trace import Loss, Step, Trace, both_ways
from trfkit.explain.words import LONGEST_LIST, names, numbers, points, who
from trfkit.model.points import short_points
from trfkit.model.result import BLACK, WHITE, Board
from trfkit.pairing.colours import claim
from trfkit.pairing.dutch import criteria
from trfkit.pairing.dutch.bracket import Candidate
from trfkit.pairing.dutch.order import place_of
from trfkit.pairing.dutch.quick.look_ahead import DEAD_END
from trfkit.pairing.dutch.values import Value
from trfkit.pairing.position import Card
from trfkit.text import figure, listed, some

_ON_COLOURS = (
    criteria.colour_difference_beyond_two,
    criteria.same_colour_three_times,
    criteria.colour_preference_denied,
    criteria.strong_preference_denied,
)


class Objection(NamedTuple):
    """What speaks against a pairing: the rule, a clause that names it, and whom it concerns."""

    rule: str
    clause: str
    players: tuple[int, ...] = ()


def bracket_name(trace: Trace, step: Step) -> str:
    """`3-point bracket`."""
    if trace.cards[step.residents[0]].score != step.bracket.score:
        return "collapsed last bracket"
    return f"{short_points(step.bracket.score)}-point bracket"


def objection_of(
    trace: Trace, loss: Loss, subject: str = "It", boards: Iterable[Board] | None = None
) -> Objection:
    """`worse on C12 (...). It has two: ...; the prescribed pairing has none`, or the order.

    `boards` give the other candidate's colours, if they are not those of the rules.
    """
    if not loss.values:
        rule, why, involved = _later(trace, loss)
        clause = f"as good on every criterion, but later in the order (art. {rule}): {why}"
        return Objection(rule, clause, numbers(involved))
    theirs, ours = loss.values
    name, text = theirs.criterion.name, theirs.criterion.text
    if theirs.charges < ours.charges:
        raise AssertionError(f"the prescribed pairing is not the best on {name}")
    own = counted(trace, theirs, loss.other, boards)
    best = counted(trace, ours, loss.step.chosen)
    clause = (
        f"worse on {name} ({text}). {subject} has {amount(theirs, own)}; "
        f"the prescribed pairing has {amount(ours, best)}"
    )
    return Objection(name, clause, numbers(own))


def counted(
    trace: Trace, value: Value, candidate: Candidate, boards: Iterable[Board] | None = None
) -> list[Card]:
    """Whom a value counts. Of two equal colour claims, the one that really gives way."""
    charge = value.criterion.charge
    if charge not in _ON_COLOURS:
        return trace.of(value.players)
    whites = {board.white for board in boards or trace.boards(candidate.pairs)}
    mates, found = both_ways(candidate.pairs), []
    for card in trace.of(value.players):
        mate = trace.cards[mates[card.index]]
        granted = card.preference.colour is (WHITE if card.number in whites else BLACK)
        equal = claim(card.preference) == claim(mate.preference)
        either = equal or charge is criteria.colour_preference_denied
        found.append(mate if granted and either else card)
    return found


def amount(value: Value, cards: list[Card]) -> str:
    """A value as a figure, with the players behind it."""
    charge, charges = value.criterion.charge, value.charges
    if charge is None:
        return _outlook(charges, cards)
    if not charges:
        return "none"
    if charge is criteria.unplayed_games_of_bye:
        return f"{some(charges[0], 'game')}, for {names(cards)}"
    if not value.criterion.in_points:
        return f"{figure(len(cards))}: {names(cards)}"
    sizes = [card.score for card in cards] if charge is criteria.downfloater_score else charges
    each = [f"{points(size)} for {who(card)}" for size, card in zip(sizes, cards)]
    if len(each) > LONGEST_LIST:
        each[LONGEST_LIST - 1 :] = [f"{len(each) - LONGEST_LIST + 1} more"]
    return listed(each)


def _outlook(charges: tuple[int, ...], floating: list[Card]) -> str:
    count, *scores = charges
    after = f"after moving down {names(floating)}"
    if count == DEAD_END[0]:
        return f"a last bracket that cannot be completed, {after}"
    again = listed([points(score) for score in scores])
    onward = f" (floating on with {again})" if scores else ""
    return f"{figure(count) if count else 'none'}{onward}, {after}"


def _later(trace: Trace, loss: Loss) -> tuple[str, str, list[Card]]:
    """The first key of the order on which a candidate comes later."""
    step, edition = loss.step, trace.system.edition
    theirs, ours = (place_of(step.bracket, each) for each in (loss.other, step.chosen))
    if theirs < ours:
        raise AssertionError("the prescribed pairing is not the first in the order")
    other, chosen = dict(loss.other.pairs), dict(step.chosen.pairs)
    if theirs.mdps_left_out != ours.mdps_left_out:
        first = next(trace.cards[p] for p in step.mdps if (p in other) != (p in chosen))
        why = f"of those who moved down, {who(first)} is paired before any lower-ranked one"
        return edition.mdp_article, why, [first]
    if theirs.mdp_opponents != ours.mdp_opponents or other.keys() == chosen.keys():
        player = next(player for player in chosen if other[player] != chosen[player])
        card, due, got = trace.of([player, chosen[player], other[player]])
        why = f"as the opponent of {who(card)}, {who(due)} comes before {who(got)}"
        return edition.transposition_article, why, [card, due, got]
    risen = trace.of(player for player in other if player not in chosen)
    fallen = trace.of(player for player in chosen if player not in other)
    why = f"it takes {names(risen)} into the upper half in place of {names(fallen)}"
    return edition.exchange_article, why, risen + fallen
