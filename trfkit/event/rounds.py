"""Recording the next round's pairing, and taking the latest one back."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from trfkit.event import matches, notes
from trfkit.event.accelerations import written_down
from trfkit.event.games import keeping_order, open_games
from trfkit.event.guards import (
    columns_of,
    entrants,
    paired_round,
    refusal,
    require_round,
    system_of,
    with_warning,
)
from trfkit.event.players import label
from trfkit.model.result import BLACK, EMPTY, REQUESTED_BYES, WHITE, Board, Cell, Result
from trfkit.model.tournament import Correction, RequestedBye, Tournament
from trfkit.pairing.replay import inferred_initial_colour
from trfkit.text import listed


def record_round(event: Tournament, boards: Sequence[tuple[int, int]]) -> Tournament:
    """The event with these boards as its next round: White's number and Black's, 0 for the bye.

    Requested byes move into the round. In a round robin, whoever has withdrawn loses by forfeit.
    """
    system, view = system_of(event), entrants(event)
    round = view.rounds_paired + 1
    if event.total_rounds is not None:
        require_round(event, round)
    seated = [Board(*board) for board in boards]
    cells = zip(view.by_number, view.entered(round))
    away = {number: cell.result for number, cell in cells if cell != EMPTY}
    for game in open_games(event).missing:
        raise refusal(event, f"round {game.round} has games without a result", "Enter them first.")
    _require_each_once(view, seated, set(away), system.round_robin)
    recorded = written_down(event)
    if system.teams:  # a team's bye keeps its 240 record, since the team has no cells
        recorded = matches.with_matches(recorded, round, seated, away)
    else:
        recorded = with_boards(recorded, round, seated, away)
    if not event.initial_colour and round == 1 and not system.round_robin:
        view = entrants(recorded)
        colour = view.initial_colour or inferred_initial_colour(view)
        recorded = replace(recorded, initial_colour=colour)
    return keeping_order(recorded, round, seated)


def with_boards(
    event: Tournament, round: int, boards: Iterable[Board], away: Mapping[int, Result]
) -> Tournament:
    """An individual event with these boards and byes in a round. Game 2 turns the colours."""
    cells = {number: Cell(0, None, result) for number, result in away.items()}
    for white, black in boards:
        if black:
            results = _opening_results(white in away, black in away)
            cells[white] = Cell(black, WHITE, results[0])
            cells[black] = Cell(white, BLACK, results[1])
        else:
            cells[white] = Cell(0, None, system_of(event).bye_result)
    columns = columns_of(event, round)
    byes = [b for b in event.requested_byes if b.round not in columns or b.number not in cells]
    for column in columns:
        event = event.with_cells(column, cells)
        cells = {no: c._replace(colour=c.colour and c.colour.opposite) for no, c in cells.items()}
    return replace(event, requested_byes=tuple(byes))


def take_back_round(event: Tournament) -> Tournament:
    """The event as it was before its latest round was paired. That round's results are lost."""
    round = paired_round(event)
    columns, earlier = columns_of(event, round), notes.without_notes_of(event, round)
    if event.is_team_event:
        earlier = matches.without_matches(earlier, round)
    for column in reversed(columns):
        earlier = earlier.with_cells(column, dict.fromkeys(event.by_number, EMPTY))
    asked = _requests_of(event, round).items()
    byes = (RequestedBye(column, no, result) for no, result in asked for column in columns)
    earlier = replace(
        earlier,
        requested_byes=tuple(dict.fromkeys((*byes, *event.requested_byes))),
        corrections=_corrections_until(event.corrections, columns[0] - 1),
    )
    open_list = replace(earlier, accelerations=())
    if round == 1 and written_down(open_list).accelerations == event.accelerations:
        earlier = open_list  # the groups follow the list again
    return _with_later_requests(earlier, round)


def _with_later_requests(event: Tournament, round: int) -> Tournament:
    """Warn of what was asked for "from the next round on" while this one was paired."""
    view, after = entrants(event), columns_of(event, round + 1)[0]
    for entrant, now, then in zip(view.players, view.entered(round), view.entered(round + 1)):
        if now == EMPTY and then.result is Result.ZERO_BYE:
            message = f"{label(entrant)} is absent from round {round + 1}, but not from {round}"
            remedy = f"To leave them out of round {round} too, withdraw them again."
            event = with_warning(event, "not-in-this-round", message, remedy, "event withdraw:")
        elif now != EMPTY and notes.late_entry(round, entrant.name) in event.notes:
            message = f"{label(entrant)} entered after round {round}, and still has a bye in it"
            remedy = "To pair them, cancel it."
            event = with_warning(event, "not-in-this-round", message, remedy, "event return: only")
    for group in (group for group in event.forbidden if group.first_round == after):
        names = listed([label(view.by_number[number]) for number in group.numbers])
        message = f"{names} are kept apart from round {round + 1}, but may meet in round {round}"
        remedy = "To prevent that, forbid it again."
        event = with_warning(event, "not-in-this-round", message, remedy, "event forbid:")
    for item in event.adjustments:
        if item.round in columns_of(event, round) and not item.result:
            message = f"a penalty or bonus of round {round} is kept, and counts after that round"
            event = with_warning(event, "points-kept", message)
    return event


def _require_each_once(
    view: Tournament, boards: list[Board], away: set[int], round_robin: bool
) -> None:
    seats = Counter([board.white for board in boards] + [b.black for b in boards if b.black])
    for number in seats.keys() - view.by_number.keys():
        raise refusal(view, f"no player has the starting number {number}")
    for player in view.players:
        if seats[player.number] > 1:
            raise refusal(view, f"{label(player)} is on the boards twice")
        if not seats[player.number] and player.number not in away:
            cause = f"{label(player)} has no board"
            raise refusal(view, cause, "Pair everybody, or enter a bye first.")
        if seats[player.number] and player.number in away and not round_robin:
            cause = f"{label(player)} has asked for a bye, or has withdrawn"
            raise refusal(view, cause, "Take that back first.", "event return:")
    byes = sum(not board.black for board in boards)
    if byes == len(boards):
        raise refusal(view, "a round needs two players to be present")
    if byes > 1 and not round_robin:
        raise refusal(view, "only one player can have the pairing-allocated bye")


def _opening_results(white_away: bool, black_away: bool) -> list[Result]:
    if not white_away and not black_away:
        return [Result.BLANK, Result.BLANK]
    return [
        Result.FORFEIT_LOSS if gone else Result.FORFEIT_WIN for gone in (white_away, black_away)
    ]


def _requests_of(event: Tournament, round: int) -> dict[int, Result]:
    """The byes and absences that had been asked for in a recorded round."""
    results = {entrant.number: entrant.cell(round).result for entrant in entrants(event).players}
    if not system_of(event).round_robin:
        return {number: got for number, got in results.items() if got in REQUESTED_BYES}
    # A rest was not asked for, and a withdrawal shows only in the rounds to come.
    return {
        bye.number: bye.result
        for bye in event.requested_byes
        if bye.round == round + 1 and results[bye.number] in (Result.FORFEIT_LOSS, Result.ZERO_BYE)
    }


def _corrections_until(corrections: Sequence[Correction], last: int) -> tuple[Correction, ...]:
    """Only rounds that are still recorded were paired on an old result."""
    kept: dict[tuple[int, int, int], Correction] = {}
    for fix in corrections:
        if not fix.for_rating_only:
            fix = replace(fix, last_round=min(fix.last_round, last))
        if fix.round < fix.last_round and fix.round <= last:
            kept.setdefault((fix.round, fix.number, fix.last_round), fix)
    return tuple(kept.values())
