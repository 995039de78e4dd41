"""A conformance run for the terminal, and as JSON."""

import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

from trfkit.conformance.engine import filled
from trfkit.conformance.run import Conclusion
from trfkit.conformance.tally import FIDE_EVENTS, FIDE_LIMIT, Case, Direction, Group
from trfkit.explain.deciding import criteria_of
from trfkit.generator.plan import system_of
from trfkit.model.result import Board
from trfkit.reports.check import boards_json
from trfkit.reports.data import finding_json
from trfkit.reports.terminal import safe, table, wrap
from trfkit.text import count

SMALLEST = "smallest.trf"
TESTED = {
    Direction.PAIRER: "its pairer",
    Direction.CHECKER: "our generator, its checker",
    Direction.GENERATOR: "its generator, our checker",
}
_BOARDS_SHOWN = 12


def report_text(conclusion: Conclusion, folder: Path | None) -> str:
    """The totals, each group with its smallest case, the criteria, and the outcome."""
    rows = [
        (TESTED[direction], *(f"{n:,}" for n in (t.events, t.rounds, t.discrepancies)),
         "within" if t.within_limit else "over")
        for direction, t in conclusion.tally.totals.items()
    ]  # fmt: skip
    header = "Tested", "Events", "Rounds", "Discrepancies", f"FIDE's {FIDE_LIMIT}"
    parts = [
        f"Engine: {safe(engine_line(conclusion))}\n{wrap(terms_line(conclusion))}",
        table(header, rows, "<>>><"),
        *(group_text(conclusion, group, folder) for group in conclusion.groups),
        "\n".join(_criteria_lines(conclusion)),
        wrap(outcome(conclusion) + _where(conclusion, folder)),
    ]
    return "\n\n".join(filter(None, parts))


def engine_line(conclusion: Conclusion) -> str:
    """The engine's first command in the run, with its placeholders."""
    words = getattr(conclusion.trial.engine, conclusion.trial.directions[0])
    return " ".join(w if w.strip("{}").isalpha() else shlex.quote(w) for w in words)


def terms_line(conclusion: Conclusion) -> str:
    """The system, the dialect and the seed."""
    trial = conclusion.trial
    return f"System {conclusion.system}, dialect {trial.dialect}, seed {trial.seed}."


def outcome(conclusion: Conclusion) -> str:
    """The run in a sentence or two."""
    if conclusion.groups:
        found = count(conclusion.discrepancies, "discrepancy", "discrepancies")
        text = f"The engine differs: {found} in {count(len(conclusion.groups), 'group')}."
        common = ", ".join(conclusion.common_irregularities)
        if common and len(conclusion.groups) > 1:
            text += f" Every shrunk case still has {common}: look there first."
        return text
    if system_of(conclusion.trial.settings).discretionary:
        return (
            f"No rule is broken in {count(conclusion.tally.done, 'event')}. {conclusion.system} "
            "leaves the director a choice, so any legal answer passes, however unlike trfkit's."
        )
    short = f" FIDE's volume test takes {FIDE_EVENTS:,}." * (conclusion.tally.done < FIDE_EVENTS)
    return f"Nothing differs in {count(conclusion.tally.done, 'event')}.{short}"


def group_heading(conclusion: Conclusion, group: Group) -> str:
    """`worse (C12): 3 discrepancies`, with the direction if the run has several."""
    where = f", {TESTED[group.direction]}" * (len(conclusion.trial.directions) > 1)
    found = count(group.count, "discrepancy", "discrepancies")
    return f"{group.kind} ({group.rule}){where}: {found}"


def origin(conclusion: Conclusion, group: Group) -> str:
    """Where the case shown comes from."""
    first, shrunk = group.cases[0], group.shrunk
    noun = "team" if system_of(conclusion.trial.settings).teams else "player"
    text = f"Event {first.event}" + f" ({_extent(first, noun)})" * bool(first.entrants)
    if shrunk and shrunk.size < first.size:
        return f"{text}, shrunk to {_extent(shrunk, noun)}:"
    return f"{text}:"


def group_text(
    conclusion: Conclusion, group: Group, folder: Path | None, most: int | None = _BOARDS_SHOWN
) -> str:
    """A group's smallest case: the verdict, both answers, and the commands that repeat it."""
    case = group.smallest
    lines = [
        wrap(group_heading(conclusion, group)),
        wrap(origin(conclusion, group), "  "),
        wrap(case.verdict.message, "  "),
    ]
    if case.answer is not None:
        lines.append(wrap(boards_line(case.answer, case.prescribed, most), "  engine: ", " " * 10))
    if case.prescribed is not None:
        lines.append(wrap(boards_line(case.prescribed, case.answer, most), "  trfkit: ", " " * 10))
    if group.irregularities:
        lines.append(wrap(f"Still in it: {', '.join(group.irregularities)}.", "  "))
    if folder:
        lines += [f"  $ {safe(line)}" for line in commands(conclusion, group, folder)]
    return "\n".join(lines)


def boards_line(boards: Sequence[Board], other: Sequence[Board] | None, most: int | None) -> str:
    """`1-4 5-2 3-0`. Of a long list, only the boards that the other answer lacks."""
    if not boards:
        return "no legal pairing"
    shown = boards
    if most is not None and len(boards) > most:
        common = set(other or ())
        shown = [board for board in boards if board not in common][:most]
    rest = [f"and {len(boards) - len(shown)} more"] if len(shown) < len(boards) else []
    return " ".join([*(f"{white}-{black}" for white, black in shown), *rest])


def commands(conclusion: Conclusion, group: Group, folder: Path) -> list[str]:
    """The engine's command for the saved case, if one repeats it, and trfkit's."""
    if not group.smallest.trf:
        return []
    trial, place = conclusion.trial, folder / group.name
    is_question = group.direction is Direction.PAIRER or group.shrunk is not None
    checker = trial.engine.checker if group.direction is Direction.CHECKER else ()
    theirs = trial.engine.pairer if is_question else checker
    files = {"trf": str(place / SMALLEST), "out": str(place / "answer.txt")}
    ours = ["trfkit", "pair" if is_question else "check", files["trf"]]
    ours += ["--system", conclusion.system]
    for key, value in trial.settings.options:
        ours += ["--option", f"{key}={str(value).lower()}"]
    return [shlex.join(words) for words in (filled(theirs, files), ours) if words]


def criteria_rows(conclusion: Conclusion) -> list[tuple[str, int, str]]:
    """Each criterion, the brackets that it decided, and what it is about."""
    texts = criteria_of(system_of(conclusion.trial.settings))
    return [(name, times, texts.get(name, "")) for name, times in conclusion.criteria.items()]


def report_json(conclusion: Conclusion, folder: Path | None) -> dict[str, object]:
    """The whole report. Files are named only if the run has a folder."""
    trial = conclusion.trial
    return {
        "status": "differs" if conclusion.groups else "conforms",
        "engine": engine_line(conclusion),
        "system": conclusion.system,
        "dialect": trial.dialect,
        "seed": trial.seed,
        "events": conclusion.tally.done,
        "discrepancies": conclusion.discrepancies,
        "limit": FIDE_LIMIT,
        "directions": [
            {
                "direction": direction,
                "events": totals.events,
                "rounds_checked": totals.rounds,
                "events_differing": totals.differing_events,
                "discrepancies": totals.discrepancies,
                "within_limit": totals.within_limit,
            }
            for direction, totals in conclusion.tally.totals.items()
        ],
        "groups": [_group_json(conclusion, group, folder) for group in conclusion.groups],
        "criteria": conclusion.criteria,
    }


def case_name(case: Case) -> str:
    """The name under which a case is kept as it was found."""
    round = f"-round-{case.verdict.round}" if case.verdict.round else ""
    return f"event-{case.event:06}{round}.trfx"


def _group_json(conclusion: Conclusion, group: Group, folder: Path | None) -> dict[str, object]:
    def case_json(case: Case, name: str) -> dict[str, object]:
        return {
            "event": case.event,
            "entrants": case.entrants,
            "file": str(folder / group.name / name) if folder and case.trf else None,
            "finding": finding_json(case.verdict),
            "answer": _boards_json(case.answer),
            "prescribed": _boards_json(case.prescribed),
        }

    return {
        "direction": group.direction,
        "kind": group.kind,
        "rule": group.rule,
        "count": group.count,
        "smallest": case_json(group.smallest, SMALLEST),
        "irregularities": list(group.irregularities),
        "trf": group.smallest.content.decode(errors="replace"),
        "commands": commands(conclusion, group, folder) if folder else [],
        "cases": [case_json(case, case_name(case)) for case in group.cases],
    }


def _boards_json(boards: Sequence[Board] | None) -> list[dict[str, int | None]] | None:
    return None if boards is None else boards_json(boards)


def _extent(case: Case, noun: str) -> str:
    round = f", round {case.verdict.round}" if case.verdict.round else ""
    return count(case.entrants, noun) + round


def _criteria_lines(conclusion: Conclusion) -> Iterator[str]:
    used = [f"{name}={times}" for name, times in conclusion.criteria.items() if times]
    unused = [name for name, times in conclusion.criteria.items() if not times]
    if used:
        yield wrap(f"Brackets decided by each criterion: {' '.join(used)}", hanging="  ")
    if unused:
        yield wrap(f"Not exercised: {', '.join(unused)}.", hanging="  ")


def _where(conclusion: Conclusion, folder: Path | None) -> str:
    if folder:
        return f" The {'cases and ' * bool(conclusion.groups)}reports are in {folder}."
    return " Give --out FOLDER to keep the cases." * bool(conclusion.groups)
