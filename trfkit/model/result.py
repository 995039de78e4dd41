"""What happened to one player in one round."""

from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple


class Colour(StrEnum):
    """The side that a player has in a game."""

    WHITE = "w"
    BLACK = "b"

    @property
    def opposite(self) -> "Colour":
        """The other colour."""
        return OPPOSITE[self]

    @property
    def word(self) -> str:
        """`White` or `Black`."""
        return self.name.title()


WHITE, BLACK = Colour.WHITE, Colour.BLACK
OPPOSITE = {WHITE: BLACK, BLACK: WHITE}


class Result(StrEnum):
    """A round's outcome for one player, by its TRF letter."""

    WIN = "1"
    DRAW = "="
    LOSS = "0"
    UNRATED_WIN = "W"
    UNRATED_DRAW = "D"
    UNRATED_LOSS = "L"
    FORFEIT_WIN = "+"
    FORFEIT_LOSS = "-"
    PAIRING_BYE = "U"
    FULL_BYE = "F"
    HALF_BYE = "H"
    ZERO_BYE = "Z"
    ADJOURNED = "?"
    BLANK = " "  # with an opponent, a game in progress; without, nothing entered


WINS = frozenset({Result.WIN, Result.UNRATED_WIN})
DRAWS = frozenset({Result.DRAW, Result.UNRATED_DRAW})
LOSSES = frozenset({Result.LOSS, Result.UNRATED_LOSS})
RATED = frozenset({Result.WIN, Result.DRAW, Result.LOSS})
PLAYED = WINS | DRAWS | LOSSES | {Result.ADJOURNED}
FORFEITS = frozenset({Result.FORFEIT_WIN, Result.FORFEIT_LOSS})
REQUESTED_BYES = frozenset({Result.FULL_BYE, Result.HALF_BYE, Result.ZERO_BYE})


class Cell(NamedTuple):
    """One round of one entrant. `opponent` is a starting number, 0 for none.

    `points` and `secondary` are for a team's match, whose result does not give its scores.
    """

    opponent: int
    colour: Colour | None
    result: Result
    points: int | None = None
    secondary: int = 0

    @property
    def played(self) -> bool:
        """A game over the board: it gives a colour, and the two have met."""
        return self.result in PLAYED

    @property
    def pending(self) -> bool:
        """Paired, with no result yet."""
        return self.opponent != 0 and self.result is Result.BLANK

    @property
    def paired(self) -> bool:
        """Took part in the pairing: has an opponent or the pairing-allocated bye."""
        return self.opponent != 0 or self.result is Result.PAIRING_BYE


EMPTY = Cell(0, None, Result.BLANK)
ABSENT = Cell(0, None, Result.ZERO_BYE)


class Board(NamedTuple):
    """Two starting numbers. The bye, or a round robin's rest, has `black` 0."""

    white: int
    black: int


board_of = lru_cache(maxsize=1 << 12)(Board)  # quicker than making each anew
