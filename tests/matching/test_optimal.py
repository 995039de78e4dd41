"""The weighted search and its order of ties, against networkx and against enumeration."""

import random
from itertools import combinations

import pytest

from tests.matching.by_networkx import cheapest_perfect_matching
from tests.pairing.helpers import all_pairings
from trfkit.matching.charges import Charge, Criterion, graded
from trfkit.matching.graphs import members
from trfkit.matching.optimal import BestMatchings
from trfkit.matching.pairable import Matching


def problem(seed, size):
    rng = random.Random(seed)
    density = rng.choice([0.2, 0.35, 0.6, 0.9])
    adjacent = [0] * size
    for a in range(size):
        for b in range(a):
            if rng.random() < density:
                adjacent[a] |= 1 << b
                adjacent[b] |= 1 << a

    def charge():
        one = rng.getrandbits(size)
        return Charge(one, rng.choice([~one, ~one, one, rng.getrandbits(size)]), rng.randint(1, 4))

    criteria = [
        Criterion("", "", [charge() for _ in range(rng.randint(1, 4))])
        for _ in range(rng.randint(1, 3))
    ]
    return rng, adjacent, (1 << size) - 1, criteria


def every_matching(adjacent, mask):
    pairings = all_pairings(members(mask), lambda a, b: adjacent[a] >> b & 1)
    return [dict(pairs) | {b: a for a, b in pairs} for pairs in pairings]


def costs(criteria, mates):
    return [criterion.cost(mates) for criterion in criteria]


@pytest.mark.parametrize("size", [6, 12, 20, 30])
def test_the_least_cost_is_that_of_networkx(size):
    for seed in range(40):
        _, adjacent, mask, criteria = problem(seed, size)
        edges = [
            (a, b, sum(100_000**k * c for k, c in enumerate(costs(criteria, {a: b})[::-1])))
            for a in range(size)
            for b in members(adjacent[a])
            if a < b
        ]
        expected = cheapest_perfect_matching(edges) if all(adjacent) else None
        if expected:
            found = BestMatchings(adjacent, mask, criteria)
            assert all(adjacent[a] >> b & 1 and found.mates[b] == a for a, b in found.mates.items())
            assert len(found.mates) == size
            assert costs(criteria, found.mates) == costs(criteria, expected), seed
            assert all(found.prefer(a, 1 << b) for a, b in expected.items()), seed


def test_wishes_are_granted_in_order_among_the_best_pairings():
    for seed in range(250):
        rng, adjacent, mask, criteria = problem(seed, 8)
        left = every_matching(adjacent, mask)
        if not left:
            continue
        least = min(costs(criteria, mates) for mates in left)
        left = [mates for mates in left if costs(criteria, mates) == least]
        matchings = BestMatchings(adjacent, mask, criteria)
        for vertex in rng.sample(range(8), 3):
            wish = rng.getrandbits(8)
            granted = [mates for mates in left if wish >> mates[vertex] & 1]
            assert matchings.prefer(vertex, wish) == bool(granted), seed
            left = granted or left
        for vertex in range(8):
            matchings.pair_first(vertex, mask)
        assert matchings.mates == min(left, key=lambda mates: sorted(mates.items())), seed


def test_a_graded_charge_outweighs_all_before_it():
    first, second, third = graded([0b111, 0, 0b11000, 0b100000], 1 << 9)
    assert second.amount > 3 * first.amount
    assert third.amount > 2 * second.amount + 3 * first.amount


def test_criteria_added_one_by_one_give_the_first_of_the_best():
    for seed in range(400):
        rng, adjacent, mask, _ = problem(seed, 10)
        left = every_matching(adjacent, mask)
        if not left:
            continue
        matchings = BestMatchings.of(Matching.of(adjacent, mask))
        for _ in range(3):
            kinds = [rng.randrange(3) for _ in range(10)]
            # Dear pairs between classes make odd sets, which counting cannot settle.
            upper = [[rng.choice([0, 1, 5]) * (a != b) for b in range(3)] for a in range(3)]
            table = [[upper[min(a, b)][max(a, b)] for b in range(3)] for a in range(3)]
            classes = [sum(1 << v for v in range(10) if kinds[v] == k) for k in range(3)]
            matchings.minimise(classes, table)
            totals = [sum(table[kinds[a]][kinds[b]] for a, b in m.items()) for m in left]
            left = [mates for mates, total in zip(left, totals) if total == min(totals)]
        for vertex in range(10):
            matchings.pair_first(vertex, mask)
        assert matchings.mates == left[0], seed


def test_wishes_and_criteria_respect_the_odd_sets():
    """Dense parts of odd size, with dear pairs between them."""
    for seed in range(150):
        rng = random.Random(seed)
        parts = [0b111, 0b111000, 0b111000000, 0b1000000000]
        adjacent, mask = [0] * 10, 2**10 - 1
        for a, b in combinations(range(10), 2):
            if rng.random() < 0.8:
                adjacent[a] |= 1 << b
                adjacent[b] |= 1 << a
        across = Criterion("", "", [Charge(part, ~part, rng.randint(1, 2)) for part in parts])
        left = every_matching(adjacent, mask)
        matchings = BestMatchings(adjacent, mask)
        for vertex in rng.sample(range(10), 10):
            matchings.apply([across])
            least = min(map(across.cost, left))
            left = [mates for mates in left if across.cost(mates) == least]
            across = Criterion("", "", [Charge(rng.getrandbits(10), rng.getrandbits(10))])
            if matchings.free >> vertex & 1 and rng.random() < 0.5:
                wish = rng.getrandbits(10)
                granted = [mates for mates in left if wish >> mates[vertex] & 1]
                assert matchings.prefer(vertex, wish) == bool(granted), seed
                left = granted or left
            else:
                matchings.pair_first(vertex, mask)
                first = min(mates[vertex] for mates in left)
                left = [mates for mates in left if mates[vertex] == first]
            assert matchings.mates in left, seed
