"""The rounds of an event: recording a pairing, changing it, and entering its results."""

from collections.abc import Sequence

from trfkit.api.arguments import require_one_each
from trfkit.api.event import to_edit
from trfkit.api.pairing import pair
from trfkit.event import matches, rounds
from trfkit.event.by_hand import pair_by_hand
from trfkit.event.by_hand import set_board as set_board
from trfkit.event.games import Game as Game
from trfkit.event.games import games_of as games_of
from trfkit.event.games import round_sheet as round_sheet
from trfkit.event.guards import paired_round, refusal, rounds_paired, system_of, with_findings
from trfkit.event.matches import line_up_round as line_up_round
from trfkit.event.outcomes import ADJOURNED as ADJOURNED
from trfkit.event.outcomes import OPEN as OPEN
from trfkit.event.outcomes import POSTPONED as POSTPONED
from trfkit.event.outcomes import Outcome as Outcome
from trfkit.event.outcomes import is_result as is_result
from trfkit.event.outcomes import read_outcome
from trfkit.event.players import Chooser, find_member, find_team
from trfkit.event.results import after_team_results
from trfkit.event.results import enter_outcomes as enter_outcomes
from trfkit.event.sheet_results import results_on
from trfkit.event.slips import find_games, outcomes_for
from trfkit.event.status import require_round_due, with_no_show_doubts
from trfkit.model.errors import NoPairingError
from trfkit.model.finding import Finding, Severity
from trfkit.model.result import Board
from trfkit.model.tournament import Tournament
from trfkit.sheets.result_sheet import ResultSheet
from trfkit.text import count


def record_round(event: Tournament, boards: Sequence[tuple[int, int]]) -> Tournament:
    """The event with these boards as its next round: White's number and Black's, 0 for the bye.

    Requested byes move into the round. In a round robin, whoever has withdrawn loses by forfeit.
    In a team event the numbers are the teams'.
    """
    return rounds.record_round(to_edit(event), boards)


def pair_next_round(event: Tournament, by_hand: Sequence[Board] = ()) -> Tournament:
    """The event with its next round: as `pair` gives it, or with the arbiter's own games."""
    require_round_due(event)
    if by_hand:
        return pair_by_hand(event, by_hand)
    try:
        # A table needs no results, so a round robin that is asked by number passes postponed games.
        paired = pair(
            event, round=rounds_paired(event) + 1 if system_of(event).round_robin else None
        )
    except NoPairingError as error:
        remedy = "End the event here, or give your own boards."
        what_now = Finding(
            error.rule, Severity.WARNING, "nothing was recorded", remedy, setting="by_hand"
        )
        raise NoPairingError([*error.findings, what_now]) from None
    recorded = with_findings(record_round(event, paired.boards), paired.findings)
    return with_no_show_doubts(recorded, event)


def unpair(event: Tournament, force: bool = False) -> Tournament:
    """The event before its latest round was paired. Results are lost only by `force`."""
    entered = sum(game.outcome != OPEN for game in games_of(event))
    if entered and not force:
        cause = f"round {rounds_paired(event)} has {count(entered, 'result')}"
        raise refusal(event, cause, "To take the round back and lose them, force it.", "force")
    return rounds.take_back_round(event)


def enter_result(
    event: Tournament,
    game: int | str,
    result: str,
    *,
    round: int | None = None,
    correct: bool = False,
    rating_only: bool = False,
) -> Tournament:
    """The event with the result of one game, given by its board's number or by a player's name.

    `result` is `1-0`, `0-1`, `1/2`, `+/-` and so on; after a name also `win`, `loss`, `no-show`.
    The round is by default the latest. A result that is already there changes only if `correct`
    is set; if later rounds were paired on it, the event remembers that. Corrected for
    `rating_only`, it changes neither pairings nor ranks. Board 3 of match 2 is `"2.3"`.
    """
    event = to_edit(event)
    found = find_outcomes(event, [(game, result)], round)
    return enter_outcomes(event, found, correct=correct or rating_only, rating_only=rating_only)


def enter_results(
    event: Tournament, results: Sequence[str], *, round: int | None = None, correct: bool = False
) -> Tournament:
    """The event with a result for each game of its latest round, in board order.

    A result is `1-0`, `0-1`, `1/2`, `+/-`, `-/+` and so on. The bye needs none. One that is
    already there changes only if `correct` is set.
    """
    event = to_edit(event)
    games = games_of(event, round)
    require_one_each(results, len(games))
    return enter_outcomes(event, zip(games, map(read_outcome, results)), correct=correct)


def find_outcomes(
    event: Tournament,
    slips: Sequence[tuple[int | str, str]],
    round: int | None = None,
    sheet: ResultSheet | None = None,
    choose: Chooser | None = None,
) -> list[tuple[Game, Outcome]]:
    """The games and results that a sheet and these slips (a board or a name, a result) mean."""
    games = games_of(event, round)
    if not games:
        raise refusal(event, f"round {paired_round(event, round)} has no games")
    found = results_on(sheet, event, round, choose) if sheet else []
    for which, text in slips:
        meant, player = find_games(event, games, which, choose)
        found += outcomes_for(event, meant, player, text, [game for game, _ in found])
    return found


def set_line_up(
    event: Tournament,
    team: int | str,
    players: Sequence[int | str | None],
    *,
    round: int | None = None,
) -> Tournament:
    """The team event in which these players sit on a team's boards; None leaves one empty.

    By default it is for the team's open match, or else for the next round.
    """
    event = _team_event(event)
    number = find_team(event, team).number
    seats = [find_member(event, number, each).number if each else 0 for each in players]
    round = round or matches.line_up_round(event, number)
    changed = matches.set_line_up(event, number, seats, round)
    return after_team_results(event, changed, round) if round <= event.rounds_paired else changed


def forfeit_match(event: Tournament, team: int | str, *, round: int | None = None) -> Tournament:
    """The team event in which a team forfeits its whole match, by default in the latest round."""
    event = _team_event(event)
    round = paired_round(event, round)
    changed = matches.forfeit_match(event, find_team(event, team).number, round)
    return after_team_results(event, changed, round)


def _team_event(event: Tournament) -> Tournament:
    if not to_edit(event).is_team_event:
        raise refusal(event, "this is not a team event")
    return to_edit(event)
