"""Recording the next round's pairing, and taking the latest one back."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from trfkit.event import notes
from trfkit.event.games import keeping_order
from trfkit.event.guards import paired_round, refusal, require_round, system_of
from trfkit.event.players import label
from trfkit.model.result import BLACK, EMPTY, REQUESTED_BYES, WHITE, Board, Cell, Result
from trfkit.model.tournament import Correction, RequestedBye, Tournament
from trfkit.model.virtual import accelerations_of
from trfkit.pairing.replay import inferred_initial_colour


def record_round(event: Tournament, boards: Sequence[tuple[int, int]]) -> Tournament:
    """The event with these boards as its next round: White's number and Black's, 0 for the bye.

    Requested byes move into the round. In a round robin, whoever has withdrawn loses by forfeit.
    """
    round = event.rounds_paired + 1
    system = system_of(event)
    if event.total_rounds is not None:
        require_round(event, round)
    seated = [Board(*board) for board in boards]
    away = {p.number: cell for p, cell in zip(event.players, event.column(round)) if cell != EMPTY}
    _require_results(event)
    _require_each_once(event, seated, set(away), system.round_robin)
    cells = {number: Cell(0, None, cell.result) for number, cell in away.items()}
    for white, black in seated:
        if black:
            results = _opening_results(white in away, black in away)
            cells[white] = Cell(black, WHITE, results[0])
            cells[black] = Cell(white, BLACK, results[1])
        else:
            cells[white] = Cell(0, None, system.bye_result)
    recorded = replace(
        event.with_cells(round, cells),
        # Baku's group A is settled by the list at the start, so it is written down now.
        accelerations=accelerations_of(event),
        requested_byes=tuple(bye for bye in event.requested_byes if bye.round != round),
    )
    if not event.initial_colour and round == 1 and not system.round_robin:
        recorded = replace(recorded, initial_colour=inferred_initial_colour(recorded))
    return keeping_order(recorded, round, seated)


def take_back_round(event: Tournament) -> Tournament:
    """The event as it was before its latest round was paired. That round's results are lost."""
    round = paired_round(event)
    byes = _requests_of(event, round)
    earlier = replace(
        notes.without_notes_of(event, round).with_cells(
            round, dict.fromkeys(event.by_number, EMPTY)
        ),
        requested_byes=tuple(dict.fromkeys((*byes, *event.requested_byes))),
        corrections=_corrections_until(event.corrections, round - 1),
    )
    open_list = replace(earlier, accelerations=())
    if round == 1 and event.accelerations and accelerations_of(open_list) == event.accelerations:
        return open_list  # group A follows the list again
    return earlier


def _require_results(event: Tournament) -> None:
    for round in range(1, event.rounds_paired + 1):
        if any(cell.pending for cell in event.column(round)):
            cause = f"round {round} has games without a result"
            raise refusal(event, cause, "Enter them first.")


def _require_each_once(
    event: Tournament, boards: list[Board], away: set[int], round_robin: bool
) -> None:
    seats = Counter([board.white for board in boards] + [b.black for b in boards if b.black])
    for number in seats.keys() - event.by_number.keys():
        raise refusal(event, f"no player has the starting number {number}")
    for player in event.players:
        if seats[player.number] > 1:
            raise refusal(event, f"{label(player)} is on the boards twice")
        if not seats[player.number] and player.number not in away:
            cause = f"{label(player)} has no board"
            raise refusal(event, cause, "Pair everybody, or enter a bye first.")
        if seats[player.number] and player.number in away and not round_robin:
            cause = f"{label(player)} has asked for a bye, or has withdrawn"
            raise refusal(event, cause, "Take that back first.", "event return:")
    byes = sum(not board.black for board in boards)
    if byes == len(boards):
        raise refusal(event, "a round needs two players to be present")
    if byes > 1 and not round_robin:
        raise refusal(event, "only one player can have the pairing-allocated bye")


def _opening_results(white_away: bool, black_away: bool) -> list[Result]:
    if not white_away and not black_away:
        return [Result.BLANK, Result.BLANK]
    return [
        Result.FORFEIT_LOSS if gone else Result.FORFEIT_WIN for gone in (white_away, black_away)
    ]


def _requests_of(event: Tournament, round: int) -> list[RequestedBye]:
    """The byes and absences that had been asked for in a recorded round."""
    results = {player.number: player.cell(round).result for player in event.players}
    if not system_of(event).round_robin:
        return [
            RequestedBye(round, no, got) for no, got in results.items() if got in REQUESTED_BYES
        ]
    # A rest was not asked for, and a withdrawal shows only in the rounds to come.
    return [
        replace(bye, round=round)
        for bye in event.requested_byes
        if bye.round == round + 1 and results[bye.number] in (Result.FORFEIT_LOSS, Result.ZERO_BYE)
    ]


def _corrections_until(corrections: Sequence[Correction], last: int) -> tuple[Correction, ...]:
    """Only rounds that are still recorded were paired on an old result."""
    kept: dict[tuple[int, int, int], Correction] = {}
    for fix in corrections:
        fix = replace(fix, last_round=min(fix.last_round, last))
        if fix.round < fix.last_round:
            kept.setdefault((fix.round, fix.number, fix.last_round), fix)
    return tuple(kept.values())
