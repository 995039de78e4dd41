"""Teams, and the records of their matches."""

from dataclasses import replace

from trfkit.model.points import format_points
from trfkit.model.result import BLACK, WHITE, Colour
from trfkit.model.team import ForfeitedMatch, LineUp, MatchScoring, Team, TeamByes
from trfkit.model.tournament import Tournament
from trfkit.trf.grammar import layout
from trfkit.trf.kind import Fields, Kind, Named
from trfkit.trf.players import optional_points, whole_number
from trfkit.trf.records.comments import TEAM_ID, by_number
from trfkit.trf.records.fields import numbers, points_text, positive, up_to_last
from trfkit.trf.records.row import (
    BBP,
    JAVAFO,
    TRF16,
    Attributes,
    Codes,
    Fact,
    Row,
    just_one,
    one_each,
)
from trfkit.trf.records.scoring import in_columns, values_of
from trfkit.trf.source import TrfSource

_WITHOUT_MATCHES = TRF16, BBP, JAVAFO

# ---- 310 and 013


def _read_team(fields: Fields, items: Fields) -> Team:
    number, name, nickname, strength, match_points, game_points, rank = fields
    return Team(
        positive(number, "team number"),
        name.strip(),
        numbers(items),
        nickname.strip(),
        whole_number(strength),
        optional_points(match_points),
        optional_points(game_points),
        whole_number(rank) or None,
    )


def _read_old_team(fields: Fields, items: Fields) -> Team:
    return Team(0, fields[0].strip(), numbers(items))


def _teams(source: TrfSource) -> Attributes:
    """Record 013 has no number: its teams are counted in the file's order."""
    old = [replace(team, number=at) for at, team in enumerate(source.values(OLD_TEAM), 1)]
    teams = sorted(source.values(TEAM), key=lambda team: team.number) or old
    ids = by_number(source, TEAM_ID, {team.number for team in teams})
    return {"teams": tuple(replace(team, id=ids.get(team.number)) for team in teams)}


def _team_lines(event: Tournament, preferred: Codes) -> list[str]:
    teams = event.teams
    lines: list[str] = []
    plain = all(t == Team(at, t.name, t.members, id=t.id) for at, t in enumerate(teams, 1))
    if not plain or "310" in preferred or "013" not in preferred:
        lines += map(_team_line, teams)
    if "013" in preferred:
        lines += (layout("old_team").write(t.name, items=t.members).rstrip() for t in teams)
    return lines


def _team_line(team: Team) -> str:
    scores = points_text(team.match_points), points_text(team.game_points), team.rank or ""
    head = team.number, team.name, team.nickname, team.strength or "", *scores
    return layout("team").write(*head, items=team.members)


def _its_members(team: Team) -> Named:
    return Named(players=team.members)


TEAM = Kind("310", "team", _read_team, names=_its_members)
OLD_TEAM = Kind("013", "old_team", _read_old_team, names=_its_members)
TEAMS = Row((TEAM, OLD_TEAM), _teams, _team_lines, (Fact("teams", "teams", (BBP, JAVAFO)),))

# ---- 300


def _read_line_up(fields: Fields, items: Fields) -> LineUp:
    round, team, opponent = fields
    boards = tuple(map(whole_number, items))
    return LineUp(positive(round, "round"), positive(team, "team"), whole_number(opponent), boards)


def _line_up_line(line_up: LineUp) -> str:
    seats = [seat or "0000" for seat in line_up.players]
    return layout("line_up").write(line_up.round, line_up.team, line_up.opponent, items=seats)


LINE_UPS = one_each(
    Kind[LineUp](
        "300",
        "line_up",
        _read_line_up,
        "300   2   1   4    7    3   12 0000",
        names=lambda line_up: Named(
            teams=(line_up.team, line_up.opponent), players=line_up.players
        ),
    ),
    _line_up_line,
    Fact("line_ups", "line-ups (300)", _WITHOUT_MATCHES),
)

# ---- 320


def _read_team_byes(fields: Fields, items: Fields) -> TeamByes:
    teams = up_to_last([whole_number(item) for item in items])
    return TeamByes(optional_points(fields[0]), optional_points(fields[1]), teams)


def _team_byes_line(byes: TeamByes) -> str:
    values = points_text(byes.match_points), points_text(byes.game_points)
    return layout("team_byes").write(*values, items=[team or "000" for team in byes.teams])


TEAM_BYES = just_one(
    Kind[TeamByes](
        "320",
        "team_byes",
        _read_team_byes,
        "320  1.0  2.0   5 000   3",
        names=lambda byes: Named(teams=byes.teams),
    ),
    _team_byes_line,
    Fact("team_byes", "the teams' byes", _WITHOUT_MATCHES),
)

# ---- 330

_WINNERS = {"+-": WHITE, "-+": BLACK, "--": None}
_SIGNS = {winner: signs for signs, winner in _WINNERS.items()}


def _read_forfeited_match(fields: Fields, _: Fields) -> ForfeitedMatch:
    if fields[0] not in _WINNERS:
        raise ValueError("both teams cannot have won by forfeit")
    round, white, black = map(positive, fields[1:], ("round", "White team", "Black team"))
    return ForfeitedMatch(round, white, black, _WINNERS[fields[0]])


def _forfeited_match_line(match: ForfeitedMatch) -> str:
    fields = _SIGNS[match.winner], match.round, match.white, match.black
    return layout("forfeited_match").write(*fields)


FORFEITED_MATCHES = one_each(
    Kind[ForfeitedMatch](
        "330",
        "forfeited_match",
        _read_forfeited_match,
        "330 +-   3   1   6",
        names=lambda match: Named(teams=(match.white, match.black)),
    ),
    _forfeited_match_line,
    Fact("forfeited_matches", "forfeited matches (330)", _WITHOUT_MATCHES),
)

# ---- 352


def _read_board_colours(fields: Fields, _: Fields) -> tuple[Colour, ...]:
    return tuple(map(Colour, fields[0].replace(" ", "").lower()))


BOARD_COLOURS = just_one(
    Kind("352", "board_colours", _read_board_colours, "352 WBWB"),
    lambda colours: layout("board_colours").write("".join(colours).upper()),
    Fact("board_colours", "the boards' colours", _WITHOUT_MATCHES),
)

# ---- 362

_MATCH_SYMBOLS = {"TW": "win", "TD": "draw", "TL": "loss"}


def _match_scoring(source: TrfSource) -> Attributes:
    stated = (item for items in source.values(_MATCH_POINTS) for item in items)
    return {"match_scoring": MatchScoring(**{_MATCH_SYMBOLS[key]: p for key, p in stated})}


def _match_scoring_lines(event: Tournament, _: Codes) -> list[str]:
    scoring = event.match_scoring
    items = [(key, format_points(getattr(scoring, name))) for key, name in _MATCH_SYMBOLS.items()]
    return [] if scoring == MatchScoring() else [in_columns("362", items)]


_MATCH_POINTS = Kind(
    "362", "match_scoring", values_of(_MATCH_SYMBOLS), "362 TW 3.0   TD 1.0   TL 0.0"
)
MATCH_SCORING = Row(
    (_MATCH_POINTS,),
    _match_scoring,
    _match_scoring_lines,
    (Fact("match_scoring", "match points (362)", _WITHOUT_MATCHES),),
)
