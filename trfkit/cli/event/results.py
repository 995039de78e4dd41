"""`trfkit event result` and `correct`."""

import re
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, TypeAlias

import typer

from trfkit.api import event_rounds as api
from trfkit.api.event_players import Chooser, rounds_paired
from trfkit.api.event_rounds import ADJOURNED, OPEN, Game, Outcome, games_of, is_result
from trfkit.api.sheets import read_results
from trfkit.cli import options
from trfkit.cli.asking import at_terminal
from trfkit.cli.console import emit, say, show_findings
from trfkit.cli.event import common
from trfkit.model.errors import InvalidInputError, UsageError
from trfkit.model.tournament import Tournament
from trfkit.reports.pairings import games_table
from trfkit.reports.terminal import safe
from trfkit.text import sentence

Results: TypeAlias = Callable[[Tournament, Chooser], list[tuple[Game, Outcome]]]

Slips = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[GAME RESULT]...", help="A board's number or a player's name, then the result."
    ),
]
Sheet = Annotated[
    str | None,
    typer.Option("--sheet", metavar="FILE", help="CSV or XLSX, with boards or names, and results."),
]


def result(
    file: common.File,
    slips: Slips = None,
    sheet: Sheet = None,
    round: common.Latest = None,
    encoding: common.Encoding = None,
    worksheet: common.Worksheet = None,
    input_encoding: options.InputEncoding = None,
) -> None:
    """Enter results: by board, by name, or from a sheet.

    With only the file, it asks for each result that is missing. White's score comes first:

    * `1-0`, `0-1`, `1/2`
    * forfeits: `+/-`, `-/+`, `-/-`
    * after a name: `win`, `loss`, `draw`, `no-show`
    * rarely: `1/2-0`, `0-1/2`, `0-0`, `adjourned`, and `1-0U` for a game that is not rated
    * in a round robin: `postponed`
    * in a match, `2.3` is game 3 of match 2
    * a team match's card: `2 1,=,0,+`, the first team's result on each board
    * a Double-Swiss match: `2-0`, `1.5-0.5`, `1-1`

    ```
    trfkit event result open.trf 1 1-0 2 1/2 3 -/+ Okafor win
    ```
    """
    if not slips and not sheet and at_terminal():
        event = _ask_for_each(file, input_encoding, round)
    else:
        event = _enter(
            file, input_encoding, _given(slips, sheet, round, encoding, worksheet), correct=False
        )
    _say_progress(file, event)


def correct(
    file: common.File,
    slips: Slips = None,
    sheet: Sheet = None,
    round: common.Latest = None,
    encoding: common.Encoding = None,
    worksheet: common.Worksheet = None,
    rating_only: Annotated[
        bool,
        typer.Option("--rating-only", help="Leave pairings and ranks on the old result."),
    ] = False,
    input_encoding: options.InputEncoding = None,
) -> None:
    """Change results that were entered wrongly; `none` clears one.

    If later rounds were paired on the old result they stand, and a note in the file lets
    `trfkit check` replay them on it. By FIDE's rules, an error that is reported once the next
    round is over is corrected with --rating-only.

    ```
    trfkit event correct open.trf 4 0-1 --round 2
    ```
    """
    event = _enter(
        file,
        input_encoding,
        _given(slips, sheet, round, encoding, worksheet),
        correct=True,
        rating_only=rating_only,
    )
    _say_progress(file, event)


def _given(
    words: list[str] | None,
    sheet: str | None,
    round: int | None,
    encoding: str | None,
    worksheet: str | None,
) -> Results:
    slips = list(_slips(words or ()))
    if not slips and not sheet:
        raise UsageError("no result was given", "Add a board and its result, such as: 1 1-0")
    table = read_results(sheet, encoding, worksheet) if sheet else None
    show_findings(table.findings if table else ())
    return lambda event, choose: api.find_outcomes(event, slips, round, table, choose)


def _slips(words: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each game with its result. A name may take several words, so it needs no quotes."""
    which: list[str] = []
    for word in words:
        if re.match(r"--[a-z]", word):
            raise UsageError(f"there is no option {word}", "See --help.")
        if which and (which[0].isdigit() or is_result(word)):
            yield " ".join(which), word
            which = []
        elif not which and (joined := re.fullmatch(r"([^=]+)=(.+)", word)):
            yield joined[1], joined[2]
        else:
            which.append(word)
    if which:
        remedy = "Write a board or a name, then its result: 3 1-0. Write -/- for --."
        raise UsageError(f"'{' '.join(which)}' is not a game with a result", remedy)


def _enter(
    file: str, encoding: str | None, results: Results, correct: bool, rating_only: bool = False
) -> Tournament:
    with common.changing(file, encoding, results) as (draft, found):
        draft.update(
            api.enter_outcomes(draft.event, found, correct=correct, rating_only=rating_only)
        )
    after, entered = draft.event, dict(found)
    round = next(iter(entered)).round
    boards = {game.place for game in entered}
    emit(games_table([game for game in games_of(after, round) if game.place in boards], after))
    changed = [game for game, now in entered.items() if game.outcome not in (OPEN, now)]
    for game in changed:
        common.tell(f"Board {game.place} of round {round} was {game.outcome}.")
    if changed and rating_only:
        common.tell("Pairings and ranks stay on the old result. The report has the new one.")
    elif changed and round < rounds_paired(after):
        _say_what_stands(after, round)
    common.show_doubts(draft)
    return after


def _say_what_stands(event: Tournament, round: int) -> None:
    latest = rounds_paired(event)
    later = f"Round {latest} was" if latest == round + 1 else f"Rounds {round + 1} to {latest} were"
    common.tell(f"{later} paired on the old result. That stands, and is noted in the file.")


def _say_progress(file: str, event: Tournament) -> None:
    if status := common.state_of(event):
        common.tell(sentence(status.progress))
        common.suggest_next(file, status)


def _ask_for_each(file: str, encoding: str | None, round: int | None) -> Tournament:
    """Each answer is saved at once, so that stopping loses nothing."""
    event = options.load(file, encoding=encoding)
    waiting = [game for game in games_of(event, round) if game.outcome in (OPEN, ADJOURNED)]
    if waiting:
        say("Type 1-0, 0-1, 1/2, +/-, -/+ or -/-. Enter skips a game, and q stops.")
    while waiting:
        print(f"{safe(str(waiting[0]))}: ", end="", file=sys.stderr, flush=True)
        answer = sys.stdin.readline()
        if answer.strip().lower() == "q" or not answer:
            break
        try:
            if answer.strip():
                event = _save(file, encoding, waiting[0], answer.strip())
            del waiting[0]
        except UsageError as error:
            show_findings(error.findings)
    return event


def _save(file: str, encoding: str | None, asked: Game, result: str) -> Tournament:
    def find(event: Tournament, choose: Chooser) -> list[tuple[Game, Outcome]]:
        return api.find_outcomes(event, [(asked.place, result)], asked.round)

    with common.changing(file, encoding, find) as (draft, found):
        if str(found[0][0]) != str(asked):
            raise InvalidInputError("another command has changed the pairing", "Start again.", file)
        draft.update(api.enter_outcomes(draft.event, found))
    common.show_doubts(draft)
    return draft.event
