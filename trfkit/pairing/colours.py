"""Colour preferences (C.04.3 art. 1.7) and the allocation of colours (art. 5).

Dubov, Burstein and Monrad use the same rules, each with its own order of rank.
"""

from collections.abc import Callable, Sequence
from enum import IntEnum
from functools import cache
from typing import NamedTuple, Protocol

from trfkit.model.result import BLACK, OPPOSITE, WHITE, Colour


class Strength(IntEnum):
    """How much a colour is wanted."""

    NONE = 0
    MILD = 1
    STRONG = 2
    ABSOLUTE = 3


class Preference:
    """All that the criteria need of a colour history. Equal ones are one object."""

    __slots__ = ("absolute", "colour", "difference", "last_two", "strength")

    def __init__(self, difference: int, last_two: str) -> None:
        self.difference = difference
        self.last_two = last_two
        self.colour, self.strength = _wish(difference, last_two)
        self.absolute = self.colour if self.strength is Strength.ABSOLUTE else None

    def __reduce__(self) -> tuple[object, ...]:
        return _preference, (self.difference, self.last_two)


def _wish(difference: int, last_two: str) -> tuple[Colour | None, Strength]:
    if not last_two:
        return None, Strength.NONE
    evening_out = BLACK if difference > 0 else WHITE
    alternating = Colour(last_two[-1]).opposite
    if abs(difference) > 1:
        return evening_out, Strength.ABSOLUTE
    if last_two in ("ww", "bb"):
        return alternating, Strength.ABSOLUTE
    if difference:
        return evening_out, Strength.STRONG
    return alternating, Strength.MILD


@cache
def _preference(difference: int, last_two: str) -> Preference:
    return Preference(difference, last_two)


def preference_of(colours: str) -> Preference:
    """The preference after these played colours, such as `wbw`."""
    return _preference(colours.count(WHITE) - colours.count(BLACK), colours[-2:])


@cache
def after(preference: Preference, colour: Colour) -> Preference:
    """The preference after one more game with this colour."""
    step = 1 if colour is WHITE else -1
    return _preference(preference.difference + step, preference.last_two[-1:] + colour)


class Entrant(Protocol):
    """What the allocation reads of a player's card."""

    bit: int
    colours: str
    preference: Preference


class Numbering(Protocol):
    """What art. 5.2.5 reads of a position: the lot, and who has a place in the numbering."""

    initial_colour: Colour
    arrived: int
    present: int


# Each rule gives the colour of the higher-ranked player, or None if it does not decide.


def grant_both(higher: Entrant, lower: Entrant, position: Numbering) -> Colour | None:
    """Art. 5.2.1. A player who wants nothing takes what is left."""
    wanted, other = higher.preference.colour, lower.preference.colour
    if wanted is other:
        return None
    return wanted or (other and OPPOSITE[other])


def claim(preference: Preference) -> tuple[int, int]:
    """Art. 5.2.2: strength counts, and between absolute preferences the colour difference."""
    return preference.strength, abs(preference.difference) if preference.absolute else 0


def grant_stronger(higher: Entrant, lower: Entrant, position: Numbering) -> Colour | None:
    """Art. 5.2.2."""
    own, other = claim(higher.preference), claim(lower.preference)
    if own == other:
        return None
    wanted = higher.preference.colour
    return wanted if own > other else wanted and OPPOSITE[wanted]


def alternate_from_last_difference(
    higher: Entrant, lower: Entrant, position: Numbering
) -> Colour | None:
    """Art. 5.2.3. Only played games count, walked back in step."""
    for own, other in zip(reversed(higher.colours), reversed(lower.colours)):
        if own != other:
            return WHITE if other == WHITE else BLACK
    return None


def grant_higher_ranked(higher: Entrant, lower: Entrant, position: Numbering) -> Colour | None:
    """Art. 5.2.4."""
    return higher.preference.colour


def by_initial_colour(higher: Entrant, lower: Entrant, position: Numbering) -> Colour:
    """Art. 5.2.5. Entrants who have not yet been paired do not count in the numbering."""
    ahead = (position.arrived | position.present) & (higher.bit - 1)
    return OPPOSITE[position.initial_colour] if ahead.bit_count() % 2 else position.initial_colour


class ColourRule(NamedTuple):
    """A rule of art. 5.2. An edition may give it another number."""

    article: str
    text: str
    decide: Callable[[Entrant, Entrant, Numbering], Colour | None]


COLOUR_RULES = (
    ColourRule("5.2.1", "both preferences are granted", grant_both),
    ColourRule("5.2.2", "the stronger preference is granted", grant_stronger),
    ColourRule(
        "5.2.3",
        "colours alternate from the last time that they differed",
        alternate_from_last_difference,
    ),
    ColourRule("5.2.4", "the higher-ranked player's preference is granted", grant_higher_ranked),
    ColourRule("5.2.5", "the initial colour alternates down the list", by_initial_colour),
)


def allocate(
    higher: Entrant, lower: Entrant, position: Numbering, rules: Sequence[ColourRule] = COLOUR_RULES
) -> tuple[Colour, ColourRule]:
    """The higher-ranked player's colour, and the first rule that decides it."""
    for rule in rules:
        colour = rule.decide(higher, lower, position)
        if colour:
            return colour, rule
    raise AssertionError("the last rule always decides")
