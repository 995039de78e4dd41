"""Pairing one round of an event: what is refused, what is assumed, and the boards."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from trfkit.model.errors import InvalidInputError, NoPairingError, UsageError
from trfkit.model.finding import Finding, Severity
from trfkit.model.result import Board, Result
from trfkit.model.tournament import Tournament
from trfkit.pairing.position import Position
from trfkit.pairing.replay import inferred_initial_colour, position_before
from trfkit.pairing.system import System


@dataclass(frozen=True)
class PairedRound:
    """The boards of a round, with what they came from. `findings` say what was assumed."""

    event: Tournament
    system: System
    position: Position
    boards: list[Board]
    findings: tuple[Finding, ...] = ()

    @property
    def round(self) -> int:
        """The round's number."""
        return self.position.round


def pair_round(event: Tournament, system: System, round: int | None = None) -> PairedRound:
    """Pair the next round, or a given one from the rounds before it."""
    position, findings = prepare_round(event, system, round)
    try:
        boards = system.pair(position)
    except NoPairingError as error:
        raise NoPairingError(map(event.locate, error.findings)) from None
    return PairedRound(event, system, position, boards, findings)


def prepare_round(
    event: Tournament, system: System, round: int | None = None
) -> tuple[Position, tuple[Finding, ...]]:
    """The position before a round, and what had to be assumed. Refuses a round that is not due."""
    if round is not None and round < 1:
        raise UsageError(f"there is no round {round}", "Rounds are counted from 1.")
    view = system.entrants(event)
    if fixed := system.fixed_rounds(len(view.players)):
        view = replace(view, total_rounds=fixed)
    # A schedule does not depend on results, so any round of it may be asked for by number.
    any_time = system.round_robin and round is not None
    round = round or view.rounds_paired + 1
    faults = list(_round_faults(view, system, round, any_time))
    if not faults and not any_time:
        faults += _missing_results(event if system.teams else view, round)
    if faults:
        raise InvalidInputError(map(event.locate, faults))
    position = position_before(view, round)
    if system.round_robin:
        return position, ()
    return position, tuple(map(event.locate, _assumptions(view, position)))


def _round_faults(
    view: Tournament, system: System, round: int, any_time: bool
) -> Iterator[Finding]:
    def fault(rule: str, message: str, remedy: str, setting: str = "") -> Finding:
        return Finding(rule, Severity.ERROR, message, remedy, round=round, setting=setting)

    total, paired = view.total_rounds, view.rounds_paired
    if not view.players:
        yield fault("no-players", "there is nobody to pair", "Enter the players first.")
    elif total is not None and round == paired + 1 > total:
        yield fault(
            "event-over",
            f"the event is over: all the rounds have already been paired ({paired} of {total})",
            "To add a round, raise the number of rounds; to see a past one again, name it.",
            "round",
        )
    elif total is not None and round > max(total, paired):
        message = f"there is no round {round}: the event has {total} rounds"
        yield fault("no-such-round", message, "Name another round.", "round")
    elif round > paired + 1 and not any_time:
        message = f"round {round} cannot be paired yet: the next round is {paired + 1}"
        yield fault("round-not-due", message, "Enter the rounds before it first.")
    if total is None and system.needs_total_rounds:
        message = f"{system.name} depends on the number of rounds, and the file gives none"
        yield fault("no-round-count", message, "Give it, or add record 142.", "rounds")


def _missing_results(event: Tournament, round: int) -> Iterator[Finding]:
    for player in event.players:
        for past, cell in enumerate(player.cells[: round - 1], 1):
            if cell.pending and player.number < cell.opponent:
                other = event.by_number[cell.opponent]
                yield Finding(
                    "result-missing",
                    Severity.ERROR,
                    f"round {past} has no result for player {player.number} ({player.name}) "
                    f"against player {other.number} ({other.name})",
                    "Enter it for both players. An adjourned game (? in a TRF) pairs as a draw.",
                    round=past,
                    players=(player.number, other.number),
                )


def _assumptions(view: Tournament, position: Position) -> Iterator[Finding]:
    round, present = position.round, position.taking_part()
    if view.total_rounds is None:
        yield Finding(
            "round-count-assumed",
            Severity.WARNING,
            f"the number of rounds is not given; assumed that round {round} is not the last",
            "Give it, or add record 142 or XXR.",
            setting="rounds",
        )
    if view.initial_colour is None:
        how = "inferred from the games as" if inferred_initial_colour(view) else "assumed to be"
        matters = sum(not card.colours for card in present) > 1
        yield Finding(
            "initial-colour-assumed",
            Severity.WARNING if matters else Severity.NOTE,
            f"the initial colour is not given; {how} {position.initial_colour.word}",
            "Give it, or add record 152 or XXC.",
            setting="initial_colour",
        )
    if round > view.rounds_paired and len(present) % 2:
        for player in view.players:
            if player.cell(round).result is Result.PAIRING_BYE:
                yield Finding(
                    "second-bye",
                    Severity.WARNING,
                    f"{player.name} ({player.number}) already has the pairing-allocated bye of "
                    f"round {round}, and an odd number is left, so there will be two",
                    "Remove that U, or make it a requested bye.",
                    round=round,
                )
