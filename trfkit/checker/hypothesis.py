"""A guess at what a file does not tell, and the replays that put guesses to the test."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property
from math import inf, log2
from typing import NamedTuple, TypeAlias

from trfkit.checker.budget import Budget
from trfkit.checker.comparison import Departure, departure_in
from trfkit.checker.hand_made import MOST_BY_HAND
from trfkit.model.tournament import Tournament
from trfkit.pairing.system import System

# What a hypothesis assumes has a price, in the same unit as one board that was made by hand.
BOARD = 10

Amendment: TypeAlias = Callable[[Tournament], Tournament]


def _unchanged(event: Tournament) -> Tournament:
    return event


class Span(Enum):
    """For which of its rounds a hypothesis may hold."""

    ALL = "all"
    UNTIL = "from the first to any"
    PART = "all, or those before or after any point"


@dataclass(frozen=True, eq=False)
class Hypothesis:
    """The event as it may have been paired in some `rounds` (None: all), or by another `system`.

    It is dropped unless it improves one of its `probes` (none: the first two rounds that differ).
    `record` writes into a file what held for only some rounds, if a TRF can say that.
    """

    rule: str
    wording: str
    remedy: str
    price: int
    amend: Amendment = _unchanged
    system: System | None = None
    rounds: range | None = None
    span: Span = Span.ALL
    probes: Sequence[int] = ()
    record: Callable[[Tournament, range], Tournament] | None = None
    setting: str = ""
    round: int | None = None
    players: tuple[int, ...] = ()

    def holds_in(self, round: int) -> bool:
        """Whether the round was paired this way."""
        return self.rounds is None or round in self.rounds


Story: TypeAlias = tuple[Hypothesis, ...]
Assumptions: TypeAlias = tuple[tuple[Amendment, System | None], ...]


class Setup(NamedTuple):
    """An event under some assumptions, its system, and the event as that system pairs it."""

    event: Tournament
    system: System
    view: Tournament


def assumptions(story: Story, round: int) -> Assumptions:
    """What a story assumes of one round. Stories that agree in this give the same round."""
    return tuple((each.amend, each.system) for each in story if each.holds_in(round))


def misfit(departure: Departure | None) -> int:
    """How far a round is from the prescribed one. One change can shift many boards, so each
    doubling of their number counts alike. The right pair with other colours counts half."""
    if departure is None:
        return 0
    due = set(departure.prescribed)
    halves = sum(1 if board[::-1] in due else 2 for board in departure.recorded)
    return round(BOARD * log2(max(halves, 2)))


class Replays:
    """The rounds of an event under any story. Each is paired once, at the budget's expense."""

    def __init__(
        self,
        event: Tournament,
        system: System,
        budget: Budget,
        compared: Mapping[int, Departure | None],
    ) -> None:
        self.event, self.system, self.budget = event, system, budget
        self._setups: dict[Assumptions, Setup] = {}
        self._departures: dict[tuple[Assumptions, int], Departure | None] = {}
        view = self.setup(()).view
        self.entrants = len(view.players)
        self.rounds = range(1, view.rounds_paired + 1)
        for round in self.rounds:
            known = compared[round] if round in compared else departure_in(view, system, round)
            self._departures[(), round] = known

    def setup(self, assumed: Assumptions) -> Setup:
        """The event with these amendments, under the last of these systems."""
        if assumed not in self._setups:
            event, system = self.event, self.system
            for amend, other in assumed:
                event, system = amend(event), other or system
            view = system.entrants(event)
            if view.total_rounds is None:
                view = replace(view, total_rounds=view.rounds_paired)
            self._setups[assumed] = Setup(event, system, view)
        return self._setups[assumed]

    def departure(self, story: Story, round: int) -> Departure | None:
        """What differs in a round under a story; None if nothing does."""
        key = assumptions(story, round), round
        if key not in self._departures:
            self.budget.spend(self.entrants)
            try:
                _, system, view = self.setup(key[0])
                self._departures[key] = departure_in(view, system, round)
            except Exception:  # a guess may be nonsense to its system, and must not cost the report
                self._departures[key] = Departure.of_nonsense(self.entrants)
        return self._departures[key]


class Case:
    """What a story leaves to explain. Rounds that the file itself explains are `excused`."""

    def __init__(self, replays: Replays, story: Story, excused: Sequence[int]) -> None:
        self.replays, self.story = replays, story
        self.at_stake: float = inf  # a hypothesis with this price cannot pay, whatever it explains
        rounds = [round for round in replays.rounds if round not in excused]
        found = {round: replays.departure(story, round) for round in rounds}
        self.departures = {round: departure for round, departure in found.items() if departure}
        self.differing = tuple(self.departures)
        self.settled = tuple(round for round in rounds if not found[round])
        throughout = tuple((each.amend, each.system) for each in story if each.rounds is None)
        self.event, self.system, self.view = replays.setup(throughout)

    @cached_property
    def hopeful(self) -> tuple[int, ...]:
        """The differing rounds that a small amendment could put right.

        It cannot where many boards are illegal or have the wrong colours. If most rounds are like
        that, the event was not paired by this system, and no round is worth the search.
        """
        departures = self.departures.items()
        hopeful = [round for round, each in departures if len(each.certain) <= MOST_BY_HAND]
        hopeless = len(departures) - len(hopeful)
        return () if 2 * hopeless > len(self.replays.rounds) else tuple(hopeful)

    @property
    def pairs_players(self) -> bool:
        """Whether a board is one game of two players, so that their own records can be amended."""
        return not self.system.teams and self.system.games_per_round == 1

    def setup(self, round: int) -> Setup:
        """The event as the story has it in one round."""
        return self.replays.setup(assumptions(self.story, round))

    def misfit_with(self, hypothesis: Hypothesis, round: int) -> int:
        """The misfit of a round if the story had one more hypothesis."""
        return misfit(self.replays.departure((*self.story, hypothesis), round))

    def assumes(self, rule: str) -> bool:
        """Whether the story already has a hypothesis of this kind."""
        return any(hypothesis.rule == rule for hypothesis in self.story)


Kind: TypeAlias = Callable[[Case], Iterator[Hypothesis]]


def with_settings(**values: object) -> Amendment:
    """The amendment that gives fields of the event these values."""
    return lambda event: replace(event, **values)  # type: ignore[arg-type]


def in_order(numbers: Sequence[int]) -> Amendment:
    """The amendment that ranks the players in this order, and leaves them their numbers."""

    def amend(event: Tournament) -> Tournament:
        players = tuple(event.by_number[number] for number in numbers)
        return replace(event, players=players, pair_by_position=True)

    return amend
