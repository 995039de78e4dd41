"""Checks in brief: a line for a file, the files that need a second look, and the totals."""

from bisect import insort
from collections import Counter
from collections.abc import Callable, Iterator

from trfkit.checker.report import CheckReport, Status, Totals
from trfkit.checker.triage import Concern, concern, urgency, warned_of
from trfkit.explain.kinds import ILLEGAL, KINDS
from trfkit.model.finding import Severity
from trfkit.reports.terminal import remedy_text, table, wrap
from trfkit.text import count, listed, rounds

MOST_OF_A_CONCERN = 100


class SecondLook:
    """The files under each concern. Unless it is `whole`, a long list is cut."""

    def __init__(self, whole: bool = False) -> None:
        self._whole = whole
        self._counts = Counter[Concern]()
        self._lines: dict[Concern, list[tuple[tuple[int, ...], str]]] = {c: [] for c in Concern}

    def add(self, report: CheckReport) -> None:
        """Note one more report. Of files that are equally urgent, the earlier comes first."""
        if found := concern(report):
            self._counts[found] += 1
            lines = self._lines[found]
            text = wrap(f"{report.file}: {reason(report)}", "  ", "    ")
            insort(lines, ((*urgency(report), self._counts[found]), text))
            if not self._whole:
                del lines[MOST_OF_A_CONCERN:]

    def blocks(self) -> Iterator[str]:
        """A heading and its files, for each concern that there is."""
        for each, lines in self._lines.items():
            if lines:
                block = [wrap(f"{each.value} ({count(self._counts[each], 'file')}):")]
                block += [text for _, text in lines]
                if left_out := self._counts[each] - len(lines):
                    block.append(f"  ... and {left_out:,} more; --verbose shows all.")
                yield "\n".join(block)


def outcome(report: CheckReport, system: str | None = None) -> str:
    """What became of a file, in a few words. `system` stands for the name of its system."""
    if report.status is Status.INVALID:
        return "invalid"
    if report.differing_rounds:
        words = f"differs in {rounds(report.differing_rounds)}"
    elif report.standings is Status.DIFFERS:
        words = f"pairings {'conform' if report.system else 'unchecked'}"
    else:
        words = str(report.status)
    if report.system:
        words += f" ({system or report.system}, {count(report.rounds_checked, 'round')} checked)"
    if report.standings is not Status.UNCHECKED:
        words += f"; standings {'differ' if report.rank_findings else 'conform'}"
    return words


def account_lines(report: CheckReport) -> list[str]:
    """The account in sentences: its causes, then what was made by hand, round by round."""
    lines = [
        f"{each.finding.message} {remedy_text(each.finding)}".strip() for each in report.account
    ]
    told = {cause.rule for cause in report.account}
    for other in report.causes:
        if other.rule not in told:
            lines.append(f"{other.message} {remedy_text(other)}")
    lines += [difference.change for difference in report.differences if difference.change]
    if lines and not report.search_complete:
        lines.append("The search ran out of its budget, so there may be a shorter account.")
    return lines


def reason(report: CheckReport) -> str:
    """What was found, in a line."""
    return "; ".join(_reasons(report))


def _reasons(report: CheckReport) -> Iterator[str]:
    if problems := [each for each in report.problems if each.severity is not Severity.NOTE]:
        first, *others = problems
        more = f" (and {count(len(others), 'more fault')})" if others else ""
        yield first.message + more
    if illegal := [finding for finding in report.findings if finding.kind == ILLEGAL]:
        rules = ", ".join(dict.fromkeys(verdict.rule for verdict in illegal))
        yield f"{ILLEGAL} ({rules}) in {rounds(sorted({each.round or 0 for each in illegal}))}"
    if left := report.unexplained_rounds:
        yield f"{rounds(left)} unexplained"
    for cause in report.account:
        source = "noted" if cause.noted else "possible cause"
        yield f"{source}: {cause.rule} ({rounds(cause.rounds)})"
    if by_hand := report.rounds_by_hand:
        yield f"possibly by hand: {rounds(by_hand)}"
    totals = sum(finding.rule == "team-total" for finding in report.rank_findings)
    if ranks := len(report.rank_findings) - totals:
        yield count(ranks, "wrong rank")
    if totals:
        yield count(totals, "impossible total")
    if not report.search_complete:
        yield "search cut short"
    if warnings := warned_of(report):
        yield f"warnings: {', '.join(warnings)}"


def totals_text(totals: Totals) -> str:
    """The closing summary: files by status and system, verdicts by kind and rule."""
    lines = [wrap(line, "", "  ") for line in totals_lines(totals)]
    if totals.verdicts and totals.files > 1:
        lines += ["", table(("System", "Kind", "Rule", "Findings"), verdict_rows(totals), "<<<>")]
    return "\n".join(lines)


def totals_lines(totals: Totals, title: Callable[[str], str] = str) -> Iterator[str]:
    """The totals in sentences. `title` gives the words for a system's name."""
    yield f"{count(totals.files, 'file')}: {_by_status(totals.statuses)}."
    differing = totals.rounds_differing
    checked = count(totals.rounds_checked, "round")
    yield f"{checked} checked, {differing:,} {'differs' if differing == 1 else 'differ'}."
    if totals.files == 1:
        return
    if differing:
        by_hand = totals.rounds_by_hand
        with_cause = differing - by_hand - totals.rounds_unexplained
        yield (
            f"Differing rounds: {with_cause:,} with a possible cause, {by_hand:,} "
            f"with a board or two by hand, {totals.rounds_unexplained:,} unexplained."
        )
    if totals.systems:
        yield f"Systems: {_by_name(totals.systems, title)}."
    if totals.standings[Status.UNCHECKED] < totals.files:
        yield f"Standings: {_by_status(totals.standings)}."
    if totals.causes:
        yield f"Possible causes: {_by_name(totals.causes)}."


def verdict_rows(totals: Totals) -> list[tuple[str, str, str, int]]:
    """System, kind, rule and count: the gravest kind first, and C2 before C10.

    The systems are kept apart, because each edition numbers its criteria in its own way.
    """
    gravity = {kind: place for place, kind in enumerate(KINDS)}
    rows = [(*verdict, amount) for verdict, amount in totals.verdicts.items()]
    return sorted(rows, key=lambda row: (row[0], gravity.get(row[1], 0), len(row[2]), row[2]))


def _by_status(statuses: Counter[Status]) -> str:
    def word(status: Status) -> str:
        return status if statuses[status] == 1 else status.removesuffix("s")

    shown = [s for s in Status if statuses[s] or s in (Status.CONFORMS, Status.DIFFERS)]
    return ", ".join(f"{statuses[status]:,} {word(status)}" for status in shown)


def _by_name(counts: Counter[str], title: Callable[[str], str] = str) -> str:
    return listed([f"{title(name)} ({count(n, 'file')})" for name, n in counts.most_common()])
