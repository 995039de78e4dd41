"""A proof of least cost by counting, done by the Hungarian method.

Give each vertex a price, such that no pair costs less than its two prices together. No perfect
matching can then cost less than the sum of all prices, and one costs exactly that if and only if
all its pairs are *tight*: they cost just their prices. The highest prices come from an assignment
problem with every vertex on both sides. Vertices of one class cost the same, so prices are kept
for groups, and a step takes a few mask operations for each vertex.
"""

from collections.abc import Mapping, Sequence
from functools import reduce
from operator import or_
from typing import TypeAlias

from trfkit.matching.graphs import Mates, mask_of, members, neighbours

Prices: TypeAlias = dict[tuple[int, int], int]  # (class, price) -> the vertices
Costs: TypeAlias = Sequence[Sequence[int]]


def guess_tight_graph(
    adjacent: Mapping[int, int], classes: Sequence[int], costs: Costs
) -> dict[int, int]:
    """The tight pairs if each class in turn, the last first, takes the highest price it can.

    Often these prices are already the best, and they cost a fraction of the search.
    """
    groups = [members(group) for group in classes]
    kinds, prices = range(len(classes)), [0] * len(classes)
    for kind in reversed(kinds):
        reach, row = reduce(or_, [adjacent[vertex] for vertex in groups[kind]]), costs[kind]
        prices[kind] = min(
            [row[k] // 2 if k == kind else row[k] - prices[k] for k in kinds if reach & classes[k]]
        )
    rows = {}
    for group, row, price in zip(groups, costs, prices):
        tight = sum([classes[k] for k in kinds if row[k] == price + prices[k]])
        for vertex in group:
            rows[vertex] = adjacent[vertex] & tight
    return rows


def tight_graph(
    adjacent: Mapping[int, int], mates: Mates, classes: Sequence[int], costs: Costs
) -> tuple[dict[int, int], dict[int, int]]:
    """The tight pairs under the best prices, and an assignment that uses only those.

    `mates` is any perfect matching, `classes` split the vertices, and `costs` is symmetric.
    """
    left: Prices = {}
    for kind, group in enumerate(classes):
        reach = neighbours(adjacent, group)
        left[kind, min(cost for cost, other in zip(costs[kind], classes) if reach & other)] = group
    right: Prices = {(kind, 0): group for kind, group in enumerate(classes)}
    rows = _tight_rows(adjacent, left, right, costs)
    owner = {mate: vertex for vertex, mate in mates.items() if rows[vertex] >> mate & 1}
    while True:
        stuck, wanted = _assign(rows, owner, sum(classes))
        if not stuck:
            return _tight_rows(rows, right, left, costs), owner
        step = min(
            costs[kind][other] - price - other_price
            for (kind, price), group in left.items()
            if (reach := neighbours(adjacent, group & stuck) & ~wanted)
            for (other, other_price), others in right.items()
            if reach & others
        )
        left, right = _repriced(left, stuck, step), _repriced(right, wanted, -step)
        rows = _tight_rows(adjacent, left, right, costs)


def _tight_rows(
    adjacent: Mapping[int, int], own: Prices, others: Prices, costs: Costs
) -> dict[int, int]:
    rows = {}
    for (kind, price), group in own.items():
        row, tight = costs[kind], 0
        for (other, other_price), vertices in others.items():
            if row[other] == price + other_price:
                tight |= vertices
        for vertex in members(group):
            rows[vertex] = adjacent[vertex] & tight
    return rows


def _repriced(prices: Prices, chosen: int, step: int) -> Prices:
    changed: Prices = {}
    for (kind, price), group in prices.items():
        for key, part in ((kind, price + step), group & chosen), ((kind, price), group & ~chosen):
            if part:
                changed[key] = changed.get(key, 0) | part
    return changed


def _assign(rows: Mapping[int, int], owner: dict[int, int], everyone: int) -> tuple[int, int]:
    """Enlarge an assignment as far as it goes. Returns a set with too few neighbours, and those.

    Depth first with a look ahead; the searches of one sweep share what they have seen.
    """
    free = everyone ^ mask_of(owner)
    waiting = members(everyone ^ mask_of(owner.values()))
    while True:
        unseen, failed = everyone, []
        for root in waiting:
            path, via = [root], []
            while path and not (found := rows[path[-1]] & free):
                if onward := rows[path[-1]] & unseen:
                    via.append(onward.bit_length() - 1)
                    unseen ^= 1 << via[-1]
                    path.append(owner[via[-1]])
                else:
                    del path[-1], via[-1:]
            if path:
                via.append(found.bit_length() - 1)
                free ^= 1 << via[-1]
                owner.update(zip(via, path))
            else:
                failed.append(root)
        if not failed:
            return 0, 0
        if len(failed) == len(waiting):
            wanted = everyone ^ unseen
            return mask_of(failed) | mask_of(owner[vertex] for vertex in members(wanted)), wanted
        waiting = failed
