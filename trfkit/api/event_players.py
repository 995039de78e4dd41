"""Who takes part in an event, and in which rounds.

A player is a starting number or a name. In a team event, byes and absences are the teams'.
"""

from collections.abc import Sequence
from random import Random

from trfkit.api.event import require_entry, to_edit
from trfkit.event import absences, keeping_apart, numbering, roster
from trfkit.event.absences import bring_back as bring_back
from trfkit.event.absences import requests as requests
from trfkit.event.guards import entrants as entrants
from trfkit.event.guards import rounds_paired as rounds_paired
from trfkit.event.keeping_apart import Bond as Bond
from trfkit.event.keeping_apart import allow as allow
from trfkit.event.keeping_apart import groups_by as groups_by
from trfkit.event.penalties import adjust_points as adjust_points
from trfkit.event.players import Chooser as Chooser
from trfkit.event.players import find_entrant as find_entrant
from trfkit.event.players import find_player as find_player
from trfkit.event.players import find_team as find_team
from trfkit.event.players import label as label
from trfkit.event.roster import edit_player as edit_player
from trfkit.event.roster import remove_player as remove_player
from trfkit.event.roster import remove_team as remove_team
from trfkit.event.roster import rename_team as rename_team
from trfkit.event.status import StartList as StartList
from trfkit.model.errors import UsageError
from trfkit.model.result import REQUESTED_BYES, Result
from trfkit.model.tournament import Tournament
from trfkit.sheets.entry import Entry
from trfkit.standings.adjustments import in_words as in_words


def add_player(
    event: Tournament,
    entry: Entry,
    missed: Result | str = Result.ZERO_BYE,
    number: int | None = None,
    *,
    new_team: bool = False,
) -> tuple[Tournament, int]:
    """The event with a late entry, who has the bye `missed` in every round so far; and its number.

    The player is numbered by rating unless `number` is given, and those behind move down by one.
    In a team event the player joins `entry.team` as its last reserve, or founds it as a `new_team`.
    """
    bye = missed if isinstance(missed, Result) else _bye(missed)
    return roster.add_player(to_edit(event), require_entry(entry), bye, number, new_team)


def request_bye(
    event: Tournament, player: int | str, bye: Result | str = "H", *, round: int | None = None
) -> Tournament:
    """The event in which a player has a bye: by default in the next round.

    `bye` is `H`, `Z` or `F`: worth a draw, nothing or a win.
    """
    event = to_edit(event)
    return absences.request_bye(event, find_entrant(event, player).number, _bye(bye), round)


def withdraw(event: Tournament, player: int | str, *, round: int | None = None) -> Tournament:
    """The event in which a player is absent from a round, by default the next, to the end."""
    event = to_edit(event)
    return absences.withdraw(event, find_entrant(event, player).number, round)


def forbid(event: Tournament, *players: int | str, last_round: int | None = None) -> Tournament:
    """The event in which no two of these players meet, from the next round on."""
    event = to_edit(event)
    return keeping_apart.forbid(
        event, [find_entrant(event, each).number for each in players], last_round
    )


def renumber(event: Tournament, order: str | Sequence[int], seed: int | None = None) -> Tournament:
    """The event numbered again: by `rating`, `lot` or `varma`, or in the order of these numbers."""
    if isinstance(order, str):
        return numbering.in_order(to_edit(event), order, Random(seed))
    return numbering.with_order(to_edit(event), order)


def _bye(letter: Result | str) -> Result:
    if letter not in REQUESTED_BYES:
        remedy = "Choose one of: H, Z, F."
        raise UsageError(f"'{letter}' is not a bye that can be requested", remedy)
    return Result(letter)
