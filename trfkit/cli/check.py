"""`trfkit check`."""

from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated

import typer

from trfkit.api.check import CheckReport, Status, Totals, check_files
from trfkit.cli import options
from trfkit.cli.batch import Scheduler
from trfkit.cli.console import emit_document, progress, say, show_findings
from trfkit.cli.folders import Brief, emit_each, files_in
from trfkit.cli.formats import format_flag, format_for
from trfkit.files import STDIN
from trfkit.model.errors import UsageError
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
    amended: Annotated[
        Path | None,
        typer.Option(
            "--amended",
            metavar="FILE",
            help="Write a copy of the one file checked, with the account's settings filled in.",
        ),
    ] = None,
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
    illegal, worse, order or colour. The account says which causes, and which boards made by hand,
    would explain the differences. Ranks are verified where the file has a tie-break list.
    Folders are searched for TRF files. Exits with 1 if anything differs.

    ```
    trfkit check reports/ --brief
    trfkit check reports/ --out report.html
    ```
    """
    chosen = format_for("check", format, out)
    files, totals = files_in(paths, out, force), Totals()
    if amended is not None:
        _guard_copy(amended, files, out, force)
    with ExitStack() as stack:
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
        stack.enter_context(closing(batch))
        advance = stack.enter_context(progress("Checking", len(files)))

        def reports() -> Iterator[CheckReport]:
            for report in batch:
                totals.add(report)
                if not brief:
                    _show_faults_of_input(report, verbose)
                if amended is not None:
                    _write_copy(report, amended)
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


def _guard_copy(path: Path, files: list[str], out: Path | None, force: bool) -> None:
    if len(files) > 1:
        raise UsageError("--amended writes a copy of one file", "Check that file alone.")
    if str(path) == STDIN or (out is not None and out.resolve() == path.resolve()):
        raise UsageError("the copy and the report would go to one place", "Give another name.")
    options.refuse_overwriting(files[0], path)
    options.refuse_replacing(path, force)


def _write_copy(report: CheckReport, path: Path) -> None:
    from trfkit.api.convert import write

    if report.amended is None:
        say(f"No cause was found that could be filled in, so {path} was not written.")
    else:
        write(report.amended, path)
        say(f"Wrote {path}, with the settings of the account.")
