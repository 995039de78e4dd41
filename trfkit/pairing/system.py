"""What the rest of trfkit needs to know of a pairing system. No other code asks which one it is."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from trfkit.model.acceleration import Acceleration
from trfkit.model.errors import UsageError
from trfkit.model.finding import Finding
from trfkit.model.result import Board, Result
from trfkit.model.tournament import Tournament
from trfkit.pairing.position import Card, Position

# A pairing-allocated bye, a forfeit win, a full-point bye, or any unplayed round worth a win.
ByeBar: TypeAlias = Literal["bye", "forfeit-win", "full-bye", "unplayed-win"]
Score: TypeAlias = Literal["MP", "GP"]

SWISS_TIEBREAKS = ("PTS", "BH/C1", "BH", "SB", "DE", "WIN")
ROUND_ROBIN_TIEBREAKS = ("PTS", "DE", "WIN", "SB", "KS")
TEAM_TIEBREAKS = ("PTS", "MPvGP", "EDE", "EMGSB")


class System(ABC):
    """A way to pair a round. A subclass sets `name` and writes `pair`; the rest has defaults."""

    name: str  # as given to --system, with the edition if there are several
    title: str = ""  # in words; goes into record 092 with the name
    code: str = "CUSTOM_SWISS"  # record 192
    family: str = ""  # the name that its editions share, if it has several
    in_force_since: date | None = None
    rulebook: str = ""  # the text that it follows, as it is cited
    narrator: str = ""  # the key of the code that explains it, if any does

    round_robin = False  # a fixed schedule: everyone takes part, and whoever rests gets no bye
    teams = False  # the entrants are teams
    games_per_round = 1  # the rounds of the file that one pairing fills
    discretionary = False  # several pairings are right, so only a broken rule is a fault
    needs_cells = False  # past opponents by round, or their ratings: a snapshot will not do
    needs_total_rounds = False  # every round depends on the round count, not only the last
    informal = False  # entrants go by rating and not by number, and byes by an allowance
    keeps_team_mates_apart = False  # in an individual event
    renumbers_before_round = 0  # a rating corrected before this round changes the numbers

    colour_rule = ""  # the rule, if any, that keeps equal absolute preferences apart
    topscorers_exempt = False  # from that rule, in the last round
    rematch_rule = "C1"
    bye_rule = "C2"
    bye_barred_after: tuple[ByeBar, ...] | None = None  # None: only `may_take_bye` can tell
    bye_result = Result.PAIRING_BYE  # what is recorded for the one who has no opponent
    float_rules: tuple[str, ...] = ()  # against a downfloat as last round, and as two rounds ago

    primary: Score = (
        "MP"  # the score by which teams are paired: match points, or "GP" for game points
    )
    tiebreak_rules = "FIDE"  # whose definitions its tie-breaks follow, or "US Chess"

    @abstractmethod
    def pair(self, position: Position) -> list[Board]:
        """The boards in order, the bye last, or NoPairingError. Leaves the position as it is."""

    @cached_property
    def default_tiebreaks(self) -> tuple[str, ...]:
        """The ranking order of an event that states none."""
        if self.teams:
            return TEAM_TIEBREAKS
        return ROUND_ROBIN_TIEBREAKS if self.round_robin else SWISS_TIEBREAKS

    @cached_property
    def dialect(self) -> str:
        """The dialect of TRF in which its events are written unless another is asked for."""
        return "trf26" if self.teams else "xx"

    @cached_property
    def numbering(self) -> Literal["rating", "lot"]:
        """How the starting numbers are usually given."""
        return "lot" if self.round_robin else "rating"

    @cached_property
    def accelerable(self) -> bool:
        """Whether C.04.7 can apply: to a Swiss, and for teams only if match points come first."""
        return not self.round_robin and self.primary == "MP"

    def may_take_bye(self, card: Card) -> bool:
        """No second pairing-allocated bye, and none after an unplayed round worth a win."""
        return not card.byes and not card.unplayed_wins

    def past_floats(self, card: Card) -> tuple[str, str]:
        """The floats of last round and of two rounds ago, for a system with `float_rules`."""
        return "", ""

    def with_options(self, options: Mapping[str, object]) -> "System":
        """The system with these settings changed. An unknown one is an error that names it."""
        for key in options:
            raise UsageError(f"the system {self.name} has no option '{key}'")
        return self

    def for_event(self, tournament: Tournament) -> "System":
        """The system with the settings that the event declares, such as a number of cycles."""
        return self

    def for_round(self, position: Position) -> "System":
        """The system that pairs this round, for one that hands some rounds to another."""
        return self

    def swiss_round(self, position: Position) -> "SwissRound | None":
        """The round of those whom a schedule leaves to play a Swiss, if there are any."""
        return None

    def last_resort(self, position: Position) -> list[Board] | None:
        """The boards for a round without a legal pairing, if the rules provide for one."""
        return None

    def colours_by_lot(self, position: Position, board: Board) -> bool:
        """Whether either way round is right on this board."""
        return False

    def entrants(self, tournament: Tournament) -> Tournament:
        """The event as this system pairs it. For a team system, its players are the teams."""
        return tournament

    def doubts(self, tournament: Tournament) -> tuple[Finding, ...]:
        """Warnings of what is amiss in the way that an event of this system is recorded."""
        return ()

    def as_recorded(self, span: Acceleration) -> Acceleration:
        """Virtual points that are given in terms of `entrants`, as the event's file holds them."""
        if self.teams and self.primary == "MP":
            return replace(span, points=0, match_points=span.points)
        return span

    def fixed_rounds(self, entrants: int) -> int | None:
        """How many rounds the schedule has for a field of this size; None for a Swiss."""
        return None

    def sections(self, entrants: int) -> "list[Section]":
        """The parts of a field that play among themselves, if the system divides it."""
        return []

    def cycle_length(self, entrants: int) -> int | None:
        """After how many rounds the same entrants may meet again; None if that is not known."""
        return None


class Section(NamedTuple):
    """Those who play only each other, by their places in the starting order, from 1."""

    name: str
    seats: range
    round_robin: bool


class SwissRound(NamedTuple):
    """A position in which only the Swiss section takes part, and the system that pairs it."""

    position: Position
    system: System
