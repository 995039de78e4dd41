"""`trfkit cards`: the pairing table."""

from enum import StrEnum
from typing import Annotated

from trfkit.cli import options
from trfkit.cli.console import emit, emit_document, say
from trfkit.cli.formats import format_flag, format_for
from trfkit.pairing import registry
from trfkit.pairing.cards.table import table_before
from trfkit.reports.cards import cards_csv, cards_json, cards_table, heading
from trfkit.reports.data import json_line


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


def command(
    file: options.File,
    round: options.Round = None,
    format: Annotated[Format | None, format_flag("cards", "The form of the result.")] = None,
    out: options.Out = None,
    system: options.System = None,
    option: options.Settings = None,
    rounds: options.Rounds = None,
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
    options.refuse_overwriting(file, out)
    event = options.load(file, rounds, verbose=verbose)
    chosen = registry.resolve(event, system, options.system_options(option))
    cards = table_before(event, chosen, round)
    format = Format(format_for("cards", format, out))
    if format is Format.CSV:
        emit_document(cards_csv(cards), out)
        say(f"{heading(cards)}.")
    elif format is Format.JSON:
        emit(json_line(cards_json(cards, event.file)), out)
    else:
        emit(cards_table(cards, event.name), out)
