"""The players of an event, by starting number."""

from trfkit.event.guards import entrants
from trfkit.event.players import label
from trfkit.event.status import StartList
from trfkit.event.team_mates import team_names
from trfkit.model.player import Player
from trfkit.model.tournament import Tournament
from trfkit.reports.data import csv_text
from trfkit.reports.terminal import WIDTH, table, wrap

_HEADER = "No", "Title", "Name", "Rating", "Fed", "FIDE ID", "Sex", "Born", "Team", "Club", "Nat"
_ALIGN = "><<><><<<<>"
_ORDER = 0, 1, 2, 3, 10, 4, 5, 6, 7, 8, 9
_DISPENSABLE = "Sex", "Born", "FIDE ID"  # in this order, rather than cut a name


def as_table(listed: StartList, only: int | None = None) -> str:
    """The starting list, or one line of it, without the columns that are empty."""
    event = listed.event
    players = [event.by_number[only]] if only else event.players
    teams = team_names(event)
    rows = [_row(player, player.birth_date[:4], teams) for player in players]
    widths = {
        place: max(len(_HEADER[place]), *(len(str(row[place])) for row in rows)) + 2
        for place in _ORDER
        if any(row[place] for row in rows)
    }
    for heading in _DISPENSABLE:
        if sum(widths.values()) > WIDTH + 2 and not only:
            widths.pop(_HEADER.index(heading), None)
    shown = table(
        [_HEADER[place] for place in widths],
        [[row[place] for place in widths] for row in rows],
        "".join(_ALIGN[place] for place in widths),
    )
    if only:
        return shown
    parts = [_teams_table(event), shown] if event.is_team_event else [shown]
    if withdrawn := listed.withdrawn:
        field = entrants(event).by_number
        gone = (f"{label(field[number])} from round {round}" for number, round in withdrawn.items())
        parts.append(wrap(f"Withdrawn: {'; '.join(gone)}.", hanging="  "))
    return "\n\n".join(parts)


def as_csv(listed: StartList) -> str:
    """The starting list, which can be the entry list of another event."""
    header = ["no", "title", "name", "rating", "federation", "fide_id", "sex", "birth_date", "team"]
    event = listed.event
    if any(player.club or player.national for player in event.players):
        header += "club", "national_rating"
    teams = team_names(event)

    def row(player: Player) -> tuple[object, ...]:
        born = player.birth_date.removesuffix("/00/00").replace("/", "-")
        return _row(player, born, teams)[: len(header)]

    return csv_text(header, map(row, event.players))


def as_html(listed: StartList) -> str:
    """A page for the wall. It has no birth dates."""
    from trfkit.reports.html import page

    event = listed.event
    title = f"{event.name}: start list" if event.name else "Start list"
    return page("event_players.html", title, event=event, withdrawn=listed.withdrawn)


def _teams_table(event: Tournament) -> str:
    rows = [(t.number, t.name, t.strength or "", len(t.members)) for t in event.teams]
    return table(("No", "Team", "Rating", "Players"), rows, "><>>")


def _row(p: Player, born: str, teams: dict[int, str]) -> tuple[object, ...]:
    national = p.national[0].rating if p.national else 0
    details = p.number, p.title, p.name, p.rating or "", p.federation, p.fide_id, p.sex, born
    return *details, teams.get(p.number, ""), p.club, national or ""
