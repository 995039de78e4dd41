"""One player's pairing: the group, the float or the bye, the opponent and the colour."""

from collections.abc import Iterator

from trfkit.explain.colours import colour_reason
from trfkit.explain.dutch.alternatives import (
    COMPLETION,
    LOWEST_BYE,
    Objection,
    against_first_candidate,
    against_plain_remainder,
    why_not_float,
    why_not_meet,
)
from trfkit.explain.dutch.consequences import bars_against, why_unpaired
from trfkit.explain.dutch.trace import Step, Trace
from trfkit.explain.dutch.wording import group_name, is_merged
from trfkit.explain.legality import bye_bar
from trfkit.explain.narrator import group_reason, virtual_points
from trfkit.explain.reason import Reason, Topic
from trfkit.explain.words import names, numbers, points, who
from trfkit.pairing.position import Card, rank_key
from trfkit.text import figure, ordinal, some


def player_reasons(trace: Trace, card: Card) -> Iterator[Reason]:
    """In the order in which the rules decide them."""
    *passed, final = trace.steps_of(card.index)
    group = group_reason(trace.position, card)
    if is_merged(trace, final):
        merging = (
            "The lowest score groups could not all be paired one after another, so they are merged "
            f"into one ({COMPLETION})."
        )
        group = group._replace(message=f"{group.message} {merging}")
    yield group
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
    players, group = numbers([card, *other]), group_name(trace, step)
    if step.lower:
        moves = "moves further down" if card.index in step.mdps else "moves down"
        return Reason(Topic.FLOAT, f"{who(card)} {moves} from the {group}. {why}", rule, players)
    message = f"{who(card)} is left over in the last group, and has the bye. {why}"
    lower = (other for other in trace.position.taking_part() if rank_key(other) > rank_key(card))
    barred = [each for each in lower if bye_bar(trace.position, trace.system, each)]
    if barred and barred != other:
        message += (
            f" Of those ranked lower, {names(barred)} may not have it, after a bye or a win "
            f"without a game ({trace.system.bye_rule})."
        )
    lowest = trace.field.bye_score
    if lowest is not None and lowest > min(each.score for each in trace.position.taking_part()):
        message += (
            f" No complete pairing gives the bye to less than {points(lowest)} ({LOWEST_BYE})."
        )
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
        rule, bars = bars_against(trace, card, trace.of(rivals))
        return rule, f"There is no opponent there: {who(card)} {bars}.", trace.of(rivals)
    if player in step.mdps or len(floating) > 1:
        rival = trace.cards[next((other for other in allowed if other in floating), allowed[0])]
        objection = why_not_meet(trace, player, rival.index)
        why = f"{who(rival)} could be the opponent, but {objection.clause}."
        if len(floating) > 1:
            since = why_unpaired(trace, step.bracket, floating)
            why = f"{names(trace.of(floating))} are left over there{since}. {why}"
        return objection.rule, why, [rival]
    remainder = step.remainder(step.chosen)
    if len(remainder) == 1:
        return "", f"The others there meet {names(trace.of(step.mdps))}, from above.", []
    odd = f"It has {some(len(remainder), 'player')}, an odd number"
    if step.mdps:
        odd = f"{_first_paired(trace, step)} That leaves {figure(len(remainder))}, an odd number"
    lowest = trace.cards[remainder[-1]]
    if lowest is card:
        return "", f"{odd}, and the lowest-ranked is the first to be left over.", []
    objection = why_not_float(trace, step, lowest.index)
    kept = f"{who(lowest)} could still be left over"
    but = _but(objection, against_plain_remainder(trace, step), kept)
    why = f"{odd}. In plain order the lowest-ranked, {who(lowest)}, is left over. {but}"
    return objection.rule, why, [lowest]


def _opponent(trace: Trace, step: Step, card: Card, opponent: Card) -> Reason:
    """Who was to be expected, from the order alone, and why it is somebody else if it is."""
    with_mdp = card.index in step.mdps or opponent.index in step.mdps
    if with_mdp:
        chooser = card if card.index in step.mdps else opponent
        setting, expected = _expected_by_mdp(trace, step, chooser)
    else:
        chooser = card
        setting, expected = _expected_in_remainder(trace, step, card)
    sentences, rule, instead = [f"{setting}."], "", []
    if expected != trace.mates[chooser.index]:
        if expected is None:
            kept = f"{who(card)} could still be left over"
            objection = why_not_float(trace, step, card.index)
        else:
            kept = f"{who(chooser)} and {who(trace.cards[expected])} could still meet"
            objection, instead = why_not_meet(trace, chooser.index, expected), trace.of([expected])
        root = None
        if objection.only_later:
            root = (against_first_candidate if with_mdp else against_plain_remainder)(trace, step)
        rule = objection.rule
        sentences += [_but(objection, root, kept), _outcome(trace, step, chooser)]
    sentences += virtual_points(opponent)
    return Reason(Topic.OPPONENT, " ".join(sentences), rule, numbers([card, opponent, *instead]))


def _but(objection: Objection, root: Objection | None, kept: str) -> str:
    """An objection from the order alone makes sense only after the `root` that upset the order."""
    if not objection.only_later or not root:
        return f"But {objection.clause}."
    return (
        f"But that order does not work for the whole group: {root.clause}. {kept} in another "
        f"order, but {objection.clause}."
    )


def _outcome(trace: Trace, step: Step, card: Card) -> str:
    opponent = trace.cards[trace.mates[card.index]]
    among = step.residents if card.index in step.mdps else step.remainder(step.chosen)
    place = ordinal(among.index(opponent.index) + 1)
    return (
        f"So the order is changed as little as the rules allow, and {who(card)} meets the {place}, "
        f"{who(opponent)}."
    )


def _first_paired(trace: Trace, step: Step) -> str:
    paired = trace.of(higher for higher, _ in step.chosen.pairs if higher in step.mdps)
    if not paired:
        return "Those who moved down into the group find no opponent in it."
    verb = "is" if len(paired) == 1 else "are"
    return f"{names(paired)}, who moved down into the group, {verb} paired first."


def _expected_by_mdp(trace: Trace, step: Step, mdp: Card) -> tuple[str, int | None]:
    taken = {trace.mates.get(other) for other in step.mdps[: step.mdps.index(mdp.index)]}
    first = next(resident for resident in step.residents if resident not in taken)
    free = "" if first == step.residents[0] else " still free"
    setting = (
        f"{who(mdp)} has moved down to the {group_name(trace, step)}, and is due to meet its "
        f"highest-ranked player{free}, {who(trace.cards[first])}"
    )
    return setting, first


def _expected_in_remainder(trace: Trace, step: Step, card: Card) -> tuple[str, int | None]:
    remainder = step.remainder(step.chosen)
    half = sum(higher not in step.mdps for higher, _ in step.chosen.pairs)
    place = remainder.index(card.index)
    if step.mdps:
        setting = f"{_first_paired(trace, step)} Of the {figure(len(remainder))} who remain, "
    else:
        setting = f"In the {group_name(trace, step)}, "
    if len(remainder) == 2:
        (other,) = set(remainder) - {card.index}
        alone = f"{_first_paired(trace, step)} That leaves" if step.mdps else "The group has"
        return f"{alone} only {who(card)} and {who(trace.cards[other])}", other
    upper = {1: "just the 1st", 2: "1st and 2nd"}.get(half, f"1st to {ordinal(half)}")
    if len(remainder) > 2 * half + 1:
        setting += f"only {some(half, 'pair')} can be made, so "
    setting += f"the upper half ({upper}) meets the lower half, in order. "
    setting += f"{who(card)} is {ordinal(place + 1)} of {len(remainder)}, and so is due to "
    if place >= 2 * half:
        return f"{setting}be left over", None
    expected = remainder[(place + half) % (2 * half)]
    due = f"{ordinal(remainder.index(expected) + 1)}, {who(trace.cards[expected])}"
    return f"{setting}meet the {due}", expected
