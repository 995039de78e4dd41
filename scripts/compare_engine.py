"""Compare trfkit-engine with bbpPairings or JaVaFo, byte for byte, on recorded events.

    python scripts/compare_engine.py "PEER'S COMMAND" FOLDER... [--javafo] [--every N]

Each unaccelerated event is checked whole (-c), and cut before each round and paired (-p -l).
Exit codes, standard output and check lists are compared, but not a list's closing version line,
nor the blanks with which JaVaFo pads a list's columns.
"""

import argparse
import io
import shlex
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import redirect_stdout
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from trfkit.batch.pool import trf_files
from trfkit.cli.engine import run
from trfkit.conformance.question import question_for
from trfkit.pairing import registry
from trfkit.trf import dumps, read


def ours(words: list[str]) -> tuple[int, bytes]:
    captured = io.BytesIO()
    with io.TextIOWrapper(captured) as out, redirect_stdout(out):
        return run(words), captured.getvalue()


def theirs(peer: str, words: list[str]) -> tuple[int, bytes]:
    done = subprocess.run([*shlex.split(peer), *words], capture_output=True, check=False)
    return done.returncode, done.stdout


def listed(path: Path, javafo: bool) -> bytes:
    """A check list without its version line. It is removed, so that it cannot be read twice."""
    text = path.read_bytes().rpartition(b"\n")[0] if path.exists() else b""
    path.unlink(missing_ok=True)
    return text.replace(b" ", b"") if javafo else text


def comparisons(peer: str, file: str, scratch: Path, javafo: bool) -> Iterator[tuple[str, bool]]:
    """Each flag tried on one event, and whether the two programs gave the same."""
    event = read(file)
    if event.accelerations:
        return
    system, dialect = ([], "javafo") if javafo else (["--dutch"], "xx")
    checking = [*system, file, "-c"]
    yield "-c", ours(checking) == theirs(peer, checking)
    question, lists = scratch / "event.trf", (scratch / "ours.list", scratch / "theirs.list")
    for round in range(1, event.rounds_paired + 1):
        question.write_bytes(dumps(question_for(event, registry.get("dutch"), round), dialect))
        pairing = [*system, str(question), "-p", "-l"]
        yield "-p", ours([*pairing, str(lists[0])]) == theirs(peer, [*pairing, str(lists[1])])
        yield "-l", listed(lists[0], javafo) == listed(lists[1], javafo)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer")
    parser.add_argument("folders", nargs="+")
    parser.add_argument("--javafo", action="store_true", help="the peer is JaVaFo")
    parser.add_argument("--every", type=int, default=1, help="take one file in so many")
    arguments = parser.parse_args()
    tried, different = Counter[str](), Counter[str]()
    with TemporaryDirectory() as scratch:
        for file in islice(trf_files(arguments.folders), 0, None, arguments.every):
            for flag, is_same in comparisons(arguments.peer, file, Path(scratch), arguments.javafo):
                tried[flag] += 1
                if not is_same:
                    different[flag] += 1
                    print(f"{file}: {flag} differs")
    for flag in tried:
        print(f"{flag}: {different[flag]} of {tried[flag]} differ")
    return 1 if different else 0


if __name__ == "__main__":
    sys.exit(main())
