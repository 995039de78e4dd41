"""The quality criteria of the Dutch system, each written once, and the two editions.

A criterion looks at what a candidate does to one player, and charges a number: 0 for nothing.
A candidate's value is the list of its charges, largest first, and the smaller list wins; where
every charge is 1, that is a count. The solver's costs, the checker's verdicts and the explanations
all come from these tables.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from trfkit.model.points import Points
from trfkit.pairing.colours import Preference, Strength, claim
from trfkit.pairing.position import DOWN, UNPLAYED, UNPLAYED_SCORING, UP


class Effect(NamedTuple):
    """What a candidate does to one player of the bracket."""

    # Own score less the opponent's. For a downfloater, less the residents', plus one point.
    difference: Points = 0
    floats: bool = False  # left unpaired in this bracket
    moved_down: bool = False
    last_round: str = ""  # DOWN, UP or nothing
    two_rounds_ago: str = ""
    denied: Preference | None = None  # the colour preference, if it is not granted
    unplayed_games: int = 0  # only for a bracket's single downfloater, who then gets the bye


def denied_preference(one: Preference, other: Preference) -> Preference | None:
    """The preference that gives way if these two meet (art. 5.2)."""
    if one.colour is None or one.colour is not other.colour:
        return None
    # Between equal claims, art. 5.2.3 ends a run of two; past that, either costs the same.
    return min(one, other, key=lambda wish: (claim(wish), _has_had_the_other_colour_twice(wish)))


def _has_had_the_other_colour_twice(wish: Preference) -> bool:
    return wish.colour is not None and wish.last_two == 2 * wish.colour.opposite


def downfloater(effect: Effect) -> int:
    return effect.floats


def downfloater_score(effect: Effect) -> int:
    return effect.difference if effect.floats else 0


def pairing_score_difference(effect: Effect) -> int:
    """A pair's difference is charged to its higher player."""
    return max(effect.difference, 0)


def unplayed_games_of_bye(effect: Effect) -> int:
    return effect.unplayed_games


def colour_difference_beyond_two(effect: Effect) -> int:
    return effect.denied is not None and abs(effect.denied.difference) >= 2


def same_colour_three_times(effect: Effect) -> int:
    return effect.denied is not None and _has_had_the_other_colour_twice(effect.denied)


def colour_preference_denied(effect: Effect) -> int:
    return effect.denied is not None


def strong_preference_denied(effect: Effect) -> int:
    return effect.denied is not None and effect.denied.strength is Strength.STRONG


def resident_downfloats_again(effect: Effect) -> int:
    return effect.floats and not effect.moved_down and effect.last_round == DOWN


def resident_downfloats_as_two_rounds_ago(effect: Effect) -> int:
    return effect.floats and not effect.moved_down and effect.two_rounds_ago == DOWN


def downfloats_again(effect: Effect) -> int:
    return effect.difference > 0 and effect.last_round == DOWN


def downfloats_as_two_rounds_ago(effect: Effect) -> int:
    return effect.difference > 0 and effect.two_rounds_ago == DOWN


def upfloats_again(effect: Effect) -> int:
    return effect.difference < 0 and effect.last_round == UP


def upfloats_as_two_rounds_ago(effect: Effect) -> int:
    return effect.difference < 0 and effect.two_rounds_ago == UP


def difference_if_downfloats_again(effect: Effect) -> int:
    return abs(effect.difference) if downfloats_again(effect) else 0


def difference_if_upfloats_again(effect: Effect) -> int:
    return abs(effect.difference) if upfloats_again(effect) else 0


def difference_if_downfloats_as_two_rounds_ago(effect: Effect) -> int:
    return abs(effect.difference) if downfloats_as_two_rounds_ago(effect) else 0


def difference_if_upfloats_as_two_rounds_ago(effect: Effect) -> int:
    return abs(effect.difference) if upfloats_as_two_rounds_ago(effect) else 0


def difference_if_mdp_downfloats_again(effect: Effect) -> int:
    return difference_if_downfloats_again(effect) if effect.moved_down else 0


def difference_if_mdp_downfloats_as_two_rounds_ago(effect: Effect) -> int:
    return difference_if_downfloats_as_two_rounds_ago(effect) if effect.moved_down else 0


class Criterion(NamedTuple):
    """`text` names what is to be minimised. Charges `in_points` are score differences."""

    name: str
    text: str
    charge: Callable[[Effect], int] | None  # None for the look at the next bracket
    in_points: bool = False


_NEXT_BRACKET = "the downfloaters that the next bracket must then have"
_BEYOND_TWO = "players who end with a colour difference beyond 2"
_THREE_TIMES = "players who get one colour a third time running"
_DENIED = "players who do not get the colour they want"
_STRONG_DENIED = "players who do not get a strong colour preference"
_DOWN = "players who float down as they did"
_RESIDENT_DOWN = "residents who float down as they did"
_MDP_DOWN = "moved-down players who float down as they did"
_UP = "players who float up as they did"
_LAST, _BEFORE = "last round", "two rounds ago"


def _differences(name: str, who: str, charge: Callable[[Effect], int]) -> Criterion:
    return Criterion(name, f"the score differences of {who}", charge, in_points=True)


CRITERIA_2026 = (
    Criterion("C6", "downfloaters", downfloater),
    Criterion("C7", "the scores of the downfloaters", downfloater_score, in_points=True),
    Criterion("C8", _NEXT_BRACKET, None),
    Criterion("C9", "the unplayed games of the player who gets the bye", unplayed_games_of_bye),
    Criterion("C10", _BEYOND_TWO, colour_difference_beyond_two),
    Criterion("C11", _THREE_TIMES, same_colour_three_times),
    Criterion("C12", _DENIED, colour_preference_denied),
    Criterion("C13", _STRONG_DENIED, strong_preference_denied),
    Criterion("C14", f"{_RESIDENT_DOWN} {_LAST}", resident_downfloats_again),
    Criterion("C15", f"{_UP} {_LAST}", upfloats_again),
    Criterion("C16", f"{_RESIDENT_DOWN} {_BEFORE}", resident_downfloats_as_two_rounds_ago),
    Criterion("C17", f"{_UP} {_BEFORE}", upfloats_as_two_rounds_ago),
    _differences("C18", f"{_MDP_DOWN} {_LAST}", difference_if_mdp_downfloats_again),
    _differences("C19", f"{_UP} {_LAST}", difference_if_upfloats_again),
    _differences("C20", f"{_MDP_DOWN} {_BEFORE}", difference_if_mdp_downfloats_as_two_rounds_ago),
    _differences("C21", f"{_UP} {_BEFORE}", difference_if_upfloats_as_two_rounds_ago),
)

CRITERIA_2017 = (
    Criterion("C5", "downfloaters", downfloater),
    Criterion("C6", "the pairing score differences", pairing_score_difference, in_points=True),
    Criterion("C7", _NEXT_BRACKET, None),
    Criterion("C8", _BEYOND_TWO, colour_difference_beyond_two),
    Criterion("C9", _THREE_TIMES, same_colour_three_times),
    Criterion("C10", _DENIED, colour_preference_denied),
    Criterion("C11", _STRONG_DENIED, strong_preference_denied),
    Criterion("C12", f"{_DOWN} {_LAST}", downfloats_again),
    Criterion("C13", f"{_UP} {_LAST}", upfloats_again),
    Criterion("C14", f"{_DOWN} {_BEFORE}", downfloats_as_two_rounds_ago),
    Criterion("C15", f"{_UP} {_BEFORE}", upfloats_as_two_rounds_ago),
    _differences("C16", f"{_DOWN} {_LAST}", difference_if_downfloats_again),
    _differences("C17", f"{_UP} {_LAST}", difference_if_upfloats_again),
    _differences("C18", f"{_DOWN} {_BEFORE}", difference_if_downfloats_as_two_rounds_ago),
    _differences("C19", f"{_UP} {_BEFORE}", difference_if_upfloats_as_two_rounds_ago),
)


@dataclass(frozen=True, eq=False)
class Edition:
    """A table of criteria, and the few policies in which the editions differ."""

    year: int
    criteria: tuple[Criterion, ...]
    downfloat_marks: str  # which past rounds gave a downfloat
    any_unplayed_win_bars_bye: bool  # or only a forfeit win
    bye_to_lowest_score: bool  # C5 of 2026
    collapses: bool  # completion is tested afterwards, and a failure merges the lower groups
    transposition_article: str
    exchange_article: str
    mdp_article: str  # on which MDPs are paired
    colour_articles: tuple[str, ...]  # in the order of COLOUR_RULES

    def past_floats(self, marks: str) -> tuple[str, str]:
        """Art. 1.4: the floats of last round and of two rounds ago, from a card's marks."""
        return _past_floats(marks[-2:], self.downfloat_marks)


@cache
def _past_floats(marks: str, downfloat_marks: str) -> tuple[str, str]:
    before, last = (
        DOWN if mark in downfloat_marks else UP if mark == UP else "" for mark in marks.rjust(2)
    )
    return last, before


EDITION_2026 = Edition(
    year=2026,
    criteria=CRITERIA_2026,
    downfloat_marks=DOWN + UNPLAYED_SCORING,
    any_unplayed_win_bars_bye=True,
    bye_to_lowest_score=True,
    collapses=False,
    transposition_article="4.2",
    exchange_article="4.3",
    mdp_article="4.4",
    colour_articles=("5.2.1", "5.2.2", "5.2.3", "5.2.4", "5.2.5"),
)
EDITION_2017 = Edition(
    year=2017,
    criteria=CRITERIA_2017,
    downfloat_marks=DOWN + UNPLAYED_SCORING + UNPLAYED,
    any_unplayed_win_bars_bye=False,
    bye_to_lowest_score=False,
    collapses=True,
    transposition_article="D.1",
    exchange_article="D.2",
    mdp_article="D.3",
    colour_articles=("E.1", "E.2", "E.3", "E.4", "E.5"),
)
