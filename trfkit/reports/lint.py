"""The findings of `lint`, and its rules, as text and JSON."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import Literal, TypedDict

from trfkit.linter.inspection import LintReport, LintTotals
from trfkit.linter.rules import RULES
from trfkit.model.finding import Finding, Severity
from trfkit.reports.data import FindingJson, findings_json
from trfkit.reports.terminal import finding_text, remedy_text, table, wrap
from trfkit.text import count

_SHOWN_OF_A_RULE = 5


class LintJson(TypedDict):
    """One line for each file. It has every finding, notes included."""

    file: str
    status: Literal["passes", "fails", "invalid"]
    errors: int
    warnings: int
    findings: list[FindingJson]


def as_table(report: LintReport, verbose: bool = False) -> str:
    """A file's findings rule by rule, errors first, and its verdict."""
    by_rule: dict[tuple[Severity, str], list[Finding]] = {}
    for finding in sorted(report.findings, key=_urgency):
        if verbose or finding.severity is not Severity.NOTE:
            by_rule.setdefault((finding.severity, finding.rule), []).append(finding)
    lines = [line for findings in by_rule.values() for line in _rule_text(findings, verbose)]
    counts = [count(n, severity) for severity in Severity if (n := report.count(severity))]
    verdict = f"{report.file}: {report.status}"
    if counts:
        verdict += f" ({', '.join(counts)})"
    return "\n".join([*lines, wrap(verdict, hanging="  ")])


def _urgency(finding: Finding) -> tuple[int, bool]:
    return list(Severity).index(finding.severity), not _invalidates(finding)


def _invalidates(finding: Finding) -> bool:
    return finding.rule not in RULES or RULES[finding.rule].group == "invalid"


def _rule_text(findings: list[Finding], verbose: bool) -> Iterator[str]:
    if _invalidates(findings[0]):  # each with its line and its own remedy
        yield from (finding_text(_coded(finding)) for finding in findings)
        return
    shown = findings if verbose else findings[:_SHOWN_OF_A_RULE]
    yield from (
        finding_text(replace(_coded(finding), text="", remedy="", setting="")) for finding in shown
    )
    if len(shown) < len(findings):
        yield f"  ... and {len(findings) - len(shown):,} more; --verbose lists them all."
    if findings[0].remedy:
        yield wrap(remedy_text(findings[0]), "  ")


def _coded(finding: Finding) -> Finding:
    return replace(finding, message=f"{finding.message} [{finding.rule}]")


def as_json(report: LintReport) -> LintJson:
    """A file's line of JSON."""
    return {
        "file": report.file,
        "status": report.status,
        "errors": report.count(Severity.ERROR),
        "warnings": report.count(Severity.WARNING),
        "findings": findings_json(report.findings),
    }


def brief_text(report: LintReport, strict: bool = False) -> str:
    """A file that does not pass, with the rules that fail it, or with what makes it invalid."""
    failing = (Severity.ERROR, Severity.WARNING) if strict else (Severity.ERROR,)
    findings = sorted((f for f in report.findings if f.severity in failing), key=_urgency)
    rules = Counter(finding.rule for finding in findings)
    why = ", ".join(f"{rule} ({times:,})" if times > 1 else rule for rule, times in rules.items())
    if _invalidates(findings[0]):
        why = _coded(findings[0]).message
    return wrap(f"{report.file}: {report.status}: {why}", hanging="  ")


def totals_text(totals: LintTotals) -> str:
    """In how many files each rule found an error or a warning; then the files by status."""
    by_frequency = sorted(totals.files_by_rule.items(), key=lambda item: (-item[1], item[0]))
    rows = [
        (severity, rule, files)
        for wanted in (Severity.ERROR, Severity.WARNING)
        for (severity, rule), files in by_frequency
        if severity is wanted
    ]
    tally = totals.statuses
    parts = f"{tally['passes']:,} pass, {tally['fails']:,} fail, {tally['invalid']:,} invalid"
    rules = f"\n{table(('Severity', 'Rule', 'Files'), rows, '<<>')}\n\n" if rows else ""
    return f"{rules}{count(tally.total(), 'file')}: {parts}"


def rules_text() -> str:
    """Every rule, by group, for the terminal."""
    lines = []
    for group, rules in groupby(RULES.values(), lambda rule: rule.group):
        lines.append(group)
        for rule in rules:
            head = f"  {rule.code:<20}{rule.severity:<9}"
            lines.append(wrap(rule.summary.replace("`", ""), head, " " * len(head)))
    return "\n".join(lines)
