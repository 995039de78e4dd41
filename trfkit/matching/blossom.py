"""Edmonds' search for an augmenting path, and what its failure proves."""

from typing import NamedTuple

from trfkit.matching.graphs import Graph, Mates, lowest, members


class Tree(NamedTuple):
    """What a failed search saw. Any `outer` vertex could be left single in place of the root,
    and their only other neighbours are the `inner` ones."""

    outer: int
    inner: int
    parts: list[int]  # the connected parts of `outer`, each of odd size


def augment(
    adjacent: Graph, mask: int, mates: Mates, root: int, single: int, ends: int = -1
) -> Tree | None:
    """Pair `root` and one of the `single` vertices by re-pairing others inside `mask`.

    That vertex gets one of the `ends` as its mate. Returns None once that is done, or else the
    tree that proves it impossible.
    """
    came_from: dict[int, int] = {}
    base = {root: root}
    outer = 1 << root
    blossoms = {root: outer}  # by their bases
    unseen = mask & ~outer & ~single
    queue = [root]
    for vertex in queue:
        row = adjacent[vertex]
        if row & single and ends >> vertex & 1:
            _flip(mates, came_from, root, vertex, row & single)
            return None
        while onward := row & unseen:
            inner = (onward & -onward).bit_length() - 1
            mate = mates[inner]
            came_from[inner] = vertex
            if adjacent[mate] & single and ends >> mate & 1:
                _flip(mates, came_from, root, mate, adjacent[mate] & single)
                return None
            base[mate] = mate
            blossoms[mate] = bit = 1 << mate
            unseen ^= bit | 1 << inner
            outer |= bit
            queue.append(mate)
        while across := row & outer & ~blossoms[base[vertex]]:
            other, top = (across & -across).bit_length() - 1, base[vertex]
            if other != root and blossoms.get(other) == 1 << other:
                inner = mates[other]
                if base[came_from[inner]] == top:  # the usual case in a dense graph: two join
                    came_from[other] = vertex
                    base[other] = base[inner] = top
                    blossoms[top] |= blossoms.pop(other) | 1 << inner
                    outer |= 1 << inner
                    queue.append(inner)
                    continue
            absorbed = _shrink(mates, came_from, base, blossoms, root, vertex, other)
            queue += members(absorbed & ~outer)
            outer |= absorbed
    return Tree(outer, mask & ~outer & ~unseen & ~single, list(blossoms.values()))


def _flip(mates: Mates, came_from: dict[int, int], root: int, vertex: int, singles: int) -> None:
    """Re-pair along the path from one of the singles, through `vertex`, to the root."""
    end = lowest(singles)
    while vertex != root:
        freed = mates[vertex]
        mates[vertex], mates[end] = end, vertex
        end, vertex = freed, came_from[freed]
    mates[root], mates[end] = end, root


def _shrink(
    mates: Mates,
    came_from: dict[int, int],
    base: dict[int, int],
    blossoms: dict[int, int],
    root: int,
    one: int,
    other: int,
) -> int:
    """Make a blossom of the cycle that two outer vertices close. Returns those who joined it."""
    top = base[one]
    above = {root, top}
    while top != root:
        top = base[came_from[mates[top]]]
        above.add(top)
    top = base[other]
    while top not in above:
        top = base[came_from[mates[top]]]
    absorbed = 0
    for vertex, child in (one, other), (other, one):
        while base[vertex] != top:
            came_from[vertex] = child
            child = mates[vertex]
            absorbed |= blossoms.pop(base[vertex], 0) | 1 << child
            vertex = came_from[child]
    blossoms[top] |= absorbed
    for vertex in members(absorbed):
        base[vertex] = top
    return absorbed
