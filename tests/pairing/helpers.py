"""What the tests of every system need: all pairings of a few players, and "the boards or None"."""

from trfkit.model.errors import NoPairingError


def all_pairings(players, may_meet=lambda one, other: True):
    """Every way to pair them all, as lists of pairs. Each in turn takes the nearest one first."""
    if not players:
        yield []
        return
    first, *others = players
    for opponent in others:
        if may_meet(first, opponent):
            left = [player for player in others if player is not opponent]
            for rest in all_pairings(left, may_meet):
                yield [(first, opponent), *rest]


def pair_or_none(system, position):
    """The boards, or None where no legal pairing exists."""
    try:
        return system.pair(position)
    except NoPairingError:
        return None
