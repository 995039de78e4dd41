"""The FIDE Swiss Team Pairing System: C.04.6, in force since 1 February 2026."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from trfkit.matching.charges import Charge, Criterion
from trfkit.matching.graphs import members
from trfkit.matching.optimal import BestMatchings
from trfkit.model.declaration import Declaration
from trfkit.model.errors import InvalidInputError, UsageError
from trfkit.model.points import Points, short_points
from trfkit.model.result import Board, Colour, Result
from trfkit.model.tournament import Tournament
from trfkit.pairing.bye_first.procedure import ByeFirstSystem, UpfloatingRound, board_of
from trfkit.pairing.bye_first.stages import (
    PairStage,
    Rule,
    UpfloaterStage,
    fewest_clashes,
    fewest_upfloaters,
    highest_upfloaters,
)
from trfkit.pairing.colours import Strength
from trfkit.pairing.position import DOWN, UP, Card, Position
from trfkit.pairing.replay import inferred_initial_colour
from trfkit.pairing.team.colours import PreferenceType, allocate, side_of
from trfkit.pairing.team.matches import Score, team_view

_CODE = re.compile(r"FIDE_TEAM(?:_TYPE([AB]))?_(MP|GP)(_[MG]P)?")
_USUAL_CODE = "FIDE_TEAM_TYPEA_MP_GP"
_SCORE_WORDS = {"MP": "match points", "GP": "game points"}
_IDENTIFIER = Rule(
    "3.6",
    "the smallest numbers lead the pairs, and each in turn meets the smallest number possible",
)


class TeamRound(UpfloatingRound):
    """One round of a team Swiss."""

    bye_article = "3.4"
    completion_rule = "C3"
    precedence = "is the first team (art. 4.2)"
    upfloater_order = Rule("3.5", "upfloaters are taken by score, then by number")
    colours_are_absolute = False

    def __init__(self, position: Position, system: "TeamSwiss") -> None:
        super().__init__(position, system)
        self.system = system
        self.sides = [side_of(card, system.colours, position.is_last_round) for card in self.cards]
        self.seekers = self.wishes()
        self.insistent = self.those(lambda card: self.strength(card) is Strength.STRONG)
        self.floats_count = position.round < self.total_rounds - 1
        self.floaters = self.those(lambda card: card.floats[-1:] in (UP, DOWN))  # art. 1.5

    def wish(self, card: Card) -> Colour | None:
        return self.sides[card.index].wish

    def strength(self, card: Card) -> Strength:
        return self.sides[card.index].strength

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
        criteria = [fewest_clashes("C8", self.seekers, bracket)]
        if self.system.colours is PreferenceType.B:
            strong = fewest_clashes("C9", self.seekers, bracket & self.insistent)
            criteria.append(strong._replace(text="fewest pairs with the same strong preference"))
        if self.floats_count:
            text = "fewest opponents of upfloaters who floated in the previous round"
            charge = Charge(upfloaters, residents & self.floaters)
            criteria.append(Criterion("C10", text, [charge], "such opponent"))
        ties = partial(_smallest_identifier, bracket)
        return PairStage(self.adjacent, bracket, bracket, criteria, _IDENTIFIER, ties)

    def colours(self, one: Card, other: Card) -> tuple[Board, Rule]:
        first, second = sorted((one, other), key=self.rank)
        colour, rule = allocate(self.sides[first.index], self.sides[second.index], self.position)
        return board_of(first, second, colour), rule

    def rank(self, card: Card) -> tuple[int, ...]:
        """Art. 4.2: who is the first team. Virtual points do not count."""
        return -card.points, -_secondary(card) if self.system.secondary else 0, card.index

    def facts(self, card: Card) -> list[str]:
        other = _SCORE_WORDS["GP" if self.system.primary == "MP" else "MP"]
        floated = "floated" if self.floaters & card.bit else "did not float"
        facts = [f"{other} {short_points(_secondary(card))}", f"{floated} in the previous round"]
        return facts if card.cells else []

    def list_of(self, card: Card, bracket: int) -> tuple[str, list[int]]:
        return "by number", list(members(bracket))


def _secondary(card: Card) -> Points:
    return sum(cell.secondary for cell in card.cells)


def _after(index: int) -> int:
    """The set of everyone with a larger index."""
    return -1 << (index + 1)


def _smallest_identifier(bracket: int, matchings: BestMatchings) -> None:
    """Art. 3.6.2: first the top member of every pair, then their opponents in turn."""
    tops: list[int] = []
    for team in members(bracket):
        if 2 * len(tops) < bracket.bit_count() and matchings.prefer(team, bracket & _after(team)):
            tops.append(team)
    bottoms = bracket ^ sum(1 << team for team in tops)
    for team in tops:
        matchings.pair_first(team, bottoms)


@dataclass(frozen=True)
class TeamSwiss(ByeFirstSystem):
    """The team Swiss, with the settings of art. 1.2 and 1.7."""

    colours: PreferenceType = PreferenceType.A
    primary: Score = "MP"
    secondary: bool = True

    name = "team-swiss"
    rulebook = "C.04.6"
    teams = True
    bye_barred_after = ("bye", "forfeit-win", "full-bye")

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

    def may_take_bye(self, card: Card) -> bool:
        """C2 (art. 2.1.2), whatever those rounds were worth."""
        had_full_bye = any(cell.result is Result.FULL_BYE for cell in card.cells)
        return not (card.byes or card.forfeit_wins or had_full_bye)

    def entrants(self, tournament: Tournament) -> Tournament:
        if not tournament.teams:
            return tournament
        named = Declaration.of(tournament).acceleration
        if self.primary == "GP" and named and not tournament.accelerations:
            cause = f"{named.words} is for team events whose primary score is match points"
            raise InvalidInputError(cause, "Give the virtual points in 250.", tournament.file)
        view = _with_initial_colour(team_view(tournament, self.primary))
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


def _with_initial_colour(view: Tournament) -> Tournament:
    """Art. 4.3.1 goes by a team's own number, where the usual inference skips absentees."""
    if view.initial_colour is None:
        for team in view.players:
            if colour := team.cell(1).colour:
                drawn = colour if team.number % 2 else colour.opposite
                usual = drawn is inferred_initial_colour(view)
                return view if usual else replace(view, initial_colour=drawn)
    return view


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
