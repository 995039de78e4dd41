"""`trfkit norms`."""

import os
from typing import Annotated

import typer
from typer._click import Context
from typer._types import TyperChoice
from typer.core import TyperCommand

from trfkit.api.norms import CHAMPIONSHIPS, exemption_named, norms_of
from trfkit.cli import options
from trfkit.cli.asking import ask_which
from trfkit.cli.console import show_findings
from trfkit.cli.formats import format_flag, format_for, show
from trfkit.reports.norms import FORMS


class Command(TyperCommand):
    """Lets `--exempt` stand without its value, which typer cannot do."""

    def parse_args(self, ctx: Context, args: list[str]) -> list[str]:
        """It has none if it comes last, or before another flag or the file."""
        completed = []
        for word, following in zip(args, [*args[1:], "-"]):
            is_file = os.path.isfile(following) and not exemption_named(following)
            is_bare = word == "--exempt" and (following.startswith("-") or is_file)
            completed.append("--exempt=1.4.3" if is_bare else word)
        return super().parse_args(ctx, completed)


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
            metavar="[ARTICLE]",
            help="Lift the tests of federations: for the host's players in a national (1.4.3a) or "
            "national team championship (1.4.3b); for all in a zonal (1.4.3c), or with no article. "
            "A large Swiss (1.4.3d) is counted from the file.",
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
