"""`trfkit rules`."""

from typing import Annotated

import typer

from trfkit.api.rules import rules
from trfkit.cli import options
from trfkit.cli.formats import format_flag, format_for, show


def command(
    query: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[ARTICLE-OR-WORD]", help="Such as C12, 5.2.4, C.07, 'C.07 7.7' or bye."
        ),
    ] = None,
    system: Annotated[
        str | None, typer.Option(metavar="NAME", help="Look in this pairing system's text first.")
    ] = None,
    format: Annotated[str | None, format_flag("rules")] = None,
    out: options.Out = None,
    force: options.Force = False,
) -> None:
    """Look up a rule: what it says, what trfkit does about it, and how well it is sourced.

    Without an argument, lists the texts.

    ```
    trfkit rules C12
    trfkit rules art. 5.2.4 --system dutch-2026
    trfkit rules topscorer
    ```
    """
    options.guard_out(out, force)
    show(rules(" ".join(query) if query else None, system), format_for("rules", format, out), out)
