"""Why a round is paired as it is, and how a tie-break adds up."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from trfkit.explain.picture import Halves as Halves
from trfkit.explain.picture import RoundPicture
from trfkit.explain.reason import Explanation
from trfkit.explain.reason import ObstacleError as ObstacleError
from trfkit.model.errors import UsageError
from trfkit.model.tournament import Tournament
from trfkit.pairing import registry
from trfkit.pairing.acceleration import accelerated
from trfkit.pairing.replay import position_before

if TYPE_CHECKING:
    from trfkit.api.explain_boards import Boards
    from trfkit.event.players import Chooser

_MODIFIERS = {"C1": "cut 1", "C2": "cut 2", "M1": "median 1", "M2": "median 2"}
_USUAL_MODIFIERS = {
    "BH": tuple(_MODIFIERS),
    "FB": ("C1",),
    "SB": ("C1",),
    "PS": ("C1",),
    "ARO": ("C1",),
}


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


def round_picture(
    event: Tournament, system: str | None = None, *, round: int | None = None
) -> RoundPicture:
    """The score groups of a round, with their halves, floaters and colours, for drawing."""
    from trfkit.explain.answers import Answers

    return Answers.of(event, system, round).picture()


def system_of_round(event: Tournament, system: str | None, round: int) -> str:
    """The system whose rules are cited for a round: another one, where an event's hands it on."""
    chosen = registry.resolve(event, system)
    view = chosen.entrants(event)
    return chosen.for_round(position_before(view, min(round, view.rounds_paired + 1))).name


def tiebreak_choices(event: Tournament) -> dict[str, str]:
    """The tie-breaks to offer for an event, each with its title. `standings_of` takes more."""
    from trfkit.standings.tiebreaks import INDIVIDUAL, TEAM

    choices = {}
    for tiebreak in (*TEAM, *INDIVIDUAL) if event.is_team_event else INDIVIDUAL:
        choices[tiebreak.name] = tiebreak.title
        for modifier in _USUAL_MODIFIERS.get(tiebreak.name, ()):
            choices[f"{tiebreak.name}/{modifier}"] = f"{tiebreak.title}, {_MODIFIERS[modifier]}"
    return choices


def _number(entrants: Tournament, player: int | str, choose: Chooser | None) -> int:
    if not isinstance(player, str):
        return player
    from trfkit.event.players import find_player

    return find_player(entrants, player, choose).number
