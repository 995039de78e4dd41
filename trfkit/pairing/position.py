"""The event before one round, as a pairing system sees it.

Sets of entrants are masks: bit i stands for `cards[i]`, and the cards are in pairing order.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from trfkit.matching.graphs import members
from trfkit.model.acceleration import Acceleration
from trfkit.model.points import STANDARD, Points, Scoring
from trfkit.model.result import PLAYED, WHITE, Cell, Colour, Result
from trfkit.model.tournament import Forbidden
from trfkit.pairing.colours import after, preference_of

# What `Card.floats` holds for a round. Which of them count as a downfloat is each system's rule.
DOWN: Final = "v"  # played a lower score
UP: Final = "^"  # played a higher score
LEVEL: Final = "-"  # played an equal score
UNPLAYED_SCORING: Final = "+"  # had the allocated bye, or more than a loss without playing
UNPLAYED: Final = "."  # any other round without a game


class Card:
    """What is known of one entrant. `Position.advance` keeps it up."""

    __slots__ = (
        "bit", "byes", "cells", "colours", "floats", "forfeit_wins", "index", "met", "name",
        "number", "points", "preference", "rating", "score", "team", "title", "unplayed_wins",
    )  # fmt: skip

    def __init__(
        self, number: int, name: str = "", rating: int = 0, title: str = "", team: str = ""
    ) -> None:
        self.number = number
        self.name = name
        self.rating = rating
        self.title = title
        self.team = team
        self.index = 0
        self.bit = 0
        self.cells: list[Cell] = []  # one for each past round; a snapshot has none
        self.points: Points = 0
        self.score: Points = 0  # the points, plus this round's virtual points
        self.colours = ""  # of the played games only
        self.preference = preference_of("")
        self.floats = ""  # one mark for each past round
        self.met = 0  # the opponents in played games
        self.byes = 0  # pairing-allocated ones
        self.forfeit_wins = 0
        self.unplayed_wins = 0  # unplayed rounds that were worth a win or more


def rank_key(card: Card) -> tuple[Points, int]:
    """C.04.3 art. 1.2: higher score first, then lower pairing number."""
    return -card.score, card.index


class Position:
    """The cards of all entrants, present or not, and the settings of the round to pair.

    `total_rounds` is None if unknown; the round is then not the last. `present` holds those to be
    paired, and `arrived` those paired in an earlier round. A `snapshot` has cards without cells.
    """

    def __init__(
        self,
        cards: Iterable[Card],
        *,
        round: int = 1,
        total_rounds: int | None = None,
        scoring: Scoring = STANDARD,
        initial_colour: Colour = WHITE,
        forbidden: Sequence[Forbidden] = (),
        accelerations: Sequence[Acceleration] = (),
        snapshot: bool = False,
    ) -> None:
        self.cards = list(cards)
        self.round = round
        self.total_rounds = total_rounds
        self.scoring = scoring
        self.initial_colour = initial_colour
        self.forbidden = forbidden
        self.accelerations = accelerations
        self.snapshot = snapshot
        for index, card in enumerate(self.cards):
            card.index, card.bit = index, 1 << index
        self.by_number = {card.number: card for card in self.cards}
        self.everyone = self.present = (1 << len(self.cards)) - 1
        self.arrived = 0
        self.rescore()

    @property
    def is_last_round(self) -> bool:
        """Whether the round to pair ends the event."""
        return self.round == self.total_rounds

    def mask(self, numbers: Iterable[int]) -> int:
        """The set of the entrants with these numbers."""
        mask = 0
        for number in numbers:
            if number in self.by_number:
                mask |= self.by_number[number].bit
        return mask

    def cards_in(self, mask: int) -> Iterator[Card]:
        """The cards of a set, in pairing order."""
        return (card for card, bit in zip(self.cards, bin(mask)[:1:-1]) if bit == "1")

    def taking_part(self) -> list[Card]:
        """The cards of those to be paired, in pairing order."""
        return self.cards[:] if self.present == self.everyone else list(self.cards_in(self.present))

    def barred(self) -> list[int]:
        """For each card, whom it may not meet now: itself, past and forbidden opponents."""
        barred = [card.met | card.bit for card in self.cards]
        for group in self.forbidden:
            if group.first_round <= self.round <= (group.last_round or self.round):
                mask = self.mask(group.numbers)
                for number in group.numbers:
                    if number in self.by_number:
                        barred[self.by_number[number].index] |= mask
        return barred

    def rescore(self) -> None:
        """Set the pairing scores from the points and this round's virtual points."""
        for card in self.cards:
            card.score = card.points
        by_number = self.by_number
        for span in self.accelerations:
            if span.first_round <= self.round <= span.last_round:
                for number in range(span.first_number, span.last_number + 1):
                    if number in by_number:
                        by_number[number].score = by_number[number].points + span.points

    def advance(self, cells: Sequence[Cell]) -> None:
        """Enter a round, one cell for each card, and move on to the next with everyone present."""
        worth, by_number = self.scoring.table, self.by_number
        away = 0
        for card, cell in zip(self.cards, cells):
            opponent, colour, result, points, _ = cell
            if points is None:
                points = worth[colour][result]
            card.cells.append(cell)
            card.points += points
            if colour and result in PLAYED:
                other = by_number[opponent]
                card.met |= other.bit
                card.colours += colour
                card.preference = after(card.preference, colour)
                if card.score == other.score:
                    card.floats += LEVEL
                else:
                    card.floats += DOWN if card.score > other.score else UP
            else:
                bye = result is Result.PAIRING_BYE
                card.floats += UNPLAYED_SCORING if bye or points > self.scoring.loss else UNPLAYED
                card.byes += bye
                card.forfeit_wins += result is Result.FORFEIT_WIN
                card.unplayed_wins += points >= self.scoring.win
                if not cell.paired:
                    away |= card.bit
        self.arrived |= self.everyone ^ away
        self.present = self.everyone
        self.round += 1
        self.rescore()


def may_meet(position: Position, order: Sequence[Card]) -> list[int]:
    """Who may meet whom among those who take part, where bit i is place i in this order."""
    bits = {card.index: 1 << place for place, card in enumerate(order)}
    barred, everyone = position.barred(), (1 << len(order)) - 1
    return [
        everyone ^ sum(bits[other] for other in members(barred[card.index] & position.present))
        for card in order
    ]
