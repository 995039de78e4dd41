"""A round laid out to be drawn: score groups, their halves, the floaters and the colours."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from trfkit.explain.legality import colour_history
from trfkit.model.finding import Finding
from trfkit.model.points import Points
from trfkit.model.result import BLACK, WHITE, Board, Colour
from trfkit.pairing.position import Card


class Seat(NamedTuple):
    """An entrant before the round, and what the round gives: `opponent` is 0 for the bye."""

    number: int
    name: str
    score: Points
    history: str
    due: Colour | None
    colour: Colour | None
    opponent: int


class Halves(NamedTuple):
    """Two lists to be set side by side. Whoever has no opponent in either is left over."""

    left_title: str
    left: list[Seat]
    right_title: str
    right: list[Seat]


class Group(NamedTuple):
    """Players who are paired together, and what decided how."""

    title: str
    remark: str
    halves: list[Halves]


@dataclass(frozen=True, slots=True)
class RoundPicture:
    """The round that the rules give. The file has other boards for those `differing`."""

    system: str
    round: int
    groups: tuple[Group, ...]
    differing: frozenset[int]
    verdicts: tuple[Finding, ...]
    warnings: tuple[Finding, ...]


class Seating:
    """Turns cards into seats, for the boards of one round."""

    def __init__(self, boards: Sequence[Board]) -> None:
        self._given: dict[int, tuple[Colour | None, int]] = {}
        for white, black in boards:
            self._given[white] = WHITE if black else None, black
            self._given[black] = BLACK, white

    def of(self, cards: Sequence[Card], due: bool = True) -> list[Seat]:
        """Without `due`, for a system whose colour preferences are not those on the cards."""
        return [
            Seat(
                card.number,
                card.name,
                card.score,
                colour_history(card) if card.colours else "",
                card.preference.colour if due else None,
                *self._given[card.number],
            )
            for card in cards
        ]
