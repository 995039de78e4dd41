"""`trfkit pair`."""

from typing import Annotated

from trfkit.api.pairing import pair
from trfkit.api.systems import system_of
from trfkit.cli import options
from trfkit.cli.console import progress, say, show_findings
from trfkit.cli.formats import format_flag, format_for, show
from trfkit.model.errors import NoPairingError
from trfkit.reports.formats import PAIRS


def command(
    file: options.File,
    round: options.Round = None,
    format: Annotated[
        str | None, format_flag("pair", "A table to pin up, an engine's list of pairs, or JSON.")
    ] = None,
    out: options.Out = None,
    system: options.System = None,
    option: options.Settings = None,
    rounds: options.Rounds = None,
    initial_colour: options.InitialColour = None,
    acceleration: options.Acceleration = None,
    input_encoding: options.InputEncoding = None,
    force: options.Force = False,
    verbose: options.Verbose = False,
) -> None:
    """Pair the next round, or round N from the rounds before it.

    The file is never changed; `trfkit event pair` also records the round.

    ```
    trfkit pair event.trf
    ```
    """
    form = format_for("pair", format, out)
    options.guard_out(out, force, file)
    event = options.load(file, rounds, initial_colour, verbose, input_encoding)
    settings = options.system_options(option)
    try:
        with progress("Pairing", 1):
            paired = pair(event, system, round=round, options=settings, acceleration=acceleration)
    except NoPairingError:
        say(f"System: {system_of(event, system, settings).name}")
        raise
    show_findings(paired.findings, verbose)
    show(paired, form, out)
    if form is PAIRS or out:
        say(f"Round {paired.round} paired by {paired.system.name}.")
