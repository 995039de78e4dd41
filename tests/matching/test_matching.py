"""The matchings against a list of all perfect matchings of small random graphs."""

import random
from itertools import combinations

import networkx

from tests.pairing.helpers import all_pairings
from trfkit.matching.graphs import components, members
from trfkit.matching.pairable import Matching, is_pairable, maximum_matching, structure_of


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


def test_the_structure_names_everyone_who_can_be_left_single():
    rng = random.Random(2)
    for _ in range(300):
        size = rng.randint(1, 14)
        adjacent, _ = random_graph(rng, size)
        everyone = 2**size - 1
        structure = structure_of(adjacent, everyone)
        most = len(maximum_matching(adjacent, everyone))
        without = [len(maximum_matching(adjacent, everyone ^ 1 << v)) for v in range(size)]
        assert members(structure.spare) == [v for v in range(size) if without[v] == most]
        assert sorted(structure.odd) == sorted(components(adjacent, structure.spare))
        assert structure.left_over == size - most


def test_fixing_gives_the_first_matching_in_order():
    rng = random.Random(3)
    for _ in range(500):
        size = rng.choice([4, 6, 8, 10])
        adjacent, _ = random_graph(rng, size)
        first = next(all_pairings(range(size), lambda a, b, rows=adjacent: rows[a] >> b & 1), None)
        matching = Matching.of(adjacent, 2**size - 1)
        assert (matching is None) == (first is None)
        for vertex, mate in first or ():
            assert matching.fix_first(vertex, matching.mask) == mate
