"""What every edit asks of an event before it changes anything, and how it objects."""

from collections.abc import Iterable
from dataclasses import replace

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


def require_individuals(event: Tournament) -> None:
    """Matches, line-ups and teams' byes are not edited."""
    if event.is_team_event:
        raise refusal(
            event,
            "this is a team event, and only individual events can be run with 'trfkit event'",
            "'trfkit pair', 'trfkit standings' and 'trfkit check' read team events.",
        )


def system_of(event: Tournament) -> System:
    """The system that an individual event declares."""
    require_individuals(event)
    try:
        return registry.resolve(event)
    except registry.UnknownSystemError as error:
        cause = error.findings[0].message
        raise refusal(event, cause, "Name the system once.", "event set: system") from None


def paired_round(event: Tournament, round: int | None = None) -> int:
    """A round that has been paired; by default the latest."""
    require_individuals(event)
    if not event.rounds_paired:
        raise refusal(event, "no round is paired yet", "Pair one first.", "event pair:")
    if round is not None and not 1 <= round <= event.rounds_paired:
        cause = f"round {round} is not paired"
        raise refusal(event, cause, f"The latest round is {event.rounds_paired}.")
    return round or event.rounds_paired


def last_round(event: Tournament) -> int:
    """The number of rounds, which a round robin need not state."""
    total = event.total_rounds or system_of(event).fixed_rounds(len(event.players))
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
