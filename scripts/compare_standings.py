"""Compare standings with Gacrux's tie-break checker.

    python scripts/compare_standings.py PYTHON FOLDER [--tiebreaks LIST] [--round N]

PYTHON is an interpreter that has Gacrux. Without a list, Gacrux is asked whether it accepts the
ranks in each file. With one, its values and ranks are compared with trfkit's.
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any

from trfkit.standings.ranking import standings
from trfkit.standings.terms import decimal
from trfkit.trf import read

ROUNDING = Fraction(5, 1000)  # Gacrux rounds AOB and SSSC to two decimals
GACRUX_NAMES = {"PTS:MP": "MPTS", "PTS:GP": "GPTS"}


def ask(python: str, path: Path, *flags: str) -> dict[str, Any]:
    command = [python, "-m", "gacrux.tiebreakchecker", "-i", str(path), "-b", "utf-8", *flags]
    answer: dict[str, Any] = json.loads(
        subprocess.run(command, capture_output=True, timeout=120).stdout
    )
    return answer


def objections(python: str, path: Path) -> Iterator[str]:
    answer = ask(python, path, "-c")
    if answer["status"]["code"] or not answer["tiebreakResult"]["check"]:
        yield f"Gacrux does not accept the ranks: {answer['status']}"


def disagreements(python: str, path: Path, listed: str, round: int | None) -> Iterator[str]:
    event = read(path)
    last = round and min(round, event.rounds_paired)
    ours = standings(event, listed, round=last, count_all_games=True)  # as Gacrux does
    flags = ["-p" if ours.ledger.round_robin else "-s", "-n", str(ours.round)]
    names = (GACRUX_NAMES.get(each.record_text, each.record_text) for each in ours.tiebreaks)
    answer = ask(python, path, *flags, "-t", *names)
    if "tiebreakResult" not in answer:
        yield f"Gacrux gives no answer: {answer['status']}"
        return
    theirs = {row["cid"]: row for row in answer["tiebreakResult"]["competitors"]}
    for row in ours.rows:
        number, other = row.entrant.number, theirs[row.entrant.number]
        for each, own, given in zip(ours.tiebreaks, row.values, other["tiebreakScore"]):
            if each.tiebreak.measure and abs((own or 0) - Fraction(str(given or 0))) > ROUNDING:
                yield f"{each.text} of {number}: {decimal(own)}, Gacrux {given}"
        if row.rank != other["rank"]:
            yield f"rank of {number}: {row.rank}, Gacrux {other['rank']}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--tiebreaks")
    parser.add_argument("--round", type=int)
    given = parser.parse_args()
    paths, agreed = sorted(given.folder.rglob("*.trf")), 0
    for path in paths:
        if given.tiebreaks:
            found = list(disagreements(given.python, path, given.tiebreaks, given.round))
        else:
            found = list(objections(given.python, path))
        agreed += not found
        if found:
            print(f"{path}: {'; '.join(found[:4])}", flush=True)
    print(f"Gacrux agrees on {agreed} of {len(paths)} events")
    return 0 if paths and agreed == len(paths) else 1


if __name__ == "__main__":
    sys.exit(main())
