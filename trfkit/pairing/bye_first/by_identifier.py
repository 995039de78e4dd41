"""The procedure that the team Swiss (C.04.6) and the Double-Swiss (C.04.5) share, word for word.

The top score group takes upfloaters, and its pairing is the one with the smallest identifier.
"""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial

from trfkit.matching.charges import Charge, Criterion
from trfkit.matching.graphs import mask_of, members
from trfkit.matching.optimal import BestMatchings
from trfkit.model.result import Result
from trfkit.model.tournament import Tournament
from trfkit.pairing.bye_first.procedure import ByeFirstSystem, UpfloatingRound
from trfkit.pairing.bye_first.stages import (
    PairStage,
    Rule,
    UpfloaterStage,
    fewest_upfloaters,
    highest_upfloaters,
)
from trfkit.pairing.position import DOWN, UP, Card
from trfkit.pairing.replay import inferred_initial_colour

_IDENTIFIER = Rule(
    "3.6",
    "the smallest numbers lead the pairs, and each in turn meets the smallest number possible",
)


class IdentifierRound(UpfloatingRound):
    """One round. Colours never forbid a pair."""

    bye_article = "3.4"
    completion_rule = "C3"
    upfloater_order = Rule("3.5", "upfloaters are taken by score, then by number")
    colours_are_absolute = False

    last_rounds_without_floats: int  # how many rounds at the end take no account of floats
    opponents_criterion: str  # the code of the criterion on the upfloaters' opponents

    @abstractmethod
    def colour_criteria(self, bracket: int) -> list[Criterion]:
        """The criteria on colour preferences, which come before that on floats."""

    @cached_property
    def floaters(self) -> int:
        """Art. 1.5: those who played a different score in the previous round."""
        return self.those(lambda card: card.floats[-1:] in (UP, DOWN))

    @property
    def floats_count(self) -> bool:
        """Whether the criteria on floats apply in this round."""
        return self.position.round <= self.total_rounds - self.last_rounds_without_floats

    def upfloater_criteria(self, residents: int, lower: Sequence[int]) -> Sequence[Criterion]:
        criteria = [
            fewest_upfloaters("C4", residents, lower),
            highest_upfloaters("C5", residents, lower),
            Criterion(
                "C6",
                "the next score group needs no upfloater but for an odd number",
                [Charge(sum(lower[:1]), sum(lower[1:]))],
            ),
        ]
        if self.floats_count:
            text = "fewest upfloaters who floated in the previous round"
            charge = Charge(residents, sum(lower) & self.floaters)
            criteria.append(Criterion("C7", text, [charge], "such upfloater"))
        return criteria

    def choose_upfloaters(self, stage: UpfloaterStage) -> tuple[UpfloaterStage, int]:
        """Art. 2.3.3: C6 is met or not. If no set meets it, it does not tell them apart."""
        mates, next_group = stage.solve(), stage.criteria[2]
        if next_group.cost(mates) > 1:
            stage = replace(stage, criteria=[c for c in stage.criteria if c is not next_group])
            mates = stage.solve()
        return stage, stage.upfloaters(mates)

    def pair_stage(self, residents: int, upfloaters: int) -> PairStage:
        bracket = residents | upfloaters
        criteria = self.colour_criteria(bracket)
        if self.floats_count:
            text = "fewest opponents of upfloaters who floated in the previous round"
            charge = Charge(upfloaters, residents & self.floaters)
            criteria.append(Criterion(self.opponents_criterion, text, [charge], "such opponent"))
        ties = partial(smallest_identifier, bracket)
        return PairStage(self.adjacent, bracket, bracket, criteria, _IDENTIFIER, ties)

    def facts(self, card: Card) -> list[str]:
        floated = "floated" if self.floaters & card.bit else "did not float"
        return [f"{floated} in the previous round"] if card.cells else []

    def list_of(self, card: Card, bracket: int) -> tuple[str, list[int]]:
        return "by number", list(members(bracket))


class IdentifierSystem(ByeFirstSystem):
    """A system whose entrants play matches, and are paired by that procedure."""

    bye_barred_after = ("bye", "forfeit-win", "full-bye")

    def may_take_bye(self, card: Card) -> bool:
        """C2 (art. 2.1.2), whatever those rounds were worth."""
        had_full_bye = any(cell.result is Result.FULL_BYE for cell in card.cells)
        return not (card.byes or card.forfeit_wins or had_full_bye)


def smallest_identifier(bracket: int, matchings: BestMatchings) -> None:
    """Art. 3.6.2: first the top member of every pair, then their opponents in turn."""
    tops: list[int] = []
    later = bracket
    for entrant in members(bracket):
        later ^= 1 << entrant
        if 2 * len(tops) < bracket.bit_count() and matchings.prefer(entrant, later):
            tops.append(entrant)
    bottoms = bracket ^ mask_of(tops)
    for entrant in tops:
        matchings.pair_first(entrant, bottoms)


def with_initial_colour(view: Tournament) -> Tournament:
    """Art. 4.3.1 goes by an entrant's own number, where the usual inference skips absentees."""
    if view.initial_colour is None:
        for entrant in view.players:
            if colour := entrant.cell(1).colour:
                drawn = colour if entrant.number % 2 else colour.opposite
                usual = drawn is inferred_initial_colour(view)
                return view if usual else replace(view, initial_colour=drawn)
    return view
