"""An event that a site keeps as data of its own."""

from collections.abc import Mapping
from typing import Any

from trfkit.model.tournament import Tournament
from trfkit.pairing.rounds import PairedRound

__all__ = ["PairedRound", "event_as_data", "event_from_data", "rounds_to_store"]


def event_from_data(data: Mapping[str, Any]) -> Tournament:
    """The event that plain dicts and lists describe, in the form of the schema `event`."""
    from trfkit.json_event.reading import from_data

    return from_data(data)


def event_as_data(event: Tournament) -> dict[str, Any]:
    """The event as plain dicts and lists, in the form of the schema `event`."""
    from trfkit.json_event.writing import as_data

    return as_data(event)


def rounds_to_store(paired: PairedRound) -> list[dict[str, Any]]:
    """What the next round adds to an event's `rounds`; nothing if another round was paired.

    A system whose round is a match of two games adds two.
    """
    from trfkit.event.rounds import record_round

    event = paired.event
    if paired.round != paired.system.entrants(event).rounds_paired + 1:
        return []
    recorded = record_round(event, paired.boards)
    rounds: list[dict[str, Any]] = event_as_data(recorded)["rounds"]
    return rounds[event.rounds_paired : recorded.rounds_paired]
