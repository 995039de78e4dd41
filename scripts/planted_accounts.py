"""Pair events under a twist that their files do not tell, and see whether `check` names it.

    python scripts/planted_accounts.py [--events N] [--seed S] [TWIST...]

In every second event two players also change places in one round, as they do in every event
without a twist. Events in which the twist changes no round are passed over.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import count, islice
from random import Random
from typing import NamedTuple

from trfkit.checker.event_check import check
from trfkit.model.acceleration import Method
from trfkit.model.errors import NoPairingError
from trfkit.model.player import Player
from trfkit.model.result import BLACK, WHITE, Board, Cell, Result
from trfkit.model.tournament import Tournament
from trfkit.pairing import registry
from trfkit.pairing.acceleration import accelerated
from trfkit.pairing.replay import position_before

_GAMES = (Result.WIN, Result.LOSS), (Result.DRAW, Result.DRAW), (Result.LOSS, Result.WIN)


@dataclass
class Twist:
    """How the rounds were really paired. `as_paired` gives the event as the program saw it."""

    as_paired: Callable[[Tournament, int], Tournament] = lambda event, round: event
    system: str = "dutch-2026"
    absent: dict[int, range] = field(default_factory=dict)
    taken_out: tuple[int, int] | None = None  # a round, and a player


def _ranked(order: list[int], rounds: range) -> Callable[[Tournament, int], Tournament]:
    def as_paired(event: Tournament, round: int) -> Tournament:
        players = tuple(event.by_number[number] for number in order)
        return replace(event, players=players, pair_by_position=True) if round in rounds else event

    return as_paired


def moved(rng: Random, size: int, rounds: int, first: int = 1) -> Twist:
    order = list(range(1, size + 1))
    player = order.pop(rng.randrange(size))
    order.insert(rng.randrange(size), player)
    return Twist(_ranked(order, range(first, rounds + 1)))


def moved_later(rng: Random, size: int, rounds: int) -> Twist:
    return moved(rng, size, rounds, rng.randint(2, 3))


def late(rng: Random, size: int, rounds: int) -> Twist:
    entries = range(size - rng.randint(0, 2), size + 1)
    order = list(range(1, entries[0]))
    for number in entries:
        order.insert(rng.randrange(len(order)), number)
    return Twist(_ranked(order, range(1, rounds + 1)), absent=dict.fromkeys(entries, range(1, 2)))


def edition(rng: Random, size: int, rounds: int) -> Twist:
    return Twist(system="dutch-2017")


def acceleration(rng: Random, size: int, rounds: int) -> Twist:
    name = rng.choice(["baku", "haley", "soft-haley", "progressive"])
    cuts = (rng.randint(size // 4, 3 * size // 4),)
    if name == "progressive":
        cuts = rng.randint(size // 4, size // 3 + 1), rng.randint(size // 2 + 2, 3 * size // 4)
    method, dutch = Method(name, cuts), registry.get("dutch")
    return Twist(lambda event, round: accelerated(event, dutch, method))


def result(rng: Random, size: int, rounds: int, lasting: int = 99) -> Twist:
    played, number, shift = rng.randint(1, rounds - 2), rng.randint(1, size), rng.randint(1, 2)

    def as_paired(event: Tournament, round: int) -> Tournament:
        cell = event.by_number[number].cell(played)
        if not played < round <= played + lasting or not cell.opponent:
            return event
        own, other = _GAMES[([game[0] for game in _GAMES].index(cell.result) + shift) % 3]
        others = event.by_number[cell.opponent].cell(played)._replace(result=other)
        return event.with_cells(played, {number: cell._replace(result=own), cell.opponent: others})

    return Twist(as_paired)


def result_for_a_round(rng: Random, size: int, rounds: int) -> Twist:
    return result(rng, size, rounds, lasting=1)


def taken_out(rng: Random, size: int, rounds: int) -> Twist:
    round, number = rng.randint(2, rounds), rng.randint(1, size)
    return Twist(absent={number: range(round + 1, rounds + 1)}, taken_out=(round, number))


def none(rng: Random, size: int, rounds: int) -> Twist:
    return Twist()


# Each with the rule of the cause that should be named.
TWISTS: dict[str, tuple[Callable[[Random, int, int], Twist], str | None]] = {
    "moved": (moved, "renumbering"),
    "moved-later": (moved_later, "renumbering"),
    "late": (late, "renumbering"),
    "edition": (edition, "other-edition"),
    "acceleration": (acceleration, "acceleration"),
    "result": (result, "corrected-result"),
    "result-for-a-round": (result_for_a_round, "corrected-result"),
    "taken-out": (taken_out, "taken-out"),
    "none": (none, None),
}


class Planted(NamedTuple):
    """An event, and the round in which two players changed places; 0 if there is none."""

    event: Tournament
    by_hand: int


def play(twist: Twist, rng: Random, size: int, rounds: int, by_hand: int) -> Tournament:
    """The event as its file has it."""
    players = tuple(Player(no, f"Player{no}, A", 2400 - 10 * no) for no in range(1, size + 1))
    event = Tournament(players, start_date="2026/05/02", total_rounds=rounds, initial_colour=WHITE)
    for round in range(1, rounds + 1):
        away = [number for number, when in twist.absent.items() if round in when]
        event = event.with_cells(round, dict.fromkeys(away, Cell(0, None, Result.ZERO_BYE)))
        boards = registry.get(twist.system).pair(
            position_before(twist.as_paired(event, round), round)
        )
        cells = {}
        if twist.taken_out and twist.taken_out[0] == round:
            boards = _without(twist.taken_out[1], boards)
            cells[twist.taken_out[1]] = Cell(0, None, Result.ZERO_BYE)
        if round == by_hand:
            boards = _with_two_exchanged(boards, event, rng)
        for white, black in boards:
            if black:
                own, other = rng.choices(_GAMES, (5, 2, 2) if white < black else (2, 2, 5))[0]
                cells |= {white: Cell(black, WHITE, own), black: Cell(white, BLACK, other)}
            else:
                cells[white] = Cell(0, None, Result.PAIRING_BYE)
        event = event.with_cells(round, cells)
    return event


def _without(number: int, boards: list[Board]) -> list[Board]:
    """The opponent meets whoever had the bye, or else gets it."""
    touched = [board for board in boards if number in board or not board.black]
    left = [side for board in touched for side in board if side not in (0, number)]
    kept = [board for board in boards if board not in touched]
    return [*kept, Board(*[*left, 0][:2])] if left else kept


def _with_two_exchanged(boards: list[Board], event: Tournament, rng: Random) -> list[Board]:
    """Black's players of two neighbouring boards, if that makes no rematch."""
    for at in rng.sample(range(len(boards) - 1), len(boards) - 1):
        (a, b), (c, d) = boards[at : at + 2]
        met = [[cell.opponent for cell in event.by_number[white].cells] for white in (a, c)]
        if d and d not in met[0] and b not in met[1]:
            return [*boards[:at], Board(a, d), Board(c, b), *boards[at + 2 :]]
    return boards


def planted_accounts(name: str, seed: int = 1) -> Iterator[Planted]:
    """Endless events of 18 to 60 players, each with a round that the twist has changed."""
    for index in count():
        rng = Random(f"{name} {seed} {index}")
        size, rounds = rng.randint(18, 60), rng.randint(6, 9)
        by_hand = rng.randint(1, rounds) if index % 2 or name == "none" else 0
        try:
            event = play(TWISTS[name][0](rng, size, rounds), rng, size, rounds, by_hand)
        except NoPairingError:
            continue
        differing = set(check(event, diagnose=False).differing_rounds)
        if differing - {by_hand} or (differing and name == "none"):
            yield Planted(event, by_hand)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("twists", nargs="*", metavar="TWIST", help=", ".join(TWISTS))
    parser.add_argument("--events", type=int, default=100, help="for each twist")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    for name in arguments.twists or TWISTS:
        tally: Counter[str] = Counter()
        true = {TWISTS[name][1]} - {None}
        for event, _ in islice(planted_accounts(name, arguments.seed), arguments.events):
            report = check(event)
            named = {cause.rule for cause in report.account}
            tally["a false cause" if named - true else "right" if named == true else "none"] += 1
            tally["with an unexplained round"] += bool(report.unexplained_rounds)
        print(f"{name}: " + ", ".join(f"{what} {n}" for what, n in tally.most_common() if n))
    return 0


if __name__ == "__main__":
    sys.exit(main())
