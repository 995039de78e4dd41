"""`trfkit check`."""

from collections.abc import Iterator
from contextlib import closing
from typing import Annotated

import typer

from trfkit.api.check import CheckReport, Status, Totals, check_files
from trfkit.cli import options
from trfkit.cli.batch import Scheduler
from trfkit.cli.console import emit_document, progress, show_findings
from trfkit.cli.folders import Brief, emit_each, files_in
from trfkit.cli.formats import format_flag, format_for
from trfkit.reports.check import texts
from trfkit.reports.formats import HTML, JSON, render


def command(
    paths: options.Paths,
    system: options.System = None,
    option: options.Settings = None,
    round: Annotated[
        int | None, typer.Option("--round", min=1, metavar="N", help="Check only this round.")
    ] = None,
    rounds: options.Rounds = None,
    initial_colour: options.InitialColour = None,
    input_encoding: options.InputEncoding = None,
    format: Annotated[
        str | None, format_flag("check", "Text, a JSON line for each file, or one page.")
    ] = None,
    out: options.Out = None,
    force: options.Force = False,
    jobs: options.Jobs = None,
    scheduler: Scheduler = None,
    brief: Brief = False,
    verbose: Annotated[
        bool, typer.Option("--verbose", help="List every file, board and routine repair.")
    ] = False,
) -> None:
    """Check that events were paired and ranked by the rules, and say why not.

    Every round is paired again from the rounds before it. A round that differs gets a verdict:
    illegal, worse, order or colour. Ranks are verified where the file has a tie-break list.
    Folders are searched for TRF files. Exits with 1 if anything differs.

    ```
    trfkit check reports/ --brief
    trfkit check reports/ --out report.html
    ```
    """
    chosen = format_for("check", format, out)
    files, totals = files_in(paths, out, force), Totals()
    batch = check_files(
        files,
        system,
        round=round,
        options=options.system_options(option),
        rounds=rounds,
        initial_colour=initial_colour.colour if initial_colour else None,
        encoding=input_encoding,
        crosstable=chosen is HTML,
        jobs=jobs,
        scheduler=scheduler,
    )
    with closing(batch), progress("Checking", len(files)) as advance:

        def reports() -> Iterator[CheckReport]:
            for report in batch:
                totals.add(report)
                if not brief:
                    _show_faults_of_input(report, verbose)
                advance()
                yield report

        if chosen is HTML:
            from trfkit.reports.check_page import check_page

            emit_document(check_page(reports()), out)
        elif chosen is JSON:
            emit_each((render(report, JSON) for report in reports()), out)
        else:
            emit_each(texts(reports(), len(files), brief, verbose), out)
    raise typer.Exit(totals.exit_code)


def _show_faults_of_input(report: CheckReport, verbose: bool) -> None:
    if report.warnings:
        show_findings(report.warnings, verbose)
    if report.status is Status.INVALID:
        show_findings(report.problems)
