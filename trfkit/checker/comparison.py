"""Recorded rounds against prescribed ones: pairs and colours, and the absolute rules."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from trfkit.explain.legality import EXTRA_BYE, broken_rules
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


class Departure(NamedTuple):
    """The boards of a round that only the file has, or that break a rule, and those due instead.

    The `certain` ones were made by hand whatever else was: they are illegal, or have their colours
    against the two players' own histories.
    """

    recorded: tuple[Board, ...]
    prescribed: tuple[Board, ...]
    certain: tuple[Board, ...]

    @classmethod
    def of(cls, mismatch: Mismatch, system: System) -> "Departure | None":
        """None where the system leaves the director a choice, and no rule is broken."""
        position, recorded, prescribed, broken = mismatch
        breakers = [set(each.players) for each in broken if each.rule != EXTRA_BYE]
        illegal = [board for board in recorded if {*board} - {0} in breakers]
        if system.discretionary:
            return cls(tuple(illegal), (), tuple(illegal)) if broken else None
        due, played = set(prescribed or ()), set(recorded)
        differing = [board for board in recorded if board not in due or board in illegal]
        certain = [
            board
            for board in differing
            if board in illegal
            or (board[::-1] in due and any(position.by_number[side].colours for side in board))
        ]
        instead = tuple(board for board in prescribed or () if board not in played)
        return cls(tuple(differing or recorded), instead, tuple(certain))

    @classmethod
    def of_nonsense(cls, entrants: int) -> "Departure":
        """For a round that cannot even be replayed: it is worse than any that can."""
        boards = (Board(0, 0),) * (entrants + 1)
        return cls(boards, (), boards)


def departure_in(view: Tournament, system: System, round: int) -> Departure | None:
    """What differs in one round; None if nothing does."""
    mismatch = next(mismatches(view, system, [round]), None)
    return Departure.of(mismatch, system) if mismatch else None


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
