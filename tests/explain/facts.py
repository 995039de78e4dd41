"""Small events for the tests of explanations, and their facts worked out from the cells alone."""

from functools import cache

from tests.pairing.helpers import all_pairings
from trfkit.generator.play import generate
from trfkit.generator.settings import Preset, Settings, Span
from trfkit.model.player import Player
from trfkit.model.result import BLACK, WHITE, Board, Cell, Result
from trfkit.model.tournament import Tournament

NAMES = [
    "Aho",
    "Berg",
    "Costa",
    "Dahl",
    "Eze",
    "Fischer",
    "Gupta",
    "Holm",
    "Ito",
    "Jung",
    "Kowal",
    "Lind",
]
EDITIONS = ("dutch-2026", "dutch-2017")
_RESULTS = {">": "10", "=": "==", "<": "01", "+": "+-"}


def event_of(size, *rounds, **settings):
    """Rounds such as `1>3 4=2 5U`: White first; `>` `=` `<` and `+` (a forfeit) are the results."""
    players = tuple(Player(no, NAMES[no - 1], 2100 - 10 * no) for no in range(1, size + 1))
    event = Tournament(players, **{"total_rounds": 9, "initial_colour": WHITE} | settings)
    for round, text in enumerate(rounds, 1):
        cells = {}
        for game in text.split():
            if game[-1].isalpha():
                cells[int(game[:-1])] = Cell(0, None, Result(game[-1]))
                continue
            sign = game.strip("0123456789")
            white, black = map(int, game.split(sign))
            cells[white] = Cell(black, WHITE, Result(_RESULTS[sign][0]))
            cells[black] = Cell(white, BLACK, Result(_RESULTS[sign][1]))
        event = event.with_cells(round, cells)
    return event


@cache
def generated(system, seed, players=(7, 16), rounds=(4, 6), **settings):
    preset = {"preset": Preset.STANDARD} | settings
    return generate(Settings(Span(*players), Span(*rounds), system, **preset), seed).event


def all_rounds(players):
    """Every way to pair these numbers, as boards; with an odd count, 0 stands for the bye."""
    seats = [*players, 0] if len(players) % 2 else players
    return ([Board(*pair) for pair in pairs] for pairs in all_pairings(seats))
