"""Check reports as one self-contained page."""

from bisect import insort
from collections.abc import Iterable
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from trfkit.checker.report import CheckReport, Totals
from trfkit.checker.triage import concern, urgency
from trfkit.model.errors import TrfkitError
from trfkit.model.finding import Severity
from trfkit.model.player import Player
from trfkit.model.points import Points
from trfkit.model.result import Cell, Result
from trfkit.model.tournament import Tournament
from trfkit.pairing import registry
from trfkit.reports.check_summary import account_lines, outcome, reason, totals_lines, verdict_rows
from trfkit.reports.html import page
from trfkit.reports.terminal import remedy_text

MOST_LISTED = 1_000  # files of each status
MOST_DETAILED = 100


class _Row(NamedTuple):
    player: Player
    points: Points
    cells: list[tuple[str, bool]]  # the text, and whether the game differs


def check_page(reports: Iterable[CheckReport]) -> str:
    """A summary; then for each file with findings, or for the only one, verdicts and crosstable."""
    totals = Totals()
    listed: list[tuple[int, CheckReport]] = []  # each with its place in the run
    detailed: list[tuple[int, CheckReport]] = []
    first = None
    for report in reports:
        totals.add(report)
        first = first or report
        if report.findings:
            insort(detailed, (totals.files, report), key=_most_urgent_first)
            del detailed[MOST_DETAILED:]
        if totals.statuses[report.status] <= MOST_LISTED:
            listed.append((totals.files, replace(report, crosstable=None, amended=None)))
    title = "Pairing check"
    if first and totals.files == 1:
        detailed = [(1, first)]
        title += f": {(first.crosstable and first.crosstable.name) or first.file}"
    return page(
        "check.html",
        title,
        totals=totals,
        summary=list(totals_lines(totals, _title)),
        verdicts=verdict_rows(totals),
        listed=sorted(listed, key=_most_urgent_first),
        detailed=detailed,
        most_detailed=MOST_DETAILED,
        with_details={place for place, _ in detailed},
        outcome=lambda report: outcome(report, report.system and _title(report.system)),
        system_title=_title,
        account=account_lines,
        concern=concern,
        reason=reason,
        remedy=remedy_text,
        crosstable=crosstable_rows,
        side_by_side=zip_longest,
        note=Severity.NOTE,
    )


def _most_urgent_first(item: tuple[int, CheckReport]) -> tuple[int, ...]:
    return urgency(item[1])


def _title(system: str) -> str:
    """A system that only the workers of a cluster have keeps its bare name."""
    try:
        return registry.get(system).title or system
    except TrfkitError:
        return system


def crosstable_rows(report: CheckReport, event: Tournament) -> list[_Row]:
    """Each entrant's games, with those marked that differ."""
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
            player,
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
    return f"{cell.opponent}{cell.colour or '-'}{result}" if cell.opponent else result
