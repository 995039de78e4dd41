"""Why a round is paired as it is."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from trfkit.model.tournament import Tournament

if TYPE_CHECKING:
    from trfkit.explain.reason import Explanation


def explain_pairing(
    event: Tournament,
    system: str | None = None,
    *,
    round: int | None = None,
    player: int | None = None,
    versus: int | None = None,
    options: Mapping[str, object] | None = None,
) -> Explanation:
    """Why a round is paired as it is; or one `player`; or why that player is not `versus` another.

    Players are starting numbers. `str()` of the result gives the sentences.
    """
    from trfkit.explain.answers import explain

    return explain(event, system, round=round, player=player, versus=versus, options=options)
