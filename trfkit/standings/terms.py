"""What a tie-break is given and what it returns: a value with the terms that make it up."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from trfkit.model.points import POINT, Points, short_points

Value: TypeAlias = Fraction | None  # None is undefined, which is not 0
Group: TypeAlias = list[int]  # the starting numbers of entrants who are tied


class Modifiers(NamedTuple):
    """What follows a tie-break's name in a descriptor such as `BH:GP/C1/P` (C.07 art. 14)."""

    score: str = ""  # a team's `MP` or `GP`; empty for the primary score
    low_cuts: int = 0
    high_cuts: int = 0
    limit: int = 0  # half-points added to the Koya limit
    forfeits: bool = False
    fore: bool = False
    reverse: bool = False
    unrated: int = 0
    divisor: int = 0
    edition: int = 0


class Term(NamedTuple):
    """What one round gives: `amount` times `weight`, both in hundredths."""

    round: int
    opponent: int
    amount: int
    weight: Points | None = None
    note: str = ""
    voluntary: bool = False  # a voluntary unplayed round, which a low cut takes first
    cut: bool = False

    @property
    def contribution(self) -> int:
        """In ten-thousandths."""
        return self.amount * (POINT if self.weight is None else self.weight)


class Working(NamedTuple):
    """A value, and how it came about. `remark` says what the terms do not."""

    value: Value
    terms: Sequence[Term] = ()
    averaged: bool = False
    remark: str = ""


def exact(hundredths: int) -> Fraction:
    """Points, or anything else counted in hundredths, as a value."""
    return Fraction(hundredths, POINT)


def added_up(terms: Sequence[Term], remark: str = "") -> Working:
    """The sum of the terms that are not cut."""
    total = sum([term.contribution for term in terms if not term.cut])
    return Working(Fraction(total, POINT * POINT), terms, False, remark)


def mean_of(terms: Iterable[Term]) -> Value:
    """The mean of the terms that are not cut; undefined if there is none."""
    kept = [term.amount for term in terms if not term.cut]
    return Fraction(sum(kept), len(kept) * POINT) if kept else None


def half_up(value: Fraction) -> int:
    """The nearest whole number. Every rounding in C.07 sends a half upward."""
    return (2 * value.numerator + value.denominator) // (2 * value.denominator)


def cut(terms: Sequence[Term], low: int, high: int = 0) -> Sequence[Term]:
    """Art. 14.1 to 14.4: mark the least significant terms as cut, and then the highest."""
    if not low and not high:
        return terms
    left = sorted(terms, key=lambda term: (term.amount, term.contribution))
    for _ in range(min(low, len(left))):
        left.remove(_least_significant(left))
    kept = set(left[: max(len(left) - high, 0)])
    return [term if term in kept else term._replace(cut=True) for term in terms]


def _least_significant(ascending: Sequence[Term]) -> Term:
    """Art. 16.5: a voluntary unplayed round goes first, unless it gives less than the lowest."""
    lowest = ascending[0]
    voluntary = [term for term in ascending if term.voluntary]
    rival = min(voluntary, key=lambda term: term.contribution, default=lowest)
    return rival if rival.contribution >= lowest.contribution else lowest


def decimal(value: Value, places: int = 4) -> str:
    """A value in figures, without trailing zeros; `-` if it is undefined."""
    if value is None:
        return "-"
    if POINT % value.denominator == 0:
        return short_points(int(value * POINT))
    whole, part = divmod(half_up(abs(value) * 10**places), 10**places)
    sign = "-" if value < 0 else ""
    return f"{sign}{whole}.{part:0{places}}".rstrip("0").removesuffix(".")
