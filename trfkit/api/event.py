"""Running an event."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from trfkit.api.arguments import colour_named, require_one_each
from trfkit.model.errors import UsageError
from trfkit.model.points import STANDARD, Scoring
from trfkit.model.result import REQUESTED_BYES, Colour, Result
from trfkit.model.tournament import Tournament

if TYPE_CHECKING:
    from trfkit.sheets.entry import Entry


def new_event(
    entries: Iterable[Entry],
    *,
    rounds: int | None = None,
    name: str = "",
    system: str = "dutch",
    options: Mapping[str, object] | None = None,
    order: str | None = None,
    initial_colour: Colour | str | None = None,
    scoring: Scoring = STANDARD,
    baku: bool = False,
    start_date: str = "",
    seed: int | None = None,
) -> Tournament:
    """An event before round 1, with its entrants numbered as the system's rules require.

    `order` (`rating`, `list` or `lot`) overrides that. A round robin needs no `rounds`. Without an
    `initial_colour` (`white` or `black`) it is drawn by lot, and `seed` makes the lots repeatable.
    """
    from trfkit.event import start

    return start.new_event(
        entries,
        rounds=rounds,
        name=name,
        system=system,
        options=options,
        order=order,
        initial_colour=None if initial_colour is None else colour_named(initial_colour),
        scoring=scoring,
        baku=baku,
        start_date=start_date,
        seed=seed,
    )


def request_bye(
    event: Tournament, player: int | str, bye: Result | str = "H", *, round: int | None = None
) -> Tournament:
    """The event in which a player, by number or name, has a bye: by default in the next round.

    `bye` is `H`, `Z` or `F`: worth a draw, nothing or a win.
    """
    from trfkit.event import absences

    if bye not in REQUESTED_BYES:
        raise UsageError(f"'{bye}' is not a bye that can be requested", "Choose one of: H, Z, F.")
    return absences.request_bye(event, _number(event, player), Result(bye), round)


def withdraw(event: Tournament, player: int | str, *, round: int | None = None) -> Tournament:
    """The event in which a player is absent from a round, by default the next, to the end."""
    from trfkit.event import absences

    return absences.withdraw(event, _number(event, player), round)


def forbid(event: Tournament, *players: int | str, last_round: int | None = None) -> Tournament:
    """The event in which no two of these players meet, from the next round on."""
    from trfkit.event import roster

    return roster.forbid(event, [_number(event, player) for player in players], last_round)


def enter_results(
    event: Tournament, results: Sequence[str], *, round: int | None = None, correct: bool = False
) -> Tournament:
    """The event with a result for each game of its latest round, in board order.

    A result is `1-0`, `0-1`, `1/2`, `+/-`, `-/+` and so on. The bye needs none. One that is
    already there changes only if `correct` is set.
    """
    from trfkit.event import results as edits
    from trfkit.event.games import games_of
    from trfkit.event.outcomes import parse_outcome

    games = games_of(event, round)
    require_one_each(results, len(games))
    return edits.enter_results(event, zip(games, map(parse_outcome, results)), correct=correct)


def _number(event: Tournament, player: int | str) -> int:
    from trfkit.event.players import find_player

    return find_player(event, player).number
