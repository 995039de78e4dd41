"""Teams, and the records that only a team event has."""

from dataclasses import dataclass

from trfkit.model.points import POINT, Points
from trfkit.model.result import Colour


@dataclass(frozen=True, slots=True)
class Team:
    """A team and its members' starting numbers, in board order. Scores and rank are as stated."""

    number: int
    name: str = ""
    members: tuple[int, ...] = ()
    nickname: str = ""
    strength: int = 0
    match_points: Points | None = None
    game_points: Points | None = None
    rank: int | None = None
    id: int | str | None = None  # the caller's own, as for a player


@dataclass(frozen=True, slots=True)
class LineUp:
    """Who sat on each board (0 for nobody), where that departs from the team's order."""

    round: int
    team: int
    opponent: int
    players: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class ForfeitedMatch:
    """A match that was not played. `winner` is None if both teams lost it."""

    round: int
    white: int
    black: int
    winner: Colour | None


@dataclass(frozen=True, slots=True)
class TeamByes:
    """The value of the pairing-allocated bye, and the team that had it in each round (or 0)."""

    match_points: Points | None = None
    game_points: Points | None = None
    teams: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class MatchScoring:
    """Match points for a match won, drawn and lost."""

    win: Points = 2 * POINT
    draw: Points = POINT
    loss: Points = 0
