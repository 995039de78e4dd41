"""Events in which each pair plays several games with alternating colours: the Double-Swiss."""

from dataclasses import replace

from trfkit.generator.chance import Attendance, Games, player_name
from trfkit.generator.plan import Plan
from trfkit.model.player import Player
from trfkit.model.result import BLACK, WHITE, Cell
from trfkit.model.tournament import Tournament
from trfkit.pairing.replay import position_before


def play_double_games(
    frame: Tournament, plan: Plan, ratings: list[int], games: Games, attendance: Attendance
) -> Tournament:
    """The whole event. Each game is a round of the file, and a bye stands in all of its match's."""
    system = plan.system
    players = tuple(Player(n, player_name(n), rating) for n, rating in enumerate(ratings, 1))
    event = replace(frame, players=players)
    for match in range(1, plan.rounds + 1):
        if (plan.acceleration and match == 1) or plan.accelerates_by_results:
            event = plan.accelerated(event)
        position = position_before(system.entrants(event), match)
        away = attendance.away(match)
        position.present = position.everyone & ~position.mask(away)
        boards = system.pair(position)
        idle = away | {
            white: Cell(0, None, system.bye_result) for white, black in boards if not black
        }
        for game in range(system.games_per_round):
            cells = dict(idle)
            for board in filter(all, boards):
                white, black = board[::-1] if game % 2 else board
                first, second = games.play(white, black)
                cells |= {white: Cell(black, WHITE, first), black: Cell(white, BLACK, second)}
            event = event.with_cells((match - 1) * system.games_per_round + game + 1, cells)
    return event
