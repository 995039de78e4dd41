"""The stateless contract: a snapshot of the players goes in, and one round comes out."""

from collections.abc import Mapping
from typing import Annotated, Literal, NamedTuple, NotRequired, TypedDict

from msgspec import Meta

from trfkit.model.errors import NoPairingError, UsageError
from trfkit.model.finding import Finding, Severity
from trfkit.model.result import Board
from trfkit.pairing import registry
from trfkit.pairing.cards.table import refuse_without_results
from trfkit.pairing.position import Position
from trfkit.pairing.system import System
from trfkit.stateless.doubts import doubts
from trfkit.stateless.request import SEE_SCHEMA, Request, RequestError, parse
from trfkit.stateless.snapshot import snapshot

# The options that the contract itself applies. Any other goes to the system.
_ROUND_ROBIN_KEYS = {"bye_type"}
_CASUAL_KEYS = {"bye_type", "bye_value"}
_SWISS_KEYS = {"initial_color", "accelerated", "bye_value", "max_byes_per_player"}

_LAST_RESORT = Finding(
    "last-resort",
    Severity.WARNING,
    "no complete pairing exists",
    "The round repeats a game, or gives somebody a bye past the limit.",
)


class RowJson(TypedDict):
    """A game, or the bye of `white_id` if `black_id` is null.

    `bye_type` is the TRF letter: pairing-allocated, full-point, half-point or zero-point bye. The
    casual Swiss has the `float_type` 'down' on a board whose scores differ.
    """

    white_id: int
    black_id: int | None
    table: Annotated[int, Meta(ge=1)]
    bye: NotRequired[bool]
    bye_type: NotRequired[Literal["U", "F", "H", "Z"]]
    float_type: NotRequired[Literal["up", "down", "none"]]


_BYE_IS_MARKED = {
    "if": {"properties": {"black_id": {"type": "null"}}},
    "then": {"required": ["bye"], "properties": {"bye": {"const": True}}},
    "else": {"properties": {"bye": {"const": False}}},
}
Rows = list[Annotated[RowJson, Meta(extra_json_schema=_BYE_IS_MARKED)]]


class Answer(NamedTuple):
    """The rows in board order, and what the caller should be warned of."""

    rows: list[RowJson]
    findings: list[Finding]


def answer(value: object) -> Answer:
    """Pair the round that a request asks for."""
    parsed = parse(value)
    request, system = parsed.request, _system(parsed.request, parsed.options)
    position, ids = snapshot(request, system)
    findings = list(doubts(parsed, system))
    try:
        boards = _boards(position, system)
    except NoPairingError:
        if (last_resort := system.last_resort(position)) is None:
            raise
        boards, findings = last_resort, [*findings, _LAST_RESORT]
    rows = [_row(table, board, ids, request, system) for table, board in enumerate(boards, 1)]
    if system.informal:
        _mark_floats(rows, boards, position)
    return Answer(rows, findings)


def _system(request: Request, options: Mapping[str, object]) -> System:
    try:
        system = registry.get("berger" if request.system == "round_robin" else request.system)
        refuse_without_results(system, "a snapshot")
        applied = _CASUAL_KEYS if system.informal else _SWISS_KEYS
        applied = _ROUND_ROBIN_KEYS if system.round_robin else applied
        return system.with_options({key: options[key] for key in options if key not in applied})
    except UsageError as error:
        raise RequestError(
            error.findings[0].message, error.findings[0].remedy or SEE_SCHEMA
        ) from None


def _boards(position: Position, system: System) -> list[Board]:
    if not position.cards:
        return []
    rounds = system.fixed_rounds(len(position.cards))
    if rounds is not None and position.round > rounds:
        raise RequestError(
            f"'round_number' is {position.round}, and the schedule ends with round {rounds}",
            "List every seat in 'players', present or not. For more rounds, give 'cycles'.",
        )
    return system.pair(position)


def _row(
    table: int, board: Board, ids: Mapping[int, int], request: Request, system: System
) -> RowJson:
    row = RowJson(white_id=ids[board.white], black_id=ids.get(board.black), table=table)
    if not board.black:
        row["bye"] = True
        row["bye_type"] = request.bye_type or ("F" if system.informal else "U")
    return row


def _mark_floats(rows: list[RowJson], boards: list[Board], position: Position) -> None:
    cards = position.by_number
    for row, (white, black) in zip(rows, boards):
        if black and cards[white].score != cards[black].score:
            row["float_type"] = "down"
