"""Who can be paired with whom, and the perfect matchings of a graph, narrowed down to one."""

from collections.abc import Iterable, Sequence

from trfkit.matching.blossom import augment
from trfkit.matching.duality import Costs, guess_tight_graph, tight_graph
from trfkit.matching.graphs import Graph, Mates, lowest, members


def maximum_matching(adjacent: Graph, mask: int, start: Mates | None = None) -> Mates:
    """As many pairs as a set allows. Whoever is paired in `start` stays paired, with someone."""
    mates, single = _greedy(adjacent, mask, dict(start or {}))
    while single & (single - 1):
        root = lowest(single)
        single ^= 1 << root
        if tree := augment(adjacent, mask, mates, root, single):
            mask &= ~(tree.outer | tree.inner)  # no later path can pass through a failed search
        else:
            single = _still_single(single, mates)
    return mates


def _greedy(adjacent: Graph, left: int, mates: Mates) -> tuple[Mates, int]:
    """Add the pairs that come easily. Also returns who stays single."""
    for vertex in mates:
        left &= ~(1 << vertex)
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
    return sum([1 << vertex for vertex in members(single) if vertex not in mates])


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
            return _is_pairable_with_care(adjacent, mask)
    return True


def _is_pairable_with_care(adjacent: Graph, mask: int) -> bool:
    mates, single = _greedy(adjacent, mask, {})
    while single:
        root = lowest(single)
        if augment(adjacent, mask, mates, root, single ^ 1 << root):
            return False
        single = _still_single(single, mates)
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
        mates = maximum_matching(adjacent, mask, start)
        if len(mates) < mask.bit_count():
            return None
        return cls({vertex: adjacent[vertex] & mask for vertex in mates}, mask, mates)

    def narrow(self, classes: Sequence[int], costs: Costs) -> bool:
        """Keep just the cheapest matchings, where a pair costs `costs[i][j]` for its two classes.

        The classes split the vertices. False, with nothing changed, if counting does not prove
        which those are: that takes an odd set that must send a member outside.
        """
        kept = [kind for kind, group in enumerate(classes) if group & self.mask]
        table = [[costs[kind][other] for other in kept] for kind in kept]
        if len({cost for row in table for cost in row}) < 2:
            return True
        groups = [classes[kind] & self.mask for kind in kept]
        tight = guess_tight_graph(self.adjacent, groups, table)
        mates = {a: b for a, b in self.mates.items() if tight[a] >> b & 1}
        if len(mates) < len(self.mates):
            mates = maximum_matching(tight, self.mask, mates)
        if len(mates) < len(self.mates):
            tight, successor = tight_graph(self.adjacent, self.mates, groups, table)
            mates = maximum_matching(tight, self.mask, _along_cycles(successor))
        if len(mates) < len(self.mates):
            return False
        self.adjacent, self.mates = tight, mates
        return True

    def restrict(self, vertex: int, candidates: int) -> bool:
        """Keep just the matchings that pair a vertex with a candidate, if there are any."""
        if self._move_to_first(vertex, [candidates]) is None:
            return False
        for other in members(self.adjacent[vertex] & self.mask & ~candidates):
            self.adjacent[other] &= ~(1 << vertex)
        self.adjacent[vertex] &= candidates
        return True

    def fix_first(self, vertex: int, *candidates: int) -> int | None:
        """Pair a vertex for good with the first candidate that leaves the rest pairable.

        The sets are tried in turn, each from its lowest member. None if nobody will do.
        """
        mate = self._move_to_first(vertex, candidates)
        if mate is not None:
            self.mask ^= 1 << vertex | 1 << mate
            del self.mates[vertex], self.mates[mate]
        return mate

    def _move_to_first(self, vertex: int, candidates: Iterable[int]) -> int | None:
        for group in candidates:
            while choice := self.adjacent[vertex] & self.mask & group:
                mate = lowest(choice)
                if self._move(vertex, mate):
                    return mate
                self._drop_useless_pairs(vertex)
        return None

    def _move(self, vertex: int, mate: int) -> bool:
        mates = self.mates
        if mates[vertex] != mate:
            one, other = mates[vertex], mates[mate]
            if self.adjacent[one] >> other & 1:
                mates[one], mates[other] = other, one
            elif augment(
                self.adjacent, self.mask ^ (1 << vertex | 1 << mate), mates, one, 1 << other
            ):
                return False
            mates[vertex], mates[mate] = mate, vertex
        return True

    def _drop_useless_pairs(self, vertex: int) -> None:
        """Learn from a failure, so that the next vertices do not fail in the same way.

        The vertex and the inner ones are a barrier: each must take one of the outer ones.
        """
        tree = augment(self.adjacent, self.mask ^ 1 << vertex, self.mates, self.mates[vertex], 0)
        assert tree
        barrier = tree.inner | 1 << vertex
        for other in members(self.mask & ~tree.outer):
            self.adjacent[other] &= tree.outer if barrier >> other & 1 else ~barrier


def _along_cycles(successor: dict[int, int]) -> Mates:
    """Pair neighbours round each cycle of a permutation. An odd cycle leaves one over."""
    mates = {}
    while successor:
        vertex, mate = successor.popitem()
        while mate in successor:
            mates[vertex], mates[mate] = mate, vertex
            vertex = successor.pop(mate)
            mate = successor.pop(vertex, -1)
    return mates


def heaviest_matching(edges: Iterable[tuple[int, int, int]]) -> Mates:
    """The matching of greatest weight. Exact for any size of int, and slow: for small graphs."""
    import networkx

    graph: networkx.Graph[int] = networkx.Graph()
    # Any other type than plain int would silently be turned into floats.
    graph.add_weighted_edges_from((one, other, int(weight)) for one, other, weight in edges)
    pairs = networkx.max_weight_matching(graph)
    return dict(pairs) | {other: one for one, other in pairs}
