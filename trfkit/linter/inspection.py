"""Applying the rules to a file."""

from collections import Counter
from collections.abc import Iterator, Set
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from trfkit.linter.report import Report
from trfkit.linter.rules import RULES
from trfkit.model.errors import InvalidInputError
from trfkit.model.finding import Finding, Severity
from trfkit.sheets.rating_list import RatingList
from trfkit.trf.source import TrfSource
from trfkit.trf.text import GUESSED


class Repair(NamedTuple):
    """A field that was written anew, such as `the start date`, and the rule that this serves."""

    rule: str
    line: int
    subject: str
    old: str
    new: str


@dataclass(frozen=True)
class LintReport:
    """A file's findings, by line. `exit_code` is 1 if it fails a rule, and 3 or more if invalid.

    If repairs were asked for, `repaired` is the file's content after them, and `diff` shows them.
    """

    file: str
    findings: tuple[Finding, ...]
    exit_code: int
    repairs: tuple[Repair, ...] = ()
    repaired: bytes | None = field(default=None, repr=False)
    diff: str = field(default="", repr=False)

    @property
    def status(self) -> Literal["passes", "fails", "invalid"]:
        """The verdict, in a word."""
        if self.exit_code > 1:
            return "invalid"
        return "fails" if self.exit_code else "passes"

    def count(self, severity: Severity) -> int:
        """How many findings have this severity."""
        return sum(finding.severity is severity for finding in self.findings)


class LintTotals:
    """The sum of many reports: the files by status, and by the rules that found something."""

    def __init__(self) -> None:
        self.exit_code = self.repaired = 0
        self.statuses = Counter[str]()
        self.files_by_rule = Counter[tuple[Severity, str]]()

    def add(self, report: LintReport) -> None:
        """Count one more report."""
        self.exit_code = max(self.exit_code, report.exit_code)
        self.repaired += bool(report.repairs)
        self.statuses[report.status] += 1
        self.files_by_rule.update({(found.severity, found.rule) for found in report.findings})


def inspect(
    source: TrfSource, codes: Set[str], strict: bool = False, rating_list: RatingList | None = None
) -> LintReport:
    """Apply the rules with these codes. With `strict`, a warning fails the file too."""
    # What makes a file invalid cannot be ignored: the other rules have seen only part of it.
    read = [f for f in source.every_finding if f.rule in codes or f.severity is Severity.ERROR]
    findings = sorted(
        [*read, *_breaches(Report(source, rating_list), codes)],
        key=lambda finding: finding.line or 0,
    )
    if source.from_json:
        findings = [replace(finding, line=None, text="") for finding in findings]
    failing = (Severity.ERROR, Severity.WARNING) if strict else (Severity.ERROR,)
    exit_code = int(any(f.severity in failing and f.rule != GUESSED for f in findings))
    if any(finding.severity is Severity.ERROR for finding in read):
        exit_code = InvalidInputError.exit_code
    return LintReport(source.file, tuple(findings), exit_code)


def _breaches(report: Report, codes: Set[str]) -> Iterator[Finding]:
    source = report.source
    for rule in RULES.values():
        for fault in rule.check(report) if rule.check and rule.code in codes else ():
            line = fault.line or source.line_of(fault.record)
            yield source.locate(
                Finding(
                    rule.code, rule.severity, fault.message, rule.remedy,
                    line=line, round=fault.round, players=fault.players, kind=fault.kind,
                )
            )  # fmt: skip
