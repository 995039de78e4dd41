"""`trfkit lint`."""

from collections.abc import Iterator
from contextlib import closing
from typing import Annotated

import typer

from trfkit.api.lint import LintTotals, lint_files
from trfkit.cli import options
from trfkit.cli.console import emit, progress
from trfkit.cli.folders import Brief, emit_each, files_in
from trfkit.cli.formats import format_flag, format_for
from trfkit.reports.formats import JSON, TABLE, render
from trfkit.reports.lint import brief_text, rules_text, totals_text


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
    ignore: Annotated[
        list[str] | None,
        typer.Option("--ignore", metavar="RULES", help="Leave out these rules or groups."),
    ] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Let a warning fail a file.")] = False,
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
    ```
    """
    format = format_for("lint", format, out)
    files, totals = files_in(paths, out, force), LintTotals()
    reports = lint_files(
        files, select or (), ignore or (), strict=strict, encoding=input_encoding, jobs=jobs
    )
    with closing(reports), progress("Linting", len(files)) as advance:

        def texts() -> Iterator[str]:
            for report in reports:
                totals.add(report)
                advance()
                if format is JSON:
                    yield render(report, JSON)
                elif not brief:
                    yield render(report, TABLE, verbose=verbose)
                elif report.exit_code:
                    yield brief_text(report, strict)
            if format is TABLE and (brief or len(files) > 1):
                yield totals_text(totals)

        emit_each(texts(), out)
    raise typer.Exit(totals.exit_code)
