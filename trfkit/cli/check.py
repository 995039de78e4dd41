"""`trfkit check`."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from enum import StrEnum
from typing import Annotated

import typer

from trfkit.batch.pool import BatchFile, run_batch
from trfkit.checker.file_check import CheckJob
from trfkit.checker.report import CheckReport, Status, Totals
from trfkit.checker.triage import SecondLook
from trfkit.cli import options
from trfkit.cli.batch import Scheduler
from trfkit.cli.console import emit_document, progress, show_findings
from trfkit.cli.folders import Brief, emit_each, files_in
from trfkit.cli.formats import format_flag, format_for
from trfkit.pairing import registry
from trfkit.reports.check import report_json, report_text, totals_text
from trfkit.reports.data import json_line

MOST_FILES_LISTED = 50


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"
    HTML = "html"


def command(
    paths: options.Paths,
    system: options.System = None,
    option: options.Settings = None,
    round: Annotated[
        int | None, typer.Option("--round", min=1, metavar="N", help="Check only this round.")
    ] = None,
    rounds: options.Rounds = None,
    initial_colour: options.InitialColour = None,
    format: Annotated[
        Format | None, format_flag("check", "Text, a JSON line for each file, or one page.")
    ] = None,
    out: options.Out = None,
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
    format = Format(format_for("check", format, out))
    job = CheckJob(
        system,
        options.system_options(option),
        round,
        rounds,
        initial_colour.colour if initial_colour else None,
        crosstables=format is Format.HTML,
    )
    if system:
        registry.get(system).with_options(job.options or {})  # a mistake is told once
    files, totals = files_in(paths, out), Totals()
    items = (BatchFile.of(name, remote=bool(scheduler)) for name in files)
    with (
        closing(run_batch(job, items, jobs=jobs, scheduler=scheduler)) as batch,
        progress("Checking", len(files)) as advance,
    ):

        def reports() -> Iterator[CheckReport]:
            for report in batch:
                totals.add(report)
                if not brief:
                    _show_faults_of_input(report, verbose)
                advance()
                yield report

        if format is Format.HTML:
            from trfkit.reports.check_page import check_page

            emit_document(check_page(reports()), out)
        elif format is Format.JSON:
            emit_each((json_line(report_json(report)) for report in reports()), out)
        else:
            emit_each(_texts(reports(), len(files), totals, brief, verbose), out)
    raise typer.Exit(totals.exit_code)


def _show_faults_of_input(report: CheckReport, verbose: bool) -> None:
    if report.warnings:
        show_findings(report.warnings, verbose)
    if report.status is Status.INVALID:
        show_findings(report.problems)


def _texts(
    reports: Iterable[CheckReport], files: int, totals: Totals, brief: bool, verbose: bool
) -> Iterator[str]:
    """Each file, then those that need a second look, then the totals."""
    second_look = SecondLook(whole=verbose)
    all_listed = verbose or files <= MOST_FILES_LISTED
    for report in reports:
        second_look.add(report)
        if not brief and (all_listed or report.differences or report.status is not Status.CONFORMS):
            yield report_text(report, verbose) + "\n"
    if brief or files > 1:
        for place, block in enumerate(second_look.blocks()):
            yield "\n" * (not place and not brief) + block + "\n\n"
    yield totals_text(totals)
