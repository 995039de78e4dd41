"""From what an arbiter types, a board or a name and a result, to the games that are meant."""

import re
from collections.abc import Collection, Sequence

from trfkit.event.games import Game
from trfkit.event.guards import refusal
from trfkit.event.outcomes import OPEN, Outcome, match_outcomes, read_outcome
from trfkit.event.players import Chooser, find_player, label
from trfkit.model.errors import UsageError
from trfkit.model.result import BLACK, FORFEITS, WHITE, Colour
from trfkit.model.tournament import Tournament
from trfkit.pairing.team.line_up import board_count, colour_on

_PLACE = re.compile(r"0*([0-9]+)(?:\.0*([0-9]+))?")
_FORFEIT_MARKS = {"+": "+/-", "-": "-/+"}


def find_games(
    event: Tournament, games: Sequence[Game], which: int | str, choose: Chooser | None = None
) -> tuple[list[Game], int]:
    """A round's games on a board, or of a player; and that player's number, if one was named.

    There are several only for a match.
    """
    text, round = str(which).strip(), games[0].round
    if match := _PLACE.fullmatch(text):
        place = ".".join(filter(None, match.groups()))
        found = [game for game in games if place in (game.place, str(game.match or ""))]
        if not found:
            remedy = f"Its boards are {games[0].place} to {games[-1].place}."
            raise UsageError(f"round {round} has no board {text}", remedy, event.file)
        return found, 0
    player = find_player(event, text, choose)
    found = [game for game in games if player.number in (game.white.number, game.black.number)]
    if not found:
        raise refusal(event, f"{label(player)} has no game in round {round}")
    return found, player.number


def outcomes_for(
    event: Tournament, games: Sequence[Game], player: int, text: str, taken: Collection[Game] = ()
) -> list[tuple[Game, Outcome]]:
    """What a result means for the games that were found. It may be said of a `player`.

    Of a match of two games, a player's result is that of the first which is open and not `taken`.
    """
    first = games[0]
    if event.is_team_event and not player and (card := _from_card(event, games, text)):
        return card
    if event.is_team_event and len(games) > 1:
        remedy = (
            f"Give the first team's result on each board, as in 1,=,0,+; or write {first.place} "
            "for one board, or a player's name."
        )
        raise UsageError(f"match {first.match} has its results board by board", remedy)
    if len(games) == 1:
        return [(first, read_outcome(text, _side(first, player)))]
    if both := match_outcomes(text, _side(first, player)):
        return list(zip(games, both))
    waiting = [game for game in games if game.outcome == OPEN and game not in taken]
    outcome = read_outcome(text, _side(first, player))
    if outcome == OPEN or (outcome.white in FORFEITS and (not player or waiting == list(games))):
        return list(zip(games, (outcome, outcome.reversed)))
    if not player or not waiting:
        remedy = f"Give the match's score, such as 2-0, or a game: {first.place}, {games[1].place}."
        raise UsageError(f"'{text}' does not say which game of match {first.match}", remedy)
    return [(waiting[0], read_outcome(text, _side(waiting[0], player)))]


def _from_card(event: Tournament, games: Sequence[Game], text: str) -> list[tuple[Game, Outcome]]:
    """`1,=,0,+`: a match card's left column, which is the team with White on board 1."""
    marks = text.split(",")
    if len(marks) != board_count(event) or len(marks) < 2 or re.search(",5", text):
        return []
    by_board = {game.board: game for game in games}
    found = []
    for board, mark in enumerate(marks, 1):
        outcome = read_outcome(_FORFEIT_MARKS.get(mark.strip(), mark))
        if game := by_board.get(board):
            has_white = colour_on(event, board, WHITE) is WHITE
            found.append((game, outcome if has_white else outcome.reversed))
        elif outcome != OPEN and outcome.white not in FORFEITS:
            cause = f"match {games[0].match} has no game on board {board}"
            raise UsageError(cause, "Write + or - for an empty seat, or change the line-up first.")
    return found


def _side(game: Game, player: int) -> Colour | None:
    return {game.white.number: WHITE, game.black.number: BLACK}.get(player)
