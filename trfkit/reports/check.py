"""Check reports as text and as JSON."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, TypeAlias, TypedDict, cast

from trfkit.checker.report import CheckReport, Difference, Status, Totals
from trfkit.model.result import Board
from trfkit.reports.check_summary import SecondLook, account_lines, totals_text
from trfkit.reports.check_summary import outcome as outcome
from trfkit.reports.data import BoardJson, FindingJson, boards_json, finding_json, findings_json
from trfkit.reports.terminal import remedy_text, safe, wrap

MOST_SHOWN = 12  # boards of a round, its verdicts, or wrong ranks
MOST_FILES_LISTED = 50  # of more, only those with something to say
_SIDE = 30  # columns for one player of a board

_StandingsStatus: TypeAlias = Literal["conforms", "differs", "unchecked"]


class DifferenceJson(TypedDict):
    """Only the boards that differ.

    `by_hand` has the fewest boards that, if made by hand, let the others follow under the account:
    none if the account suffices, and null if no three were found. `change` says that in words.
    """

    round: int
    recorded: list[BoardJson]
    prescribed: list[BoardJson]
    by_hand: list[BoardJson] | None
    change: str | None


class CauseJson(FindingJson):
    """A part of the account, with the differing rounds that it explains, wholly or in part."""

    rounds: list[int]


class CheckJson(TypedDict):
    """One such object on a line for each file.

    `findings` are the verdicts on rounds, wrong ranks, and why a file is invalid or unchecked.
    `causes` are possible innocent reasons, each of which clears every round. `account` is the one
    best story. `unexplained_rounds` still need more than two boards made by hand.
    `search_complete` is false if the search for the account ran out of its budget.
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
    account: list[CauseJson]
    unexplained_rounds: list[int]
    search_complete: bool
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
        "differences": [_difference_json(difference) for difference in report.differences],
        "causes": findings_json(report.causes),
        "account": [
            {**finding_json(cause.finding), "rounds": list(cause.rounds)}
            for cause in report.account
        ],
        "unexplained_rounds": report.unexplained_rounds,
        "search_complete": report.search_complete,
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
    """A line for the file, its illegal rounds, the account, and the other differences.

    Long lists are cut unless `whole` is set.
    """
    most = None if whole else MOST_SHOWN
    blocks = [wrap(f"{report.file}: {outcome(report)}", "", "  ")]
    if report.status is not Status.INVALID:
        for problem in report.problems:
            blocks[0] += "\n" + wrap(f"{problem.message}. {remedy_text(problem)}", "  ")
    illegal = [each for each in report.differences if each.is_illegal]
    legal = [each for each in report.differences if not each.is_illegal]
    blocks += ["\n".join(_round_lines(each, report.names, most)) for each in illegal]
    if account := account_lines(report):
        blocks.append("\n".join(wrap(line, "  - ", "    ") for line in account))
    blocks += ["\n".join(_round_lines(each, report.names, most)) for each in legal]
    if report.rank_findings:
        ranks = [wrap(f"Standings: {each.message}", "  ", "    ") for each in report.rank_findings]
        blocks.append("\n".join(_cut(ranks, most, "  ")))
    return "\n\n".join(blocks) + "\n" if len(blocks) > 1 else blocks[0]


def _difference_json(difference: Difference) -> DifferenceJson:
    return {
        "round": difference.round,
        "recorded": boards_json(difference.recorded),
        "prescribed": boards_json(difference.prescribed),
        "by_hand": None if difference.by_hand is None else boards_json(difference.by_hand),
        "change": difference.change or None,
    }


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
