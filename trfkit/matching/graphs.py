"""Sets as bit masks, and graphs made of them.

A graph gives, for each vertex, the mask of its neighbours. It is symmetric, and has no loops.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import compress, count
from typing import TypeAlias, TypeVar

Graph: TypeAlias = Sequence[int] | Mapping[int, int]
Mates: TypeAlias = dict[int, int]  # holds each pair in both directions
Kind = TypeVar("Kind", bound=Hashable)

_MANY = 24  # past so many members, reading a set's binary digits is quicker than peeling them off
_DIGITS = bytes.maketrans(b"01", bytes([0, 1]))


def members(mask: int) -> list[int]:
    """The vertices of a set, lowest first."""
    if mask.bit_count() > _MANY:
        return list(compress(count(), bin(mask)[:1:-1].encode().translate(_DIGITS)))
    vertices = []
    while mask:
        vertex = mask.bit_length() - 1
        vertices.append(vertex)
        mask ^= 1 << vertex
    vertices.reverse()
    return vertices


def mask_of(vertices: Iterable[int]) -> int:
    """The set of these vertices."""
    mask = 0
    for vertex in vertices:
        mask |= 1 << vertex
    return mask


def from_on(vertex: int) -> int:
    """The set of this vertex and all later ones."""
    return -1 << vertex


def run_of(first: int, length: int) -> int:
    """The set of so many vertices in a row."""
    return ((1 << length) - 1) << first


def lowest(mask: int) -> int:
    """The first vertex of a set."""
    return (mask & -mask).bit_length() - 1


def neighbours(adjacent: Graph, vertices: int) -> int:
    """Everyone next to some vertex of a set."""
    reach = 0
    for vertex in members(vertices):
        reach |= adjacent[vertex]
    return reach


def components(adjacent: Graph, vertices: int) -> Iterator[int]:
    """The connected parts of a set."""
    while vertices:
        component = frontier = vertices & -vertices
        while frontier:
            frontier = neighbours(adjacent, frontier) & vertices & ~component
            component |= frontier
        vertices ^= component
        yield component


def classes(vertices: Iterable[int], kind: Callable[[int], Kind]) -> dict[Kind, int]:
    """The set of the vertices of each kind, in the order in which the kinds first occur."""
    found: dict[Kind, int] = {}
    for vertex in vertices:
        key = kind(vertex)
        found[key] = found.get(key, 0) | 1 << vertex
    return found
