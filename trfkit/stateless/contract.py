"""The stateless contract: a snapshot of the players goes in, and one round comes out."""

import warnings
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple, NotRequired, TypedDict

from trfkit.model.errors import LimitError, NoPairingError, UsageError
from trfkit.model.finding import Finding, Severity
from trfkit.model.limits import MAX_ROUNDS
from trfkit.model.result import Board
from trfkit.pairing import registry
from trfkit.pairing.cards.table import refuse_without_results
from trfkit.pairing.club.casual import Casual
from trfkit.pairing.position import Position
from trfkit.pairing.round_robin import tables
from trfkit.pairing.system import System
from trfkit.reports.schemas import json_schema
from trfkit.stateless.doubts import MISSING_FLOATS, doubts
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


class MissingFloatHistoryWarning(UserWarning):
    """Games have been played, and every `float_history` is empty. The round may not be FIDE's."""


class Row(TypedDict):
    """A game, or a bye if `black_id` is None."""

    white_id: int
    black_id: int | None
    table: int
    bye: NotRequired[bool]
    bye_type: NotRequired[Literal["U", "F", "H", "Z"]]
    float_type: NotRequired[Literal["up", "down", "none"]]


class Answer(NamedTuple):
    """The rows in board order, and what the caller should be warned of."""

    rows: list[Row]
    findings: list[Finding]


def generate_pairings(
    system: str = "dutch",
    players: Iterable[Mapping[str, Any]] | None = None,
    previous_pairings: Iterable[Iterable[int]] = (),
    round_number: int | None = None,
    total_rounds: int | None = None,
    **options: object,
) -> list[Row]:
    """Pair one round from a snapshot of the players. The arguments are never changed.

    Raises InvalidInputError, which names the key, for a malformed request or an unknown option,
    and NoPairingError if the round has no legal pairing; the casual Swiss then only warns.
    """
    rows, findings = answer(
        {
            "system": system,
            "players": _listed(players),
            "previous_pairings": _listed(previous_pairings, depth=2),
            "round_number": round_number,
            "total_rounds": total_rounds,
            **options,
        }
    )
    for finding in findings:
        category = MissingFloatHistoryWarning if finding is MISSING_FLOATS else UserWarning
        warnings.warn(f"{finding}. {finding.remedy}", category, stacklevel=2)
    return rows


def berger_schedule(n: int) -> list[list[tuple[int, int]]]:
    """Every round of the Berger table for n players, as (White, Black) by seat, from board 1.

    If n is odd, whoever is paired with seat n + 1 rests.
    """
    if type(n) is not int:
        raise UsageError(f"the number of players must be a whole number, not {n!r}")
    if tables.cycle_length(n) > MAX_ROUNDS:
        raise LimitError(f"{n:,} players need more than the limit of {MAX_ROUNDS} rounds")
    return [tables.berger(n, round) for round in range(1, tables.seats(n))] if n > 1 else []


def engine_output_schema() -> dict[str, Any]:
    """The JSON Schema (draft 2020-12) of what `generate_pairings` returns."""
    return json_schema("json")


def answer(value: object) -> Answer:
    """Pair the round that a request asks for."""
    parsed = parse(value)
    request, system = parsed.request, _system(parsed.request, parsed.options)
    position, ids = snapshot(request, system)
    findings = list(doubts(parsed, system))
    try:
        boards = _boards(position, system)
    except NoPairingError:
        if not isinstance(system, Casual):
            raise
        boards, findings = system.last_resort(position), [*findings, _LAST_RESORT]
    rows = [_row(table, board, ids, request, system) for table, board in enumerate(boards, 1)]
    if isinstance(system, Casual):
        _mark_floats(rows, boards, position)
    return Answer(rows, findings)


def _listed(items: object, depth: int = 1) -> object:
    """Any collection will do for a list. Anything else is left for the validation to name."""
    if not isinstance(items, Iterable) or isinstance(items, str | bytes | Mapping):
        return items
    return [_listed(item, depth - 1) for item in items] if depth > 1 else list(items)


def _system(request: Request, options: Mapping[str, object]) -> System:
    try:
        system = registry.get("berger" if request.system == "round_robin" else request.system)
        refuse_without_results(system, "a snapshot")
        applied = _CASUAL_KEYS if isinstance(system, Casual) else _SWISS_KEYS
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


def _row(table: int, board: Board, ids: Mapping[int, int], request: Request, system: System) -> Row:
    row = Row(white_id=ids[board.white], black_id=ids.get(board.black), table=table)
    if not board.black:
        row["bye"] = True
        row["bye_type"] = request.bye_type or ("F" if isinstance(system, Casual) else "U")
    return row


def _mark_floats(rows: list[Row], boards: list[Board], position: Position) -> None:
    cards = position.by_number
    for row, (white, black) in zip(rows, boards):
        if black and cards[white].score != cards[black].score:
            row["float_type"] = "down"
