"""Feed mutated TRF files to the reader, the writer and the linter.

A file may be refused, with a TrfkitError. Anything else is a failure: another exception, a file
that takes too long, or one that reads differently once it is written again. Each failing file is
saved, and the run exits with 1.

    python scripts/fuzz.py -n 200000 --seed 1 --out failures
"""

import argparse
import random
import signal
import sys
import traceback
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from trfkit.api.lint import lint
from trfkit.linter.rules import RULES
from trfkit.model.errors import TrfkitError
from trfkit.model.tournament import Tournament
from trfkit.trf import convert, dumps, loads
from trfkit.trf.writing.dialects import DIALECTS

FIXTURES = Path(__file__).parent.parent / "fixtures"
SECONDS_A_FILE = 5

PIECES = [
    *(
        bytes([byte])
        for byte in b"0123456789 \t\r\n\x00\x1a\x0c\x81\xa0\xe9\xff,.+-=/|#?*wbWDLUFHZXA"
    ),
    *(
        text.encode()
        for text in ("é", "e\u0301", "\u00a0", "½", "Ж", "棋", "\ufeff", "²", "\u2013")
    ),
    *(b"0000", b"9999", b"999", b"1000000000", b"-1.0", b"0.25", b"          ", b"\r\n"),
]
_RECORDS = b"""XXR 9|XXC rank black1|XXZ 1 2|XXP 1 2 3|XXA    1  1.0  0.5|XXS W=3 D=1 HPB=0|BBW  3.0
BBU  0.5|142 2|152 B|162  W 2.0    A 1.0|172 SWE NRO|192 FIDE_DUTCH_BAKU|192 FIDE_TEAM|202 BH/C1,DE
TNR 4
212 PTS,SB|222 40/5400+30:1800+30|222 W300-B240|122 90'+30"|240 H   3    1|240 Z   9    2    3
250       1.0   1   2    1    3|260   1   2    1    4|299          -0.5    1    2|299 H         0.0
013 Rooks                              1    2|013 Pawns                              3    4|062 99
320  1.0  2.0   1|330 +-   1   1   2|352 WBWB|### a note|042 03/04/26|092 Team round robin
### Corrected: in round 1 player 1 had '0' until round 2 was paired
### Corrected for rating only: in round 1 player 2 had '='|### Club of player 2: Rooks
### ID of player 1: "a7"|### ID of team 1: 7|### First board: 11|299    -1.0          1    1
192 FIDE_DOUBLESWISS"""
LINES = _RECORDS.replace(b"\n", b"|").split(b"|")

Mutation = Callable[[bytes, random.Random], bytes]


def overwrite(data: bytes, rng: random.Random) -> bytes:
    """Keeps the columns, so that the fault gets past the grammar."""
    at, piece = rng.randrange(len(data) + 1), rng.choice(PIECES)
    return data[:at] + piece + data[at + len(piece) :]


def insert(data: bytes, rng: random.Random) -> bytes:
    at = rng.randrange(len(data) + 1)
    return data[:at] + rng.choice(PIECES) * rng.choice([1, 1, 1, 2, 5, 300]) + data[at:]


def delete(data: bytes, rng: random.Random) -> bytes:
    at = rng.randrange(len(data) + 1)
    return data[:at] + data[at + rng.choice([1, 1, 2, 10, 80, len(data)]) :]


def change_a_line(data: bytes, rng: random.Random) -> bytes:
    lines = data.splitlines() or [b""]
    at = rng.randrange(len(lines))
    line = lines[at]
    lines[at : at + 1] = rng.choice(
        [
            [],
            [line, line],
            [rng.choice(lines), line],
            [b" ".join(line.split())],
            [line.swapcase()],
            [line.replace(b"    ", b"\t")],
            [line[: rng.randrange(len(line) + 1)]],
        ]
    )
    return rng.choice([b"\n", b"\r", b"\r\n"]).join([*lines, b""])


def add_a_record(data: bytes, rng: random.Random) -> bytes:
    line = rng.choice(LINES)
    if rng.random() < 0.5:
        line = rng.choice([overwrite, insert, delete])(line, rng)
    return data + line + b"\n"


def recode(data: bytes, rng: random.Random) -> bytes:
    encoding = rng.choice(["utf-16", "utf-16-be", "utf-32", "utf-8-sig", "cp1252"])
    return data.decode(errors="replace").encode(encoding, errors="replace")


MUTATIONS: list[Mutation] = [*[overwrite, change_a_line, add_a_record] * 3, insert, delete, recode]


def samples() -> list[bytes]:
    """The files to start from; those with the most kinds of record come up more often."""
    paths = [*FIXTURES.glob("cases/*.trf"), *5 * list(FIXTURES.glob("trf/*.trf"))]
    return [path.read_bytes() for path in sorted(paths)]


def mutated(originals: list[bytes], rng: random.Random) -> bytes:
    data = rng.choice(originals)
    for _ in range(rng.choice([1, 1, 2, 3, 6])):
        data = rng.choice(MUTATIONS)(data, rng)
    return data


def exercise(data: bytes, rng: random.Random) -> str:
    """Read one file, and put it through one more job. Returns `read` or `refused`."""
    if rng.random() < 0.2:
        return _lint(data)
    try:
        event = loads(data)
    except TrfkitError as error:
        assert error.findings
        return "refused"
    assert dumps(event) == data
    dialect = rng.choice([None, *DIALECTS])
    event = replace(event, city="Łódź", players=tuple(replace(p, rank=1) for p in event.players))
    try:
        encoding = rng.choice(["utf-8", "ascii"])
        written = convert(event, dialect, encoding)[0] if dialect else dumps(event)
    except TrfkitError:
        return "read"  # a value too wide for its field, or Baku without a number of rounds
    again = loads(written)
    assert dialect not in (None, "trf26") or _pairing_data(again) == _pairing_data(event)
    assert dialect or all(player.rank == 1 for player in again.players)
    return "read"


def _lint(data: bytes) -> str:
    report = lint(data, fix=True)
    if report.repairs and report.repaired:
        assert not lint(report.repaired, fix=True).repairs
    unknown = {finding.rule for finding in report.findings} - {*RULES, "invalid-input", "limit"}
    assert not unknown, f"not in the table of rules: {unknown}"
    return "refused" if report.status == "invalid" else "read"


def _pairing_data(event: Tournament) -> object:
    players = [(player.number, player.rating, player.cells) for player in event.players]
    settings = event.total_rounds, event.initial_colour, event.scoring, event.code
    byes = set(event.requested_byes)
    return players, settings, byes, event.accelerations, event.forbidden, event.adjustments


def _time_out(number: int, frame: object) -> None:
    raise TimeoutError(f"more than {SECONDS_A_FILE} seconds of CPU time")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("-n", type=int, default=10_000, help="how many files")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=Path("fuzz-failures"), help="for failing files")
    arguments = parser.parse_args()
    signal.signal(signal.SIGVTALRM, _time_out)
    originals, tally = samples(), Counter[str]()
    for index in range(arguments.n):
        rng = random.Random(f"{arguments.seed}/{index}")
        data = mutated(originals, rng)
        signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS_A_FILE)
        try:
            tally[exercise(data, rng)] += 1
        except Exception:
            tally["failed"] += 1
            arguments.out.mkdir(parents=True, exist_ok=True)
            path = arguments.out / f"{arguments.seed}-{index}.trf"
            path.write_bytes(data)
            path.with_suffix(".txt").write_text(traceback.format_exc(), encoding="utf-8")
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    print(", ".join(f"{tally[outcome]:,} {outcome}" for outcome in ("read", "refused", "failed")))
    return int(bool(tally["failed"]))


if __name__ == "__main__":
    sys.exit(main())
