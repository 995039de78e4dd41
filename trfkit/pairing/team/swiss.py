"""The FIDE Swiss Team Pairing System: C.04.6, in force since 1 February 2026."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from trfkit.matching.charges import Criterion
from trfkit.model.declaration import Declaration
from trfkit.model.errors import InvalidInputError, UsageError
from trfkit.model.points import Points, short_points
from trfkit.model.result import Board, Colour
from trfkit.model.tournament import Tournament
from trfkit.pairing.bye_first.by_identifier import (
    IdentifierRound,
    IdentifierSystem,
    with_initial_colour,
)
from trfkit.pairing.bye_first.procedure import board_of
from trfkit.pairing.bye_first.stages import (
    Rule,
    fewest_clashes,
)
from trfkit.pairing.colours import Strength
from trfkit.pairing.position import Card, Position
from trfkit.pairing.system import Score
from trfkit.pairing.team.colours import PreferenceType, allocate, side_of
from trfkit.pairing.team.matches import team_view

_CODE = re.compile(r"FIDE_TEAM(?:_TYPE([AB]))?_(MP|GP)(_[MG]P)?")
_USUAL_CODE = "FIDE_TEAM_TYPEA_MP_GP"
_SCORE_WORDS = {"MP": "match points", "GP": "game points"}


class TeamRound(IdentifierRound):
    """One round of a team Swiss."""

    precedence = "is the first team (art. 4.2)"
    last_rounds_without_floats = 2
    opponents_criterion = "C10"

    def __init__(self, position: Position, system: "TeamSwiss") -> None:
        super().__init__(position, system)
        self.system = system
        self.sides = [side_of(card, system.colours, position.is_last_round) for card in self.cards]
        self.seekers = self.wishes()
        self.insistent = self.those(lambda card: self.strength(card) is Strength.STRONG)

    def wish(self, card: Card) -> Colour | None:
        return self.sides[card.index].wish

    def strength(self, card: Card) -> Strength:
        return self.sides[card.index].strength

    def colour_criteria(self, bracket: int) -> list[Criterion]:
        criteria = [fewest_clashes("C8", self.seekers, bracket)]
        if self.system.colours is PreferenceType.B:
            strong = fewest_clashes("C9", self.seekers, bracket & self.insistent)
            criteria.append(strong._replace(text="fewest pairs with the same strong preference"))
        return criteria

    def colours(self, one: Card, other: Card) -> tuple[Board, Rule]:
        first, second = sorted((one, other), key=self.rank)
        colour, rule = allocate(self.sides[first.index], self.sides[second.index], self.position)
        return board_of(first, second, colour), rule

    def rank(self, card: Card) -> tuple[int, ...]:
        """Art. 4.2: who is the first team. Virtual points do not count."""
        return -card.points, (-_secondary(card) if self.system.secondary else 0), card.index

    def facts(self, card: Card) -> list[str]:
        other = _SCORE_WORDS["GP" if self.system.primary == "MP" else "MP"]
        secondary = f"{other} {short_points(_secondary(card))}"
        return [secondary, *super().facts(card)] if card.cells else []


def _secondary(card: Card) -> Points:
    return sum(cell.secondary for cell in card.cells)


@dataclass(frozen=True)
class TeamSwiss(IdentifierSystem):
    """The team Swiss, with the settings of art. 1.2 and 1.7."""

    colours: PreferenceType = PreferenceType.A
    primary: Score = "MP"
    secondary: bool = True

    name = "team-swiss"
    rulebook = "C.04.6"
    teams = True

    def __post_init__(self) -> None:
        """Put the settings into the code and the title, where `for_event` finds them again."""
        kind = "" if self.colours is PreferenceType.NONE else f"_TYPE{self.colours.upper()}"
        code = f"FIDE_TEAM{kind}_{self.primary}"
        if self.secondary:
            code += "_GP" if self.primary == "MP" else "_MP"
        title = "FIDE team Swiss" if code == _USUAL_CODE else f"FIDE team Swiss ({code})"
        object.__setattr__(self, "code", code)
        object.__setattr__(self, "title", title)

    def round(self, position: Position) -> TeamRound:
        return TeamRound(position, self)

    def entrants(self, tournament: Tournament) -> Tournament:
        if not tournament.teams:
            return tournament
        named = Declaration.of(tournament).acceleration
        if self.primary == "GP" and named and not tournament.accelerations:
            cause = f"{named.words} is for team events whose primary score is match points"
            raise InvalidInputError(cause, "Give the virtual points in 250.", tournament.file)
        view = with_initial_colour(team_view(tournament, self.primary))
        return _with_secondary_bonuses(view, tournament, self.primary)

    def for_event(self, tournament: Tournament) -> "TeamSwiss":
        stated = _CODE.search(Declaration.of(tournament).plain_code)
        if not stated:
            return self
        colours = PreferenceType((stated[1] or "none").lower())
        primary: Score = "MP" if stated[2] == "MP" else "GP"
        return replace(self, colours=colours, primary=primary, secondary=bool(stated[3]))

    def with_options(self, options: Mapping[str, object]) -> "TeamSwiss":
        others = dict(options)
        colours = _one_of(others, "colours", self.colours, *PreferenceType)
        primary = _one_of(others, "primary", self.primary, "mp", "gp")
        secondary = _one_of(others, "secondary", self.secondary, "true", "false")
        super().with_options(others)
        score: Score = "MP" if primary == "mp" else "GP"
        return replace(
            self, colours=PreferenceType(colours), primary=score, secondary=secondary == "true"
        )


def _one_of(options: dict[str, object], key: str, default: object, *allowed: str) -> str:
    value = options.pop(key, default)
    if (word := str(value).lower()) not in allowed:
        raise UsageError(f"'{key}' cannot be {value!r}", f"Choose one of: {', '.join(allowed)}.")
    return word


def _with_secondary_bonuses(view: Tournament, event: Tournament, primary: Score) -> Tournament:
    """Art. 4.2.2 compares whole scores, and a card knows the secondary one only by its cells."""
    for item in event.adjustments:
        if not item.result and (round := max(item.round, 1)) <= view.rounds_paired:
            bonus = item.points if primary == "MP" else item.match_points
            cells = {t.number: t.cell(round) for t in view.players if item.covers(t.number)}
            changed = {n: c._replace(secondary=c.secondary + bonus) for n, c in cells.items()}
            view = view.with_cells(round, changed)
    return view


TEAM_SWISS = TeamSwiss()
