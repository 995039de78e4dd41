"""The pages of a static site. An address is made of numbers and plain letters, never of a name."""

from base64 import b64encode
from collections.abc import Iterator, Mapping
from dataclasses import replace
from hashlib import sha256
from pathlib import PurePath
from typing import NamedTuple

from trfkit.api.publish import Section, Site
from trfkit.event.status import StartList
from trfkit.model.player import Player
from trfkit.model.points import short_points
from trfkit.model.result import FORFEITS, Cell, Result
from trfkit.reports import ratings, team_totals
from trfkit.reports.html import fragment, page
from trfkit.reports.pairings import BYE_WORDS, wall_of
from trfkit.reports.standings import page_view
from trfkit.text import words_of

_LONGEST_FOLDER = 40
# Windows has no folders of these names.
_DEVICES = {"con", "prn", "aux", "nul", *(f"{p}{n}" for p in ("com", "lpt") for n in range(10))}


class _Game(NamedTuple):
    round: int
    colour: str
    opponent: Player | None
    result: str


def site_files(site: Site) -> dict[str, bytes]:
    """Every file of a site, by its path within the site's folder."""
    folders = _folders(site)
    pages = {"style.css": fragment("site_style.css"), "index.html": _home(site, folders)}
    for folder, section in folders.items():
        for name, text in _SectionPages(site, section).all():
            pages[f"{folder}/{name}"] = text
    return {name: text.encode(errors="backslashreplace") for name, text in pages.items()}


def _folders(site: Site) -> dict[str, Section]:
    """After the files, so that an address stays the same from round to round."""
    folders: dict[str, Section] = {}
    for place, section in enumerate(site.sections, 1):
        name = "-".join(words_of(PurePath(section.event.file).stem))[:_LONGEST_FOLDER] or "event"
        while name in folders or name in _DEVICES:
            name += f"-{place}"
        folders[name] = section
    return folders


def _name(section: Section) -> str:
    return section.event.name or PurePath(section.event.file).stem or "Event"


def _player_links(section: Section, folder: str = "") -> dict[int, str]:
    return {p.number: f"{folder}player-{p.number}.html" for p in section.event.players}


def _home(site: Site, folders: Mapping[str, Section]) -> str:
    found = [
        (" ".join(words_of(f"{player.name} {player.club}")), player, links, _name(section))
        for folder, section in folders.items()
        for links in [_player_links(section, f"{folder}/")]
        for player in section.event.players
    ]
    script = fragment("site_search.js")
    return page(
        "site_home.html",
        site.title,
        root="",
        sections=[(folder, _name(each), each, _menu(each)) for folder, each in folders.items()],
        players=sorted(found, key=lambda entry: entry[0]),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def _menu(section: Section) -> dict[str, str]:
    menu = {"players.html": "Teams" if section.event.is_team_event else "Players"}
    menu |= {f"round-{n}.html": f"Round {n}" for n in range(1, len(section.rounds) + 1)}
    if section.standings.round:
        menu |= {"standings.html": "Standings", "crosstable.html": "Crosstable"}
        if section.team_totals:
            menu["teams.html"] = "Teams"
    return menu


class _SectionPages:
    def __init__(self, site: Site, section: Section) -> None:
        self.site, self.section, self.event = site, section, section.event
        self.menu, self.links = _menu(section), _player_links(section)
        self.rows = {row.entrant.number: row for row in section.standings.rows}
        self.ratings = {each.player.number: each for each in section.ratings.players}
        rounds = range(1, self.event.rounds_paired + 1)
        self.columns = [self.event.column(round) for round in rounds]
        teams = self.event.teams if self.event.is_team_event else ()
        self.team_of = {member: team.number for team in teams for member in team.members}
        self.team_links = {team.number: f"team-{team.number}.html" for team in teams}

    def all(self) -> Iterator[tuple[str, str]]:
        section = self.section
        yield self._listed("players.html", start_list=StartList(self.event))
        for round, sheet in enumerate(section.rounds, 1):
            yield self._listed(f"round-{round}.html", wall=wall_of(sheet))
        if section.standings.round:
            yield self._listed("standings.html", view=page_view(section.standings))
            yield self._listed("crosstable.html", view=page_view(section.standings, True))
        if section.team_totals and section.standings.round:
            yield self._listed("teams.html", blocks=team_totals.blocks(section.team_totals))
        for index, player in enumerate(self.event.players):
            yield self.links[player.number], self._player(index, player)
        for number, address in self.team_links.items():
            yield address, self._team(number)

    def _page(self, template: str, heading: str, **values: object) -> str:
        return page(
            template,
            f"{heading} · {_name(self.section)}",
            root="../",
            site=self.site,
            section=self.section,
            section_name=_name(self.section),
            heading=heading,
            menu=self.menu,
            links=self.links,
            entrant_links=self.team_links or self.links,
            **{"here": "", **values},
        )

    def _listed(self, name: str, **values: object) -> tuple[str, str]:
        return name, self._page("site_table.html", self.menu[name], here=name, **values)

    def _player(self, index: int, player: Player) -> str:
        own = self.ratings[player.number]
        in_detail = replace(self.section.ratings, players=(own,), in_detail=True)
        team = self.rows.get(self.team_of.get(player.number, 0))
        return self._page(
            "site_entrant.html",
            player.name or f"Player {player.number}",
            entrant=player,
            row=None if self.team_links else self.rows.get(player.number),
            team=team and team.entrant,
            members=(),
            games=[self._game(n, column[index]) for n, column in enumerate(self.columns, 1)],
            rating=list(ratings.blocks(in_detail)) if own.games else [],
            **self._reasons(self.team_of.get(player.number) if self.team_links else player.number),
        )

    def _team(self, number: int) -> str:
        row = self.rows[number]
        members = [p for p in self.event.players if self.team_of.get(p.number) == number]
        return self._page(
            "site_entrant.html",
            row.entrant.name or f"Team {number}",
            entrant=row.entrant,
            row=row,
            team=None,
            members=members,
            games=(),
            rating=(),
            **self._reasons(number),
        )

    def _reasons(self, entrant: int | None) -> dict[str, object]:
        section = self.section
        return {
            "why": section.reasons.get(entrant or 0, ()),
            "sums": section.sums.get(entrant or 0, ()),
        }

    def _game(self, round: int, cell: Cell) -> _Game:
        opponent = self.event.by_number.get(cell.opponent)
        result = short_points(self.event.scoring.points(cell))
        if cell.pending or cell.result is Result.ADJOURNED:
            result = "*"
        if cell.result in FORFEITS:
            return _Game(round, "forfeit", opponent, result)
        if opponent is None:
            return _Game(round, BYE_WORDS.get(cell.result, "did not play"), None, result)
        return _Game(round, cell.colour.word if cell.colour else "", opponent, result)
