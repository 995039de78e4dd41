"""One player's pairing: the group, the float or the bye, the opponent and the colour."""

from collections.abc import Iterator

from trfkit.explain.colours import colour_reason
from trfkit.explain.dutch.alternatives import LOWEST_BYE, why_not_float, why_not_meet
from trfkit.explain.dutch.trace import Step, Trace
from trfkit.explain.dutch.wording import bracket_name
from trfkit.explain.legality import bye_bar, pair_bars
from trfkit.explain.narrator import group_reason
from trfkit.explain.reason import Reason, Topic
from trfkit.explain.words import names, numbers, points, who
from trfkit.pairing.position import Card, rank_key
from trfkit.text import listed, ordinal, some


def player_reasons(trace: Trace, card: Card) -> Iterator[Reason]:
    """In the order in which the rules decide them."""
    yield group_reason(trace.position, card)
    *passed, final = trace.steps_of(card.index)
    for step in passed:
        yield _left_over(trace, step, card)
    if card.index not in trace.mates:
        yield _left_over(trace, final, card)
        return
    opponent = trace.cards[trace.mates[card.index]]
    yield _opponent(trace, final, card, opponent)
    article, message = colour_reason(trace.position, card, opponent, trace.system.edition)
    yield Reason(Topic.COLOUR, message, article, (card.number, opponent.number))


def _left_over(trace: Trace, step: Step, card: Card) -> Reason:
    """Why a player floats down from a bracket, or has the bye after the last one."""
    rule, why, other = _why_left_over(trace, step, card)
    players = numbers([card, *other])
    if step.lower:
        message = f"{who(card)} floats down from the {bracket_name(trace, step)}. {why}"
        return Reason(Topic.FLOAT, message, rule, players)
    message = f"{who(card)} is left over in the last bracket, and has the bye. {why}"
    lower = (other for other in trace.position.taking_part() if rank_key(other) > rank_key(card))
    if barred := [other for other in lower if bye_bar(trace.position, trace.system, other)]:
        message += f" Of those ranked lower, {names(barred)} may not have it (C2)."
    if trace.field.bye_score is not None:
        lowest = points(trace.field.bye_score)
        message += f" No complete pairing gives the bye to less than {lowest} ({LOWEST_BYE})."
    return Reason(Topic.BYE, message, rule, players)


def _why_left_over(trace: Trace, step: Step, card: Card) -> tuple[str, str, list[Card]]:
    player, floating = card.index, step.chosen.downfloaters
    # Those who moved down never meet each other.
    within = step.residents if player in step.mdps else step.bracket.players
    rivals = [other for other in within if other != player]
    if not rivals:
        return "", "Nobody else is in it.", []
    allowed = [other for other in rivals if trace.field.adjacent[player] >> other & 1]
    if not allowed:
        return _nobody_to_meet(trace, card, trace.of(rivals))
    if player in step.mdps or len(floating) > 1:
        rival = trace.cards[next((other for other in allowed if other in floating), allowed[0])]
        objection = why_not_meet(trace, player, rival.index)
        return (
            objection.rule,
            f"{who(rival)} could be the opponent, but {objection.clause}.",
            [rival],
        )
    odd = f"It has {some(len(step.bracket.players), 'player')}, an odd number"
    lowest = trace.cards[step.residents[-1]]
    if lowest is card:
        return "", f"{odd}, and the lowest-ranked is the first to be left over.", []
    objection = why_not_float(trace, step, lowest.index)
    why = f"{odd}. The lowest-ranked, {who(lowest)}, would be the first to be left over"
    return objection.rule, f"{why}, but {objection.clause}.", [lowest]


def _nobody_to_meet(trace: Trace, card: Card, rivals: list[Card]) -> tuple[str, str, list[Card]]:
    by_rule: dict[str, list[Card]] = {}
    for rival in rivals:
        rule = pair_bars(trace.position, trace.system, card, rival)[0].rule
        by_rule.setdefault(rule, []).append(rival)
    system = trace.system
    verbs = {system.rematch_rule: "has met", system.colour_rule: "needs the same colour as"}
    bars = [
        f"{verbs.get(rule, 'may not meet')} {names(cards)} ({rule})"
        for rule, cards in by_rule.items()
    ]
    return next(iter(by_rule)), f"There is no opponent there: {who(card)} {listed(bars)}.", rivals


def _opponent(trace: Trace, step: Step, card: Card, opponent: Card) -> Reason:
    """Who was to be expected, from the order alone, and why it is somebody else if it is."""
    if card.index in step.mdps or opponent.index in step.mdps:
        chooser = card if card.index in step.mdps else opponent
        setting, expected = _expected_by_mdp(trace, step, chooser)
    else:
        chooser = card
        setting, expected = _expected_in_remainder(trace, step, card)
    if expected == trace.mates[chooser.index]:
        return Reason(Topic.OPPONENT, f"{setting}.", "", (card.number, opponent.number))
    if expected is None:
        objection, instead = why_not_float(trace, step, card.index), []
    else:
        objection, instead = why_not_meet(trace, chooser.index, expected), trace.of([expected])
    message = f"{setting}. But {objection.clause}. Of the best pairings, the first has "
    players = numbers([card, opponent, *instead])
    return Reason(
        Topic.OPPONENT, f"{message}{who(card)} against {who(opponent)}.", objection.rule, players
    )


def _expected_by_mdp(trace: Trace, step: Step, mdp: Card) -> tuple[str, int | None]:
    taken = {trace.mates.get(other) for other in step.mdps[: step.mdps.index(mdp.index)]}
    first = next(resident for resident in step.residents if resident not in taken)
    free = "" if first == step.residents[0] else " still free"
    setting = (
        f"{who(mdp)} has moved down to the {bracket_name(trace, step)}, and is due to meet its "
        f"highest-ranked player{free}, {who(trace.cards[first])}"
    )
    return setting, first


def _expected_in_remainder(trace: Trace, step: Step, card: Card) -> tuple[str, int | None]:
    taken = {trace.mates.get(mdp) for mdp in step.mdps}
    remainder = [resident for resident in step.residents if resident not in taken]
    half = sum(higher in remainder for higher, _ in step.chosen.pairs)
    place = remainder.index(card.index)
    where = f"the {bracket_name(trace, step)}"
    among = f"the {len(remainder)} who remain in {where}" if step.mdps else where
    setting = f"The upper half of {among} meets the lower half, in order. {who(card)} is "
    if place >= 2 * half:
        return f"{setting}{ordinal(place + 1)}, and so due to be left over", None
    expected = remainder[(place + half) % (2 * half)]
    other = ordinal(remainder.index(expected) + 1)
    due = f"and so due to meet the {other}, {who(trace.cards[expected])}"
    return f"{setting}{ordinal(place + 1)} of {len(remainder)}, {due}", expected
