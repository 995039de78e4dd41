"""A proof of least cost by counting, done by the Hungarian method.

Give each vertex a price, such that no pair costs less than its two prices together. No perfect
matching can then cost less than the sum of all prices, and one costs exactly that if and only if
all its pairs are *tight*: they cost just their prices. The highest prices come from an assignment
problem with every vertex on both sides. Vertices of one class and price are handled as one mask.
"""

from collections.abc import Iterator, Mapping
from heapq import heappop, heappush
from typing import TypeAlias

from trfkit.matching.assignment import along_cycles, assign
from trfkit.matching.charges import PairCosts
from trfkit.matching.graphs import Mates, classes, members, neighbours

Prices: TypeAlias = dict[int, int]  # for each price, the vertices that have it

_ALIKE = 6  # vertices to a class, from which it pays to handle them together


def guess_prices(adjacent: Mapping[int, int], costs: PairCosts) -> Prices:
    """Each class in turn, the last first, takes the highest price it can.

    Often these prices are already the best, and they cost a fraction of the search.
    """
    prices = {0: sum(costs.classes)}
    for alike, bands in zip(reversed(costs.classes), reversed(costs.bands)):
        reach = neighbours(adjacent, alike)
        prices[0] ^= alike
        limits = []
        for cost, band in bands.items():
            if band := band & reach:
                if band & alike:
                    limits.append(cost // 2)
                limits += [cost - price for price, others in prices.items() if band & others]
        price = min(limits)
        prices[price] = prices.get(price, 0) | alike
    return prices


def best_prices(
    adjacent: Mapping[int, int], costs: PairCosts, prices: Prices, mates: Mates
) -> tuple[Prices, Mates]:
    """The highest prices, from lower ones and some pairs that are tight under those.

    Also returns tight pairs: all but one vertex for each odd cycle of the assignment.
    """
    owner = dict(mates)
    few_alike = sum(costs.classes).bit_count() <= _ALIKE * len(costs.classes)
    search = _by_shortest_paths if few_alike else _by_groups
    return search(adjacent, costs, prices, owner), along_cycles(owner)


def _by_groups(
    adjacent: Mapping[int, int], costs: PairCosts, prices: Prices, owner: dict[int, int]
) -> Prices:
    """Complete the assignment, moving the prices of whole groups by the smallest step each time."""
    everyone = sum(costs.classes)
    left = right = prices
    while True:
        stuck, wanted = assign(tight_rows(adjacent, costs, left, right), owner, everyone)
        if not stuck:
            return _mean(left, right)
        dearest_first = sorted(right.items(), reverse=True)
        slacks = []
        for group, price, bands in priced_groups(costs, left, stuck):
            if reach := neighbours(adjacent, group) & everyone & ~wanted:
                slacks.append(least_margin(bands, reach, dearest_first) - price)
        step = min(slacks)
        left, right = repriced(left, stuck, step), repriced(right, wanted, -step)


def _by_shortest_paths(
    adjacent: Mapping[int, int], costs: PairCosts, prices: Prices, owner: dict[int, int]
) -> Prices:
    """The same vertex by vertex, each along its cheapest path. Many classes mean many steps."""
    left = {vertex: price for price, group in prices.items() for vertex in members(group)}
    right, taken = left.copy(), {vertex: other for other, vertex in owner.items()}
    edges: dict[int, list[tuple[int, int]]] = {}
    for root in [vertex for vertex in left if vertex not in taken]:
        distance: dict[int, int] = {}
        came_from: dict[int, int] = {}
        heap: list[tuple[int, bool, int]] = []
        vertex, length, passed = root, 0, []
        while True:
            if vertex not in edges:
                edges[vertex] = costs.pairs_of(vertex, adjacent[vertex])
            start = length - left[vertex]
            for other, cost in edges[vertex]:
                onward = start + cost - right[other]
                if other not in distance or onward < distance[other]:
                    distance[other], came_from[other] = onward, vertex
                    heappush(heap, (onward, other in owner, other))
            length, is_taken, other = heappop(heap)
            while length > distance[other]:
                length, is_taken, other = heappop(heap)
            if not is_taken:
                break
            passed.append(other)
            vertex = owner[other]
        left[root] += length
        for step in passed:
            right[step] -= length - distance[step]
            left[owner[step]] += length - distance[step]
        while other >= 0:
            owner[other] = vertex = came_from[other]
            taken[vertex], other = other, taken.get(vertex, -1)
    return classes(left, lambda vertex: (left[vertex] + right[vertex]) // 2)


def priced_groups(
    costs: PairCosts, prices: Prices, vertices: int
) -> Iterator[tuple[int, int, dict[int, int]]]:
    """The vertices by class and price: each group with its price and the bands of its class."""
    class_of = costs.class_of
    for price, priced in prices.items():
        priced &= vertices
        while priced:
            kind = class_of[priced.bit_length() - 1]
            group = priced & costs.classes[kind]
            priced ^= group
            yield group, price, costs.bands[kind]


def tight_rows(
    adjacent: Mapping[int, int], costs: PairCosts, own: Prices, others: Prices
) -> dict[int, int]:
    """For each vertex, the neighbours with whom a pair costs just the two prices."""
    rows = {}
    for group, price, bands in priced_groups(costs, own, -1):
        tight = 0
        for cost, band in bands.items():
            if cost - price in others:
                tight |= band & others[cost - price]
        for vertex in members(group):
            rows[vertex] = adjacent[vertex] & tight
    return rows


def least_margin(bands: dict[int, int], reach: int, dearest_first: list[tuple[int, int]]) -> int:
    """The least that a pair with one of `reach` costs beyond that vertex's price."""
    margins = []
    for cost, band in bands.items():
        if band := band & reach:
            for price, priced in dearest_first:
                if band & priced:
                    margins.append(cost - price)
                    break
    return min(margins)


def repriced(prices: Prices, chosen: int, step: int) -> Prices:
    """With the prices of some vertices moved by a step."""
    changed = {price: rest for price, group in prices.items() if (rest := group & ~chosen)}
    for price, group in prices.items():
        if moved := group & chosen:
            changed[price + step] = changed.get(price + step, 0) | moved
    return changed


def _mean(left: Prices, right: Prices) -> Prices:
    prices: Prices = {}
    for one, group in left.items():
        for other, others in right.items():
            if both := group & others:
                mean = (one + other) // 2
                prices[mean] = prices.get(mean, 0) | both
    return prices
