"""Tie-breaks made of ratings (C.07 art. 10)."""

from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction
from functools import wraps

from trfkit.model.points import HALF, POINT
from trfkit.ratings.tables import SCORES, expected_score, rating_difference
from trfkit.standings.ledger import Ledger, Measure
from trfkit.standings.terms import Modifiers, Term, Working, cut, decimal, exact, half_up, mean_of

_WIDEST_GAP = 800


def _needs_ratings(measure: Measure) -> Measure:
    """Art. 10: with an unrated player present these are dropped, unless `/U` gives a rating."""

    @wraps(measure)
    def guarded(ledger: Ledger, number: int, modifiers: Modifiers) -> Working:
        if ledger.has_unrated and not modifiers.unrated:
            return Working(None, remark="It is dropped, because some players are unrated.")
        return measure(ledger, number, modifiers)

    return guarded


def _rating(ledger: Ledger, number: int, modifiers: Modifiers) -> int:
    return ledger.ratings[number] or modifiers.unrated


def _opponents_ratings(ledger: Ledger, number: int, modifiers: Modifiers) -> list[Term]:
    return [
        Term(game.round, game.opponent, POINT * _rating(ledger, game.opponent, modifiers))
        for game in ledger.games(number)
    ]


def _scored(ledger: Ledger, number: int) -> int:
    """The points from games, at 1, a half and 0 whatever the event's scoring."""
    return sum(SCORES.get(game.result, HALF) for game in ledger.games(number))


def _rounded_mean(terms: Sequence[Term]) -> Working:
    mean = mean_of(terms)
    return Working(None if mean is None else Fraction(half_up(mean)), terms, averaged=True)


@_needs_ratings
def average_rating_of_opponents(ledger: Ledger, number: int, modifiers: Modifiers) -> Working:
    """Art. 10.1."""
    terms = _opponents_ratings(ledger, number, modifiers)
    return _rounded_mean(cut(terms, modifiers.low_cuts, modifiers.high_cuts))


@_needs_ratings
def tournament_performance(ledger: Ledger, number: int, modifiers: Modifiers) -> Working:
    """Art. 10.2: the opponents' average, plus the difference that the score stands for."""
    average = _rounded_mean(_opponents_ratings(ledger, number, modifiers))
    if average.value is None:
        return average
    scored, games = _scored(ledger, number), len(average.terms)
    share = half_up(Fraction(scored, games))
    difference = rating_difference(share)
    remark = (
        f"The mean rounds to {average.value}. A score of {decimal(exact(scored))} out of {games} "
        f"is {share}%, for which the rating table gives {difference:+}."
    )
    return average._replace(value=average.value + difference, remark=remark)


@_needs_ratings
def perfect_tournament_performance(ledger: Ledger, number: int, modifiers: Modifiers) -> Working:
    """Art. 10.3: the lowest rating at which the expected score reaches the real one."""
    games = ledger.games(number)
    if not games:
        return Working(None)
    ratings = [_rating(ledger, game.opponent, modifiers) for game in games]
    scored = _scored(ledger, number)
    candidates = range(min(ratings) - _WIDEST_GAP, max(ratings) + _WIDEST_GAP)

    def expected(own: int) -> int:
        return sum([expected_score(own - rating) for rating in ratings])

    lowest = candidates[bisect_left(candidates, scored, key=expected)]
    terms = [
        Term(game.round, game.opponent, expected_score(lowest - rating), None, f"rated {rating}")
        for game, rating in zip(games, ratings)
    ]
    remark = (
        f"These are the expected scores at {lowest}, the lowest rating at which they reach "
        f"the {decimal(exact(scored))} scored."
        if scored
        else f"With no points it is the lowest opponent's rating less {_WIDEST_GAP}."
    )
    return Working(Fraction(lowest), terms, remark=remark)


def _average_of(measure: Measure, ledger: Ledger, number: int, modifiers: Modifiers) -> Working:
    terms = [
        Term(game.round, game.opponent, int(POINT * value))
        for game in ledger.games(number)
        if (value := ledger.value(measure, game.opponent, modifiers)) is not None
    ]
    return _rounded_mean(terms)


@_needs_ratings
def average_performance(ledger: Ledger, number: int, modifiers: Modifiers) -> Working:
    """Art. 10.4."""
    return _average_of(tournament_performance, ledger, number, modifiers)


@_needs_ratings
def average_perfect_performance(ledger: Ledger, number: int, modifiers: Modifiers) -> Working:
    """Art. 10.5."""
    return _average_of(perfect_tournament_performance, ledger, number, modifiers)


@_needs_ratings
def own_rating(ledger: Ledger, number: int, modifiers: Modifiers) -> Working:
    """Art. 10.6."""
    return Working(Fraction(_rating(ledger, number, modifiers)))
