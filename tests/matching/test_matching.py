"""The matchings against a list of all perfect matchings of small random graphs."""

import random
from itertools import combinations

import networkx

from tests.pairing.helpers import all_pairings
from trfkit.matching.graphs import members
from trfkit.matching.pairable import Matching, is_pairable, maximum_matching


def random_graph(rng, size):
    density = rng.choice([0.15, 0.3, 0.5, 0.8])
    edges = [edge for edge in combinations(range(size), 2) if rng.random() < density]
    adjacent = [0] * size
    for a, b in edges:
        adjacent[a] |= 1 << b
        adjacent[b] |= 1 << a
    return adjacent, edges


def test_maximum_matchings_are_as_large_as_those_of_networkx():
    rng = random.Random(1)
    for _ in range(400):
        size = rng.randint(1, 22)
        adjacent, edges = random_graph(rng, size)
        mates = maximum_matching(adjacent, 2**size - 1)
        assert all(mates[b] == a and adjacent[a] >> b & 1 for a, b in mates.items())
        most = len(networkx.max_weight_matching(networkx.Graph(edges)))
        assert len(mates) == 2 * most
        assert is_pairable(adjacent, 2**size - 1) == (2 * most == size)


def test_narrowing_and_fixing_give_the_first_of_the_cheapest():
    rng = random.Random(2)
    proved = 0
    for _ in range(1500):
        size = rng.choice([4, 6, 8, 10])
        adjacent, _ = random_graph(rng, size)
        kinds = [rng.randrange(4) for _ in range(size)]
        costs = [[0] * 4 for _ in range(4)]
        for a in range(4):
            for b in range(a + 1):
                costs[a][b] = costs[b][a] = rng.choice([0, 0, 1, 2, 10**30])

        def total(pairs, costs=costs, kinds=kinds):
            return sum(costs[kinds[a]][kinds[b]] for a, b in pairs)

        every = list(all_pairings(range(size), lambda a, b, rows=adjacent: rows[a] >> b & 1))
        matching = Matching.of(adjacent, 2**size - 1)
        assert (matching is None) == (not every)
        if not every:
            continue
        classes = [sum(1 << v for v in range(size) if kinds[v] == kind) for kind in range(4)]
        if matching.narrow(classes, costs):
            proved += 1
            pairs = []
            while matching.mask:
                first = members(matching.mask)[0]
                pairs.append((first, matching.fix_first(first, matching.mask)))
            assert pairs == min(every, key=total)
    assert proved > 500
