"""What can be checked of an event that has no pairing rules, or none that trfkit has."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from trfkit.checker import structure
from trfkit.checker.report import CheckReport, Status
from trfkit.checker.structure import Verified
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

_NAMES = {
    Structure.SCHEVENINGEN: "a Scheveningen",
    Structure.SCHILLER: "a Schiller event",
    Structure.KNOCKOUT: "a knock-out",
    Structure.ROUND_ROBIN: "a round robin by its own schedule",
    Structure.DOUBLE_SWISS: "a Double-Swiss by its own rules",
    Structure.SWISS: "a Swiss by its own rules",
}


class _AnySwiss(System):
    """The basic rules of every Swiss (C.04.1): no rematch, and no second bye."""

    name = "any"
    bye_barred_after = ("bye",)

    def pair(self, position: Position) -> list[Board]:
        raise NoPairingError("the basic rules prescribe no pairing")


def check_without_system(
    event: Tournament, reason: TrfkitError, round: int | None, named: bool
) -> CheckReport:
    """The event is unchecked, with a warning for each breach of the structure that it declares.

    The `reason` stands as it is if a system was `named` that does not fit the event.
    """
    stated, view = Declaration.of(event), _entrants(event)
    problems = [replace(found, severity=Severity.WARNING) for found in reason.findings]
    if stated.has_fide_code and stated.structure in _NAMES and not named:
        message = (
            f"{stated.code} is {_NAMES[stated.structure]}, for which FIDE has no pairing rules"
        )
        problems[0] = replace(problems[0], message=message)
    what, found = _by_structure(event, view, stated)
    found += _basic_breaches(view, is_swiss=stated.structure is Structure.SWISS)
    found = [each for each in found if round in (None, each.round)]
    problems.append(Finding("structure", Severity.NOTE, _tested(what, found), file=event.file))
    warnings = [replace(view.locate(each), text="") for each in found]
    return CheckReport(
        event.file,
        Status.UNCHECKED,
        problems=tuple(problems),
        warnings=(*(event.source.findings if event.source else ()), *warnings),
    )


def _by_structure(event: Tournament, view: Tournament, stated: Declaration) -> Verified:
    """A knock-out has no structure that is known, and its repeated games are no rematches."""
    if not event.rounds_paired:
        return Verified("", [])
    if stated.structure is Structure.SCHEVENINGEN:
        return structure.scheveningen(event, stated.cycles)
    if stated.structure is Structure.SCHILLER:
        return structure.schiller(event)
    if not view.players:
        return Verified("", [])
    if stated.structure is Structure.ROUND_ROBIN:
        return structure.round_robin(view, stated.cycles)
    if stated.structure is Structure.DOUBLE_SWISS:
        return structure.double_swiss(view)
    if stated.structure is Structure.SWISS:
        return Verified("no two meet twice, and nobody has a second bye", [])
    return Verified("", [])


def _tested(what: str, found: Sequence[Finding]) -> str:
    if not what:
        return "nothing is known of who should meet whom, so only forbidden pairs were looked for"
    if any(each.rule != FORBIDDEN_PAIR for each in found):
        return f"tested only whether {what}: not so"
    return f"verified only that {what}"


def _basic_breaches(view: Tournament, is_swiss: bool) -> Iterator[Finding]:
    """Forbidden pairs; and in a Swiss, rematches and second byes."""
    # Virtual points bear on none of these rules, and a declaration of them may be incomplete.
    for position, boards in replay(replace(view, code="", description="", accelerations=())):
        for breach in breaches(position, _AnySwiss(), boards):
            if is_swiss or breach.bar.rule == FORBIDDEN_PAIR:
                yield _doubt(position.round, breach)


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
    rule, reason = breach.bar.rule, breach.bar.reason
    message = f"round {round}: {reason}"
    if rule != FORBIDDEN_PAIR:
        message += "; no Swiss allows that"
    return Finding(rule, Severity.WARNING, message, round=round, players=numbers(breach.cards))
