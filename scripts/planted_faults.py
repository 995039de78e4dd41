"""Plant faults in events that conform, and see whether `check` names each one rightly.

    python scripts/planted_faults.py dutch-2026 FOLDER... [--faults N] [--gacrux PYTHON]

What is expected comes from the cells alone. It tells illegal from legal; whether a legal fault is
`worse` or `order`, and on which criterion, is compared with Gacrux's dump (2026 edition only).
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import combinations, islice
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from trfkit.batch.pool import trf_files
from trfkit.checker.event_check import check
from trfkit.checker.report import CheckReport
from trfkit.model.result import BLACK, WHITE, Board, Cell, Result
from trfkit.model.tournament import Tournament
from trfkit.pairing.replay import first_position, position_before, recorded_boards
from trfkit.trf import read, write

Swap = tuple[int, int]  # two players who take each other's seats


class Round:
    """The last round of an event, and the facts before it."""

    def __init__(self, event: Tournament, system: str) -> None:
        self.event, self.system, self.number = event, system, event.rounds_paired
        position = position_before(event, self.number)
        self.score = {card.number: card.score for card in position.taking_part()}
        self.boards = recorded_boards(position, event.column(self.number))
        self.opponent = {a: b for board in self.boards for a, b in (board, board[::-1]) if a}
        columns = [event.column(round) for round in range(1, self.number)]
        self.past = {p.number: [c[at] for c in columns] for at, p in enumerate(event.players)}

    def have_met(self, one: int, other: int) -> bool:
        return any(cell.played and cell.opponent == other for cell in self.past[one])

    def is_illegal(self, board: Board) -> bool:
        if not board.black:
            return any(map(self._bars_bye, self.past[board.white]))
        forbidden = any(
            set(board) <= set(group.numbers)
            and group.first_round <= self.number <= (group.last_round or self.number)
            for group in self.event.forbidden
        )
        needs = [self._needs(player) for player in board]
        return self.have_met(*board) or forbidden or (needs[0] == needs[1] != "")

    def _bars_bye(self, cell: Cell) -> bool:
        scoring = self.event.scoring
        if self.system == "dutch-2017":
            return cell.result in "U+"
        return cell.result == "U" or (not cell.played and scoring.points(cell) >= scoring.win)

    def _needs(self, player: int) -> str:
        """The colour that a player who is no topscorer must have."""
        half = (self.number - 1) * self.event.scoring.win // 2
        if self.number == self.event.total_rounds and self.score[player] > half:
            return ""
        had = "".join(cell.colour or "" for cell in self.past[player] if cell.played)
        if abs(difference := had.count("w") - had.count("b")) > 1:
            return "b" if difference > 0 else "w"
        return {"ww": "b", "bb": "w"}.get(had[-2:], "")

    def swaps(self) -> Iterator[Swap]:
        """Of players on different boards."""
        return ((a, b) for a, b in combinations(self.opponent, 2) if self.opponent[a] != b)


def rematches(round: Round) -> list[Swap]:
    return [(a, b) for a, b in round.swaps() if round.have_met(a, round.opponent[b])]


def swapped_opponents(round: Round) -> list[Swap]:
    """Within half a win, as a plausible mistake would be."""
    return [
        (a, b)
        for a, b in round.swaps()
        if round.opponent[a] and round.opponent[b]
        if 2 * abs(round.score[a] - round.score[b]) <= round.event.scoring.win
    ]


def swapped_colours(round: Round) -> list[Swap]:
    return [(white, black) for white, black in round.boards if black]


def second_byes(round: Round) -> list[Swap]:
    had = [no for no in round.opponent if any(cell.result == "U" for cell in round.past[no])]
    return [(white, no) for white, black in round.boards if not black for no in had]


def wrong_floaters(round: Round) -> list[Swap]:
    score = round.score

    def floats(player: int) -> bool:
        return score.get(round.opponent[player], -1) < score[player]

    return [(a, b) for a, b in round.swaps() if score[a] == score[b] and floats(a) != floats(b)]


FAULTS: dict[str, Callable[[Round], list[Swap]]] = {
    "rematch": rematches,
    "swapped opponents": swapped_opponents,
    "swapped colours": swapped_colours,
    "second bye": second_byes,
    "wrong floater": wrong_floaters,
}


class Planted(NamedTuple):
    """An event whose last round has a fault, and the verdicts that would be right."""

    fault: str
    event: Tournament
    kinds: set[str]
    rule: str | None

    def is_named_by(self, report: CheckReport) -> bool:
        kinds = {finding.kind for finding in report.findings}
        return (
            report.differing_rounds == [self.event.rounds_paired]
            and len(kinds) == 1
            and kinds <= self.kinds
            and self.rule in (None, *(finding.rule for finding in report.findings))
        )


def cut_after(event: Tournament, round: int) -> Tournament:
    """The event as it stood after a round, with its round count and initial colour stated."""
    return replace(
        event,
        players=tuple(replace(p, cells=p.cells[:round], stated_points=None) for p in event.players),
        total_rounds=event.total_rounds or event.rounds_paired,
        initial_colour=first_position(event).initial_colour,
        source=None,
    )


def with_boards(event: Tournament, round: int, boards: list[Board]) -> Tournament:
    """These boards in a round, with the games drawn."""
    cells = {}
    for white, black in boards:
        if black:
            cells[white], cells[black] = (
                Cell(black, WHITE, Result.DRAW),
                Cell(white, BLACK, Result.DRAW),
            )
        else:
            cells[white] = Cell(0, None, Result.PAIRING_BYE)
    return event.with_cells(round, cells)


def plant(event: Tournament, system: str, fault: str, rng: Random) -> Planted | None:
    """A fault in a random round, which becomes the last. None if that round has no room for it."""
    if not event.rounds_paired:
        return None
    round = Round(cut_after(event, rng.randint(1, event.rounds_paired)), system)
    swaps = FAULTS[fault](round)
    if not swaps:
        return None
    a, b = rng.choice(swaps)
    seat = {a: b, b: a}
    touched = [board for board in round.boards if a in board or b in board]
    boards = [Board(seat.get(white, white), seat.get(black, black)) for white, black in touched]
    kinds = {"illegal"} if any(map(round.is_illegal, boards)) else {"worse", "order"}
    return Planted(
        fault,
        with_boards(round.event, round.number, boards),
        {"colour"} if fault == "swapped colours" else kinds,
        {"rematch": "C1", "second bye": "C2"}.get(fault),
    )


def planted_faults(files: list[str], system: str, count: int, seed: int) -> Iterator[Planted]:
    """As many of each sort, where the events have room for it."""
    rng = Random(seed)
    for index in range(count):
        fault = list(FAULTS)[index % len(FAULTS)]
        attempts = (plant(read(rng.choice(files)), system, fault, rng) for _ in range(1000))
        yield from islice(filter(None, attempts), 1)


def gacrux_losses(python: str, event: Tournament) -> list[str] | None:
    """By its dump, the criteria that differ in the first bracket that does. None if it refuses."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "event.trf")
        write(event, path, "gacrux")
        flags = ["-i", str(path), "-c", "-a", "-p", "-n", str(event.rounds_paired)]
        run = subprocess.run(
            [python, "-m", "gacrux.pairingchecker", *flags], capture_output=True, timeout=300
        )
    dump = json.loads(run.stdout).get("pairingResult")
    if not dump:
        return None

    def pairs(bracket: dict[str, Any]) -> set[frozenset[int]]:
        return {frozenset((pair["ca"], pair["cb"])) for pair in bracket["pairs"]}

    (round,) = dump["roundpairing"]
    for own, recorded in zip(round["pairing"], round["analysis"]):
        if pairs(own) != pairs(recorded):
            for bracket in own, recorded:  # in round 1 its own C6 is 0 even if somebody floats
                bracket["quality"]["QC6"] = len(bracket["downfloaters"])
            keys = [key for key in own["quality"] if key[0] == "Q" and key[2:].isdigit()]
            differing = [key for key in keys if own["quality"][key] != recorded["quality"][key]]
            return list(dict.fromkeys(f"C{key[2:]}" for key in differing))
    return None


def against_gacrux(rule: str, losses: list[str] | None) -> str:
    """For C8 it prints what the next bracket got, where the rule asks what it could have got."""
    if losses is None:
        return "no dump"
    if rule == [*losses, "order"][0]:
        return "the same"
    if rule == [*(loss for loss in losses if loss != "C8"), "order"][0]:
        return "the same, apart from its C8"
    return "C5, which its dump lacks" if rule == "C5" else f"DIFFERENT: {rule} against {losses}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system", choices=["dutch-2026", "dutch-2017"])
    parser.add_argument("folders", nargs="+")
    parser.add_argument("--faults", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--gacrux", metavar="PYTHON", help="a Python that has Gacrux")
    arguments = parser.parse_args()
    files, system = list(trf_files(arguments.folders)), arguments.system
    tally: Counter[str] = Counter()
    for planted in planted_faults(files, system, arguments.faults, arguments.seed):
        report = check(planted.event, system)
        kind, rule = next(((found.kind, found.rule) for found in report.findings), ("missed", ""))
        tally[f"{planted.fault}: {kind}{'' if planted.is_named_by(report) else ', WRONG'}"] += 1
        tally.update(f"cause offered: {cause.rule}" for cause in report.account)
        if arguments.gacrux and kind in ("worse", "order"):
            losses = gacrux_losses(arguments.gacrux, planted.event)
            tally[
                f"Gacrux, {kind}: {against_gacrux(rule if kind == 'worse' else kind, losses)}"
            ] += 1
    for line, count in sorted(tally.items()):
        print(f"{count:6}  {line}")
    return any("WRONG" in line or "DIFFERENT" in line for line in tally)


if __name__ == "__main__":
    sys.exit(main())
