"""Prize money, team totals and board prizes, each from an event's standings."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING

from trfkit.model.errors import UsageError
from trfkit.standings import board_prizes as by_board
from trfkit.standings import prize_money as money
from trfkit.standings import team_totals as by_team
from trfkit.standings.board_prizes import BOARD_ORDERS as BOARD_ORDERS
from trfkit.standings.prize_money import SHARINGS as SHARINGS
from trfkit.standings.ranking import Standings
from trfkit.standings.team_totals import GROUPINGS as GROUPINGS

if TYPE_CHECKING:
    from trfkit.event.players import Chooser


def prize_money(
    standings: Standings,
    prizes: Mapping[str, Sequence[int | str | Decimal]],
    *,
    share: str = "equal",
    exclude: Iterable[int | str] = (),
    choose: Chooser | None = None,
) -> money.PrizeMoney:
    """Who gets how much of prizes such as `{"all": [500, 300], "U1800": [100]}`, one prize each.

    Those who are level on points `share` them: `equal`, by the system of `hort`, or with `none`
    only if the tie-breaks leave them level. Amounts in the result are in cents.
    """
    from trfkit.event.players import find_player

    _require_standings(standings)
    if not isinstance(prizes, Mapping) or not all(
        isinstance(amounts, list | tuple) for amounts in prizes.values()
    ):
        remedy = 'Give, for example, {"all": [500, 300], "U1800": [100]}.'
        raise UsageError("the prizes must be a list of amounts for each category", remedy)
    names = [exclude] if isinstance(exclude, str) else exclude
    excluded = [find_player(standings.ledger.event, name, choose).number for name in names]
    return money.prize_money(standings, prizes, share, excluded)


def team_totals(standings: Standings, best: int, *, by: str | None = None) -> by_team.TeamTotals:
    """In an individual event, the points of the `best` players of each team, club or federation.

    `by` is by default `team` if the file lists teams, and otherwise `club`.
    """
    _require_standings(standings)
    return by_team.team_totals(standings, best, by)


def board_prizes(
    standings: Standings,
    order: str = "percentage",
    *,
    min_games: int | None = None,
    top: int | None = None,
) -> by_board.BoardPrizes:
    """In a team event, the best on each board by `percentage`, `points` or `performance`.

    By default a player needs games in half of the rounds.
    """
    _require_standings(standings)
    return by_board.board_prizes(standings, order, min_games, top)


def _require_standings(standings: object) -> None:
    if not isinstance(standings, Standings):
        raise UsageError("standings are needed here", "Call trfkit.standings_of first.")
