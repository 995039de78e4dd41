"""Team events: the system pairs the teams, and their members play the boards."""

from dataclasses import replace

from trfkit.generator.chance import ABSENT, Attendance, Games, Outcome, player_name
from trfkit.generator.plan import Plan
from trfkit.model.player import Player
from trfkit.model.result import BLACK, EMPTY, FORFEITS, WHITE, Board, Cell, Result
from trfkit.model.team import ForfeitedMatch, Team, TeamByes
from trfkit.model.tournament import RequestedBye, Tournament
from trfkit.pairing.replay import position_before
from trfkit.pairing.team.line_up import Seating
from trfkit.pairing.team.matches import match_cells
from trfkit.pairing.team.totals import with_team_totals


def play_teams(
    frame: Tournament, plan: Plan, ratings: list[int], games: Games, attendance: Attendance
) -> Tournament:
    """The whole event. Teams keep one line-up, and are numbered by strength."""
    event = _entered(frame, plan, ratings)
    for round in range(1, plan.rounds + 1):
        if round == 1 or plan.accelerates_by_results:
            event = plan.accelerated(event) if plan.acceleration else event
            position = position_before(plan.system.entrants(event), round)
        away = attendance.away(round)
        position.present = position.everyone & ~position.mask(away)
        event = _played(event, round, plan.system.pair(position), away, games, plan)
        if plan.system.round_robin:  # a table takes no account of results
            position.advance([EMPTY] * plan.entrants)
        else:
            position.advance(match_cells(event, round, plan.system.primary))
    return with_team_totals(event)


def _entered(frame: Tournament, plan: Plan, ratings: list[int]) -> Tournament:
    boards, scoring, match = plan.boards, frame.scoring, frame.match_scoring
    teams = []
    for number in range(1, plan.entrants + 1):
        members = tuple(range((number - 1) * boards + 1, number * boards + 1))
        strength = sum(ratings[member - 1] for member in members) // boards
        teams.append(Team(number, f"Team {number:03}", members, f"T{number:03}", strength))
    if scoring.pairing_bye == scoring.win:
        scoring = replace(scoring, pairing_bye=scoring.draw)  # C.04.6 art. 1.4: a drawn match
    bye = TeamByes(match.draw, boards * scoring.pairing_bye)
    return replace(
        frame,
        players=tuple(Player(n, player_name(n), rating) for n, rating in enumerate(ratings, 1)),
        teams=tuple(teams),
        scoring=scoring,
        board_colours=tuple((WHITE, BLACK)[board % 2] for board in range(boards)),
        team_byes=None if plan.system.round_robin else bye,
    )


def _played(
    event: Tournament,
    round: int,
    matches: list[Board],
    away: dict[int, Cell],
    games: Games,
    plan: Plan,
) -> Tournament:
    seating = Seating(event, round)
    bye = next((match.white for match in matches if not match.black), 0)
    resting = ABSENT._replace(result=plan.system.bye_result)
    idle = away | ({bye: resting} if bye else {})
    cells = {member: cell for team, cell in idle.items() for member in seating.squads[team]}
    forfeited = [_match(seating, match, games, cells, plan) for match in matches if match.black]
    requested = [RequestedBye(round, team, away[team].result) for team in sorted(away)]
    byes = event.team_byes
    return replace(
        event.with_cells(round, cells),
        forfeited_matches=(*event.forfeited_matches, *filter(None, forfeited)),
        requested_byes=(*event.requested_byes, *requested),
        team_byes=byes and replace(byes, teams=(*byes.teams, bye)),
    )


def _match(
    seating: Seating, match: Board, games: Games, cells: dict[int, Cell], plan: Plan
) -> ForfeitedMatch | None:
    """Enter a match's games in `cells`. If no board is played, the match is forfeited whole."""
    boards = seating.games(match)
    outcomes = [games.play(game.white, game.black) for game in boards]
    forfeit = None
    unplayed = all(outcome[0] in FORFEITS for outcome in outcomes)
    if not plan.counts.forfeit_losses and (games.team_stays_away() or unplayed):
        first, second = games.forfeit()
        own = seating.squads[match.white]
        outcomes = [(first, second) if game.white in own else (second, first) for game in boards]
        forfeit = _record(seating.round, match, (first, second))
    for game, (first, second) in zip(boards, outcomes):
        cells[game.white] = Cell(game.black, WHITE, first)
        cells[game.black] = Cell(game.white, BLACK, second)
    return forfeit


def _record(round: int, match: Board, outcome: Outcome) -> ForfeitedMatch:
    winner = dict(zip(outcome, (WHITE, BLACK))).get(Result.FORFEIT_WIN)
    return ForfeitedMatch(round, match.white, match.black, winner)
