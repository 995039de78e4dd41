"""Time trfkit against bbpPairings on the same files, in one run.

    python scripts/benchmark.py PEER SETS [--peer-2017 PATH] [--only PART ...]

PEER is bbpPairings 6. SETS is a folder of folders of events, named dutch-EDITION-KIND. Times are
CPU seconds of whole processes, start-up included, except for single rounds of trfkit.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

TRFKIT = [sys.executable, "-m", "trfkit"]


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float


def measure(*command: object, code: int = 0) -> Cost:
    """Run a command, which must end with this exit code."""
    start = time.perf_counter()
    process = subprocess.Popen(
        [str(word) for word in command], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != code:
        sys.exit(f"exit code {process.returncode} from: {' '.join(map(str, command))}")
    cpu = usage.ru_utime + usage.ru_stime
    return Cost(cpu, time.perf_counter() - start, usage.ru_maxrss / 1024)


def compare(work: str, ours: Cost, theirs: list[Cost]) -> None:
    peer = sum(cost.cpu for cost in theirs)
    print(
        f"{work}: trfkit {ours.cpu:.2f} s, {ours.megabytes:.0f} MB; "
        f"peer {peer:.2f} s; {peer / ours.cpu:.1f} times as fast",
        flush=True,
    )


def round_times(files: list[Path], system: str) -> tuple[list[float], str]:
    """trfkit's CPU time for each round, and a summary."""
    from trfkit.pairing import registry
    from trfkit.pairing.dutch.quick import downfloaters
    from trfkit.pairing.dutch.quick import route as quick
    from trfkit.pairing.dutch.system import Dutch
    from trfkit.pairing.replay import replay
    from trfkit.trf import read

    counts = {"brackets": 0, "left": 0}

    def counted(name, function):
        def call(field, bracket):
            counts[name] += 1
            return function(field, bracket)

        return call

    engine = Dutch(registry.get(system).edition, counted("brackets", quick.best_candidate))
    with_everyone, times = downfloaters.with_everyone, []
    downfloaters.with_everyone = counted("left", with_everyone)
    for file in files:
        for position, _ in replay(read(file)):
            start = time.process_time()
            engine.pair(position)
            times.append(time.process_time() - start)
    downfloaters.with_everyone = with_everyone
    return times, (
        f"  {len(times)} rounds: median {1000 * statistics.median(times):.2f} ms, worst "
        f"{1000 * max(times):.0f} ms; {counts['left']} of {counts['brackets']} brackets "
        f"({counts['left'] / counts['brackets']:.2%}) needed the weighted matching of everyone"
    )


def check_set(peer: Path, folder: Path) -> None:
    system, files = folder.name[: len("dutch-2026")], sorted(folder.glob("*.trf"))
    ours = measure(*TRFKIT, "check", folder, "--system", system, "--jobs", 1)
    compare(f"check {folder.name}", ours, [measure(peer, "--dutch", f, "-c") for f in files])
    print(round_times(files, system)[1], flush=True)


def check_large(peer: Path, file: Path, scratch: Path) -> None:
    """The peer pairs each round in a process of its own, so that rounds can be compared."""
    from trfkit.conformance.question import question_for
    from trfkit.pairing import registry
    from trfkit.trf import read, write

    event, theirs = read(file), []
    for round in range(1, event.rounds_paired + 1):
        write(question_for(event, registry.get("dutch"), round), scratch / "round.trf", "bbp")
        theirs.append(measure(peer, "--dutch", scratch / "round.trf", "-p"))
    compare(f"check {file.name}", measure(*TRFKIT, "check", file, "--system", "dutch-2026"), theirs)
    times, summary = round_times([file], "dutch-2026")
    closest = min(cost.cpu / ours for cost, ours in zip(theirs, times))
    print(f"{summary}\n  the closest round is {closest:.0f} times as fast", flush=True)


def generate(peer: Path, scratch: Path, count: int = 2000) -> None:
    settings = scratch / "settings.txt"
    settings.write_text("PlayersNumber=20\nRoundsNumber=9\n")
    ours = measure(*_rtg(20, count, scratch / "rtg"), "--jobs", 1)
    theirs = [
        measure(peer, "--dutch", "-g", settings, "-o", scratch / f"{seed}.trf", "-s", seed)
        for seed in range(count)
    ]
    compare(f"rtg, {count} events of 20 players", ours, theirs)


def growth(scratch: Path) -> None:
    means = {}
    for players, count in (100, 30), (1000, 3), (9999, 1):
        cost = measure(*_rtg(players, count, scratch / f"{players}"), "--jobs", 1)
        times, summary = round_times(sorted((scratch / f"{players}").glob("*.trf")), "dutch-2026")
        means[players] = statistics.mean(times)
        print(f"{players} players, generated in {cost.megabytes:.0f} MB\n{summary}", flush=True)
    print(f"from 100 to 1000 players, a round costs {means[1000] / means[100]:.1f} times as much")


def start_up(club: Path, scratch: Path) -> None:
    from trfkit.conformance.question import question_for
    from trfkit.pairing import registry
    from trfkit.trf import read, write

    write(question_for(read(club), registry.get("dutch"), 5), scratch / "club.trf", "bbp")
    python = sys.executable, "-c"
    engine = *python, "from trfkit.cli.engine import main; main()"
    commands = {
        "bare Python": (*python, "pass"),
        "pair": (*python, "from trfkit.cli.app import main; main()", "pair", scratch / "club.trf"),
        "trfkit-engine": (*engine, "--dutch", scratch / "club.trf", "-p"),
    }
    runs = [[measure(*command).cpu for command in commands.values()] for _ in range(31)]
    medians = [statistics.median(times) for times in zip(*runs)]
    for name, median in zip(commands, medians):
        print(f"{name}: {1000 * median:.0f} ms, {median / medians[0]:.1f} times a bare Python")


def fresh_long_events(peer: Path, scratch: Path, count: int = 60) -> Path:
    """New long events from the peer's generator, which nothing was tuned on."""
    folder, rng = scratch / "dutch-2026-fresh-long", random.Random()
    folder.mkdir()
    while (number := len(list(folder.iterdir()))) < count:
        players = rng.randint(16, 70)
        rounds = rng.randint(14, max(14, min(40, players - 4)))
        (scratch / "long.txt").write_text(f"PlayersNumber={players}\nRoundsNumber={rounds}\n")
        file = folder / f"{number}.trf"
        command = peer, "--dutch", "-g", scratch / "long.txt", "-o", file, "-s", rng.getrandbits(30)
        if subprocess.run([str(word) for word in command], capture_output=True).returncode:
            file.unlink(missing_ok=True)  # the event ran out of legal pairings
    return folder


def hand_made(scratch: Path) -> None:
    """Events that no system paired, and that state no date, against one that conforms."""
    hunt, times = Path(__file__).with_name("hunt.py"), {}
    for players in 12, 100, 1000:  # the smallest stands for start-up
        file = scratch / f"hand-made-{players}.trf"
        measure(sys.executable, hunt, "--write", file, "--players", players)
        times[players] = measure(*TRFKIT, "check", file, code=1).cpu
    measure(*_rtg(1000, 1, scratch / "conforming"))
    conforming = measure(*TRFKIT, "check", scratch / "conforming", "--jobs", 1).cpu
    growth = (times[1000] - times[12]) / (times[100] - times[12])
    print(f"check, hand-made: {times[1000]:.2f} s, {times[1000] / conforming:.1f} times conforming")
    print(f"  from 100 to 1000 players, less start-up: {growth:.1f} times")
    pair = measure(*TRFKIT, "pair", file, "--round", 1).cpu
    versus = measure(*TRFKIT, "explain", file, "--round", 1, "--player", 1, "--versus", 2).cpu
    print(f"explain --versus: {versus:.2f} s, {versus / pair:.1f} times pair", flush=True)


def systems(scratch: Path) -> None:
    rtg = *TRFKIT, "rtg", "--players", 100, "--seed", 1, "--jobs", 1, "--no-check", "--system"
    times = {}
    for system in "dutch-2026", "dutch-2017", "burstein", "us-chess":
        times[system] = cpu = measure(*rtg, system, "--rounds", 90, "--out", scratch / system).cpu
        print(
            f"90 rounds, {system}: {cpu:.1f} s, {cpu / times['dutch-2026']:.1f} times", flush=True
        )
    made = measure(*rtg, "team-berger", "--out", scratch / "league").cpu
    checked = measure(*TRFKIT, "check", scratch / "league", "--jobs", 1).cpu
    print(f"team-berger: {made:.2f} s, {made / checked:.1f} times its check", flush=True)


def cores(folder: Path, scratch: Path) -> None:
    for name, command in (
        ("check", lambda jobs: (*TRFKIT, "check", folder)),
        ("rtg", lambda jobs: _rtg(20, 5000, scratch / f"cores-{jobs}")),
    ):
        one, two = (measure(*command(jobs), "--jobs", jobs).wall for jobs in (1, 2))
        print(f"{name}: {one:.1f} s on one core, {two:.1f} s on two, {one / two:.2f} times as fast")


def _rtg(players: int, count: int, out: Path) -> list[object]:
    size = "--players", players, "--rounds", 9, "-n", count
    return [*TRFKIT, "rtg", *size, "--seed", 1, "--no-check", "--out", out]


def main() -> None:
    parts = (
        "20x9",
        "rtg",
        "long",
        "hard",
        "hand-made",
        "systems",
        "300",
        "large",
        "growth",
        "start",
        "cores",
    )
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", type=Path)
    parser.add_argument("sets", type=Path)
    parser.add_argument("--peer-2017", type=Path, help="bbpPairings 5, for the 2017 sets")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    arguments = parser.parse_args()
    peer, sets, only = arguments.peer.resolve(), arguments.sets.resolve(), arguments.only
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        if "start" in only:
            start_up(min((sets / "dutch-2026-club").glob("*.trf")), scratch)
        if "cores" in only:
            cores(sets / "dutch-2026-20x9", scratch)
        if "rtg" in only:
            generate(peer, scratch)
        if "20x9" in only:
            check_set(peer, sets / "dutch-2026-20x9")
        if "long" in only:
            check_set(peer, sets / "dutch-2026-long")
            check_set(peer, fresh_long_events(peer, scratch))
        if "hand-made" in only:
            hand_made(scratch)
        if "systems" in only:
            systems(scratch)
        if "hard" in only:
            for kind in "schools", "open":
                check_set(peer, sets / f"dutch-2026-{kind}")
            if arguments.peer_2017:
                check_set(arguments.peer_2017.resolve(), sets / "dutch-2017-open")
        for file in sorted((sets / "dutch-2026-large").glob("*.trf")):
            if ("300" if file.name.startswith("300-") else "large") in only:
                check_large(peer, file, scratch)
        if "growth" in only:
            growth(scratch)


if __name__ == "__main__":
    main()
