"""Virtual points in an event that is being run: written down, and kept with their players."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import groupby

from trfkit.event.guards import system_of
from trfkit.model.acceleration import Acceleration, spans_of_round, virtual_points
from trfkit.model.declaration import Declaration
from trfkit.model.tournament import Tournament
from trfkit.model.virtual import accelerations_of


def written_down(event: Tournament) -> Tournament:
    """The event with the virtual points of its method as records, so that they no longer move.

    The groups are settled by the list at the start (C.04.7).
    """
    if not Declaration.of(event).acceleration:
        return event
    system = system_of(event)
    view = system.entrants(event)
    spans = accelerations_of(view)
    if spans == view.accelerations:
        return event
    return replace(event, accelerations=tuple(map(system.as_recorded, spans)))


def shifted(spans: tuple[Acceleration, ...], number: int, step: int) -> tuple[Acceleration, ...]:
    """The ranges once a number is put in (+1) or taken out (-1). Each keeps its last player."""
    moved = (
        replace(
            span,
            first_number=span.first_number + (step if span.first_number > number else 0),
            last_number=span.last_number + (step if span.last_number >= number else 0),
        )
        for span in spans
    )
    return tuple(span for span in moved if span.first_number <= span.last_number)


def following(
    spans: tuple[Acceleration, ...], numbers: Mapping[int, int]
) -> tuple[Acceleration, ...]:
    """The ranges in which each player has the same virtual points under a new number."""
    old = virtual_points(spans)
    new = {numbers[number]: row for number, row in old.items() if number in numbers}
    if all(new.get(number) == old.get(number) for number in numbers):
        return spans

    def in_round(round: int) -> dict[int, int]:
        return {no: sum(new.get(no, [])[round - 1 : round]) for no in numbers.values()}

    moved = []
    for points, run in groupby(range(1, max(span.last_round for span in spans) + 1), in_round):
        first, *later = run
        last = max([first, *later])
        moved += [replace(span, last_round=last) for span in spans_of_round(first, points)]
    return tuple(moved)
