"""What every edit asks of an event before it changes anything, and how it objects.

Rounds are counted as the system counts them. Where a round is a match of two games, it takes two
columns of the file.
"""

from collections.abc import Iterable
from dataclasses import replace
from math import ceil

from trfkit.model.errors import InvalidInputError
from trfkit.model.finding import Finding, Severity
from trfkit.model.tournament import Tournament
from trfkit.pairing import registry
from trfkit.pairing.system import System


def refusal(
    event: Tournament, cause: str, remedy: str = "", setting: str = ""
) -> InvalidInputError:
    """The error for a change that the state of the event does not allow."""
    return InvalidInputError(cause, remedy, event.file, setting=setting)


def with_warning(
    event: Tournament, rule: str, message: str, remedy: str = "", setting: str = ""
) -> Tournament:
    """The event, with a doubt about a change that is made all the same."""
    return with_findings(event, [Finding(rule, Severity.WARNING, message, remedy, setting=setting)])


def with_findings(event: Tournament, findings: Iterable[Finding]) -> Tournament:
    """The event with these findings after its own, each once."""
    return replace(event, findings=tuple(dict.fromkeys((*event.findings, *findings))))


def system_of(event: Tournament) -> System:
    """The system that an event declares."""
    try:
        return registry.resolve(event)
    except registry.UnknownSystemError as error:
        cause = error.findings[0].message
        raise refusal(event, cause, "Name the system once.", "event set: system") from None


def known_system(event: Tournament) -> System | None:
    """None for a system that trfkit lacks. Results can be entered all the same."""
    try:
        return registry.resolve(event)
    except registry.UnknownSystemError:
        return None


def entrants(event: Tournament) -> Tournament:
    """The event as it is paired: with a player for each team, and a cell for each match."""
    system = system_of(event) if event.is_team_event else known_system(event)
    return system.entrants(event) if system else event


def games_per_round(event: Tournament) -> int:
    """How many columns of the file a round takes."""
    system = known_system(event)
    return system.games_per_round if system else 1


def columns_of(event: Tournament, round: int) -> range:
    """The rounds of the file that make up a round."""
    games = games_per_round(event)
    return range(games * (round - 1) + 1, games * round + 1)


def round_of(event: Tournament, column: int) -> int:
    """The round to which a round of the file belongs."""
    return ceil(column / games_per_round(event))


def rounds_paired(event: Tournament) -> int:
    """The latest round; 0 before the first."""
    return round_of(event, event.rounds_paired)


def paired_round(event: Tournament, round: int | None = None) -> int:
    """A round that has been paired; by default the latest."""
    latest = rounds_paired(event)
    if not latest:
        raise refusal(event, "no round is paired yet", "Pair one first.", "event pair:")
    if round is not None and not 1 <= round <= latest:
        raise refusal(event, f"round {round} is not paired", f"The latest round is {latest}.")
    return round or latest


def field_size(event: Tournament) -> int:
    """The number of players or, in a team event, of teams."""
    return len(event.teams if event.is_team_event else event.players)


def last_round(event: Tournament) -> int:
    """The number of rounds, which a round robin need not state."""
    if event.total_rounds:
        return round_of(event, event.total_rounds)
    total = system_of(event).fixed_rounds(field_size(event))
    if total is None:
        cause = "the file does not say how many rounds there are"
        raise refusal(event, cause, "Say it once.", "event set: rounds")
    return total


def require_round(event: Tournament, round: int) -> None:
    """The round is one of the event's."""
    total = last_round(event)
    if not 1 <= round <= total:
        cause = f"there is no round {round}: the event ends with round {total}"
        raise refusal(event, cause, "It can be made longer.", "event set: rounds")
