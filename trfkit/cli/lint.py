"""`trfkit lint`."""

from collections.abc import Iterator
from contextlib import closing
from operator import itemgetter
from pathlib import Path
from typing import Annotated

import typer

from trfkit.api.lint import LintTotals, lint_files
from trfkit.cli import options
from trfkit.cli.console import emit, progress
from trfkit.cli.folders import Brief, emit_each, files_in
from trfkit.cli.formats import format_flag, format_for
from trfkit.reports.formats import JSON, TABLE, render
from trfkit.reports.lint import brief_line, repair_lines, rules_text, totals_text

Ignore = Annotated[
    list[str] | None,
    typer.Option("--ignore", metavar="RULES", help="Leave out these rules or groups."),
]
RatingList = Annotated[
    Path | None,
    typer.Option(
        "--rating-list",
        metavar="LIST",
        help="Compare the players with FIDE's list: TXT or XML, zipped or not.",
    ),
]


def _list_rules(wanted: bool) -> None:
    if wanted:
        emit(rules_text())
        raise typer.Exit


def command(
    paths: options.Paths,
    select: Annotated[
        list[str] | None,
        typer.Option("--select", metavar="RULES", help="Apply only these rules or groups."),
    ] = None,
    ignore: Ignore = None,
    strict: Annotated[bool, typer.Option("--strict", help="Let a warning fail a file.")] = False,
    fix: Annotated[
        bool, typer.Option("--fix", help="Make the safe repairs in the files, and show each.")
    ] = False,
    diff: Annotated[
        bool, typer.Option("--diff", help="Only show the lines that --fix would change.")
    ] = False,
    rating_list: RatingList = None,
    format: Annotated[
        str | None, format_flag("lint", "Text, or a JSON line for each file.")
    ] = None,
    out: options.Out = None,
    force: options.Force = False,
    input_encoding: options.InputEncoding = None,
    jobs: options.Jobs = None,
    brief: Brief = False,
    verbose: Annotated[
        bool, typer.Option("--verbose", help="List every finding, notes included.")
    ] = False,
    list_rules: Annotated[
        bool, typer.Option("--list", callback=_list_rules, is_eager=True, help="List the rules.")
    ] = False,
) -> None:
    """Check rating reports as a rating officer would.

    Looks at the mandatory records, FIDE IDs, dates, counts, the time control against the ratings,
    the seeding order and the ranks. Folders are searched for TRF files. Exits with 1 if a report
    has an error, and with 3 if it contradicts itself.

    ```
    trfkit lint report.trf --ignore sex,birth-date
    trfkit lint reports/ --fix --rating-list players_list.zip
    ```
    """
    format = format_for("lint", format, out)
    files, totals = files_in(paths, out, force), LintTotals()
    if rating_list:
        options.guard_out(out, force, str(rating_list))
    reports = lint_files(
        files,
        select or (),
        ignore or (),
        strict=strict,
        fix=fix,
        diff=diff,
        rating_list=rating_list,
        encoding=input_encoding,
        jobs=jobs,
    )
    with closing(reports), progress("Linting", len(files)) as advance:

        def texts() -> Iterator[str]:
            failing = []
            for report in reports:
                totals.add(report)
                advance()
                if format is JSON:
                    yield render(report, JSON)
                elif diff or not brief:
                    yield render(report, TABLE, verbose=verbose, diff=diff)
                else:
                    yield from repair_lines(report)
                    if report.exit_code:
                        failing.append(brief_line(report, strict))
            yield from (line for _, line in sorted(failing, key=itemgetter(0)))
            if format is TABLE and not diff and (brief or len(files) > 1):
                yield totals_text(totals)

        emit_each(texts(), out)
    raise typer.Exit(totals.exit_code)
