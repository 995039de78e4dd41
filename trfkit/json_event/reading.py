"""From an event's JSON to a tournament."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import msgspec
from msgspec.structs import asdict

from trfkit.json_event import shape
from trfkit.json_event.doubts import doubts, seeding_doubts
from trfkit.json_event.games import cells_by_player
from trfkit.json_event.source import SEE_SCHEMA, EventError, JsonSource
from trfkit.model.acceleration import Acceleration
from trfkit.model.declaration import Declaration, per_game
from trfkit.model.errors import LimitError, TrfkitError, UsageError
from trfkit.model.limits import MAX_PLAYERS, MAX_ROUNDS
from trfkit.model.player import NationalRating, Player
from trfkit.model.points import STANDARD, Points, Scoring, parse_points
from trfkit.model.result import Colour, Result
from trfkit.model.team import ForfeitedMatch, LineUp, MatchScoring, Team, TeamByes
from trfkit.model.tournament import Adjustment, Correction, Forbidden, RequestedBye, Tournament
from trfkit.pairing import registry
from trfkit.pairing.acceleration import method_named
from trfkit.pairing.seeding import seeding_key
from trfkit.text import decode


def loads(data: bytes | str, name: str = "", encoding: str | None = None) -> Tournament:
    """The event in the content of a file."""
    if isinstance(data, bytes):
        decoded = decode(data, name, encoding)
        if decoded.guessed:
            remedy = "Save it in UTF-8, or name its encoding."
            raise EventError("the file is not in Unicode", remedy, name, setting="input_encoding")
        data = decoded.text
    try:
        value = msgspec.json.decode(data.removeprefix("\N{BYTE ORDER MARK}"))
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise EventError(f"the file cannot be read: {error}", "Correct it.", name) from None
    return from_data(value, name)


def from_data(value: object, name: str = "") -> Tournament:
    """The event that plain dicts and lists describe."""
    try:
        given = _validated(value)
        event = _tournament(given)
    except TrfkitError as error:
        kind = EventError if isinstance(error, UsageError) else type(error)
        raise kind(replace(finding, file=name, setting="") for finding in error.findings) from None
    found = *doubts(event), *(seeding_doubts(event) if _is_seeded_here(given) else ())
    findings = (replace(finding, file=name) for finding in found)
    return replace(event, source=JsonSource(name, tuple(findings)))


def _validated(value: object) -> shape.Event:
    for key, limit in ("players", MAX_PLAYERS), ("teams", MAX_PLAYERS), ("rounds", MAX_ROUNDS):
        listed = value.get(key) if isinstance(value, Mapping) else None
        if isinstance(listed, Sequence) and len(listed) > limit:
            raise LimitError(f"'{key}' has more than the limit of {limit:,}")
    try:
        # Not strict, since databases and data frames give 2000 as "2000" or 2000.0.
        return msgspec.convert(value, shape.Event, strict=False)
    except msgspec.ValidationError as error:
        cause = f"the event is not valid: {error}".replace("`$.", "`").replace("`", "'")
        known = f"A result is one of: {', '.join(shape.RESULTS)}."
        raise EventError(cause, known if cause.endswith(".result'") else SEE_SCHEMA) from None


class _Numbers:
    """The starting numbers of the players or the teams: as given, or else in this order."""

    def __init__(
        self, key: str, members: Sequence[shape.Player | shape.Team], order: Sequence[int]
    ) -> None:
        self.key = key
        by_order = {place: number for number, place in enumerate(order, 1)}
        numbered = any(member.no for member in members)
        self.listed: list[int] = []
        self.by_id: dict[int | str, int] = {}
        taken: set[int] = set()
        for place, member in enumerate(members):
            id, number = member.no if member.id is None else member.id, member.no or by_order[place]
            if id is None:
                raise EventError(f"'{key}[{place}]' has no 'id'", "Give it one.")
            if numbered and member.no is None:
                raise EventError(f"'{key}[{place}].no' is missing", "Give one to all, or to none.")
            if id in self.by_id or number in taken:
                what = f"id {id!r}" if id in self.by_id else f"number {number}"
                raise EventError(
                    f"'{key}[{place}]' has the {what} of another", "Give each its own."
                )
            self.by_id[id] = number
            self.listed.append(number)
            taken.add(number)

    def __call__(self, id: int | str | None, key: str) -> int:
        if id is not None and id not in self.by_id:
            remedy = 'Correct it. The text "7" and the number 7 are different ids.'
            raise EventError(f"'{key}' names {id!r}, which is not in '{self.key}'", remedy)
        return 0 if id is None else self.by_id[id]

    def all(self, ids: Sequence[int | str | None], key: str) -> tuple[int, ...]:
        return tuple(self(id, key) for id in ids)


def _tournament(given: shape.Event) -> Tournament:
    players = _Numbers("players", given.players, _initial_order(given))
    teams = _Numbers("teams", given.teams, range(len(given.teams)))
    cells = cells_by_player(given.rounds, players)
    entered = [
        replace(_player(each, number, f"players[{place}]"), cells=tuple(cells.get(number, ())))
        for place, (each, number) in enumerate(zip(given.players, players.listed))
    ]
    same = {key: getattr(given, key) for key in shape.SAME_AS_IN_MODEL}
    event = Tournament(
        **same,
        players=tuple(entered if given.pair_by_position else sorted(entered, key=_by_number)),
        initial_colour=_colour(given.initial_colour) if given.initial_colour else None,
        scoring=_scoring(given.scoring) if given.scoring else STANDARD,
        teams=_teams(given, teams, players),
        **_for_teams(given, teams, players),
    )
    stated, event = event.scoring, _declared(event, given)
    if Declaration.of(event).double_swiss:
        has_bye = given.scoring is not None and given.scoring.pairing_bye is not None
        event = replace(event, scoring=per_game(stated, bye_is_stated=has_bye))
    entrants = teams if event.is_team_event and event.teams else players
    return replace(event, **_rulings(given, entrants, players))


def _by_number(member: Player | Team) -> int:
    return member.number


def _is_seeded_here(given: shape.Event) -> bool:
    """Lots and a team's order are the caller's, and stay."""
    system = registry.get(given.system or registry.DEFAULT)
    numbered = any(player.no for player in given.players)
    return system.numbering == "rating" and not system.teams and not numbered


def _initial_order(given: shape.Event) -> Sequence[int]:
    """The places in the list, by the rating that counts."""
    places = range(len(given.players))
    if not _is_seeded_here(given):
        return places
    rules = Tournament(
        (), rating_federation=given.rating_federation, ranking_method=given.ranking_method
    )
    players = (_player(each, 0, f"players[{place}]") for place, each in enumerate(given.players))
    keys = [seeding_key(rules.rating_of(p), p.title.upper(), p.name) for p in players]
    return sorted(places, key=keys.__getitem__)


def _declared(event: Tournament, given: shape.Event) -> Tournament:
    if not (given.system or given.options or given.acceleration):
        return event
    if given.code or given.description:
        remedy = "Give 'system' with its 'options' and 'acceleration', or 'code' and 'description'."
        raise EventError("the system is given twice", remedy)
    name = given.system or registry.DEFAULT
    # The name settles whether the teams are clubs or meet each other, and nothing else yet.
    named = replace(event, code="CUSTOM_TEAM_SWISS" if registry.get(name).teams else "CUSTOM_SWISS")
    system = registry.resolve(named, name, given.options)
    method = method_named(given.acceleration) if given.acceleration else None
    if method and not system.accelerable:
        raise EventError(f"{system.name} has no acceleration", "Leave out 'acceleration'.")
    return registry.declare(event, system, method)


def _player(given: shape.Player, number: int, key: str) -> Player:
    return Player(
        number,
        given.name,
        given.rating or 0,
        title=given.title or "",
        sex=given.sex or "",
        federation=given.federation or "",
        fide_id=str(given.fide_id or ""),
        birth_date=given.birth_date or "",
        stated_points=_stated(given.points, f"{key}.points"),
        rank=given.rank,
        national=tuple(NationalRating(**asdict(rating)) for rating in given.national),
        club=given.club or "",
        id=given.id,
    )


def _teams(given: shape.Event, teams: _Numbers, players: _Numbers) -> tuple[Team, ...]:
    made = (
        Team(
            number,
            team.name,
            players.all(team.players, f"teams[{place}].players"),
            team.nickname,
            team.strength,
            _stated(team.match_points, f"teams[{place}].match_points"),
            _stated(team.game_points, f"teams[{place}].game_points"),
            team.rank,
            id=team.id,
        )
        for place, (team, number) in enumerate(zip(given.teams, teams.listed))
    )
    return tuple(sorted(made, key=_by_number))


def _scoring(given: shape.Scoring) -> Scoring:
    values = {k: _points(v, f"scoring.{k}") for k, v in asdict(given).items() if v is not None}
    basic = {key: values[key] for key in ("win", "draw", "loss") if key in values}
    return replace(Scoring.of(**basic), **values)


def _rulings(given: shape.Event, entrants: _Numbers, players: _Numbers) -> dict[str, Any]:
    return {
        "requested_byes": tuple(
            RequestedBye(bye.round, entrants(bye.entrant, "requested_byes"), Result(bye.bye))
            for bye in given.requested_byes
        ),
        "forbidden": tuple(
            Forbidden(entrants.all(item.entrants, "forbidden"), item.first_round, item.last_round)
            for item in given.forbidden
        ),
        "accelerations": tuple(
            Acceleration(
                _points(span.points, "virtual_points"),
                span.first_round,
                span.last_round,
                span.first_no,
                span.last_no,
                _points(span.match_points, "virtual_points"),
            )
            for span in given.virtual_points
        ),
        "adjustments": tuple(
            Adjustment(
                _points(item.points, "adjustments"),
                item.round or 0,
                entrants.all(item.entrants, "adjustments"),
                Result(item.result) if item.result else None,
                _points(item.match_points, "adjustments"),
            )
            for item in given.adjustments
        ),
        "corrections": tuple(
            Correction(
                fix.round, players(fix.player, "corrections"), Result(fix.old), fix.last_round
            )
            for fix in given.corrections
        ),
    }


def _for_teams(given: shape.Event, teams: _Numbers, players: _Numbers) -> dict[str, Any]:
    parts: dict[str, Any] = {
        "board_colours": tuple(map(_colour, given.board_colours)),
        "line_ups": tuple(
            LineUp(
                item.round,
                teams(item.team, "line_ups"),
                teams(item.opponent, "line_ups"),
                players.all(item.players, "line_ups"),
            )
            for item in given.line_ups
        ),
        "forfeited_matches": tuple(
            ForfeitedMatch(
                match.round,
                teams(match.white, "forfeited_matches"),
                teams(match.black, "forfeited_matches"),
                _colour(match.winner) if match.winner else None,
            )
            for match in given.forfeited_matches
        ),
    }
    if given.match_scoring:
        values = asdict(given.match_scoring).values()
        parts["match_scoring"] = MatchScoring(*(_points(v, "match_scoring") for v in values))
    if byes := given.team_byes:
        worth = _stated(byes.match_points, "team_byes"), _stated(byes.game_points, "team_byes")
        parts["team_byes"] = TeamByes(*worth, teams.all(byes.teams, "team_byes"))
    return parts


def _colour(side: shape.Side) -> Colour:
    return Colour[side.upper()]


def _points(value: float, key: str) -> Points:
    try:
        return parse_points(str(value))
    except ValueError:
        raise EventError(f"'{key}' has {value}", "Give points in steps of 0.01.") from None


def _stated(value: float | None, key: str) -> Points | None:
    return None if value is None else _points(value, key)
