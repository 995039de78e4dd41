"""A bracket and a criterion's value, in words."""

from collections.abc import Iterable

from trfkit.explain.dutch.trace import Step, Trace, both_ways
from trfkit.explain.words import LONGEST_LIST, names, points, who
from trfkit.model.points import short_points
from trfkit.model.result import BLACK, WHITE, Board
from trfkit.pairing.colours import claim
from trfkit.pairing.dutch import criteria
from trfkit.pairing.dutch.bracket import Candidate
from trfkit.pairing.dutch.quick.look_ahead import DEAD_END
from trfkit.pairing.dutch.values import Value
from trfkit.pairing.position import Card
from trfkit.text import figure, listed, some

ON_COLOURS = (
    criteria.colour_difference_beyond_two,
    criteria.same_colour_three_times,
    criteria.colour_preference_denied,
    criteria.strong_preference_denied,
)


def is_merged(trace: Trace, step: Step) -> bool:
    """Whether a bracket is a collapsed one, whose residents' scores differ."""
    return trace.cards[step.residents[0]].score != step.bracket.score


def bracket_name(trace: Trace, step: Step) -> str:
    """`3-point bracket`."""
    if is_merged(trace, step):
        return "collapsed last bracket"
    return f"{short_points(step.bracket.score)}-point bracket"


def group_name(trace: Trace, step: Step) -> str:
    """The same in a player's words: `3-point group`."""
    if is_merged(trace, step):
        return "merged group of the lowest scores"
    return f"{short_points(step.bracket.score)}-point group"


def counted(
    trace: Trace, value: Value, candidate: Candidate, boards: Iterable[Board] | None = None
) -> list[Card]:
    """Whom a value counts. Of two equal colour claims, the one that really gives way."""
    charge = value.criterion.charge
    if charge not in ON_COLOURS:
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
