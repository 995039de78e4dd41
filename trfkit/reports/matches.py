"""A paired round of a team event: the matches, and a sheet with the boards of each."""

from typing import TypedDict

from trfkit.model.points import format_points
from trfkit.model.result import WHITE, Board, Result
from trfkit.model.tournament import Tournament
from trfkit.pairing.rounds import PairedRound
from trfkit.pairing.team.line_up import Game, Seating, colour_on
from trfkit.reports.terminal import table


class MatchGameJson(TypedDict):
    """A board of a match. An empty seat is null."""

    board: int
    white: int | None
    black: int | None
    white_name: str | None
    black_name: str | None


def match_sheets(paired: PairedRound) -> list[str]:
    """A sheet for each match. The team on the left has White on board 1."""
    seating = Seating(paired.event, paired.round)
    return [
        _sheet(paired, place, match, seating.games(match))
        for place, match in enumerate(paired.boards, paired.event.first_board)
        if match.black
    ]


def games_json(paired: PairedRound) -> list[list[MatchGameJson]]:
    """The games of each match."""
    seating = Seating(paired.event, paired.round)
    return [
        [_game_json(paired.event, game) for game in seating.games(match)] for match in paired.boards
    ]


def match_list(paired: PairedRound) -> str:
    """The matches, with the teams' scores."""

    def side(number: int) -> tuple[object, ...]:
        card = paired.position.by_number[number]
        return number, card.name, format_points(card.points)

    alone = "(bye)" if paired.system.bye_result is Result.PAIRING_BYE else "(rests)"
    rows = [
        (place, *side(white), *side(black)) if black else ("", *side(white), "", alone, "")
        for place, (white, black) in enumerate(paired.boards, paired.event.first_board)
    ]
    score = paired.system.primary
    header = "Match", "No", "White on board 1", score, "No", "Black on board 1", score
    return table(header, rows, ">><>><>")


def _sheet(paired: PairedRound, place: int, match: Board, games: list[Game]) -> str:
    event = paired.event
    rows = []
    for board, white, black in games:
        colour = colour_on(event, board, WHITE)
        left, right = (white, black) if colour is WHITE else (black, white)
        rows.append(
            (
                board,
                colour.upper(),
                *_seat(event, left),
                colour.opposite.upper(),
                *_seat(event, right),
            )
        )
    first, second = (paired.position.by_number[team].name or f"Team {team}" for team in match)
    header = "Bd", "", "No", first, "Rtg", "", "No", second, "Rtg"
    return f"Match {place}\n{table(header, rows, '>>><>>><>')}"


def _seat(event: Tournament, number: int) -> tuple[object, ...]:
    player = event.by_number.get(number)
    return (number, player.name, event.rating_of(player) or "") if player else ("", "(empty)", "")


def _game_json(event: Tournament, game: Game) -> MatchGameJson:
    white, black = event.by_number.get(game.white), event.by_number.get(game.black)
    return {
        "board": game.board,
        "white": white.number if white else None,
        "black": black.number if black else None,
        "white_name": white.name if white else None,
        "black_name": black.name if black else None,
    }
