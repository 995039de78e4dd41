"""`trfkit pair`."""

from dataclasses import replace
from enum import StrEnum
from typing import Annotated

from trfkit.cli import options
from trfkit.cli.console import emit, say, show_findings
from trfkit.cli.formats import format_flag, format_for
from trfkit.model.errors import NoPairingError
from trfkit.pairing import registry
from trfkit.pairing.rounds import PairedRound, pair_round, prepare_round
from trfkit.reports.boards import boards_json, boards_table, pairs_text
from trfkit.reports.data import json_line


class Format(StrEnum):
    TABLE = "table"
    PAIRS = "pairs"
    JSON = "json"


def command(
    file: options.File,
    round: options.Round = None,
    format: Annotated[
        Format | None, format_flag("pair", "A table to pin up, an engine's list of pairs, or JSON.")
    ] = None,
    out: options.Out = None,
    system: options.System = None,
    option: options.Settings = None,
    rounds: options.Rounds = None,
    initial_colour: options.InitialColour = None,
    verbose: options.Verbose = False,
) -> None:
    """Pair the next round, or round N from the rounds before it.

    The file is never changed; `trfkit event pair` also records the round.

    ```
    trfkit pair event.trf
    ```
    """
    format = Format(format_for("pair", format, out))
    options.refuse_overwriting(file, out)
    event = options.load(file, rounds, initial_colour, verbose)
    chosen = registry.resolve(event, system, options.system_options(option))
    try:
        paired = pair_round(event, chosen, round)
    except NoPairingError as error:
        from trfkit.explain.obstacle import obstacle

        position, assumed = prepare_round(event, chosen, round)
        say(f"System: {chosen.name}")
        raise NoPairingError([*assumed, *error.findings, *obstacle(position, chosen)]) from None
    paired = replace(paired, findings=(*registry.choose(event, system).findings, *paired.findings))
    show_findings(paired.findings, verbose)
    emit(_rendered(paired, format), out)
    if format is Format.PAIRS or out:
        say(f"Round {paired.round} paired by {chosen.name}.")


def _rendered(paired: PairedRound, format: Format) -> str:
    if format is Format.PAIRS:
        return pairs_text(paired.boards)
    if paired.system.teams:
        from trfkit.reports.matches import match_sheets, matches_json

        return match_sheets(paired) if format is Format.TABLE else json_line(matches_json(paired))
    return boards_table(paired) if format is Format.TABLE else json_line(boards_json(paired))
