"""The teams' colour preferences (C.04.6 art. 1.7) and the allocation of colours (art. 4).

A team's colour is that of its first board. Colours never forbid a pair.
"""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from trfkit.model.result import BLACK, OPPOSITE, WHITE, Colour
from trfkit.pairing.bye_first.stages import Rule
from trfkit.pairing.colours import Strength, alternate_from_last_difference
from trfkit.pairing.position import Card, Position


class PreferenceType(StrEnum):
    """Which preferences a competition uses."""

    A = "a"
    B = "b"
    NONE = "none"


class Side(NamedTuple):
    """A team with its preference. Under type A every preference counts as strong."""

    card: Card
    wish: Colour | None = None
    strength: Strength = Strength.NONE


def side_of(card: Card, kind: PreferenceType, last_round: bool) -> Side:
    """Art. 1.7.1 and 1.7.2."""
    difference, last_two = card.preference.difference, card.colours[-2:]
    if kind is PreferenceType.NONE or not last_two:
        return Side(card)
    if difference < -1 or (difference <= 0 and last_two == "bb"):
        return Side(card, WHITE, Strength.STRONG)
    if difference > 1 or (difference >= 0 and last_two == "ww"):
        return Side(card, BLACK, Strength.STRONG)
    if kind is PreferenceType.A or (last_round and not difference):
        return Side(card)
    if difference:
        return Side(card, WHITE if difference < 0 else BLACK, Strength.MILD)
    return Side(card, _alternating(card), Strength.MILD)


def _alternating(card: Card) -> Colour | None:
    return Colour(card.colours[-1]).opposite if card.colours else None


# Each rule gives the colour of the first team, or None if it does not decide.


def _by_initial_colour(first: Side, other: Side, position: Position) -> Colour | None:
    if first.card.colours or other.card.colours:
        return None
    return position.initial_colour if first.card.number % 2 else OPPOSITE[position.initial_colour]


def _grant_the_only_one(first: Side, other: Side, position: Position) -> Colour | None:
    if first.wish and other.wish:
        return None
    return first.wish or (other.wish and OPPOSITE[other.wish])


def _grant_both(first: Side, other: Side, position: Position) -> Colour | None:
    return None if first.wish is other.wish else first.wish


def _grant_the_strong_one(first: Side, other: Side, position: Position) -> Colour | None:
    if first.strength is other.strength:
        return None
    return first.wish if first.strength > other.strength else other.wish and OPPOSITE[other.wish]


def _white_to_lower_difference(first: Side, other: Side, position: Position) -> Colour | None:
    gap = first.card.preference.difference - other.card.preference.difference
    return None if not gap else WHITE if gap < 0 else BLACK


def _alternate_from_last_difference(first: Side, other: Side, position: Position) -> Colour | None:
    return alternate_from_last_difference(first.card, other.card, position)


def _grant_first_team(first: Side, other: Side, position: Position) -> Colour | None:
    return first.wish


def _alternate_first_team(first: Side, other: Side, position: Position) -> Colour | None:
    return _alternating(first.card)


def _alternate_other_team(first: Side, other: Side, position: Position) -> Colour | None:
    return Colour(other.card.colours[-1])


_RULES: tuple[tuple[str, str, Callable[[Side, Side, Position], Colour | None]], ...] = (
    ("4.3.1", "the first team has the initial colour if its number is odd", _by_initial_colour),
    ("4.3.2", "the only preference is granted", _grant_the_only_one),
    ("4.3.3", "both preferences are granted", _grant_both),
    ("4.3.4", "the strong preference is granted", _grant_the_strong_one),
    ("4.3.5", "the lower colour difference decides", _white_to_lower_difference),
    (
        "4.3.6",
        "colours alternate from the last time that they differed",
        _alternate_from_last_difference,
    ),
    ("4.3.7", "the first team's preference is granted", _grant_first_team),
    ("4.3.8", "the first team alternates from its last match", _alternate_first_team),
    ("4.3.9", "the other team alternates from its last match", _alternate_other_team),
)


def allocate(first: Side, other: Side, position: Position) -> tuple[Colour, Rule]:
    """The first team's colour, and the first rule of art. 4.3 that decides it."""
    for article, text, decide in _RULES:
        if colour := decide(first, other, position):
            return colour, Rule(article, text)
    raise AssertionError("the last rule always decides")
