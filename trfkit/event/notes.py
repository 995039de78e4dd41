"""The ### notes that the edits leave in a file.

They name players, since numbers can change. The one exception is a round's board order.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from trfkit.model.tournament import Tournament

_ORDER = re.compile(r"Round ([0-9]{1,3}), White on each board:((?: [0-9]{1,4})+)")


def with_note(event: Tournament, text: str) -> Tournament:
    """The event with one more note."""
    return replace(event, notes=(*event.notes, text))


def with_hand_note(event: Tournament, round: int, text: str) -> Tournament:
    """Log a departure from the prescribed pairing."""
    return with_note(event, f"{hand_note_opening(round)}{text}")


def without_notes_of(event: Tournament, round: int) -> Tournament:
    """Drop what was noted of a pairing that is taken back."""
    notes = with_board_order(event, round, ()).notes
    return replace(
        event, notes=tuple(n for n in notes if not n.startswith(hand_note_opening(round)))
    )


def board_order(event: Tournament, round: int) -> list[int]:
    """White's number on each board, if the order was noted. A TRF has no record for it."""
    for note in event.notes:
        if (match := _ORDER.fullmatch(note)) and int(match[1]) == round:
            return [int(number) for number in match[2].split()]
    return []


def with_board_order(event: Tournament, round: int, whites: Sequence[int]) -> Tournament:
    """Note a round's board order, in place of any noted before; with no boards, note none."""
    kept = [n for n in event.notes if not ((m := _ORDER.fullmatch(n)) and int(m[1]) == round)]
    if whites:
        kept.append(_order_note(round, whites))
    return replace(event, notes=tuple(kept))


def renumbered_notes(notes: Iterable[str], numbers: Mapping[int, int]) -> tuple[str, ...]:
    """The notes, with the board orders in new numbers."""

    def renumbered(note: str) -> str:
        match = _ORDER.fullmatch(note)
        if not match:
            return note
        old = [int(number) for number in match[2].split()]
        return _order_note(int(match[1]), [numbers.get(number, number) for number in old])

    return tuple(map(renumbered, notes))


def hand_note_opening(round: int) -> str:
    """How the note of a change by hand begins."""
    return f"Round {round}, by hand: "


def _order_note(round: int, whites: Sequence[int]) -> str:
    return f"Round {round}, White on each board: {' '.join(map(str, whites))}"
