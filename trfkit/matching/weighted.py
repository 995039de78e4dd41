"""Edmonds' cheapest perfect matching, for dense graphs whose vertices fall into few classes.

Every vertex and every blossom (an odd set, which must send a member outside) has a price, and no
pair costs less than the prices of the sets that it leaves. A pair that costs just that is *tight*.
Prices move until the tight pairs hold a perfect matching, which is then a cheapest one. Vertices
of one class and price are handled as one mask, so a step takes a few operations for each vertex.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from trfkit.matching.blossom import forest
from trfkit.matching.charges import PairCosts
from trfkit.matching.graphs import Graph, Mates, components, lowest, members
from trfkit.matching.pairable import Matching, maximum_matching


def cheapest(adjacent: Graph, mask: int, pair_costs: PairCosts) -> Matching | None:
    """A cheapest perfect matching of a set, in a graph that holds every other cheapest one.

    Not every matching of that graph is a cheapest one. None if the set has no perfect matching.
    """
    search = _Search(adjacent, mask, pair_costs)
    while True:
        level = search.match_tight_pairs()
        if len(search.mates) == level.nodes.bit_count():
            return Matching(level.all_rows(), mask, level.real_pairs(search.mates))
        if not search.move_prices(level):
            return None


@dataclass(slots=True)
class _Level:
    """The tight pairs among some nodes. A node is a vertex, or a blossom under its first vertex."""

    nodes: int
    blossoms: dict[int, "_Blossom"]
    rows: Mapping[int, int]  # by vertex
    graph: Mapping[int, int] = field(default_factory=dict)  # by node

    def vertices(self, nodes: int) -> int:
        for node, blossom in self.blossoms.items():
            if nodes >> node & 1:
                nodes |= blossom.mask
        return nodes

    def node_of(self, vertex: int) -> int:
        return next((n for n, b in self.blossoms.items() if b.mask >> vertex & 1), vertex)

    def link(self, node: int, other: int) -> tuple[int, int]:
        """A tight pair of vertices between two nodes."""
        across = self.vertices(1 << other)
        vertex = next(v for v in members(self.vertices(1 << node)) if self.rows[v] & across)
        return vertex, lowest(self.rows[vertex] & across)

    def pairs_without(self, node: int) -> Mates:
        """Inside a blossom, the other nodes can be paired whichever one leaves."""
        return maximum_matching(self.graph, self.nodes ^ 1 << node)

    def real_pairs(self, mates: Mates) -> Mates:
        """Pairs of nodes as pairs of vertices, with those inside the blossoms."""
        pairs: Mates = {}
        work = [(self, mates, -1)]
        while work:
            level, mates, leaving = work.pop()
            exits = {level.node_of(leaving): leaving} if leaving >= 0 else {}
            for node, mate in mates.items():
                if node < mate:
                    plain = node not in level.blossoms and mate not in level.blossoms
                    one, other = (node, mate) if plain else level.link(node, mate)
                    exits[node], exits[mate] = pairs[other], pairs[one] = one, other
            for node, blossom in level.blossoms.items():
                inside, vertex = blossom.inside, exits[node]
                work.append((inside, inside.pairs_without(inside.node_of(vertex)), vertex))
        return pairs

    def all_rows(self) -> dict[int, int]:
        """The tight pairs of this level and of all inside it."""
        rows = dict(self.rows)
        work = list(self.blossoms.values())
        while work:
            blossom = work.pop()
            for vertex in members(blossom.mask):
                rows[vertex] |= blossom.inside.rows[vertex] & blossom.mask
            work += blossom.inside.blossoms.values()
        return rows


@dataclass(slots=True)
class _Blossom:
    mask: int
    inside: _Level
    price: int = 0


class _Search:
    def __init__(self, adjacent: Graph, mask: int, pair_costs: PairCosts) -> None:
        self.mask, self.pair_costs = mask, pair_costs
        self.adjacent = {vertex: adjacent[vertex] & mask for vertex in members(mask)}
        self.priced = {0: mask}  # the vertices by their price, with that of their blossoms
        self.nodes = mask
        self.blossoms: dict[int, _Blossom] = {}
        self.mates: Mates = {}  # of nodes

    def match_tight_pairs(self) -> _Level:
        rows = {}
        for group, price, bands in self._groups(self.mask):
            tight = 0
            for other_price, others in self.priced.items():
                tight |= others & bands.get(price + other_price, 0)
            for vertex in members(group):
                rows[vertex] = self.adjacent[vertex] & tight
        level = _Level(self.nodes, dict(self.blossoms), rows, self._contracted(rows))
        self.mates = maximum_matching(level.graph, self.nodes, self.mates)
        return level

    def move_prices(self, level: _Level) -> bool:
        """Raise the outer nodes and lower the inner ones, until something changes."""
        outer, inner = forest(level.graph, self.nodes, self.mates)
        raised, lowered = level.vertices(outer), level.vertices(inner)
        for component in components(level.graph, outer):
            self._shrink(level, component)
        falling = {n: b for n, b in self.blossoms.items() if inner >> n & 1}
        limits = [*self._slacks(raised, lowered), *(b.price for b in falling.values())]
        if not limits:
            return False
        step = min(limits)
        priced: dict[int, int] = defaultdict(int)
        for price, group in self.priced.items():
            for change, part in (step, raised), (-step, lowered), (0, ~raised & ~lowered):
                if group & part:
                    priced[price + change] |= group & part
        self.priced = priced
        for node, blossom in self.blossoms.items():
            blossom.price += step * ((outer >> node & 1) - (inner >> node & 1))
        for node, blossom in falling.items():
            if not blossom.price:
                self._expand(level, node)
        return True

    def _groups(self, vertices: int) -> Iterator[tuple[int, int, dict[int, int]]]:
        for price, priced in self.priced.items():
            if priced := priced & vertices:
                for alike, bands in zip(self.pair_costs.classes, self.pair_costs.bands):
                    if alike & priced:
                        yield alike & priced, price, bands

    def _contracted(self, rows: dict[int, int]) -> dict[int, int]:
        """The graph of the nodes. Pairs inside a blossom are taken out of `rows` on the way."""
        reach = dict.fromkeys(self.blossoms, 0)
        plain = self.nodes
        for node, blossom in self.blossoms.items():
            plain ^= 1 << node
            for vertex in members(blossom.mask):
                rows[vertex] &= ~blossom.mask
                reach[node] |= rows[vertex]
        if not reach:
            return rows
        graph = {vertex: rows[vertex] & plain for vertex in members(plain)}
        for node, row in reach.items():
            linked = sum(1 << n for n, blossom in self.blossoms.items() if row & blossom.mask)
            graph[node] = row & plain | linked
            for vertex in members(row & plain):
                graph[vertex] |= 1 << node
        return graph

    def _shrink(self, level: _Level, component: int) -> None:
        if not component & (component - 1):
            return
        inside = {n: self.blossoms.pop(n) for n in level.blossoms if component >> n & 1}
        node = lowest(component)
        self.blossoms[node] = _Blossom(
            level.vertices(component), _Level(component, inside, level.rows, level.graph)
        )
        self.nodes ^= component ^ 1 << node
        for mate in [self.mates.pop(member, member) for member in members(component)]:
            if not component >> mate & 1:
                self.mates[node], self.mates[mate] = mate, node

    def _expand(self, level: _Level, node: int) -> None:
        inside = self.blossoms.pop(node).inside
        mate = self.mates.pop(node)
        across = self.blossoms[mate].mask if mate in self.blossoms else 1 << mate
        vertex = next(v for v in members(level.vertices(1 << node)) if level.rows[v] & across)
        leaving = inside.node_of(vertex)
        self.blossoms |= inside.blossoms
        self.nodes |= inside.nodes
        self.mates |= inside.pairs_without(leaving) | {leaving: mate, mate: leaving}

    def _slacks(self, raised: int, lowered: int) -> Iterator[int]:
        """For each kind of pair, how far prices may move before it is tight."""
        own = {v: blossom.mask for blossom in self.blossoms.values() for v in members(blossom.mask)}
        for group, price, bands in self._groups(raised):
            reach = 0
            for vertex in members(group):
                reach |= self.adjacent[vertex] & ~own.get(vertex, 0)
            for other_price, others in self.priced.items():
                if others := others & reach & ~lowered:
                    for cost, band in bands.items():
                        if others & band:
                            slack = cost - price - other_price
                            yield slack // 2 if others & band & raised else slack
