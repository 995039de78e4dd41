"""`trfkit explain`."""

import os
from contextlib import nullcontext
from typing import Annotated

import typer

from trfkit.api.explain import ObstacleError, explain_pairing, explain_tiebreak
from trfkit.cli import options
from trfkit.cli.asking import ask_which
from trfkit.cli.console import progress, show_findings
from trfkit.cli.formats import format_flag, format_for, show
from trfkit.cli.standings import TiebreakEdition, Tiebreaks
from trfkit.files import read_bytes
from trfkit.model.errors import UsageError

_PLAYER = "NAME-OR-NUMBER"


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
    published: Annotated[
        str | None,
        typer.Option(
            metavar="BOARDS-OR-FILE",
            help="For a protest: boards that the file does not have, White first, as in 1-4,5-2 "
            "or 'Aho - Berg'. All of the round's, or only those in question.",
        ),
    ] = None,
    tiebreak: Annotated[
        str | None, typer.Option(metavar="NAME", help="Show the player's tie-break, such as BH/C1.")
    ] = None,
    tiebreaks: Tiebreaks = None,
    edition: TiebreakEdition = None,
    format: Annotated[
        str | None, format_flag("explain", "The table is text to read aloud.")
    ] = None,
    out: options.Out = None,
    system: options.System = None,
    option: options.Settings = None,
    acceleration: options.Acceleration = None,
    rounds: options.Rounds = None,
    initial_colour: options.InitialColour = None,
    input_encoding: options.InputEncoding = None,
    force: options.Force = False,
    verbose: options.Verbose = False,
) -> None:
    """Say why a round, or one player, is paired as it is; or how a tie-break adds up.

    For a player: the group, the float or the bye, the opponent and the colour. For a round:
    bracket by bracket. If no legal pairing exists, shows the obstacle and exits with 1.

    With --tiebreak, --round N means after round N, and --tiebreaks and --edition are those of
    `trfkit standings`.

    ```
    trfkit explain event.trf --round 5 --player Aho --versus Berg
    trfkit explain event.trf --published round6.csv
    ```
    """
    _refuse_mixtures(player, versus, published, tiebreak, tiebreaks or edition)
    options.guard_out(out, force, file)
    form = format_for("explain", format, out)
    event = options.load(file, rounds, initial_colour, verbose, input_encoding)
    exit_code = 0
    if player is not None and tiebreak is not None:
        explanation = explain_tiebreak(
            event, player, tiebreak, tiebreaks=tiebreaks, edition=edition, round=round,
            system=system, choose=ask_which,
        )  # fmt: skip
    else:
        try:
            # A name may have to be asked for, and a spinner would draw over the question.
            with nullcontext() if player or published else progress("Explaining", 1):
                explanation = explain_pairing(
                    event, system, round=round, player=player, versus=versus,
                    options=options.system_options(option), acceleration=acceleration,
                    published=_boards(published), encoding=input_encoding, choose=ask_which,
                )  # fmt: skip
        except ObstacleError as error:
            explanation, exit_code = error.explanation, error.exit_code
    show_findings(explanation.warnings, verbose)
    show(explanation, form, out)
    raise typer.Exit(exit_code)


def _boards(published: str | None) -> str | bytes | None:
    return read_bytes(published) if published and os.path.isfile(published) else published


def _refuse_mixtures(
    player: str | None,
    versus: str | None,
    published: str | None,
    tiebreak: str | None,
    its_settings: str | None,
) -> None:
    for flag, value in ("--versus", versus), ("--tiebreak", tiebreak):
        if value is not None and player is None:
            raise UsageError(f"{flag} needs a player", "Give --player too.")
    for flag, value in ("--versus", versus), ("--published", published):
        if value is not None and tiebreak is not None:
            raise UsageError(f"{flag} and --tiebreak ask two questions", "Give one of them.")
    if its_settings and tiebreak is None:
        raise UsageError("--tiebreaks and --edition go with --tiebreak", "Give --tiebreak too.")
