"""`trfkit norms`."""

from typing import Annotated

import typer
from typer._types import TyperChoice

from trfkit.api.norms import CHAMPIONSHIPS, EXEMPTIONS, norms_of
from trfkit.cli import options
from trfkit.cli.asking import ask_which
from trfkit.cli.console import show_findings
from trfkit.cli.formats import format_flag, format_for, show
from trfkit.reports.norms import FORMS


def command(
    file: options.File,
    player: Annotated[
        str | None,
        typer.Option("--player", metavar="NAME|NO", help="Every title for this player."),
    ] = None,
    exempt: Annotated[
        str | None,
        typer.Option(
            "--exempt",
            click_type=TyperChoice(list(EXEMPTIONS), False),
            metavar="ARTICLE",
            help="Lift the tests of federations, because the event is "
            + "; ".join(f"{words} ({article})" for article, words in EXEMPTIONS.items())
            + ". The last is also counted from the file.",
        ),
    ] = None,
    championship: Annotated[
        str | None,
        typer.Option(
            "--championship",
            click_type=TyperChoice(list(CHAMPIONSHIPS), False),
            help="7 games do in a world or continental team championship, 8 in the World Cup.",
        ),
    ] = None,
    form: Annotated[
        str | None,
        typer.Option(
            "--form",
            click_type=TyperChoice(FORMS, False),
            help="Only the figures of the certificates, or of the report on the event.",
        ),
    ] = None,
    rounds: options.Rounds = None,
    format: Annotated[str | None, format_flag("norms")] = None,
    out: options.Out = None,
    force: options.Force = False,
    input_encoding: options.InputEncoding = None,
    verbose: options.Verbose = False,
) -> None:
    """Say who meets the requirements of a title norm, who narrowly does not, and who still can.

    Only FIDE awards a norm. What a file cannot tell is listed as a condition. The page also has
    the figures for the forms IT1 and IT3, each on its own sheet.

    ```
    trfkit norms open.trf
    trfkit norms open.trf --out norms.html
    ```
    """
    chosen = format_for("norms", format, out)
    options.guard_out(out, force, file)
    event = options.load(file, rounds, verbose=verbose, encoding=input_encoding)
    result = norms_of(
        event, exempt=exempt, championship=championship, player=player, choose=ask_which
    )
    show_findings(result.findings)
    show(result, chosen, out, form=form)
