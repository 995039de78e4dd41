"""The best players on each board of a team event."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias, get_args

from trfkit.model.errors import UsageError
from trfkit.model.finding import Finding
from trfkit.model.player import Player
from trfkit.model.points import Points
from trfkit.model.result import Board
from trfkit.model.team import Team
from trfkit.model.tournament import Tournament
from trfkit.pairing.team.line_up import Seating, board_count
from trfkit.ratings.tables import SCORES, nearest, performance
from trfkit.standings.ranking import Standings

BoardOrder: TypeAlias = Literal["percentage", "points", "performance"]
BOARD_ORDERS: tuple[BoardOrder, ...] = get_args(BoardOrder)


class BoardResult(NamedTuple):
    """A player's games over the board, at 1, a half and 0. `performance` is against the rated."""

    place: int
    player: Player
    team: Team
    games: int
    score: Points
    performance: int | None

    @property
    def percentage(self) -> Fraction:
        """Of the games played."""
        return Fraction(self.score, self.games)


@dataclass(frozen=True)
class BoardPrizes:
    """For each board, those with `min_games` or more, best first."""

    standings: Standings = field(repr=False)
    order: BoardOrder
    min_games: int
    boards: dict[int, tuple[BoardResult, ...]]
    findings: tuple[Finding, ...]


def board_prizes(
    standings: Standings, order: str, min_games: int | None = None, top: int | None = None
) -> BoardPrizes:
    """Each player competes on the board played most, or the higher of two, with all games.

    A tie goes to more games, or if points decide to fewer; then to the performance.
    """
    event = standings.event.as_ranked()
    if not event.is_team_event:
        raise UsageError("board prizes are for a team event, and this is an individual one")
    if order not in BOARD_ORDERS:
        remedy = f"Choose one of: {', '.join(BOARD_ORDERS)}."
        raise UsageError(f"players cannot be ranked by '{order}'", remedy)
    least = max((standings.round + 1) // 2 if min_games is None else min_games, 1)
    team_of = {member: team for team in event.teams for member in team.members}
    entrants: defaultdict[int, list[BoardResult]] = defaultdict(list)
    for number, boards in sorted(_boards_played(event, standings).items()):
        result = _result(event, event.by_number[number], team_of[number], standings.round)
        if result.games >= least:
            entrants[max(sorted(boards), key=boards.__getitem__)].append(result)
    ranked = {
        board: tuple(
            each for each in _ranked(entrants[board], order) if not top or each.place <= top
        )
        for board in range(1, max(board_count(event), *entrants, 0) + 1)
    }
    return BoardPrizes(standings, order, least, ranked, standings.findings)


def _boards_played(event: Tournament, standings: Standings) -> dict[int, Counter[int]]:
    played: defaultdict[int, Counter[int]] = defaultdict(Counter)
    boards = board_count(event)
    for round in range(1, standings.round + 1):
        seating = Seating(event, round, boards)
        for team, row in standings.ledger.entries.items():
            if team < (rival := row[round - 1].opponent):
                for game in seating.games(Board(team, rival)):
                    for number in game.white, game.black:
                        if seating.cell(number).result in SCORES:
                            played[number][game.board] += 1
    return played


def _result(event: Tournament, player: Player, team: Team, rounds: int) -> BoardResult:
    games = [cell for cell in player.cells[:rounds] if cell.opponent and cell.result in SCORES]
    rated = [cell for cell in games if event.by_number[cell.opponent].rating]
    level = None
    if rated:
        average = nearest(sum(event.by_number[cell.opponent].rating for cell in rated), len(rated))
        level = performance(average, sum(SCORES[cell.result] for cell in rated), len(rated))
    return BoardResult(0, player, team, len(games), sum(SCORES[c.result] for c in games), level)


def _ranked(results: list[BoardResult], order: BoardOrder) -> list[BoardResult]:
    def key(each: BoardResult) -> tuple[Fraction | int, ...]:
        level = each.performance or 0
        if order == "points":
            return each.score, -each.games, level
        return (each.percentage if order == "percentage" else level), each.games, level

    places: dict[object, int] = {}
    best_first = enumerate(sorted(results, key=key, reverse=True), 1)
    return [each._replace(place=places.setdefault(key(each), place)) for place, each in best_first]
