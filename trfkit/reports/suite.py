"""A program's scorecard in the conformance suite."""

from collections import Counter
from itertools import groupby
from typing import Literal, TypedDict
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from trfkit.conformance.suite import Scorecard
from trfkit.reports.terminal import safe, table, wrap
from trfkit.text import count


class ArticleJson(TypedDict):
    """The cases of one article."""

    article: str
    passed: int
    cases: int


class MarkJson(TypedDict):
    """One case. `fault` says what the program got wrong, and is null if it passed."""

    name: str
    article: str
    fault: str | None
    stderr: str


class ScorecardJson(TypedDict):
    """`suite` is its version. `left_out` names the cases that the program was not given."""

    status: Literal["conforms", "differs"]
    suite: str
    engine: str
    passed: int
    articles: list[ArticleJson]
    cases: list[MarkJson]
    left_out: list[str]


def as_table(card: Scorecard) -> str:
    """A line for each article, then each failure."""
    scores = card.by_article()
    rows = [
        (article, names, f"{passed}/{cases}", "" if passed == cases else "FAILS")
        for article, names in _case_names(card).items()
        for passed, cases in [scores[article]]
    ]
    failures = [
        wrap(f"{mark.case.name} ({mark.case.article}): {mark.fault}.", "", "  ")
        + f"\n{wrap(mark.case.about, '  ')}"
        for mark in card.failures
    ]
    parts = [
        f"Engine: {safe(card.engine)}",
        table(("Article", "Cases", "Passed", ""), rows, "<<><"),
        "\n".join(failures),
        "\n".join(map(wrap, filter(None, [_left_out(card), _outcome(card)]))),
    ]
    return "\n\n".join(filter(None, parts))


def as_json(card: Scorecard) -> ScorecardJson:
    """The same for a program."""
    return {
        "status": "conforms" if card.conforms else "differs",
        "suite": card.version,
        "engine": card.engine,
        "passed": len(card.marks) - len(card.failures),
        "articles": [
            {"article": article, "passed": passed, "cases": cases}
            for article, (passed, cases) in card.by_article().items()
        ],
        "cases": [
            {
                "name": m.case.name,
                "article": m.case.article,
                "fault": m.fault or None,
                "stderr": m.stderr,
            }
            for m in card.marks
        ],
        "left_out": [case.name for case in card.left_out],
    }


def as_html(card: Scorecard) -> str:
    """One self-contained page."""
    from trfkit.reports.html import page

    words = {"outcome": _outcome(card), "left_out": _left_out(card)}
    return page("conform_suite.html", "Conformance scorecard", card=card, **words)


def as_junit(card: Scorecard) -> str:
    """A suite for each folder, and a test for each case."""
    root = Element("testsuites", tests=str(len(card.marks)), failures=str(len(card.failures)))
    for folder, group in groupby(card.marks, lambda mark: mark.case.folder):
        marks = list(group)
        failed = sum(bool(mark.fault) for mark in marks)
        suite = SubElement(
            root, "testsuite", name=folder, tests=str(len(marks)), failures=str(failed)
        )
        for mark in marks:
            test = SubElement(suite, "testcase", classname=mark.case.article, name=mark.case.name)
            if mark.fault:
                SubElement(test, "failure", message=safe(mark.fault)).text = mark.case.about
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, "unicode")}\n'


def _case_names(card: Scorecard) -> dict[str, str]:
    names: dict[str, list[str]] = {}
    for mark in card.marks:
        names.setdefault(mark.case.article, []).append(mark.case.name.partition("/")[2])
    return {article: " ".join(own) for article, own in names.items()}


def _left_out(card: Scorecard) -> str:
    if not card.left_out:
        return ""
    folders = Counter(case.folder for case in card.left_out)
    return (
        f"Not given: {', '.join(f'{name} ({cases})' for name, cases in folders.items())}. "
        "For them, add --system all, --direction pairer,standings or --dialect trf26."
    )


def _outcome(card: Scorecard) -> str:
    passed = len(card.marks) - len(card.failures)
    return f"Suite {card.version}: {passed} of {count(len(card.marks), 'case')} passed."
