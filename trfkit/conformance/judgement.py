"""The verdict on an engine's answer. Unlike a file's round, it may not even be a pairing."""

from collections import Counter
from collections.abc import Iterable, Sequence

from trfkit.conformance.answers import Failure
from trfkit.conformance.tally import FAILURE
from trfkit.explain.kinds import ILLEGAL
from trfkit.explain.legality import broken_rules
from trfkit.explain.verdict import judge
from trfkit.model.finding import Finding, Severity
from trfkit.model.result import Board
from trfkit.pairing.position import Position
from trfkit.pairing.system import System

_NUMBERS_SHOWN = 8


def verdict_on(
    answer: Sequence[Board], prescribed: Sequence[Board], position: Position, system: System
) -> Finding | None:
    """The first thing wrong with an answer. No boards means that no legal pairing exists.

    Pairs and colours count; the order of the boards does not.
    """
    if system.round_robin:
        answer, prescribed = ([b for b in boards if b.black] for boards in (answer, prescribed))
    due = set(prescribed)
    answer = [_as_drawn(board, due, position, system) for board in answer]
    if sorted(answer) == sorted(prescribed):
        return None
    if not answer:
        cause = "the engine finds no legal pairing, but there is one"
        return failed(Failure("no-pairing", cause), position.round)
    if wrong := _wrong_players(answer, position, system):
        return wrong
    if system.discretionary:
        return next(iter(broken_rules(position, system, answer)), None)
    return judge(position, system, answer, prescribed or None)[0]


def failed(failure: Failure, round: int | None = None) -> Finding:
    """The finding for a call that gave no usable answer."""
    return _finding(FAILURE, failure.rule, failure.message, round)


def _as_drawn(board: Board, due: set[Board], position: Position, system: System) -> Board:
    turned = Board(board.black, board.white)
    return turned if turned in due and system.colours_by_lot(position, turned) else board


def _wrong_players(answer: Sequence[Board], position: Position, system: System) -> Finding | None:
    seated = Counter(board.white for board in answer)
    seated.update(board.black for board in answer if board.black)
    present = {card.number for card in position.taking_part()}
    left_out = set() if system.round_robin else present - seated.keys()
    for numbers, fault in (
        (seated.keys() - position.by_number.keys(), "names {}, which the event does not have"),
        ({number for number in seated if seated[number] > 1}, "pairs {} more than once"),
        (seated.keys() - present, "pairs {}, absent from this round"),
        (left_out, "leaves out {}"),
    ):
        if numbers:
            cause = f"illegal: the engine's answer {fault.format(_listed(sorted(numbers)))}"
            known = sorted(numbers & position.by_number.keys())
            return _finding(ILLEGAL, "wrong-players", cause, position.round, known)
    return None


def _listed(numbers: Sequence[int]) -> str:
    shown = ", ".join(f"#{number}" for number in numbers[:_NUMBERS_SHOWN])
    more = len(numbers) - _NUMBERS_SHOWN
    return f"{shown} and {more} more" if more > 0 else shown


def _finding(
    kind: str, rule: str, cause: str, round: int | None, players: Iterable[int] = ()
) -> Finding:
    message = f"Round {round}: {cause}." if round else f"{cause[0].upper()}{cause[1:]}."
    return Finding(rule, Severity.ERROR, message, round=round, players=tuple(players), kind=kind)
