"""Which files of a check need a second look, the most urgent first, and why."""

from collections import Counter
from collections.abc import Iterator
from enum import Enum

from trfkit.checker.report import BY_HAND, OLDER_RULES, CheckReport, Status
from trfkit.explain.kinds import ILLEGAL, KINDS
from trfkit.model.finding import Severity
from trfkit.reports.terminal import wrap
from trfkit.text import count, listed, rounds

MOST_OF_A_CONCERN = 100


class Concern(Enum):
    """What is gravest about a file. The value heads its list."""

    INVALID = "Invalid"
    ILLEGAL = "An absolute rule is broken"
    UNEXPLAINED = "Not paired as prescribed, and no cause was found"
    RANKS = "The ranks do not follow the tie-breaks"
    EXPLAINED = "Not paired as prescribed, but there is a possible cause"
    OLD = "Not paired as prescribed, but older than the rules that trfkit has"
    UNCHECKED = "The pairings could not be checked"
    WARNED = "Paired as prescribed, with warnings"


def concern(report: CheckReport) -> Concern | None:
    """None for a file that conforms without a warning."""
    if report.status is Status.INVALID:
        return Concern.INVALID
    if report.status is Status.CONFORMS:
        return Concern.WARNED if _warnings(report) else None
    # A cause that was replayed clears every round, even an illegal one. A note clears its own.
    replayed = any(cause.rule != BY_HAND for cause in report.causes)
    noted = {cause.round for cause in report.causes}
    explained = replayed or noted.issuperset(report.differing_rounds)
    old = any(warning.rule == OLDER_RULES for warning in report.warnings)
    if not replayed and any(finding.kind == ILLEGAL for finding in report.findings):
        return Concern.ILLEGAL
    if not explained and not old:
        return Concern.UNEXPLAINED
    if report.rank_findings:
        return Concern.RANKS
    if report.differing_rounds:
        return Concern.EXPLAINED if explained else Concern.OLD
    return Concern.UNCHECKED


def _warnings(report: CheckReport) -> list[str]:
    rules = (found.rule for found in report.warnings if found.severity is Severity.WARNING)
    return [rule for rule in dict.fromkeys(rules) if rule != OLDER_RULES]


def urgency(report: CheckReport) -> int:
    """A sort key that puts the gravest concern first, and files that conform last."""
    return [*Concern, None].index(concern(report))


def reason(report: CheckReport) -> str:
    """What was found, in a line."""
    return "; ".join(_reasons(report))


def _reasons(report: CheckReport) -> Iterator[str]:
    if report.problems:
        others = len(report.problems) - 1
        yield report.problems[0].message + f" (and {count(others, 'more fault')})" * bool(others)
    for kind in KINDS:
        verdicts = [finding for finding in report.findings if finding.kind == kind]
        if verdicts:
            rules = ", ".join(dict.fromkeys(verdict.rule for verdict in verdicts))
            when = rounds(sorted({verdict.round or 0 for verdict in verdicts}))
            yield f"{kind} ({rules}) in {when}" if kind == ILLEGAL else f"{kind} in {when}"
    if report.rank_findings:
        yield count(len(report.rank_findings), "wrong rank")
    if report.causes:
        causes = list(dict.fromkeys(cause.rule for cause in report.causes))
        yield f"possible cause: {listed(causes, 'or')}"
    if warnings := _warnings(report):
        yield f"warnings: {', '.join(warnings)}"


class SecondLook:
    """The files under each concern. Unless it is `whole`, a long list is cut."""

    def __init__(self, whole: bool = False) -> None:
        self._whole = whole
        self._counts = Counter[Concern]()
        self._lines: dict[Concern, list[str]] = {each: [] for each in Concern}

    def add(self, report: CheckReport) -> None:
        """Note one more report."""
        if found := concern(report):
            self._counts[found] += 1
            if self._whole or self._counts[found] <= MOST_OF_A_CONCERN:
                self._lines[found].append(wrap(f"{report.file}: {reason(report)}", "  ", "    "))

    def blocks(self) -> Iterator[str]:
        """A heading and its files, for each concern that there is."""
        for each, lines in self._lines.items():
            if lines:
                left_out = self._counts[each] - len(lines)
                more = [f"  ... and {left_out:,} more; --verbose shows all."] * bool(left_out)
                heading = f"{each.value} ({count(self._counts[each], 'file')}):"
                yield "\n".join([wrap(heading), *lines, *more])
