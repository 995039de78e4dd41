"""Who sits on which board of a match, and with which colour."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from trfkit.model.result import EMPTY, OPPOSITE, WHITE, Board, Cell, Colour, Result
from trfkit.model.tournament import Tournament

# Beside a match, each of these is how some program writes a win against an empty board.
_WALKOVERS = frozenset({Result.FORFEIT_WIN, Result.PAIRING_BYE, Result.FULL_BYE})


class Game(NamedTuple):
    """One board of a match, from 1. The players are starting numbers, 0 for an empty seat."""

    board: int
    white: int
    black: int


def takes_a_board(cell: Cell) -> bool:
    """Whether a member of a team that had a match was in its line-up."""
    return cell.opponent != 0 or cell.result in _WALKOVERS


def board_count(event: Tournament) -> int:
    """The boards of a match: by record 352, else the most ever filled, else the smallest team."""
    if event.board_colours:
        return len(event.board_colours)
    filled = Counter(
        (team.number, round)
        for team in event.teams
        for member in team.members
        if member in event.by_number
        for round, cell in enumerate(event.by_number[member].cells)
        if cell.opponent or cell.result is Result.FORFEIT_WIN
    )
    seen = [*filled.values(), *(len(line_up.players) for line_up in event.line_ups)]
    return max(seen, default=0) or min(
        (len(t.members) for t in event.teams if t.members), default=1
    )


def colour_on(event: Tournament, board: int, colour: Colour) -> Colour:
    """A team's colour on a board, from its colour on board 1, and the other way round.

    Without record 352 the colours alternate.
    """
    pattern = event.board_colours
    same = pattern[board - 1] is pattern[0] if board <= len(pattern) else board % 2 == 1
    return colour if same else OPPOSITE[colour]


class Seating:
    """The line-ups of one round, recorded or still to be played."""

    def __init__(self, event: Tournament, round: int, boards: int | None = None) -> None:
        self.event = event
        self.round = round
        self.boards = boards or board_count(event)
        self.declared = {item.team: item for item in event.line_ups if item.round == round}
        self.cells = {player.number: player.cell(round) for player in event.players}
        self.squads = {team.number: team.members for team in event.teams}

    def cell(self, player: int) -> Cell:
        """A player's cell in this round; empty for an empty seat."""
        return self.cells.get(player, EMPTY)

    def members(self, team: int) -> Sequence[int]:
        """Those who may have played for a team: its declared line-up, or else its whole list."""
        if team in self.declared:
            return [player for player in self.declared[team].players if player]
        return self.squads[team]

    def planned(self, team: int) -> list[int]:
        """The line-up of record 300, or else the first members who are not marked absent."""
        if team in self.declared:
            return self._padded(self.declared[team].players)
        free = [member for member in self.squads[team] if self.cell(member) == EMPTY]
        return self._padded(free[: self.boards])

    def recorded(self, team: int, other: int) -> tuple[list[int], list[int]]:
        """Both line-ups of a match that the file has.

        Without record 300 a team sits in the order of its list, and an empty board shows only
        against the fuller line-up of the other team.
        """
        own, theirs = self._seated(team), self._seated(other)
        if len(own) == self.boards and theirs == [self.cell(player).opponent for player in own]:
            return own, theirs
        if team not in self.declared and (other in self.declared or len(own) < len(theirs)):
            own = self._facing(theirs, own)
        elif other not in self.declared:
            theirs = self._facing(own, theirs)
        size = max(len(own), len(theirs))
        return self._padded(own, size), self._padded(theirs, size)

    def games(self, match: Board) -> list[Game]:
        """The boards of a match whose `white` team has White on board 1. A bye has none."""
        if not match.black:
            return []
        if self._have_met(match):
            first, second = self.recorded(*match)
        elif self.round <= self.event.rounds_paired:
            first, second = (self._padded(self._seated(team) or self._top(team)) for team in match)
        else:
            first, second = map(self.planned, match)
        return [
            Game(board, a, b) if colour_on(self.event, board, WHITE) is WHITE else Game(board, b, a)
            for board, (a, b) in enumerate(zip(first, second), 1)
        ]

    def _have_met(self, match: Board) -> bool:
        rivals = self.members(match.black)
        return any(self.cell(member).opponent in rivals for member in self.members(match.white))

    def _top(self, team: int) -> Sequence[int]:
        return self.squads[team][: self.boards]

    def _seated(self, team: int) -> list[int]:
        if team in self.declared:
            return list(self.declared[team].players)
        return [member for member in self.squads[team] if takes_a_board(self.cell(member))]

    def _facing(self, known: Sequence[int], players: Sequence[int]) -> list[int]:
        """The players, each opposite their opponent; those without one fill the boards left."""
        across = {self.cell(player).opponent: player for player in players}
        across.pop(0, None)
        seats = [across.get(opponent, 0) for opponent in known]
        for player in players:
            if player not in seats:
                vacant = (
                    board
                    for board, opponent in enumerate(known)
                    if not seats[board] and not takes_a_board(self.cell(opponent))
                )
                board = next(vacant, len(seats))
                seats[board : board + 1] = [player]
        return seats

    def _padded(self, players: Iterable[int], size: int = 0) -> list[int]:
        seats = list(players)
        return seats + [0] * (max(size, self.boards) - len(seats))
