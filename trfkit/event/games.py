"""The boards of a recorded round, numbered as they were when it was paired."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from trfkit.event import notes
from trfkit.event.guards import paired_round, system_of
from trfkit.event.outcomes import Outcome
from trfkit.model.errors import TrfkitError
from trfkit.model.player import Player
from trfkit.model.result import Board, Result
from trfkit.model.tournament import Tournament
from trfkit.pairing.boards import in_board_order
from trfkit.pairing.position import Position
from trfkit.pairing.replay import position_before, recorded_boards
from trfkit.pairing.rounds import PairedRound


@dataclass(frozen=True, slots=True)
class Game:
    """Two players on a board, and their result so far."""

    round: int
    board: int
    white: Player
    black: Player

    @property
    def outcome(self) -> Outcome:
        """What the file has for this game."""
        return Outcome(self.white.cell(self.round).result, self.black.cell(self.round).result)

    def __str__(self) -> str:
        names = (player.name or f"no. {player.number}" for player in (self.white, self.black))
        return f"board {self.board} ({' - '.join(names)})"


@dataclass(frozen=True)
class RoundSheet:
    """A round as the file has it: its pairing, and its games with their results so far."""

    paired: PairedRound
    games: tuple[Game, ...]


def games_of(event: Tournament, round: int | None = None) -> list[Game]:
    """The games of a round, by default the latest, from board 1."""
    round = paired_round(event, round)
    players = event.by_number
    games = [board for board in boards_of(event, round) if board.black]
    return [
        Game(round, board, players[white], players[black])
        for board, (white, black) in enumerate(games, 1)
    ]


def boards_of(event: Tournament, round: int) -> list[Board]:
    """A round's boards in order, the pairing-allocated bye last."""
    boards = _usual_order(event, round)
    return _in_order_of(notes.board_order(event, round), boards)


def round_sheet(event: Tournament, round: int | None = None) -> RoundSheet:
    """A round as the file has it, by default the latest. A round robin's rests come last."""
    round = paired_round(event, round)
    system, boards = system_of(event), boards_of(event, round)
    if system.bye_result is not Result.PAIRING_BYE:
        boards += [Board(p.number, 0) for p in event.players if not p.cell(round).paired]
    paired = PairedRound(event, system, position_before(event, round), boards)
    return RoundSheet(paired, tuple(games_of(event, round)))


def keeping_order(event: Tournament, round: int, boards: Sequence[Board]) -> Tournament:
    """The event, with a note if these boards of a recorded round are not in the usual order."""
    whites = [board.white for board in boards if board.black]
    usual = [board.white for board in _usual_order(event, round) if board.black]
    return notes.with_board_order(event, round, () if whites == usual else whites)


def _usual_order(event: Tournament, round: int) -> list[Board]:
    position = position_before(event, round)
    boards = in_board_order(recorded_boards(position, event.column(round)), position)
    return _in_order_of(_scheduled_whites(event, position), boards)


def _scheduled_whites(event: Tournament, position: Position) -> list[int]:
    """A round robin's table fixes the order of its boards."""
    try:
        system = system_of(event)
        return [board.white for board in system.pair(position)] if system.round_robin else []
    except TrfkitError:
        return []  # results can be entered even if the system is not known


def _in_order_of(whites: Iterable[int], boards: list[Board]) -> list[Board]:
    place = {white: place for place, white in enumerate(whites)}
    return sorted(boards, key=lambda board: (not board.black, place.get(board.white, len(place))))
