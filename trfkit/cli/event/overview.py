"""`trfkit event status`, `undo` and `report`."""

import sys
from enum import StrEnum
from typing import Annotated

import typer

from trfkit.cli import options
from trfkit.cli.console import emit, emit_document, say, show_findings
from trfkit.cli.event import common
from trfkit.event import store
from trfkit.event.status import require_final, status_of
from trfkit.files import STDIN
from trfkit.model.finding import Severity
from trfkit.model.tournament import Tournament
from trfkit.reports.data import json_line
from trfkit.reports.event import differences, status_json, status_text
from trfkit.standings.ranking import with_ranks
from trfkit.trf import convert, loads


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"


class Dialect(StrEnum):
    TRF26 = "trf26"
    TRF16 = "trf16"


def status(
    file: options.File,
    format: Annotated[
        Format, typer.Option(case_sensitive=False, help="The form of the result.")
    ] = Format.TABLE,
) -> None:
    """Show where the event stands, and what is missing before the next round.

    ```
    trfkit event status open.trf
    ```
    """
    state = status_of(options.load(file))
    if format is Format.JSON:
        emit(json_line(status_json(state)))
    else:
        emit(status_text(state))
        if state.all_paired:
            _suggest_details(state.event)
        common.suggest_next(file, state)


def undo(file: common.File) -> None:
    """Take back the last change. A second undo brings it back.

    The previous version is kept beside the file, as FILE.undo.

    ```
    trfkit event undo open.trf
    ```
    """
    before, after = store.undo(file)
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
) -> None:
    """Write the rating report, with the final ranks, and check it as `trfkit lint` does.

    Exits with 1 if it still lacks something that a rating officer needs.

    ```
    trfkit event report open.trf --out report.trf
    ```
    """
    from trfkit.linter.inspection import lint
    from trfkit.reports.lint import lint_text

    options.refuse_overwriting(file, out)
    options.refuse_replacing(out, force)
    event = options.load(file)
    require_final(event, unfinished)
    data, lost = convert(with_ranks(event), to)
    verdict = lint(loads(data, str(out or "report")), ignore=["unfinished-event"] * unfinished)
    emit_document(data, out)
    show_findings(lost)
    print(lint_text(verdict), file=sys.stdout if out and str(out) != STDIN else sys.stderr)
    _suggest_details(event)
    if any(finding.players for finding in verdict.findings if finding.severity is Severity.ERROR):
        common.suggest(file, "edit", "PLAYER ...", "For a player's details")
    raise typer.Exit(verdict.exit_code)


def _suggest_details(event: Tournament) -> None:
    """The flags of `set` that a rating report still needs."""
    dated = len(list(filter(None, event.round_dates))) >= event.rounds_paired
    needed = {
        "--name": event.name,
        "--city": event.city,
        "--federation": event.federation,
        "--arbiter": event.chief_arbiter,
        "--round-dates": dated and event.start_date and event.end_date,
        "--time-control": event.time_control or event.time_code,
    }
    if flags := [flag for flag, value in needed.items() if not value]:
        say(f"For the report, 'trfkit event set' must still be given: {', '.join(flags)}.")
