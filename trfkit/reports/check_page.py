"""Check reports as one self-contained page."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from trfkit.checker.report import CheckReport, Totals
from trfkit.checker.triage import concern, urgency
from trfkit.model.finding import Severity
from trfkit.model.points import Points
from trfkit.model.result import Cell, Result
from trfkit.model.tournament import Tournament
from trfkit.reports.check_summary import outcome, reason, totals_lines, verdict_rows
from trfkit.reports.html import page
from trfkit.reports.terminal import remedy_text

MOST_LISTED = 1_000  # files of each status
MOST_DETAILED = 100


class _Row(NamedTuple):
    number: int
    name: str
    rating: int
    points: Points
    cells: list[tuple[str, bool]]  # the text, and whether the game differs


def check_page(reports: Iterable[CheckReport]) -> str:
    """A summary; then for each file with findings, or for the only one, verdicts and crosstable."""
    totals = Totals()
    listed: list[tuple[CheckReport, int | None]] = []
    detailed: list[CheckReport] = []
    first = None
    for report in reports:
        totals.add(report)
        first = first or report
        section = None
        if report.findings and len(detailed) < MOST_DETAILED:
            detailed.append(report)
            section = len(detailed)
        if totals.statuses[report.status] <= MOST_LISTED:
            listed.append((replace(report, crosstable=None), section))
    title = "Pairing check"
    if first and totals.files == 1:
        detailed = [first]
        title += f": {(first.crosstable and first.crosstable.name) or first.file}"
    return page(
        "check.html",
        title,
        totals=totals,
        summary=list(totals_lines(totals)),
        verdicts=verdict_rows(totals),
        listed=sorted(listed, key=lambda item: urgency(item[0])),
        detailed=detailed,
        most_detailed=MOST_DETAILED,
        outcome=outcome,
        concern=concern,
        reason=reason,
        remedy=remedy_text,
        crosstable=_crosstable,
        side_by_side=zip_longest,
        note=Severity.NOTE,
    )


def _crosstable(report: CheckReport, event: Tournament) -> list[_Row]:
    marked = {
        (difference.round, side)
        for difference in report.differences
        for board in difference.recorded
        for side in board
    }
    columns = [event.column(round) for round in range(1, event.rounds_paired + 1)]
    points = event.points()
    return [
        _Row(
            player.number,
            player.name,
            player.rating,
            points[player.number],
            [
                (_cell_text(column[place]), (round, player.number) in marked)
                for round, column in enumerate(columns, 1)
            ],
        )
        for place, player in enumerate(event.players)
    ]


def _cell_text(cell: Cell) -> str:
    result = "½" if cell.result is Result.DRAW else cell.result.strip()
    return f"{cell.opponent} {cell.colour or '-'} {result}".strip() if cell.opponent else result
