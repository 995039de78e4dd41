"""Matching a result sheet with a round.

Whatever a row says of its game (round, board, names, numbers) must agree with the pairing, so that
another round's sheet is refused.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from trfkit.event.games import Game, games_of
from trfkit.event.outcomes import Outcome
from trfkit.event.players import AmbiguousPlayerError, Chooser, find_player, label
from trfkit.event.slips import find_games, outcomes_for
from trfkit.model.errors import InvalidInputError, TrfkitError, UsageError
from trfkit.model.finding import Finding
from trfkit.model.player import Player
from trfkit.model.result import BLACK, WHITE
from trfkit.model.tournament import Tournament
from trfkit.sheets.headers import stop_at_errors
from trfkit.sheets.result_sheet import ResultRow, ResultSheet

_SEATS = {"white": WHITE, "white_no": WHITE, "black": BLACK, "black_no": BLACK, "player": None}


def results_on(
    sheet: ResultSheet, event: Tournament, round: int | None = None, choose: Chooser | None = None
) -> list[tuple[Game, Outcome]]:
    """The games of a round, by default the latest, for which the sheet has a result."""
    games = games_of(event, round)
    results: list[tuple[Game, Outcome]] = []
    errors: list[Finding] = []
    for row in sheet.rows:
        try:
            results += _results(event, games, row, choose, [game for game, _ in results])
        except TrfkitError as error:
            errors += [replace(each, file=sheet.file, line=row.line) for each in error.findings]
    stop_at_errors(errors)
    if not results:
        raise InvalidInputError("the sheet has no result", file=sheet.file)
    return results


def _results(
    event: Tournament,
    games: Sequence[Game],
    row: ResultRow,
    choose: Chooser | None,
    taken: Sequence[Game],
) -> list[tuple[Game, Outcome]]:
    if row.round not in ("", str(games[0].round)):
        cause = f"the row is for round {row.round}, not for round {games[0].round}"
        raise UsageError(cause, "For an earlier round, name it.", setting="round")
    if row.board:
        found, player = find_games(event, games, row.board, choose)
    elif row.seats:
        found, player = _games_of_all(event, games, row.seats, choose), 0
    else:
        raise UsageError(f"the result '{row.result}' has neither a board nor a name")
    game = found[0]
    for field, text in row.seats.items():
        fitting = _fitting(event, text, game)
        sides = {c: p for c, p in ((WHITE, game.white), (BLACK, game.black)) if p in fitting}
        colour = _SEATS[field]
        if not sides or colour not in (None, *sides):
            seat = f"{colour.word} " if colour else ""
            cause = f"{label(fitting[0])} is not {seat}on {game} of round {game.round}"
            raise UsageError(cause, "Is this the sheet of another round, or of an older pairing?")
        if field == "player" and len(sides) == 1:
            player = next(iter(sides.values())).number
    return outcomes_for(event, found, player, row.result, taken)


def _games_of_all(
    event: Tournament, games: Sequence[Game], seats: Mapping[str, str], choose: Chooser | None
) -> list[Game]:
    """One name that is clear is enough: the others are then checked against its game."""
    for text in seats.values():
        if len(fitting := _fitting(event, text)) == 1:
            return find_games(event, games, f"#{fitting[0].number}")[0]
    player = find_player(event, next(iter(seats.values())), choose)
    return find_games(event, games, f"#{player.number}")[0]


def _fitting(event: Tournament, text: str, game: Game | None = None) -> Sequence[Player]:
    if game and (exact := [p for p in (game.white, game.black) if p.name == text]):
        return exact  # spares a search of the whole field for each row
    try:
        return [find_player(event, text)]
    except AmbiguousPlayerError as error:
        return error.candidates
