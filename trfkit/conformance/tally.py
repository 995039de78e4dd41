"""What a run has found so far, in memory that does not grow with the number of events."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Literal

from trfkit.model.errors import InvalidInputError
from trfkit.model.finding import Finding
from trfkit.model.result import Board
from trfkit.text import decode

FIDE_LIMIT = 10  # discrepancies in each direction (TEC Manual 3.9.4)
FIDE_EVENTS = 50_000
CASES_KEPT = 2 * FIDE_LIMIT  # in each group
PLACES_KEPT = 5_000

# Kinds of verdict, beside those on a round.
FAILURE = "failure"
INPUT = "input"
STANDINGS = "standings"
READING = "reading"
CHECKER = "checker"

RANK_COLUMN = "rank-column"  # a habit of a generator, which counts once however often it shows

Verdict = Literal["pass", "fail", "undecided"]
# FIDE's three classes: a fault in the file, a fault of the program, a differing reading.
Class = Literal["input", "program", "reading"]


class Direction(StrEnum):
    """The part of the outside program that is tested."""

    PAIRER = "pairer"
    CHECKER = "checker"
    GENERATOR = "generator"
    STANDINGS = "standings"
    FILES = "files"


@dataclass(frozen=True, slots=True)
class Case:
    """One discrepancy, with the file that the engine read or wrote.

    `event` is the event's number in the run, and `trf` has one character for each byte. An answer
    without boards says that no legal pairing exists; None is no answer at all. `entrants` is 0 if
    the file cannot be read. `rounds` are the file's, if the case is about all of it. `sums` shows
    how trfkit comes to a tie-break's value.
    """

    event: int
    entrants: int
    verdict: Finding
    trf: str
    answer: tuple[Board, ...] | None = None
    prescribed: tuple[Board, ...] | None = None
    stderr: str = ""
    rounds: int = 0
    sums: tuple[str, ...] = ()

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
        return self.entrants, self.verdict.round or self.rounds

    @property
    def unanswered(self) -> bool:
        """Whether the call gave nothing that could be judged."""
        return self.verdict.kind == FAILURE and self.verdict.rule != "no-pairing"


def kept(data: bytes) -> str:
    """A file as a case has it: one character for each byte survives JSON in any encoding."""
    return data.decode("latin-1")


@dataclass(frozen=True, slots=True)
class Examined:
    """One event in one direction: the rounds compared, and the brackets each criterion decided.

    `articles` counts what the other rules decided. `planted` faults were put to a checker.
    `left_out` names what the dialect could not tell the program.
    """

    direction: Direction
    rounds: int
    cases: tuple[Case, ...]
    criteria: Counter[str] = field(default_factory=Counter)
    articles: Counter[str] = field(default_factory=Counter)
    planted: int = 0
    left_out: tuple[str, ...] = ()

    @property
    def unanswered(self) -> bool:
        """Whether every call failed."""
        return sum(case.unanswered for case in self.cases) >= max(self.rounds, 1)


@dataclass(frozen=True, slots=True)
class Totals:
    """The sums of one direction. A discrepancy is a round, or a file that failed as a whole.

    Differing `readings` are counted apart, and so are the `repeats` of a fault that counts once.
    """

    events: int = 0
    rounds: int = 0
    differing_events: int = 0
    discrepancies: int = 0
    readings: int = 0
    repeats: int = 0
    planted: int = 0
    unanswered_events: int = 0

    def plus(self, examined: Examined, repeats: int) -> "Totals":
        """The sums with one more event."""
        readings = sum(case.verdict.kind == READING for case in examined.cases)
        faults = len(examined.cases) - readings - repeats
        return Totals(
            self.events + 1,
            self.rounds + examined.rounds,
            self.differing_events + bool(faults),
            self.discrepancies + faults,
            self.readings + readings,
            self.repeats + repeats,
            self.planted + examined.planted,
            self.unanswered_events + examined.unanswered,
        )

    @property
    def within_limit(self) -> bool:
        """Whether the count is within FIDE's limit so far, however short the run."""
        return self.discrepancies <= FIDE_LIMIT

    @property
    def verdict(self) -> Verdict:
        """By the rate of 10 in 50,000 events. A shorter run can fail, but it cannot pass."""
        if self.discrepancies * FIDE_EVENTS > FIDE_LIMIT * self.events:
            return "fail"
        return "pass" if self.events >= FIDE_EVENTS and not self.repeats else "undecided"


@dataclass(frozen=True, slots=True)
class Group:
    """Discrepancies that are alike: how many, the smallest few, and one of them shrunk.

    `irregularities` are those that are left in the shrunk one. `places` has the event and the round
    (or 0) of each. `cause` is what they have in common, and `merged` has the other verdicts that
    it brought, with their counts.
    """

    direction: Direction
    count: int
    cases: tuple[Case, ...]
    shrunk: Case | None = None
    irregularities: tuple[str, ...] = ()
    places: tuple[tuple[int, int], ...] = ()
    cause: str = ""
    merged: tuple[tuple[str, str, int], ...] = ()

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
    def fide_class(self) -> Class:
        """Whose matter it is."""
        if self.kind == READING:
            return "reading"
        return "input" if self.kind == INPUT else "program"

    @property
    def name(self) -> str:
        """The group's key, and the name of its folder."""
        parts = dict.fromkeys((self.direction, self.kind, self.rule.replace("+", "plus")))
        return re.sub(r"[^A-Za-z0-9.]+", "-", "-".join(parts))

    @property
    def smallest(self) -> Case:
        """The case to show."""
        return self.shrunk or self.cases[0]

    def plus(self, case: Case) -> "Group":
        """The group with one more discrepancy."""
        cases = sorted((*self.cases, case), key=lambda case: case.size)[:CASES_KEPT]
        places = (*self.places, _place(case)) if self.count < PLACES_KEPT else self.places
        return replace(self, count=self.count + 1, cases=tuple(cases), places=places)


def _place(case: Case) -> tuple[int, int]:
    return case.event, case.verdict.round or 0


@dataclass(frozen=True, slots=True)
class Tally:
    """The first `done` events of a run. Immutable, so that Ctrl-C cannot leave it half counted."""

    done: int = 0
    totals: dict[Direction, Totals] = field(default_factory=dict)
    groups: dict[str, Group] = field(default_factory=dict)
    criteria: dict[str, int] = field(default_factory=dict)
    articles: dict[str, int] = field(default_factory=dict)
    left_out: tuple[str, ...] = ()

    def plus(self, event: Iterable[Examined]) -> "Tally":
        """The tally with the next event, as examined in each direction."""
        totals, groups, left_out = dict(self.totals), dict(self.groups), self.left_out
        criteria, articles = Counter(self.criteria), Counter(self.articles)
        for examined in event:
            direction, repeats = examined.direction, 0
            for case in examined.cases:
                group = Group(direction, 1, (case,), places=(_place(case),))
                if group.name not in groups:
                    groups[group.name] = group
                elif group.rule == RANK_COLUMN:
                    repeats += 1
                else:
                    groups[group.name] = groups[group.name].plus(case)
            totals[direction] = totals.get(direction, Totals()).plus(examined, repeats)
            criteria.update(examined.criteria)
            articles.update(examined.articles)
            left_out = tuple(dict.fromkeys(left_out + examined.left_out))
        return Tally(self.done + 1, totals, groups, dict(criteria), dict(articles), left_out)
