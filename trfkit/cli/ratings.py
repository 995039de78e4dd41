"""`trfkit ratings`."""

import re
from pathlib import Path
from typing import Annotated

import typer
from typer._types import TyperChoice

from trfkit.api.ratings import PACES, ratings_of
from trfkit.cli import options
from trfkit.cli.asking import ask_which
from trfkit.cli.console import show_findings
from trfkit.cli.formats import format_flag, format_for, show
from trfkit.model.errors import UsageError


def command(
    file: options.File,
    rating_list: Annotated[
        Path | None,
        typer.Option("--rating-list", metavar="LIST", help="FIDE's list, TXT or XML, for each K."),
    ] = None,
    k: Annotated[
        list[str] | None,
        typer.Option("--k", metavar="[PLAYER=]N", help="K for everyone, or for one. Repeatable."),
    ] = None,
    rating_type: Annotated[
        str | None,
        typer.Option(
            "--rating-type",
            click_type=TyperChoice(PACES, False),
            help="Rate all games so, whatever the time control.",
        ),
    ] = None,
    player: Annotated[
        str | None,
        typer.Option("--player", metavar="NAME|NO", help="Show this player, game by game."),
    ] = None,
    format: Annotated[str | None, format_flag("ratings")] = None,
    out: options.Out = None,
    force: options.Force = False,
    input_encoding: options.InputEncoding = None,
    verbose: options.Verbose = False,
) -> None:
    """Show what an event does to each FIDE rating, and the first ratings of the unrated.

    The rules are those of the event's date and time control. A TRF does not give K: without
    --k or --rating-list it is estimated, and marked so.

    ```
    trfkit ratings open.trf --rating-list standard_rating_list.zip
    trfkit ratings open.trf --player Berg --k 40
    ```
    """
    chosen = format_for("ratings", format, out)
    options.guard_out(out, force, file, *([str(rating_list)] if rating_list else []))
    factors = dict(map(_factor, k or ()))
    event = options.load(file, verbose=verbose, encoding=input_encoding)
    result = ratings_of(
        event,
        rating_list=rating_list,
        k=factors.pop("", None),
        k_by_player=factors,
        rating_type=rating_type,
        player=player,
        choose=ask_which,
    )
    show_findings(result.findings)
    show(result, chosen, out)


def _factor(text: str) -> tuple[int | str, int]:
    player, _, value = text.rpartition("=")
    if not re.fullmatch(r"[0-9]{1,4}", value.strip()):
        raise UsageError(f"'{text}' is not a K", "Write --k 20, or --k Berg=40 for one player.")
    return player.strip(), int(value)
