"""The plain Swiss: no rematch, then equal scores, then colours; after that, nearest neighbours.

Players are bits in order of rank. Each aim in turn narrows a matchings of complete pairings.
"""

from collections.abc import Sequence

from trfkit.matching.graphs import classes, members
from trfkit.matching.optimal import BestMatchings
from trfkit.matching.pairable import Matching, is_pairable
from trfkit.model.result import BLACK, WHITE, Board
from trfkit.pairing.boards import in_board_order, no_pairing, seat
from trfkit.pairing.position import Card, Position, may_meet, rank_key
from trfkit.pairing.system import System

# What a pair costs, by which of three classes its players are in.
_ACROSS_FIRST_TWO = (0, 1, 0), (1, 0, 0), (0, 0, 0)
_WITHIN_FIRST_TWO = (1, 0, 0), (0, 1, 0), (0, 0, 0)


class Monrad(System):
    """Colours never forbid a pair, and only an earlier pairing-allocated bye bars the bye."""

    name = "monrad"
    title = "Monrad"
    bye_barred_after = ("bye",)

    def may_take_bye(self, card: Card) -> bool:
        return not card.byes

    def pair(self, position: Position) -> list[Board]:
        cards = sorted(position.taking_part(), key=rank_key)
        adjacent = may_meet(position, cards)
        bye = self._bye(cards, adjacent)
        matching = Matching.of(adjacent, ((1 << len(cards)) - 1) ^ bye)
        if matching is None:
            raise no_pairing(position)
        matchings = BestMatchings.of(matching)
        _least_score_gaps(matchings, cards)
        _fewest_colour_clashes(matchings, cards)
        _nearest_neighbours(matchings)
        boards = [seat(cards[a], cards[b], position) for a, b in matchings.mates.items() if a < b]
        return in_board_order(boards, position) + [Board(cards[r].number, 0) for r in members(bye)]

    def _bye(self, cards: Sequence[Card], adjacent: Sequence[int]) -> int:
        """In an odd field, the lowest-ranked who may have it and leaves the rest pairable."""
        everyone = (1 << len(cards)) - 1
        for rank in reversed(range(len(cards) if len(cards) % 2 else 0)):
            if self.may_take_bye(cards[rank]) and is_pairable(adjacent, everyone ^ (1 << rank)):
                return 1 << rank
        return 0


def _least_score_gaps(matchings: BestMatchings, cards: Sequence[Card]) -> None:
    """From the top: the fewest leave a score group, then the fewest pass the next, and so on."""
    playing = matchings.free
    groups = list(classes(members(playing), lambda rank: cards[rank].score).values())
    below = playing
    for level, group in enumerate(groups):
        below ^= group
        beyond = below
        for passed in groups[level + 1 :]:
            matchings.minimise((group, beyond, playing ^ group ^ beyond), _ACROSS_FIRST_TWO)
            mates = matchings.mates
            if not any(beyond & (1 << mates[rank]) for rank in members(group)):
                break
            beyond ^= passed


def _fewest_colour_clashes(matchings: BestMatchings, cards: Sequence[Card]) -> None:
    """A clash is a pair of players who want the same colour."""
    wishing = classes(members(matchings.free), lambda rank: cards[rank].preference.colour)
    matchings.minimise([wishing.get(wish, 0) for wish in (WHITE, BLACK, None)], _WITHIN_FIRST_TWO)


def _nearest_neighbours(matchings: BestMatchings) -> None:
    for rank in members(matchings.free):
        matchings.pair_first(rank, matchings.free)


MONRAD = Monrad()
