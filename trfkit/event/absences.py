"""Requested byes, withdrawals and returns. For rounds to come they are 240 records."""

from collections.abc import Iterable
from dataclasses import replace

from trfkit.event.by_hand import take_off_boards
from trfkit.event.guards import last_round, refusal, require_round, system_of, with_warning
from trfkit.event.players import label
from trfkit.event.results import with_results
from trfkit.model.result import EMPTY, REQUESTED_BYES, Result
from trfkit.model.tournament import RequestedBye, Tournament


def request_bye(
    event: Tournament, number: int, result: Result = Result.HALF_BYE, round: int | None = None
) -> Tournament:
    """The event in which a player has a bye (`H`, `Z` or `F`) in a round, by default the next.

    In a round that is paired already, this is a correction or a change by hand.
    """
    round = round or event.rounds_paired + 1
    if system_of(event).round_robin:
        cause = "a round robin has no requested byes"
        raise refusal(event, cause, "Enter a forfeit for the game, or withdraw the player.")
    require_round(event, round)
    player = event.by_number[number]
    if result is Result.FULL_BYE:
        event = with_warning(event, "full-point-bye", "FIDE discourages full-point byes")
    if round > event.rounds_paired:
        return _with_requests(event, number, [round], result)
    if not player.cell(round).paired:
        return with_results(_with_requests(event, number, [round], None), round, {number: result})
    if round < event.rounds_paired:
        raise refusal(event, f"{label(player)} was paired in round {round}, which is over")
    return take_off_boards(event, number, result)


def withdraw(event: Tournament, number: int, round: int | None = None) -> Tournament:
    """The event in which a player is absent from a round, by default the next, to the end."""
    rounds = _rounds_to_come(event, round)
    return _with_requests(event, number, rounds, Result.ZERO_BYE)


def bring_back(
    event: Tournament, number: int, round: int | None = None, only: bool = False
) -> Tournament:
    """The event in which a player has no bye or absence from a round on, by default the next.

    With `only`, those of later rounds are kept.
    """
    rounds = _rounds_to_come(event, round)[: 1 if only else None]
    if not requests(event).get(number, {}).keys() & set(rounds):
        when = f"in round {rounds[0]}" if only else f"from round {rounds[0]} on"
        raise refusal(event, f"{label(event.by_number[number])} has no bye or absence {when}")
    return _with_requests(event, number, rounds, None)


def requests(event: Tournament) -> dict[int, dict[int, Result]]:
    """For each player who has any, the byes and absences in the rounds to come, by round."""
    found: dict[int, dict[int, Result]] = {}
    for bye in event.requested_byes:
        if bye.round > event.rounds_paired:
            found.setdefault(bye.number, {})[bye.round] = bye.result
    for player in event.players:
        for round, cell in enumerate(player.cells, 1):
            if round > event.rounds_paired and cell.result in REQUESTED_BYES:
                found.setdefault(player.number, {})[round] = cell.result
    return {number: dict(sorted(found[number].items())) for number in sorted(found)}


def withdrawals(event: Tournament) -> dict[int, int]:
    """Those who are absent up to the end, each with the first round of that absence."""
    last, coming = event.total_rounds or 0, requests(event)
    since = {}
    for player in event.players:
        results = {round: cell.result for round, cell in enumerate(player.cells, 1)}
        results |= coming.get(player.number, {})
        round = last
        while results.get(round) is Result.ZERO_BYE:
            since[player.number] = round
            round -= 1
    return since


def _rounds_to_come(event: Tournament, first: int | None) -> range:
    system_of(event)
    first = first or event.rounds_paired + 1
    if event.rounds_paired >= last_round(event):
        cause = "the last round is paired already"
        raise refusal(event, cause, "For a game that is not played, enter a forfeit.")
    if first <= event.rounds_paired:
        cause = f"round {first} is paired already"
        remedy = "Begin with the next round, and enter a forfeit for a game that is not played."
        raise refusal(event, cause, remedy)
    require_round(event, first)
    return range(first, last_round(event) + 1)


def _with_requests(
    event: Tournament, number: int, rounds: Iterable[int], result: Result | None
) -> Tournament:
    """Replace whatever a player has for these rounds, in 240 records or in cells filled ahead."""
    rounds = set(rounds)
    byes = [b for b in event.requested_byes if b.number != number or b.round not in rounds]
    byes += [RequestedBye(round, number, result) for round in rounds if result]
    for round in rounds:
        if round > event.rounds_paired and event.by_number[number].cell(round) != EMPTY:
            event = event.with_cells(round, {number: EMPTY})
    byes.sort(key=lambda bye: (bye.round, bye.result, bye.number))
    return replace(event, requested_byes=tuple(byes))
