"""Ranking an event."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from trfkit.model.tournament import Tournament

if TYPE_CHECKING:
    from trfkit.standings.ranking import Standings


def standings_of(
    event: Tournament,
    tiebreaks: str | Iterable[str] | None = None,
    *,
    round: int | None = None,
    edition: int | None = None,
    system: str | None = None,
    total_order: bool = False,
) -> Standings:
    """Rank the players, or the teams, after a round: by default the last that has a result.

    `tiebreaks` is a list such as `BH/C1,SB`; without it the event's own, else the usual one.
    With `total_order` the starting number breaks every tie that is left.
    """
    from trfkit.standings.ranking import standings

    return standings(
        event, tiebreaks, edition=edition, round=round, system=system, total_order=total_order
    )
