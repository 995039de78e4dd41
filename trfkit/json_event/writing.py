"""From a tournament to its JSON."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, cast

import msgspec

from trfkit.json_event import shape
from trfkit.json_event.ids import Ids, ids_of
from trfkit.model.declaration import Declaration, per_match
from trfkit.model.errors import TrfkitError
from trfkit.model.player import Player
from trfkit.model.points import Points, Scoring, as_number
from trfkit.model.result import BLACK, EMPTY, WHITE, Cell, Colour
from trfkit.model.team import MatchScoring, Team
from trfkit.model.tournament import Tournament
from trfkit.pairing import registry
from trfkit.trf.totals import column_totals

_OUTCOMES = {letters: name for name, letters in shape.RESULTS.items()}
_AS_RATED = str.maketrans("WDL", "1=0")


def dumps(event: Tournament) -> bytes:
    """The content of a file, in UTF-8."""
    return msgspec.json.format(msgspec.json.encode(_shape_of(event)), indent=1) + b"\n"


def as_data(event: Tournament) -> dict[str, Any]:
    """The event as plain dicts and lists."""
    data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(_shape_of(event)))
    return data


def _shape_of(event: Tournament) -> shape.Event:
    ids = ids_of(event)
    same = {key: getattr(event, key) for key in shape.SAME_AS_IN_MODEL}
    last = max((len(player.cells) for player in event.players), default=0)
    totals = column_totals(event)
    # Totals that agree with the games would only go stale.
    stated = any(p.stated_points not in (None, totals[p.number]) for p in event.players)
    return shape.Event(
        format=shape.FORMAT,
        **(same | _system(event)),
        initial_colour=_side(event.initial_colour) if event.initial_colour else None,
        scoring=None if event.scoring == Declaration.of(event).usual_scoring else _scoring(event),
        players=tuple(_player(player, ids, stated) for player in event.players),
        teams=tuple(_team(team, ids) for team in event.teams),
        rounds=tuple(_round(event, round, ids.players) for round in range(1, last + 1)),
        **_rulings(event, ids),
        **_for_teams(event, ids),
    )


def _system(event: Tournament) -> dict[str, Any]:
    """The system by its name, where that says all that the records 192 and 092 do."""
    declared = Declaration.of(event)
    try:
        system = registry.get(declared.tag or registry.DEFAULT)
    except TrfkitError:
        return {}
    if Declaration.of(registry.declare(event, system, declared.acceleration)) != declared:
        return {}
    method = str(declared.acceleration) if declared.acceleration else None
    return {"system": system.name, "acceleration": method, "code": "", "description": ""}


def _scoring(event: Tournament) -> shape.Scoring:
    """The bye of a Double-Swiss is that of a match, as in record 162."""
    double = Declaration.of(event).double_swiss
    scoring = per_match(event.scoring) if double else event.scoring
    implied = asdict(Scoring.of(scoring.win, scoring.draw, scoring.loss))
    values = {key: value for key, value in asdict(scoring).items() if value != implied[key]}
    if double:
        values["pairing_bye"] = scoring.pairing_bye
    values |= {"win": scoring.win, "draw": scoring.draw, "loss": scoring.loss}
    return shape.Scoring(**{key: as_number(value) for key, value in values.items()})


def _own_id(member: Player | Team, ids: Mapping[int, int | str]) -> int | str | None:
    id = ids[member.number]
    return None if member.id is None and id == member.number else id


def _player(player: Player, ids: Ids, with_points: bool) -> shape.Player:
    return shape.Player(
        id=_own_id(player, ids.players),
        no=player.number,
        name=player.name,
        rating=player.rating or None,
        title=player.title or None,
        sex=cast(Any, player.sex or None),
        federation=player.federation or None,
        fide_id=player.fide_id or None,
        birth_date=player.birth_date or None,
        club=player.club or None,
        national=tuple(shape.NationalRating(**asdict(rating)) for rating in player.national),
        rank=player.rank,
        points=_number(player.stated_points) if with_points else None,
    )


def _team(team: Team, ids: Ids) -> shape.Team:
    return shape.Team(
        id=_own_id(team, ids.teams),
        no=team.number,
        name=team.name,
        players=tuple(ids.players[member] for member in team.members),
        nickname=team.nickname,
        strength=team.strength,
        match_points=_number(team.match_points),
        game_points=_number(team.game_points),
        rank=team.rank,
    )


def _round(event: Tournament, round: int, ids: Mapping[int, int | str]) -> shape.Round:
    games, byes = [], []
    for player in event.players:
        id, cell = ids[player.number], player.cell(round)
        if cell.opponent > player.number:
            other = event.by_number[cell.opponent].cell(round)
            games.append(_game((id, cell), (ids[cell.opponent], other)))
        elif cell.colour and not cell.opponent:
            facing = "-" if cell.result == "+" else " "
            games.append(_game((id, cell), (None, EMPTY._replace(result=cast(Any, facing)))))
        elif cell != EMPTY and not cell.opponent:
            byes.append(shape.Bye(id, cell.result.value))
    return shape.Round(tuple(games), tuple(byes))


def _game(one: tuple[int | str | None, Cell], other: tuple[int | str | None, Cell]) -> shape.Game:
    turned = one[1].colour is BLACK or other[1].colour is WHITE
    (white, first), (black, second) = (other, one) if turned else (one, other)
    letters = f"{first.result}{second.result}"
    unrated = set(letters) <= set("WDL")
    result: Any = _OUTCOMES.get(letters.translate(_AS_RATED) if unrated else letters)
    if result is None and letters.strip():
        result, unrated = tuple(letters), False
    return shape.Game(white, black, result, not unrated, bool(first.colour or second.colour))


def _rulings(event: Tournament, ids: Ids) -> dict[str, Any]:
    def entrants(numbers: tuple[int, ...]) -> tuple[int | str, ...]:
        return tuple(ids.entrants[number] for number in numbers)

    return {
        "requested_byes": tuple(
            shape.RequestedBye(ids.entrants[bye.number], bye.round, cast(Any, bye.result.value))
            for bye in event.requested_byes
        ),
        "forbidden": tuple(
            shape.Forbidden(entrants(group.numbers), group.first_round, group.last_round)
            for group in event.forbidden
        ),
        "virtual_points": tuple(
            shape.VirtualPoints(
                as_number(span.points),
                span.first_round,
                span.last_round,
                span.first_number,
                span.last_number,
                as_number(span.match_points),
            )
            for span in event.accelerations
        ),
        "adjustments": tuple(
            shape.Adjustment(
                as_number(item.points),
                entrants(item.numbers),
                item.round or None,
                item.result.value if item.result else None,
                as_number(item.match_points),
            )
            for item in event.adjustments
        ),
        "corrections": tuple(
            shape.Correction(ids.players[fix.number], fix.round, fix.old.value, fix.last_round)
            for fix in event.corrections
        ),
    }


def _for_teams(event: Tournament, ids: Ids) -> dict[str, Any]:
    parts: dict[str, Any] = {
        "board_colours": tuple(map(_side, event.board_colours)),
        "line_ups": tuple(
            shape.LineUp(
                item.round,
                ids.teams[item.team],
                tuple(map(ids.players.get, item.players)),
                ids.teams.get(item.opponent),
            )
            for item in event.line_ups
        ),
        "forfeited_matches": tuple(
            shape.ForfeitedMatch(
                match.round,
                ids.teams[match.white],
                ids.teams[match.black],
                _side(match.winner) if match.winner else None,
            )
            for match in event.forfeited_matches
        ),
    }
    if event.match_scoring != MatchScoring():
        values = asdict(event.match_scoring).values()
        parts["match_scoring"] = shape.MatchScoring(*map(as_number, values))
    if byes := event.team_byes:
        teams = tuple(map(ids.teams.get, byes.teams))
        worth = _number(byes.match_points), _number(byes.game_points)
        parts["team_byes"] = shape.TeamByes(*worth, teams)
    return parts


def _side(colour: Colour) -> shape.Side:
    return "white" if colour is WHITE else "black"


def _number(points: Points | None) -> float | None:
    return None if points is None else as_number(points)
