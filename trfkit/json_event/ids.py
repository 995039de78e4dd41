"""What the players and the teams of an event are called in JSON."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from trfkit.model.player import Player
from trfkit.model.team import Team
from trfkit.model.tournament import Tournament


class Ids(NamedTuple):
    """By starting number. The entrants are the teams of a team event, and otherwise the players."""

    players: dict[int, int | str]
    teams: dict[int, int | str]
    entrants: dict[int, int | str]


def ids_of(event: Tournament) -> Ids:
    """Each one's own ID, or else the starting number."""
    players, teams = _ids(event.players), _ids(event.teams)
    return Ids(players, teams, teams if event.is_team_event and teams else players)


def _ids(members: Sequence[Player] | Sequence[Team]) -> dict[int, int | str]:
    ids = {member.number: member.id for member in members if member.id is not None}
    given = set(ids.values())
    numbers = {member.number for member in members}
    # A late entry's number may be somebody else's ID.
    unused = (id for id in count(1) if id not in given and id not in numbers)
    for member in members:
        if member.id is None:
            ids[member.number] = next(unused) if member.number in given else member.number
    return ids
