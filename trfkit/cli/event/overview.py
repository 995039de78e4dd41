"""`trfkit event status`, `undo` and `report`."""

import sys
from enum import StrEnum
from typing import Annotated

import typer

from trfkit.api import event_file
from trfkit.api.event import event_status, missing_details
from trfkit.cli import options
from trfkit.cli.console import emit_document, say, show_findings
from trfkit.cli.event import common
from trfkit.cli.formats import format_flag, format_for, show
from trfkit.files import STDIN
from trfkit.model.finding import Severity
from trfkit.model.tournament import Tournament
from trfkit.reports.event_changes import differences
from trfkit.reports.formats import TABLE, render


class Dialect(StrEnum):
    TRF26 = "trf26"
    TRF16 = "trf16"


def status(
    file: options.File,
    format: Annotated[str | None, format_flag("event-status")] = None,
    input_encoding: options.InputEncoding = None,
) -> None:
    """Show where the event stands, and what is missing before the next round.

    ```
    trfkit event status open.trf
    ```
    """
    state = event_status(options.load(file, encoding=input_encoding))
    chosen = format_for("event-status", format)
    show(state, chosen)
    if chosen is TABLE:
        if state.all_paired:
            _suggest_details(state.event)
        common.suggest_next(file, state)


def undo(
    file: common.File,
    input_encoding: options.InputEncoding = None,
) -> None:
    """Take back the last change. A second undo brings it back.

    The previous version is kept beside the file, as FILE.undo.

    ```
    trfkit event undo open.trf
    ```
    """
    before, after = event_file.undo(file, input_encoding)
    what = differences(before, after) if before else ["The file can be read again."]
    for sentence in "Undone.", *what:
        common.tell(sentence)
    common.suggest(file, "undo", lead="To redo")


def report(
    file: options.File,
    out: options.Out = None,
    to: Annotated[
        Dialect, typer.Option("--to", case_sensitive=False, help="The edition of the format.")
    ] = Dialect.TRF26,
    unfinished: Annotated[
        bool, typer.Option("--unfinished", help="Before the last round, as for a monthly report.")
    ] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace the file of --out.")] = False,
    input_encoding: options.InputEncoding = None,
) -> None:
    """Write the rating report, with the final ranks, and check it as `trfkit lint` does.

    Exits with 1 if it still lacks something that a rating officer needs.

    ```
    trfkit event report open.trf --out report.trf
    ```
    """
    options.refuse_overwriting(file, out)
    options.refuse_replacing(out, force)
    event = options.load(file, encoding=input_encoding)
    made = event_file.rating_report(event, to, name=str(out or "report"), unfinished=unfinished)
    verdict = made.verdict
    emit_document(made.data, out)
    show_findings(made.findings)
    print(render(verdict), file=sys.stdout if out and str(out) != STDIN else sys.stderr)
    _suggest_details(event)
    if any(finding.players for finding in verdict.findings if finding.severity is Severity.ERROR):
        common.suggest(file, "edit", "PLAYER ...", "For a player's details")
    raise typer.Exit(verdict.exit_code)


def _suggest_details(event: Tournament) -> None:
    """The flags of `set` that a rating report still needs."""
    if flags := [f"--{setting.replace('_', '-')}" for setting in missing_details(event)]:
        say(f"For the report, 'trfkit event set' must still be given: {', '.join(flags)}.")
