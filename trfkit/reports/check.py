"""Check reports as text and as JSON."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, TypeAlias, TypedDict, cast

from trfkit.checker.report import CheckReport, Difference, Status, Totals
from trfkit.model.result import Board
from trfkit.reports.check_summary import SecondLook, totals_text
from trfkit.reports.check_summary import outcome as outcome
from trfkit.reports.data import BoardJson, FindingJson, boards_json, findings_json
from trfkit.reports.terminal import remedy_text, safe, wrap

MOST_SHOWN = 12  # boards of a round, its verdicts, or wrong ranks
MOST_FILES_LISTED = 50  # of more, only those with something to say
_SIDE = 30  # columns for one player of a board

_StandingsStatus: TypeAlias = Literal["conforms", "differs", "unchecked"]


class DifferenceJson(TypedDict):
    """Only the boards that differ."""

    round: int
    recorded: list[BoardJson]
    prescribed: list[BoardJson]


class CheckJson(TypedDict):
    """One such object on a line for each file.

    `findings` are the verdicts on rounds, wrong ranks, and why a file is invalid or unchecked.
    `causes` are possible innocent reasons.
    """

    file: str
    status: Literal["conforms", "differs", "unchecked", "invalid"]
    system: str | None
    rounds_checked: int
    differing_rounds: list[int]
    standings: _StandingsStatus
    findings: list[FindingJson]
    differences: list[DifferenceJson]
    causes: list[FindingJson]
    warnings: list[FindingJson]


def as_json(report: CheckReport) -> CheckJson:
    """One file's line."""
    return {
        "file": report.file,
        "status": report.status.value,
        "system": report.system,
        "rounds_checked": report.rounds_checked,
        "differing_rounds": report.differing_rounds,
        "standings": cast(_StandingsStatus, report.standings.value),
        "findings": findings_json(report.findings),
        "differences": [
            {
                "round": difference.round,
                "recorded": boards_json(difference.recorded),
                "prescribed": boards_json(difference.prescribed),
            }
            for difference in report.differences
        ],
        "causes": findings_json(report.causes),
        "warnings": findings_json(report.warnings),
    }


def as_table(report: CheckReport, brief: bool = False, verbose: bool = False) -> str:
    """One file, with its totals."""
    return "".join(texts([report], 1, brief, verbose))


def as_html(report: CheckReport) -> str:
    """One file's page. It has a crosstable if the report kept one."""
    from trfkit.reports.check_page import check_page

    return check_page([report])


def texts(reports: Iterable[CheckReport], files: int, brief: bool, verbose: bool) -> Iterator[str]:
    """Each of so many files as it comes, then those that need a second look, then the totals."""
    second_look, totals = SecondLook(whole=verbose), Totals()
    all_listed = verbose or files <= MOST_FILES_LISTED
    for report in reports:
        second_look.add(report)
        totals.add(report)
        if not brief and (all_listed or report.differences or report.status is not Status.CONFORMS):
            yield report_text(report, verbose) + "\n"
    blocks = list(second_look.blocks()) if brief or files > 1 else []
    if blocks and not brief:
        yield "\n"
    for block in blocks:
        yield block + "\n\n"
    yield totals_text(totals)


def report_text(report: CheckReport, whole: bool = False) -> str:
    """A line for the file, then each difference. Long lists are cut unless `whole` is set."""
    most = None if whole else MOST_SHOWN
    blocks = [wrap(f"{report.file}: {outcome(report)}", "", "  ")]
    if report.status is not Status.INVALID:
        for problem in report.problems:
            blocks[0] += "\n" + wrap(f"{problem.message}. {remedy_text(problem)}", "  ")
    blocks += ["\n".join(_round_lines(each, report.names, most)) for each in report.differences]
    if report.rank_findings:
        ranks = [wrap(f"Standings: {each.message}", "  ", "    ") for each in report.rank_findings]
        blocks.append("\n".join(_cut(ranks, most, "  ")))
    blocks += [wrap(f"{cause.message} {remedy_text(cause)}", "  ") for cause in report.causes]
    return "\n\n".join(blocks) + "\n" if len(blocks) > 1 else blocks[0]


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
