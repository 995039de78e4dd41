"""The findings of `lint`, and its rules, as text and JSON."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import Literal, NotRequired, TypedDict

from trfkit.linter.gravity import issues_of
from trfkit.linter.inspection import LintReport, LintTotals
from trfkit.linter.rules import RULES
from trfkit.model.finding import Finding, Severity
from trfkit.reports.data import FindingJson, findings_json
from trfkit.reports.terminal import finding_text, remedy_text, safe, table, wrap
from trfkit.text import count

_SHOWN_OF_A_RULE = 5


class RepairJson(TypedDict):
    """A field that is written anew, and the rule that this serves."""

    rule: str
    line: int
    subject: str
    old: str
    new: str


class LintJson(TypedDict):
    """One line for each file. It has every finding, notes included."""

    file: str
    status: Literal["passes", "fails", "invalid"]
    errors: int
    warnings: int
    findings: list[FindingJson]
    repairs: NotRequired[list[RepairJson]]


def as_table(report: LintReport, verbose: bool = False, diff: bool = False) -> str:
    """A file's repairs, its findings rule by rule, the gravest first, and its verdict.

    With `diff`, only the lines that the repairs change.
    """
    if diff:
        outcome = f"{count(len(report.repairs), 'repair')} can be made"
        if report.status == "invalid":
            outcome = f"invalid, so nothing is repaired: {issues_of(report.findings)[0].summary}"
        changes = map(safe, report.diff.split("\n")) if report.diff else ()
        return "\n".join([*changes, wrap(f"{report.file}: {outcome}", hanging="  ")])
    groups = [list(issue.findings) for issue in issues_of(report.findings)]
    groups.sort(key=lambda findings: findings[0].severity is not Severity.ERROR)
    if verbose:
        groups += ([found] for found in report.findings if found.severity is Severity.NOTE)
    lines = [line for findings in groups for line in _rule_text(findings, verbose)]
    counts = [count(n, severity) for severity in Severity if (n := report.count(severity))]
    verdict = f"{report.file}: {report.status}"
    if counts:
        verdict += f" ({', '.join(counts)})"
    if report.repairs:
        verdict += f", after {count(len(report.repairs), 'repair')}"
    return "\n".join([*repair_lines(report), *lines, wrap(verdict, hanging="  ")])


def repair_lines(report: LintReport) -> Iterator[str]:
    """A line for each repair that was made."""
    for rule, line, subject, old, new in report.repairs:
        change = f"'{old}' is now '{new}'" if old else f"now '{new}'"
        yield wrap(f"{report.file}:{line}: fixed: {subject}: {change} [{rule}]", hanging="  ")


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
    data: LintJson = {
        "file": report.file,
        "status": report.status,
        "errors": report.count(Severity.ERROR),
        "warnings": report.count(Severity.WARNING),
        "findings": findings_json(report.findings),
    }
    if report.repaired is not None:
        data["repairs"] = [
            {"rule": rule, "line": line, "subject": subject, "old": old, "new": new}
            for rule, line, subject, old, new in report.repairs
        ]
    return data


def brief_line(report: LintReport, strict: bool = False) -> tuple[int, str]:
    """A file that does not pass: how grave it is, and the rules that fail it, the gravest first."""
    failing = (Severity.ERROR, Severity.WARNING) if strict else (Severity.ERROR,)
    issues = issues_of(found for found in report.findings if found.severity in failing)
    rules = Counter(finding.rule for issue in issues for finding in issue.findings)
    why = ", ".join(f"{rule} ({times:,})" if times > 1 else rule for rule, times in rules.items())
    if _invalidates(first := issues[0].findings[0]):
        why = _coded(first).message
    return issues[0].gravity, wrap(f"{report.file}: {report.status}: {why}", hanging="  ")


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
    if totals.repaired:
        parts += f"; {totals.repaired:,} repaired"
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
