"""The FIDE Dubov system: C.04.4.1, in force since 1 February 2026.

It evens out the opposition within a score group: those due White who have met weak opponents
get the strong ones.
"""

from collections.abc import Sequence
from copy import copy
from functools import cached_property, partial

from trfkit.matching.charges import Charge, Criterion
from trfkit.matching.graphs import mask_of, members
from trfkit.matching.optimal import BestMatchings
from trfkit.model.errors import InvalidInputError
from trfkit.model.finding import Finding, Severity
from trfkit.model.result import BLACK, Board, Colour
from trfkit.pairing.bye_first.procedure import ByeFirstSystem, UpfloatingRound, board_of
from trfkit.pairing.bye_first.stages import (
    PairStage,
    Rule,
    fewest_clashes,
    fewest_upfloaters,
    highest_upfloaters,
)
from trfkit.pairing.colours import Strength, allocate, preference_of
from trfkit.pairing.position import UP, Card, Position

_MILD_BLACK = preference_of("bw")
_ORDER = Rule(
    "4.3-4.4",
    "a subgroup that must give up players gives them from the middle of its list; then the first "
    "subgroup, lowest ARO first, takes the second in order of number",
)


class DubovRound(UpfloatingRound):
    """One round by the Dubov system."""

    bye_article = "3.1"
    upfloater_order = Rule("4.2", "upfloaters are taken by rank")

    def wish(self, card: Card) -> Colour:
        """Art. 1.6: a player without a game has a mild preference for Black."""
        return card.preference.colour or BLACK

    def strength(self, card: Card) -> Strength:
        return card.preference.strength or Strength.MILD

    @cached_property
    def seekers(self) -> list[int]:
        """The White seekers and the Black seekers. Everyone is one or the other."""
        return self.wishes()

    def average_opponent(self, card: Card) -> int:
        """Art. 1.7: the ARO of the played games, a half rounded up; 0 without a game."""
        ratings = [self.position.by_number[c.opponent].rating for c in card.cells if c.played]
        return (2 * sum(ratings) + len(ratings)) // (2 * len(ratings)) if ratings else 0

    @cached_property
    def maximum_upfloaters(self) -> dict[int, int]:
        """Art. 1.8: those who have had their share of upfloats, by how many they have had."""
        found: dict[int, int] = {}
        for card in self.taking_part:
            if (upfloats := card.floats.count(UP)) >= 2 + self.total_rounds // 5:
                found[upfloats] = found.get(upfloats, 0) | card.bit
        return found

    @cached_property
    def have_played(self) -> int:
        """Those with at least one game."""
        return self.those(lambda card: card.colours)

    @cached_property
    def just_upfloated(self) -> int:
        """Those who played a higher score in the previous round."""
        return self.those(lambda card: card.floats[-1:] == UP)

    def upfloater_criteria(self, residents: int, lower: Sequence[int]) -> Sequence[Criterion]:
        others = sum(lower)
        worn = self.maximum_upfloaters
        always = (
            fewest_upfloaters("C5", residents, lower),
            highest_upfloaters("C6", residents, lower),
            fewest_clashes("C7", self.seekers, residents, others),
        )
        before_the_last_round = (
            Criterion(
                "C8",
                "fewest upfloaters who have had the maximum of upfloats",
                [Charge(residents, others & sum(worn.values()))],
                "such upfloater",
            ),
            Criterion(
                "C9",
                "fewest earlier upfloats of those who have had the maximum",
                [Charge(residents, others & group, times) for times, group in worn.items()],
                "earlier upfloat",
            ),
            Criterion(
                "C10",
                "fewest upfloaters who floated up in the previous round",
                [Charge(residents, others & self.just_upfloated)],
                "such upfloater",
            ),
        )
        return always if self.position.is_last_round else always + before_the_last_round

    def subgroups(self, bracket: int) -> tuple[list[int], list[int]]:
        """Art. 3.2.3 and 4.3.2: G1 by ARO and G2 by number. G1 is the White seekers."""
        players = list(members(bracket))
        if not bracket & self.have_played:
            return players[: len(players) // 2], players[len(players) // 2 :]
        white, black = self.seekers
        return self._by_aro(bracket & white), list(members(bracket & black))

    def _by_aro(self, players: int) -> list[int]:
        return sorted(members(players), key=lambda i: self.average_opponent(self.cards[i]))

    def pair_stage(self, residents: int, upfloaters: int) -> PairStage:
        bracket = residents | upfloaters
        first, second = self.subgroups(bracket)
        halves = [mask_of(first), mask_of(second)]
        criterion = fewest_clashes("C7", halves, bracket)
        if bracket and not bracket & self.have_played:
            criterion = criterion._replace(code="3.2", text="fewest pairs inside one half")
        ties = partial(self._shift_and_transpose, first, second)
        return PairStage(self.adjacent, bracket, bracket, [criterion], _ORDER, ties, presumed=1)

    def _shift_and_transpose(self, g1: list[int], g2: list[int], matchings: BestMatchings) -> None:
        """Art. 3.2.4 to 3.2.6. The smaller subgroup chooses its shifters first."""
        shifters = sum(_shifters(players, matchings) for players in sorted((g1, g2), key=len))
        opponents = mask_of(g2) ^ shifters
        for player in self._by_aro(mask_of(g1) ^ shifters):
            matchings.pair_first(player, opponents)

    def colours(self, one: Card, other: Card) -> tuple[Board, Rule]:
        """Art. 5: the Dutch rules, but for the preference of a player without a game."""
        higher, lower = sorted((one, other), key=self.rank)
        if higher.colours or lower.colours:
            higher, lower = _with_preference(higher), _with_preference(lower)
        colour, rule = allocate(higher, lower, self.position)
        return board_of(higher, lower, colour), Rule("5", rule.text)

    def facts(self, card: Card) -> list[str]:
        return [f"ARO {self.average_opponent(card)}", f"upfloats {card.floats.count(UP)}"]

    def list_of(self, card: Card, bracket: int) -> tuple[str, list[int]]:
        first, second = self.subgroups(bracket)
        if not bracket & self.have_played:
            return "by number", first + second
        if card.index in first:
            return "White seekers (the first subgroup) by ARO, lowest first", first
        return "Black seekers (the second subgroup) by number", second


def _shifters(players: Sequence[int], matchings: BestMatchings) -> int:
    """Art. 4.3: one player of each pair that must be made inside a subgroup."""
    subgroup, mates = mask_of(players), matchings.mates
    needed = sum((subgroup >> mates[player]) & 1 for player in players) // 2
    chosen = 0
    for player in _from_the_middle(players):
        if chosen.bit_count() == needed:
            break
        if matchings.prefer(player, subgroup ^ chosen):
            chosen |= 1 << player
    return chosen


def _from_the_middle(players: Sequence[int]) -> list[int]:
    """Art. 4.3.3: always the middle one of those left, or the earlier of two."""
    left = list(players)
    return [left.pop((len(left) - 1) // 2) for _ in players]


def _with_preference(card: Card) -> Card:
    if not card.colours:
        card = copy(card)
        card.preference = _MILD_BLACK
    return card


class Dubov(ByeFirstSystem):
    """The Dubov system."""

    name = "dubov"
    title = "FIDE Dubov system"
    code = "FIDE_DUBOV"
    rulebook = "C.04.4.1"
    renumbers_before_round = 4  # art. 1.2.2
    colour_rule = "C3"

    def round(self, position: Position) -> DubovRound:
        _require_ratings(position)
        return DubovRound(position, self)


def _require_ratings(position: Position) -> None:
    """Art. 1.1. An entrant who has never been paired does not need one yet."""
    involved = position.cards_in(position.present | position.arrived)
    if unrated := tuple(card.number for card in involved if not card.rating):
        shown = ", ".join(map(str, unrated[:10]))
        if len(unrated) > 10:
            shown += ", ..."
        message = f"the Dubov system needs a rating for every player; without one: {shown}"
        remedy = "Give each of them a provisional rating (C.04.4.1 art. 1.1)."
        finding = Finding("unrated", Severity.ERROR, message, remedy, players=unrated)
        raise InvalidInputError([finding])


DUBOV = Dubov()
