"""`trfkit explain`."""

from enum import StrEnum
from typing import Annotated

import typer

from trfkit.cli import options
from trfkit.cli.asking import ask_which
from trfkit.cli.console import emit, show_findings
from trfkit.cli.formats import format_flag, format_for
from trfkit.cli.standings import TiebreakEdition, Tiebreaks
from trfkit.event.players import find_player
from trfkit.explain.answers import explain
from trfkit.explain.obstacle import obstacle_explained
from trfkit.explain.reason import Explanation
from trfkit.model.errors import NoPairingError, UsageError
from trfkit.model.tournament import Tournament
from trfkit.pairing import registry
from trfkit.reports.data import json_line
from trfkit.reports.explain import explanation_json, explanation_text

_PLAYER = "NAME-OR-NUMBER"


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"


def command(
    file: options.File,
    round: Annotated[
        int | None,
        typer.Option(
            min=1,
            metavar="N",
            help="Default: the next; the last if it is in play or ends the event.",
        ),
    ] = None,
    player: Annotated[
        str | None, typer.Option(metavar=_PLAYER, help="Explain this player's or team's board.")
    ] = None,
    versus: Annotated[
        str | None, typer.Option(metavar=_PLAYER, help="Why the player does not meet this one.")
    ] = None,
    tiebreak: Annotated[
        str | None, typer.Option(metavar="NAME", help="Show the player's tie-break, such as BH/C1.")
    ] = None,
    tiebreaks: Tiebreaks = None,
    edition: TiebreakEdition = None,
    format: Annotated[
        Format | None, format_flag("explain", "The table is text to read aloud.")
    ] = None,
    out: options.Out = None,
    system: options.System = None,
    option: options.Settings = None,
    rounds: options.Rounds = None,
    initial_colour: options.InitialColour = None,
    verbose: options.Verbose = False,
) -> None:
    """Say why a round, or one player, is paired as it is; or how a tie-break adds up.

    For a player: the group, the float or the bye, the opponent and the colour. For a round:
    bracket by bracket. If no legal pairing exists, shows the obstacle and exits with 1.

    With --tiebreak, --round N means after round N, and --tiebreaks and --edition are those of
    `trfkit standings`.

    ```
    trfkit explain event.trf --round 5 --player Aho --versus Berg
    ```
    """
    _refuse_mixtures(player, versus, tiebreak, tiebreaks or edition)
    options.refuse_overwriting(file, out)
    event = options.load(file, rounds, initial_colour, verbose)

    def show(explanation: Explanation) -> None:
        show_findings(explanation.warnings, verbose)
        if (Format(format_for("explain", format, out))) is Format.JSON:
            emit(json_line({"file": event.file, **explanation_json(explanation)}), out)
        else:
            emit(explanation_text(explanation), out)

    if player is not None and tiebreak is not None:
        show(_tiebreak(event, player, tiebreak, tiebreaks, edition, round, system))
        return
    settings = options.system_options(option)
    chosen = registry.resolve(event, system, settings)
    one, other = (_number(chosen.entrants(event), name) for name in (player, versus))
    try:
        show(explain(event, system, round=round, player=one, versus=other, options=settings))
    except NoPairingError as error:
        _, *obstacle = error.findings
        if not obstacle:
            raise
        show(obstacle_explained(chosen.name, obstacle))
        raise typer.Exit(error.exit_code) from None


def _refuse_mixtures(
    player: str | None, versus: str | None, tiebreak: str | None, its_settings: str | None
) -> None:
    for flag, value in ("--versus", versus), ("--tiebreak", tiebreak):
        if value is not None and player is None:
            raise UsageError(f"{flag} needs a player", "Give --player too.")
    if versus is not None and tiebreak is not None:
        raise UsageError("--versus and --tiebreak ask two questions", "Give one of them.")
    if its_settings and tiebreak is None:
        raise UsageError("--tiebreaks and --edition go with --tiebreak", "Give --tiebreak too.")


def _number(view: Tournament, name: str | None) -> int | None:
    return None if name is None else find_player(view, name, ask_which).number


def _tiebreak(
    event: Tournament,
    player: str,
    descriptor: str,
    tiebreaks: str | None,
    edition: str | None,
    round: int | None,
    system: str | None,
) -> Explanation:
    from trfkit.explain.tiebreak import explain_tiebreak
    from trfkit.pairing.team.matches import team_view

    view = team_view(event) if event.is_team_event else event
    number = find_player(view, player, ask_which).number
    return explain_tiebreak(
        event, number, descriptor, tiebreaks=tiebreaks, edition=edition, round=round, system=system
    )
