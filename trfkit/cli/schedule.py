"""`trfkit schedule`: a round robin without a file."""

import re
from dataclasses import replace
from enum import StrEnum
from typing import Annotated

import typer

from trfkit.cli import options
from trfkit.cli.console import emit, emit_document, say, show_findings
from trfkit.cli.formats import format_flag, format_for
from trfkit.model.errors import UsageError
from trfkit.model.player import Player
from trfkit.model.tournament import Tournament
from trfkit.pairing.round_robin.quads import Quads
from trfkit.pairing.round_robin.schedule import Schedule, make_schedule, numbered_seats, round_robin
from trfkit.pairing.seeding import seeding_key
from trfkit.reports import schedule as report
from trfkit.reports.data import json_line

DEFAULT_PLAYERS = 10


class Format(StrEnum):
    TABLE = "table"
    PAIRS = "pairs"
    CSV = "csv"
    JSON = "json"
    HTML = "html"


def command(
    system: Annotated[
        str, typer.Option("--system", metavar="NAME", help="berger, rutsch, crenshaw or quads.")
    ] = "berger",
    players: Annotated[
        int | None,
        typer.Option(min=2, metavar="N", help=f"How many play. Default: {DEFAULT_PLAYERS}."),
    ] = None,
    names: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="A name on each line, an entry list or a TRF."),
    ] = None,
    cycles: Annotated[
        int | None, typer.Option(min=1, metavar="K", help="How often each pair meets. Default: 1.")
    ] = None,
    round: Annotated[
        str | None, typer.Option(metavar="R|R1-R2", help="Just this round, or these.")
    ] = None,
    player: Annotated[
        str | None, typer.Option(metavar="NAME-OR-NUMBER", help="Just this player's games.")
    ] = None,
    format: Annotated[Format | None, format_flag("schedule", "HTML is a page to print.")] = None,
    option: options.Settings = None,
    out: options.Out = None,
) -> None:
    """Print the schedule of a round robin.

    Names get their numbers in the order of the file; for quads, by rating. FIDE's double round
    robin, which exchanges two rounds, is `--option exchange=true`.

    ```
    trfkit schedule --players 6 --cycles 2
    ```
    """
    settings = options.system_options(option) | ({"cycles": cycles} if cycles else {})
    chosen = round_robin(system, settings)
    if names is None:
        seats = numbered_seats(players or DEFAULT_PLAYERS)
    else:
        options.refuse_overwriting(names, out)
        seats = _named_seats(names, by_rating=isinstance(chosen, Quads))
        if players not in (None, len(seats)):
            cause = f"--players is {players}, and the file has {len(seats)} names"
            raise UsageError(cause, "Leave out --players.", names)
    schedule = make_schedule(chosen, seats, None if round is None else _rounds(round))
    seat = None if player is None else _seat_of(player, schedule)
    format = Format(format_for("schedule", format, out))
    if format is Format.TABLE:
        emit(report.schedule_table(schedule, seat), out)
    elif format is Format.JSON:
        emit(json_line(report.schedule_json(schedule, seat)), out)
    elif format is Format.HTML:
        emit_document(report.schedule_page(schedule, seat), out)
    else:
        render = report.schedule_csv if format is Format.CSV else report.schedule_pairs
        emit_document(render(schedule, seat), out)
        say(" ".join([f"{report.heading(schedule)}.", *report.remarks(schedule)]))


def _rounds(text: str) -> range:
    span = re.fullmatch(r"\s*([0-9]{1,9})(?:\s*-\s*([0-9]{1,9}))?\s*", text)
    if not span or int(span[1]) > int(span[2] or span[1]):
        raise UsageError(f"'{text}' is not a round or a range of rounds", "Write 4, or 2-5.")
    return range(int(span[1]), int(span[2] or span[1]) + 1)


def _named_seats(file: str, by_rating: bool) -> list[Player]:
    from trfkit.sheets.schedule_names import read_names

    listed, findings = read_names(file)
    show_findings(findings)
    if by_rating and not any(player.rating for player in listed):
        say("The list has no ratings, so the quads follow its order.")
    elif by_rating and not listed[0].number:
        listed.sort(key=lambda player: seeding_key(player.rating, player.title, player.name))
    return [replace(player, number=seat) for seat, player in enumerate(listed, 1)]


def _seat_of(player: str, schedule: Schedule) -> int:
    from trfkit.cli.asking import ask_which
    from trfkit.event.players import find_player

    seat = find_player(Tournament(tuple(schedule.players)), player, ask_which).number
    if seat in schedule.swiss:
        raise UsageError(f"player {seat} is in the Swiss section, which has no schedule")
    return seat
