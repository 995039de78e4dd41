"""Who meets the requirements of a title norm."""

from __future__ import annotations

from typing import TYPE_CHECKING

from trfkit.model.tournament import Tournament
from trfkit.ratings.norms.circumstances import CHAMPIONSHIPS as CHAMPIONSHIPS
from trfkit.ratings.norms.circumstances import EXEMPTIONS as EXEMPTIONS
from trfkit.ratings.norms.circumstances import Circumstances
from trfkit.ratings.norms.circumstances import exemption_named as exemption_named
from trfkit.ratings.norms.verdicts import Norms, norms

if TYPE_CHECKING:
    from trfkit.event.players import Chooser


def norms_of(
    event: Tournament,
    *,
    exempt: str | None = None,
    championship: str | None = None,
    player: int | str | None = None,
    choose: Chooser | None = None,
) -> Norms:
    """The norms whose requirements are met, within reach, or narrowly missed.

    `exempt` is an article from `1.4.3a` to `1.4.3d`, or `1.4.3` for one that covers every player.
    `championship` is `team` or `world-cup`, in which fewer than 9 games can do. With a `player`,
    by number or name, the result has every title for that player, however far off.
    """
    article = (exemption_named(exempt) or exempt) if exempt else ""
    circumstances = Circumstances(event, article, championship or "")
    if player is None:
        return norms(circumstances)
    from trfkit.event.players import find_player

    return norms(circumstances, find_player(event, player, choose))
