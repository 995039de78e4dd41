"""A round, bracket by bracket."""

from collections.abc import Iterator

from trfkit.explain.dutch.alternatives import against_first_candidate
from trfkit.explain.dutch.trace import Step, Trace
from trfkit.explain.dutch.wording import bracket_name, counted
from trfkit.explain.reason import Reason, Topic
from trfkit.explain.words import names, numbers
from trfkit.model.result import Board
from trfkit.pairing.dutch.values import values
from trfkit.text import sentence, some

# The criteria up to the look at the next bracket are about the downfloaters, who are named anyway.
_ON_DOWNFLOATERS = 3


def round_reasons(trace: Trace) -> Iterator[Reason]:
    """A reason for each bracket."""
    for step in trace.steps:
        objection = against_first_candidate(trace, step)
        said = [_composition(trace, step)]
        if objection:
            said.append(f"The natural pairing fails: {objection.clause}.")
        elif step.chosen.pairs:
            said.append("The natural pairing stands.")
        said += [*_concessions(trace, step), *_left_over(trace, step)]
        left = [] if step.lower else trace.of(step.chosen.downfloaters)
        yield Reason(
            Topic.BRACKET,
            " ".join(said),
            objection.rule if objection else "",
            numbers(trace.of(step.bracket.players)),
            (*trace.boards(step.chosen.pairs), *(Board(card.number, 0) for card in left)),
        )


def _composition(trace: Trace, step: Step) -> str:
    moved = f", and from above {names(trace.of(step.mdps))}" if step.mdps else ""
    said = sentence(f"{bracket_name(trace, step)}: {some(len(step.residents), 'player')}{moved}")
    if trace.system.edition.collapses and step.bracket.must_complete and step.lower:
        said += (
            " Its best pairing would leave the round incomplete, so it is paired again as the"
            " penultimate bracket, and all below it as one (C4)."
        )
    return said


def _concessions(trace: Trace, step: Step) -> Iterator[str]:
    """What even the best candidate has to give up. Score differences only repeat the floats."""
    if step.chosen.pairs:
        for value in values(trace.field, step.bracket, step.chosen)[_ON_DOWNFLOATERS:]:
            name, text, _, in_points = value.criterion
            if value.charges and not in_points:
                cards = counted(trace, value, step.chosen)
                yield f"Conceded on {name} ({text}): {names(cards)}."


def _left_over(trace: Trace, step: Step) -> Iterator[str]:
    left = trace.of(step.chosen.downfloaters)
    if left and step.lower:
        yield f"{names(left)} {'floats' if len(left) == 1 else 'float'} down."
    elif left:
        yield f"{names(left)} has the bye."
