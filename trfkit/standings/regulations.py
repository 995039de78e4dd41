"""What an event's standings are judged by: the edition of C.07, the list, the kind of event."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from typing import Final

from trfkit.model.dates import began_before
from trfkit.model.declaration import Declaration
from trfkit.model.errors import InvalidInputError, UsageError
from trfkit.model.tournament import Tournament
from trfkit.pairing import registry
from trfkit.pairing.system import ROUND_ROBIN_TIEBREAKS, SWISS_TIEBREAKS, TEAM_TIEBREAKS, System
from trfkit.standings.descriptors import Descriptor, items_of, parse, with_points
from trfkit.standings.ledger import Ledger, TeamLedgers

_SCORES: Final = "MP", "GP"

EDITIONS = (2026, 2024)
EDITION_2026_BEGINS = date(2026, 3, 1)
DUMMY_OPPONENTS_BEGIN = date(2023, 9, 1)  # before it, an unplayed round had a virtual opponent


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


def edition_of(event: Tournament, given: int | str | None = None) -> int:
    """The edition asked for, else the one in force when the event began, else the newest."""
    if given is None:
        return 2024 if began_before(event, EDITION_2026_BEGINS) else 2026
    if str(given) not in map(str, EDITIONS):
        raise UsageError(f"there is no edition '{given}' of the tie-breaks", "Give 2026 or 2024.")
    return int(given)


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


def ledger_of(event: Tournament, system: System | None, rounds: int, edition: int) -> Ledger:
    """The first rounds of the players, or in a team event of the teams on their primary score."""
    round_robin = is_round_robin(event, system)
    if not event.is_team_event:
        return Ledger.of(event, rounds, edition, round_robin, system)
    from trfkit.pairing.team.matches import board_points, team_view

    teams = TeamLedgers(primary_score(event, system), {}, board_points(event, rounds))
    for score in _SCORES:
        ledger = Ledger.of(team_view(event, score), rounds, edition, round_robin, system)
        teams.by_score[score] = replace(ledger, teams=teams)
    return teams.by_score[teams.primary]


def written(descriptors: Iterable[Descriptor]) -> str:
    """A list as a sentence quotes it."""
    return ", ".join(descriptor.text for descriptor in descriptors)
