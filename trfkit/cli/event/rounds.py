"""`trfkit event pair`, `unpair`, `pairings` and `board`."""

from enum import StrEnum
from typing import Annotated

import typer

from trfkit.cli import options
from trfkit.cli.console import emit, emit_document, show_findings
from trfkit.cli.event import common
from trfkit.cli.formats import format_flag, format_for
from trfkit.event.by_hand import newly_broken_rules, pair_by_hand, set_board
from trfkit.event.games import games_of, recorded_round
from trfkit.event.guards import refusal, system_of
from trfkit.event.outcomes import OPEN
from trfkit.event.players import Chooser, find_player, label
from trfkit.event.rounds import record_round, take_back_round
from trfkit.event.status import Step, status_of
from trfkit.model.errors import NoPairingError, UsageError
from trfkit.model.finding import Finding, Severity
from trfkit.model.result import Board, Result
from trfkit.model.tournament import Tournament
from trfkit.pairing.rounds import PairedRound, pair_round, prepare_round
from trfkit.reports import pairings as reports
from trfkit.reports.boards import boards_table
from trfkit.reports.data import json_line
from trfkit.reports.event import progress
from trfkit.text import count


class Format(StrEnum):
    TABLE = "table"
    HTML = "html"
    CSV = "csv"
    JSON = "json"
    PGN = "pgn"


def pair(
    file: common.File,
    by_hand: Annotated[
        str | None,
        typer.Option(
            "--by-hand",
            metavar="GAMES",
            help="Your own boards, in starting numbers with White first: 1-4,5-2,3-6.",
        ),
    ] = None,
) -> None:
    """Pair the next round, and record it.

    Enter byes, withdrawals and late entries first. `trfkit pair` shows the round without recording
    it, and `trfkit explain` says why it is so.

    ```
    trfkit event pair open.trf
    ```
    """
    assumed: list[Finding] = []

    def edit(event: Tournament, choose: Chooser) -> Tournament:
        _require_due(event)
        if by_hand:
            return pair_by_hand(event, _games_given(by_hand))
        paired = _paired(event)
        assumed[:] = paired.findings
        return record_round(event, paired.boards)

    before, after = common.apply(file, edit)
    show_findings(assumed)
    emit(boards_table(recorded_round(after)) + "\n\n")
    if by_hand:
        show_hand_change(before, after)
    elif decided := [game for game in games_of(after) if game.outcome != OPEN]:
        emit(f"Forfeited, after a withdrawal:\n{reports.games_table(decided)}\n\n")
    common.suggest_next(file, status_of(after))


def unpair(
    file: common.File,
    force: Annotated[bool, typer.Option("--force", help="Even if results are lost.")] = False,
) -> None:
    """Take back the latest round's pairing. Requested byes are kept.

    ```
    trfkit event unpair open.trf
    ```
    """

    def edit(event: Tournament, choose: Chooser) -> Tournament:
        entered = sum(game.outcome != OPEN for game in games_of(event))
        if entered and not force:
            cause = f"round {event.rounds_paired} has {count(entered, 'result')}"
            raise refusal(event, cause, "To take the round back and lose them, add --force.")
        return take_back_round(event)

    before, after = common.apply(file, edit)
    common.tell(f"Round {before.rounds_paired} is no longer paired.")
    common.suggest_next(file, common.state_of(after))


def pairings(
    file: options.File,
    round: common.Latest = None,
    by_name: Annotated[
        bool, typer.Option("--by-name", help="A line for each player, in alphabetical order.")
    ] = False,
    format: Annotated[
        Format | None, format_flag("event-pairings", "The form of the result.")
    ] = None,
    out: options.Out = None,
) -> None:
    """Print a round, with its results so far.

    HTML is for the wall. CSV is a sheet to fill in, for `trfkit event result --sheet`. PGN has the
    headers of the games.

    ```
    trfkit event pairings open.trf --by-name --out round.html
    ```
    """
    format = Format(format_for("event-pairings", format, out))
    if by_name and format in (Format.JSON, Format.PGN):
        raise UsageError(f"{format.name} is always by board", "Leave out --by-name.")
    options.refuse_overwriting(file, out)
    event = options.load(file)
    paired, games = recorded_round(event, round), games_of(event, round)
    if format is Format.TABLE:
        emit((reports.by_name_text if by_name else reports.by_board_text)(paired, games), out)
    elif format is Format.JSON:
        emit(json_line(reports.pairings_json(paired, games)), out)
    elif format is Format.HTML:
        emit_document(reports.pairings_html(paired, games, by_name), out)
    elif format is Format.PGN:
        emit_document(reports.pgn_text(event, games), out)
    else:
        sheet = reports.by_name_csv(paired, games) if by_name else reports.by_board_csv(games)
        emit_document(sheet, out)


def board(
    file: common.File,
    white: Annotated[str, typer.Argument(metavar="WHITE", help="A name or a starting number.")],
    black: Annotated[str, typer.Argument(metavar="BLACK", help="Likewise, or the word 'bye'.")],
) -> None:
    """Change the latest pairing by hand, so that these two meet.

    Their former opponents meet each other; one who is left alone meets the player with the bye, or
    gets it. Naming a game's two players the other way round exchanges their colours.

    A broken rule brings a warning, and the change is noted in the file.

    ```
    trfkit event board open.trf Lindqvist Okafor
    ```
    """

    def edit(event: Tournament, choose: Chooser) -> Tournament:
        first = find_player(event, white, choose).number
        second = 0 if black.lower() == "bye" else find_player(event, black, choose).number
        return set_board(event, first, second)

    before, after = common.apply(file, edit)
    if before == after:
        common.tell("That is the pairing already.")
    else:
        show_new_boards(before, after)
        show_hand_change(before, after)


def show_new_boards(before: Tournament, after: Tournament) -> None:
    """The boards of the latest round that a change by hand has touched."""
    round = after.rounds_paired
    old = {(g.board, g.white.number, g.black.number) for g in games_of(before)}
    new = [g for g in games_of(after) if (g.board, g.white.number, g.black.number) not in old]
    if new:
        emit(reports.games_table(new))
    for was, now in zip(before.players, after.players):
        if now.cell(round).result is Result.PAIRING_BYE is not was.cell(round).result:
            common.tell(f"{label(now)} has the bye.")


def show_hand_change(before: Tournament, after: Tournament) -> None:
    """The rules that it breaks, and what follows from it."""
    for finding in newly_broken_rules(before, after):
        common.warn(finding.rule, finding.message, "To take it back, use 'trfkit event undo'.")
    common.tell("The change is noted in the file. Expect 'trfkit check' to report this round.")


def _require_due(event: Tournament) -> None:
    status = status_of(event)
    if status.missing:
        remedy = "Enter them with 'trfkit event result', or use 'trfkit event unpair'."
        raise refusal(event, progress(status).rstrip(".").replace("Round", "round", 1), remedy)
    if status.next is not Step.PAIR:
        remedy = "Use 'trfkit event report', or add a round with 'trfkit event set --rounds'."
        raise refusal(event, f"the event is over: all {status.rounds} rounds are paired", remedy)


def _paired(event: Tournament) -> PairedRound:
    system = system_of(event)
    try:
        return pair_round(event, system)
    except NoPairingError as error:
        from trfkit.explain.obstacle import obstacle

        why = obstacle(prepare_round(event, system)[0], system)
        remedy = (
            "Give your own boards with --by-hand, or end here with 'trfkit event set --rounds'."
        )
        what_now = Finding(error.rule, Severity.WARNING, "nothing was recorded", remedy)
        raise NoPairingError([*error.findings, *why, what_now]) from None


def _games_given(text: str) -> list[Board]:
    games = [item.split("-") for item in text.replace(",", " ").split()]
    for game in games:
        if len(game) != 2 or not all(no.isdecimal() and len(no) < 5 for no in game):
            raise UsageError(f"'{'-'.join(game)}' is not a game", "Write --by-hand 1-4,5-2,3-6.")
    return [Board(int(white), int(black)) for white, black in games]
