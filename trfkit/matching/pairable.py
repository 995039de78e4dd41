"""Who can be paired with whom, and the perfect matchings of a graph, narrowed down to one."""

from collections.abc import Iterable
from typing import NamedTuple

from trfkit.matching.assignment import along_cycles, assign
from trfkit.matching.blossom import augment
from trfkit.matching.graphs import Graph, Mates, lowest, mask_of, members

_FEW_SINGLES = 6  # for more, one pass for all is quicker than a search for each


class Structure(NamedTuple):
    """A largest matching of a set, and why none is larger (Gallai and Edmonds).

    Each of the `odd` parts needs one mate from outside itself, and only the `barrier` has any.
    """

    mates: Mates
    odd: list[int]
    barrier: int

    @property
    def spare(self) -> int:
        """Those whom some largest matching leaves single."""
        return sum(self.odd)

    @property
    def left_over(self) -> int:
        """How many each of them leaves single."""
        return len(self.odd) - self.barrier.bit_count()


def structure_of(adjacent: Graph, mask: int, start: Mates | None = None) -> Structure:
    """Whoever is paired in `start` stays paired, with someone."""
    mates, single = _greedy(adjacent, mask, dict(start or {}))
    odd, barrier = [], 0
    while single:
        root = single.bit_length() - 1
        single ^= 1 << root
        if not adjacent[root] & mask:
            odd.append(1 << root)
        elif tree := augment(adjacent, mask, mates, root, single):
            mask &= ~(tree.outer | tree.inner)  # no later path can pass through a failed search
            odd += tree.parts
            barrier |= tree.inner
        else:
            single = _still_single(single, mates)
    return Structure(mates, odd, barrier)


def maximum_matching(adjacent: Graph, mask: int, start: Mates | None = None) -> Mates:
    """As many pairs as a set allows. Whoever is paired in `start` stays paired, with someone.

    Which pairs these are decides some US Chess rounds, so the order of the search must stay.
    """
    mates, single = _greedy(adjacent, mask, dict(start or {}))
    while single & (single - 1):
        root = lowest(single)
        single ^= 1 << root
        if not adjacent[root] & mask:
            continue
        if tree := augment(adjacent, mask, mates, root, single):
            mask &= ~(tree.outer | tree.inner)
        else:
            single = _still_single(single, mates)
    return mates


def perfect_matching(adjacent: Graph, mask: int, start: Mates | None = None) -> Mates | None:
    """Some way to pair a whole set, or None."""
    mates, single = _greedy(adjacent, mask, dict(start or {}))
    if single.bit_count() > _FEW_SINGLES:
        if any(assign(adjacent, mates, mask)):
            return None
        mates, single = _greedy(adjacent, mask, along_cycles(mates))
    while single:
        root = single.bit_length() - 1
        single ^= 1 << root
        if augment(adjacent, mask, mates, root, single):
            return None
        single = _still_single(single, mates)
    return mates


def _greedy(adjacent: Graph, left: int, mates: Mates) -> tuple[Mates, int]:
    """Add the pairs that come easily. Also returns who stays single."""
    left &= ~mask_of(mates)
    single = 0
    while left:
        vertex = left.bit_length() - 1
        left ^= 1 << vertex
        if choice := adjacent[vertex] & left:
            mate = choice.bit_length() - 1
            left ^= 1 << mate
            mates[vertex], mates[mate] = mate, vertex
        else:
            single |= 1 << vertex
    return mates, single


def _still_single(single: int, mates: Mates) -> int:
    """Without the one vertex that a search has just paired."""
    rest = single
    while (vertex := rest.bit_length() - 1) not in mates:
        rest ^= 1 << vertex
    return single ^ (1 << vertex)


def is_pairable(adjacent: Graph, mask: int) -> bool:
    """Whether a set splits into pairs."""
    left, pairs = mask, []
    while left:
        vertex = left.bit_length() - 1
        left ^= 1 << vertex
        if choice := adjacent[vertex] & left:
            mate = choice.bit_length() - 1
            left ^= 1 << mate
            pairs.append((vertex, mate))
        elif not adjacent[vertex] & mask:
            return False
        else:
            # Most often only the last two are at odds, and can trade with an earlier pair.
            if left.bit_count() == 1:
                one, other = adjacent[vertex], adjacent[left.bit_length() - 1]
                for a, b in pairs:
                    if (one >> a & other >> b | one >> b & other >> a) & 1:
                        return True
            return perfect_matching(adjacent, mask) is not None
    return True


class Matching:
    """All perfect matchings of a graph, to be narrowed down step by step to one.

    `mates` is one of those that are left, and `mask` holds the vertices not yet fixed.
    """

    def __init__(self, adjacent: dict[int, int], mask: int, mates: Mates) -> None:
        self.adjacent, self.mask, self.mates = adjacent, mask, mates

    @classmethod
    def of(cls, adjacent: Graph, mask: int, start: Mates | None = None) -> "Matching | None":
        """The perfect matchings of a set, or None if it has none."""
        mates = perfect_matching(adjacent, mask, start)
        if mates is None:
            return None
        return cls({vertex: adjacent[vertex] & mask for vertex in mates}, mask, mates)

    def fix(self, vertex: int) -> None:
        """Make a vertex's pair final."""
        mate = self.mates.pop(vertex)
        del self.mates[mate]
        self.mask ^= 1 << vertex | 1 << mate

    def fix_first(self, vertex: int, *candidates: int) -> int | None:
        """Pair a vertex for good with the first candidate that leaves the rest pairable, if any."""
        mate = self.move_to_first(vertex, candidates)
        if mate is not None:
            self.fix(vertex)
        return mate

    def confine(self, vertex: int, candidates: int) -> None:
        """Keep just the matchings that pair a vertex with a candidate, as `mates` must."""
        adjacent, without = self.adjacent, ~(1 << vertex)
        for other in members(adjacent[vertex] & self.mask & ~candidates):
            adjacent[other] &= without
        adjacent[vertex] &= candidates

    def separate(self, part: int) -> None:
        """Keep just the matchings in which no pair leaves a set, as none of `mates` may."""
        for vertex in self.mates:
            self.adjacent[vertex] &= part if part >> vertex & 1 else ~part

    def move_to_first(self, vertex: int, candidates: Iterable[int]) -> int | None:
        """Change `mates` so that a vertex has the first candidate that it can have, if any.

        The sets are tried in turn, each from its lowest member.
        """
        for group in candidates:
            while choice := self.adjacent[vertex] & self.mask & group:
                first = choice & -choice
                if self.move_to_any(vertex, first):
                    return first.bit_length() - 1
        return None

    def move_to_any(self, vertex: int, candidates: int) -> bool:
        """Change `mates` so that a vertex has one of the candidates, if it can.

        A failure removes those pairs, and the others that would fail in the same way.
        """
        adjacent, mates = self.adjacent, self.mates
        one = mates[vertex]
        if candidates >> one & 1:
            return True
        if choice := adjacent[vertex] & self.mask & candidates:
            mate = choice.bit_length() - 1
            other = mates[mate]
            if adjacent[one] >> other & 1:
                mates[vertex], mates[mate], mates[one], mates[other] = mate, vertex, other, one
                return True
        tree = augment(adjacent, self.mask, mates, one, 1 << vertex, candidates)
        if not tree:
            return True
        # The vertex and the inner ones are a barrier: each must take one of the outer ones.
        barrier = tree.inner | 1 << vertex
        for other in members(barrier):
            adjacent[other] &= tree.outer
        for other in members(self.mask & ~tree.outer & ~barrier):
            adjacent[other] &= ~barrier
        return False


def heaviest_matching(edges: Iterable[tuple[int, int, int]]) -> Mates:
    """The matching of greatest weight. Exact for any size of int, and slow: for small graphs."""
    import networkx

    graph: networkx.Graph[int] = networkx.Graph()
    # Any other type than plain int would silently be turned into floats.
    graph.add_weighted_edges_from((one, other, int(weight)) for one, other, weight in edges)
    pairs = networkx.max_weight_matching(graph)
    return dict(pairs) | {other: one for one, other in pairs}
