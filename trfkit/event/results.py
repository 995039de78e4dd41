"""Entering results, and correcting them."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from trfkit.event import notes
from trfkit.event.games import Game, games_of, keeping_boards
from trfkit.event.guards import known_system, refusal, round_of, rounds_paired, with_warning
from trfkit.event.matches import with_forfeit_records
from trfkit.event.outcomes import ADJOURNED, OPEN, POSTPONED, Outcome
from trfkit.event.played_rounds import noting_change
from trfkit.model.errors import UsageError
from trfkit.model.limits import MAX_ROUNDS
from trfkit.model.points import short_points
from trfkit.model.result import FORFEITS, Result
from trfkit.model.tournament import Correction, Tournament


def enter_outcomes(
    event: Tournament,
    results: Iterable[tuple[Game, Outcome]],
    *,
    correct: bool = False,
    rating_only: bool = False,
) -> Tournament:
    """The event with all these results of one round. If one is refused, none is entered.

    A correction for `rating_only` leaves the pairings and the ranks on the old result.
    """
    system = known_system(event)
    by_table = bool(system and system.round_robin)
    outcomes: dict[Game, Outcome] = {}
    for game, given in results:
        # A Swiss cannot pair on without a result, so there a postponed game counts as adjourned.
        outcome = ADJOURNED if given == POSTPONED and not by_table else given
        if outcomes.setdefault(game, outcome) != outcome:
            raise UsageError(f"{game} is given two results: {outcomes[game]} and {outcome}")
        _require_allowed(event, game, outcome, correct, rating_only)
    if not outcomes:
        return event
    changed, round = _with_doubts(event, outcomes, rating_only), next(iter(outcomes)).round
    letters: dict[int, dict[int, Result]] = {}
    for game, outcome in outcomes.items():
        note = notes.postponement(round, game.place)
        changed = (notes.with_note if outcome == POSTPONED else notes.without_note)(changed, note)
        pair = zip(
            (game.white.number, game.black.number), OPEN if outcome == POSTPONED else outcome
        )
        letters.setdefault(game.column, {}).update(pair)
    for column in letters:
        changed = with_results(changed, column, letters[column], rating_only)
    return after_team_results(event, changed, round) if event.is_team_event else changed


def after_team_results(before: Tournament, after: Tournament, round: int) -> Tournament:
    """A team event whose results of a round have changed, with what follows from that."""
    after = with_forfeit_records(after, round)
    if round == before.rounds_paired:
        return after
    for later in range(round + 1, before.rounds_paired + 1):
        after = keeping_boards(before, after, later)
    return noting_change(before, after, f"a result of round {round}")


def with_results(
    event: Tournament, column: int, results: Mapping[int, Result], rating_only: bool = False
) -> Tournament:
    """Set players' results in a round of the file, and remember what later ones were paired on."""
    old = dict(zip(event.by_number, event.entered(column)))
    changed = {no: result for no, result in results.items() if old[no].result is not result}
    corrections = list(event.corrections)
    is_past = round_of(event, column) < rounds_paired(event)
    for number, result in changed.items():
        was = Result.ZERO_BYE if old[number].result is Result.BLANK else old[number].result
        if rating_only:
            _remember(corrections, Correction(column, number, was, MAX_ROUNDS), result)
            continue
        for fix in event.corrections:
            if fix.for_rating_only and (fix.round, fix.number) == (column, number):
                corrections.remove(fix)  # from now on, the result counts in full
                was = fix.old
        if is_past and not old[number].pending and was is not result:
            _remember(corrections, Correction(column, number, was, event.rounds_paired), result)
    cells = {no: old[no]._replace(result=result) for no, result in changed.items()}
    return replace(event.with_cells(column, cells), corrections=tuple(corrections))


def _remember(corrections: list[Correction], fix: Correction, new: Result) -> None:
    """A result that was corrected with no round paired since then was never paired on."""
    earlier = next((c for c in corrections if replace(c, old=fix.old) == fix), None)
    if earlier is None:
        corrections.append(fix)
    elif earlier.old is new:
        corrections.remove(earlier)


def _with_doubts(
    event: Tournament, outcomes: Mapping[Game, Outcome], rating_only: bool
) -> Tournament:
    round, scoring = next(iter(outcomes)).round, event.scoring
    was_wrong = any(game.outcome not in (OPEN, ADJOURNED, now) for game, now in outcomes.items())
    if was_wrong and not rating_only and _has_ended(event, round + 1):
        message = (
            f"this changes the standings, but by FIDE's rules (C.04.2 art. 4.3) an error that is "
            f"reported after the end of round {round + 1} is corrected for rating only"
        )
        remedy = "If that is the case, undo this and correct it so."
        setting = "event correct: rating_only"
        event = with_warning(event, "late-correction", message, remedy, setting)
    if ADJOURNED in outcomes.values() and scoring.adjourned != scoring.draw:
        message = (
            f"this file gives an adjourned game the value {short_points(scoring.adjourned)}, but "
            "by FIDE's rules (C.04.2 art. 3.1) it is paired as a draw"
        )
        event = with_warning(event, "adjourned-value", message, "Correct the file's scoring.")
    return event


def _has_ended(event: Tournament, round: int) -> bool:
    latest = rounds_paired(event)
    if round != latest:
        return round < latest
    return all(game.outcome != OPEN for game in games_of(event))


def _require_allowed(
    event: Tournament, game: Game, outcome: Outcome, correct: bool, rating_only: bool
) -> None:
    if not correct and game.outcome not in (OPEN, ADJOURNED, outcome):
        cause = f"{game} of round {game.round} already has the result {game.outcome}"
        raise refusal(event, cause, "To change it, correct it.", "event correct:")
    if rating_only and {game.outcome, outcome} & {OPEN, ADJOURNED, POSTPONED}:
        raise refusal(event, f"for rating only, {game} must go from one final result to another")
    if outcome == OPEN and game.outcome != OPEN and game.round < rounds_paired(event):
        cause = f"{game} must have a result, since round {game.round + 1} is paired"
        raise refusal(event, cause, "If it is not known, enter 'adjourned'.")
    coloured = game.white.cell(game.column).colour and game.black.cell(game.column).colour
    if not coloured and outcome.white not in FORFEITS:
        cause = f"{game} has no colours in the file, so it can only be a forfeit"
        raise refusal(event, cause, "Write w and b into the two players' lines.")
