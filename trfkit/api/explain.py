"""Why a round is paired as it is, and how a tie-break adds up."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from trfkit.explain.reason import Explanation
from trfkit.explain.reason import ObstacleError as ObstacleError
from trfkit.model.errors import UsageError
from trfkit.model.tournament import Tournament
from trfkit.pairing import registry
from trfkit.pairing.acceleration import accelerated

if TYPE_CHECKING:
    from trfkit.api.explain_boards import Boards
    from trfkit.event.players import Chooser


def explain_pairing(
    event: Tournament,
    system: str | None = None,
    *,
    round: int | None = None,
    player: int | str | None = None,
    versus: int | str | None = None,
    options: Mapping[str, object] | None = None,
    acceleration: str | None = None,
    published: Boards | None = None,
    encoding: str | None = None,
    choose: Chooser | None = None,
) -> Explanation:
    """Why a round is paired as it is; or one `player`; or why that player is not `versus` another.

    A player, or in a team event a team, is a starting number or part of a name; `choose` is asked
    about a name that fits several. `str()` of the result gives the sentences. `acceleration` is
    that of `pair`.

    For a protest, `published` has boards to hold against the rules, White first: pairs of numbers,
    text such as `1-4,5-2` or `Aho - Berg`, or the bytes, in `encoding`, of such a text or a sheet.
    """
    from trfkit.explain.answers import Answers

    if versus is not None and player is None:
        raise UsageError("'versus' needs a player", "Name the player too.", setting="player")
    chosen = registry.resolve(event, system, options)
    if acceleration is not None:
        event = accelerated(event, chosen, acceleration)
    entrants = chosen.entrants(event)
    boards = None
    if published is not None:
        from trfkit.api.explain_boards import read_boards

        boards = read_boards(entrants, published, encoding, choose)
    one, other = (
        each if each is None else _number(entrants, each, choose) for each in (player, versus)
    )
    answers = Answers.of(event, system, round, options, boards)
    if one is None:
        return answers.round()
    return answers.player(one) if other is None else answers.versus(one, other)


def explain_tiebreak(
    event: Tournament,
    player: int | str,
    tiebreak: str,
    *,
    tiebreaks: str | Iterable[str] | None = None,
    edition: int | str | None = None,
    round: int | None = None,
    system: str | None = None,
    choose: Chooser | None = None,
) -> Explanation:
    """A player's or a team's value of one tie-break, such as `BH/C1`, term by term.

    The other arguments are those of `standings`: `round` means after that round.
    """
    from trfkit.explain import tiebreak as sums
    from trfkit.pairing.team.matches import team_view

    number = _number(team_view(event) if event.is_team_event else event, player, choose)
    explanation = sums.explain_tiebreak(
        event, number, tiebreak, tiebreaks=tiebreaks, edition=edition, round=round, system=system
    )
    return replace(explanation, file=event.file)


def _number(entrants: Tournament, player: int | str, choose: Chooser | None) -> int:
    if not isinstance(player, str):
        return player
    from trfkit.event.players import find_player

    return find_player(entrants, player, choose).number
