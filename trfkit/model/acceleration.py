"""Virtual points, which are added to the score for pairing only, and the methods that give them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import ceil
from typing import NamedTuple

from trfkit.model.errors import UsageError
from trfkit.model.points import Points

PROGRESSIVE = "progressive"
_TITLES = {"baku": "Baku", "haley": "Haley", "soft-haley": "soft Haley", PROGRESSIVE: "progressive"}
_IN_WORDS = (
    rf"({'|'.join(_TITLES.values())}) acceleration \((?:equal groups|cut after ([0-9, ]+))\)"
)
_UNACCELERATED_AT_END = 2  # rounds, under the progressive method


@dataclass(frozen=True, slots=True)
class Acceleration:
    """Virtual points for a range of entrants in a range of rounds. Of two, the later one wins."""

    points: Points
    first_round: int
    last_round: int
    first_number: int
    last_number: int
    match_points: Points = 0


def virtual_points(spans: Sequence[Acceleration]) -> dict[int, list[Points]]:
    """For each number in any of the ranges, its virtual points in round 1, 2 and so on."""
    rows: dict[int, list[Points]] = {}
    for span in spans:
        values = [span.points] * (span.last_round - span.first_round + 1)
        for number in range(span.first_number, span.last_number + 1):
            row = rows.setdefault(number, [])
            row += [0] * (span.last_round - len(row))
            row[span.first_round - 1 : span.last_round] = values
    return rows


class Method(NamedTuple):
    """A way to accelerate. `cuts` has the last starting number of each group but the lowest.

    Only Baku without a cut is FIDE's. The other three are the French federation's.
    """

    name: str
    cuts: tuple[int, ...] = ()

    @classmethod
    def parse(cls, text: str) -> "Method":
        """From a form such as `baku`, `soft-haley:10` or `progressive:40,80`."""
        name, _, listed = text.strip().lower().partition(":")
        if name not in _TITLES:
            cause = f"there is no acceleration '{name}'"
            raise UsageError(cause, f"Choose one of: {', '.join(_TITLES)}.")
        if not listed:
            return cls(name)
        example = "40,80" if name == PROGRESSIVE else "40"
        if re.fullmatch(r"[1-9][0-9]{0,3}(, ?[1-9][0-9]{0,3})?", listed):
            cuts = tuple(map(int, listed.split(",")))
            if len(cuts) == len(example.split(",")) and list(cuts) == sorted(set(cuts)):
                return cls(name, cuts)
        remedy = f"Give the last starting number of each group but the lowest: {name}:{example}"
        raise UsageError(f"'{listed}' does not cut the field into the groups of {name}", remedy)

    @classmethod
    def stated_in(cls, description: str) -> "Method | None":
        """The method whose `words` a text has. Looser wording does not say where the cuts are."""
        found = re.search(_IN_WORDS, description)
        if not found:
            return None
        name = next(name for name, title in _TITLES.items() if title == found[1])
        try:
            return cls.parse(f"{name}:{found[2] or ''}")
        except UsageError:
            return None

    @property
    def words(self) -> str:
        """As record 092 has it."""
        title = f"{_TITLES[self.name]} acceleration"
        if self.cuts:
            return f"{title} (cut after {', '.join(map(str, self.cuts))})"
        return title if self == BAKU else f"{title} (equal groups)"

    def __str__(self) -> str:
        return f"{self.name}:{','.join(map(str, self.cuts))}" if self.cuts else self.name

    def cut(self, numbers: Sequence[int]) -> "Method":
        """With cuts. Groups that are not given are halves, or thirds, rounded up to even."""
        if self.cuts or not numbers:
            return self
        groups = 3 if self.name == PROGRESSIVE else 2
        size = 2 * ceil(len(numbers) / (2 * groups))
        return self._replace(cuts=tuple(numbers[: size * k][-1] for k in range(1, groups)))

    def spans(
        self, numbers: Sequence[int], total_rounds: int, win: Points
    ) -> tuple[Acceleration, ...]:
        """The virtual points that are known at the start, for the numbers then in the list.

        For the progressive method those are round 1's: see `progressive_points`.
        """
        if not numbers:
            return ()
        cuts, half = self.cut(numbers).cuts, win // 2
        group_a = 1, min(cuts[0], max(numbers))
        if self.name == BAKU.name:
            accelerated = ceil(total_rounds / 2)
            in_full = ceil(accelerated / 2)
            rows = [(win, 1, in_full, *group_a), (half, in_full + 1, accelerated, *group_a)]
        elif self.name == PROGRESSIVE:
            last = min(1, total_rounds - _UNACCELERATED_AT_END)
            group_b = cuts[0] + 1, min(cuts[1], max(numbers))
            rows = [(2 * win, 1, last, *group_a), (win, 1, last, *group_b)]
        else:
            last = min(2, total_rounds)
            rows = [(win, 1, last, *group_a)]
            if self.name == "soft-haley":
                rows.append((half, 2, last, cuts[0] + 1, max(numbers)))
        spans = (Acceleration(*row) for row in rows)
        return tuple(
            span
            for span in spans
            if span.first_round <= span.last_round and span.first_number <= span.last_number
        )


BAKU = Method("baku")


def baku(numbers: Sequence[int], total_rounds: int, win: Points) -> tuple[Acceleration, ...]:
    """The Baku method, for the starting numbers of those in the list at the start."""
    return BAKU.spans(numbers, total_rounds, win)


def progressive_points(
    at_start: Points, scored: Points, round: int, total_rounds: int, win: Points
) -> Points:
    """Half a win more for each one and a half scored, up to two; two with half of all points."""
    if round > total_rounds - _UNACCELERATED_AT_END:
        return 0
    if 2 * scored >= total_rounds * win:
        return 2 * win
    steps = 2 * max(scored, 0) // (3 * win)
    return min(2 * win, at_start + steps * (win // 2))


def spans_of_round(round: int, points: Mapping[int, Points]) -> Iterator[Acceleration]:
    """A round's virtual points by starting number, as few ranges as hold them."""
    for value, run in groupby(sorted(points), key=points.__getitem__):
        numbers = list(run)
        if value:
            yield Acceleration(value, round, round, numbers[0], numbers[-1])
