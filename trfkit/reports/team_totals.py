"""The totals of teams, schools or federations in an individual event."""

from typing import TypedDict

from trfkit import text
from trfkit.model.points import as_number, format_points, short_points
from trfkit.reports.data import FindingJson, csv_text, findings_json
from trfkit.reports.document import (
    Block,
    Column,
    Heading,
    Items,
    Paragraph,
    Table,
    as_page,
    as_text,
)
from trfkit.reports.standings import heading
from trfkit.standings.regulations import written
from trfkit.standings.team_totals import Grouping, TeamTotal, TeamTotals
from trfkit.standings.terms import decimal


class TeamTotalJson(TypedDict):
    """`players` are the starting numbers that count. `values` has a sum for each tie-break."""

    rank: int
    name: str
    points: float
    values: list[float]
    players: list[int]


class TeamTotalsJson(TypedDict):
    """The points of the `best` players of each team, club or federation, best first."""

    file: str
    name: str
    round: int
    best: int
    by: Grouping
    tiebreaks: list[str]
    totals: list[TeamTotalJson]
    findings: list[FindingJson]


def as_table(totals: TeamTotals) -> str:
    """For the terminal."""
    return as_text(totals.standings.event.name, blocks(totals))


def as_html(totals: TeamTotals) -> str:
    """One self-contained page."""
    return as_page(totals.standings.event.name or "Totals", blocks(totals), totals.findings)


def as_csv(totals: TeamTotals) -> str:
    """A line for each team."""
    header = ["rank", "name", "points", *(each.text for each in totals.tiebreaks), "players"]
    rows = ([*_figures(total), _members(total)] for total in totals.totals)
    return csv_text(header, rows)


def as_json(totals: TeamTotals) -> TeamTotalsJson:
    """Players are given by starting number."""
    return {
        "file": totals.standings.event.file,
        "name": totals.standings.event.name,
        "round": totals.standings.round,
        "best": totals.best,
        "by": totals.by,
        "tiebreaks": [each.text for each in totals.tiebreaks],
        "totals": [
            {
                "rank": total.rank,
                "name": total.name,
                "points": as_number(total.points),
                "values": [float(value) for value in total.values],
                "players": [row.entrant.number for row in total.members],
            }
            for total in totals.totals
        ],
        "findings": findings_json(totals.findings),
    }


def blocks(totals: TeamTotals) -> list[Block]:
    """The table, and who counts for each team."""
    rule = f"The points of the best {text.count(totals.best, 'player')} of each {totals.by}."
    if totals.tiebreaks:
        rule += f" A tie goes by the sums of their {written(totals.tiebreaks)}."
    columns = [Column("Rank", "num"), Column(totals.by.title(), "name"), Column("Points", "score")]
    columns += (Column(each.text) for each in totals.tiebreaks)
    return [
        Heading(f"Totals by {totals.by}: {heading(totals.standings).lower()}"),
        Paragraph(rule),
        Table(columns, [_figures(total) for total in totals.totals]),
        Items([f"{total.name}: {_members(total)}" for total in totals.totals]),
    ]


def _figures(total: TeamTotal) -> list[object]:
    values = (decimal(value, 2) for value in total.values)
    return [total.rank, total.name, format_points(total.points), *values]


def _members(total: TeamTotal) -> str:
    return "; ".join(f"{row.entrant.name} {short_points(row.points)}" for row in total.members)
