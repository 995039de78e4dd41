"""Edmonds' cheapest perfect matching, for dense graphs whose vertices fall into few classes.

Every vertex and every blossom (an odd set, which must send a member outside) has a price, and no
pair costs less than the prices of the sets that it leaves. A pair that costs just that is *tight*.
Prices move until the tight pairs hold a perfect matching, which is then a cheapest one. Vertices
of one class and price are handled as one mask, so a step takes a few operations for each vertex.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from trfkit.matching.charges import PairCosts
from trfkit.matching.duality import Prices, least_margin, priced_groups, repriced, tight_rows
from trfkit.matching.graphs import Mates, lowest, members
from trfkit.matching.pairable import Matching, Structure, maximum_matching, structure_of


def cheapest(
    adjacent: Mapping[int, int], costs: PairCosts, prices: Prices, mates: Mates
) -> tuple[Matching, list[int]]:
    """A cheapest perfect matching, from even prices and some pairs that are tight under them.

    The cheapest ones are those of the returned graph that leave each returned set by one pair.
    """
    search = _Search(adjacent, costs, prices, mates)
    while True:
        level = search.tight_level()
        structure = structure_of(level.graph, level.nodes, search.mates)
        if not structure.odd:
            matching = Matching(level.all_rows(), search.mask, level.real_pairs(structure.mates))
            return matching, [blossom.mask for blossom in level.all_blossoms() if blossom.price]
        search.move_prices(level, structure)


class _Level(NamedTuple):
    """The tight pairs among some nodes. A node is a vertex, or a blossom under its first vertex."""

    nodes: int
    blossoms: dict[int, "_Blossom"]
    rows: Mapping[int, int]  # by vertex
    graph: Mapping[int, int]  # by node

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

    def all_blossoms(self) -> list["_Blossom"]:
        """Those of this level and of all inside it."""
        blossoms = list(self.blossoms.values())
        for blossom in blossoms:
            blossoms += blossom.inside.blossoms.values()
        return blossoms

    def all_rows(self) -> dict[int, int]:
        """The tight pairs of this level and of all inside it."""
        rows = dict(self.rows)
        for blossom in self.all_blossoms():
            for vertex in members(blossom.mask):
                rows[vertex] |= blossom.inside.rows[vertex] & blossom.mask
        return rows


class _Blossom:
    def __init__(self, mask: int, inside: _Level) -> None:
        self.mask, self.inside, self.price = mask, inside, 0


class _Search:
    def __init__(
        self, adjacent: Mapping[int, int], costs: PairCosts, prices: Prices, mates: Mates
    ) -> None:
        self.mask = self.nodes = sum(costs.classes)
        self.costs = costs
        self.adjacent = {vertex: adjacent[vertex] & self.mask for vertex in members(self.mask)}
        self.prices = prices  # each with those of the blossoms around the vertex
        self.blossoms: dict[int, _Blossom] = {}
        self.mates = mates  # of nodes

    def tight_level(self) -> _Level:
        rows = tight_rows(self.adjacent, self.costs, self.prices, self.prices)
        return _Level(self.nodes, dict(self.blossoms), rows, self._contracted(rows))

    def move_prices(self, level: _Level, structure: Structure) -> None:
        """Raise the odd parts and lower the barrier, until something changes."""
        self.mates, outer, inner = structure.mates, structure.spare, structure.barrier
        raised, lowered = level.vertices(outer), level.vertices(inner)
        for part in structure.odd:
            self._shrink(level, part)
        falling = {n: b for n, b in self.blossoms.items() if inner >> n & 1}
        step = min([*self._slacks(raised, lowered), *(b.price for b in falling.values())])
        self.prices = repriced(repriced(self.prices, raised, step), lowered, -step)
        for node, blossom in self.blossoms.items():
            if outer >> node & 1:
                blossom.price += step
        for node, blossom in falling.items():
            blossom.price -= step
            if not blossom.price:
                self._expand(level, node)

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
        dearest_first = sorted(self.prices.items(), reverse=True)
        for group, price, bands in priced_groups(self.costs, self.prices, raised):
            reach = 0
            for vertex in members(group):
                reach |= self.adjacent[vertex] & ~own.get(vertex, 0)
            if rising := reach & raised:
                yield (least_margin(bands, rising, dearest_first) - price) // 2
            if steady := reach & ~raised & ~lowered:
                yield least_margin(bands, steady, dearest_first) - price
