"""What a change by hand may have been, in a sentence or two."""

from collections.abc import Sequence

from trfkit.checker.comparison import Departure
from trfkit.checker.hand_made import MOST_BY_HAND, HandSearch
from trfkit.explain.words import who
from trfkit.model.result import Board
from trfkit.pairing.position import Position
from trfkit.text import figure, fold, listed, some


def describe(search: HandSearch) -> str:
    """`Round 1: if Aho (2) - Berg (9) was made by hand, the other 61 boards follow.`"""
    round, boards = search.position.round, search.boards
    what = _colours(search) or _namesakes(search) or _late_entry(search) or _exchange(search)
    if boards is None:
        most = figure(MOST_BY_HAND)
        effect = f"no {most} boards were found that, made by hand, let the others follow."
    else:
        made = listed([_board(search.position, board) for board in boards])
        effect = f"if {made} {'was' if len(boards) == 1 else 'were'} made by hand, "
        effect += _the_others(len(search.recorded) - len(boards))
    if what:
        return f"Round {round}: {what}. {effect[0].upper()}{effect[1:]}"
    return f"Round {round}: {effect}"


def exchanged(position: Position, departure: Departure) -> tuple[int, int] | None:
    """Two entrants who have each other's opponents, if that is all. Of two such pairs, the one
    that also took over the colours, and then the one that stands closer in the list."""
    recorded, prescribed = departure.recorded, departure.prescribed
    if len(recorded) != 2 or len(prescribed) != 2 or _pairs(recorded) == _pairs(prescribed):
        return None
    found = []
    for one in filter(None, prescribed[0]):
        for other in filter(None, prescribed[1]):
            seat = {one: other, other: one}
            boards = {Board(*(seat.get(side, side) for side in board)) for board in prescribed}
            if _pairs(list(boards)) == _pairs(recorded):
                a, b = position.by_number[one], position.by_number[other]
                apart = abs(a.score - b.score), abs(a.index - b.index)
                found.append((boards != set(recorded), apart, (min(seat), max(seat))))
    return min(found)[-1] if found else None


def _colours(search: HandSearch) -> str:
    recorded, prescribed = search.departure.recorded, search.departure.prescribed
    if _pairs(recorded) != _pairs(prescribed):
        return ""
    if search.boards and set(search.boards) != set(recorded):
        return f"the pairs are right, but not the colours of {some(len(recorded), 'board')}"
    return f"the colours of {some(len(recorded), 'board')} may have been reversed"


def _namesakes(search: HandSearch) -> str:
    cards, played = search.position.by_number, _pairs(search.departure.recorded)
    for board in search.departure.prescribed:
        if board.black and frozenset(board) not in played and search.boards:
            a, b = cards[board.white], cards[board.black]
            surnames = {fold(card.name.partition(",")[0]).strip() for card in (a, b)}
            if len(surnames) == 1 and a.name:
                return f"the namesakes {who(a)} and {who(b)} may have been kept apart"
    return ""


def _late_entry(search: HandSearch) -> str:
    """Without the newcomer, the system gives his or her opponent the bye, and the other boards."""
    position, boards = search.position, search.boards or ()
    if len(boards) != 1 or not boards[0].black or search.system.round_robin:
        return ""
    rest = [board for board in search.recorded if board != boards[0]]
    for late, waiting in sorted((boards[0], boards[0][::-1]), reverse=True):
        newcomer, opponent = position.by_number[late], position.by_number[waiting]
        is_new = not position.arrived & newcomer.bit
        if is_new and search.gives_without(late, [*rest, Board(waiting, 0)]):
            return f"{who(newcomer)} may have come late and met {who(opponent)}, who had the bye"
    return ""


def _exchange(search: HandSearch) -> str:
    pair = exchanged(search.position, search.departure)
    if not pair:
        return ""
    return f"{listed([who(search.position.by_number[no]) for no in pair])} may have changed places"


def _pairs(boards: Sequence[Board]) -> set[frozenset[int]]:
    return {frozenset(board) for board in boards}


def _board(position: Position, board: Board) -> str:
    white = who(position.by_number[board.white])
    if not board.black:
        return f"the bye of {white}"
    return f"{white} - {who(position.by_number[board.black])}"


def _the_others(boards: int) -> str:
    if not boards:
        return "nothing is left to pair."
    return "the other board follows." if boards == 1 else f"the other {boards} boards follow."
