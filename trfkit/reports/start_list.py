"""The players of an event, by starting number."""

from trfkit.event.players import StartList
from trfkit.event.team_mates import team_names
from trfkit.model.player import Player
from trfkit.reports.data import csv_text
from trfkit.reports.terminal import table


def as_table(listed: StartList, only: int | None = None) -> str:
    """The starting list, or one line of it, without the columns that are empty."""
    header = "No", "Title", "Name", "Rating", "Fed", "FIDE ID", "Sex", "Born", "Team"
    event = listed.event
    teams = team_names(event)
    players = [event.by_number[only]] if only else event.players
    rows = [(*_details(p), p.birth_date[:4], teams.get(p.number, "")) for p in players]
    kept = [place for place in range(len(header)) if any(row[place] for row in rows)]
    return table(
        [header[place] for place in kept],
        [[row[place] for place in kept] for row in rows],
        "".join("><<><><<<"[place] for place in kept),
    )


def as_csv(listed: StartList) -> str:
    """The starting list, which can be the entry list of another event."""
    header = "no", "title", "name", "rating", "federation", "fide_id", "sex", "birth_date", "team"
    event = listed.event
    teams = team_names(event)

    def row(player: Player) -> tuple[object, ...]:
        born = player.birth_date.removesuffix("/00/00").replace("/", "-")
        return *_details(player), born, teams.get(player.number, "")

    return csv_text(header, map(row, event.players))


def _details(p: Player) -> tuple[object, ...]:
    return p.number, p.title, p.name, p.rating or "", p.federation, p.fide_id, p.sex
