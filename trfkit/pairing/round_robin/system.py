"""The systems with a fixed schedule. Seats are the entrants in order, present or not."""

import re
from abc import abstractmethod
from collections.abc import Container, Mapping
from copy import copy
from typing import Self

from trfkit.model.declaration import Declaration
from trfkit.model.errors import LimitError, NoPairingError, UsageError
from trfkit.model.limits import MAX_ROUNDS
from trfkit.model.result import Board, Result
from trfkit.model.tournament import Tournament
from trfkit.pairing.position import Position
from trfkit.pairing.round_robin import tables
from trfkit.pairing.system import System


class RoundRobin(System):
    """A table played `cycles` times, with the colours reversed in every second cycle."""

    narrator = "round_robin"
    round_robin = True
    bye_result = Result.ZERO_BYE
    words: str  # the title of a single cycle
    cycles = 1
    has_sides = False  # the order of the seats says who is on which side

    def __init__(self) -> None:
        self._label()

    @abstractmethod
    def table(self, players: int, round: int) -> tables.Pairs:
        """A round of the first cycle, by seat."""

    def cycle_length(self, entrants: int) -> int:
        """The rounds of one cycle."""
        return tables.cycle_length(entrants)

    def fixed_rounds(self, entrants: int) -> int:
        return self.cycles * self.cycle_length(entrants)

    def unscheduled(self, entrants: int) -> range:
        """The seats that have no part in the schedule."""
        return range(0)

    def remarks(self, entrants: int, rounds: Container[int]) -> list[str]:
        """What the tables of these rounds leave open."""
        return []

    def schedule(self, entrants: int, round: int) -> list[Board]:
        """Any round by seat, without those before it. Whoever rests comes last."""
        rounds = self.fixed_rounds(entrants)
        if not 1 <= round <= rounds:
            raise NoPairingError(
                f"there is no round {round}: the schedule for {entrants} ends with round {rounds}",
                "For more cycles, set the option 'cycles'.",
            )
        cycle, step = divmod(round - 1, self.cycle_length(entrants))
        pairs = self.table(entrants, self._table_round(entrants, cycle + 1, step + 1))
        boards = [Board(b, w) if cycle % 2 else Board(w, b) for w, b in pairs]
        games = [board for board in boards if max(board) <= entrants]
        return games + [Board(min(board), 0) for board in boards if max(board) > entrants]

    def pair(self, position: Position) -> list[Board]:
        if not position.cards:
            return []
        numbers = [0, *(card.number for card in position.cards)]
        by_seat = self.schedule(len(position.cards), position.round)
        return [Board(numbers[white], numbers[black]) for white, black in by_seat]

    def with_options(self, options: Mapping[str, object]) -> Self:
        super().with_options({key: options[key] for key in options if key != "cycles"})
        cycles = options.get("cycles", self.cycles)
        if type(cycles) is not int or cycles < 1:
            raise UsageError(f"'cycles' must be a whole number from 1, not {cycles!r}")
        if cycles > MAX_ROUNDS:
            raise LimitError(f"{cycles} cycles are past the limit of {MAX_ROUNDS} rounds")
        system = copy(self)
        system.cycles = cycles
        system._label()
        return system

    def for_event(self, tournament: Tournament) -> Self:
        """The cycles that 192 or 092 states, else those that the round count needs."""
        length = self.cycle_length(len(tournament.teams if self.teams else tournament.players))
        stated = Declaration.of(tournament).cycles
        planned = stated or -(-(tournament.total_rounds or 1) // length)
        return self.with_options({"cycles": max(planned, -(-tournament.rounds_paired // length))})

    def _table_round(self, entrants: int, cycle: int, round: int) -> int:
        return round

    def _label(self) -> None:
        """Put the settings into the title and the code, where `for_event` finds them again."""
        self.title = self.words if self.cycles == 1 else f"{self.words}, {self.cycles} cycles"
        self.code = "CUSTOM_TEAM_ROUNDROBIN" if self.teams else "CUSTOM_ROUNDROBIN"


class Berger(RoundRobin):
    """FIDE's tables (C.05 Annex 1).

    With `exchange` it is FIDE's double round robin: the last two rounds of the first cycle change
    places, so that nobody has one colour three times running.
    """

    name = "berger"
    words = "Berger round robin"
    rulebook = "C.05"
    exchange = False

    def table(self, players: int, round: int) -> tables.Pairs:
        return tables.berger(players, round)

    def with_options(self, options: Mapping[str, object]) -> Self:
        others = dict(options)
        exchange = others.pop("exchange", self.exchange and others.get("cycles", 2) == 2)
        if not isinstance(exchange, bool):
            raise UsageError(f"'exchange' must be true or false, not {exchange!r}")
        if exchange and others.setdefault("cycles", 2) != 2:
            raise UsageError("'exchange' is for a double round robin", "Set 'cycles' to 2.")
        system = super().with_options(others)
        system.exchange = exchange
        system._label()
        return system

    def for_event(self, tournament: Tournament) -> Self:
        system = super().for_event(tournament)
        return system.with_options({"exchange": system.cycles == 2 and self._exchanges(tournament)})

    def _exchanges(self, tournament: Tournament) -> bool:
        """As 192 or 092 says. Where they leave it open, as the event was played."""
        stated = Declaration.of(tournament)
        if not stated.cycles_in_code:
            stated = Declaration("", stated.description)
        if "fide team double" in stated.words:  # programs disagree on what this code means
            return self._played_with_exchange(tournament) is not False
        if re.search(r"\bfide double ?round", stated.words):
            return True
        if stated.cycles_in_code or stated.tag == self.name:
            return False
        return bool(self._played_with_exchange(tournament))

    def _played_with_exchange(self, tournament: Tournament) -> bool | None:
        """Whether seat 1 met its last opponent a round early. None before that round."""
        if self.teams and not tournament.teams:
            return None
        entrants = self.entrants(tournament).players
        length = tables.cycle_length(len(entrants))
        if length < 3 or tournament.rounds_paired < length - 1:
            return None
        return entrants[0].cell(length - 1).opponent == entrants[length - 1].number

    def _table_round(self, entrants: int, cycle: int, round: int) -> int:
        length = self.cycle_length(entrants)
        if self.exchange and cycle == 1 and length > 1 and round >= length - 1:
            return 2 * length - 1 - round
        return round

    def _label(self) -> None:
        super()._label()
        team = "TEAM_" if self.teams else ""
        if self.exchange:
            self.title = "FIDE double round robin"
            self.code = f"FIDE_{team}DOUBLEROUNDROBIN"
        elif self.cycles == 2:
            self.code = f"BERGER_{team}DOUBLEROUNDROBIN"
        elif self.cycles == 1:
            self.code = f"BERGER_{team}ROUNDROBIN"
        else:
            self.code = f"BERGER_{team}ROUNDROBIN_G{self.cycles}"


class Rutsch(RoundRobin):
    """The carousel of club blitz."""

    name = "rutsch"
    words = "Rutsch round robin"

    def table(self, players: int, round: int) -> tables.Pairs:
        return tables.rutsch(players, round)


class Crenshaw(RoundRobin):
    """The Crenshaw-Berger tables of US Chess."""

    name = "crenshaw"
    words = "Crenshaw round robin"

    def table(self, players: int, round: int) -> tables.Pairs:
        return tables.crenshaw(players, round)


BERGER = Berger()
RUTSCH = Rutsch()
CRENSHAW = Crenshaw()
