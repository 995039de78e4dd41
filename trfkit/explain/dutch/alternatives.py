"""Why not? The best that a bracket could do with a given pair or downfloater, and what it loses.

The brackets above stay as they are, for the rules never go back to them.
"""

from trfkit.explain.dutch.trace import Step, Trace, first_candidate
from trfkit.explain.dutch.wording import Objection, bracket_name, objection_of
from trfkit.explain.legality import bye_bar, pair_bars
from trfkit.explain.words import numbers, points, who
from trfkit.matching.graphs import mask_of
from trfkit.pairing.dutch.bracket import Candidate
from trfkit.pairing.dutch.field import Field

COMPLETION = "C4"
LOWEST_BYE = "C5"


def why_not_meet(trace: Trace, one: int, other: int) -> Objection:
    """Why two players of the round do not meet."""
    if barred := _against_pair(trace, one, other):
        return barred
    pair = 1 << one | 1 << other
    for step in trace.steps:
        present = pair & step.inside
        if present == pair:
            return _best_with(
                trace, step, {one: 1 << other, other: 1 << one}, "with that game", pair
            )
        if present & ~mask_of(step.chosen.downfloaters):
            higher = present.bit_length() - 1
            objection = _best_without(trace, step, higher)
            must = f"{who(trace.cards[higher])} would have to leave the {bracket_name(trace, step)}"
            return objection._replace(clause=f"{must}, and {objection.clause}")
    raise AssertionError("both take part, so one of them is paired in some bracket")


def why_not_float(trace: Trace, step: Step, player: int) -> Objection:
    """Why a player is paired in a bracket, and not left over: in the last one, for the bye."""
    barred = None if step.lower else _against_bye(trace, player)
    return barred or _best_without(trace, step, player)


def against_first_candidate(trace: Trace, step: Step) -> Objection | None:
    """Why a bracket is not paired in the first way that the rules try; None if it is."""
    first = first_candidate(step.bracket)
    if first == step.chosen:
        return None
    for pair in first.pairs:
        if barred := _against_pair(trace, *pair):
            return barred
    left = mask_of(first.downfloaters) | step.lower
    if step.bracket.must_complete and not trace.field.can_complete(left):
        barred = _against_bye(trace, left.bit_length() - 1) if left.bit_count() == 1 else None
        return barred or _incomplete(trace, trace.field, left, "that way")
    return _lost(trace, step, first, "it")


def _against_pair(trace: Trace, one: int, other: int) -> Objection | None:
    cards = trace.of([one, other])
    bars = pair_bars(trace.position, trace.system, *cards)
    clause = ", and ".join(f"{bar.reason} ({bar.rule})" for bar in bars)
    return Objection(bars[0].rule, clause, numbers(cards)) if bars else None


def _against_bye(trace: Trace, player: int) -> Objection | None:
    card = trace.cards[player]
    bar = bye_bar(trace.position, trace.system, card)
    if not bar:
        return None
    return Objection(
        bar.rule, f"{bar.reason}, so may not have the bye ({bar.rule})", (card.number,)
    )


def _best_without(trace: Trace, step: Step, player: int) -> Objection:
    return _best_with(
        trace, step, {player: trace.field.adjacent[player] & ~step.inside}, "that way"
    )


def _best_with(
    trace: Trace, step: Step, neighbours: dict[int, int], how: str, held: int = 0
) -> Objection:
    """The best candidate in which these players may meet only these, against the chosen one."""
    field, left = trace.field.with_neighbours(neighbours), step.inside | step.lower
    if step.bracket.must_complete and not field.can_complete(left):
        return _incomplete(trace, field, left, how, held)
    return _lost(trace, step, trace.system.route(field, step.bracket), f"the best pairing {how}")


def _lost(trace: Trace, step: Step, other: Candidate, subject: str) -> Objection:
    objection = objection_of(trace, trace.loss(step, other))
    return objection._replace(clause=f"{subject} is {objection.clause}")


def _incomplete(trace: Trace, field: Field, left: int, how: str, held: int = 0) -> Objection:
    """C4; or C5, if only the score of the bye stands in the way. Those `held` have a game."""
    if field.bye_score is not None:
        free = trace.position.cards_in(left & ~held)
        takers = sum(card.bit for card in free if trace.system.may_take_bye(card))
        if field.with_neighbours({field.bye: takers}).can_complete(left):
            clause = f"the bye would go to a player with more than {points(field.bye_score)}"
            return Objection(LOWEST_BYE, f"{how} {clause} ({LOWEST_BYE})")
    return Objection(COMPLETION, f"{how} the round could not be completed ({COMPLETION})")
