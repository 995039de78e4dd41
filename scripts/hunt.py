"""Look for slow work on events that are made to be awkward.

    python scripts/hunt.py [--system dutch-2026] [--seed 1] [--only WORD]   each event's worst round
    python scripts/hunt.py --commands [--system dutch-2026] [--only WORD]   each command's time
    python scripts/hunt.py --write hand-made.trf [--players 1000]           a hand-made event

Times are CPU seconds.
"""

import argparse
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import trfkit
from trfkit.model.acceleration import Acceleration
from trfkit.model.errors import NoPairingError
from trfkit.model.player import Player
from trfkit.model.result import BLACK, WHITE, Board, Cell, Result
from trfkit.model.tournament import Forbidden, Tournament
from trfkit.pairing import registry
from trfkit.pairing.position import Card, Position, rank_key

PATIENCE = 120  # seconds for one command


@dataclass
class Trial:
    players: int
    rounds: int
    draws: float = 0.3
    white_wins: float | None = 0.5  # of the decided games; None leaves it to the ratings
    unplayed: float = 0.02
    schools: int = 0  # blocks of neighbours who may not meet
    forbidden: float = 0  # the share of all pairs that are forbidden
    all_scores_differ: bool = False
    by_hand: bool = False  # the system is asked, but the boards are those of `hand_made`


HAND_MADE = Trial(1000, 9, white_wins=None, unplayed=0, by_hand=True)
TRIALS = {
    "hand-made": HAND_MADE,
    "hand-made, White always wins": replace(HAND_MADE, draws=0, white_wins=1),
    "hand-made, with forfeits": replace(HAND_MADE, white_wins=0.5, unplayed=0.1),
    "many draws": Trial(1000, 11, draws=0.9),
    "one score group": Trial(1000, 9, draws=1, unplayed=0),
    "one score group, to exhaustion": Trial(80, 79, draws=1, unplayed=0),
    "many byes and forfeits": Trial(1000, 11, unplayed=0.3),
    "nearly as many rounds as players": Trial(100, 97),
    "White always wins": Trial(1000, 11, draws=0, white_wins=1),
    "White always wins, for long": Trial(200, 40, draws=0, white_wins=1),
    "two schools": Trial(400, 9, schools=2, unplayed=0),
    "five schools": Trial(1000, 9, schools=5),
    "nine pairs in ten forbidden": Trial(300, 9, forbidden=0.9),
    "all scores different": Trial(500, 9, all_scores_differ=True),
    "all different, half forbidden": Trial(200, 20, forbidden=0.5, all_scores_differ=True),
}


def first_position(trial: Trial, rng: random.Random) -> Position:
    numbers = range(1, trial.players + 1)
    size = trial.players // trial.schools if trial.schools else 0
    forbidden = [Forbidden(tuple(numbers[k * size : (k + 1) * size])) for k in range(trial.schools)]
    if trial.forbidden:
        pairs = ((a, b) for a in numbers for b in numbers[a:] if rng.random() < trial.forbidden)
        forbidden += map(Forbidden, pairs)
    head_start = [
        Acceleration(n, 1, trial.rounds, n, n) for n in numbers if trial.all_scores_differ
    ]
    cards = [Card(number, rating=2700 - 1300 * number // trial.players) for number in numbers]
    return Position(cards, total_rounds=trial.rounds, forbidden=forbidden, accelerations=head_start)


def hand_made(position: Position) -> list[Board]:
    """Each score group's upper half against its lower half, the higher player with White.

    Rematches are avoided, and nothing else is heeded.
    """
    left, boards, bye = sorted(position.taking_part(), key=rank_key), [], []
    if len(left) % 2:
        taker = min(reversed(left), key=lambda card: card.byes)
        left.remove(taker)
        bye.append(Board(taker.number, 0))
    while left:
        size = sum(card.score == left[0].score for card in left)
        half = (size + 1) // 2
        upper, left = left[:half], left[half:]
        for card in upper:
            opponent = next((other for other in left if not card.met & other.bit), left[0])
            left.remove(opponent)
            boards.append([card, opponent])
    for board in boards:
        for other in reversed(boards):
            if not board[0].met & board[1].bit:
                break
            if not board[0].met & other[1].bit and not other[0].met & board[1].bit:
                board[1], other[1] = other[1], board[1]
    return [Board(*(card.number for card in sorted(pair, key=rank_key))) for pair in boards] + bye


def results(trial: Trial, white: Card, black: Card, rng: random.Random) -> str:
    if rng.random() < trial.unplayed:
        return rng.choice(["+-", "-+", "--"])
    if rng.random() < trial.draws:
        return "=="
    chance = trial.white_wins or 1 / (1 + 10 ** ((black.rating - white.rating) / 400))
    return "10" if rng.random() < chance else "01"


def play(trial: Trial, system: str | None, position: Position, rng: random.Random) -> list[float]:
    """The system's time for each round, until the event ends or has no legal pairing."""
    times, cards = [], position.by_number
    for _ in range(trial.rounds):
        away = [number for number in cards if rng.random() < trial.unplayed]
        cells = {number: Cell(0, None, Result(rng.choice("HZZF"))) for number in away}
        position.present &= ~position.mask(away)
        start = time.process_time()
        try:
            boards = registry.get(system).pair(position) if system else []
        except NoPairingError:
            boards = []
        times.append(time.process_time() - start)
        if trial.by_hand:
            boards = hand_made(position)
        if not boards:
            break
        for white, black in boards:
            first, second = results(trial, cards[white], cards[black], rng) if black else "UU"
            cells[white] = Cell(black, WHITE if black else None, Result(first))
            cells[black] = Cell(white, BLACK, Result(second))
        position.advance([cells[card.number] for card in position.cards])
    return times


def event_of(trial: Trial, system: str, seed: int) -> Tournament:
    """The trial as an event that states neither its date nor its system."""
    rng = random.Random(seed)
    position = first_position(trial, rng)
    play(trial, None if trial.by_hand else system, position, rng)
    players = (
        Player(card.number, f"Player {card.number:04}", card.rating, tuple(card.cells))
        for card in position.cards
    )
    return Tournament(
        tuple(players),
        name="Awkward event",
        total_rounds=trial.rounds,
        initial_colour=WHITE,
        forbidden=tuple(position.forbidden),
    )


def cpu_time(*arguments: object) -> float:
    """Of one trfkit command. Infinite if it does not end in time."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, "-m", "trfkit", *map(str, arguments)]
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    except subprocess.TimeoutExpired:
        return float("inf")
    if done.returncode > 1:
        sys.exit(f"exit code {done.returncode} from {' '.join(command[2:])}\n{done.stderr}")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def command_times(file: Path, system: str, round: int) -> Iterator[tuple[str, float]]:
    asked = "--system", system, "--round", round
    for name, flags in {
        "check": ("--system", system),
        "pair": asked,
        "cards": asked,
        "explain": asked,
        "explain --player": (*asked, "--player", 1),
        "explain --versus": (*asked, "--player", 1, "--versus", 2),
        "standings": (),
        "lint": (),
    }.items():
        yield name, cpu_time(name.split()[0], file, *flags)


def hunt_commands(trials: dict[str, Trial], system: str, seed: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "event.trf")
        for name, trial in trials.items():
            if trial.players == 1000:
                event = event_of(trial, system, seed)
                trfkit.write(event, file)
                times = command_times(file, system, event.rounds_paired)
                print(f"{name}:", ", ".join(f"{what} {t:.1f}" for what, t in times), flush=True)


def hunt_rounds(trials: dict[str, Trial], system: str, seed: int) -> None:
    for name, trial in trials.items():
        rng = random.Random(seed)
        times = play(trial, system, first_position(trial, rng), rng)
        print(
            f"{name:33} {trial.players:5} players {len(times):3} rounds: "
            f"median {1000 * statistics.median(times):6.1f} ms, worst {1000 * max(times):5.0f} ms",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--system", default="dutch-2026")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", default="", help="only the events with this in their name")
    parser.add_argument("--commands", action="store_true")
    parser.add_argument("--write", type=Path)
    parser.add_argument("--players", type=int, default=HAND_MADE.players)
    arguments = parser.parse_args()
    if arguments.write:
        trial = replace(HAND_MADE, players=arguments.players)
        trfkit.write(event_of(trial, arguments.system, arguments.seed), arguments.write)
    else:
        trials = {name: trial for name, trial in TRIALS.items() if arguments.only in name}
        hunt = hunt_commands if arguments.commands else hunt_rounds
        hunt(trials, arguments.system, arguments.seed)


if __name__ == "__main__":
    main()
