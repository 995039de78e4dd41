"""A tournament as it stands: its entrants, their rounds, and the settings that bear on pairing."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import zip_longest
from typing import Protocol

from trfkit.model.acceleration import Acceleration
from trfkit.model.declaration import Declaration
from trfkit.model.finding import Finding
from trfkit.model.limits import MAX_ROUNDS
from trfkit.model.player import Player
from trfkit.model.points import STANDARD, Points, Scoring
from trfkit.model.result import ABSENT, DRAWS, EMPTY, LOSSES, WINS, Cell, Colour, Result
from trfkit.model.team import ForfeitedMatch, LineUp, MatchScoring, Team, TeamByes

RANKING_METHODS = ("FIDE", "NRO", "FIDON", "NIDOF", "HBFN", "LBFN", "OTHER")  # of record 172


@dataclass(frozen=True, slots=True)
class Forbidden:
    """No two of these entrants may meet in these rounds. No `last_round` means to the end."""

    numbers: tuple[int, ...]
    first_round: int = 1
    last_round: int | None = None


@dataclass(frozen=True, slots=True)
class RequestedBye:
    """A bye or an absence (`F`, `H`, `Z`) apart from the cells. In a team event, a team's."""

    round: int
    number: int
    result: Result


@dataclass(frozen=True, slots=True)
class Adjustment:
    """Points out of the ordinary, for these entrants (none: all) in this round (0: all).

    With a `result` they replace that result's value. Without, they are a bonus or a penalty.
    """

    points: Points
    round: int = 0
    numbers: tuple[int, ...] = ()
    result: Result | None = None
    match_points: Points = 0

    def covers(self, number: int) -> bool:
        """Whether it is meant for this entrant."""
        return not self.numbers or number in self.numbers

    def revalues(self, cell: Cell) -> bool:
        """Whether it is meant for this result. `W`, `D` and `L` stand for any played game."""
        alike = next((kind for kind in (WINS, DRAWS, LOSSES) if self.result in kind), ())
        return cell.result is self.result or cell.result in alike


@dataclass(frozen=True, slots=True)
class Correction:
    """A player's result in `round` was `old` when the rounds up to `last_round` were paired.

    With a `last_round` of MAX_ROUNDS it is for rating only: `old` holds for ranks too (C.04.2 4.3).
    """

    round: int
    number: int
    old: Result
    last_round: int

    @property
    def for_rating_only(self) -> bool:
        """Whether the old result holds for all pairings, and for the ranks."""
        return self.last_round == MAX_ROUNDS

    def applied_to(self, cell: Cell) -> Cell:
        """The cell as it was before the correction."""
        return cell._replace(result=self.old)


class Source(Protocol):
    """Where a tournament was read from."""

    @property
    def file(self) -> str:
        """The name to show in messages."""

    @property
    def findings(self) -> tuple[Finding, ...]:
        """What the reader repaired or doubted."""

    def locate(self, finding: Finding) -> Finding:
        """The finding with the file, and the line and text of its first player, filled in."""


@dataclass(frozen=True)
class Tournament:
    """An event, immutable. `players` are in pairing order, which is that of their numbers
    unless `pair_by_position` is set. Dates, `description` (092) and `code` (192) are text.
    `tiebreaks` is the whole ranking order, `PTS` included. `notes` are the arbiter's comments.
    `ranking_method` says how the national ratings of `rating_federation` went into the seeding.
    `findings` are the doubts of the edit, such as `add_player`, that returned the event.
    """

    players: tuple[Player, ...] = ()
    name: str = ""
    city: str = ""
    federation: str = ""
    start_date: str = ""
    end_date: str = ""
    round_dates: tuple[str, ...] = ()
    chief_arbiter: str = ""
    deputy_arbiters: tuple[str, ...] = ()
    time_control: str = ""
    time_code: str = ""
    program: str = ""
    description: str = ""
    code: str = ""
    total_rounds: int | None = None
    initial_colour: Colour | None = None
    pair_by_position: bool = False
    scoring: Scoring = STANDARD
    tiebreaks: tuple[str, ...] = ()
    accelerations: tuple[Acceleration, ...] = ()
    forbidden: tuple[Forbidden, ...] = ()
    requested_byes: tuple[RequestedBye, ...] = ()
    adjustments: tuple[Adjustment, ...] = ()
    corrections: tuple[Correction, ...] = ()
    notes: tuple[str, ...] = ()
    teams: tuple[Team, ...] = ()
    board_colours: tuple[Colour, ...] = ()
    match_scoring: MatchScoring = field(default_factory=MatchScoring)
    team_byes: TeamByes | None = None
    line_ups: tuple[LineUp, ...] = ()
    forfeited_matches: tuple[ForfeitedMatch, ...] = ()
    rating_federation: str = ""
    ranking_method: str = ""
    source: Source | None = field(default=None, compare=False, repr=False)
    findings: tuple[Finding, ...] = field(default=(), compare=False, repr=False)
    first_board: int = 1  # where sections share a hall, their boards are numbered on

    @cached_property
    def by_number(self) -> Mapping[int, Player]:
        """The players by starting number."""
        return {player.number: player for player in self.players}

    @cached_property
    def rounds_paired(self) -> int:
        """The last round in which anybody has an opponent. The next round is the one after it."""
        last = 0
        for player in self.players:
            for round in range(len(player.cells), last, -1):
                if player.cells[round - 1].opponent:
                    last = round
                    break
        return last

    @cached_property
    def _byes_by_round(self) -> dict[int, dict[int, Cell]]:
        byes: dict[int, dict[int, Cell]] = {}
        for bye in () if self.is_team_event else self.requested_byes:
            byes.setdefault(bye.round, {})[bye.number] = Cell(0, None, bye.result)
        return byes

    @cached_property
    def _columns(self) -> list[tuple[Cell, ...]]:
        return list(zip_longest(*[player.cells for player in self.players], fillvalue=EMPTY))

    def entered(self, round: int) -> list[Cell]:
        """Every player's cell in a round. A requested bye fills an empty one, or one with `Z`."""
        columns = self._columns
        cells = (
            list(columns[round - 1]) if 0 < round <= len(columns) else [EMPTY] * len(self.players)
        )
        if self.requested_byes and (byes := self._byes_by_round.get(round)):
            return [
                byes.get(player.number, cell) if cell in (EMPTY, ABSENT) else cell
                for player, cell in zip(self.players, cells)
            ]
        return cells

    def column(self, round: int) -> list[Cell]:
        """The cells entered for a round, with the values that adjustments give to results."""
        cells = self.entered(round)
        if not self.adjustments or self.is_team_event:
            return cells
        by_number = dict(zip(self.by_number, cells))
        for adjustment in self.adjustments:
            if adjustment.result and adjustment.round in (0, round):
                for number in adjustment.numbers or self.by_number:
                    if number in by_number and adjustment.revalues(by_number[number]):
                        by_number[number] = by_number[number]._replace(points=adjustment.points)
        return list(by_number.values())

    @cached_property
    def _bonuses(self) -> dict[int, list[Adjustment]]:
        """By starting number; those for everyone are under 0."""
        bonuses: dict[int, list[Adjustment]] = {}
        for adjustment in self.adjustments:
            if not adjustment.result and not self.is_team_event:
                for number in set(adjustment.numbers) or (0,):
                    bonuses.setdefault(number, []).append(adjustment)
        return bonuses

    def bonus(self, number: int, after_round: int) -> Points:
        """Bonuses less penalties once a round is over. One without a round always counts."""
        if not self.adjustments:
            return 0
        own = self._bonuses.get(number, []) + self._bonuses.get(0, [])
        return sum(item.points for item in own if item.round <= after_round)

    def points(self, after_round: int | None = None) -> dict[int, Points]:
        """Each player's points after a round; by default, after the last one paired."""
        last = self.rounds_paired if after_round is None else after_round
        totals = {player.number: self.bonus(player.number, last) for player in self.players}
        for round in range(1, last + 1):
            for number, cell in zip(totals, self.column(round)):
                totals[number] += self.scoring.points(cell)
        return totals

    @cached_property
    def is_team_event(self) -> bool:
        """Whether teams meet teams. Players of an individual event may be listed in teams too."""
        declared = Declaration.of(self)
        if declared.teams is not None:
            return declared.teams
        if len(self.teams) < 2:
            return not self.teams and declared.opens_with_teams
        for_matches = self.board_colours or self.team_byes or self.line_ups
        return bool(for_matches or self.forfeited_matches) or self._teams_meet_teams()

    def _teams_meet_teams(self) -> bool:
        says_so = Declaration.of(self).mentions_teams
        team_of = {member: team.number for team in self.teams for member in team.members}
        rivals: dict[tuple[int, int], int] = {}
        games = 0
        for player in self.players:
            for round, cell in enumerate(player.cells):
                if cell.opponent:
                    own, other = team_of.get(player.number), team_of.get(cell.opponent)
                    if own is None or other is None or own == other:
                        return says_so
                    if rivals.setdefault((own, round), other) != other:
                        return says_so
                    games += 1
        return games > len(rivals) or says_so

    def with_cells(self, round: int, cells: Mapping[int, Cell]) -> "Tournament":
        """A copy in which these players, by starting number, have these cells in a round."""

        def changed(player: Player) -> Player:
            if player.number not in cells:
                return player
            row = [*player.cells, *[EMPTY] * (round - len(player.cells))]
            row[round - 1] = cells[player.number]
            while row and row[-1] == EMPTY:
                row.pop()
            return replace(player, cells=tuple(row), stated_points=None)

        return replace(self, players=tuple(map(changed, self.players)))

    def as_known_in(self, round: int) -> "Tournament":
        """The event with the results on which a round was paired, before later corrections."""
        known = self
        # Of two corrections to one result, the earlier holds what was believed first.
        for fix in sorted(self.corrections, key=lambda fix: -fix.last_round):
            if fix.round < round <= fix.last_round and fix.number in self.by_number:
                cell = fix.applied_to(self.by_number[fix.number].cell(fix.round))
                known = known.with_cells(fix.round, {fix.number: cell})
        return known

    def rating_of(self, player: Player) -> int:
        """The rating that counts in this event: FIDE's or the national one, as record 172 says."""
        if not player.national:
            return 0 if self.ranking_method.upper() == "NRO" else player.rating
        own = (each for each in player.national if each.federation == self.rating_federation)
        fide, national = player.rating, next(own, player.national[0]).rating
        by_method = {
            "NRO": national,
            "FIDON": fide or national,
            "NIDOF": national or fide,
            "HBFN": max(fide, national),
            "LBFN": min(fide or national, national or fide),
        }
        return by_method.get(self.ranking_method.upper(), fide)

    def as_ranked(self) -> "Tournament":
        """The event with the results that count for ranks: before corrections for rating only."""
        return self.as_known_in(MAX_ROUNDS)

    @property
    def file(self) -> str:
        """The name of the file that the event came from, if any."""
        return self.source.file if self.source else ""

    def locate(self, finding: Finding) -> Finding:
        """A finding with its place in the file, if the event came from one."""
        return self.source.locate(finding) if self.source else finding
