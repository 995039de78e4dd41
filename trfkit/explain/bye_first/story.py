"""A prescribed round in sentences: all of it, or one entrant's part."""

from collections.abc import Iterator

from trfkit.explain.bye_first.trace import Trace
from trfkit.explain.legality import bye_bar
from trfkit.explain.words import names, points, score_of, who
from trfkit.matching.pairable import is_pairable
from trfkit.pairing.bye_first.procedure import Bracket
from trfkit.pairing.bye_first.stages import Stage, UpfloaterStage
from trfkit.pairing.position import Card
from trfkit.text import listed, ordinal, some


def of_round(trace: Trace) -> list[str]:
    """The bye, then a paragraph for each bracket."""
    lines = [_bye(trace, trace.bye)] if trace.bye else []
    for bracket in trace.brackets:
        sentences = [*_make_up(trace, bracket), *_passed_over(trace, bracket)]
        lines.append(" ".join([*sentences, *_boards(trace, bracket)]))
    return lines + [_order(bracket) for bracket in trace.brackets[:1]]


def of_entrant(trace: Trace, card: Card) -> list[str]:
    """The entrant's score, the bye or each bracket that they were in, and their colour."""
    lines = [_standing(trace, card)]
    if card is trace.bye:
        return [*lines, _bye(trace, card)]
    for bracket in trace.brackets:
        if (bracket.residents | bracket.joined) & card.bit:
            lines.append(" ".join(_make_up(trace, bracket)))
            if bracket.pairs and (bracket.residents | bracket.joined).bit_count() > 2:
                sentences = [_place(trace, bracket, card), *_barred(trace, bracket, card)]
                lines.append(" ".join([*sentences, *_passed_over(trace, bracket), _order(bracket)]))
    opponent = trace.cards[trace.mates[card.index]]
    lines.append(f"The opponent: {_standing(trace, opponent)}")
    return [*lines, trace.colour_reason(card, opponent)[1]]


def _standing(trace: Trace, card: Card) -> str:
    facts = ", ".join(trace.round.facts(card))
    details = f" ({facts})" if facts else ""
    return f"{who(card)} has {score_of(card)}{details}."


def _bye(trace: Trace, bye: Card) -> str:
    system = trace.system
    rules = ", then ".join(rule.text for rule in trace.round.bye_rules())
    sentences = [f"The bye goes to {who(bye)}, by {rules} (art. {trace.round.bye_article})."]
    candidates = trace.round.bye_candidates()
    ahead = candidates[: candidates.index(bye)]
    barred = [bar.reason for card in ahead if (bar := bye_bar(trace.position, system, card))]
    if len(barred) > 3:
        barred[2:] = [f"{len(barred) - 2} others may not take it either"]
    if barred:
        sentences.append(f"Of those who come first, {listed(barred)} ({system.bye_rule}).")
    if needed := [card for card in ahead if system.may_take_bye(card)]:
        sentences.append(f"With a bye for {names(needed)}, the others could not all be paired.")
    return " ".join(sentences)


def _make_up(trace: Trace, bracket: Bracket) -> Iterator[str]:
    """Who is in the bracket, and who comes or goes."""
    stage = bracket.stages[0]
    count = some(bracket.residents.bit_count(), trace.noun)
    opening = f"The bracket of {points(bracket.score)} has {count} of that score"
    if isinstance(stage, UpfloaterStage):
        yield f"{opening}."
        if bracket.joined:
            yield f"{_need(trace, stage)}, so it brings up {trace.names(bracket.joined)}."
            yield _why_chosen(trace, stage)
    else:
        joined = f", and from above {trace.names(bracket.joined)}" if bracket.joined else ""
        yield f"{opening}{joined}."
        if floaters := stage.focus & ~sum(1 << index for index in bracket.pairs):
            yield f"{_need(trace, stage)}, so it sends down {trace.names(floaters)}."


def _need(trace: Trace, stage: Stage) -> str:
    """Why the members are not simply paired with each other."""
    moved = stage.criteria[0].cost(trace.mates)
    if moved == stage.focus.bit_count() % 2:
        return "That is an odd number"
    if is_pairable(stage.adjacent, stage.focus):
        rule = trace.round.completion_rule
        return f"If they all met each other, those below could not all be paired ({rule})"
    return f"No legal round does with fewer than {moved} of them against a lower score"


def _why_chosen(trace: Trace, stage: UpfloaterStage) -> str:
    article, order = stage.order
    if passed := trace.passed_over(stage):
        first, loss = passed
        return f"First in order is {trace.told(stage.choice(first))}, but that is worse on {loss}."
    return f"No choice that lets everyone be paired is better or earlier: {order} (art. {article})."


def _barred(trace: Trace, bracket: Bracket, card: Card) -> Iterator[str]:
    others = (bracket.residents | bracket.joined) ^ card.bit
    if met := others & card.met:
        yield f"{who(card)} has already met {trace.names(met)} (C1)."
    barred = trace.position.barred()[card.index]
    if forbidden := others & barred & ~met:
        yield f"The event forbids {who(card)} to meet {trace.names(forbidden)}."
    if alike := others & ~barred & ~trace.round.adjacent[card.index]:
        yield f"{who(card)} has the same absolute colour preference as {trace.names(alike)} (C3)."


def _place(trace: Trace, bracket: Bracket, card: Card) -> str:
    words, order = trace.round.list_of(card, bracket.residents | bracket.joined)
    return f"In it, {who(card)} is {ordinal(order.index(card.index) + 1)} of {len(order)} {words}."


def _passed_over(trace: Trace, bracket: Bracket) -> Iterator[str]:
    stage = bracket.stages[-1]
    if passed := trace.passed_over(stage):
        first, loss = passed
        other = trace.told(stage.choice(first) - stage.choice(trace.mates))
        yield f"The first legal pairing in order has {other}, but is worse on {loss}."


def _order(bracket: Bracket) -> str:
    article, order = bracket.stages[-1].order
    return f"Among a bracket's best pairings, {order} (art. {article})."


def _boards(trace: Trace, bracket: Bracket) -> Iterator[str]:
    cards = trace.cards
    pairs = bracket.pairs.items()
    boards = [trace.round.colours(cards[a], cards[b])[0] for a, b in pairs if a < b]
    if boards:
        yield f"White first: {', '.join(f'{w}-{b}' for w, b in trace.round.in_order(boards))}."
