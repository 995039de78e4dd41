"""The boards of a recorded round, numbered as they were when it was paired."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from trfkit.event import notes
from trfkit.event.guards import (
    columns_of,
    entrants,
    known_system,
    paired_round,
    round_of,
    system_of,
)
from trfkit.event.outcomes import OPEN, Outcome
from trfkit.model.errors import TrfkitError
from trfkit.model.player import Player
from trfkit.model.result import Board, Result
from trfkit.model.tournament import Tournament
from trfkit.pairing.boards import in_board_order
from trfkit.pairing.position import Position
from trfkit.pairing.replay import position_before, recorded_boards
from trfkit.pairing.rounds import PairedRound
from trfkit.pairing.team.line_up import Seating


@dataclass(frozen=True, slots=True)
class Game:
    """Two players on a board, and their result so far. `column` is its round in the file.

    In a `match`, `board` is the board of a team match, or which of two games it is.
    """

    round: int
    column: int
    board: int
    white: Player
    black: Player
    match: int = 0

    @property
    def outcome(self) -> Outcome:
        """What the file has for this game."""
        return Outcome(self.white.cell(self.column).result, self.black.cell(self.column).result)

    @property
    def place(self) -> str:
        """`4` for a board, and `2.3` for the third game of match 2."""
        return f"{self.match}.{self.board}" if self.match else str(self.board)

    def __str__(self) -> str:
        names = (player.name or f"no. {player.number}" for player in (self.white, self.black))
        return f"board {self.place} ({' - '.join(names)})"


@dataclass(frozen=True)
class RoundSheet:
    """A round as the file has it: its pairing, and its games with their results so far."""

    paired: PairedRound
    games: tuple[Game, ...]


class OpenGames(NamedTuple):
    """The games without a final result. Only those that are `missing` hold up the next round."""

    missing: tuple[Game, ...]
    adjourned: tuple[Game, ...]
    postponed: tuple[Game, ...]


def is_postponed(event: Tournament, game: Game) -> bool:
    """Whether a game has no result because it is to be played later."""
    return game.outcome == OPEN and notes.postponement(game.round, game.place) in event.notes


def open_games(event: Tournament) -> OpenGames:
    """Those of all rounds."""
    columns = {
        column
        for player in event.players
        for column, cell in enumerate(player.cells, 1)
        if cell.opponent and cell.result in (Result.BLANK, Result.ADJOURNED)
    }
    rounds = sorted({round_of(event, column) for column in columns})
    games = [game for round in rounds for game in games_of(event, round)]
    blank = [game for game in games if Result.BLANK in game.outcome]
    later = [game for game in blank if is_postponed(event, game)]
    return OpenGames(
        tuple(game for game in blank if game not in later),
        tuple(game for game in games if Result.ADJOURNED in game.outcome),
        tuple(later),
    )


def games_of(event: Tournament, round: int | None = None) -> list[Game]:
    """The games of a round, by default the latest, in order. An empty seat makes no game."""
    round = paired_round(event, round)
    boards = [board for board in boards_of(event, round) if board.black]
    numbered = list(enumerate(boards, event.first_board))
    if event.is_team_event:
        return list(_team_games(event, round, numbered))
    players, columns = event.by_number, columns_of(event, round)
    if len(columns) == 1:
        return [Game(round, round, place, players[w], players[b]) for place, (w, b) in numbered]
    return [
        Game(round, column, game, players[white], players[black], match)
        for match, board in numbered
        for game, (column, (white, black)) in enumerate(zip(columns, (board, board[::-1])), 1)
    ]


def boards_of(event: Tournament, round: int) -> list[Board]:
    """A round's boards or matches in order, the pairing-allocated bye last."""
    return _in_order_of(notes.board_order(event, round), _usual_order(event, round))


def round_sheet(event: Tournament, round: int | None = None) -> RoundSheet:
    """A round as the file has it, by default the latest, with its results so far."""
    round = paired_round(event, round)
    system, view, boards = system_of(event), entrants(event), boards_of(event, round)
    if system.bye_result is not Result.PAIRING_BYE:  # a round robin's rests come last
        boards += [Board(p.number, 0) for p in view.players if not p.cell(round).paired]
    paired = PairedRound(event, system, position_before(view, round), boards)
    return RoundSheet(paired, tuple(games_of(event, round)))


def keeping_order(event: Tournament, round: int, boards: Sequence[Board]) -> Tournament:
    """The event, with a note if these boards of a recorded round are not in the usual order."""
    whites = [board.white for board in boards if board.black]
    usual = [board.white for board in _usual_order(event, round) if board.black]
    return notes.with_board_order(event, round, () if whites == usual else whites)


def keeping_boards(before: Tournament, after: Tournament, round: int) -> Tournament:
    """The changed event, in which a round's games stay on the boards that they had."""
    return keeping_order(after, round, boards_of(before, round))


def _team_games(
    event: Tournament, round: int, matches: Iterable[tuple[int, Board]]
) -> Iterator[Game]:
    seating, players = Seating(event, round), event.by_number
    for number, match in matches:
        for board, white, black in seating.games(match):
            if white and black and seating.cell(white).opponent == black:
                yield Game(round, round, board, players[white], players[black], number)


def _usual_order(event: Tournament, round: int) -> list[Board]:
    view = entrants(event)
    position = position_before(view, round)
    boards = in_board_order(recorded_boards(position, view.column(round)), position)
    return _in_order_of(_scheduled_whites(event, position), boards)


def _scheduled_whites(event: Tournament, position: Position) -> list[int]:
    """A round robin's table fixes the order of its boards."""
    system = known_system(event)
    if not system or not system.round_robin:
        return []
    try:
        return [board.white for board in system.pair(position)]
    except TrfkitError:
        return []  # a round past the end of the table


def _in_order_of(whites: Iterable[int], boards: list[Board]) -> list[Board]:
    place = {white: place for place, white in enumerate(whites)}
    return sorted(boards, key=lambda board: (not board.black, place.get(board.white, len(place))))
