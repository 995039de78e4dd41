"""Points are whole hundredths, so that no float decides anything."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from typing import TypeAlias

from trfkit.model.result import BLACK, WHITE, Cell, Colour, Result

Points: TypeAlias = int
POINT: Points = 100
HALF: Points = 50

_NUMBER = re.compile(r"([+-]?)(?=[.,]?[0-9])([0-9]{0,9})(?:[.,]([0-9]{0,2})0*)?")


def parse_points(text: str) -> Points:
    """Read `3`, `.5`, `2,5` or `-0.25`. Anything else, or finer, raises ValueError."""
    match = _NUMBER.fullmatch(text.strip())
    if not match:
        raise ValueError(f"{text.strip()!r} is not a number of points")
    sign, whole, part = match.groups("")
    points = int(whole or 0) * POINT + int(part.ljust(2, "0"))
    return -points if sign == "-" else points


def format_points(points: Points) -> str:
    """With one decimal, as in a TRF, or two where one would lose something."""
    whole, part = divmod(abs(points), POINT)
    sign = "-" if points < 0 else ""
    return f"{sign}{whole}.{part:02}".removesuffix("0")


def short_points(points: Points) -> str:
    """For a sentence: `3`, `2.5`."""
    return format_points(points).removesuffix(".0")


def as_number(points: Points) -> float:
    """For JSON and for callers. Never compute with it."""
    return points / POINT


class _Worth(dict[Cell, Points]):
    _LARGEST = 1 << 15

    def __init__(self, points: Callable[[Cell], Points]) -> None:
        self._points = points

    def __missing__(self, cell: Cell) -> Points:
        if len(self) > self._LARGEST:
            self.clear()
        self[cell] = points = self._points(cell)
        return points


@dataclass(frozen=True)
class Scoring:
    """What each result is worth, in hundredths of a point."""

    win: Points = POINT
    draw: Points = HALF
    loss: Points = 0
    black_win: Points = POINT
    black_draw: Points = HALF
    black_loss: Points = 0
    forfeit_win: Points = POINT
    forfeit_loss: Points = 0
    pairing_bye: Points = POINT
    full_bye: Points = POINT
    half_bye: Points = HALF
    zero_bye: Points = 0
    adjourned: Points = HALF

    @classmethod
    def of(
        cls,
        win: Points = POINT,
        draw: Points = HALF,
        loss: Points = 0,
        absence: Points = 0,
        bye: Points | None = None,
        adjourned: Points | None = None,
    ) -> "Scoring":
        """The six values of TRF26. By default the bye is worth a win, an adjourned game a draw."""
        return cls(
            win=win,
            draw=draw,
            loss=loss,
            black_win=win,
            black_draw=draw,
            black_loss=loss,
            forfeit_win=win,
            forfeit_loss=absence,
            pairing_bye=win if bye is None else bye,
            full_bye=win,
            half_bye=draw,
            zero_bye=absence,
            adjourned=draw if adjourned is None else adjourned,
        )

    def __getstate__(self) -> dict[str, object]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @cached_property
    def table(self) -> dict[Colour | None, dict[Result, Points]]:
        """The value of each result with each colour. A blank counts as an absence."""
        white = {
            Result.FORFEIT_WIN: self.forfeit_win,
            Result.FORFEIT_LOSS: self.forfeit_loss,
            Result.PAIRING_BYE: self.pairing_bye,
            Result.FULL_BYE: self.full_bye,
            Result.HALF_BYE: self.half_bye,
            Result.ZERO_BYE: self.zero_bye,
            Result.BLANK: self.zero_bye,
            Result.ADJOURNED: self.adjourned,
        }
        games = [Result(letter) for letter in "1=0WDL"]
        black = white | dict(zip(games, 2 * [self.black_win, self.black_draw, self.black_loss]))
        white |= zip(games, 2 * [self.win, self.draw, self.loss])
        return {None: white, WHITE: white, BLACK: black}

    @cached_property
    def worth(self) -> Mapping[Cell, Points]:
        """`points` as a look-up, for adding up whole lines quickly."""
        return _Worth(self.points)

    def points(self, cell: Cell) -> Points:
        """What a round is worth. A game in progress is worth nothing yet."""
        if cell.points is not None:
            return cell.points
        return 0 if cell.pending else self.table[cell.colour][cell.result]


STANDARD = Scoring()
