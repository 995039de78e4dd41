"""A conformance run for the terminal, as JSON, as a page and as JUnit XML."""

import shlex
import sys
from collections.abc import Iterator, Sequence
from typing import Literal, TypedDict
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from trfkit.conformance.engine import filled
from trfkit.conformance.folder import SMALLEST
from trfkit.conformance.run import Conclusion
from trfkit.conformance.tally import FIDE_EVENTS, FIDE_LIMIT, Case, Direction, Group
from trfkit.explain.deciding import criteria_of
from trfkit.generator.plan import system_of
from trfkit.model.result import Board
from trfkit.reports.data import BoardJson, FindingJson, boards_json, defined_as, finding_json
from trfkit.reports.terminal import safe, table, wrap
from trfkit.text import count

TESTED = {
    Direction.PAIRER: "its pairer",
    Direction.CHECKER: "our generator, its checker",
    Direction.GENERATOR: "its generator, our checker",
}
_BOARDS_SHOWN = 12


@defined_as("boards")
class AnswerBoardJson(BoardJson):
    """One of an answer's boards. `black` is null for the bye."""


@defined_as("case")
class CaseJson(TypedDict):
    """One discrepancy. Boards are empty if no legal pairing exists, and null without an answer."""

    event: int
    entrants: int
    file: str | None
    finding: FindingJson
    answer: list[AnswerBoardJson] | None
    prescribed: list[AnswerBoardJson] | None


class GroupJson(TypedDict):
    """Discrepancies that are alike. `cases` are the 20 smallest, as they were found.

    `trf` is the file of the smallest case, and `irregularities` names those that are left in it.
    The `commands` repeat it; there are none if the run has no folder.
    """

    direction: Direction
    kind: str
    rule: str
    count: int
    smallest: CaseJson
    irregularities: list[str]
    trf: str
    commands: list[str]
    cases: list[CaseJson]


class DirectionJson(TypedDict):
    """The sums of one direction."""

    direction: Direction
    events: int
    rounds_checked: int
    events_differing: int
    discrepancies: int
    within_limit: bool


class ConclusionJson(TypedDict):
    """`events` and FIDE's `limit` are for each direction.

    A discrepancy is a round that differs, or a file that failed as a whole. `criteria` counts the
    brackets that each criterion decided.
    """

    status: Literal["conforms", "differs"]
    engine: str
    system: str
    dialect: str
    seed: int
    events: int
    discrepancies: int
    limit: int
    directions: list[DirectionJson]
    groups: list[GroupJson]
    criteria: dict[str, int]


def as_table(conclusion: Conclusion) -> str:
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
        *(group_text(conclusion, group) for group in conclusion.groups),
        "\n".join(_criteria_lines(conclusion)),
        wrap(outcome(conclusion) + _where(conclusion)),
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
    short = (
        f" FIDE's volume test takes {FIDE_EVENTS:,}." if conclusion.tally.done < FIDE_EVENTS else ""
    )
    return f"Nothing differs in {count(conclusion.tally.done, 'event')}.{short}"


def group_heading(conclusion: Conclusion, group: Group) -> str:
    """`worse (C12): 3 discrepancies`, with the direction if the run has several."""
    where = f", {TESTED[group.direction]}" if len(conclusion.trial.directions) > 1 else ""
    found = count(group.count, "discrepancy", "discrepancies")
    return f"{group.kind} ({group.rule}){where}: {found}"


def origin(conclusion: Conclusion, group: Group) -> str:
    """Where the case shown comes from."""
    first, shrunk = group.cases[0], group.shrunk
    noun = "team" if system_of(conclusion.trial.settings).teams else "player"
    text = f"Event {first.event}" + (f" ({_extent(first, noun)})" if first.entrants else "")
    if shrunk and shrunk.size < first.size:
        return f"{text}, shrunk to {_extent(shrunk, noun)}:"
    return f"{text}:"


def group_text(conclusion: Conclusion, group: Group, most: int | None = _BOARDS_SHOWN) -> str:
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
    lines += [f"  $ {safe(line)}" for line in commands(conclusion, group)]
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


def commands(conclusion: Conclusion, group: Group) -> list[str]:
    """The engine's command for the saved case, if one repeats it, and trfkit's."""
    if not conclusion.folder or not group.smallest.trf:
        return []
    trial, place = conclusion.trial, conclusion.folder / group.name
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


def as_json(conclusion: Conclusion) -> ConclusionJson:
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
        "groups": [_group_json(conclusion, group) for group in conclusion.groups],
        "criteria": conclusion.criteria,
    }


def as_html(conclusion: Conclusion) -> str:
    """One self-contained page."""
    from trfkit.reports.html import page

    title, words = "Conformance of a pairing engine", sys.modules[__name__]
    return page("conform.html", title, run=conclusion, limit=FIDE_LIMIT, words=words)


def as_junit(conclusion: Conclusion) -> str:
    """A suite for each direction: a failed test for each group, or else one test that passed."""
    root = Element("testsuites", name="trfkit conform")
    for direction, totals in conclusion.tally.totals.items():
        groups = [group for group in conclusion.groups if group.direction is direction]
        name = f"{conclusion.system}.{direction}"
        counts = {"tests": str(len(groups) or 1), "failures": str(len(groups)), "errors": "0"}
        suite = SubElement(root, "testsuite", {"name": name, **counts})
        properties = SubElement(suite, "properties")
        for key, value in {
            "seed": conclusion.trial.seed,
            "events": totals.events,
            "rounds_checked": totals.rounds,
            "discrepancies": totals.discrepancies,
            "limit": FIDE_LIMIT,
            **{f"decided_by_{key}": times for key, times in conclusion.criteria.items()},
        }.items():
            SubElement(properties, "property", name=key, value=str(value))
        if not groups:
            SubElement(suite, "testcase", classname=name, name="no discrepancy")
        for group in groups:
            test = SubElement(suite, "testcase", classname=name, name=f"{group.kind} {group.rule}")
            heading = group_heading(conclusion, group)
            failure = SubElement(test, "failure", type=group.kind, message=heading)
            failure.text = group_text(conclusion, group)
    for key in "tests", "failures", "errors":
        root.set(key, str(sum(int(suite.attrib[key]) for suite in root)))
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, "unicode")}\n'


def _group_json(conclusion: Conclusion, group: Group) -> GroupJson:
    folder = conclusion.folder

    def case_json(case: Case, name: str) -> CaseJson:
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
        "trf": group.smallest.text,
        "commands": commands(conclusion, group),
        "cases": [case_json(case, case.name) for case in group.cases],
    }


def _boards_json(boards: Sequence[Board] | None) -> list[AnswerBoardJson] | None:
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


def _where(conclusion: Conclusion) -> str:
    if conclusion.folder:
        kept = "cases and reports" if conclusion.groups else "reports"
        return f" The {kept} are in {conclusion.folder}."
    return " Give --out FOLDER to keep the cases." if conclusion.groups else ""
