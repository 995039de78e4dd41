"""The records for each aspect of a tournament, in the order in which a file has them.

A section is written with the `preferred` codes where those can express it, and otherwise with the
records that can, so that writing loses nothing. `dialects` is where things are given up.
"""

from collections.abc import Callable, Collection, Sequence
from operator import attrgetter
from typing import NamedTuple, TypeAlias

from trfkit.model.acceleration import virtual_points
from trfkit.model.dates import as_round_date
from trfkit.model.limits import MAX_ROUNDS
from trfkit.model.points import Points, format_points
from trfkit.model.team import MatchScoring, Team
from trfkit.model.tournament import Tournament
from trfkit.trf import scoring
from trfkit.trf.grammar import layout
from trfkit.trf.players import national_line, player_line
from trfkit.trf.records import CORRECTION, HEADERS, NATIONAL, NOTE, WINNERS
from trfkit.trf.totals import column_totals

Codes: TypeAlias = Collection[str]


class Section(NamedTuple):
    """The codes of the records that state one aspect of an event, and how to write them."""

    codes: tuple[str, ...]
    lines: Callable[[Tournament, Codes], Sequence[str]]


def _text(code: str, value: Callable[[Tournament], object]) -> Section:
    def lines(event: Tournament, _: Codes) -> list[str]:
        text = value(event)
        return [] if text == "" else [layout("header").write(code, text)]

    return Section((code,), lines)


def _header(code: str) -> Section:
    return _text(code, attrgetter(HEADERS[code]))


def _points(points: Points | None) -> str:
    return "" if points is None else format_points(points)


def _deputies(event: Tournament, _: Codes) -> list[str]:
    return [layout("header").write("112", name) for name in event.deputy_arbiters]


def _round_dates(event: Tournament, _: Codes) -> list[str]:
    if not any(event.round_dates):
        return []
    return [layout("round_dates").write(items=map(as_round_date, event.round_dates)).rstrip()]


def _round_count(event: Tournament, preferred: Codes) -> list[str]:
    if not event.total_rounds:
        return []
    codes = [code for code in ("142", "XXR", "TNR") if code in preferred] or ["142"]
    return [layout("round_count").write(code, event.total_rounds) for code in codes]


def _colour(event: Tournament, preferred: Codes) -> list[str]:
    colour, lines = event.initial_colour, []
    words = ["rank"] * event.pair_by_position
    if colour and "XXC" in preferred:
        words.append(f"{colour.name.lower()}1")
    if colour and ("152" in preferred or "XXC" not in preferred):
        lines.append(layout("initial_colour").write(colour.upper()))
    return [*lines, layout("configuration").write(items=words)] if words else lines


def _ranking_method(event: Tournament, _: Codes) -> list[str]:
    if not event.ranking_method:
        return []
    return [layout("ranking_method").write(event.rating_federation, event.ranking_method)]


def _tiebreaks(event: Tournament, preferred: Codes) -> list[str]:
    order = event.tiebreaks
    if len(order) > 1 and order[0] == "PTS" and "212" not in preferred:
        return [layout("header").write("202", ",".join(order[1:]))]
    return [layout("header").write("212", ",".join(order))] if order else []


def _board_colours(event: Tournament, _: Codes) -> list[str]:
    colours = "".join(event.board_colours).upper()
    return [layout("board_colours").write(colours)] if colours else []


def _match_scoring(event: Tournament, _: Codes) -> list[str]:
    values = event.match_scoring
    return [] if values == _USUAL_MATCH else [scoring.match_scoring_line(values)]


def _players(event: Tournament, _: Codes) -> list[str]:
    totals = column_totals(event)
    return [player_line(player, totals[player.number]) for player in event.players]


def _national_ratings(event: Tournament, _: Codes) -> list[str]:
    return [national_line(p.number, entry) for p in event.players for entry in p.national]


def _teams(event: Tournament, preferred: Codes) -> list[str]:
    teams = event.teams
    lines: list[str] = []
    plain = all(team == Team(at, team.name, team.members) for at, team in enumerate(teams, 1))
    if not plain or "310" in preferred or "013" not in preferred:
        lines += map(_team, teams)
    if "013" in preferred:
        lines += (layout("old_team").write(t.name, items=t.members).rstrip() for t in teams)
    return lines


def _team(team: Team) -> str:
    scores = _points(team.match_points), _points(team.game_points), team.rank or ""
    head = team.number, team.name, team.nickname, team.strength or "", *scores
    return layout("team").write(*head, items=team.members)


def _byes(event: Tournament, _: Codes) -> list[str]:
    groups: dict[tuple[str, int], list[int]] = {}
    for bye in event.requested_byes:
        groups.setdefault((bye.result.value, bye.round), []).append(bye.number)
    return [layout("byes").write(*key, items=numbers) for key, numbers in groups.items()]


def _accelerations(event: Tournament, preferred: Codes) -> list[str]:
    spans = event.accelerations
    if not spans:
        return []
    teams = {team.number for team in event.teams} if event.is_team_event else ()
    entrants = teams or event.by_number
    if "XXA" in preferred and "250" not in preferred and not teams:
        rows = sorted(virtual_points(spans).items())
        return [
            layout("virtual_points").write(number, items=map(_points, row[: event.total_rounds]))
            for number, row in rows
            if number in entrants
        ]
    lines = []
    for span in spans:
        # The ends of a range must be in the file, and a late change may have removed one.
        numbers = range(span.first_number, span.last_number + 1)
        first = next((number for number in numbers if number in entrants), 0)
        last = next((number for number in reversed(numbers) if number in entrants), 0)
        values = _points(span.match_points or None), _points(span.points)
        if first:
            rounds = span.first_round, span.last_round
            lines.append(layout("acceleration").write(*values, *rounds, first, last))
    return lines


def _forbidden(event: Tournament, preferred: Codes) -> list[str]:
    return [
        layout("numbers").write("XXP", items=group.numbers)
        if "XXP" in preferred and (group.first_round, group.last_round) == (1, None)
        else layout("forbidden").write(
            group.first_round, group.last_round or MAX_ROUNDS, items=group.numbers
        )
        for group in event.forbidden
    ]


def _adjustments(event: Tournament, _: Codes) -> list[str]:
    return [
        layout("adjustment").write(
            _ADJUSTED.get(item.result or " ", item.result or " "),
            _points(item.match_points or None),
            _points(item.points),
            item.round or "000",
            items=item.numbers,
        )
        for item in event.adjustments
    ]


def _line_ups(event: Tournament, _: Codes) -> list[str]:
    return [
        layout("line_up").write(
            item.round, item.team, item.opponent, items=[seat or "0000" for seat in item.players]
        )
        for item in event.line_ups
    ]


def _team_byes(event: Tournament, _: Codes) -> list[str]:
    byes = event.team_byes
    if byes is None:
        return []
    values = _points(byes.match_points), _points(byes.game_points)
    return [layout("team_byes").write(*values, items=[team or "000" for team in byes.teams])]


def _forfeited_matches(event: Tournament, _: Codes) -> list[str]:
    return [
        layout("forfeited_match").write(_SIGNS[match.winner], match.round, match.white, match.black)
        for match in event.forfeited_matches
    ]


def _notes(event: Tournament, _: Codes) -> list[str]:
    lines = (line.strip() for note in event.notes for line in note.splitlines())
    return [layout("header").write(NOTE, line) for line in lines if line]


def _corrections(event: Tournament, _: Codes) -> list[str]:
    return [
        layout("correction").write(fix.round, fix.number, fix.old.value, fix.last_round)
        for fix in event.corrections
    ]


_USUAL_MATCH = MatchScoring()
_SIGNS = {winner: signs for signs, winner in WINNERS.items()}
_ADJUSTED = {"1": "W", "=": "D", "0": "L"}

PLAYERS = Section(("001",), _players)
COUNTS = (
    _text("062", lambda event: len(event.players)),
    _text("072", lambda event: sum(1 for player in event.players if player.rating)),
    _text("082", lambda event: len(event.teams) or ""),
)
SCORING = Section(
    scoring.CODES, lambda event, codes: scoring.scoring_lines(event.scoring, event.city, codes)
)
BYES = Section(("240", "XXZ"), _byes)
SECTIONS = (
    *map(_header, ("012", "022", "032", "042", "052")),
    *COUNTS,
    *map(_header, ("092", "102")),
    Section(("112",), _deputies),
    _header("122"),
    Section(("132",), _round_dates),
    Section(("142", "XXR", "TNR"), _round_count),
    Section(("152", "XXC"), _colour),
    SCORING,
    Section(("172",), _ranking_method),
    *map(_header, ("182", "192")),
    Section(("202", "212"), _tiebreaks),
    _header("222"),
    Section(("352",), _board_colours),
    Section(("362",), _match_scoring),
    PLAYERS,
    Section((NATIONAL,), _national_ratings),
    Section(("310", "013"), _teams),
    BYES,
    Section(("250", "XXA"), _accelerations),
    Section(("260", "XXP"), _forbidden),
    Section(("299",), _adjustments),
    Section(("300",), _line_ups),
    Section(("320",), _team_byes),
    Section(("330",), _forfeited_matches),
    Section((NOTE,), _notes),
    Section((CORRECTION,), _corrections),
)
