"""The natural pairing: who drops out of each score group, and onto whom (rules 29B to 29D).

How many drop is settled for the whole field at once, so no step is ever taken back.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TypeAlias

from trfkit.matching.charges import Charge, Criterion
from trfkit.matching.graphs import lowest, members
from trfkit.matching.optimal import BestMatchings
from trfkit.matching.pairable import structure_of
from trfkit.pairing.us_chess.field import Field, Seat

Pair: TypeAlias = list[Seat]  # the upper half's player or the one who drops, then the other


def equal_scores(field: Field, playing: int) -> list[Criterion]:
    """Rule 27A2 and its two refinements, each applied from the top group down."""
    fewest, intact, nearest, above = [], [], [], 0
    for group in (group & playing for group in field.groups):
        below, over = playing ^ above ^ group, structure_of(field.allowed, group)
        fewest.append(Criterion("27A2", "fewest drop", [Charge(above | group, below)]))
        if over.left_over:
            intact.append(Charge(above, group ^ over.spare))
        nearest.append(Criterion("29D1", "a drop is to the next group", [Charge(above, below)]))
        above |= group
    return [*fewest, Criterion("29D2", "a drop leaves that group pairable", intact), *nearest]


def natural_pairing(field: Field, playing: int) -> Iterator[list[Pair]]:
    """For each group from the top: its own boards, then those of the players who drop.

    The drops are legal. The group's own boards may hold rematches, but can be freed of them.
    """
    best = BestMatchings(field.allowed, playing, equal_scores(field, playing))
    for group in field.groups:
        playing &= ~group
        pool, lower, mates = best.free & group, best.free & playing, best.mates
        # Rule 29D1: the lowest-rated drops, but not an unrated player.
        order = sorted(field.seats_in(pool), key=lambda seat: (not seat.rating, -seat.rank))
        dropping = sum(lower >> mates[seat.rank] & 1 for seat in order)
        if dropping == 1:
            best = _drop_odd_player(field, best, order, lower)
        elif dropping:
            _drop(best, order, lower, dropping)
        staying, mates = field.seats_in(pool & best.free), best.mates
        halves = zip(staying, staying[len(staying) // 2 :])
        drops = (
            [seat, field.seats[mates[seat.rank]]] for seat in field.seats_in(pool & ~best.free)
        )
        yield [*map(list, halves), *drops]


def _drop(best: BestMatchings, order: Sequence[Seat], lower: int, count: int) -> None:
    """The first in order who can, drop. The higher-ranked gets an opponent first (rule 29D2)."""
    able = (seat.rank for seat in order if best.prefer(seat.rank, lower))
    for rank in sorted(islice(able, count)):
        best.pair_first(rank, lower)


def _drop_odd_player(
    field: Field, best: BestMatchings, order: Sequence[Seat], lower: int
) -> BestMatchings:
    """Rule 29D1: failing the natural drop, change its opponent or its player, whichever is less."""
    odd, top = order[0], lowest(lower)
    if best.prefer(odd.rank, 1 << top):
        best.pair_first(odd.rank, lower)
        return best
    other_opponent, other_player = best, best.copy()
    _drop(other_opponent, order, lower, 1)
    pool = sum(1 << seat.rank for seat in order)
    highest = next(rank for rank in members(lower) if other_player.prefer(rank, pool))
    other_player.pair_first(highest, *(1 << seat.rank for seat in order))

    def change(outcome: BestMatchings) -> tuple[bool, int]:
        player = field.seats[lowest(pool & ~outcome.free)]
        opponent = field.seats[outcome.mates[player.rank]]
        points = abs(player.rating - odd.rating) + abs(
            opponent.rating - field.seats[highest].rating
        )
        return not player.rating, points

    return min(other_player, other_opponent, key=change)
