"""An event with the settings of its account written in."""

from dataclasses import replace

from trfkit.checker.hypothesis import Story
from trfkit.event.numbering import renumber
from trfkit.model.acceleration import Acceleration, spans_of_round, virtual_points
from trfkit.model.declaration import Declaration
from trfkit.model.tournament import Tournament
from trfkit.model.virtual import accelerations_of
from trfkit.pairing import registry
from trfkit.text import rounds


def filled_in(event: Tournament, story: Story, rounds_paired: int) -> Tournament:
    """Every hypothesis leaves a note. One that no record can hold leaves nothing else."""
    amended, notes = event, []
    for hypothesis in story:
        opening = "Assumed by trfkit check"
        if hypothesis.record:
            amended = hypothesis.record(amended, hypothesis.rounds or range(1, rounds_paired + 1))
        elif hypothesis.rounds is None:
            amended = hypothesis.amend(amended)
        else:
            opening += f" for {rounds(hypothesis.rounds)}, and not filled in"
        notes.append(f"{opening}: {hypothesis.wording}")
    for system in filter(None, (hypothesis.system for hypothesis in story)):
        amended = registry.declare(amended, system, Declaration.of(amended).acceleration)
    if list(amended.by_number) != list(event.by_number) and not event.pair_by_position:
        amended = numbered_in_order(amended)
        notes.append("Starting numbers were given anew. The notes above have the old ones")
    return replace(amended, notes=(*amended.notes, *notes))


def numbered_in_order(event: Tournament) -> Tournament:
    """The event with numbers that follow its order. Each player keeps the virtual points."""
    new = dict(zip(event.by_number, sorted(event.by_number)))
    rows = virtual_points(accelerations_of(event))
    spans: list[Acceleration] = []
    for round in range(1, max(map(len, rows.values()), default=0) + 1):
        points = {new[number]: sum(rows.get(number, [])[round - 1 : round]) for number in new}
        spans += spans_of_round(round, points)
    return renumber(replace(event, pair_by_position=False, accelerations=tuple(spans)), new)
