"""A conformance run as a page, as JUnit XML, and as the files of its folder."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from trfkit.conformance.run import CHECKPOINT, Conclusion
from trfkit.conformance.tally import FIDE_LIMIT
from trfkit.reports import conform
from trfkit.reports.boards import pairs_text
from trfkit.reports.data import json_line
from trfkit.reports.html import page

_REPORTS = ("report.json", "report.html", "junit.xml")
_CASE_FILE = re.compile(
    r"(pairer|checker|generator)-[^/]+/"
    r"(smallest\.trf|(verdict|engine|trfkit)\.txt|event-[0-9]+(-round-[0-9]+)?\.trfx)"
)


def report_html(conclusion: Conclusion, folder: Path | None) -> str:
    """One self-contained page."""
    return page(
        "conform.html",
        "Conformance of a pairing engine",
        run=conclusion,
        folder=folder,
        limit=FIDE_LIMIT,
        words=conform,
    )


def report_junit(conclusion: Conclusion, folder: Path | None) -> str:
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
            heading = conform.group_heading(conclusion, group)
            failure = SubElement(test, "failure", type=group.kind, message=heading)
            failure.text = conform.group_text(conclusion, group, folder)
    for key in "tests", "failures", "errors":
        root.set(key, str(sum(int(suite.attrib[key]) for suite in root)))
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, "unicode")}\n'


def folder_files(conclusion: Conclusion, folder: Path) -> Iterator[tuple[Path, bytes]]:
    """The three reports, and a folder for each group."""
    json = json_line(conform.report_json(conclusion, folder)) + "\n"
    reports = json, report_html(conclusion, folder), report_junit(conclusion, folder)
    texts = {folder / name: text for name, text in zip(_REPORTS, reports)}
    for group in conclusion.groups:
        place, smallest = folder / group.name, group.smallest
        texts[place / "verdict.txt"] = conform.group_text(conclusion, group, folder, None) + "\n"
        for name, boards in ("engine.txt", smallest.answer), ("trfkit.txt", smallest.prescribed):
            if boards is not None:
                texts[place / name] = pairs_text(boards)
        cases = {conform.SMALLEST: smallest} | {conform.case_name(c): c for c in group.cases}
        # A generator that fails leaves no file.
        yield from ((place / name, case.content) for name, case in cases.items() if case.trf)
    yield from ((path, text.encode(errors="backslashreplace")) for path, text in texts.items())


def files_of_a_run(folder: Path) -> list[Path]:
    """The files in a folder that a run would have written, and no others."""
    top = [folder / name for name in (CHECKPOINT, *_REPORTS)]
    below = [p for p in folder.glob("*/*") if _CASE_FILE.fullmatch(f"{p.parent.name}/{p.name}")]
    return [path for path in top + below if path.is_file()]
