"""Pairing a round."""

from collections.abc import Mapping
from dataclasses import replace

from trfkit.model.errors import NoPairingError
from trfkit.model.tournament import Tournament
from trfkit.pairing import registry
from trfkit.pairing.acceleration import accelerated
from trfkit.pairing.rounds import PairedRound, pair_round, prepare_round


def pair(
    event: Tournament,
    system: str | None = None,
    *,
    round: int | None = None,
    options: Mapping[str, object] | None = None,
    acceleration: str | None = None,
) -> PairedRound:
    """Pair the next round, or a given one from the rounds before it.

    Without `system` the event decides. Raises InvalidInputError if the event is over or a result
    is missing. Raises NoPairingError if no legal pairing exists; its findings go on to name the
    obstacle, the least relaxation that would remove it, and what was assumed.

    `acceleration` takes the place of the event's own, in all rounds: `none`, `baku`, `haley`,
    `soft-haley` or `progressive`. The last number of each upper group may follow: `haley:10`.
    """
    if acceleration is not None:
        event = accelerated(event, registry.resolve(event, system, options), acceleration)
    chosen, doubts, _ = registry.choose(event, system, options)
    try:
        paired = pair_round(event, chosen, round)
    except NoPairingError as error:
        from trfkit.explain.obstacle import obstacle

        position, assumed = prepare_round(event, chosen, round)
        why = obstacle(position, chosen)
        raise NoPairingError([*error.findings, *why, *doubts, *assumed]) from None
    return replace(paired, findings=(*doubts, *paired.findings))
