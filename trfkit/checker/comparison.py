"""Recorded rounds against prescribed ones: pairs and colours, and the absolute rules."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from trfkit.explain.legality import broken_rules
from trfkit.explain.recorded import as_compared, prescribed_boards, recorded_round
from trfkit.model.finding import Finding
from trfkit.model.result import Board
from trfkit.model.tournament import Tournament
from trfkit.pairing.position import Position
from trfkit.pairing.replay import replay
from trfkit.pairing.system import System


class Mismatch(NamedTuple):
    """A round that is not the prescribed one, or breaks a rule. The position moves on after it.

    `prescribed` is None if the round has no legal pairing.
    """

    position: Position
    recorded: list[Board]
    prescribed: list[Board] | None
    broken: list[Finding]


def mismatches(
    view: Tournament, system: System, rounds: Sequence[int] | None = None
) -> Iterator[Mismatch]:
    """The mismatches of all recorded rounds, or of those given, found only as they are asked for.

    `view` is the event as the system pairs it.
    """
    for position, recorded in _positions(view, rounds):
        prescribed = prescribed_boards(position, system)
        broken = broken_rules(position, system, recorded)
        if prescribed is None:
            yield Mismatch(position, recorded, None, broken)
        elif broken or set(recorded) != set(prescribed):
            recorded, prescribed = as_compared(view, position, system, recorded, prescribed)
            if broken or set(recorded) != set(prescribed):
                yield Mismatch(position, recorded, prescribed, broken)


def reproduces(view: Tournament, system: System, rounds: Sequence[int] | None = None) -> bool:
    """Whether the system gives these rounds as recorded. Stops at the first that it does not."""
    return next(mismatches(view, system, rounds), None) is None


def _positions(
    view: Tournament, rounds: Sequence[int] | None
) -> Iterator[tuple[Position, list[Board]]]:
    if rounds is None:
        return replay(view)
    if view.total_rounds is None:
        view = replace(view, total_rounds=view.rounds_paired)
    return (recorded_round(view, round) for round in rounds)
