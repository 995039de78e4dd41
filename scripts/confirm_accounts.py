"""Have bbpPairings pair each differing round again, as the account of `check` says it was paired.

    python scripts/confirm_accounts.py FOLDER... --bbp6 PROGRAM --bbp5 PROGRAM

The players of the boards made by hand are given as absent. bbpPairings then leaves them out of the
alternation of colours among those who have had none, so a round in which it gives other colours
only to such players is counted apart.
"""

import argparse
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

from trfkit import check, read, write
from trfkit.batch.pool import trf_files
from trfkit.checker.account import story_search
from trfkit.checker.filling_in import numbered_in_order
from trfkit.checker.hypothesis import assumptions
from trfkit.explain.recorded import recorded_round
from trfkit.model.result import Board, Cell, Result
from trfkit.model.tournament import Tournament
from trfkit.pairing import registry
from trfkit.pairing.replay import first_position


def paired_by(program: str, event: Tournament, round: int, present: set[int]) -> set[Board]:
    """The program's boards for a round, by the event's own numbers."""
    known = event.as_known_in(round)
    before = replace(
        known,
        players=tuple(replace(p, cells=p.cells[: round - 1], rank=None) for p in known.players),
        accelerations=tuple(first_position(known).accelerations),
        initial_colour=first_position(known).initial_colour,
        corrections=(),
        requested_byes=tuple(bye for bye in known.requested_byes if bye.round < round),
        source=None,
    )
    absent = [number for number in event.by_number if number not in present]
    before = before.with_cells(round, dict.fromkeys(absent, Cell(0, None, Result.ZERO_BYE)))
    old = dict(zip(sorted(event.by_number), event.by_number)) | {0: 0}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "event.trf")
        write(numbered_in_order(before), path, "bbp")
        command = [program, "--dutch", str(path), "-p"]
        printed = subprocess.run(command, capture_output=True, timeout=300).stdout
    numbers = [old[int(word)] for word in printed.split()[1:]]
    return set(map(Board, numbers[::2], numbers[1::2]))


def outcomes(file: str, programs: dict[str, str]) -> list[tuple[int, str]]:
    """For each differing round, whether the program confirms the account."""
    event = read(file)
    report = check(event)
    if not report.differing_rounds or report.system not in programs:
        return []
    search = story_search(event, registry.resolve(event, report.system), {})
    story, found = search.stories()[0], []
    for difference in report.differences:
        _, system, view = search.replays.setup(assumptions(story, difference.round))
        if difference.by_hand is None or system.name not in programs:
            found.append((difference.round, "no account, or not Dutch"))
            continue
        position, recorded = recorded_round(view, difference.round)
        rest = set(recorded) - set(difference.by_hand)
        present = {side for board in rest for side in board}
        given = paired_by(programs[system.name], view, difference.round, present)
        cells = dict(zip(view.by_number, view.column(difference.round)))
        wrong = [b for b in rest - given if b[::-1] not in given or cells[b.white].colour]
        cards = position.by_number
        if not wrong:
            outcome = "confirmed"
        elif all(b[::-1] in given and not any(cards[side].colours for side in b) for b in wrong):
            outcome = "confirmed but for the alternation of first colours"
        else:
            outcome = "DIFFERENT"
        found.append((difference.round, outcome))
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+")
    parser.add_argument("--bbp6", required=True, help="bbpPairings 6, for the 2026 edition")
    parser.add_argument("--bbp5", required=True, help="bbpPairings 5, for the 2017 edition")
    arguments = parser.parse_args()
    programs = {"dutch-2026": arguments.bbp6, "dutch-2017": arguments.bbp5}
    tally: Counter[str] = Counter()
    for file in trf_files(arguments.folders):
        for round, outcome in outcomes(file, programs):
            tally[outcome] += 1
            if outcome != "confirmed":
                print(f"{file}, round {round}: {outcome}")
    for outcome, rounds in tally.most_common():
        print(f"{rounds:6}  {outcome}")
    return int(tally["DIFFERENT"] > 0)


if __name__ == "__main__":
    sys.exit(main())
