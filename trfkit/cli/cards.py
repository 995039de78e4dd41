"""`trfkit cards`: the pairing table."""

from typing import Annotated

from trfkit.api.cards import pairing_table
from trfkit.cli import options
from trfkit.cli.console import say, show_findings
from trfkit.cli.formats import format_flag, format_for, show
from trfkit.reports.cards import heading
from trfkit.reports.formats import CSV, CSV_BOM


def command(
    file: options.File,
    round: options.Round = None,
    format: Annotated[str | None, format_flag("cards")] = None,
    out: options.Out = None,
    system: options.System = None,
    option: options.Settings = None,
    rounds: options.Rounds = None,
    acceleration: options.Acceleration = None,
    input_encoding: options.InputEncoding = None,
    force: options.Force = False,
    verbose: options.Verbose = False,
) -> None:
    """Print the pairing table for the next round, or for round N.

    It has what an arbiter needs to pair by hand: score groups, opponents, colours, floats and
    colour preferences. For a round that the file records, the column Now has that round's floats.

    Without --round, a round that is still in play is shown, and a finished event is shown whole.

    ```
    trfkit cards event.trf --round 4
    ```
    """
    form = format_for("cards", format, out)
    options.guard_out(out, force, file)
    event = options.load(file, rounds, verbose=verbose, encoding=input_encoding)
    settings = options.system_options(option)
    cards = pairing_table(event, system, round=round, options=settings, acceleration=acceleration)
    show_findings(cards.findings, verbose)
    show(cards, form, out)
    if form in (CSV, CSV_BOM):
        say(f"{heading(cards)}.")
