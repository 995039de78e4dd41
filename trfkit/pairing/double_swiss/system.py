"""C.04.5, in force since 1 February 2026: the team procedure, without colour preferences."""

from collections.abc import Callable
from dataclasses import replace

from trfkit.matching.charges import Criterion
from trfkit.model.acceleration import Acceleration
from trfkit.model.finding import Finding
from trfkit.model.result import BLACK, WHITE, Board, Colour
from trfkit.model.tournament import Tournament
from trfkit.pairing.bye_first.by_identifier import (
    IdentifierRound,
    IdentifierSystem,
    with_initial_colour,
)
from trfkit.pairing.bye_first.procedure import board_of
from trfkit.pairing.bye_first.stages import Rule
from trfkit.pairing.colours import Strength
from trfkit.pairing.double_swiss.matches import (
    GAMES,
    irregularities,
    match_view,
)
from trfkit.pairing.position import Card, Position


def colours_had(card: Card) -> list[Colour]:
    """Art. 1.6: the colour in game 1 of each match in which a game was really played."""
    return [cell.colour for cell in card.cells if cell.colour and cell.played and cell.secondary]


# Each rule gives the higher-ranked player's colour in game 1, or None if it does not decide.


def _white_to_fewer_whites(higher: list[Colour], lower: list[Colour]) -> Colour | None:
    gap = higher.count(WHITE) - lower.count(WHITE)
    if not gap:
        return None
    return WHITE if gap < 0 else BLACK


def _alternate_from_last_difference(higher: list[Colour], lower: list[Colour]) -> Colour | None:
    walked = zip(reversed(higher), reversed(lower))
    return next((theirs for own, theirs in walked if own is not theirs), None)


def _alternate_higher(higher: list[Colour], lower: list[Colour]) -> Colour | None:
    return higher[-1].opposite if higher else None


def _alternate_lower(higher: list[Colour], lower: list[Colour]) -> Colour | None:
    return lower[-1]


_BY_INITIAL_COLOUR = Rule(
    "4.3.1", "the higher-ranked has the initial colour if their number is odd"
)
COLOUR_RULES: tuple[tuple[Rule, Callable[[list[Colour], list[Colour]], Colour | None]], ...] = (
    (Rule("4.3.2", "White goes to the one who has had it less often"), _white_to_fewer_whites),
    (
        Rule("4.3.3", "colours alternate from the last time that they differed"),
        _alternate_from_last_difference,
    ),
    (Rule("4.3.4", "the higher-ranked alternates from their last match"), _alternate_higher),
    (Rule("4.3.5", "the lower-ranked alternates from their last match"), _alternate_lower),
)


class DoubleSwissRound(IdentifierRound):
    """One round of matches. A board's `white` has White in game 1, and Black in game 2."""

    last_rounds_without_floats = 1
    opponents_criterion = "C8"

    def wish(self, card: Card) -> None:
        return None

    def strength(self, card: Card) -> Strength:
        return Strength.NONE

    def colour_criteria(self, bracket: int) -> list[Criterion]:
        return []

    def colours(self, one: Card, other: Card) -> tuple[Board, Rule]:
        higher, lower = sorted((one, other), key=self.rank)
        had = colours_had(higher), colours_had(lower)
        if not any(had):
            initial = self.position.initial_colour
            colour = initial if higher.number % 2 else initial.opposite
            return board_of(higher, lower, colour), _BY_INITIAL_COLOUR
        for rule, decide in COLOUR_RULES:
            if decided := decide(*had):
                return board_of(higher, lower, decided), rule
        raise AssertionError("the last rule always decides")


class DoubleSwiss(IdentifierSystem):
    """The Double-Swiss system. Its rounds are matches, each of which is two rounds of the file."""

    name = "double-swiss"
    title = "FIDE Double-Swiss"
    code = "FIDE_DOUBLESWISS"
    rulebook = "C.04.5"
    games_per_round = GAMES

    def round(self, position: Position) -> DoubleSwissRound:
        return DoubleSwissRound(position, self)

    def entrants(self, tournament: Tournament) -> Tournament:
        return with_initial_colour(match_view(tournament))

    def as_recorded(self, span: Acceleration) -> Acceleration:
        first, last = GAMES * span.first_round - 1, GAMES * span.last_round
        return replace(span, first_round=first, last_round=last)

    def doubts(self, tournament: Tournament) -> tuple[Finding, ...]:
        return tuple(irregularities(tournament))


DOUBLE_SWISS = DoubleSwiss()
