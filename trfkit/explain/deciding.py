"""Which rules shape a round: for statistics over many events."""

from collections import Counter

from trfkit.explain.narrators import narrator_class, narrator_for
from trfkit.model.errors import NoPairingError
from trfkit.pairing.position import Position
from trfkit.pairing.system import System


def criteria_of(system: System) -> dict[str, str]:
    """Every key that `deciding_criteria` can count, in order, each with a few words."""
    return narrator_class(system).criteria(system)


def deciding_criteria(position: Position, system: System) -> Counter[str]:
    """How often each rule decided a bracket; nothing for a system without criteria.

    A bracket that makes a pair counts once: for the rule that set its first candidate aside, or
    for `order` if that candidate stood.
    """
    if system.for_round(position) is not system:
        return Counter()  # another system's criteria, whose numbers mean other things
    try:
        return narrator_for(position, system).deciding_criteria()
    except NoPairingError:
        return Counter()
