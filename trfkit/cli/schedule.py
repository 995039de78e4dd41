"""`trfkit schedule`: a round robin without a file."""

import re
from typing import Annotated

import typer

from trfkit.api.schedule import ORDERS, plan_schedule, seat_of
from trfkit.cli import options
from trfkit.cli.asking import ask_which
from trfkit.cli.console import say, show_findings
from trfkit.cli.formats import format_flag, format_for, show
from trfkit.model.errors import UsageError
from trfkit.model.player import Player
from trfkit.reports.formats import CSV, CSV_BOM, PAIRS
from trfkit.reports.schedule import heading

DEFAULT_PLAYERS = 10


def command(
    system: Annotated[
        str,
        typer.Option(
            "--system", metavar="NAME", help="berger, rutsch, crenshaw, quads or scheveningen."
        ),
    ] = "berger",
    players: Annotated[
        int | None,
        typer.Option(min=2, metavar="N", help=f"How many play. Default: {DEFAULT_PLAYERS}."),
    ] = None,
    names: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="A name on each line, an entry list or a TRF."),
    ] = None,
    order: Annotated[
        str | None,
        typer.Option(
            metavar="|".join(ORDERS),
            help="How the names get their numbers. varma is a draw that keeps compatriots apart "
            "in the last three rounds. Default: as listed; for quads, by rating.",
        ),
    ] = None,
    seed: options.Seed = None,
    cycles: Annotated[
        int | None, typer.Option(min=1, metavar="K", help="How often each pair meets. Default: 1.")
    ] = None,
    round: Annotated[
        str | None, typer.Option(metavar="R|R1-R2", help="Just this round, or these.")
    ] = None,
    player: Annotated[
        str | None, typer.Option(metavar="NAME-OR-NUMBER", help="Just this player's games.")
    ] = None,
    format: Annotated[str | None, format_flag("schedule", "HTML is a page to print.")] = None,
    option: options.Settings = None,
    out: options.Out = None,
    encoding: Annotated[
        str | None,
        typer.Option(
            "--encoding",
            "--input-encoding",
            metavar="NAME",
            help="The encoding of the names, such as windows-1250.",
        ),
    ] = None,
    force: options.Force = False,
) -> None:
    """Print the schedule of a round robin.

    FIDE's double round robin, which exchanges two rounds, is `--option exchange=true`. In a
    Scheveningen match the first half of the players is one side.

    ```
    trfkit schedule --players 6 --cycles 2
    ```
    """
    form = format_for("schedule", format, out)
    options.guard_out(out, force, *([names] if names else []))
    schedule = plan_schedule(
        _listed(names, encoding, players) if names else players or DEFAULT_PLAYERS,
        system,
        rounds=None if round is None else _rounds(round),
        options=options.system_options(option) | ({"cycles": cycles} if cycles else {}),
        order=order and order.lower(),
        seed=seed,
    )
    show_findings(schedule.findings)
    seat = None if player is None else seat_of(schedule, player, ask_which)
    show(schedule, form, out, player=seat)
    if form in (CSV, CSV_BOM, PAIRS):
        say(" ".join([f"{heading(schedule)}.", *schedule.remarks]))


def _rounds(text: str) -> range:
    span = re.fullmatch(r"\s*([0-9]{1,9})(?:\s*-\s*([0-9]{1,9}))?\s*", text)
    if not span or int(span[1]) > int(span[2] or span[1]):
        raise UsageError(f"'{text}' is not a round or a range of rounds", "Write 4, or 2-5.")
    return range(int(span[1]), int(span[2] or span[1]) + 1)


def _listed(file: str, encoding: str | None, expected: int | None) -> list[Player]:
    from trfkit.api.sheets import read_names

    players, findings = read_names(file, encoding)
    show_findings(findings)
    if expected not in (None, len(players)):
        cause = f"--players is {expected}, and the file has {len(players)} names"
        raise UsageError(cause, "Leave out --players.", file)
    return players
