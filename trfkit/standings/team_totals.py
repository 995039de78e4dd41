"""The standings of teams, schools or federations in an individual event: the best few of each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias, get_args

from trfkit import text
from trfkit.model.errors import InvalidInputError, UsageError
from trfkit.model.finding import Finding, Severity
from trfkit.model.points import Points
from trfkit.standings.descriptors import Descriptor
from trfkit.standings.ranking import Row, Standings
from trfkit.standings.tiebreaks import POINTS

Grouping: TypeAlias = Literal["team", "club", "federation"]
GROUPINGS: tuple[Grouping, ...] = get_args(Grouping)


class TeamTotal(NamedTuple):
    """`members` are those who count. `values` are their sums, one for each tie-break."""

    rank: int
    name: str
    points: Points
    values: tuple[Fraction, ...]
    members: tuple[Row, ...]


@dataclass(frozen=True)
class TeamTotals:
    """Best first. `tiebreaks` are those of the event whose values can be added up."""

    standings: Standings = field(repr=False)
    best: int
    by: Grouping
    tiebreaks: tuple[Descriptor, ...]
    totals: tuple[TeamTotal, ...]
    findings: tuple[Finding, ...]


def team_totals(standings: Standings, best: int, by: str | None = None) -> TeamTotals:
    """Add up the `best` players of each group: by default the file's teams, or else its clubs."""
    event = standings.event
    if event.is_team_event:
        raise UsageError("this is a team event", "Its standings are those of the teams already.")
    if best < 1:
        raise UsageError(f"the best {best} players cannot be added up", "Ask for 1 or more.")
    by = by or ("team" if event.teams else "club")
    if by not in GROUPINGS:
        raise UsageError(f"players have no '{by}'", f"Choose one of: {', '.join(GROUPINGS)}.")
    groups = _groups(standings, by)
    if not groups:
        remedy = "Enter the players' clubs, or group them otherwise."
        raise InvalidInputError(f"no player has a {by}", remedy, event.file, setting="by")
    summed = [place for place, each in enumerate(standings.tiebreaks) if _adds_up(each)]
    unranked = []
    for name, rows in groups:
        members = tuple(rows[:best])
        values = (
            sum((row.values[at] or Fraction() for row in members), Fraction()) for at in summed
        )
        unranked.append(TeamTotal(0, name, sum(row.points for row in members), (*values,), members))
    unranked.sort(key=lambda total: (total.points, total.values), reverse=True)
    ranks: dict[object, int] = {}
    totals = tuple(
        total._replace(rank=ranks.setdefault((total.points, total.values), place))
        for place, total in enumerate(unranked, 1)
    )
    tiebreaks = tuple(standings.tiebreaks[place] for place in summed)
    findings = *standings.findings, *_ungrouped(standings, groups, by)
    return TeamTotals(standings, best, by, tiebreaks, totals, findings)


def _groups(standings: Standings, by: Grouping) -> list[tuple[str, list[Row]]]:
    """Each name with its players in order of rank. Case and accents do not part a club."""
    if by == "team":
        teams = (
            (team.name, [row for row in standings.counted if row.entrant.number in team.members])
            for team in standings.event.teams
        )
        return [(name, rows) for name, rows in teams if rows]
    groups: dict[str, tuple[str, list[Row]]] = {}
    for row in standings.counted:
        if name := (row.entrant.club if by == "club" else row.entrant.federation):
            groups.setdefault(" ".join(text.words_of(name)) or name, (name, []))[1].append(row)
    return list(groups.values())


def _adds_up(descriptor: Descriptor) -> bool:
    tiebreak = descriptor.tiebreak
    return tiebreak is not POINTS and bool(tiebreak.measure) and not descriptor.lower_first


def _ungrouped(
    standings: Standings, groups: Sequence[tuple[str, list[Row]]], by: str
) -> Iterator[Finding]:
    grouped = {row.entrant.number for _, rows in groups for row in rows}
    if others := sorted({row.entrant.number for row in standings.counted} - grouped):
        message = f"the totals leave out those without a {by}: {text.first_few(others)}"
        file = standings.event.file
        yield Finding("prize-data", Severity.WARNING, message, file=file, players=tuple(others))
