"""Clubs and schools in an individual event, whose members US Chess keeps apart (rule 28N)."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from trfkit.event.guards import refusal, system_of
from trfkit.model.errors import LimitError
from trfkit.model.team import Team
from trfkit.model.tournament import Tournament
from trfkit.text import one_line, words_of

# What record 310 has room for.
_NAME_WIDTH = 32
_MOST_TEAMS = 999


def team_names(event: Tournament) -> dict[int, str]:
    """The team of each player who has one."""
    return {member: team.name for team in event.teams for member in team.members}


def with_teams(event: Tournament, names: Mapping[int, str]) -> Tournament:
    """The event with these players in these teams; an empty name is none."""
    if any(names.values()) and not (system := system_of(event)).keeps_team_mates_apart:
        cause = f"{system.name} takes no account of teams"
        raise refusal(event, cause, "Forbid the pairs instead.", "event forbid:")
    old = team_names(event)
    given = {number: _fitted(name) for number, name in names.items()}
    if all(old.get(number, "") == name for number, name in given.items()):
        return event
    kept = {number: name for number, name in old.items() if number not in given}
    teams = (replace(t, members=tuple(sorted(t.members))) for t in teams_named(kept | given))
    return replace(event, teams=tuple(teams))


def teams_named(names: Mapping[int, str]) -> tuple[Team, ...]:
    """The teams of these players, in order of their first mention. An empty name is none.

    Names that differ only in case, accents or punctuation are one team.
    """
    members: defaultdict[str, list[int]] = defaultdict(list)
    spellings: dict[str, str] = {}
    for number, name in names.items():
        if key := "".join(words_of(name)):
            members[spellings.setdefault(key, name)].append(number)
    if len(members) > _MOST_TEAMS:
        raise LimitError(f"{len(members):,} teams are past the limit of {_MOST_TEAMS}")
    return tuple(
        Team(number, _fitted(name), tuple(members[name])) for number, name in enumerate(members, 1)
    )


def _fitted(name: str) -> str:
    return one_line(name)[:_NAME_WIDTH].rstrip()
