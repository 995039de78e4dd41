"""Small events, and a quick way to play their rounds."""

import pytest

from trfkit.api.event import new_event
from trfkit.event.games import games_of
from trfkit.event.guards import system_of
from trfkit.event.outcomes import OPEN, parse_outcome
from trfkit.event.results import enter_outcomes
from trfkit.event.rounds import record_round
from trfkit.model.result import WHITE
from trfkit.pairing.rounds import pair_round
from trfkit.sheets.entry import Entry


@pytest.fixture(scope="session")
def start():
    """Players `Aa`, `Bb`, ... rated 2400, 2380, ... and numbered in that order."""

    def make(players=8, rounds=5, **settings):
        entries = [Entry(chr(65 + n) + chr(97 + n), 2400 - 20 * n) for n in range(players)]
        settings = {"initial_colour": WHITE, "order": "rating"} | settings
        return new_event(entries, rounds=rounds, **settings)

    return make


@pytest.fixture(scope="session")
def pair():
    return lambda event: record_round(event, pair_round(event, system_of(event)).boards)


@pytest.fixture(scope="session")
def finish():
    """Give the open games of the latest round a result; by default the lower number wins."""

    def favourite(game):
        return "1-0" if game.white.number < game.black.number else "0-1"

    def enter(event, result=favourite):
        games = [game for game in games_of(event) if game.outcome == OPEN]
        return enter_outcomes(event, [(game, parse_outcome(result(game))) for game in games])

    return enter


@pytest.fixture(scope="session")
def play(pair, finish):
    def rounds(event, count=1):
        for _ in range(count):
            event = finish(pair(event))
        return event

    return rounds
