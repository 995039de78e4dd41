"""The matches of a recorded round, of teams or of a Double-Swiss, each from its two sides."""

from typing import NamedTuple

from trfkit.event.games import Game, RoundSheet
from trfkit.model.player import Player
from trfkit.model.points import Points, short_points
from trfkit.model.result import DRAWS, LOSSES, WHITE, WINS, Board, Cell, Colour, Result
from trfkit.model.tournament import Tournament
from trfkit.pairing.rounds import PairedRound
from trfkit.pairing.team.line_up import Seating, colour_on

_MARKS = {
    **dict.fromkeys(WINS, "1"),
    **dict.fromkeys(DRAWS, "½"),
    **dict.fromkeys(LOSSES, "0"),
    Result.FORFEIT_WIN: "+",
    Result.FORFEIT_LOSS: "-",
    Result.ADJOURNED: "?",
}


class Seat(NamedTuple):
    """One side of a board, with no `player` if it is empty. `mark` is its result so far."""

    player: Player | None
    colour: Colour
    mark: str


class Match(NamedTuple):
    """`sides` are the entrants, and the first has White in the first game. So go the `boards`.

    `scores` are the game points of both, once every game has a result.
    """

    number: int
    sides: tuple[Player, Player]
    scores: tuple[Points, Points] | None
    boards: list[tuple[Seat, Seat]]
    games: list[Game]

    @property
    def result(self) -> str:
        """`2.5-1.5`, or nothing yet."""
        return "-".join(map(short_points, self.scores or ()))


def has_matches(paired: PairedRound) -> bool:
    """Whether each pairing stands for several games."""
    return paired.system.teams or paired.system.games_per_round > 1


def matches_of(sheet: RoundSheet, entrants: Tournament) -> list[Match]:
    """In order. A bye is no match."""
    paired = sheet.paired
    seating = Seating(paired.event, paired.round) if paired.system.teams else None
    games: dict[int, list[Game]] = {}
    for game in sheet.games:
        games.setdefault(game.match, []).append(game)
    matches = []
    for number, board in enumerate((b for b in paired.boards if b.black), paired.event.first_board):
        first, second = entrants.by_number[board.white], entrants.by_number[board.black]
        own = games.get(number, [])
        boards = _team_boards(seating, board) if seating else [_both_sides(g, board) for g in own]
        scores = _scores(paired, first.cell(paired.round), second.cell(paired.round))
        matches.append(Match(number, (first, second), scores, boards, own))
    return matches


def _scores(paired: PairedRound, first: Cell, second: Cell) -> tuple[Points, Points] | None:
    if first.pending:
        return None
    if paired.system.teams and paired.system.primary == "MP":
        return first.secondary, second.secondary
    return first.points or 0, second.points or 0


def _team_boards(seating: Seating, match: Board) -> list[tuple[Seat, Seat]]:
    def seat(number: int, colour: Colour) -> Seat:
        mark = _MARKS.get(seating.cell(number).result, "") if number else "-"
        return Seat(seating.event.by_number.get(number), colour, mark)

    boards = []
    for board, white, black in seating.games(match):
        seats = seat(white, WHITE), seat(black, WHITE.opposite)
        boards.append(seats if colour_on(seating.event, board, WHITE) is WHITE else seats[::-1])
    return boards


def _both_sides(game: Game, match: Board) -> tuple[Seat, Seat]:
    white = Seat(game.white, WHITE, _MARKS.get(game.outcome.white, ""))
    black = Seat(game.black, WHITE.opposite, _MARKS.get(game.outcome.black, ""))
    return (white, black) if game.white.number == match.white else (black, white)
