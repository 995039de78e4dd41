"""Events built around one player, number 1, whose opponents play no other game."""

from trfkit.model.player import Player
from trfkit.model.result import BLACK, EMPTY, WHITE, Cell, Result
from trfkit.model.tournament import Tournament

_RESULTS = {
    "1": "10",
    "0.5": "==",
    "0": "01",
    "+": "+-",
    "-": "-+",
    "*": "  ",
    "W": "WL",
    "?": "??",
}


def event_around(games, rating=2300, sex="w", title="", born="", **settings):
    """`games` is like `2446/GM/GER/1 U 2216//FRA/0.5`, or `1900/1`; `*` is a game in progress."""
    cells, opponents = [], []
    for index, game in enumerate(games.split()):
        if "/" not in game:
            cells.append(Cell(0, None, Result(game)))
            continue
        their_rating, *details, score = game.split("/")
        their_title, federation = details or ("", "FRA")
        own, theirs = map(Result, _RESULTS[score])
        number = len(opponents) + 2
        cells.append(Cell(number, WHITE, own))
        line = (*[EMPTY] * index, Cell(1, BLACK, theirs))
        opponents.append(
            Player(number, f"Rival {number}", int(their_rating), line, their_title, "m", federation)
        )
    first = Player(1, "Hero, Ann", rating, tuple(cells), title, sex, "FRA", "1001", born)
    usual = {"start_date": "2026/05/01", "total_rounds": len(cells), "code": "CUSTOM_SWISS"}
    return Tournament((first, *opponents), **{"time_code": "5400+30", **usual, **settings})
