"""The list of pairs that engines print. It stands alone, so that `trfkit-engine` starts quickly."""

from collections.abc import Sequence

from trfkit.model.result import Board


def pairs_text(boards: Sequence[Board]) -> str:
    """The number of lines, then `white black`; the bye is `n 0`."""
    return "".join([f"{len(boards)}\n", *(f"{white} {black}\n" for white, black in boards)])
