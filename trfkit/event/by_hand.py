"""Changing the latest pairing by hand. The other boards keep their players and their numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from trfkit.event.games import boards_of, keeping_order
from trfkit.event.guards import (
    columns_of,
    entrants,
    paired_round,
    refusal,
    rounds_paired,
    system_of,
    with_findings,
)
from trfkit.event.notes import with_hand_note
from trfkit.event.players import label
from trfkit.event.rounds import record_round, with_boards
from trfkit.explain.legality import broken_rules
from trfkit.model.errors import UsageError
from trfkit.model.finding import Finding, Severity
from trfkit.model.result import BLACK, EMPTY, WHITE, Board, Result
from trfkit.model.tournament import Tournament
from trfkit.pairing.boards import seat
from trfkit.pairing.position import rank_key
from trfkit.pairing.replay import position_before

_COLOURS_BY_GAME = (WHITE, BLACK), (BLACK, WHITE)


def set_board(event: Tournament, white: int, black: int) -> Tournament:
    """The event in which these two meet in the latest round; `black` 0 gives the bye.

    Two opponents who are left over meet each other. One meets the player who had the bye, or
    gets it.
    """
    if white == black:
        raise UsageError("a board needs two different players")
    if event.is_team_event:
        remedy = "Take the round back, and give all its matches."
        raise refusal(event, "a single match cannot be changed", remedy, "event pair: by_hand")
    wanted = Board(white, black)
    before = boards_of(event, paired_round(event))
    if wanted in before:
        return event
    if Board(black, white) in before:
        return _exchange_colours(event, before, wanted)
    return _reseat(event, before, wanted, {})


def take_off_boards(event: Tournament, number: int, bye: Result) -> Tournament:
    """The event in which a player who was paired in the latest round has a requested bye."""
    return _reseat(event, boards_of(event, paired_round(event)), None, {number: bye})


def pair_by_hand(event: Tournament, games: Sequence[Board]) -> Tournament:
    """The event with these games as its next round. An entrant who is left over gets the bye."""
    view = entrants(event)
    round, seated = view.rounds_paired + 1, {number for game in games for number in game}
    present = [number for number, cell in zip(view.by_number, view.column(round)) if cell == EMPTY]
    left = [number for number in present if number not in seated]
    byes = [Board(left[0], 0)] if len(left) == 1 else []
    paired = with_hand_note(record_round(event, [*games, *byes]), round, "the whole pairing")
    return _warned(event, paired)


def _warned(before: Tournament, after: Tournament) -> Tournament:
    """The changed event, with a warning for each absolute rule that the change breaks."""
    round = paired_round(after)
    known = _broken_rules(before, round) if rounds_paired(before) == round else []
    warnings = (
        replace(finding, severity=Severity.WARNING, remedy="", file="", line=None, text="")
        for finding in _broken_rules(after, round)
        if finding not in known
    )
    return with_findings(after, warnings)


def _broken_rules(event: Tournament, round: int) -> list[Finding]:
    return broken_rules(
        position_before(entrants(event), round), system_of(event), boards_of(event, round)
    )


def _exchange_colours(event: Tournament, before: list[Board], wanted: Board) -> Tournament:
    """A game played with the wrong colours keeps its result."""
    after, changed = [wanted if set(board) == set(wanted) else board for board in before], event
    for column, colours in zip(columns_of(event, paired_round(event)), _COLOURS_BY_GAME):
        cells = {
            number: event.by_number[number].cell(column)._replace(colour=colour)
            for number, colour in zip(wanted, colours)
        }
        changed = changed.with_cells(column, cells)
    return _warned(event, _noted(changed, before, after))


def _reseat(
    event: Tournament, before: list[Board], wanted: Board | None, leaving: Mapping[int, Result]
) -> Tournament:
    round = paired_round(event)
    moved = {*leaving, *(wanted or ())} - {0}
    broken = [board for board in before if moved & set(board)]
    left = [number for board in broken for number in board if number and number not in moved]
    old_bye = [board for board in before if not board.black and board not in broken]
    if old_bye and (len(left) == 1 or (wanted and not wanted.black)):
        broken.append(old_bye[0])
        left.append(old_bye[0].white)
    new = [*([wanted] if wanted else []), *_boards_for(event, left)]
    after = _in_the_places_of(broken, new, before)
    _require_possible(event, broken, after)
    changed = with_boards(event, round, new, leaving)
    return _warned(event, _noted(changed, before, after))


def _boards_for(event: Tournament, left: list[int]) -> list[Board]:
    """A board for those left over, with colours by the rules."""
    if len(left) < 2:
        return [Board(number, 0) for number in left]
    position = position_before(entrants(event), paired_round(event))
    higher, lower = sorted((position.by_number[number] for number in left), key=rank_key)
    return [seat(higher, lower, position)]


def _in_the_places_of(broken: list[Board], new: list[Board], before: list[Board]) -> list[Board]:
    """New games take the boards of the broken ones, and the last game fills a board left empty."""
    waiting = [board for board in new if board.black]
    games = [board for board in before if board.black]
    for board in (board for board in broken if board.black):
        place = games.index(board)
        games[place] = waiting.pop(0) if waiting else games[-1]
        if games.count(games[-1]) > 1 or games[-1] == board:
            games.pop()
    byes = [board for board in (*before, *new) if not board.black and board not in broken]
    return games + waiting + byes


def _require_possible(event: Tournament, broken: list[Board], after: list[Board]) -> None:
    columns, players = columns_of(event, paired_round(event)), event.by_number
    if system_of(event).round_robin:
        cause = "a round robin follows its table, so only the colours of a game can be changed"
        raise refusal(event, cause)
    for white, black in broken:
        if black and not all(players[white].cell(column).pending for column in columns):
            cause = f"the game of {label(players[white])} and {label(players[black])} has a result"
            raise refusal(event, cause, "Correct it to 'none' first.", "event correct:")
    if sum(not board.black for board in after) > 1:
        cause = "that would leave two players with the pairing-allocated bye"
        remedy = "To take a player out, give them a requested bye in this round."
        raise refusal(event, cause, remedy, "event bye: round")
    if not any(board.black for board in after):
        raise refusal(event, "that would leave no game", "Take the round back.", "event unpair:")


def _noted(event: Tournament, before: list[Board], after: list[Board]) -> Tournament:
    def listed(boards: list[Board], others: list[Board]) -> str:
        names = {0: "bye"} | {p.number: p.name or f"no. {p.number}" for p in event.players}
        changed = (board for board in boards if board not in others)
        return (
            "; ".join(f"{names[white]} - {names[black]}" for white, black in changed) or "nothing"
        )

    round = paired_round(event)
    text = f"{listed(after, before)} in place of {listed(before, after)}"
    return keeping_order(with_hand_note(event, round, text), round, after)
