"""The first rating of an unrated player (B.02 art. 7.1.4 and 8.2)."""

from collections.abc import Sequence
from typing import NamedTuple

from trfkit import text
from trfkit.model.points import HALF, POINT, Points
from trfkit.ratings.rules import PRESENT_TEXT, Rules
from trfkit.ratings.tables import nearest, performance

_FEWEST_GAMES = 5
_IMAGINED_OPPONENT = 1800
_HIGHEST = 2200
_FOR_EACH_HALF_POINT = 20


class FirstRating(NamedTuple):
    """What these games alone give, and what it `lacks` to be published, if anything."""

    rating: int | None
    lacks: str


def first_rating(opponents: Sequence[int], score: Points, rules: Rules) -> FirstRating:
    """From the games against rated opponents. FIDE adds those of other events in 26 months."""
    games = len(opponents)
    if not games:
        return FirstRating(None, f"{_FEWEST_GAMES} rated opponents")
    if not score:  # art. 8.2.1: a first event without a point is left out
        return FirstRating(None, "half a point")
    formula = _with_imagined_draws if rules.since >= PRESENT_TEXT else _before_march_2024
    rating = formula(opponents, score)
    lacks = []
    if games < _FEWEST_GAMES:
        lacks.append(text.count(_FEWEST_GAMES - games, "more game"))
    if rating < rules.lowest_rating:
        lacks.append(f"a rating of {rules.lowest_rating}")
    return FirstRating(rating, text.listed(lacks))


def _with_imagined_draws(opponents: Sequence[int], score: Points) -> int:
    games = len(opponents) + 2
    average = nearest(sum(opponents) + 2 * _IMAGINED_OPPONENT, games)
    return min(performance(average, score + POINT, games), _HIGHEST)


def _before_march_2024(opponents: Sequence[int], score: Points) -> int:
    games = len(opponents)
    average, halves_over = nearest(sum(opponents), games), score // HALF - games
    if halves_over > 0:
        return average + _FOR_EACH_HALF_POINT * halves_over
    return performance(average, score, games)
