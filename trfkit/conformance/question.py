"""A question is an event as it stood when a round was to be paired."""

from dataclasses import replace

from trfkit.model.player import Player
from trfkit.model.result import EMPTY, REQUESTED_BYES, Cell, Result
from trfkit.model.tournament import RequestedBye, Tournament
from trfkit.pairing.replay import inferred_initial_colour
from trfkit.pairing.system import System
from trfkit.pairing.team.totals import with_team_totals


def question_for(event: Tournament, system: System, round: int) -> Tournament:
    """The event before a recorded round, with the byes of those who sat that round out.

    It states the round count and the initial colour, which engines would each guess differently.
    """
    view = system.entrants(event)
    away = {
        number: cell.result if cell.result in REQUESTED_BYES else Result.ZERO_BYE
        for number, cell in zip(view.by_number, view.column(round))
        if not cell.paired and not system.round_robin
    }
    first = (round - 1) * system.games_per_round + 1  # among the rounds of the file
    question = replace(
        event,
        players=tuple(_before(player, first) for player in event.players),
        total_rounds=event.total_rounds or event.rounds_paired,
        initial_colour=event.initial_colour or inferred_initial_colour(view),
        requested_byes=tuple(bye for bye in event.requested_byes if bye.round < first),
        adjustments=tuple(item for item in event.adjustments if item.round < first),
        tiebreaks=(),
        source=None,
    )
    if system.teams:
        return with_team_totals(_with_teams_before(question, round, away))
    byes = {number: Cell(0, None, bye) for number, bye in away.items()}
    for game in range(system.games_per_round):
        question = question.with_cells(first + game, byes)
    return question


def without_ranks(event: Tournament) -> Tournament:
    """The event as a program gets it that is to rank it."""
    players = tuple(replace(player, rank=None) for player in event.players)
    return replace(event, players=players, teams=tuple(replace(t, rank=None) for t in event.teams))


def _before(player: Player, round: int) -> Player:
    cells = player.cells[: round - 1]
    return replace(player, cells=cells + (EMPTY,) * (round - 1 - len(cells)), stated_points=None)


def _with_teams_before(event: Tournament, round: int, away: dict[int, Result]) -> Tournament:
    byes = event.team_byes
    return replace(
        event,
        teams=tuple(replace(team, match_points=None, game_points=None) for team in event.teams),
        team_byes=byes and replace(byes, teams=byes.teams[: round - 1]),
        line_ups=tuple(item for item in event.line_ups if item.round < round),
        forfeited_matches=tuple(item for item in event.forfeited_matches if item.round < round),
        requested_byes=(
            *event.requested_byes,
            *(RequestedBye(round, team, result) for team, result in away.items()),
        ),
    )
