"""What a run has found so far, in memory that does not grow with the number of events."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from enum import StrEnum

from trfkit.model.errors import InvalidInputError
from trfkit.model.finding import Finding
from trfkit.model.result import Board
from trfkit.text import decode

FIDE_LIMIT = 10  # discrepancies in each direction (TEC Manual 3.9.4)
FIDE_EVENTS = 50_000
CASES_KEPT = 2 * FIDE_LIMIT  # in each group


class Direction(StrEnum):
    """The part of the outside program that is tested."""

    PAIRER = "pairer"
    CHECKER = "checker"
    GENERATOR = "generator"


@dataclass(frozen=True, slots=True)
class Case:
    """One discrepancy, with the file that the engine read or wrote.

    `event` is the event's number in the run, and `trf` has one character for each byte. An answer
    without boards says that no legal pairing exists; None is no answer at all. `entrants` is 0 if
    the file cannot be read.
    """

    event: int
    entrants: int
    verdict: Finding
    trf: str
    answer: tuple[Board, ...] | None = None
    prescribed: tuple[Board, ...] | None = None

    @property
    def content(self) -> bytes:
        """The file, byte for byte."""
        return self.trf.encode("latin-1")

    @property
    def text(self) -> str:
        """The file as it reads, or else its bytes one by one."""
        try:
            return decode(self.content).text
        except InvalidInputError:
            return self.trf

    @property
    def name(self) -> str:
        """The name under which the case is kept as it was found."""
        round = f"-round-{self.verdict.round}" if self.verdict.round else ""
        return f"event-{self.event:06}{round}.trfx"

    @property
    def size(self) -> tuple[int, int]:
        """The smaller case is the better one to show."""
        return self.entrants, self.verdict.round or 0


@dataclass(frozen=True, slots=True)
class Examined:
    """One event in one direction: the rounds compared, and the brackets each criterion decided."""

    direction: Direction
    rounds: int
    cases: tuple[Case, ...]
    criteria: Counter[str]


@dataclass(frozen=True, slots=True)
class Totals:
    """The sums of one direction. A discrepancy is a round, or a file that failed as a whole."""

    events: int = 0
    rounds: int = 0
    differing_events: int = 0
    discrepancies: int = 0

    def plus(self, examined: Examined) -> "Totals":
        """The sums with one more event."""
        return Totals(
            self.events + 1,
            self.rounds + examined.rounds,
            self.differing_events + bool(examined.cases),
            self.discrepancies + len(examined.cases),
        )

    @property
    def within_limit(self) -> bool:
        """Whether FIDE's limit holds so far."""
        return self.discrepancies <= FIDE_LIMIT


@dataclass(frozen=True, slots=True)
class Group:
    """Discrepancies of one kind and rule: how many, the smallest few, and one of them shrunk.

    `irregularities` are those that are left in the shrunk one.
    """

    direction: Direction
    count: int
    cases: tuple[Case, ...]
    shrunk: Case | None = None
    irregularities: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not self.cases:
            raise ValueError("a group has no case")

    @property
    def kind(self) -> str:
        """The kind of verdict that the cases share."""
        return self.cases[0].verdict.kind

    @property
    def rule(self) -> str:
        """The rule that they share."""
        return self.cases[0].verdict.rule

    @property
    def name(self) -> str:
        """The group's key, and the name of its folder."""
        return re.sub(r"[^A-Za-z0-9.]+", "-", f"{self.direction}-{self.kind}-{self.rule}")

    @property
    def smallest(self) -> Case:
        """The case to show."""
        return self.shrunk or self.cases[0]


@dataclass(frozen=True, slots=True)
class Tally:
    """The first `done` events of a run. Immutable, so that Ctrl-C cannot leave it half counted."""

    done: int = 0
    totals: dict[Direction, Totals] = field(default_factory=dict)
    groups: dict[str, Group] = field(default_factory=dict)
    criteria: dict[str, int] = field(default_factory=dict)

    def plus(self, event: list[Examined]) -> "Tally":
        """The tally with the next event, as examined in each direction."""
        totals, groups, criteria = dict(self.totals), dict(self.groups), Counter(self.criteria)
        for examined in event:
            direction = examined.direction
            totals[direction] = totals.get(direction, Totals()).plus(examined)
            criteria.update(examined.criteria)
            for case in examined.cases:
                group = Group(direction, 1, (case,))
                if known := groups.get(group.name):
                    cases = sorted((*known.cases, case), key=lambda case: case.size)
                    group = replace(group, count=known.count + 1, cases=tuple(cases[:CASES_KEPT]))
                groups[group.name] = group
        return Tally(self.done + 1, totals, groups, dict(criteria))
