"""The safe repairs. Each changes one field of one line, and none touches a round's cell."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from trfkit.linter import listed, records
from trfkit.linter.dates import date_order
from trfkit.linter.players import has_fides_birth_date, has_fides_name
from trfkit.linter.report import Report, who
from trfkit.model.dates import with_fide_dates, year_of
from trfkit.model.errors import TrfkitError
from trfkit.model.player import TITLES, Player
from trfkit.model.points import format_points
from trfkit.model.result import Result
from trfkit.pairing.team.totals import with_team_totals
from trfkit.standings.ranking import with_ranks
from trfkit.trf.grammar import layout
from trfkit.trf.records.header import ROUND_DATES
from trfkit.trf.records.roster import PLAYER
from trfkit.trf.records.teams import TEAM

_AFTER_THE_CODE = slice(len("012 "), None)
_DOUBTS_OF_TOTALS = ("points-total", "undeclared-scoring")


class Edit(NamedTuple):
    """New text for some columns of a line. `rule` is the one that it serves."""

    rule: str
    line: int
    columns: slice
    text: str
    subject: str


def _of_header(report: Report, rule: str, code: str, text: str, subject: str) -> Iterator[Edit]:
    for line, value, _ in report.source.records.get(code, ()):
        if value == report.source.text_of(code) != text:
            yield Edit(rule, line, _AFTER_THE_CODE, text, subject)


def _of_player(report: Report, rule: str, player: Player, field: str, value: object) -> Edit:
    shape, line = layout("player"), report.source.player_lines[player.number]
    subject = f"the {field.lower().replace('_', ' ')} of {who(player)}"
    return Edit(rule, line, shape.span(field), shape.field(field, value), subject)


def dates(report: Report) -> Iterator[Edit]:
    """Dates in FIDE's form, where the file leaves no doubt which day is meant."""
    event = report.event
    tidy = with_fide_dates(event)
    yield from _of_header(report, "date-format", "042", tidy.start_date, "the start date")
    yield from _of_header(report, "date-format", "052", tidy.end_date, "the end date")
    lines = report.source.of(*ROUND_DATES.kinds)
    is_sound = not any(date_order(report))  # a wrong date needs more than a new form
    if len(lines) == 1 and is_sound and tidy.round_dates != event.round_dates:
        text = ROUND_DATES.write(tidy, ())[0][_AFTER_THE_CODE]
        yield Edit("date-format", lines[0].line, _AFTER_THE_CODE, text, "the dates of the rounds")
    for old, new in zip(event.players, tidy.players):
        if not has_fides_birth_date(old) and has_fides_birth_date(new):
            yield _of_player(report, "birth-date", old, "BIRTH_DATE", new.birth_date)


def counts(report: Report) -> Iterator[Edit]:
    """Records 062, 072 and 082; but not if they may be the only sign of lines that are lost."""
    if not any(finding.rule == "missing-players" for finding in report.source.every_finding):
        for code, number, noun in records.wrong_counts(report):
            yield from _of_header(report, "counts", code, str(number), f"the number of {noun}")


def spellings(report: Report) -> Iterator[Edit]:
    """What the reader forgives and FIDE may not: `f` for `w`, `g` for `GM`, a decimal comma."""
    shape = layout("player")
    federation = report.event.federation
    if re.fullmatch("[A-Za-z]{3}", federation):
        yield from _of_header(report, "spelling", "032", federation.upper(), "the federation")
    for _, (player, _), text in report.source.of(PLAYER):
        proper = {
            "SEX": player.sex,
            "TITLE": player.title if player.title in TITLES else "",
            "FEDERATION": player.federation,
            "POINTS": text[shape.span("POINTS")].strip().replace(",", "."),
        }
        for field, value in proper.items():
            if value and text[shape.span(field)].strip() != value:
                yield _of_player(report, "spelling", player, field, value)


def details_from_the_list(report: Report) -> Iterator[Edit]:
    """What a player's line lacks. Never an ID, nor a rating, by which the event was paired."""
    for player, entry in listed.identified(report):
        born = year_of(player.birth_date)
        if born and entry.birth_year not in (0, born):
            continue  # the ID may be a namesake's
        if not has_fides_name(player.name) and has_fides_name(entry.name):
            yield _of_player(report, "name", player, "NAME", entry.name)
        if entry.sex and not player.sex:
            yield _of_player(report, "sex", player, "SEX", entry.sex)
        if entry.federation and not player.federation:
            yield _of_player(report, "federation", player, "FEDERATION", entry.federation)
        if entry.birth_year and not player.birth_date.strip(" ./0-"):
            year = f"{entry.birth_year}/00/00"
            yield _of_player(report, "birth-date", player, "BIRTH_DATE", year)
        # The same rating shows that the list is of the event's time, and so the title is too.
        is_current = player.rating in listed.listed_ratings(report, entry)
        if (title := entry.title or entry.womens_title) and is_current and not player.title:
            yield _of_player(report, "other-title", player, "TITLE", title)


def ranks(report: Report) -> Iterator[Edit]:
    """The ranks that are missing, once there are results and nothing casts doubt on them."""
    event = report.event
    results = {cell.result for player in event.players for cell in player.cells if cell.opponent}
    doubted = any(found.rule in _DOUBTS_OF_TOTALS for found in report.source.every_finding)
    if doubted or not results or results & {Result.BLANK, Result.ADJOURNED}:
        return
    with suppress(TrfkitError):
        ranked = with_ranks(event)
        for old, new in zip(event.players, ranked.players):
            if not old.rank:
                yield _of_player(report, "missing-rank", old, "RANK", new.rank)
        shape, by_number = layout("team"), {team.number: team.rank for team in ranked.teams}
        for line, team, _ in report.source.of(TEAM):
            if not team.rank and by_number[team.number]:
                text = shape.field("TEAM_RANK", by_number[team.number])
                subject = f"the rank of team {team.number}"
                yield Edit("missing-team-rank", line, shape.span("TEAM_RANK"), text, subject)


def team_totals(report: Report) -> Iterator[Edit]:
    """The totals that record 310 lacks."""
    shape = layout("team")
    with suppress(TrfkitError):
        by_number = {team.number: team for team in with_team_totals(report.event).teams}
        for line, team, _ in report.source.of(TEAM):
            for field in "MATCH_POINTS", "GAME_POINTS":
                total = getattr(by_number[team.number], field.lower())
                if getattr(team, field.lower()) is None and total is not None:
                    text = shape.field(field, format_points(total))
                    subject = f"the {field.lower().replace('_', ' ')} of team {team.number}"
                    yield Edit("team-total", line, shape.span(field), text, subject)


# Dates come before ranks, since they decide the edition of the tie-break rules.
REPAIRS: tuple[Callable[[Report], Iterator[Edit]], ...] = (
    dates,
    counts,
    spellings,
    details_from_the_list,
    ranks,
    team_totals,
)
