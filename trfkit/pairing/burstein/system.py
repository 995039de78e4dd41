"""The FIDE Burstein system: C.04.4.2, in force since 1 February 2026.

After some Dutch rounds it evens out the opposition within a score group: those who have met the
strongest field play those who have met the weakest.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from trfkit.matching.charges import Charge, Criterion, graded
from trfkit.matching.graphs import members
from trfkit.matching.optimal import BestMatchings
from trfkit.matching.pairable import is_pairable
from trfkit.model.points import POINT, Points, short_points
from trfkit.model.result import Board, Cell, Colour, Result
from trfkit.pairing.bye_first.procedure import Bracket, ByeFirstSystem, ByeRule, Round, board_of
from trfkit.pairing.bye_first.stages import PairStage, Rule, fewest_clashes
from trfkit.pairing.colours import allocate
from trfkit.pairing.dutch.system import DUTCH_2026
from trfkit.pairing.position import Card, Position
from trfkit.pairing.system import System

_ORDER = Rule("4.3", "each player from the top meets the lowest-ranked opponent possible")


class Index(NamedTuple):
    """Art. 1.7. Not the tie-breaks of C.07. Sonneborn-Berger is in hundredths of hundredths."""

    buchholz: Points
    sonneborn_berger: int


def indices(position: Position) -> list[Index]:
    """Every card's index, from real points. In an unplayed round a player meets themselves."""
    scoring = position.scoring
    as_opponent = {
        card.number: card.points + scoring.draw * _closing_absences(card.cells)
        for card in position.cards
    }

    def index(card: Card) -> Index:
        values = [as_opponent[c.opponent] if c.played else card.points for c in card.cells]
        earned = map(scoring.points, card.cells)
        return Index(sum(values), sum(value * points for value, points in zip(values, earned)))

    return [index(card) for card in position.cards]


def _closing_absences(cells: Sequence[Cell]) -> int:
    """The unbroken run of zero-point byes in which a record ends. Each counts as a draw."""
    absences = takewhile(lambda c: c.result in (Result.ZERO_BYE, Result.BLANK), reversed(cells))
    return sum(1 for _ in absences)


class BursteinRound(Round):
    """One round after the seeding rounds."""

    bye_article = "3.1"

    def __init__(self, position: Position, system: System) -> None:
        super().__init__(position, system)
        self.indices = indices(position)
        # Art. 1.8: the score is no part of the rank. The sort is stable, so numbers break ties.
        ranked = sorted(range(len(self.cards)), key=self.indices.__getitem__, reverse=True)
        self.place = {index: place for place, index in enumerate(ranked)}
        self.seekers = self.wishes()

    def wish(self, card: Card) -> Colour | None:
        return card.preference.colour

    def rank(self, card: Card) -> tuple[int, ...]:
        return (self.place[card.index],)

    def bye_rules(self) -> Sequence[ByeRule]:
        lowest_rank = ByeRule("the lowest rank", lambda card: -self.place[card.index])
        return *super().bye_rules()[:2], lowest_rank

    def brackets(self, unpaired: int) -> Iterator[Bracket]:
        groups = {score: left for score, g in self.groups.items() if (left := g & unpaired)}
        sets, floaters = list(groups.values()), 0
        onward: BestMatchings | None = None  # the pairings of the rest that are best on C7 above
        for place, (score, residents) in enumerate(groups.items(), 1):
            bracket, lower = residents | floaters, sets[place:]
            stage = self._stage(bracket, [g & bracket for g in sets[:place]], lower)
            # If nobody need float, the lower groups have no bearing on the choice.
            if is_pairable(self.adjacent, bracket) and is_pairable(self.adjacent, sum(lower)):
                pairs, onward = replace(stage, mask=bracket).solve(), None
            else:
                # C7 of the bracket above was C5 and C6 of this one.
                onward = onward or BestMatchings(self.adjacent, stage.mask, stage.criteria[:2])
                onward.apply(stage.criteria[2:])
                stage.break_ties(onward)
                pairs = stage.pairs(onward.mates)
            yield Bracket(score, residents, floaters, (stage,), pairs)
            floaters = bracket ^ sum(1 << player for player in pairs)

    def criteria(self) -> Sequence[Criterion]:
        return self._stage(0, [], []).criteria

    def _stage(self, bracket: int, by_score: list[int], lower: list[int]) -> PairStage:
        """Art. 3.2. `by_score` splits the bracket, and `lower` those below, from the top."""
        below, beyond = sum(lower), sum(lower[1:])
        upward = [*lower[:1], *reversed(by_score)]
        criteria = (
            Criterion("C5", "fewest floaters", [Charge(bracket, below)], "floater"),
            Criterion("C6", "lowest-scoring floaters", graded(upward[2:], below)),
            Criterion(
                "C7",
                "fewest floaters from the next bracket",
                [Charge(sum(upward), beyond)],
                "floater",
            ),
            Criterion(
                "C7", "lowest-scoring floaters from the next bracket", graded(upward[1:], beyond)
            ),
            fewest_clashes("C8", self.seekers, bracket),
        )
        ties = partial(self._highest_meets_lowest, bracket)
        return PairStage(
            self.adjacent, bracket | below, bracket, criteria, _ORDER, ties, presumed=1
        )

    def _highest_meets_lowest(self, bracket: int, matchings: BestMatchings) -> None:
        """Art. 4.3. Floating is each player's last choice."""
        ranked = self._ranked(bracket)
        opponents = [1 << player for player in reversed(ranked)]
        for player in ranked:
            opponents.pop()
            while opponents and not opponents[0] & matchings.free:
                del opponents[0]
            matchings.pair_first(player, *opponents)
            if not opponents:
                break

    def colours(self, one: Card, other: Card) -> tuple[Board, Rule]:
        """Art. 5: the Dutch rules, with this system's rank."""
        higher, lower = sorted((one, other), key=self.rank)
        colour, rule = allocate(higher, lower, self.position)
        return board_of(higher, lower, colour), Rule("5", rule.text)

    def facts(self, card: Card) -> list[str]:
        buchholz, sonneborn_berger = self.indices[card.index]
        exact = Decimal(sonneborn_berger) / POINT**2
        return [f"Buchholz {short_points(buchholz)}", f"Sonneborn-Berger {exact:f}"]

    def list_of(self, card: Card, bracket: int) -> tuple[str, list[int]]:
        words = "by rank (Buchholz, Sonneborn-Berger, number)"
        return words, self._ranked(bracket)

    def _ranked(self, players: int) -> list[int]:
        return sorted(members(players), key=self.place.__getitem__)


class Burstein(ByeFirstSystem):
    """The Burstein system."""

    name = "burstein"
    title = "FIDE Burstein system"
    code = "FIDE_BURSTEIN"
    rulebook = "C.04.4.2"
    colour_rule = "C3"

    def for_round(self, position: Position) -> System:
        """Art. 1.6: half of the rounds, and four at most, are paired by the Dutch system."""
        seeding_rounds = min((position.total_rounds or 0) // 2, 4)
        return DUTCH_2026 if position.round <= seeding_rounds else self

    def round(self, position: Position) -> BursteinRound:
        return BursteinRound(position, self)

    def pair(self, position: Position) -> list[Board]:
        system = self.for_round(position)
        return super().pair(position) if system is self else system.pair(position)


BURSTEIN = Burstein()
