"""Matching a result sheet with a round.

Whatever a row says of its game (round, board, names, numbers) must agree with the pairing, so that
another round's sheet is refused.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from trfkit.event.games import Game, games_of
from trfkit.event.outcomes import Outcome, parse_outcome
from trfkit.event.players import AmbiguousPlayerError, Chooser, find_player, label
from trfkit.event.results import find_game
from trfkit.model.errors import InvalidInputError, TrfkitError, UsageError
from trfkit.model.finding import Finding
from trfkit.model.player import Player
from trfkit.model.result import BLACK, WHITE, Colour
from trfkit.model.tournament import Tournament
from trfkit.sheets.result_sheet import ResultRow, ResultSheet

_SHOWN_ERRORS = 10
_SEATS = {"white": WHITE, "white_no": WHITE, "black": BLACK, "black_no": BLACK, "player": None}


def results_on(
    sheet: ResultSheet, event: Tournament, round: int | None = None, choose: Chooser | None = None
) -> list[tuple[Game, Outcome]]:
    """The games of a round, by default the latest, for which the sheet has a result."""
    games, results = games_of(event, round), []
    errors: list[Finding] = []
    for row in sheet.rows:
        try:
            results.append(_result(event, games, row, choose))
        except TrfkitError as error:
            errors += [replace(each, file=sheet.file, line=row.line) for each in error.findings]
    if errors:
        raise InvalidInputError(errors[:_SHOWN_ERRORS])
    if not results:
        raise InvalidInputError("the sheet has no result", file=sheet.file)
    return results


def _result(
    event: Tournament, games: Sequence[Game], row: ResultRow, choose: Chooser | None
) -> tuple[Game, Outcome]:
    if row.round not in ("", str(games[0].round)):
        cause = f"the row is for round {row.round}, not for round {games[0].round}"
        raise UsageError(cause, "For an earlier round, name it.", setting="round")
    game, side = _game(event, games, row, choose)
    return game, parse_outcome(row.result, side)


def _game(
    event: Tournament, games: Sequence[Game], row: ResultRow, choose: Chooser | None
) -> tuple[Game, Colour | None]:
    """The row's game, and the side of which its result is said (none: White's score first)."""
    side = None
    if row.board:
        game, side = find_game(event, games, row.board, choose)
    elif row.seats:
        game = _game_of_all(event, games, row.seats, choose)
    else:
        raise UsageError(f"the result '{row.result}' has neither a board nor a name")
    for field, text in row.seats.items():
        fitting = _fitting(event, text, game)
        sides = [c for c, p in ((WHITE, game.white), (BLACK, game.black)) if p in fitting]
        colour = _SEATS[field]
        if not sides or colour not in (None, *sides):
            seat = f"{colour.word} " if colour else ""
            cause = f"{label(fitting[0])} is not {seat}on {game} of round {game.round}"
            raise UsageError(cause, "Is this the sheet of another round, or of an older pairing?")
        side = sides[0] if field == "player" and len(sides) == 1 else side
    return game, side


def _game_of_all(
    event: Tournament, games: Sequence[Game], seats: Mapping[str, str], choose: Chooser | None
) -> Game:
    """One name that is clear is enough: the others are then checked against its game."""
    for text in seats.values():
        if len(fitting := _fitting(event, text)) == 1:
            return find_game(event, games, f"#{fitting[0].number}")[0]
    player = find_player(event, next(iter(seats.values())), choose)
    return find_game(event, games, f"#{player.number}")[0]


def _fitting(event: Tournament, text: str, game: Game | None = None) -> Sequence[Player]:
    if game and (exact := [p for p in (game.white, game.black) if p.name == text]):
        return exact  # spares a search of the whole field for each row
    try:
        return [find_player(event, text)]
    except AmbiguousPlayerError as error:
        return error.candidates
