"""A player."""

from dataclasses import dataclass, field

from trfkit.model.points import Points
from trfkit.model.result import EMPTY, Cell

TITLES = ("GM", "IM", "WGM", "FM", "WIM", "CM", "WFM", "WCM")


@dataclass(frozen=True, slots=True)
class NationalRating:
    """A player as a federation's own list has them. `grade` is a national title or class."""

    federation: str
    rating: int = 0
    grade: str = ""
    name: str = ""
    sex: str = ""
    region: str = ""
    member_id: str = ""
    birth_date: str = ""


@dataclass(frozen=True, slots=True)
class Player:
    """An entrant with a cell for each round so far. A rating of 0 means unrated.

    `stated_points` and `rank` are what a file says; the cells decide the real points.
    `id` is what a site or a database of the caller's knows the player by.
    """

    number: int
    name: str = ""
    rating: int = 0
    cells: tuple[Cell, ...] = ()
    title: str = ""
    sex: str = ""
    federation: str = ""
    fide_id: str = ""
    birth_date: str = ""
    stated_points: Points | None = field(default=None, compare=False)
    rank: int | None = None
    national: tuple[NationalRating, ...] = ()
    club: str = ""
    id: int | str | None = None

    def cell(self, round: int) -> Cell:
        """The cell of a round, from 1; empty if the line stops before it."""
        return self.cells[round - 1] if 0 < round <= len(self.cells) else EMPTY
