"""Ranking an event."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from trfkit.model.errors import UsageError
from trfkit.model.tournament import Tournament
from trfkit.standings.editions import EDITIONS as EDITIONS

if TYPE_CHECKING:
    from trfkit.standings.ranking import Standings


def standings_of(
    event: Tournament,
    tiebreaks: str | Iterable[str] | None = None,
    *,
    round: int | None = None,
    edition: int | str | None = None,
    system: str | None = None,
    total_order: bool = False,
    categories: str | Iterable[str] = (),
    top: int | None = None,
    count_all_games: bool = False,
) -> Standings:
    """Rank the players, or the teams, after a round: by default the last that has a result.

    `tiebreaks` is a list such as `BH/C1,SB`; without it the event's own, else the usual one.
    With `total_order` the starting number breaks every tie that is left. Each of the
    `categories`, such as `U1800` or `U14+girls`, gets a prize list; `top` keeps the first places of
    each, or else of the whole field. With `count_all_games`, a player who left a round robin early
    stays in the standings.
    """
    from trfkit.standings.ranking import standings

    table = standings(
        event,
        tiebreaks,
        edition=edition,
        round=round,
        system=system,
        total_order=total_order,
        count_all_games=count_all_games,
    )
    if top is not None and top < 1:
        raise UsageError(f"there are no first {top} places", "Ask for 1 or more.")
    names = _category_names(categories)
    if not names and not top:
        return table
    from trfkit.standings.prizes import with_prize_lists

    return with_prize_lists(table, names or ["all"], top)


def _category_names(categories: str | Iterable[str]) -> list[str]:
    texts = [categories] if isinstance(categories, str) else categories
    return [name.strip() for text in texts for name in text.split(",")]
