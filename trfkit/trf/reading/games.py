"""The two lines of every game must tell the same story."""

from dataclasses import replace
from itertools import product

from trfkit.model.finding import Severity
from trfkit.model.result import (
    BLACK,
    DRAWS,
    FORFEITS,
    LOSSES,
    PLAYED,
    REQUESTED_BYES,
    WHITE,
    WINS,
    Cell,
    Result,
)
from trfkit.model.tournament import Tournament
from trfkit.trf.source import TrfSource

_BYES = REQUESTED_BYES | {Result.PAIRING_BYE}
_ALONE = _BYES | {Result.BLANK}
_WON = WINS | {Result.FORFEIT_WIN}
# A played game may give less than a point in all (a penalty), but never more.
_PERMITTED = {
    *product(WINS | DRAWS | LOSSES, LOSSES),
    *product(LOSSES, WINS | DRAWS),
    *product(DRAWS, DRAWS),
    *product(FORFEITS, FORFEITS),
    (Result.ADJOURNED, Result.ADJOURNED),
    (Result.BLANK, Result.BLANK),
} - {(Result.FORFEIT_WIN, Result.FORFEIT_WIN)}
_SOUND = {
    (own_colour, own, other_colour, other)
    for own, other in _PERMITTED
    for own_colour, other_colour in ((WHITE, BLACK), (BLACK, WHITE))
}


def check_games(event: Tournament, source: TrfSource) -> Tournament:
    """Report each contradiction. Returns the event with what needs both lines put right."""
    judge = _Judge(event, source)
    for number, round in _unusual_cells(event):
        judge.look_at(number, round)
    if not judge.repaired:
        return event
    players = (
        replace(player, cells=tuple(judge.repaired[player.number]))
        if player.number in judge.repaired
        else player
        for player in event.players
    )
    return replace(event, players=tuple(players))


def _unusual_cells(event: Tournament) -> list[tuple[int, int]]:
    """Every cell that is not plainly sound. This loop is most of the cost of reading a file."""
    rows = {player.number: player.cells for player in event.players}
    unusual = []
    for number, cells in rows.items():
        for index, (opponent, colour, result, _, _) in enumerate(cells):
            if opponent:
                try:
                    back, other_colour, other, _, _ = rows[opponent][index]
                except LookupError:
                    back = 0
                if back == number and (colour, result, other_colour, other) in _SOUND:
                    continue
            elif result in _ALONE and not colour:
                continue
            unusual.append((number, index + 1))
    return unusual


class _Judge:
    def __init__(self, event: Tournament, source: TrfSource) -> None:
        self.event, self.source = event, source
        self.repaired: dict[int, list[Cell]] = {}

    def fault(self, rule: str, message: str, remedy: str, round: int, *players: int) -> None:
        message = f"{message} in round {round}"
        if len(players) > 1 and players[1] in self.source.player_lines:
            remedy += f" Player {players[1]} is on line {self.source.player_lines[players[1]]}."
        self.source.report(rule, Severity.ERROR, message, remedy, None, round, players)

    def repair(self, number: int, round: int, cell: Cell) -> None:
        if number not in self.repaired:
            self.repaired[number] = list(self.event.by_number[number].cells)
        self.repaired[number][round - 1] = cell

    def look_at(self, number: int, round: int) -> None:
        cell = self.event.by_number[number].cell(round)
        opponent = cell.opponent
        if not opponent:
            self.without_opponent(number, round, cell)
        elif opponent == number:
            message = f"player {number} is paired with themselves"
            self.fault("own-opponent", message, "Enter the real opponent.", round, number)
        elif opponent in self.event.by_number:
            self.with_opponent(number, round, cell, self.event.by_number[opponent].cell(round))
        elif opponent not in self.source.player_lines:  # or else its line is already a fault
            message = f"player {number} meets player {opponent}, who is not in the file,"
            remedy = "Correct the number, or add the missing line."
            self.fault("unknown-player", message, remedy, round, number, opponent)

    def without_opponent(self, number: int, round: int, cell: Cell) -> None:
        if cell.result is not Result.FORFEIT_WIN:
            what = "a colour" if cell.colour else f"the result {cell.result}"
            remedy = "Enter the opponent, write a bye as '0000 - U' (F, H, Z), or clear the cell."
            message = f"player {number} has {what} but no opponent"
            self.fault("no-opponent", message, remedy, round, number)
        elif not self.event.is_team_event:  # there it is a win against an empty board
            self.repair(number, round, Cell(0, None, Result.PAIRING_BYE))
            message = f"player {number} has + and no opponent in round {round}: read as U"
            remedy = "Write U for the pairing-allocated bye, or F for a full-point bye."
            self.source.report("old-bye", Severity.WARNING, message, remedy, None, round, (number,))

    def with_opponent(self, number: int, round: int, cell: Cell, other: Cell) -> None:
        players = number, cell.opponent
        if other.opponent == number and {cell.result, other.result} == {Result.ZERO_BYE}:
            self.repair(number, round, cell._replace(result=Result.BLANK))
            message = f"player {number} has Z and an opponent in round {round}: a game in progress"
            self.source.report("game-in-progress", Severity.NOTE, message, "", None, round, players)
        elif cell.result in _BYES:
            message = f"player {number} has the bye code {cell.result} together with an opponent"
            remedy = "Write - for a game lost by forfeit, or 0000 as the opponent of a bye."
            self.fault("bye-with-opponent", message, remedy, round, *players)
            return
        elif other.opponent != number:
            has = f"player {other.opponent}" if other.opponent else "nobody"
            message = f"player {number} meets player {cell.opponent}, whose line has {has},"
            remedy = "Enter the game on both lines, or on neither."
            self.fault("one-sided-game", message, remedy, round, *players)
            return
        elif number < cell.opponent and other.result not in _BYES:
            self.results(round, players, cell.result, other.result)
        self.colours(round, players, cell, other)

    def results(self, round: int, players: tuple[int, int], own: Result, other: Result) -> None:
        if (own, other) in _PERMITTED:
            return
        both = "players {} and {}".format(*players)
        if own in _WON and other in _WON:
            message = f"{both} both win their game"
        else:
            first, second = (result.strip() or "no result" for result in (own, other))
            message = f"{both} have {first} and {second}, which do not go together,"
        self.fault("result-clash", message, "Correct one of the two results.", round, *players)

    def colours(self, round: int, players: tuple[int, int], cell: Cell, other: Cell) -> None:
        number, opponent = players
        if other.colour and not cell.colour:
            result = Result.BLANK if cell.result is Result.ZERO_BYE else cell.result
            self.repair(number, round, Cell(opponent, other.colour.opposite, result))
            message = f"player {number} has no colour in round {round}: the opponent's decides"
            self.source.report("missing-colour", Severity.NOTE, message, "", None, round, players)
        elif number < opponent and cell.colour is other.colour:
            if cell.colour:
                message = f"players {number} and {opponent} both have {cell.colour.word}"
                self.fault("colour-clash", message, "Correct one colour.", round, *players)
            elif cell.result in PLAYED:
                message = f"players {number} and {opponent} have a played game without colours"
                self.fault("no-colours", message, "Enter w and b.", round, *players)
