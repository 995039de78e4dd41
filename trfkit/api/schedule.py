"""A round robin's schedule, without an event."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from trfkit.model.result import Board

if TYPE_CHECKING:
    pass


def schedule(
    players: int,
    system: str = "berger",
    *,
    round: int | None = None,
    options: Mapping[str, object] | None = None,
) -> dict[int, list[Board]]:
    """A round robin's boards by round, or just one round's. Whoever rests has `black` 0."""
    from trfkit.pairing.round_robin.schedule import make_schedule, numbered_seats, round_robin

    rounds = None if round is None else range(round, round + 1)
    made = make_schedule(round_robin(system, options or {}), numbered_seats(players), rounds)
    return {number: list(boards) for number, boards in made.rounds.items()}
