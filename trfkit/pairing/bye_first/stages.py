"""The choices that make up a bracket in the Dubov, Burstein and team systems.

Each is the best by a table of criteria, and then the first in an order of ties. A stage can make
its choice, and can put a cost on any other, which is how a verdict names the criterion.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from trfkit.matching.charges import Charge, Criterion, graded
from trfkit.matching.graphs import Graph, Mates, members
from trfkit.matching.optimal import BestMatchings


class Rule(NamedTuple):
    """An article, and what it says."""

    article: str
    text: str


@dataclass(frozen=True)
class Stage(ABC):
    """A choice for the set `focus`, such that all of `mask` can still be paired.

    The `order` ranks only choices that are best by the first `presumed` criteria.
    """

    adjacent: Graph
    mask: int
    focus: int
    criteria: Sequence[Criterion]
    order: Rule
    presumed: int = field(default=0, kw_only=True)

    def solve(self, criteria: Sequence[Criterion] | None = None) -> Mates:
        """A pairing of the whole set that makes the right choice; by other criteria, if given."""
        criteria = self.criteria if criteria is None else criteria
        matchings = BestMatchings(self.adjacent, self.mask, criteria)
        self.break_ties(matchings)
        return matchings.mates

    def costs(self, mates: Mates) -> list[int]:
        """Each criterion's cost in the best pairing that makes the same choice as this one."""
        best = BestMatchings(self.keeping(mates), self.mask, self.criteria).mates
        return [criterion.cost(best) for criterion in self.criteria]

    @abstractmethod
    def break_ties(self, matchings: BestMatchings) -> None:
        """Narrow the best pairings down to those that make the first choice in the order."""

    @abstractmethod
    def choice(self, mates: Mates) -> frozenset[tuple[int, ...]]:
        """What a pairing has chosen here: single entrants, or pairs."""

    @abstractmethod
    def keeping(self, mates: Mates) -> Graph:
        """The graph whose perfect matchings all make the same choice as this one."""


@dataclass(frozen=True)
class UpfloaterStage(Stage):
    """Who joins the residents, the `focus`. `lower` has the other score groups, from the top."""

    lower: Sequence[int]
    presumed: int = field(default=2, kw_only=True)  # their number and their scores

    def break_ties(self, matchings: BestMatchings) -> None:
        """The set that holds the highest-ranked candidate on which two sets differ."""
        usual = self.upfloaters(matchings.mates)
        for group in self.lower:
            wanted = (usual & group).bit_count()
            for candidate in members(group if wanted else 0):
                wanted -= matchings.prefer(candidate, self.focus)
                if not wanted:
                    break

    def upfloaters(self, mates: Mates) -> int:
        """The residents' opponents from lower scores."""
        return sum(1 << mates[resident] for resident in members(self.focus)) & ~self.focus

    def choice(self, mates: Mates) -> frozenset[tuple[int, ...]]:
        return frozenset((upfloater,) for upfloater in members(self.upfloaters(mates)))

    def keeping(self, mates: Mates) -> Graph:
        joining = self.upfloaters(mates)
        bracket = self.focus | joining
        sides = (self.focus, bracket), (joining, self.focus), (self.mask & ~bracket, ~bracket)
        return {v: self.adjacent[v] & side for part, side in sides for v in members(part)}


@dataclass(frozen=True)
class PairStage(Stage):
    """Who meets whom in a bracket, the `focus`. Those who meet somebody outside are floaters."""

    tie_order: Callable[[BestMatchings], None]

    def break_ties(self, matchings: BestMatchings) -> None:
        self.tie_order(matchings)

    def pairs(self, mates: Mates) -> Mates:
        """The pairs inside the bracket."""
        return {v: mates[v] for v in members(self.focus) if self.focus & (1 << mates[v])}

    def choice(self, mates: Mates) -> frozenset[tuple[int, ...]]:
        return frozenset(pair for pair in self.pairs(mates).items() if pair[0] < pair[1])

    def keeping(self, mates: Mates) -> Graph:
        pairs = self.pairs(mates)
        outside = self.mask & ~self.focus
        free = self.mask & ~sum(1 << vertex for vertex in pairs)
        rows = {
            v: self.adjacent[v] & (free if outside & (1 << v) else outside) for v in members(free)
        }
        return rows | {vertex: 1 << mate for vertex, mate in pairs.items()}


def fewest_upfloaters(code: str, residents: int, lower: Sequence[int]) -> Criterion:
    """C.04.6 art. 2.3.1, and C5 of the Dubov system."""
    return Criterion(code, "fewest upfloaters", [Charge(residents, sum(lower))], "upfloater")


def highest_upfloaters(code: str, residents: int, lower: Sequence[int]) -> Criterion:
    """C.04.6 art. 2.3.2, and C6 of the Dubov system. The lowest score counts first."""
    return Criterion(code, "highest-scoring upfloaters", graded(lower[1:], residents))


def fewest_clashes(code: str, wishes: Sequence[int], inside: int, reach: int = 0) -> Criterion:
    """Pairs in which both want one colour: one is `inside`, the other there or in `reach`."""
    charges = [Charge(alike & inside, alike & (inside | reach)) for alike in wishes]
    return Criterion(code, "fewest pairs in which both want the same colour", charges, "such pair")
