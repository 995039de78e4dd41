"""From pairs to boards: colours, and the order of C.04.2."""

from collections.abc import Iterable

from trfkit.model.errors import NoPairingError
from trfkit.model.result import WHITE, Board, Colour, board_of
from trfkit.pairing.colours import COLOUR_RULES, Preference, allocate, grant_both, grant_stronger
from trfkit.pairing.position import Card, Position

_LATER_RULES = COLOUR_RULES[2:]
_BY_PREFERENCES: dict[tuple[Preference, Preference], Colour | None] = {}


def seat(higher: Card, lower: Card, position: Position) -> Board:
    """A pair with its colours. `higher` is the higher-ranked by the system's own order."""
    # The first two rules decide most boards and read only the preferences, so their answer is kept.
    wishes = higher.preference, lower.preference
    try:
        colour = _BY_PREFERENCES[wishes]
    except KeyError:
        colour = grant_both(higher, lower, position) or grant_stronger(higher, lower, position)
        _BY_PREFERENCES[wishes] = colour
    if (colour or allocate(higher, lower, position, _LATER_RULES)[0]) is WHITE:
        return board_of(higher.number, lower.number)
    return board_of(lower.number, higher.number)


def in_board_order(boards: Iterable[Board], position: Position) -> list[Board]:
    """By the higher score of the pair, then the lower, then the higher-ranked player's number.

    The bye comes last.
    """
    cards = position.by_number

    def key(board: Board) -> tuple[int, ...]:
        if not board.black:
            return (1,)
        a, b = cards[board.white], cards[board.black]
        if a.score < b.score or (a.score == b.score and a.index > b.index):
            a, b = b, a
        return 0, -a.score, -b.score, a.index

    return sorted(boards, key=key)


def no_pairing(position: Position) -> NoPairingError:
    """The error for a round that cannot be completed."""
    return NoPairingError(
        f"no legal pairing exists for round {position.round}",
        "The rules leave this round to the chief arbiter.",
    )
