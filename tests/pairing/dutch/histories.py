"""Seeded random events, with everything that makes a round awkward."""

import random

from tests.pairing.helpers import pair_or_none
from trfkit.model.acceleration import baku
from trfkit.model.points import Scoring
from trfkit.model.result import BLACK, WHITE, Cell, Result
from trfkit.model.tournament import Forbidden
from trfkit.pairing.position import Card, Position

SCORINGS = [
    Scoring(),
    Scoring(),
    Scoring.of(300, 100),
    Scoring.of(bye=50),
    Scoring.of(300, 200, 100),
]


def positions(seed, system, fewest, most, most_rounds=12):
    """Each position of one event, until it ends or gets stuck."""
    rng = random.Random(seed)
    numbers = range(1, rng.randint(fewest, most) + 1)
    rounds = rng.randint(2, min(len(numbers), most_rounds))
    forbidden = [
        Forbidden(tuple(rng.sample(numbers, rng.randint(2, max(2, len(numbers) // 2)))))
        for _ in range(rng.choice([0, 0, 1, 3, 6]))
    ]
    position = Position(
        map(Card, numbers),
        total_rounds=rounds,
        scoring=rng.choice(SCORINGS),
        initial_colour=rng.choice([WHITE, BLACK]),
        forbidden=forbidden,
        accelerations=baku(numbers, rounds, 100) if rng.random() < 0.15 else (),
    )
    draws, unplayed = rng.choice([0, 0.3, 0.3, 0.7, 0.95]), rng.choice([0, 0.03, 0.15])
    white_wins = rng.choice([0.5, 0.5, 0.95])
    for _ in range(rounds):
        cells = {
            n: Cell(0, None, Result(rng.choice("HZZF"))) for n in numbers if rng.random() < unplayed
        }
        position.present &= ~position.mask(cells)
        yield position
        boards = pair_or_none(system, position)
        if boards is None:
            return
        for white, black in boards:
            if not black:
                cells[white] = Cell(0, None, Result.PAIRING_BYE)
                continue
            if rng.random() < unplayed:
                first, second = rng.choice(["+-", "-+", "--"])
            else:
                first, second = (
                    "==" if rng.random() < draws else "10" if rng.random() < white_wins else "01"
                )
            cells[white] = Cell(black, WHITE, Result(first))
            cells[black] = Cell(white, BLACK, Result(second))
        position.advance([cells[number] for number in numbers])
