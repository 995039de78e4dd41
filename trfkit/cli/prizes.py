"""`trfkit prizes`."""

import re
from typing import Annotated

import typer
from typer._types import TyperChoice

from trfkit.api.prizes import SHARINGS, prize_money
from trfkit.api.standings import standings_of
from trfkit.cli import options
from trfkit.cli.asking import ask_which
from trfkit.cli.console import show_findings
from trfkit.cli.formats import format_flag, format_for, show
from trfkit.cli.standings import CountAllGames, TiebreakEdition, Tiebreaks
from trfkit.model.errors import UsageError


def command(
    file: options.File,
    prizes: Annotated[
        list[str],
        typer.Argument(
            metavar="[CLASS=]AMOUNTS...",
            help="Such as 500,300,200 or U1800=100,50. The classes are those of 'standings'.",
        ),
    ],
    share: Annotated[
        str,
        typer.Option(
            "--share",
            click_type=TyperChoice(SHARINGS, False),
            help="Among those level on points: equally, half by tie-break (hort), or not at all.",
        ),
    ] = "equal",
    exclude: Annotated[
        list[str] | None,
        typer.Option("--exclude", metavar="NAME|NO", help="Can win no prize. Repeatable."),
    ] = None,
    tiebreaks: Tiebreaks = None,
    edition: TiebreakEdition = None,
    count_all_games: CountAllGames = False,
    system: options.System = None,
    format: Annotated[str | None, format_flag("prizes")] = None,
    out: options.Out = None,
    force: options.Force = False,
    input_encoding: options.InputEncoding = None,
    verbose: options.Verbose = False,
) -> None:
    """Share out prize money, one prize for each player, and show the sums.

    A player who could win in several classes takes the largest prize, and the others pass down.

    ```
    trfkit prizes open.trf 500,300,200 U1800=100,50 women=80 --share hort
    ```
    """
    chosen = format_for("prizes", format, out)
    options.guard_out(out, force, file)
    offered = _offered(prizes)
    event = options.load(file, verbose=verbose, encoding=input_encoding)
    table = standings_of(
        event, tiebreaks, edition=edition, system=system, count_all_games=count_all_games
    )
    result = prize_money(table, offered, share=share, exclude=exclude or (), choose=ask_which)
    show_findings(result.findings)
    show(result, chosen, out)


def _offered(arguments: list[str]) -> dict[str, list[str]]:
    offered: dict[str, list[str]] = {}
    for argument in arguments:
        category, _, amounts = argument.rpartition("=")
        category = category.strip() or "all"
        if category.lower() in map(str.lower, offered):
            remedy = "Join its amounts with commas and no blanks, as in 500,300,200."
            raise UsageError(f"the class '{category}' is given twice", remedy)
        offered[category] = re.split(r"[,/;]", amounts)
    return offered
