"""The settings on which pairing depends: the system, the number of rounds and the scoring."""

from collections.abc import Mapping
from dataclasses import replace

from trfkit.event.absences import requests, withdraw, withdrawals
from trfkit.event.accelerations import written_down
from trfkit.event.guards import (
    columns_of,
    entrants,
    field_size,
    games_per_round,
    known_system,
    refusal,
    round_of,
    rounds_paired,
    system_of,
    with_findings,
    with_warning,
)
from trfkit.event.players import label
from trfkit.event.squads import with_drawn_bye
from trfkit.model.acceleration import Method
from trfkit.model.declaration import Declaration, per_game
from trfkit.model.errors import LimitError, UsageError
from trfkit.model.limits import MAX_PLAYERS, MAX_ROUNDS
from trfkit.model.points import Scoring
from trfkit.model.result import Colour
from trfkit.model.team import MatchScoring
from trfkit.model.tournament import Tournament
from trfkit.pairing import registry
from trfkit.pairing.acceleration import accelerated
from trfkit.pairing.system import System
from trfkit.standings.regulations import default_tiebreaks
from trfkit.text import rounds as rounds_in_words


def with_system(
    event: Tournament,
    name: str,
    options: Mapping[str, object] | None = None,
    method: Method | None = None,
) -> Tournament:
    """The event, declaring a system and its acceleration in the records 092 and 192."""
    stated, old = Declaration.of(event), known_system(event)
    if event.rounds_paired and method != stated.acceleration:
        raise refusal(event, "acceleration cannot change once round 1 is paired")
    if registry.get(name).teams != event.is_team_event:
        paired, entered = ("players", "teams") if event.is_team_event else ("teams", "players")
        raise UsageError(f"{name} pairs {paired}, and this is an event of {entered}")
    # The options of the system that is declared already are kept.
    same = name in (stated.tag, old.name if old and event.is_team_event else "")
    basis = event if same else replace(event, **Declaration()._asdict())
    system, doubts, _ = registry.choose(basis, name, options)
    if method and not system.accelerable:
        raise UsageError(f"{method.words} is for Swiss systems, not for {system.name}")
    declared = registry.declare(with_findings(event, doubts), system, method)
    declared = replace(declared, total_rounds=_total_rounds(event, system))
    if event.tiebreaks == default_tiebreaks(event):
        declared = replace(declared, tiebreaks=system.default_tiebreaks)
    if system.teams and not event.rounds_paired:
        declared = (
            replace(declared, team_byes=None) if system.round_robin else with_drawn_bye(declared)
        )
    if event.rounds_paired and old and old.name != system.name:
        message = (
            f"the rounds so far were paired as {old.name}, and will be checked as {system.name}"
        )
        declared = with_warning(declared, "system-changed", message)
    return _if_accelerable(declared)


def with_rounds(event: Tournament, rounds: int) -> Tournament:
    """The event with this many rounds. Withdrawals last to its new end."""
    done, size, total = rounds_paired(event), field_size(event), rounds * games_per_round(event)
    if total > MAX_ROUNDS:
        raise LimitError(f"{total} rounds are past the limit of {MAX_ROUNDS}")
    if rounds < max(done, 1):
        cause = f"the event cannot end after round {rounds}"
        raise refusal(event, cause, f"{done} rounds are paired already.")
    fixed = system_of(event).fixed_rounds(size)
    if fixed not in (None, rounds):
        cause = f"the schedule for {size} players has {fixed} rounds, not {rounds}"
        remedy = "Give no number of rounds. For a double event, ask for two cycles."
        raise UsageError(cause, remedy, setting="option=cycles=2")
    old = round_of(event, event.total_rounds or 0)
    changed = replace(
        written_down(event) if old and done else event,  # played rounds keep their virtual points
        total_rounds=total,
        round_dates=event.round_dates[:total],
        requested_byes=tuple(bye for bye in event.requested_byes if bye.round <= total),
    )
    changed = _with_byes_cut(event, changed, rounds)
    for number in withdrawals(event) if 0 < old < rounds else ():
        changed = withdraw(changed, number, old + 1)
    if fixed is None and rounds > size // 2 + 1:
        field = "teams" if event.is_team_event else "players"
        message = f"a Swiss of {size} {field} may run out of legal pairings in {rounds} rounds"
        changed = with_warning(changed, "few-players", message, "Consider fewer, or a round robin.")
    return _if_accelerable(changed)


def with_initial_colour(event: Tournament, colour: Colour) -> Tournament:
    """The event with the top player's colour in round 1, unless that was paired otherwise."""
    if event.rounds_paired and event.initial_colour not in (None, colour):
        raise refusal(event, "round 1 was paired with the other initial colour")
    return replace(event, initial_colour=colour)


def with_first_board(event: Tournament, number: int) -> Tournament:
    """The event whose boards are numbered from here on, as in a hall with several sections."""
    if not 1 <= number <= MAX_PLAYERS:
        raise UsageError(f"the first board's number must be from 1 to {MAX_PLAYERS}")
    return replace(event, first_board=number)


def with_scoring(
    event: Tournament, games: Scoring | None = None, matches: MatchScoring | None = None
) -> Tournament:
    """The event with other values for its results, while no pairing depends on them."""
    if matches and not event.is_team_event:
        raise UsageError("only a team event has match points")
    if games and games_per_round(event) > 1:
        games = per_game(games)
    changed = replace(
        event, scoring=games or event.scoring, match_scoring=matches or event.match_scoring
    )
    if changed != event and event.is_team_event and event.team_byes:
        changed = with_drawn_bye(changed)
    if changed == event:
        return event
    if rounds_paired(event) > 1:
        cause = "the scoring cannot change, since rounds were paired on it"
        raise refusal(event, cause, "It is open until round 2 is paired.")
    if any(2 * each.draw > each.win + each.loss for each in (games, matches) if each):
        message = "two draws are worth more than a win and a loss, which FIDE does not accept"
        changed = with_warning(changed, "draws-outweigh", message)
    return _if_accelerable(changed)


def _total_rounds(event: Tournament, system: System) -> int | None:
    """Record 142 under another system. It counts games, and a round may have two."""
    if system.games_per_round == games_per_round(event):
        return system.fixed_rounds(field_size(event)) or event.total_rounds
    if event.rounds_paired or event.requested_byes or event.forbidden or event.round_dates:
        cause = f"{system.name} counts rounds in another way, and this event has rounds entered"
        raise refusal(event, cause, "Start a new event with that system.", "event new: system")
    rounds = system.fixed_rounds(field_size(event)) or round_of(event, event.total_rounds or 0)
    return rounds * system.games_per_round or None


def _if_accelerable(event: Tournament) -> Tournament:
    """The event, unless its acceleration cannot be had with its settings."""
    if (method := Declaration.of(event).acceleration) and event.total_rounds:
        accelerated(event, system_of(event), method)
    return event


def _with_byes_cut(before: Tournament, after: Tournament, last: int) -> Tournament:
    """A warning for each entrant who loses a bye. A withdrawal that still begins is no loss."""
    withdrawn, field = withdrawals(before), entrants(before).by_number
    for number, byes in requests(before).items():
        since = withdrawn.get(number, MAX_ROUNDS + 1)
        if cut := [round for round in byes if round > last and (since > last or round < since)]:
            message = f"the bye of {label(field[number])} in {rounds_in_words(cut)} is dropped"
            after = with_warning(after, "bye-dropped", message)
    for column in {item.round for item in before.adjustments} - {0}:
        if column > columns_of(before, last)[-1]:
            message = f"the points given in round {round_of(before, column)} no longer count"
            after = with_warning(after, "points-dropped", message)
    return after
