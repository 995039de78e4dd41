"""Applying the rules to an event, or to one file of a batch."""

from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass

from trfkit.batch.pool import BatchFile
from trfkit.linter.report import Report
from trfkit.linter.rules import RULES, chosen_rules
from trfkit.model.errors import InvalidInputError, TrfkitError
from trfkit.model.finding import Finding, Severity
from trfkit.model.tournament import Tournament
from trfkit.trf import dumps
from trfkit.trf.reading.reader import examine
from trfkit.trf.source import TrfSource


@dataclass(frozen=True)
class LintReport:
    """A file's findings, by line. `exit_code` is 1 if it fails a rule, and 3 or more if invalid."""

    file: str
    findings: tuple[Finding, ...]
    exit_code: int

    @property
    def status(self) -> str:
        """`passes`, `fails` or `invalid`."""
        return {0: "passes", 1: "fails"}.get(self.exit_code, "invalid")

    def count(self, severity: Severity) -> int:
        """How many findings have this severity."""
        return sum(finding.severity is severity for finding in self.findings)


def lint(event: Tournament, select: Iterable[str] = (), ignore: Iterable[str] = ()) -> LintReport:
    """Check an event as a rating report. `select` and `ignore` name rules, or groups of them."""
    return _report(examine(dumps(event), event.file), chosen_rules(select, ignore), strict=False)


@dataclass(frozen=True)
class LintJob:
    """The settings of a run. With `strict`, a warning fails a file too."""

    codes: Set[str]
    strict: bool = False

    def __call__(self, file: BatchFile) -> LintReport:
        try:
            return _report(examine(file.read(), file.name), self.codes, self.strict)
        except TrfkitError as error:
            return LintReport(file.name, error.findings, error.exit_code)


def _report(source: TrfSource, codes: Set[str], strict: bool) -> LintReport:
    # What makes a file invalid cannot be ignored: the other rules have seen only part of it.
    read = [f for f in source.every_finding if f.rule in codes or f.severity is Severity.ERROR]
    findings = sorted([*read, *_breaches(source, codes)], key=lambda finding: finding.line or 0)
    failing = (Severity.ERROR, Severity.WARNING) if strict else (Severity.ERROR,)
    exit_code = int(any(finding.severity in failing for finding in findings))
    if any(finding.severity is Severity.ERROR for finding in read):
        exit_code = InvalidInputError.exit_code
    return LintReport(source.file, tuple(findings), exit_code)


def _breaches(source: TrfSource, codes: Set[str]) -> Iterator[Finding]:
    report = Report(source)
    for rule in RULES.values():
        for fault in rule.check(report) if rule.check and rule.code in codes else ():
            line = next((record.line for record in source.all_of(fault.record)), None)
            yield source.locate(
                Finding(
                    rule.code, rule.severity, fault.message, rule.remedy,
                    line=line, round=fault.round, players=fault.players,
                )
            )  # fmt: skip
