"""`trfkit lint`."""

from collections.abc import Iterator
from contextlib import closing
from enum import StrEnum
from typing import Annotated

import typer

from trfkit.batch.pool import BatchFile, run_batch
from trfkit.cli import options
from trfkit.cli.console import emit, progress
from trfkit.cli.folders import Brief, emit_each, files_in
from trfkit.cli.formats import format_flag, format_for
from trfkit.linter.inspection import LintJob
from trfkit.linter.rules import chosen_rules
from trfkit.reports.data import json_line
from trfkit.reports.lint import LintTotals, brief_text, lint_json, lint_text, rules_text


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"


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
        Format | None, format_flag("lint", "Text, or a JSON line for each file.")
    ] = None,
    out: options.Out = None,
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
    format = Format(format_for("lint", format, out))
    job = LintJob(chosen_rules(select or (), ignore or ()), strict)
    files, totals = files_in(paths, out), LintTotals()
    with (
        closing(run_batch(job, map(BatchFile.of, files), jobs=jobs)) as reports,
        progress("Linting", len(files)) as advance,
    ):

        def texts() -> Iterator[str]:
            for report in reports:
                totals.add(report)
                advance()
                if format is Format.JSON:
                    yield json_line(lint_json(report))
                elif not brief:
                    yield lint_text(report, verbose)
                elif report.exit_code:
                    yield brief_text(report, strict)
            if format is Format.TABLE and (brief or len(files) > 1):
                yield totals.text()

        emit_each(texts(), out)
    raise typer.Exit(totals.exit_code)
