"""What an event's standings are judged by: the list, the scores, the kind of event."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Final

from trfkit.model.declaration import Declaration
from trfkit.model.errors import InvalidInputError, UsageError
from trfkit.model.tournament import Tournament
from trfkit.pairing import registry
from trfkit.pairing.system import ROUND_ROBIN_TIEBREAKS, SWISS_TIEBREAKS, TEAM_TIEBREAKS, System
from trfkit.standings.descriptors import (
    Descriptor,
    by_us_chess,
    items_of,
    parse,
    parse_list,
    with_points,
)
from trfkit.standings.ledger import Ledger, TeamLedgers
from trfkit.standings.tiebreaks import POINTS
from trfkit.standings.withdrawals import without_early_leavers

_SCORES: Final = "MP", "GP"


def system_of(event: Tournament, system: System | str | None) -> System | None:
    """The system that is given or declared; None for one that trfkit does not have."""
    if isinstance(system, System):
        return system
    try:
        return registry.resolve(event, system)
    except InvalidInputError:
        if system:
            raise
        return None


def is_round_robin(event: Tournament, system: System | None) -> bool:
    """Art. 15.2: whether the pairings were fixed beforehand."""
    if system:
        return system.round_robin
    return Declaration.of(event).has_schedule


def default_tiebreaks(event: Tournament, system: System | str | None = None) -> tuple[str, ...]:
    """The list for an event that states none."""
    if known := system_of(event, system):
        return known.default_tiebreaks
    if event.is_team_event:
        return TEAM_TIEBREAKS
    return ROUND_ROBIN_TIEBREAKS if is_round_robin(event, None) else SWISS_TIEBREAKS


def stated_tiebreaks(event: Tournament, forgiving: bool = False) -> tuple[Descriptor, ...]:
    """The list of record 202 or 212. If `forgiving`, a wrong item is the organiser's own rule."""
    descriptors = []
    for text in items_of(event.tiebreaks):
        try:
            descriptors.append(parse(text, event.is_team_event))
        except UsageError as error:
            if not forgiving:
                (finding,) = error.findings
                remedy = f"{finding.remedy} Correct the record, or name the tie-breaks."
                cause = f"record 202 or 212: {finding.message}"
                raise InvalidInputError(cause, remedy, event.file, setting="tiebreaks") from None
            descriptors.append(Descriptor.unknown(text))
    return with_points(descriptors)


def primary_score(event: Tournament, system: System | None) -> str:
    """`MP` or `GP`: as the team system is set up, else as record 192 says."""
    return system.primary if system else Declaration.of(event).primary_score


def record_codes(event: Tournament, given: str | Iterable[str]) -> tuple[str, ...]:
    """A ranking order in FIDE's spelling for record 212, which has no name for `MP` or `GP`."""
    primary = primary_score(event, system_of(event, None))

    def code(descriptor: Descriptor) -> str:
        if descriptor.tiebreak is POINTS:
            return POINTS.name if descriptor.modifiers.score in ("", primary) else "MPvGP"
        return descriptor.record_text

    codes = tuple(map(code, parse_list(given, event.is_team_event)))
    # A list that lacks the points would be read as following them.
    return codes if POINTS.name in codes else (*codes, POINTS.name)


def as_ranked(event: Tournament, system: System | None) -> Tournament:
    """The results that count for ranks. Where a round has several games, each match is one."""
    event = event.as_ranked()
    return system.entrants(event) if system and system.games_per_round > 1 else event


def ledger_of(
    event: Tournament,
    system: System | None,
    rounds: int,
    edition: int,
    count_all_games: bool = False,
) -> Ledger:
    """The first rounds of the players, or in a team event of the teams on their primary score."""
    event, round_robin = as_ranked(event, system), is_round_robin(event, system)
    structure = Declaration.of(event).structure
    if not event.is_team_event:
        ledger = replace(
            Ledger.of(event, rounds, edition, round_robin, system), structure=structure
        )
        return ledger if count_all_games else without_early_leavers(ledger)
    from trfkit.pairing.team.matches import board_points, team_view

    teams = TeamLedgers(primary_score(event, system), {}, board_points(event, rounds))
    for score in _SCORES:
        ledger = Ledger.of(team_view(event, score), rounds, edition, round_robin, system)
        teams.by_score[score] = replace(ledger, teams=teams, structure=structure)
    return teams.by_score[teams.primary]


def as_meant(descriptors: Iterable[Descriptor], ledger: Ledger) -> tuple[Descriptor, ...]:
    """The list with each name meaning what it does under the rules of the event's system."""
    return tuple(map(by_us_chess, descriptors) if ledger.follows_us_chess else descriptors)


def written(descriptors: Iterable[Descriptor]) -> str:
    """A list as a sentence quotes it."""
    return ", ".join(descriptor.text for descriptor in descriptors)
