"""The ### notes that the edits leave in a file.

They name players, since numbers can change. The one exception is a round's board order.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from trfkit.model.tournament import Tournament

BY_HAND, CHANGED_SETTING = "by-hand", "changed-setting"

_ORDER = re.compile(r"Round ([0-9]{1,3}), White on each board:((?: [0-9]{1,4})+)")
_BY_HAND = re.compile(r"Round ([0-9]{1,3}), by hand: .*")
_CHANGE = re.compile(r"Rounds? ((?:[0-9]{1,3}, )+)paired before this change: (.*)")


class NotedChange(NamedTuple):
    """What the arbiter did, because of which these rounds are not as the system gives them."""

    rule: str
    rounds: tuple[int, ...]
    text: str


def noted_changes(event: Tournament) -> list[NotedChange]:
    """Pairings that were changed by hand, and changes made after rounds were paired."""
    found = []
    for note in event.notes:
        if match := _BY_HAND.fullmatch(note):
            found.append(NotedChange(BY_HAND, (int(match[1]),), note))
        elif match := _CHANGE.fullmatch(note):
            found.append(NotedChange(CHANGED_SETTING, _numbers(match[1]), note))
    return found


def with_note(event: Tournament, text: str) -> Tournament:
    """The event with this note, once."""
    return event if text in event.notes else replace(event, notes=(*event.notes, text))


def without_note(event: Tournament, text: str) -> Tournament:
    """The event without a note that no longer holds."""
    return replace(event, notes=tuple(note for note in event.notes if note != text))


def with_hand_note(event: Tournament, round: int, text: str) -> Tournament:
    """Log a departure from the prescribed pairing."""
    return replace(event, notes=(*event.notes, f"{_hand_note_opening(round)}{text}"))


def with_change_note(event: Tournament, rounds: Sequence[int], what: str) -> Tournament:
    """Log a change because of which these rounds would now be paired otherwise."""
    return with_note(event, _change_note(rounds, what))


def late_entry(after_round: int, name: str) -> str:
    """The note of an entry that came once rounds were paired."""
    return f"Late entry after round {after_round}: {name}"


def full_bye(round: int, name: str) -> str:
    """The note of a bye that is worth a win."""
    return f"Round {round}, full-point bye: {name}"


def postponement(round: int, board: str) -> str:
    """The note of a game that is played later."""
    return f"Round {round}, postponed: board {board}"


def without_notes_of(event: Tournament, round: int) -> Tournament:
    """Drop what was noted of a pairing that is taken back."""
    kept = []
    for note in with_board_order(event, round, ()).notes:
        if match := _CHANGE.fullmatch(note):
            if others := [each for each in _numbers(match[1]) if each != round]:
                kept.append(_change_note(others, match[2]))
        elif not note.startswith((_hand_note_opening(round), postponement(round, ""))):
            kept.append(note)
    return replace(event, notes=tuple(kept))


def board_order(event: Tournament, round: int) -> list[int]:
    """White's number on each board, if the order was noted. A TRF has no record for it."""
    for note in event.notes:
        if (match := _ORDER.fullmatch(note)) and int(match[1]) == round:
            return list(_numbers(match[2]))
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
        return _order_note(int(match[1]), [numbers.get(old, old) for old in _numbers(match[2])])

    return tuple(map(renumbered, notes))


def _hand_note_opening(round: int) -> str:
    return f"Round {round}, by hand: "


def _order_note(round: int, whites: Sequence[int]) -> str:
    return f"Round {round}, White on each board: {' '.join(map(str, whites))}"


def _change_note(rounds: Sequence[int], what: str) -> str:
    opening = "Round" if len(rounds) == 1 else "Rounds"
    return f"{opening} {', '.join(map(str, rounds))}, paired before this change: {what}"


def _numbers(text: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall("[0-9]+", text)))
