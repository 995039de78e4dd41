"""Requested byes, withdrawals and returns, of players or of teams.

For rounds to come they are 240 records.
"""

from collections.abc import Iterable
from dataclasses import replace

from trfkit.event import notes
from trfkit.event.by_hand import take_off_boards
from trfkit.event.guards import (
    columns_of,
    entrants,
    last_round,
    refusal,
    require_round,
    round_of,
    rounds_paired,
    system_of,
    with_warning,
)
from trfkit.event.players import label
from trfkit.event.results import with_results
from trfkit.model.result import EMPTY, REQUESTED_BYES, Result
from trfkit.model.tournament import RequestedBye, Tournament
from trfkit.text import rounds as rounds_in_words


def request_bye(
    event: Tournament, number: int, result: Result = Result.HALF_BYE, round: int | None = None
) -> Tournament:
    """The event in which an entrant has a bye (`H`, `Z` or `F`) in a round, by default the next.

    In a round that is paired already, this is a correction or a change by hand.
    """
    latest = rounds_paired(event)
    round = round or latest + 1
    if system_of(event).round_robin:
        cause = "a round robin has no requested byes"
        raise refusal(event, cause, "Enter a forfeit for the game, or withdraw the player.")
    require_round(event, round)
    entrant = entrants(event).by_number[number]
    if round > latest:
        changed = _with_requests(event, number, [round], result)
    elif event.is_team_event:
        remedy = "Take the round back, or enter a forfeited match."
        raise refusal(event, f"round {round} is paired already", remedy, "event forfeit:")
    elif not entrant.cell(round).paired:
        changed = _with_requests(event, number, [round], None)
        for column in columns_of(event, round):
            changed = with_results(changed, column, {number: result})
    elif round < latest:
        raise refusal(event, f"{label(entrant)} was paired in round {round}, which is over")
    else:
        changed = take_off_boards(event, number, result)
    return with_bye_doubts(changed, number, result)


def with_bye_doubts(event: Tournament, number: int, result: Result) -> Tournament:
    """The event, with what FIDE has against a bye that an entrant was just given."""
    view = entrants(event)
    entrant, byes = view.by_number[number], _results_of(view, number)
    alike = [round for round, each in byes.items() if each is result]
    if result is Result.FULL_BYE and alike:
        for round in alike:
            event = notes.with_note(event, notes.full_bye(round, entrant.name))
        return with_warning(event, "full-point-bye", "FIDE discourages full-point byes")
    if result is Result.HALF_BYE and len(alike) > 1:
        message = f"{label(entrant)} has half-point byes in {rounds_in_words(alike)}"
        remedy = "FIDE's rules allow only one. Any other can be a zero-point bye."
        return with_warning(event, "second-half-bye", message, remedy)
    return event


def withdraw(event: Tournament, number: int, round: int | None = None) -> Tournament:
    """The event in which an entrant is absent from a round, by default the next, to the end."""
    return _with_requests(event, number, _rounds_to_come(event, round), Result.ZERO_BYE)


def bring_back(
    event: Tournament, number: int, round: int | None = None, only: bool = False
) -> Tournament:
    """The event in which an entrant has no bye or absence from a round on, by default the next.

    With `only`, those of later rounds are kept.
    """
    rounds = _rounds_to_come(event, round)[: 1 if only else None]
    if not requests(event).get(number, {}).keys() & set(rounds):
        when = f"in round {rounds[0]}" if only else f"from round {rounds[0]} on"
        entrant = entrants(event).by_number[number]
        raise refusal(event, f"{label(entrant)} has no bye or absence {when}")
    return _with_requests(event, number, rounds, None)


def requests(event: Tournament) -> dict[int, dict[int, Result]]:
    """For each entrant who has any, the byes and absences in the rounds to come, by round."""
    view = entrants(event)
    found: dict[int, dict[int, Result]] = {}
    for round in range(view.rounds_paired + 1, _last_entry(view) + 1):
        for number, cell in zip(view.by_number, view.entered(round)):
            if cell.result in REQUESTED_BYES:
                found.setdefault(number, {})[round] = cell.result
    return dict(sorted(found.items()))


def withdrawals(event: Tournament) -> dict[int, int]:
    """Those who are absent up to the end, each with the first round of that absence."""
    view, since = entrants(event), dict[int, int]()
    # In a round robin, a round without a game is the table's rest.
    first = view.rounds_paired + 1 if system_of(event).round_robin else 1
    away = set(view.by_number)
    for round in range(round_of(event, event.total_rounds or 0), first - 1, -1):
        cells = zip(view.by_number, view.entered(round))
        away &= {number for number, cell in cells if cell.result is Result.ZERO_BYE}
        since |= dict.fromkeys(away, round)
    return dict(sorted(since.items()))


def no_shows(event: Tournament) -> list[int]:
    """Those who forfeited the latest round, and would be paired in the next."""
    view = entrants(event)
    latest = view.rounds_paired
    return [
        entrant.number
        for entrant, coming in zip(view.players, view.entered(latest + 1))
        if entrant.cell(latest).result is Result.FORFEIT_LOSS and coming == EMPTY
    ]


def _last_entry(view: Tournament) -> int:
    ahead = (bye.round for bye in view.requested_byes)
    return max([0, *ahead, *(len(player.cells) for player in view.players)])


def _results_of(view: Tournament, number: int) -> dict[int, Result]:
    asked = {bye.round: bye.result for bye in view.requested_byes if bye.number == number}
    cells = enumerate(view.by_number[number].cells, 1)
    return dict(sorted((asked | {r: cell.result for r, cell in cells if cell != EMPTY}).items()))


def _rounds_to_come(event: Tournament, first: int | None) -> range:
    system_of(event)
    latest = rounds_paired(event)
    first = first or latest + 1
    if latest >= last_round(event):
        cause = "the last round is paired already"
        raise refusal(event, cause, "For a game that is not played, enter a forfeit.")
    if first <= latest:
        remedy = "Begin with the next round, and enter a forfeit for a game that is not played."
        raise refusal(event, f"round {first} is paired already", remedy)
    require_round(event, first)
    return range(first, last_round(event) + 1)


def _with_requests(
    event: Tournament, number: int, rounds: Iterable[int], result: Result | None
) -> Tournament:
    """Replace whatever an entrant has for these rounds, in 240 records or in cells filled ahead."""
    name, columns = entrants(event).by_number[number].name, set[int]()
    for round in rounds:
        event = notes.without_note(event, notes.full_bye(round, name))
        columns.update(columns_of(event, round))
    byes = [b for b in event.requested_byes if b.number != number or b.round not in columns]
    if result:
        byes += [RequestedBye(column, number, result) for column in columns]
    squads = {team.number: team.members for team in event.teams} if event.is_team_event else {}
    players = [event.by_number[each] for each in squads.get(number, [number])]
    for column in columns:
        filled = [player.number for player in players if player.cell(column) != EMPTY]
        if column > event.rounds_paired and filled:
            event = event.with_cells(column, dict.fromkeys(filled, EMPTY))
    byes.sort(key=lambda bye: (bye.round, bye.result, bye.number))
    return replace(event, requested_byes=tuple(byes))
