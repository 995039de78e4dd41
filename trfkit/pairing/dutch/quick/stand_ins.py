"""Downfloaters as part of a matching: each is paired with a *stand-in* for a place below.

Each odd component of the lower players (see `matching.needs`) is one stand-in, who may meet whom
its members may. If no more float than are needed, that is exactly C4. Further stand-ins take
anybody, which is a relaxation.
"""

from trfkit.matching.graphs import mask_of, members
from trfkit.matching.needs import Needs
from trfkit.matching.pairable import Matching
from trfkit.pairing.dutch.field import Field


def with_stand_ins(
    field: Field, adjacent: dict[int, int], count: int, needs: Needs
) -> Matching | None:
    """The ways to pair the players of `adjacent`, but for `count` of them."""
    may_float = mask_of(adjacent) & needs.reach
    servers = may_float | needs.barrier
    stand_ins = {one: reach & servers for one, reach in needs.odd.items()}
    stand_ins |= {field.bye + 1 + extra: may_float for extra in range(count - needs.fewest)}
    graph = adjacent | dict.fromkeys(members(needs.barrier), 0) | stand_ins
    # Most stand for themselves alone, and the field already has their pairs from the other side.
    by_row: dict[int, int] = {}
    own = 0
    for one, row in stand_ins.items():
        if one <= field.bye and row == field.adjacent[one] & servers:
            own |= 1 << one
        else:
            by_row[row] = by_row.get(row, 0) | 1 << one
    for player in members(servers if own else 0):
        graph[player] |= field.adjacent[player] & own
    for row, alike in by_row.items():
        for player in members(row):
            graph[player] |= alike
    return Matching.of(graph, mask_of(graph))
