"""Those to be paired, in order of rank, and who may meet whom.

Sets of players are masks in which bit i is the player of rank i.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from trfkit.matching.graphs import members
from trfkit.matching.pairable import is_pairable
from trfkit.model.points import Points
from trfkit.pairing.position import Card, Position, may_meet
from trfkit.pairing.us_chess.variations import Variations

ACCELERATED_ROUNDS = 2
UNPLAYED = "x"


@dataclass(frozen=True, slots=True, eq=False)
class Seat:
    """A player in this round. `history` has a letter for every past round: `w`, `b` or `x`."""

    rank: int
    card: Card
    score: Points
    rating: int
    history: str


class Field:
    """`legal` bars rematches and forbidden pairs, and `strangers` all team-mates too.

    `allowed` lies between them: it bars the team-mates who must be moved apart at any cost.
    """

    def __init__(self, position: Position, variations: Variations) -> None:
        self.position, self.variations = position, variations
        self.seats = _ranked(position, variations)
        self.everyone = (1 << len(self.seats)) - 1
        self.groups = [
            sum(1 << seat.rank for seat in group)
            for _, group in groupby(self.seats, lambda seat: seat.score)
        ]
        self.legal = may_meet(position, [seat.card for seat in self.seats])
        self.strangers = self.allowed = self.legal

    def keep_team_mates_apart(self, playing: int) -> None:
        """Rule 28N1: from plus-two up nobody leaves a score group to avoid a team-mate.

        Where one team is too large for the rest, its lowest-ranked members may meet as well.
        """
        teams: defaultdict[str, int] = defaultdict(int)
        for seat in self.seats:
            if seat.card.team:
                teams[seat.card.team] |= 1 << seat.rank
        if not teams or self.variations.team_mates == "ignore":
            return
        self.strangers = [row & ~teams[seat.card.team] for row, seat in zip(self.legal, self.seats)]
        leaders = sum(1 << seat.rank for seat in self.seats if self._is_plus_two(seat))

        def graph(lowest: int) -> list[int]:
            tail = self.everyone ^ (self.everyone >> lowest)
            rows = self.strangers[:]
            for exempt in leaders, tail:
                for rank in members(exempt):
                    rows[rank] |= self.legal[rank] & exempt
            return rows

        self.allowed = graph(0)
        if not is_pairable(self.allowed, playing):
            sizes = range(len(self.seats) + 1)
            self.allowed = graph(
                bisect_left(sizes, True, key=lambda size: is_pairable(graph(size), playing))
            )

    def _is_plus_two(self, seat: Seat) -> bool:
        win, past = self.position.scoring.win, self.position.round - 1
        return self.variations.team_mates == "plus-two" and 2 * seat.card.points >= win * (past + 2)

    def seats_in(self, mask: int) -> list[Seat]:
        """The players of a set, highest first."""
        return [self.seats[rank] for rank in members(mask)]


def _ranked(position: Position, variations: Variations) -> list[Seat]:
    """Rule 29A: by score, then rating, so the unrated stand last; then by pairing number."""
    cards = sorted(position.taking_part(), key=_rating_order)
    scores = {card: card.score for card in cards}
    if variations.accelerated and not position.accelerations:
        for card in _accelerated(position, cards):
            scores[card] += position.scoring.win
    cards.sort(key=lambda card: -scores[card])
    return [
        Seat(rank, card, scores[card], card.rating, _history(card))
        for rank, card in enumerate(cards)
    ]


def _rating_order(card: Card) -> tuple[int, int]:
    return -card.rating, card.index


def _accelerated(position: Position, cards: Sequence[Card]) -> list[Card]:
    """Rule 28R1: the upper half of round 1's field, and whoever enters later above its edge."""
    if position.round > ACCELERATED_ROUNDS or not cards:
        return []
    at_start = sorted(position.cards_in(position.arrived or position.present), key=_rating_order)
    edge = _rating_order(at_start[(len(at_start) - 1) // 2])
    return [card for card in cards if _rating_order(card) <= edge]


def _history(card: Card) -> str:
    """Rule 29E1: only played games give a colour."""
    return "".join(
        [cell.colour if cell.colour and cell.played else UNPLAYED for cell in card.cells]
    )
