"""Entering results, and correcting them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from trfkit.event.games import Game
from trfkit.event.guards import refusal, with_warning
from trfkit.event.outcomes import ADJOURNED, OPEN, Outcome
from trfkit.event.players import Chooser, find_player, label
from trfkit.model.errors import UsageError
from trfkit.model.result import BLACK, WHITE, Colour, Result
from trfkit.model.tournament import Correction, Tournament


def find_game(
    event: Tournament, games: Sequence[Game], which: int | str, choose: Chooser | None = None
) -> tuple[Game, Colour | None]:
    """A round's game by board or by name, and the colour of the player if one was named."""
    text, round = str(which).strip(), games[0].round
    if text.isascii() and text.isdigit():
        if len(text) > 5 or not 1 <= int(text) <= len(games):
            cause = f"round {round} has no board {text}"
            raise UsageError(cause, f"Its last board is {len(games)}.", event.file)
        return games[int(text) - 1], None
    player = find_player(event, text, choose)
    for game in games:
        if player.number in (game.white.number, game.black.number):
            return game, WHITE if player.number == game.white.number else BLACK
    raise refusal(event, f"{label(player)} has no game in round {round}")


def enter_outcomes(
    event: Tournament, results: Iterable[tuple[Game, Outcome]], *, correct: bool = False
) -> Tournament:
    """The event with all these results of one round. If one is refused, none is entered."""
    outcomes: dict[Game, Outcome] = {}
    for game, outcome in results:
        if outcomes.setdefault(game, outcome) != outcome:
            raise UsageError(f"{game} is given two results: {outcomes[game]} and {outcome}")
        _require_allowed(event, game, outcome, correct)
    if not outcomes:
        return event
    letters = {
        player.number: result
        for game, outcome in outcomes.items()
        for player, result in zip((game.white, game.black), outcome)
    }
    round = next(iter(outcomes)).round
    was_wrong = any(game.outcome not in (OPEN, ADJOURNED, now) for game, now in outcomes.items())
    if was_wrong and round + 1 < event.rounds_paired != event.total_rounds:
        message = (
            f"by FIDE's rules (C.04.2), an error reported after the end of round {round + 1} "
            "is corrected only after the event, for rating"
        )
        remedy = "If that is the case, take this back."
        event = with_warning(event, "late-correction", message, remedy, "event undo:")
    return with_results(event, round, letters)


def with_results(event: Tournament, round: int, results: Mapping[int, Result]) -> Tournament:
    """Set players' results in a recorded round, and remember what later rounds were paired on."""
    old = {player.number: cell for player, cell in zip(event.players, event.entered(round))}
    changed = {no: result for no, result in results.items() if old[no].result is not result}
    corrections = list(event.corrections)
    if round < event.rounds_paired:
        for number, result in changed.items():
            was = old[number].result
            if not old[number].pending:
                was = Result.ZERO_BYE if was is Result.BLANK else was
                _remember(corrections, Correction(round, number, was, event.rounds_paired), result)
    cells = {no: old[no]._replace(result=result) for no, result in changed.items()}
    return replace(event.with_cells(round, cells), corrections=tuple(corrections))


def _remember(corrections: list[Correction], fix: Correction, new: Result) -> None:
    """A result that was corrected with no round paired since then was never paired on."""
    earlier = next((c for c in corrections if replace(c, old=fix.old) == fix), None)
    if earlier is None:
        corrections.append(fix)
    elif earlier.old is new:
        corrections.remove(earlier)


def _require_allowed(event: Tournament, game: Game, outcome: Outcome, correct: bool) -> None:
    if not correct and game.outcome not in (OPEN, ADJOURNED, outcome):
        cause = f"{game} of round {game.round} already has the result {game.outcome}"
        raise refusal(event, cause, "To change it, correct it.", "event correct:")
    if outcome == OPEN != game.outcome and game.round < event.rounds_paired:
        cause = f"{game} must have a result, since round {game.round + 1} is paired"
        raise refusal(event, cause, "If it is not known, enter 'adjourned'.")
    coloured = game.white.cell(game.round).colour and game.black.cell(game.round).colour
    if not coloured and outcome.white not in (Result.FORFEIT_WIN, Result.FORFEIT_LOSS):
        cause = f"{game} has no colours in the file, so it can only be a forfeit"
        raise refusal(event, cause, "Write w and b into the two players' lines.")
