"""What the Dubov, Burstein and team systems share: the bye comes first, then the brackets."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from trfkit.matching.charges import Criterion
from trfkit.matching.graphs import Mates, members
from trfkit.matching.pairable import is_pairable
from trfkit.model.errors import InvalidInputError
from trfkit.model.points import Points
from trfkit.model.result import BLACK, WHITE, Board, Colour
from trfkit.pairing.boards import in_board_order, no_pairing
from trfkit.pairing.bye_first.stages import PairStage, Rule, Stage, UpfloaterStage
from trfkit.pairing.colours import Strength
from trfkit.pairing.position import Card, Position, rank_key
from trfkit.pairing.system import ByeBar, System


class Bracket(NamedTuple):
    """A score group with those who joined it, the choices made for it, and its pairs."""

    score: Points
    residents: int
    joined: int
    stages: tuple[Stage, ...]
    pairs: Mates


class ByeRule(NamedTuple):
    """Of those who may take the bye, the smallest key gets it."""

    text: str
    key: Callable[[Card], int]


class Round(ABC):
    """The pairing of one round. Sets of entrants are masks, as in the position."""

    bye_article: str
    completion_rule = "C4"
    precedence = "ranks higher"  # said of the one whom `rank` puts first
    colours_are_absolute = True

    def __init__(self, position: Position, system: System) -> None:
        self.position = position
        self.cards = position.cards
        self.taking_part = position.taking_part()
        if position.total_rounds is None:
            cause = f"{system.name} depends on the number of rounds, which is not given"
            raise InvalidInputError(cause, "Give it, or add record 142.", setting="rounds")
        self.total_rounds = position.total_rounds
        self.may_take_bye = system.may_take_bye
        self.adjacent = self._compatible()
        groups: dict[Points, int] = defaultdict(int)
        for card in self.taking_part:
            groups[card.score] |= card.bit
        self.groups = dict(sorted(groups.items(), reverse=True))

    def those(self, test: Callable[[Card], object]) -> int:
        """The set of those taking part who pass a test."""
        return sum(card.bit for card in self.taking_part if test(card))

    def _compatible(self) -> list[int]:
        """C1, and C3 of the individual systems, which has no exception."""
        rows = [self.position.present & ~barred for barred in self.position.barred()]
        for colour in (WHITE, BLACK) if self.colours_are_absolute else ():
            alike = sum(c.bit for c in self.taking_part if c.preference.absolute is colour)
            for index in members(alike):
                rows[index] &= ~alike
        return rows

    def bye_rules(self) -> Sequence[ByeRule]:
        """The order of the candidates for the bye."""
        return (
            ByeRule("the lowest score", lambda card: card.score),
            ByeRule("the most rounds played", lambda card: -len(card.colours)),
            ByeRule("the largest pairing number", lambda card: -card.index),
        )

    def bye_candidates(self) -> list[Card]:
        """Everyone taking part, in the order in which they are considered for the bye."""
        keys = [rule.key for rule in self.bye_rules()]
        return sorted(self.taking_part, key=lambda card: [key(card) for key in keys])

    def bye(self) -> Card | None:
        """The first candidate who may take it (C2) and leaves the others pairable."""
        present = self.position.present
        if present.bit_count() % 2:
            for card in filter(self.may_take_bye, self.bye_candidates()):
                if is_pairable(self.adjacent, present ^ card.bit):
                    return card
        elif is_pairable(self.adjacent, present):
            return None
        raise no_pairing(self.position)

    @abstractmethod
    def brackets(self, unpaired: int) -> Iterator[Bracket]:
        """The brackets of a pairable set, from the top."""

    @abstractmethod
    def criteria(self) -> Sequence[Criterion]:
        """The quality criteria in force, in order, as those of an empty bracket."""

    def rank(self, card: Card) -> tuple[int, ...]:
        """The order of precedence for colours."""
        return rank_key(card)

    @abstractmethod
    def colours(self, one: Card, other: Card) -> tuple[Board, Rule]:
        """A pair's board, and the first rule that decides who has White."""

    @abstractmethod
    def wish(self, card: Card) -> Colour | None:
        """The colour that an entrant prefers, by this system's rules."""

    def strength(self, card: Card) -> Strength:
        """How much that colour is wanted."""
        return card.preference.strength

    def wishes(self) -> list[int]:
        """Those who want White, and those who want Black."""
        sets: dict[Colour | None, int] = defaultdict(int)
        for card in self.taking_part:
            sets[self.wish(card)] |= card.bit
        return [sets[WHITE], sets[BLACK]]

    @abstractmethod
    def facts(self, card: Card) -> list[str]:
        """For explanations: what else this system knows of an entrant."""

    @abstractmethod
    def list_of(self, card: Card, bracket: int) -> tuple[str, list[int]]:
        """For explanations: the list of a bracket in which the order of ties has an entrant."""

    def boards(self) -> list[Board]:
        """The whole round in board order, the bye last."""
        bye = self.bye()
        boards = [
            self.colours(self.cards[one], self.cards[other])[0]
            for bracket in self.brackets(self.position.present ^ (bye.bit if bye else 0))
            for one, other in bracket.pairs.items()
            if one < other
        ]
        return self.in_order(boards) + ([Board(bye.number, 0)] if bye else [])

    def in_order(self, boards: list[Board]) -> list[Board]:
        """C.04.2 art. 3.6."""
        return in_board_order(boards, self.position)


class UpfloatingRound(Round):
    """Nobody floats down: the top score group is paired whole, with upfloaters if it must."""

    upfloater_order: Rule

    @abstractmethod
    def upfloater_criteria(self, residents: int, lower: Sequence[int]) -> Sequence[Criterion]:
        """`lower` has what is left of each lower score group, from the top, even if nobody."""

    @abstractmethod
    def pair_stage(self, residents: int, upfloaters: int) -> PairStage:
        """The pairing of a bracket whose members are settled."""

    def criteria(self) -> Sequence[Criterion]:
        return *self.upfloater_criteria(0, ()), *self.pair_stage(0, 0).criteria

    def choose_upfloaters(self, stage: UpfloaterStage) -> tuple[UpfloaterStage, int]:
        """The upfloaters, and the stage with the criteria by which they were chosen."""
        return stage, stage.upfloaters(stage.solve())

    def brackets(self, unpaired: int) -> Iterator[Bracket]:
        groups = list(self.groups.values())
        for place, (score, group) in enumerate(self.groups.items(), 1):
            if residents := group & unpaired:
                bracket = self._bracket(score, residents, [g & unpaired for g in groups[place:]])
                unpaired ^= residents | bracket.joined
                yield bracket

    def _bracket(self, score: Points, residents: int, lower: list[int]) -> Bracket:
        others = sum(lower)
        criteria = self.upfloater_criteria(residents, lower)
        choosing = UpfloaterStage(
            self.adjacent, residents | others, residents, criteria, self.upfloater_order, lower
        )
        # If no upfloaters are needed, that is the fewest, and no other criterion has a say.
        alone = is_pairable(self.adjacent, residents) and is_pairable(self.adjacent, others)
        choosing, upfloaters = (choosing, 0) if alone else self.choose_upfloaters(choosing)
        pairing = self.pair_stage(residents, upfloaters)
        return Bracket(score, residents, upfloaters, (choosing, pairing), pairing.solve())


class ByeFirstSystem(System):
    """A system that a `Round` carries out."""

    narrator = "bye_first"
    in_force_since = date(2026, 2, 1)
    bye_barred_after: tuple[ByeBar, ...] = ("bye", "unplayed-win")
    needs_cells = True
    needs_total_rounds = True

    @abstractmethod
    def round(self, position: Position) -> Round:
        """The working of a round, from which both its boards and their explanation come."""

    def pair(self, position: Position) -> list[Board]:
        return self.round(position).boards()


def board_of(higher: Card, lower: Card, colour: Colour) -> Board:
    """The board on which `higher` has this colour."""
    white, black = (higher, lower) if colour is WHITE else (lower, higher)
    return Board(white.number, black.number)
