"""A Scheveningen match: each player of one side meets each of the other.

FIDE has codes for it and no table. So this one can be printed, and no event is checked against it.
"""

from collections.abc import Container

from trfkit.model.errors import UsageError
from trfkit.pairing.round_robin import tables
from trfkit.pairing.round_robin.system import RoundRobin


class Scheveningen(RoundRobin):
    """The first half of the seats is one side, and its players keep their boards."""

    name = "scheveningen"
    words = "Scheveningen match"
    has_sides = True

    def cycle_length(self, entrants: int) -> int:
        if entrants % 2:
            cause = f"{entrants} players do not make two sides of equal size"
            raise UsageError(cause, "Count the players of both sides together.")
        return entrants // 2

    def table(self, players: int, round: int) -> tables.Pairs:
        size = players // 2
        game = _odd_game if size % 2 else _even_game
        pairs = []
        for board in range(size):
            place, has_white = game(size, round - 1, board)
            own, other = board + 1, size + place + 1
            pairs.append((own, other) if has_white else (other, own))
        return pairs

    def remarks(self, entrants: int, rounds: Container[int]) -> list[str]:
        size = entrants // 2
        return [
            f"Numbers up to {size} are one side, and those from {size + 1} the other. The table is "
            "customary, and not FIDE's: FIDE has defined none."
        ]

    def _table_round(self, entrants: int, cycle: int, round: int) -> int:
        """Every second cycle runs backward, so that colours alternate across the join."""
        return round if cycle % 2 else self.cycle_length(entrants) + 1 - round


# Each gives, for the first side's player on a board, the opponent's place in the other side and
# whether the player has White. Rounds, boards and places are counted from 0.


def _odd_game(size: int, round: int, board: int) -> tuple[int, bool]:
    in_first_round = (board + (round + 1) // 2) % size <= size // 2
    return (round + board) % size, in_first_round != bool(round % 2)


def _even_game(size: int, round: int, board: int) -> tuple[int, bool]:
    """Each half of a side plays its own half of the other side first, and then the other half."""
    half = size // 2
    in_first_half = board < half
    facing = 0 if in_first_half == (round < half) else half
    if half % 2 and round in (half - 1, half):
        # Halves of odd size leave one round each over. Those two even out their own colours.
        return facing + (board - 1) % half, (board % half + round) % 2 == 0
    step = round - 1 if half % 2 and round > half else round
    return facing + (step + board) % half, in_first_half == (round % 2 == 0)


SCHEVENINGEN = Scheveningen()
