"""A prescribed round in sentences: all of it, or one entrant's part."""

from collections.abc import Iterator

from trfkit.explain.legality import bye_bar
from trfkit.explain.other_swiss.working import Working
from trfkit.explain.words import names, points, who
from trfkit.matching.pairable import is_pairable
from trfkit.pairing.bye_first.procedure import Bracket
from trfkit.pairing.bye_first.stages import Stage, UpfloaterStage
from trfkit.pairing.position import Card, Position
from trfkit.pairing.system import System
from trfkit.text import listed, ordinal, some


def explain_round(position: Position, system: System) -> list[str]:
    """The bye, then a paragraph for each bracket."""
    working = Working(position, system)
    lines = [_bye(working, system, working.bye)] if working.bye else []
    for bracket in working.brackets:
        sentences = [*_make_up(working, bracket), *_passed_over(working, bracket)]
        lines.append(" ".join([*sentences, *_boards(working, bracket)]))
    return lines + [_order(bracket) for bracket in working.brackets[:1]]


def explain_player(position: Position, system: System, number: int) -> list[str]:
    """The entrant's score, the bye or each bracket that they were in, and their colour."""
    working, card = Working(position, system), position.by_number[number]
    lines = [_standing(working, card)]
    if card is working.bye:
        return [*lines, _bye(working, system, card)]
    for bracket in working.brackets:
        if (bracket.residents | bracket.joined) & card.bit:
            lines.append(" ".join(_make_up(working, bracket)))
            if bracket.pairs and (bracket.residents | bracket.joined).bit_count() > 2:
                sentences = [_place(working, bracket, card), *_barred(working, bracket, card)]
                lines.append(
                    " ".join([*sentences, *_passed_over(working, bracket), _order(bracket)])
                )
    opponent = working.cards[working.mates[card.index]]
    lines.append(f"The opponent: {_standing(working, opponent)}")
    return [*lines, working.colour_reason(card, opponent)[1]]


def _standing(working: Working, card: Card) -> str:
    virtual = f", of which {points(card.score - card.points)} virtual" * (card.score != card.points)
    facts = ", ".join(working.round.facts(card))
    return f"{who(card)} has {points(card.score)}{virtual}{f' ({facts})' * bool(facts)}."


def _bye(working: Working, system: System, bye: Card) -> str:
    rules = ", then ".join(rule.text for rule in working.round.bye_rules())
    sentences = [f"The bye goes to {who(bye)}, by {rules} (art. {working.round.bye_article})."]
    candidates = working.round.bye_candidates()
    ahead = candidates[: candidates.index(bye)]
    barred = [bar.reason for card in ahead if (bar := bye_bar(system, card))]
    if len(barred) > 3:
        barred[2:] = [f"{len(barred) - 2} others may not take it either"]
    if barred:
        sentences.append(f"Of those who come first, {listed(barred)} ({system.bye_rule}).")
    if needed := [card for card in ahead if system.may_take_bye(card)]:
        sentences.append(f"With a bye for {names(needed)}, the others could not all be paired.")
    return " ".join(sentences)


def _make_up(working: Working, bracket: Bracket) -> Iterator[str]:
    """Who is in the bracket, and who comes or goes."""
    stage = bracket.stages[0]
    count = some(bracket.residents.bit_count(), working.noun)
    opening = f"The bracket of {points(bracket.score)} has {count} of that score"
    if isinstance(stage, UpfloaterStage):
        yield f"{opening}."
        if bracket.joined:
            yield f"{_need(working, stage)}, so it brings up {working.names(bracket.joined)}."
            yield _why_chosen(working, stage)
    else:
        joined = f", and from above {working.names(bracket.joined)}" if bracket.joined else ""
        yield f"{opening}{joined}."
        if floaters := stage.focus & ~sum(1 << index for index in bracket.pairs):
            yield f"{_need(working, stage)}, so it sends down {working.names(floaters)}."


def _need(working: Working, stage: Stage) -> str:
    """Why the members are not simply paired with each other."""
    moved = stage.criteria[0].cost(working.mates)
    if moved == stage.focus.bit_count() % 2:
        return "That is an odd number"
    if is_pairable(stage.adjacent, stage.focus):
        rule = working.round.completion_rule
        return f"If they all met each other, those below could not all be paired ({rule})"
    return f"No legal round does with fewer than {moved} of them against a lower score"


def _why_chosen(working: Working, stage: UpfloaterStage) -> str:
    article, order = stage.order
    if passed := working.passed_over(stage):
        first, loss = passed
        return (
            f"First in order is {working.told(stage.choice(first))}, but that is worse on {loss}."
        )
    return f"No choice that lets everyone be paired is better or earlier: {order} (art. {article})."


def _barred(working: Working, bracket: Bracket, card: Card) -> Iterator[str]:
    others = (bracket.residents | bracket.joined) ^ card.bit
    if met := others & card.met:
        yield f"{who(card)} has already met {working.names(met)} (C1)."
    barred = working.position.barred()[card.index]
    if forbidden := others & barred & ~met:
        yield f"The event forbids {who(card)} to meet {working.names(forbidden)}."
    if alike := others & ~barred & ~working.round.adjacent[card.index]:
        yield f"{who(card)} has the same absolute colour preference as {working.names(alike)} (C3)."


def _place(working: Working, bracket: Bracket, card: Card) -> str:
    words, order = working.round.list_of(card, bracket.residents | bracket.joined)
    return f"In it, {who(card)} is {ordinal(order.index(card.index) + 1)} of {len(order)} {words}."


def _passed_over(working: Working, bracket: Bracket) -> Iterator[str]:
    stage = bracket.stages[-1]
    if passed := working.passed_over(stage):
        first, loss = passed
        other = working.told(stage.choice(first) - stage.choice(working.mates))
        yield f"The first legal pairing in order has {other}, but is worse on {loss}."


def _order(bracket: Bracket) -> str:
    article, order = bracket.stages[-1].order
    return f"Among a bracket's best pairings, {order} (art. {article})."


def _boards(working: Working, bracket: Bracket) -> Iterator[str]:
    cards = working.cards
    pairs = bracket.pairs.items()
    boards = [working.round.colours(cards[a], cards[b])[0] for a, b in pairs if a < b]
    if boards:
        yield f"White first: {', '.join(f'{w}-{b}' for w, b in working.round.in_order(boards))}."
