"""Why not? The best that a bracket could do with a given pair or downfloater, and what it loses.

The brackets above stay as they are, for the rules never go back to them.
"""

from collections.abc import Sequence
from typing import NamedTuple

from trfkit.explain.dutch.consequences import Consequences
from trfkit.explain.dutch.sequence import exchanged, why_later
from trfkit.explain.dutch.trace import Step, Trace, both_ways, first_candidate
from trfkit.explain.dutch.wording import group_name
from trfkit.explain.legality import bye_bar, pair_bars
from trfkit.explain.obstacle import shortage
from trfkit.explain.words import points, score_of, who
from trfkit.matching.graphs import mask_of
from trfkit.pairing.dutch.bracket import Candidate, candidate_in
from trfkit.pairing.dutch.criteria import downfloater
from trfkit.pairing.dutch.field import Field

COMPLETION = "C4"
LOWEST_BYE = "C5"

_LARGE = 16  # residents; from here on, `_best_around` is tried


class Objection(NamedTuple):
    """What speaks against a pairing. `clause` lacks its first capital and its last full stop.

    It is `only_later` if the pairing is as good as the prescribed one.
    """

    rule: str
    clause: str
    only_later: bool = False


def why_not_meet(trace: Trace, one: int, other: int) -> Objection:
    """Why two players of the round do not meet."""
    if barred := _against_pair(trace, one, other):
        return barred
    pair = 1 << one | 1 << other
    for step in trace.steps:
        present = pair & step.inside
        if present == pair:
            return _best_with_pair(trace, step, one, other)
        if present & ~mask_of(step.chosen.downfloaters):
            higher, lower = trace.of([one, other] if present >> one & 1 else [other, one])
            objection = _best_without(trace, step, higher.index)
            return objection._replace(
                clause=f"{who(lower)} has {score_of(lower)}, so {who(higher)} would have to move "
                f"down from the {group_name(trace, step)}, and {objection.clause}"
            )
    raise AssertionError("both take part, so one of them is paired in some bracket")


def why_not_float(trace: Trace, step: Step, player: int) -> Objection:
    """Why a player is paired in a bracket, and not left over: in the last one, for the bye."""
    barred = None if step.lower else _against_bye(trace, player)
    return barred or _best_without(trace, step, player)


def against_first_candidate(trace: Trace, step: Step) -> Objection | None:
    """Why a bracket is not paired in the first way that the rules try; None if it is."""
    return _against(trace, step, first_candidate(step.bracket))


def against_plain_remainder(trace: Trace, step: Step) -> Objection | None:
    """The same for those who remain when the MDPs have their prescribed opponents."""
    settled = [pair for pair in step.chosen.pairs if pair[0] in step.mdps]
    return _against(trace, step, first_candidate(step.bracket, settled))


def _against(trace: Trace, step: Step, first: Candidate) -> Objection | None:
    if first == step.chosen:
        return None
    for pair in first.pairs:
        if barred := _against_pair(trace, *pair):
            return barred
    left = mask_of(first.downfloaters) | step.lower
    if step.bracket.must_complete and not trace.field.can_complete(left):
        return _incomplete(trace, trace.field, left)
    return _lost(trace, step, first)


def _against_pair(trace: Trace, one: int, other: int) -> Objection | None:
    bars = pair_bars(trace.position, trace.system, *trace.of([one, other]))
    clause = ", and ".join(f"{bar.reason} ({bar.rule})" for bar in bars)
    return Objection(bars[0].rule, clause) if bars else None


def _against_bye(trace: Trace, player: int) -> Objection | None:
    bar = bye_bar(trace.position, trace.system, trace.cards[player])
    return bar and Objection(bar.rule, f"{bar.reason}, and so may not have the bye ({bar.rule})")


def _best_without(trace: Trace, step: Step, player: int) -> Objection:
    """The best candidate in which this player is left over, against the chosen one."""
    below = {player: trace.field.adjacent[player] & ~step.inside}
    field, left = trace.field.with_neighbours(below), step.inside | step.lower
    if step.bracket.must_complete and not field.can_complete(left):
        return _then(_incomplete(trace, field, left, below))
    candidate = _best_around(trace, step, [player]) or trace.system.route(field, step.bracket)
    return _then(_lost(trace, step, candidate, [player]))


def _best_with_pair(trace: Trace, step: Step, one: int, other: int) -> Objection:
    """The best candidate in which these two meet, against the chosen one."""
    others = (step.inside | step.lower) ^ mask_of([one, other])
    if step.bracket.must_complete and not trace.field.can_complete(others):
        return _then(_incomplete(trace, trace.field, others))
    candidate = _best_around(trace, step, [one, other])
    if candidate is None:
        field = trace.field.with_neighbours({one: 1 << other, other: 1 << one})
        candidate = trace.system.route(field, step.bracket)
    return _then(_lost(trace, step, candidate, [one, other]))


def _best_around(trace: Trace, step: Step, supposed: list[int]) -> Candidate | None:
    """A candidate with this pair or downfloater, from pairing the bracket without them.

    Forcing them on a large bracket is slow. Taking them out is quick, and is used only where the
    candidate loses on the same rule as the forced one would; otherwise the answer is None.
    """
    if len(step.residents) < _LARGE:
        return None
    floats = len(supposed) == 1
    without = step.bracket._replace(
        players=[player for player in step.bracket.players if player not in supposed],
        mdp_count=sum(mdp not in supposed for mdp in step.mdps),
        below=step.bracket.below | (mask_of(supposed) if floats else 0),
    )
    rest = trace.system.route(trace.field, without)
    pairs = rest.pairs if floats else [*rest.pairs, (supposed[0], supposed[1])]
    candidate = candidate_in(step.bracket, both_ways(pairs))
    lost_on = trace.loss(step, candidate).values
    if floats and rest.downfloaters:
        # They were chosen without regard to one who floats with them, so only their number holds.
        return candidate if lost_on and lost_on[0].criterion.charge is downfloater else None
    # The players are numbered otherwise, which can change the order of two exchanges.
    return candidate if lost_on or not exchanged(step, step.chosen)[0] else None


def _then(objection: Objection) -> Objection:
    return objection._replace(clause=f"then {objection.clause}")


def _lost(trace: Trace, step: Step, other: Candidate, supposed: Sequence[int] = ()) -> Objection:
    loss = trace.loss(step, other)
    if loss.values:
        consequences = Consequences(trace, loss, supposed)
        return Objection(consequences.rule, consequences.clause())
    later = why_later(trace, loss)
    return Objection(later.article, f"{later.supposition} (art. {later.article})", True)


def _incomplete(
    trace: Trace, field: Field, left: int, only: dict[int, int] | None = None
) -> Objection:
    """C4; or C5, if only the score of the bye stands in the way of pairing those `left`."""
    last = trace.cards[left.bit_length() - 1]
    if left == last.bit and (bar := bye_bar(trace.position, trace.system, last)):
        clause = f"the bye would fall to {who(last)}, who {bar.predicate}, and so may not have it"
        return Objection(bar.rule, f"{clause} ({bar.rule})")
    if why := shortage(trace.position, trace.system, left, only):
        clause = f"the players who are left could not all be paired ({COMPLETION}): {why}"
        return Objection(COMPLETION, clause)
    assert field.bye_score is not None
    return Objection(
        LOWEST_BYE,
        f"the bye would go to a player with more than {points(field.bye_score)}, and it must go to "
        f"the lowest score possible ({LOWEST_BYE})",
    )
