"""Criteria written as charges on pairs, and their packing into one cost for each pair."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from trfkit.matching.graphs import Mates, mask_of, members

_UNIT = 8  # the searches halve a cost up to three times, and prices must stay whole


class Charge(NamedTuple):
    """A pair with a member in each of two sets costs `amount`, once. The sets may overlap."""

    one: int
    other: int
    amount: int = 1

    def partners(self, alike: int) -> int:
        """With whom these entrants are charged. They must be alike in both sets."""
        return (self.other if alike & self.one else 0) | (self.one if alike & self.other else 0)


class Criterion(NamedTuple):
    """Something to minimise: the sum of the charges on all pairs.

    `counts` names what the sum is a number of, if it is one.
    """

    code: str
    text: str
    charges: Sequence[Charge]
    counts: str = ""

    def cost(self, mates: Mates) -> int:
        """The sum for these pairs."""
        return sum(
            charge.amount
            for charge in self.charges
            for vertex, mate in mates.items()
            if vertex < mate and charge.partners(1 << vertex) >> mate & 1
        )


def graded(groups: Iterable[int], other: int) -> list[Charge]:
    """Charges on pairs of each group with `other`, such that one outweighs all before it."""
    charges, amount = [], 1
    for group in groups:
        if group:
            charges.append(Charge(group, other, amount))
            amount *= group.bit_count() + 1
    return charges


class PairCosts:
    """The cost of every pair in a set.

    Vertices that cost the same form a class. `bands[c]` splits the set by what a pair with a member
    of `classes[c]` costs. All costs are multiples of `_UNIT`.
    """

    def __init__(self, classes: list[int], bands: list[dict[int, int]]) -> None:
        self.classes, self.bands = classes, bands

    @classmethod
    def by_class(
        cls, classes: Sequence[int], costs: Sequence[Sequence[int]], mask: int
    ) -> "PairCosts":
        """From a table with the cost for each two classes."""
        kept = [(kind, alike & mask) for kind, alike in enumerate(classes) if alike & mask]
        all_bands = []
        for kind, _ in kept:
            row, bands = costs[kind], dict[int, int]()
            for other, alike in kept:
                cost = row[other] * _UNIT
                bands[cost] = bands.get(cost, 0) | alike
            all_bands.append(bands)
        return cls([alike for _, alike in kept], all_bands)

    @classmethod
    def of(cls, criteria: Sequence[Criterion], mask: int) -> "PairCosts":
        """From charges on the pairs of a set, with each criterion outweighing all after it."""
        charges = _scaled(criteria, mask)
        classes = _split(mask, {side for charge in charges for side in charge[:2]})
        table = [[0] * len(classes) for _ in classes]
        kinds_in: dict[int, list[int]] = {}
        for row, alike in zip(table, classes):
            for charge in charges:
                if partners := charge.partners(alike):
                    if partners not in kinds_in:
                        kinds_in[partners] = [k for k, c in enumerate(classes) if c & partners]
                    for kind in kinds_in[partners]:
                        row[kind] += charge.amount
        return cls.by_class(classes, table, mask)

    @classmethod
    def of_leaving(cls, sets: Sequence[int], mask: int) -> "PairCosts":
        """A pair costs 1 for each of the sets that has just one of its members."""
        classes = _split(mask, sets)
        homes = [mask_of(k for k, part in enumerate(sets) if part & alike) for alike in classes]
        return cls.by_class(classes, [[(a ^ b).bit_count() for b in homes] for a in homes], mask)

    @cached_property
    def class_of(self) -> dict[int, int]:
        """Each vertex's place in `classes`."""
        return {
            vertex: kind for kind, alike in enumerate(self.classes) for vertex in members(alike)
        }

    @property
    def are_equal(self) -> bool:
        """Whether all pairs cost the same."""
        return len({cost for bands in self.bands for cost in bands}) < 2

    def pairs_of(self, vertex: int, others: int) -> list[tuple[int, int]]:
        """Each of the others, with the cost of its pair with a vertex."""
        bands = self.bands[self.class_of[vertex]].items()
        return [(v, cost) for cost, band in bands if band & others for v in members(band & others)]

    def then(self, lesser: "PairCosts") -> "PairCosts":
        """These costs, with others for the same set to settle their ties."""
        weight = sum(self.classes).bit_count() * max(map(max, lesser.bands)) // _UNIT + 1
        classes, bands = [], []
        for alike, own in zip(self.classes, self.bands):
            for other, added in zip(lesser.classes, lesser.bands):
                if alike & other:
                    classes.append(alike & other)
                    sums = ((a * weight + b, own[a] & added[b]) for a in own for b in added)
                    bands.append({cost: band for cost, band in sums if band})
        return PairCosts(classes, bands)


def _split(mask: int, parts: Iterable[int]) -> list[int]:
    """A set in the largest pieces that no part cuts."""
    pieces = [mask]
    for part in parts:
        pieces = [half for piece in pieces for half in (piece & part, piece & ~part) if half]
    return pieces


def _scaled(criteria: Sequence[Criterion], mask: int) -> list[Charge]:
    charges, weight, pairs = [], 1, mask.bit_count() // 2
    for criterion in reversed(criteria):
        live = [c for c in criterion.charges if c.one & mask and c.other & mask]
        charges += [Charge(one, other, amount * weight) for one, other, amount in live]
        weight *= pairs * sum(charge.amount for charge in live) + 1
    return charges
