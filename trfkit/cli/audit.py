"""`trfkit audit`."""

from typing import Annotated

import typer

from trfkit.api.audit import audit
from trfkit.cli import options
from trfkit.cli.console import progress
from trfkit.cli.folders import files_in
from trfkit.cli.formats import format_flag, format_for, show
from trfkit.cli.lint import Ignore, RatingList
from trfkit.reports.formats import TABLE


def command(
    paths: options.Paths,
    rating_list: RatingList = None,
    ignore: Ignore = None,
    letters: Annotated[
        bool, typer.Option("--letters", help="Print a text to send to each file's organiser.")
    ] = False,
    format: Annotated[str | None, format_flag("audit")] = None,
    out: options.Out = None,
    force: options.Force = False,
    input_encoding: options.InputEncoding = None,
    jobs: options.Jobs = None,
    verbose: Annotated[
        bool, typer.Option("--verbose", help="Show each file in full, with every finding.")
    ] = False,
) -> None:
    """Say what each report needs before it can be rated.

    Lints the files, replays their pairings, ranks them and looks for title norms. They are sorted
    by need: cannot be rated, ask the organiser, cosmetic, fine. Exits with 1 if one needs more
    than cosmetics, and with 3 if one is invalid.

    ```
    trfkit audit reports/ --rating-list players_list.zip --out audit.html
    ```
    """
    format = format_for("audit", format, out)
    files = files_in(paths, out, force)
    if rating_list:
        options.guard_out(out, force, str(rating_list))
    with progress("Auditing", len(files)) as advance:
        result = audit(
            files,
            rating_list,
            ignore=ignore or (),
            encoding=input_encoding,
            jobs=jobs,
            progress=advance,
        )
    show(
        result, format, out, **({"verbose": verbose, "letters": letters} if format is TABLE else {})
    )
    raise typer.Exit(result.exit_code)
