"""Small events written out game by game."""

from trfkit.model.player import Player
from trfkit.model.result import BLACK, EMPTY, WHITE, Cell, Result
from trfkit.model.tournament import Tournament

_RESULTS = {">": "10", "<": "01", "=": "==", "+": "+-", "-": "-+", "~": "??", "?": "  "}


def event_of(*rounds, **settings):
    """Each round is like `A>B C=D E+F G?H`: a win, a draw, a forfeit and a game in progress.

    `A-B` is a forfeit by A, and `A~B` an adjourned game.
    """
    letters = sorted({letter for text in rounds for letter in text if letter.isalpha()})
    number = {letter: at for at, letter in enumerate(letters, 1)}
    cells = {letter: [EMPTY] * len(rounds) for letter in letters}
    for index, text in enumerate(rounds):
        for white, sign, black in text.split():
            own, other = map(Result, _RESULTS[sign])
            cells[white][index] = Cell(number[black], WHITE, own)
            cells[black][index] = Cell(number[white], BLACK, other)
    players = (Player(number[x], x, 2100 - 100 * number[x], tuple(cells[x])) for x in letters)
    return Tournament(tuple(players), **{"code": "CUSTOM_SWISS", **settings})
