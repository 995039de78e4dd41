"""Matching a result sheet with a round.

Whatever a row says of its game (round, board, names, numbers) must agree with the pairing, so that
another round's sheet is refused.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from trfkit.event.games import Game, games_of
from trfkit.event.outcomes import Outcome
from trfkit.event.players import AmbiguousPlayerError, Chooser, find_player, find_team, label
from trfkit.event.slips import find_games, outcomes_for
from trfkit.model.errors import InvalidInputError, TrfkitError, UsageError
from trfkit.model.finding import Finding
from trfkit.model.player import Player
from trfkit.model.result import BLACK, WHITE, Colour
from trfkit.model.tournament import Tournament
from trfkit.sheets.headers import stop_at_errors, vocabulary
from trfkit.sheets.result_sheet import ResultRow, ResultSheet
from trfkit.text import listed

_SEATS = {"white": WHITE, "white_no": WHITE, "black": BLACK, "black_no": BLACK, "player": None}
_END_OF = vocabulary(
    home="home home-player home-team heim", away="away away-player away-team visitor gast"
)


def results_on(
    sheet: ResultSheet, event: Tournament, round: int | None = None, choose: Chooser | None = None
) -> list[tuple[Game, Outcome]]:
    """The games of a round, by default the latest, for which the sheet has a result."""
    games = games_of(event, round)
    if games and games[0].match and len(sheet.board_headings) > 1:
        headings = " and ".join(f"'{heading}'" for heading in sheet.board_headings)
        cause, remedy = f"{headings} could each be the board", "Head them Match and Board."
        raise InvalidInputError(cause, remedy, sheet.file)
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
    results = outcomes_for(event, found, player, row.result, taken)
    if game.match and len(found) == 1 and not player and not row.seats:
        return [(game, _as_on_card(event, game, row, outcome)) for game, outcome in results]
    return results


def _as_on_card(event: Tournament, game: Game, row: ResultRow, outcome: Outcome) -> Outcome:
    """A match card has the home side's score first, though it has Black on every other board."""
    ends = [(end, text) for heading, text in row.others if (end := _END_OF(heading))]
    home = {_side_named(event, game, text, end == "away") for end, text in ends}
    if None in home or len(home) > 1:
        cause = f"{game} is not the game of {listed([text for _, text in ends])}"
        raise UsageError(cause, "If a reserve played, enter the line-up first.")
    if home:
        return outcome.reversed if home == {BLACK} else outcome
    first = next(filter(None, (_side_named(event, game, text) for _, text in row.others)), None)
    if first is BLACK and outcome != outcome.reversed:
        cause = f"the row names Black first on {game}, so '{row.result}' can be read two ways"
        raise UsageError(cause, "Head the names White and Black, or Home and Away.")
    return outcome


def _side_named(event: Tournament, game: Game, text: str, opposite: bool = False) -> Colour | None:
    """The colour of the player or the team that a cell names; or the `opposite` one."""
    try:
        numbers = {player.number for player in _fitting(event, text, game)}
    except UsageError:
        numbers = set()
    with suppress(UsageError):
        team = find_team(event, text).number
        numbers.update(*(each.members for each in event.teams if each.number == team))
    seats = (WHITE, game.white), (BLACK, game.black)
    sides = [colour for colour, player in seats if player.number in numbers]
    if len(sides) != 1:
        return None
    return sides[0].opposite if opposite else sides[0]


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
