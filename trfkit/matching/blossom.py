"""Edmonds' search for an augmenting path, and what its failure proves."""

from collections.abc import Iterator
from typing import NamedTuple

from trfkit.matching.graphs import Graph, Mates, lowest, mask_of, members


class Tree(NamedTuple):
    """What a failed search saw. Any `outer` vertex could be left single in place of the root,
    and their only other neighbours are the `inner` ones."""

    outer: int
    inner: int


def augment(adjacent: Graph, mask: int, mates: Mates, root: int, single: int) -> Tree | None:
    """Pair `root` and one of the `single` vertices by re-pairing others inside `mask`.

    Returns None once that is done, or else the tree that proves it impossible.
    """
    came_from: dict[int, int] = {}
    base = {root: root}
    blossoms = {root: 1 << root}
    outer = 1 << root
    unseen = mask & ~outer & ~single
    queue = [root]

    def flip(vertex: int) -> None:
        end: int | None = lowest(adjacent[vertex] & single)
        while end is not None:
            vertex = came_from.get(end, vertex)
            freed = mates.get(vertex) if vertex != root else None
            mates[vertex], mates[end] = end, vertex
            end = freed

    def path_to_root(vertex: int) -> Iterator[int]:
        while base[vertex] != root:
            yield base[vertex]
            vertex = came_from[mates[base[vertex]]]
        yield root

    def shrink(one: int, other: int) -> None:
        nonlocal outer
        above = set(path_to_root(one))
        top = next(step for step in path_to_root(other) if step in above)
        absorbed = 0
        for vertex, child in (one, other), (other, one):
            while base[vertex] != top:
                came_from[vertex] = child
                child = mates[vertex]
                absorbed |= blossoms[base[vertex]] | 1 << child
                vertex = came_from[child]
        queue.extend(members(absorbed & ~outer))
        outer |= absorbed
        blossoms[top] |= absorbed
        base.update(dict.fromkeys(members(absorbed), top))

    for vertex in queue:
        row = adjacent[vertex]
        if row & single:
            flip(vertex)
            return None
        while row & unseen:
            inner = lowest(row & unseen)
            mate = mates[inner]
            came_from[inner] = vertex
            if adjacent[mate] & single:
                flip(mate)
                return None
            base[mate], blossoms[mate] = mate, 1 << mate
            unseen ^= 1 << inner | 1 << mate
            outer |= 1 << mate
            queue.append(mate)
        while across := row & outer & ~blossoms[base[vertex]]:
            shrink(vertex, lowest(across))
    return Tree(outer, mask & ~outer & ~unseen & ~single)


def forest(adjacent: Graph, mask: int, mates: Mates) -> Tree:
    """The Gallai-Edmonds decomposition: the trees of all whom a largest matching leaves single."""
    outer = inner = 0
    for root in members(mask & ~mask_of(mates)):
        tree = augment(adjacent, mask & ~outer & ~inner, mates, root, 0)
        assert tree, "a search with no goal cannot succeed"
        outer, inner = outer | tree.outer, inner | tree.inner
    return Tree(outer, inner)
