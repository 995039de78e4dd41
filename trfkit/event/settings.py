"""The settings on which pairing depends: the system, the number of rounds and the scoring."""

from collections.abc import Mapping
from dataclasses import replace

from trfkit.event.absences import withdraw, withdrawals
from trfkit.event.guards import refusal, require_individuals, system_of, with_findings, with_warning
from trfkit.model.declaration import Declaration
from trfkit.model.errors import LimitError, UsageError
from trfkit.model.limits import MAX_ROUNDS
from trfkit.model.points import Scoring
from trfkit.model.result import Colour
from trfkit.model.tournament import Tournament
from trfkit.model.virtual import accelerations_of
from trfkit.pairing import registry
from trfkit.standings.regulations import default_tiebreaks


def with_system(
    event: Tournament, name: str, options: Mapping[str, object] | None = None, baku: bool = False
) -> Tournament:
    """The event, declaring a system in its records 092 and 192."""
    require_individuals(event)
    if event.rounds_paired and baku != Declaration.of(event).baku:
        raise refusal(event, "acceleration cannot change once round 1 is paired")
    if registry.get(name).teams:
        cause = f"{name} pairs teams, and only individual events can be run with 'trfkit event'"
        raise UsageError(cause, "For teams, write the TRF and pair that.")
    # The options of the system that is declared already are kept.
    same = Declaration.of(event).tag == name
    basis = event if same else replace(event, **Declaration()._asdict())
    system, doubts, _ = registry.choose(basis, name, options)
    if baku and not system.accelerable:
        raise UsageError(f"Baku acceleration is for Swiss systems, not for {system.name}")
    declared = replace(
        registry.declare(with_findings(event, doubts), system, baku),
        total_rounds=system.fixed_rounds(len(event.players)) or event.total_rounds,
    )
    if event.tiebreaks == default_tiebreaks(event):
        declared = replace(declared, tiebreaks=system.default_tiebreaks)
    if baku and declared.total_rounds:
        accelerations_of(declared)
    if event.rounds_paired and (old := _known_system(event)) not in (None, system.name):
        message = f"the rounds so far were paired as {old}, and will be checked as {system.name}"
        return with_warning(declared, "system-changed", message)
    return declared


def _known_system(event: Tournament) -> str | None:
    try:
        return registry.resolve(event).name
    except registry.UnknownSystemError:
        return None


def with_rounds(event: Tournament, rounds: int) -> Tournament:
    """The event with this many rounds. Withdrawals last to its new end."""
    if rounds > MAX_ROUNDS:
        raise LimitError(f"{rounds} rounds are past the limit of {MAX_ROUNDS}")
    if rounds < max(event.rounds_paired, 1):
        cause = f"the event cannot end after round {rounds}"
        raise refusal(event, cause, f"{event.rounds_paired} rounds are paired already.")
    fixed = system_of(event).fixed_rounds(len(event.players))
    if fixed not in (None, rounds):
        cause = f"the schedule for {len(event.players)} players has {fixed} rounds, not {rounds}"
        remedy = "Give no number of rounds. For a double event, ask for two cycles."
        raise UsageError(cause, remedy, setting="option=cycles=2")
    changed = replace(
        event,
        total_rounds=rounds,
        round_dates=event.round_dates[:rounds],
        requested_byes=tuple(bye for bye in event.requested_byes if bye.round <= rounds),
    )
    if event.total_rounds and event.rounds_paired:  # the rounds played keep their virtual points
        changed = replace(changed, accelerations=accelerations_of(event))
    if event.total_rounds and rounds > event.total_rounds:
        for number in withdrawals(event):
            changed = withdraw(changed, number, event.total_rounds + 1)
    accelerations_of(changed)
    players = len(event.players)
    if fixed is None and rounds > players // 2 + 1:
        message = f"a Swiss of {players} players may run out of legal pairings in {rounds} rounds"
        return with_warning(changed, "few-players", message, "Consider fewer, or a round robin.")
    return changed


def with_initial_colour(event: Tournament, colour: Colour) -> Tournament:
    """The event with the top player's colour in round 1, unless that was paired otherwise."""
    if event.rounds_paired and event.initial_colour not in (None, colour):
        raise refusal(event, "round 1 was paired with the other initial colour")
    return replace(event, initial_colour=colour)


def with_scoring(event: Tournament, scoring: Scoring) -> Tournament:
    """The event with other values for its results, while no pairing depends on them."""
    if scoring == event.scoring:
        return event
    if event.rounds_paired > 1:
        cause = "the scoring cannot change, since rounds were paired on it"
        raise refusal(event, cause, "It is open until round 2 is paired.")
    changed = replace(event, scoring=scoring)
    if Declaration.of(event).baku:
        accelerations_of(changed)
    return changed
