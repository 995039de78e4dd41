"""A conformance run for the terminal, as JSON, as a page and as JUnit XML."""

from collections.abc import Iterator, Sequence
from typing import Literal, TypedDict
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from trfkit import __version__
from trfkit.conformance.folder import SMALLEST
from trfkit.conformance.run import Conclusion
from trfkit.conformance.tally import FIDE_LIMIT, Case, Class, Direction, Group, Verdict
from trfkit.model.result import Board
from trfkit.reports import conform_words as words
from trfkit.reports.data import (
    BoardJson,
    FindingJson,
    boards_json,
    defined_as,
    finding_json,
    findings_json,
)
from trfkit.reports.terminal import safe, table, wrap
from trfkit.text import count


@defined_as("boards")
class AnswerBoardJson(BoardJson):
    """One of an answer's boards. `black` is null for the bye."""


@defined_as("case")
class CaseJson(TypedDict):
    """One discrepancy. Boards are empty if no legal pairing exists, and null without an answer.

    `stderr` is the end of the engine's standard error. `sums` shows trfkit's tie-break values.
    """

    event: int
    entrants: int
    file: str | None
    finding: FindingJson
    answer: list[AnswerBoardJson] | None
    prescribed: list[AnswerBoardJson] | None
    stderr: str
    sums: list[str]


class MergedJson(TypedDict):
    """Discrepancies with another verdict and the same cause. The group's count includes them."""

    kind: str
    rule: str
    count: int


class PlaceJson(TypedDict):
    """Where a discrepancy was found. The first 5,000 of each verdict are listed."""

    event: int
    round: int | None


class GroupJson(TypedDict):
    """Discrepancies that are alike. `cases` are the 20 smallest, as they were found.

    `trf` is the file of the smallest case, and `irregularities` names those that are left in it.
    The `commands` repeat it; there are none if the run has no folder.
    """

    direction: Direction
    kind: str
    rule: str
    count: int
    fide_class: Class
    cause: str | None
    merged: list[MergedJson]
    places: list[PlaceJson]
    smallest: CaseJson
    irregularities: list[str]
    trf: str
    commands: list[str]
    cases: list[CaseJson]


class DirectionJson(TypedDict):
    """The sums of one direction. Differing `readings` are not among the `discrepancies`.

    `within_limit` compares their count with FIDE's limit. `verdict` judges their rate, and is
    `pass` only after 50,000 events.
    """

    direction: Direction
    events: int
    rounds_checked: int
    events_differing: int
    discrepancies: int
    within_limit: bool
    verdict: Verdict
    readings: int
    planted_faults: int


class ConclusionJson(TypedDict):
    """`events` and FIDE's `limit` are for each direction.

    A discrepancy is a round that differs, or a file that failed as a whole. `criteria` counts the
    brackets that each criterion decided, and `articles` the boards or the events in which a colour
    rule or a tie-break did. `left_out` is what the dialect could not tell the engine.
    """

    status: Literal["conforms", "differs"]
    verdict: Verdict
    engine: str
    engine_version: str | None
    version: str
    system: str
    dialect: str
    seed: int
    events: int
    discrepancies: int
    limit: int
    directions: list[DirectionJson]
    groups: list[GroupJson]
    criteria: dict[str, int]
    articles: dict[str, int]
    left_out: list[str]
    warnings: list[FindingJson]


def as_table(conclusion: Conclusion) -> str:
    """The totals, each group with its smallest case, what was exercised, and the outcome."""
    trial, totals = conclusion.trial, conclusion.tally.totals
    rows = [
        (
            words.TESTED[direction],
            f"{t.events:,}",
            f"{t.rounds:,}",
            f"{t.discrepancies:,}",
            t.verdict,
        )
        for direction, t in totals.items()
    ]
    terms = f"System {conclusion.system}, dialect {trial.dialect}, seed {trial.seed}."
    planted = sum(each.planted for each in totals.values())
    notes = [f"The checker also got {count(planted, 'planted fault')}."] if planted else []
    parts = [
        f"Engine: {safe(words.engine_line(conclusion))}\n{wrap(terms)}",
        table(("Tested", "Events", "Rounds", "Discrepancies", "Verdict"), rows, "<>>><"),
        "\n".join(map(wrap, [*notes, *words.remarks(conclusion)])),
        *(words.group_text(conclusion, group) for group in conclusion.groups),
        "\n".join(_coverage_lines(conclusion)),
        wrap(words.outcome(conclusion) + _where(conclusion)),
    ]
    return "\n\n".join(filter(None, parts))


def as_json(conclusion: Conclusion) -> ConclusionJson:
    """The whole report. Files are named only if the run has a folder."""
    trial = conclusion.trial
    return {
        "status": "conforms" if conclusion.conforms else "differs",
        "verdict": conclusion.verdict,
        "engine": words.engine_line(conclusion),
        "engine_version": conclusion.version or None,
        "version": __version__,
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
                "verdict": totals.verdict,
                "readings": totals.readings,
                "planted_faults": totals.planted,
            }
            for direction, totals in conclusion.tally.totals.items()
        ],
        "groups": [_group_json(conclusion, group) for group in conclusion.groups],
        "criteria": conclusion.criteria,
        "articles": words.articles_covered(conclusion),
        "left_out": list(conclusion.tally.left_out),
        "warnings": findings_json(conclusion.findings),
    }


def as_html(conclusion: Conclusion) -> str:
    """One self-contained page. That of a dossier also lists every discrepancy."""
    from trfkit.reports.html import page

    title = "Test dossier" if conclusion.trial.dossier else "Conformance of a pairing program"
    return page("conform.html", title, run=conclusion, words=words)


def as_junit(conclusion: Conclusion) -> str:
    """A suite for each direction: a failed test for each group, or else one test that passed."""
    root = Element("testsuites", name="trfkit conform")
    for direction, totals in conclusion.tally.totals.items():
        groups = [group for group in conclusion.faults if group.direction is direction]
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
            heading = words.group_heading(conclusion, group)
            failure = SubElement(test, "failure", type=group.kind, message=heading)
            failure.text = words.group_text(conclusion, group)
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
            "stderr": case.stderr,
            "sums": list(case.sums),
        }

    return {
        "direction": group.direction,
        "kind": group.kind,
        "rule": group.rule,
        "count": group.count,
        "fide_class": group.fide_class,
        "cause": group.cause or None,
        "merged": [{"kind": k, "rule": r, "count": times} for k, r, times in group.merged],
        "places": [{"event": event, "round": round or None} for event, round in group.places],
        "smallest": case_json(group.smallest, SMALLEST),
        "irregularities": list(group.irregularities),
        "trf": group.smallest.text,
        "commands": words.commands(conclusion, group),
        "cases": [case_json(case, case.name) for case in group.cases],
    }


def _boards_json(boards: Sequence[Board] | None) -> list[AnswerBoardJson] | None:
    return None if boards is None else boards_json(boards)


def _coverage_lines(conclusion: Conclusion) -> Iterator[str]:
    articles = words.articles_covered(conclusion)
    if used := [f"{name}={times}" for name, times in conclusion.criteria.items() if times]:
        yield wrap(f"Brackets decided by each criterion: {' '.join(used)}", hanging="  ")
    if used := [f"{name.partition(' ')[2]}={times}" for name, times in articles.items() if times]:
        yield wrap(f"Colours or ties decided by each article: {' '.join(used)}", hanging="  ")
    if unused := [name for name, times in (conclusion.criteria | articles).items() if not times]:
        yield wrap(f"Not exercised: {', '.join(unused)}.", hanging="  ")


def _where(conclusion: Conclusion) -> str:
    if conclusion.folder:
        kept = "cases and reports" if conclusion.groups else "reports"
        return f" The {kept} are in {conclusion.folder}."
    return " Give --out FOLDER to keep the cases." if conclusion.groups else ""
