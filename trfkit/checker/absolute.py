"""What can be checked of an event whose system trfkit does not have."""

from collections.abc import Iterator
from dataclasses import replace

from trfkit.checker.report import CheckReport, Status
from trfkit.explain.legality import FORBIDDEN_PAIR, Breach, breaches
from trfkit.explain.words import numbers
from trfkit.model.declaration import Declaration, Structure
from trfkit.model.errors import NoPairingError, TrfkitError
from trfkit.model.finding import Finding, Severity
from trfkit.model.result import Board
from trfkit.model.tournament import Tournament
from trfkit.pairing.position import Position
from trfkit.pairing.replay import replay
from trfkit.pairing.system import System


class _AnySwiss(System):
    """The basic rules of every Swiss (C.04.1): no rematch, and no second bye."""

    name = "any"
    bye_barred_after = ("bye",)

    def pair(self, position: Position) -> list[Board]:
        raise NoPairingError("the basic rules prescribe no pairing")


def check_without_system(event: Tournament, reason: TrfkitError, round: int | None) -> CheckReport:
    """The event is unchecked, with a warning for each breach of a rule that it seems to have."""
    return CheckReport(
        event.file,
        Status.UNCHECKED,
        problems=tuple(replace(found, severity=Severity.WARNING) for found in reason.findings),
        warnings=(*(event.source.findings if event.source else ()), *_doubts(event, round)),
    )


def _doubts(event: Tournament, round: int | None) -> Iterator[Finding]:
    """A rematch or a second bye is normal in a knockout or a double round robin."""
    lenient = Declaration.of(event).structure is not Structure.SWISS
    view = _entrants(event)
    # Virtual points bear on none of these rules, and a declaration of them may be incomplete.
    for position, boards in replay(replace(view, code="", description="", accelerations=())):
        if round in (None, position.round):
            for breach in breaches(position, _AnySwiss(), boards):
                if breach.bar.rule == FORBIDDEN_PAIR or not lenient:
                    yield replace(view.locate(_doubt(position.round, breach)), text="")


def _entrants(event: Tournament) -> Tournament:
    """The teams of a team event; nobody, if its games do not add up to matches."""
    if not event.is_team_event:
        return event
    from trfkit.pairing.team.matches import team_view

    try:
        return team_view(event)
    except TrfkitError:
        return Tournament()


def _doubt(round: int, breach: Breach) -> Finding:
    rule, reason = breach.bar
    message = f"round {round}: {reason}"
    if rule != FORBIDDEN_PAIR:
        message += "; no Swiss allows that"
    return Finding(rule, Severity.WARNING, message, round=round, players=numbers(breach.cards))
