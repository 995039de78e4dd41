"""Every entrant's rounds as the tie-breaks see them, and the series that several of them share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import NamedTuple, TypeAlias

from trfkit.model.declaration import Structure
from trfkit.model.points import Points
from trfkit.model.result import DRAWS, FORFEITS, PLAYED, WINS, Cell, Colour, Result
from trfkit.model.tournament import Tournament
from trfkit.pairing.system import System
from trfkit.standings.editions import VIRTUAL_OPPONENT
from trfkit.standings.terms import Group, Modifiers, Value, Working

_REQUESTED = frozenset({Result.HALF_BYE, Result.ZERO_BYE})
_VOLUNTARY = _REQUESTED | {Result.FORFEIT_LOSS}
# Without an opponent, any result is the bye of the same worth.
_AS_BYE = {
    **dict.fromkeys(Result, Result.ZERO_BYE),
    **dict.fromkeys([*WINS, Result.FULL_BYE], Result.FULL_BYE),
    **dict.fromkeys([*DRAWS, Result.HALF_BYE], Result.HALF_BYE),
    **dict.fromkeys([Result.FORFEIT_WIN, Result.PAIRING_BYE], Result.PAIRING_BYE),
}


@dataclass(slots=True)
class Entry:
    """One round of one entrant. `opponent` is 0 for a bye, and only then."""

    round: int
    opponent: int
    colour: Colour | None
    result: Result
    points: Points

    @property
    def played(self) -> bool:
        """A game over the board."""
        return self.result in PLAYED

    @property
    def pending(self) -> bool:
        """Paired, with no result yet."""
        return self.result is Result.BLANK

    @property
    def open(self) -> bool:
        """In progress or adjourned: the result is still to come."""
        return self.result is Result.BLANK or self.result is Result.ADJOURNED

    @property
    def forfeited(self) -> bool:
        """Won or lost by forfeit."""
        return self.result in FORFEITS

    @property
    def voluntary(self) -> bool:
        """C.07 art. 16.1: a requested bye or a forfeit loss."""
        return self.result in _VOLUNTARY


class Completed(NamedTuple):
    """How many of the scheduled games a player completed, before leaving for good."""

    games: int
    scheduled: int
    left_before: int  # the first round missed


Measure: TypeAlias = Callable[["Ledger", int, Modifiers], Working]


@dataclass(frozen=True)
class Ledger:
    """The first `rounds` rounds of an event, on one score. Entrants are known by starting number.

    In a team event `event` is the view in which the players are the teams. The games of those who
    `left_early` are struck from `entries`; `with_every_game` is the ledger from before that.
    """

    event: Tournament
    rounds: int
    entries: Mapping[int, Sequence[Entry]]
    edition: int
    round_robin: bool
    system: System | None = field(default=None, repr=False, compare=False)
    teams: "TeamLedgers | None" = field(default=None, repr=False, compare=False)
    left_early: Mapping[int, Completed] = field(default_factory=dict)
    with_every_game: "Ledger | None" = field(default=None, repr=False, compare=False)
    structure: Structure | None = None

    @classmethod
    def of(
        cls, event: Tournament, rounds: int, edition: int, round_robin: bool, system: System | None
    ) -> "Ledger":
        """Take the rounds from an event."""
        entries: dict[int, list[Entry]] = {player.number: [] for player in event.players}
        for round in range(1, rounds + 1):
            for row, cell in zip(entries.values(), event.column(round)):
                row.append(_entry(round, cell, event.scoring.points(cell)))
        return cls(event, rounds, entries, edition, round_robin, system)

    def __getstate__(self) -> dict[str, object]:
        """Without what is cached, some of which is keyed by functions that cannot be pickled."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @property
    def win(self) -> Points:
        """What a win is worth."""
        return self.event.scoring.win

    @property
    def draw(self) -> Points:
        """What a draw is worth."""
        return self.event.scoring.draw

    @property
    def has_matches(self) -> bool:
        """Whether a round is several games: on a team's boards, or between the same two."""
        return self.teams is not None or (
            self.system is not None and self.system.games_per_round > 1
        )

    @property
    def follows_us_chess(self) -> bool:
        """Whether the event's system takes its tie-breaks from US Chess."""
        return self.system is not None and self.system.tiebreak_rules == "US Chess"

    @property
    def first_groups(self) -> list[Group]:
        """The order before any score is looked at: those who left early come last."""
        counted = sorted(self.entries.keys() - self.left_early.keys())
        return [counted, sorted(self.left_early)] if self.left_early else [counted]

    @cached_property
    def scores(self) -> dict[int, Points]:
        """The real scores, with bonuses and penalties."""
        return {
            number: sum([entry.points for entry in row]) + self.event.bonus(number, self.rounds)
            for number, row in self.entries.items()
        }

    @cached_property
    def adjusted(self) -> dict[int, Points]:
        """Art. 16.3: for the opponents' sake, a bye with no real round after it is a draw."""
        adjusted = dict(self.scores)
        if not self.round_robin:
            for number, row in self.entries.items():
                for entry in reversed(row):
                    if not entry.voluntary:
                        break
                    if entry.result in _REQUESTED:
                        adjusted[number] += self.draw - entry.points
        return adjusted

    @cached_property
    def unplayed_as_draws(self) -> dict[int, Points]:
        """What opponents count by US Chess and the older C.07: any unplayed round is a draw."""
        if self.round_robin:
            return self.scores
        return {
            number: self.scores[number]
            + sum(self.draw - entry.points for entry in row if not (entry.played or entry.pending))
            for number, row in self.entries.items()
        }

    def adjusted_by(self, edition: int) -> dict[int, Points]:
        """The scores that opponents count, by an edition of C.07."""
        return self.unplayed_as_draws if edition == VIRTUAL_OPPONENT else self.adjusted

    @cached_property
    def fore(self) -> "Ledger":
        """Art. 8.3: as if every pairing of the last round were drawn. Before it, no change."""
        if not self.rounds or self.rounds < (self.event.total_rounds or self.event.rounds_paired):
            return self
        entries = {
            number: [*row[:-1], replace(row[-1], result=Result.DRAW, points=self.draw)]
            if row[-1].opponent
            else row
            for number, row in self.entries.items()
        }
        return replace(self, entries=entries)

    @cached_property
    def most_pairings(self) -> int:
        """The rounds of a round robin, less those in which each player rests."""
        return max(sum(entry.opponent != 0 for entry in row) for row in self.entries.values())

    @cached_property
    def ratings(self) -> dict[int, int]:
        """FIDE's, unless record 172 has the event go by national ones. 0 is unrated."""
        return {player.number: self.event.rating_of(player) for player in self.event.players}

    @cached_property
    def has_unrated(self) -> bool:
        """Whether anybody who is counted lacks a rating."""
        return any(not rating and no not in self.left_early for no, rating in self.ratings.items())

    def named(self, number: int) -> str:
        """An entrant as a message names one."""
        name = self.event.by_number[number].name
        return f"{name} ({number})" if name else f"{'team' if self.teams else 'player'} {number}"

    def games(self, number: int) -> list[Entry]:
        """An entrant's games over the board."""
        return [entry for entry in self.entries[number] if entry.result in PLAYED]

    def on(self, score: str) -> "Ledger":
        """The same rounds counted in a team's `MP` or `GP`; in this ledger's score if empty."""
        return self.teams.by_score[score] if score and self.teams else self

    def value(self, measure: Measure, number: int, modifiers: Modifiers) -> Value:
        """A tie-break's value, kept because each opponent's average asks for it again."""
        key = measure, number, modifiers
        if key not in self._values:
            self._values[key] = measure(self, number, modifiers).value
        return self._values[key]

    @cached_property
    def _values(self) -> dict[tuple[Measure, int, Modifiers], Value]:
        return {}


@dataclass(frozen=True)
class TeamLedgers:
    """What a team event has more: two scores, and each team's game points by board."""

    primary: str
    by_score: dict[str, Ledger]
    board_points: Mapping[int, Sequence[Points]]

    @property
    def secondary(self) -> str:
        """The score that is not the primary one."""
        return "GP" if self.primary == "MP" else "MP"


def _entry(round: int, cell: Cell, points: Points) -> Entry:
    result = cell.result if cell.opponent else _AS_BYE[cell.result]
    return Entry(round, cell.opponent, cell.colour, result, points)
