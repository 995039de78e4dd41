"""Check reports as text and as JSON."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from trfkit.checker.report import CheckReport, Difference, Status, Totals
from trfkit.explain.kinds import KINDS
from trfkit.model.result import Board
from trfkit.reports.data import finding_json
from trfkit.reports.terminal import safe, table, wrap
from trfkit.text import count, listed, rounds

MOST_SHOWN = 12  # boards of a round, its verdicts, or wrong ranks
_SIDE = 30  # columns for one player of a board


def report_json(report: CheckReport) -> dict[str, object]:
    """One file's line of `check --format json`."""
    return {
        "file": report.file,
        "status": report.status,
        "system": report.system,
        "rounds_checked": report.rounds_checked,
        "differing_rounds": report.differing_rounds,
        "standings": report.standings,
        "findings": [finding_json(finding) for finding in report.findings],
        "differences": [
            {
                "round": difference.round,
                "recorded": boards_json(difference.recorded),
                "prescribed": boards_json(difference.prescribed),
            }
            for difference in report.differences
        ],
        "causes": [finding_json(cause) for cause in report.causes],
        "warnings": [finding_json(warning) for warning in report.warnings],
    }


def boards_json(boards: Iterable[Board]) -> list[dict[str, int | None]]:
    """Boards by starting numbers; `black` is null for the bye."""
    return [{"white": white, "black": black or None} for white, black in boards]


def outcome(report: CheckReport) -> str:
    """What became of a file, in a few words."""
    if report.status is Status.INVALID:
        return "invalid"
    if report.differing_rounds:
        words = f"differs in {rounds(report.differing_rounds)}"
    elif report.standings is Status.DIFFERS:
        words = f"pairings {'conform' if report.system else 'unchecked'}"
    else:
        words = str(report.status)
    if report.system:
        words += f" ({report.system}, {count(report.rounds_checked, 'round')} checked)"
    if report.standings is not Status.UNCHECKED:
        words += f"; standings {'differ' if report.rank_findings else 'conform'}"
    return words


def report_text(report: CheckReport, whole: bool = False) -> str:
    """A line for the file, then each difference. Long lists are cut unless `whole` is set."""
    most = None if whole else MOST_SHOWN
    blocks = [wrap(f"{report.file}: {outcome(report)}", "", "  ")]
    if report.status is not Status.INVALID:
        for problem in report.problems:
            blocks[0] += "\n" + wrap(f"{problem.message}. {problem.remedy}", "  ")
    blocks += ["\n".join(_round_lines(each, report.names, most)) for each in report.differences]
    if report.rank_findings:
        ranks = [wrap(f"Standings: {each.message}", "  ", "    ") for each in report.rank_findings]
        blocks.append("\n".join(_cut(ranks, most, "  ")))
    blocks += [wrap(f"{cause.message} {cause.remedy}", "  ") for cause in report.causes]
    return "\n\n".join(blocks) + "\n" * (len(blocks) > 1)


def totals_text(totals: Totals) -> str:
    """The closing summary: files by status and system, verdicts by kind and rule."""
    lines = [wrap(line, "", "  ") for line in totals_lines(totals)]
    if totals.verdicts and totals.files > 1:
        lines += ["", table(("System", "Kind", "Rule", "Findings"), verdict_rows(totals), "<<<>")]
    return "\n".join(lines)


def totals_lines(totals: Totals) -> Iterator[str]:
    """The totals in sentences."""
    yield f"{count(totals.files, 'file')}: {_by_status(totals.statuses)}."
    differing = totals.rounds_differing
    checked = count(totals.rounds_checked, "round")
    yield f"{checked} checked, {differing:,} {'differs' if differing == 1 else 'differ'}."
    if totals.files == 1:
        return
    if totals.systems:
        yield f"Systems: {_by_name(totals.systems)}."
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


def _by_name(counts: Counter[str]) -> str:
    return listed([f"{name} ({count(amount, 'file')})" for name, amount in counts.most_common()])


def _round_lines(
    difference: Difference, names: Mapping[int, str], most: int | None
) -> Iterator[str]:
    verdicts = [wrap(verdict.message, "  ") for verdict in difference.verdicts]
    yield from _cut(verdicts, most, "  ") or [f"  Round {difference.round}:"]
    for label, boards in ("Recorded", difference.recorded), ("Prescribed", difference.prescribed):
        rows = _cut([board_text(board, names) for board in boards], most, "")
        for place, row in enumerate(rows):
            yield f"    {'' if place else label:<10} {row}"


def board_text(board: Board, names: Mapping[int, str]) -> str:
    """White, then Black, with numbers and names in columns."""

    def side(number: int) -> str:
        text = f"{number:>4} {safe(names[number])}" if number else "     bye"
        return text.ljust(_SIDE) if len(text) <= _SIDE else text[: _SIDE - 1] + "~"

    return f"{side(board.white)} - {side(board.black)}".rstrip()


def _cut(lines: list[str], most: int | None, indent: str) -> list[str]:
    if most is None or len(lines) <= most + 1:
        return lines
    return [*lines[:most], f"{indent}... and {len(lines) - most:,} more; --verbose shows all."]
