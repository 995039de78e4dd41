"""The size of a switch, in rating points, and who met whom before it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

from trfkit.pairing.us_chess.field import Seat

Opponents: TypeAlias = Mapping[Seat, Seat | None]  # None is the bye


def opponents_in(pairs: Iterable[Sequence[Seat]]) -> dict[Seat, Seat | None]:
    """Each player's opponent on these boards."""
    return {one: other for pair in pairs for one, other in (pair, pair[::-1])}


def switch_size(pairs: Sequence[tuple[Seat, Seat]], before: Opponents) -> int | None:
    """The largest switch, each measured from the nearer side (rule 29E5c); None for the unrated."""
    sizes = []
    for pair in pairs:
        changes = [(new, old) for seat, new in (pair, pair[::-1]) if (old := before.get(seat))]
        level = [(new, old) for new, old in changes if new.score == old.score] or changes
        rated = [abs(new.rating - old.rating) for new, old in level if new.rating and old.rating]
        if rated:
            sizes.append(min(rated))
    return max(sizes, default=None)
