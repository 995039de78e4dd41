"""Fields that several records have. A reader raises ValueError on one that makes no sense."""

from collections.abc import Sequence
from typing import TypeVar

from trfkit.model.limits import MAX_PLAYERS
from trfkit.model.points import Points, format_points
from trfkit.trf.kind import Fields
from trfkit.trf.players import whole_number

Item = TypeVar("Item")


def positive(text: str, what: str) -> int:
    """A number that must be there."""
    number = whole_number(text)
    if not number:
        raise ValueError(f"it has no {what}")
    return number


def numbers(items: Fields) -> tuple[int, ...]:
    """Starting numbers, without the blank ones."""
    if any(len(item.lstrip(" 0")) > len(str(MAX_PLAYERS)) for item in items):
        raise ValueError(f"a starting number is at most {MAX_PLAYERS}")
    return tuple(filter(None, map(whole_number, items)))


def first_and_last(ends: Fields, what: str) -> tuple[int, int]:
    """The ends of a range. Without a last, it is the first alone."""
    first, last = ends
    start = positive(first, what)
    end = whole_number(last) or start
    if end < start:
        raise ValueError(f"its last {what}, {end}, comes before its first, {start}")
    return start, end


def up_to_last(values: Sequence[Item]) -> tuple[Item, ...]:
    """The values without the empty ones at the end."""
    return tuple(values[: max((at + 1 for at, value in enumerate(values) if value), default=0)])


def points_text(points: Points | None) -> str:
    """A field of points, blank for None."""
    return "" if points is None else format_points(points)
