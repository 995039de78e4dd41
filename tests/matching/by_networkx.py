"""An outside answer to compare the matchings with."""

import networkx


def cheapest_perfect_matching(edges):
    """The cheapest way, if any, to pair every vertex that has an edge (one, other, cost)."""
    graph = networkx.Graph()
    graph.add_weighted_edges_from((one, other, -cost) for one, other, cost in edges)
    pairs = networkx.max_weight_matching(graph, maxcardinality=True)
    mates = dict(pairs) | {other: one for one, other in pairs}
    return mates if len(mates) == len(graph) else None
