"""The best players on each board of a team event."""

from collections.abc import Iterator
from typing import TypedDict

from trfkit import text
from trfkit.model.points import as_number, format_points
from trfkit.reports.data import FindingJson, csv_text, findings_json
from trfkit.reports.document import Block, Column, Heading, Paragraph, Table, as_page, as_text
from trfkit.standings.board_prizes import BoardOrder, BoardPrizes, BoardResult
from trfkit.standings.terms import decimal


class BoardResultJson(TypedDict):
    """A player's games over the board. `team` is its number; `performance` is against the rated."""

    board: int
    place: int
    no: int
    name: str
    team: int
    games: int
    score: float
    percentage: float
    performance: int | None


class BoardPrizesJson(TypedDict):
    """Those with `min_games` or more, board by board, best first."""

    file: str
    name: str
    round: int
    order: BoardOrder
    min_games: int
    places: list[BoardResultJson]
    findings: list[FindingJson]


def as_table(prizes: BoardPrizes) -> str:
    """For the terminal."""
    return as_text(prizes.standings.event.name, list(blocks(prizes)))


def as_html(prizes: BoardPrizes) -> str:
    """One self-contained page."""
    title = prizes.standings.event.name or "Board prizes"
    return as_page(title, list(blocks(prizes)), prizes.findings)


def as_csv(prizes: BoardPrizes) -> str:
    """A line for each player."""
    header = ["board", "place", "no", "name", "team", "games", "score", "percentage", "performance"]
    rows = (
        [board, each.place, each.player.number, each.player.name, *_figures(each)]
        for board, results in prizes.boards.items()
        for each in results
    )
    return csv_text(header, rows)


def as_json(prizes: BoardPrizes) -> BoardPrizesJson:
    """One list for all boards."""
    return {
        "file": prizes.standings.event.file,
        "name": prizes.standings.event.name,
        "round": prizes.standings.round,
        "order": prizes.order,
        "min_games": prizes.min_games,
        "places": [
            {
                "board": board,
                "place": each.place,
                "no": each.player.number,
                "name": each.player.name,
                "team": each.team.number,
                "games": each.games,
                "score": as_number(each.score),
                "percentage": float(each.percentage),
                "performance": each.performance,
            }
            for board, results in prizes.boards.items()
            for each in results
        ],
        "findings": findings_json(prizes.findings),
    }


def blocks(prizes: BoardPrizes) -> Iterator[Block]:
    """A table for each board."""
    yield Heading(f"Board prizes after round {prizes.standings.round}")
    yield Paragraph(
        f"By {prizes.order}, of those who played at least {text.count(prizes.min_games, 'game')}. "
        "Each competes on the board played most. Forfeits do not count."
    )
    columns = [Column("Place", "num"), Column("Name", "name"), Column("Team", "text")]
    columns += [Column("Games"), Column("Score", "score"), Column("%"), Column("Perf")]
    for board, results in prizes.boards.items():
        yield Heading(f"Board {board}", 3)
        rows = [[each.place, each.player, *_figures(each)] for each in results]
        yield Table(columns, rows) if rows else Paragraph("Nobody has enough games.")


def _figures(each: BoardResult) -> list[object]:
    percentage = decimal(each.percentage, 1)
    return [each.team.name, each.games, format_points(each.score), percentage, each.performance]
