"""Criteria written as charges on pairs, and their packing into one cost for each pair."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from trfkit.matching.graphs import Mates, members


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
    """The cost of every pair in a set, with each criterion outweighing all that follow it.

    Entrants whom no charge tells apart form a class. `bands[c]` splits the set by what a pair
    with a member of `classes[c]` costs. All costs are even, so that half of one is whole.
    """

    def __init__(self, classes: list[int], bands: list[dict[int, int]]) -> None:
        self.classes, self.bands = classes, bands
        self.class_of = {v: c for c, alike in enumerate(classes) for v in members(alike)}

    @classmethod
    def of(cls, criteria: Sequence[Criterion], mask: int) -> "PairCosts":
        """From charges on the pairs of a set."""
        charges = _scaled(criteria, mask)
        classes = [mask]
        for part in {side for charge in charges for side in charge[:2]}:
            classes = [k for c in classes for k in (c & part, c & ~part) if k]
        return cls(classes, [_bands(alike, charges, mask) for alike in classes])

    @classmethod
    def by_class(cls, classes: Sequence[int], costs: Sequence[Sequence[int]]) -> "PairCosts":
        """From a table with the cost for each two classes."""
        bands = [_merged((2 * cost, other) for cost, other in zip(row, classes)) for row in costs]
        return cls(list(classes), bands)

    def then(self, lesser: "PairCosts", mask: int) -> "PairCosts":
        """These costs for a set, with others to settle their ties."""
        unit = mask.bit_count() * max(max(bands, default=0) for bands in lesser.bands) + 1
        classes, bands = [], []
        for alike, own in zip(self.classes, self.bands):
            for other, added in zip(lesser.classes, lesser.bands):
                if alike & other & mask:
                    classes.append(alike & other & mask)
                    sums = ((a * unit + b, own[a] & added[b]) for a in own for b in added)
                    bands.append(_merged(sums))
        return PairCosts(classes, bands)

    def cost(self, pairs: Iterable[tuple[int, int]]) -> int:
        """The cost of some pairs."""
        return sum(
            cost
            for vertex, mate in pairs
            for cost, band in self.bands[self.class_of[vertex]].items()
            if band >> mate & 1
        )


def _merged(parts: Iterable[tuple[int, int]]) -> dict[int, int]:
    bands: dict[int, int] = {}
    for cost, part in parts:
        if part:
            bands[cost] = bands.get(cost, 0) | part
    return bands


def _scaled(criteria: Sequence[Criterion], mask: int) -> list[Charge]:
    charges, unit, pairs = [], 2, mask.bit_count() // 2
    for criterion in reversed(criteria):
        live = [c for c in criterion.charges if c.one & mask and c.other & mask]
        charges += [Charge(one, other, amount * unit) for one, other, amount in live]
        unit *= pairs * sum(charge.amount for charge in live) + 1
    return charges


def _bands(alike: int, charges: Iterable[Charge], mask: int) -> dict[int, int]:
    bands = {0: mask}
    for charge in charges:
        if partners := charge.partners(alike):
            for cost, band in [(c, b & partners) for c, b in bands.items() if b & partners]:
                bands[cost] ^= band
                bands[cost + charge.amount] = bands.get(cost + charge.amount, 0) | band
    return {cost: band for cost, band in bands.items() if band}
