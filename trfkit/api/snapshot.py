"""Pairing from a snapshot of the players, for a site that keeps the event itself."""

import warnings
from collections.abc import Iterable, Mapping
from typing import Any

from trfkit.model.errors import LimitError, UsageError
from trfkit.model.limits import MAX_ROUNDS
from trfkit.pairing.round_robin import tables
from trfkit.stateless import contract
from trfkit.stateless.contract import Answer, RowJson
from trfkit.stateless.doubts import MISSING_FLOATS


class MissingFloatHistoryWarning(UserWarning):
    """Games have been played, and every `float_history` is empty. The round may not be FIDE's."""


def pair_snapshot(request: object) -> Answer:
    """Pair the round that a request asks for. The request is made of plain dicts and lists."""
    return contract.answer(request)


def generate_pairings(
    system: str = "dutch",
    players: Iterable[Mapping[str, Any]] | None = None,
    previous_pairings: Iterable[Iterable[int]] = (),
    round_number: int | None = None,
    total_rounds: int | None = None,
    **options: object,
) -> list[RowJson]:
    """Pair one round from a snapshot of the players. The arguments are never changed.

    Raises InvalidInputError, which names the key, for a malformed request or an unknown option,
    and NoPairingError if the round has no legal pairing; the casual Swiss then only warns.
    """
    rows, findings = pair_snapshot(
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


def _listed(items: object, depth: int = 1) -> object:
    """Any collection will do for a list. Anything else is left for the validation to name."""
    if not isinstance(items, Iterable) or isinstance(items, str | bytes | Mapping):
        return items
    return [_listed(item, depth - 1) for item in items] if depth > 1 else list(items)
