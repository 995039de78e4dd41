"""A round robin's schedule, made without a tournament."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from trfkit.model.errors import LimitError, UsageError
from trfkit.model.finding import Finding
from trfkit.model.limits import MAX_PLAYERS
from trfkit.model.player import Player
from trfkit.model.result import Board
from trfkit.pairing import registry
from trfkit.pairing.round_robin.scheveningen import SCHEVENINGEN
from trfkit.pairing.round_robin.system import RoundRobin

MAX_BOARDS = 1_000_000  # in one request; any single round is far below it


class Fixture(NamedTuple):
    """A game of the schedule. Whoever rests has `black` 0 and no board."""

    round: int
    board: int | None
    white: int
    black: int


@dataclass(frozen=True)
class Schedule:
    """The players by seat, and the boards of the rounds that were asked for.

    `seed` repeats the draw, if the seats were drawn by lot.
    """

    system: RoundRobin
    players: Sequence[Player]
    rounds: Mapping[int, Sequence[Board]]
    findings: tuple[Finding, ...] = ()
    seed: int | None = None

    @property
    def total_rounds(self) -> int:
        """The length of the whole event."""
        return self.system.fixed_rounds(len(self.players))

    @property
    def swiss(self) -> range:
        """The seats below the last quad, which play a Swiss and so have no schedule."""
        return self.system.unscheduled(len(self.players))

    @property
    def remarks(self) -> list[str]:
        """What a reader of these rounds should know beside the boards."""
        remarks = self.system.remarks(len(self.players), self.rounds.keys())
        if self.seed is not None:
            drawn = "; ".join(
                f"{seat.number} {seat.name} {seat.federation}".rstrip() for seat in self.players
            )
            remarks.append(f"The numbers were drawn by lot, with the seed {self.seed}: {drawn}.")
        return remarks

    def fixtures(self, round: int, player: int | None = None) -> Iterator[Fixture]:
        """A round's games and rest, or just those of one seat."""
        for board, (white, black) in enumerate(self.rounds[round], 1):
            if player in (None, white, black):
                yield Fixture(round, board if black else None, white, black)


def round_robin(name: str, options: Mapping[str, object]) -> RoundRobin:
    """The system of this name, which must have a fixed schedule."""
    system = SCHEVENINGEN if name.lower() == SCHEVENINGEN.name else registry.get(name)
    if not isinstance(system, RoundRobin):
        raise UsageError(
            f"the system {system.name} has no schedule: its pairings depend on the results",
            "Choose berger, rutsch, crenshaw, quads or scheveningen, or use 'trfkit pair'.",
        )
    return system.with_options(options)


def numbered_seats(players: int) -> list[Player]:
    """A field without names."""
    if players > MAX_PLAYERS:
        raise LimitError(f"{players:,} players are past the limit of {MAX_PLAYERS:,}")
    return [Player(seat) for seat in range(1, players + 1)]


def make_schedule(
    system: RoundRobin, players: Sequence[Player], rounds: range | None = None
) -> Schedule:
    """The schedule for these players, in seat order; by default every round of it."""
    size = len(players)
    if size < 2:
        raise UsageError("a schedule needs at least two players")
    last = system.fixed_rounds(size)
    wanted = range(1, last + 1) if rounds is None else rounds
    if not wanted or wanted[0] < 1 or wanted[-1] > last:
        raise UsageError(
            f"the schedule for {size} players has rounds 1 to {last}",
            "Choose among those, or ask for more cycles.",
        )
    if len(wanted) * (size // 2) > MAX_BOARDS:
        raise LimitError(
            f"{len(wanted):,} rounds of {size:,} are past the limit of {MAX_BOARDS:,} games",
            "Ask for fewer rounds at a time.",
        )
    schedule = Schedule(system, players, {round: system.schedule(size, round) for round in wanted})
    if len(schedule.swiss) == size:
        raise UsageError(
            f"{size} players do not fit into quads: they play a Swiss, which has no schedule",
            "Pair each round with 'trfkit pair', or choose the system crenshaw.",
        )
    return schedule
