"""`trfkit event pair`, `unpair`, `pairings` and `board`."""

from typing import Annotated

import typer

from trfkit.api import event_rounds as api
from trfkit.api.event_players import label, rounds_paired
from trfkit.api.event_rounds import OPEN, games_of, round_sheet
from trfkit.cli import options
from trfkit.cli.console import emit, progress
from trfkit.cli.event import common
from trfkit.cli.formats import format_flag, format_for, show
from trfkit.model.errors import UsageError
from trfkit.model.result import Board, Result
from trfkit.model.tournament import Tournament
from trfkit.reports import pairings as reports
from trfkit.reports.formats import JSON, PGN, render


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
    input_encoding: options.InputEncoding = None,
) -> None:
    """Pair the next round, and record it.

    Enter byes, withdrawals and late entries first. `trfkit pair` shows the round without recording
    it, and `trfkit explain` says why it is so.

    ```
    trfkit event pair open.trf
    ```
    """
    with common.changing(file, input_encoding, common.named()) as (draft, _):
        with progress("Pairing", 1):
            paired = api.pair_next_round(draft.event, _games_given(by_hand or ""))
        draft.update(paired)
    after = draft.event
    emit(render(round_sheet(after).paired) + "\n\n")
    common.show_doubts(draft)
    if by_hand:
        show_hand_change()
    elif decided := [game for game in games_of(after) if game.outcome != OPEN]:
        emit(f"Forfeited, after a withdrawal:\n{reports.games_table(decided)}\n\n")
    common.suggest_next(file, common.state_of(after))


def unpair(
    file: common.File,
    force: Annotated[bool, typer.Option("--force", help="Even if results are lost.")] = False,
    input_encoding: options.InputEncoding = None,
) -> None:
    """Take back the latest round's pairing. Requested byes are kept.

    ```
    trfkit event unpair open.trf
    ```
    """
    with common.changing(file, input_encoding, common.named()) as (draft, _):
        draft.update(api.unpair(draft.event, force))
    common.tell(f"Round {rounds_paired(draft.before)} is no longer paired.")
    common.show_doubts(draft)
    common.suggest_next(file, common.state_of(draft.event))


def pairings(
    file: options.File,
    round: common.Latest = None,
    by_name: Annotated[
        bool, typer.Option("--by-name", help="A line for each player, in alphabetical order.")
    ] = False,
    format: Annotated[str | None, format_flag("event-pairings")] = None,
    out: options.Out = None,
    force: options.Force = False,
    input_encoding: options.InputEncoding = None,
) -> None:
    """Print a round, with its results so far.

    HTML is for the wall. CSV is a sheet to fill in, for `trfkit event result --sheet`. PGN has the
    headers of the games.

    ```
    trfkit event pairings open.trf --by-name --out round.html
    ```
    """
    chosen = format_for("event-pairings", format, out)
    if by_name and chosen in (JSON, PGN):
        raise UsageError(f"{chosen.name} is always by board", "Leave out --by-name.")
    options.guard_out(out, force, file)
    sheet = round_sheet(options.load(file, encoding=input_encoding), round)
    show(sheet, chosen, out, **({"by_name": True} if by_name else {}))


def board(
    file: common.File,
    white: Annotated[str, typer.Argument(metavar="WHITE", help="A name or a starting number.")],
    black: Annotated[str, typer.Argument(metavar="BLACK", help="Likewise, or the word 'bye'.")],
    input_encoding: options.InputEncoding = None,
) -> None:
    """Change the latest pairing by hand, so that these two meet.

    Their former opponents meet each other; one who is left alone meets the player with the bye, or
    gets it. Naming a game's two players the other way round exchanges their colours.

    A broken rule brings a warning, and the change is noted in the file.

    ```
    trfkit event board open.trf Lindqvist Okafor
    ```
    """
    names = (white,) if black.lower() == "bye" else (white, black)
    with common.changing(file, input_encoding, common.named_entrants(*names)) as (draft, players):
        second = players[-1].number if len(names) > 1 else 0
        draft.update(api.set_board(draft.event, players[0].number, second))
    before, after = draft.before, draft.event
    if before == after:
        common.tell("That is the pairing already.")
    else:
        show_new_boards(before, after)
        common.show_doubts(draft)
        show_hand_change()


def show_new_boards(before: Tournament, after: Tournament) -> None:
    """The boards of the latest round that a change by hand has touched."""
    round = after.rounds_paired
    old = {(g.place, g.white.number, g.black.number) for g in games_of(before)}
    new = [g for g in games_of(after) if (g.place, g.white.number, g.black.number) not in old]
    if new:
        emit(reports.games_table(new))
    for was, now in zip(before.players, after.players):
        if now.cell(round).result is Result.PAIRING_BYE and now.cell(round) != was.cell(round):
            common.tell(f"{label(now)} has the bye.")


def show_hand_change() -> None:
    """What follows from a change by hand."""
    common.tell("The change is noted in the file. Expect 'trfkit check' to report this round.")


def _games_given(text: str) -> list[Board]:
    games = [item.split("-") for item in text.replace(",", " ").split()]
    for game in games:
        if len(game) != 2 or not all(no.isdecimal() and len(no) < 5 for no in game):
            raise UsageError(f"'{'-'.join(game)}' is not a game", "Write --by-hand 1-4,5-2,3-6.")
    return [Board(int(white), int(black)) for white, black in games]
