"""A paired round of a team event: the matches, and a sheet with the boards of each."""

from trfkit.model.points import format_points
from trfkit.model.result import WHITE, Board, Result
from trfkit.model.tournament import Tournament
from trfkit.pairing.rounds import PairedRound
from trfkit.pairing.team.line_up import Game, Seating, colour_on
from trfkit.reports.boards import boards_json, not_paired, round_heading
from trfkit.reports.terminal import table, wrap


def match_sheets(paired: PairedRound) -> str:
    """The list of matches, then each match. The team on the left has White on board 1."""
    seating = Seating(paired.event, paired.round)
    parts = [round_heading(paired), _matches(paired)]
    if away := not_paired(paired):
        parts.append(wrap(f"Not paired: {'; '.join(away)}.", hanging="  "))
    for place, match in enumerate(paired.boards, 1):
        if match.black:
            parts.append(_sheet(paired, place, match, seating.games(match)))
    return "\n\n".join(parts)


def matches_json(paired: PairedRound) -> dict[str, object]:
    """As for individuals, with the teams as sides. Each match also has its `games`."""
    seating, document = Seating(paired.event, paired.round), boards_json(paired)
    entries = document["boards"]
    assert isinstance(entries, list)
    for entry, match in zip(entries, paired.boards):
        entry["games"] = [_game_json(paired.event, game) for game in seating.games(match)]
    return document


def _matches(paired: PairedRound) -> str:
    def side(number: int) -> tuple[object, ...]:
        card = paired.position.by_number[number]
        return number, card.name, format_points(card.points)

    alone = "(bye)" if paired.system.bye_result is Result.PAIRING_BYE else "(rests)"
    rows = [
        (place, *side(white), *side(black)) if black else ("", *side(white), "", alone, "")
        for place, (white, black) in enumerate(paired.boards, 1)
    ]
    score = getattr(paired.system, "primary", "Pts")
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
    return (number, player.name, player.rating or "") if player else ("", "(empty)", "")


def _game_json(event: Tournament, game: Game) -> dict[str, object]:
    """An empty seat is null."""
    white, black = event.by_number.get(game.white), event.by_number.get(game.black)
    return {
        "board": game.board,
        "white": white and white.number,
        "black": black and black.number,
        "white_name": white and white.name,
        "black_name": black and black.name,
    }
