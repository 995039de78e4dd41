"""Assignments: every vertex takes a neighbour, and is taken once. A relaxed perfect matching.

The graph stands on both sides, so there are no odd cycles to fear, and many paths can be found in
one pass (Hopcroft and Karp).
"""

from trfkit.matching.graphs import Graph, Mates, mask_of, members


def assign(rows: Graph, owner: dict[int, int], everyone: int) -> tuple[int, int]:
    """Enlarge an assignment as far as it goes. Returns a set with too few neighbours, and those.

    `owner` says who has taken each vertex. Both sets are empty if the assignment is complete.
    """
    free = everyone ^ mask_of(owner)
    waiting = members(everyone ^ mask_of(owner.values()))
    while waiting:
        layers, seekers, unseen = [], waiting, everyone
        while True:
            reach = 0
            for vertex in seekers:
                reach |= rows[vertex]
            reach &= unseen
            if not reach:
                wanted = everyone ^ unseen
                return mask_of(waiting) | mask_of([owner[v] for v in members(wanted)]), wanted
            if reach & free:
                layers.append(reach & free)
                break
            layers.append(reach)
            unseen ^= reach
            seekers = [owner[vertex] for vertex in members(reach)]
        last = layers[-1]
        waiting = [root for root in waiting if not _follow_layers(rows, owner, layers, root)]
        free ^= last ^ layers[-1]
    return 0, 0


def _follow_layers(rows: Graph, owner: dict[int, int], layers: list[int], root: int) -> bool:
    """Reassign along a path with one vertex from each layer, if any. Those tried are used up."""
    path, taken = [root], list[int]()
    while path:
        if onward := rows[path[-1]] & layers[len(taken)]:
            vertex = onward.bit_length() - 1
            layers[len(taken)] ^= 1 << vertex
            taken.append(vertex)
            if len(taken) == len(layers):
                owner.update(zip(taken, path))
                return True
            path.append(owner[vertex])
        else:
            del path[-1], taken[-1:]
    return False


def along_cycles(successor: dict[int, int]) -> Mates:
    """Pair neighbours round each cycle of a permutation. An odd cycle leaves one over."""
    mates = {}
    while successor:
        vertex, mate = successor.popitem()
        while mate in successor:
            mates[vertex], mates[mate] = mate, vertex
            vertex = successor.pop(mate)
            mate = successor.pop(vertex, -1)
    return mates
