"""A round, bracket by bracket."""

from collections.abc import Iterator, Sequence

from trfkit.explain.dutch.alternatives import against_first_candidate
from trfkit.explain.dutch.trace import Step, Trace
from trfkit.explain.dutch.wording import bracket_name, counted
from trfkit.explain.picture import Group, Halves, Seating
from trfkit.explain.reason import Reason, Topic
from trfkit.explain.words import names, numbers
from trfkit.model.result import Board
from trfkit.pairing.dutch.criteria import unplayed_games_of_bye
from trfkit.pairing.dutch.values import values
from trfkit.pairing.position import Card
from trfkit.text import sentence, some

# The criteria up to the look at the next bracket are about the downfloaters, who are named anyway.
_ON_DOWNFLOATERS = 3


def round_reasons(trace: Trace) -> Iterator[Reason]:
    """A reason for each bracket."""
    for step in trace.steps:
        rule, how = _how_paired(trace, step)
        left = [] if step.lower else trace.of(step.chosen.downfloaters)
        yield Reason(
            Topic.BRACKET,
            " ".join([_composition(trace, step), *how]),
            rule,
            numbers(trace.of(step.bracket.players)),
            (*trace.boards(step.chosen.pairs), *(Board(card.number, 0) for card in left)),
        )


def groups(trace: Trace, boards: Sequence[Board]) -> Iterator[Group]:
    """Each bracket for drawing: those who moved down, then the halves before any exchange."""
    seating = Seating(boards)
    for step in trace.steps:
        remainder = step.remainder(step.chosen)
        taken = sorted(set(step.residents) - set(remainder), key=step.residents.index)
        half = len(step.chosen.pairs) - len(taken)
        lists = [
            ("Moved down from above", step.mdps, "Their opponents", taken),
            ("Upper half", remainder[:half], "Lower half", remainder[half:])
            if half
            else ("Left over", remainder, "", []),
        ]
        halves = [
            Halves(left_title, seating.of(trace.of(left)), right_title, seating.of(trace.of(right)))
            for left_title, left, right_title, right in lists
            if left
        ]
        _, how = _how_paired(trace, step)
        yield Group(bracket_name(trace, step).capitalize(), " ".join(how), halves)


def _how_paired(trace: Trace, step: Step) -> tuple[str, list[str]]:
    """The rule that set the first candidate aside, if one did, and the sentences."""
    objection = against_first_candidate(trace, step)
    said = []
    if objection:
        said.append(f"The natural pairing fails: {objection.clause}.")
    elif step.chosen.pairs:
        said.append("The natural pairing stands.")
    said += [*_concessions(trace, step), *_left_over(trace, step)]
    return objection.rule if objection else "", said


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
    told: list[list[Card]] = []
    if step.chosen.pairs:
        for value in values(trace.field, step.bracket, step.chosen)[_ON_DOWNFLOATERS:]:
            name, text, charge, in_points = value.criterion
            if value.charges and not in_points and charge is not unplayed_games_of_bye:
                cards = counted(trace, value, step.chosen)
                if cards not in told:
                    yield f"Even at best there are {text} ({name}): {names(cards)}."
                told.append(cards)


def _left_over(trace: Trace, step: Step) -> Iterator[str]:
    left = trace.of(step.chosen.downfloaters)
    if left and step.lower:
        yield f"{names(left)} {'floats' if len(left) == 1 else 'float'} down."
    elif left:
        yield f"{names(left)} has the bye."
