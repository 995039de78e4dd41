"""Pairing a round."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from trfkit.model.tournament import Tournament
from trfkit.pairing import registry
from trfkit.pairing.rounds import PairedRound, pair_round

if TYPE_CHECKING:
    pass


def pair(
    event: Tournament,
    system: str | None = None,
    *,
    round: int | None = None,
    options: Mapping[str, object] | None = None,
) -> PairedRound:
    """Pair the next round, or a given one from the rounds before it.

    Without `system` the event decides. Raises NoPairingError if no legal pairing exists, and
    InvalidInputError if the event is over or a result is missing.
    """
    return pair_round(event, registry.resolve(event, system, options), round)
