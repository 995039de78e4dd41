"""`trfkit event status`, `undo` and `report`."""

import sys
from enum import StrEnum
from itertools import islice
from typing import Annotated

import typer

from trfkit.api import event_file
from trfkit.api.event import event_status, missing_details
from trfkit.api.event_file import Kind
from trfkit.cli import options
from trfkit.cli.console import emit, emit_document, say, show_findings
from trfkit.cli.event import common
from trfkit.cli.formats import format_flag, format_for, show
from trfkit.files import STDIN
from trfkit.model.finding import Severity
from trfkit.model.tournament import Tournament
from trfkit.reports.event_changes import differences, step_text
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
    steps: Annotated[
        int, typer.Option("--steps", min=1, metavar="N", help="Go back this far in the history.")
    ] = 1,
    input_encoding: options.InputEncoding = None,
) -> None:
    """Take back the last change. A second undo brings it back.

    An undo is itself a step of `trfkit event history`, so no version is ever lost.

    ```
    trfkit event undo open.trf
    trfkit event undo open.trf --steps 3
    ```
    """
    change = event_file.undo(file, steps, input_encoding)
    if change.kind is Kind.REDO:
        common.tell("The change that was undone is back.")
    else:
        common.tell("Undone." if steps == 1 else f"Undone: {steps} steps.")
    for sentence in differences(change.before, change.after):
        common.tell(sentence)
    if change.kind is Kind.REDO:
        common.suggest(file, "history", lead="To go further back")
    else:
        common.suggest(file, "undo", lead="To redo")


def history(
    file: common.File,
    last: Annotated[
        int | None, typer.Option("--last", min=1, metavar="N", help="Only this many steps.")
    ] = None,
    input_encoding: options.InputEncoding = None,
) -> None:
    """List every change, the latest first, each with the number of steps that undoes it.

    The versions are kept beside the file, in the folder FILE.history.

    ```
    trfkit event history open.trf --last 10
    ```
    """
    steps = 0
    for steps, change in enumerate(islice(event_file.changes(file, input_encoding), last), 1):
        emit(step_text(steps, change))
    if steps:
        common.suggest(file, "undo", "--steps N", "To take back the first N of these")
    else:
        common.tell("There has been no change.")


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
