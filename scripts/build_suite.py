"""Add the missing cases to the conformance suite, and ask other programs about all of them.

    python -m scripts.build_suite --bbp6 PROGRAM --bbp5 PROGRAM --python PYTHON [--only NAME]

PYTHON has Gacrux, py4swiss and caissify-pairings. A case is a small event on which trfkit, broken
on one article, goes wrong. The first such that a peer confirms is kept. No case is ever
replaced: delete it first, and raise VERSION.
"""

import argparse
import json
import re
import subprocess
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import asdict, replace
from functools import cache
from itertools import count, islice, takewhile
from pathlib import Path
from random import Random
from time import process_time
from typing import Any

from scripts.suite_faults import FAULTS, Fault
from trfkit import generate
from trfkit.cli.scoring import parse_scoring
from trfkit.conformance.answers import Failure, Placing
from trfkit.conformance.engine import Engine
from trfkit.conformance.presets import PRESETS, without_records
from trfkit.conformance.program import Effort, Program
from trfkit.conformance.question import question_for, without_ranks
from trfkit.conformance.service import Function, Lines
from trfkit.conformance.simplifications import (
    is_editable,
    plainer,
    size,
    without_players,
    without_rounds,
)
from trfkit.conformance.suite import MANIFEST, SuiteCase, marked, ranking_faults
from trfkit.explain.deciding import criteria_of, deciding_criteria
from trfkit.explain.verdict import judge
from trfkit.generator.chance import player_name
from trfkit.generator.paperwork import completed
from trfkit.model.errors import TrfkitError
from trfkit.model.player import Player
from trfkit.model.result import BLACK, EMPTY, REQUESTED_BYES, WHITE, Cell, Colour, Result
from trfkit.model.tournament import RequestedBye, Tournament
from trfkit.pairing import registry
from trfkit.pairing.position import DOWN, UP, Position
from trfkit.pairing.replay import position_before
from trfkit.reports.pairs import pairs_text
from trfkit.rulebook.articles import article
from trfkit.standings.ranking import standings, with_ranks
from trfkit.standings.terms import decimal
from trfkit.trf import dumps, loads

VERSION = "1"
ROOT = Path(__file__).parent.parent
SUITE = ROOT / "trfkit/conformance/suite_files"
CANDIDATES = 8
COMPOSED = (
    "5w1 2b1 8w1", "4w1 1w0 6b1", "U 8w0 7b=", "2b0 6w1 5b=", "1b0 9b1 4w=",
    "7w= 4b0 2w0 Z", "6b= U 3w= Z", "9w1 3b1 1b0 Z", "8b0 5w0 U Z",
)  # fmt: skip

# Each turns the file of one small event into another: the same event, or one to refuse.
SPELLINGS: dict[str, tuple[str, str, Callable[[str], str]]] = {
    "carriage-returns": ("remark-1", "A line ends with CR alone.", lambda t: t.replace("\n", "")),
    "comments": (
        "remark-1",
        "A line that begins with ### is a comment.",
        lambda t: f"### 001 no player\r\n{t}",
    ),
    "lower-case-results": (
        "results",
        "A result letter may be in either case.",
        lambda t: t.replace("- U", "- u"),
    ),
    "212": ("202", "Record 212 gives the whole ranking order.", lambda t: f"{t}212 PTS,BH/C1\r\n"),
}
INVALID: dict[str, tuple[str, str, Callable[[str], str]]] = {
    "duplicate-number": (
        "001",
        "Two players have one starting number.",
        lambda t: t.replace("001    5", "001    4"),
    ),
    "unknown-opponent": (
        "001",
        "An opponent is not in the file.",
        lambda t: t.replace("   3 b ", "   9 b "),
    ),
    "one-sided-game": (
        "001",
        "A game is on one player's line only.",
        lambda t: t.replace("   1 w ", "   2 w "),
    ),
    "same-colour": (
        "001",
        "Both players of a game have White.",
        lambda t: t.replace("   3 b ", "   3 w "),
    ),
    "both-win": (
        "results",
        "Both players of a game win it.",
        lambda t: re.sub(r"(?<=[13] [wb] ).", "1", t),
    ),
    "number-in-letters": (
        "001",
        "An opponent is not a number.",
        lambda t: t.replace("   3 b ", "   x b "),
    ),
    "bye-with-opponent": (
        "results",
        "A bye has an opponent.",
        lambda t: t.replace("0000 - U", "   1 - U"),
    ),
}


def any_history(system: str, rng: Random) -> Tournament:
    """Rounds paired loosely by score: such scores and floats need a far larger Swiss to arise."""
    players, rounds = rng.randint(4, 10), rng.randint(0, 5)
    rows: dict[int, list[Cell]] = {number: [] for number in range(1, players + 1)}
    noise = rng.choice((0.5, 2, 5))

    def had(number: int, colour: str) -> bool:
        played = "".join(cell.colour or "" for cell in rows[number] if cell.played) + colour
        return abs(played.count("w") - played.count("b")) > 2 or played[-3:] == colour * 3

    for round in range(1, rounds + 1):
        points = {no: sum("0=1".find(c.result) if c.played else 1 for c in rows[no]) for no in rows}
        left = sorted(rows, key=lambda no: points[no] + rng.uniform(0, 2 * noise))
        bye = Result.PAIRING_BYE
        while left:
            one = left.pop()
            free = [no for no in left if all(cell.opponent != no for cell in rows[one])]
            seats = [(one, no) for no in free] + [(no, one) for no in free]
            seats = [(w, b) for w, b in seats if not had(w, "w") and not had(b, "b")]
            if not seats or rng.random() < 0.04:
                fresh = all(cell.result is not bye for cell in rows[one])
                rows[one].append(Cell(0, None, bye if fresh else Result.HALF_BYE))
                bye = Result.ZERO_BYE
                continue
            white, black = max(seats, key=lambda seat: (left.index(sum(seat) - one), rng.random()))
            first, second = rng.choice(("10", "01", "==") * 10 + ("+-",))
            rows[white].append(Cell(black, WHITE, Result(first)))
            rows[black].append(Cell(white, BLACK, Result(second)))
            left.remove(white + black - one)
        assert all(len(row) == round for row in rows.values())
    event = Tournament(
        tuple(Player(no, player_name(no), 2500 - 37 * no, tuple(row)) for no, row in rows.items()),
        total_rounds=rounds + rng.choice((1, 2)),
        initial_colour=WHITE,
    )
    return registry.declare(event, registry.get(system))


def generated(fault: Fault) -> Iterator[Tournament]:
    """Events by the system itself, the small ones first."""
    settings = dict(fault.settings)
    if text := settings.pop("scoring_text", None):
        settings["scoring"] = parse_scoring(text)
    system = registry.get(fault.system)
    if system.teams:
        settings["boards"] = 3 if fault.job == "standings" else 2
    if fault.job == "pair" and not system.round_robin and not fault.settings:
        settings |= {"half_byes": 0.05, "forfeits": 0.04}
    for index in count(1):
        players = 4 + index % min(13, 1 + index // 25)
        rounds = None if system.round_robin else Random(index).randint(2, min(9, players - 1))
        with suppress(TrfkitError):
            more = {"system": fault.system, "preset": "plain", "seed": 1, "index": index}
            yield generate(players, rounds, rating_step=37, **more, **settings)


def events_for(fault: Fault) -> Iterator[Tournament]:
    system = registry.get(fault.system)
    if fault.job == "standings":
        yield from (replace(event, tiebreaks=("PTS", fault.handle)) for event in generated(fault))
    elif is_editable(system) and not fault.settings:
        for file in sorted(SUITE.glob("dutch-*/C*.trf")):  # what is rare in one edition is in both
            yield registry.declare(question_in(file), system)
        yield registry.declare(composed(), system)
        for index in count():
            event, deciding = history(fault.system, index)
            if fault.handle in deciding or fault.handle not in criteria_of(system) or index < 100:
                yield event
    else:
        for event in generated(fault):
            chosen = registry.resolve(event)
            for round in range(
                2 if system.round_robin else 1, chosen.entrants(event).rounds_paired + 1
            ):
                yield question_for(event, chosen, round)


def question_in(file: Path) -> Tournament:
    event = loads(file.read_bytes())
    players = (replace(player, name=player_name(player.number)) for player in event.players)
    return replace(event, players=tuple(players), source=None)


def composed() -> Tournament:
    """Upfloats of two rounds ago conflict with the gaps of last round's: too rare to find."""
    cells = (
        tuple(
            Cell(int(text[:-2]), Colour(text[-2]), Result(text[-1]))
            if len(text) > 1
            else Cell(0, None, Result(text))
            for text in row.split()
        )
        for row in COMPOSED
    )
    players = (Player(n, player_name(n), 2500 - 37 * n, row) for n, row in enumerate(cells, 1))
    return Tournament(tuple(players), total_rounds=5, initial_colour=WHITE)


@cache
def history(system: str, index: int) -> tuple[Tournament, Counter[str]]:
    event = any_history(system, Random(index))
    return event, deciding_criteria(next_position(event), registry.get(system))


def next_position(event: Tournament) -> Position:
    view = registry.resolve(event).entrants(event)
    return position_before(view, view.rounds_paired + 1)


def file_of(event: Tournament, fault: Fault) -> bytes:
    system = registry.resolve(event)
    event = replace(completed(event, system), name=fault.name)
    if fault.article.startswith("TRF26"):
        event = replace(event, code="FIDE_DUTCH", description="")
    if fault.handle == "240":
        coming = event.rounds_paired + 1
        cells = zip(event.by_number, event.column(coming))
        byes = [RequestedBye(coming, no, c.result) for no, c in cells if c.result in REQUESTED_BYES]
        event = event.with_cells(coming, dict.fromkeys(event.by_number, EMPTY))
        event = replace(event, requested_byes=tuple(byes))
    return dumps(without_ranks(event) if fault.job == "standings" else with_ranks(event, system))


def answer_to(trf: bytes, job: str) -> str:
    event = loads(trf)
    if job == "pair":
        return pairs_text(Fault("", "", "").pair(event)).rstrip() + "\n"
    table = standings(event)
    valued = [bool(each.tiebreak.measure) for each in table.tiebreaks]
    lines = (
        [
            row.entrant.number,
            row.rank,
            *(decimal(v if has else None) for v, has in zip(row.values, valued)),
        ]
        for row in table.rows
    )
    return "".join(" ".join(map(str, line)) + "\n" for line in lines)


def case_of(fault: Fault) -> SuiteCase:
    text, _, number = fault.article.partition(" ")
    cited = article(text, number)
    assert cited, fault.article
    return named_case(fault.name, fault.job, fault.system, fault.article, cited.gist)


def named_case(name: str, job: Any, system: str, cited: str, about: str) -> SuiteCase:
    return SuiteCase(name, job, system, cited, about, f"{name}.trf", f"{name}.txt")


def shows(event: Tournament, fault: Fault) -> bool:
    """Whether the broken program goes wrong here, and on that very rule."""
    if fault.job == "pair" and fault.misreading is str:  # far quicker than by way of a file
        with suppress(Exception):
            right = set(Fault("", "", "").pair(event))
            with fault.patch():
                if set(fault.pair(event)) == right:
                    return False
    try:
        trf = file_of(event, fault)
        expected, event = answer_to(trf, fault.job), loads(trf)
    except TrfkitError:
        return False
    if expected.startswith("0") or not marked(case_of(fault), Function(fault), trf, expected).fault:
        return False
    if fault.job == "standings":
        tables = (standings(event, ["PTS", rival]) for rival in fault.rivals)
        ranks = ([Placing(row.entrant.number, row.rank) for row in table.rows] for table in tables)
        return all(any(ranking_faults(each, expected)) for each in ranks)
    system, position = registry.resolve(event), next_position(event)
    if system.for_round(position) is not system:
        return False
    if not re.fullmatch(r"C[0-9]+", fault.handle):
        return True
    if fault.handle in deciding_criteria(position, system) and fault.handle == "C4":
        return True
    with suppress(Failure):
        wrong = Function(fault).pair(trf, Effort(len(event.players))).answer
        verdicts = judge(position, system, wrong, system.pair(position)) if wrong else []
        return [verdict.rule for verdict in verdicts[:1]] == [fault.handle]
    return False


def shrunk(event: Tournament, fault: Fault) -> Tournament:
    def simpler(event: Tournament) -> Iterator[Tournament]:
        numbers = list(event.by_number)
        for gone in *({a, b} for a in numbers for b in numbers if a < b), *({a} for a in numbers):
            if len(numbers) - len(gone) >= 3:
                yield from (without_players(event, gone, keep) for keep in (False, True))
        yield from (without_rounds(event, {r}) for r in range(1, event.rounds_paired + 1))
        yield from plainer(event)

    while fault.job == "pair" and is_editable(registry.get(fault.system)) and not fault.settings:
        smaller = (each for each in simpler(event) if size(each) < size(event))
        if (better := next((each for each in smaller if shows(each, fault)), None)) is None:
            break
        event = better
    return event


def caissify(python: str) -> Function:
    """It pairs from a snapshot, so it gets its colours and floats from trfkit."""

    def answer(request: dict[str, Any]) -> dict[str, Any]:
        position = next_position(loads(request["trf"]))
        edition = registry.get("dutch").edition  # type: ignore[attr-defined]
        floats = dict.fromkeys(edition.downfloat_marks, "down") | {UP: "up", DOWN: "down"}
        players = [
            {
                "id": card.number, "name": card.name, "rating": card.rating,
                "score": card.score / 100, "starting_number": card.number,
                "color_hist": [{"w": "white", "b": "black"}[colour] for colour in card.colours],
                "float_history": [floats.get(mark, "none") for mark in card.floats],
                "bye_count": card.byes, "forfeit_win_count": card.forfeit_wins,
            }
            for card in position.taking_part()
        ]  # fmt: skip
        met = [[card.number, c.opponent] for card in position.cards for c in card.cells if c.played]
        rounds = {"round_number": position.round, "total_rounds": position.total_rounds}
        colour = {"initial_color": position.initial_colour.name.lower()}
        snapshot = json.dumps({"players": players, "previous_pairings": met, **rounds, **colour})
        command = [python, "-m", "caissify_pairings"]
        rows = json.loads(
            subprocess.run(command, input=snapshot, capture_output=True, text=True).stdout
        )
        return {"pairs": [[row["white_id"], row["black_id"]] for row in rows]}

    return Function(answer)


def peers_for(case: SuiteCase, given: argparse.Namespace) -> Iterator[tuple[str, Program, str]]:
    """Each peer that has the case's rules, with its dialect; the most trusted first."""
    gacrux = Lines((given.python, str(ROOT / "fixtures/conform/adapters/gacrux_lines.py")))
    py4swiss = str(Path(given.python).with_name("py4swiss"))
    if case.job == "standings" or case.system in (
        "dutch-2026",
        "berger",
        "team-berger",
        "team-swiss",
    ):
        yield "Gacrux 1.11.65", gacrux, "gacrux"
    if case.job == "standings":
        return
    if case.system == "dutch-2026":
        yield "bbpPairings 6.0.0", Engine.of_preset(PRESETS["bbp"], given.bbp6, case.system), "bbp"
        if not case.is_about_the_file:
            yield "caissify-pairings 0.5.0", caissify(given.python), "trf26"
    if case.system == "dutch-2017":
        yield "bbpPairings 5.0.1", Engine.of_preset(PRESETS["bbp5"], given.bbp5, case.system), "xx"
    if case.system in ("dutch-2017", "dubov", "burstein"):
        yield (
            "py4swiss 0.3.1",
            Engine.of_preset(PRESETS["py4swiss"], py4swiss, case.system),
            "javafo",
        )


def agrees(case: SuiteCase, trf: bytes, expected: str, program: Program, dialect: str) -> bool:
    restated = trf if case.is_about_the_file else dumps(loads(trf), dialect)
    if dialect == PRESETS["py4swiss"].dialect:
        restated = without_records(restated, PRESETS["py4swiss"].omitted)
    return not marked(case, program, restated, expected).fault


def asked(case: SuiteCase, trf: bytes, expected: str, given: argparse.Namespace) -> SuiteCase:
    said = {name: agrees(case, trf, expected, *peer) for name, *peer in peers_for(case, given)}
    yes, no = (tuple(name for name in said if said[name] is wanted) for wanted in (True, False))
    return replace(case, confirmed_by=yes, contradicted_by=no)


def search(fault: Fault, given: argparse.Namespace) -> tuple[bytes, str] | None:
    end = process_time() + given.seconds
    tried = takewhile(lambda _: process_time() < end, events_for(fault))
    hits = (event for event in tried if shows(event, fault))
    found = []
    for event in islice(hits, CANDIDATES):
        trf = file_of(shrunk(event, fault), fault)
        found.append((trf, answer_to(trf, fault.job)))
        peers = islice(peers_for(case_of(fault), given), 1)
        if all(
            agrees(case_of(fault), *found[-1], program, dialect) for _, program, dialect in peers
        ):
            return found[-1]
    return min(found, key=lambda each: len(each[0]), default=None)


def file_cases() -> Iterator[tuple[SuiteCase, Callable[[], tuple[bytes, str]]]]:
    event = generate(5, 3, preset="plain", seed=2, rating_step=37)
    plain = file_of(question_for(event, registry.get("dutch"), 2), Fault("", "TRF26 001", "event"))
    for table, job in (SPELLINGS, "pair"), (INVALID, "invalid"):
        for name, (code, about, change) in table.items():
            trf = change(plain.decode()).encode()
            assert trf != plain, name
            expected = answer_to(plain, job) if job == "pair" else "invalid\n"
            label = f"trf26/{'invalid-' if job == 'invalid' else ''}{name}"
            case = named_case(label, job, "dutch-2026", f"TRF26 {code}", about)
            yield case, lambda made=(trf, expected): made  # type: ignore[misc]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    for flag in "--bbp6", "--bbp5", "--python":
        parser.add_argument(flag, required=True)
    parser.add_argument("--only", default="", help="Add only cases whose names begin so, and stop.")
    parser.add_argument("--seconds", type=float, default=60, help="Of search for each case.")
    given = parser.parse_args()
    wanted = [(case_of(fault), lambda fault=fault: search(fault, given)) for fault in FAULTS]
    cases = []
    for case, make in *wanted, *file_cases():
        file, expected = SUITE / case.file, SUITE / case.expected
        if not file.exists() and re.match(given.only, case.name):
            if made := make():
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(made[0])
                expected.write_text(made[1])
            print(case.name, "added" if made else "NOT FOUND", flush=True)
        if file.exists() and not given.only:
            cases.append(asked(case, file.read_bytes(), expected.read_text(), given))
    if cases:
        rows = ",\n".join(f"  {json.dumps(asdict(case))}" for case in cases)
        (SUITE / MANIFEST).write_text(f'{{"version": "{VERSION}", "cases": [\n{rows}\n]}}\n')
        print("Unconfirmed:", *(case.name for case in cases if not case.confirmed_by))
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
