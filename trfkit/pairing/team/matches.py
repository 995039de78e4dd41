"""A team event as a tournament whose players are the teams and whose games are the matches."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial

from trfkit.model.declaration import Declaration
from trfkit.model.finding import Finding
from trfkit.model.player import Player
from trfkit.model.points import Points, Scoring
from trfkit.model.result import EMPTY, Cell, Result
from trfkit.model.team import Team
from trfkit.model.tournament import Adjustment, Source, Tournament
from trfkit.pairing.corrections import corrected_matches
from trfkit.pairing.system import Score
from trfkit.pairing.team.line_up import board_count
from trfkit.pairing.team.outcomes import Outcome, outcomes, unplayed


def team_view(event: Tournament, primary: Score = "MP") -> Tournament:
    """The event with a player for each team, in order of number.

    In a cell, `points` is the primary score and `secondary` the other. The colour is that of
    board 1. Scoring, virtual points, bonuses and penalties are in the primary score.
    """
    boards = board_count(event)
    rounds = _all_outcomes(event)
    by_match_points = primary == "MP"
    return replace(
        event,
        players=tuple(
            _as_player(team, [_cell(found[team.number], primary) for found in rounds], primary)
            for team in _in_order(event)
        ),
        scoring=_scoring(event, boards, primary),
        accelerations=tuple(
            replace(span, points=span.match_points if by_match_points else span.points)
            for span in event.accelerations
        ),
        adjustments=tuple(
            Adjustment(i.match_points if by_match_points else i.points, i.round, i.numbers)
            for i in event.adjustments
            if not i.result
        ),
        corrections=corrected_matches(event, partial(_cells_by_team, primary=primary)),
        source=event.source and _WholeFile(event.source),
        # The view is no team event itself, and what these records say is now in its cells.
        code="",
        description=Declaration.of(event).acceleration_words,
        pair_by_position=False,
        teams=(),
        team_byes=None,
        line_ups=(),
        forfeited_matches=(),
        requested_byes=(),
    )


def board_points(event: Tournament, after_round: int | None = None) -> dict[int, list[Points]]:
    """Each team's game points on board 1, 2 and so on, as C.07 art. 12 counts them.

    A forfeited board is a normal result, and the pairing-allocated bye wins every board.
    """
    boards = board_count(event)
    totals = {team.number: [0] * boards for team in event.teams}
    for found in _all_outcomes(event)[
        : event.rounds_paired if after_round is None else after_round
    ]:
        for team, outcome in found.items():
            for board, points in enumerate(outcome.boards[:boards]):
                totals[team][board] += points
    return totals


def match_cells(event: Tournament, round: int, primary: Score = "MP") -> list[Cell]:
    """One column of the view, for advancing a position without going over the earlier rounds."""
    return list(_cells_by_team(event, round, primary).values())


def _cells_by_team(event: Tournament, round: int, primary: Score) -> dict[int, Cell]:
    found = outcomes(event, round)
    return {team.number: _cell(found[team.number], primary) for team in _in_order(event)}


def with_stated(event: Tournament, teams: Iterable[Team]) -> Tournament:
    """The event with other stated totals or ranks for its teams, which change no match."""
    restated = replace(event, teams=tuple(teams))
    vars(restated)["_outcomes"] = _all_outcomes(event)
    return restated


def _all_outcomes(event: Tournament) -> list[dict[int, Outcome]]:
    """Round by round. Every view needs them, so they are kept on the event, as a property is."""
    kept = vars(event)
    if "_outcomes" not in kept:
        boards, last = board_count(event), _last_entry(event)
        kept["_outcomes"] = [outcomes(event, round, boards) for round in range(1, last + 1)]
    rounds: list[dict[int, Outcome]] = kept["_outcomes"]
    return rounds


def _in_order(event: Tournament) -> list[Team]:
    return sorted(event.teams, key=lambda team: team.number)


def _last_entry(event: Tournament) -> int:
    """The last round for which anything is entered; a bye may be entered well ahead."""
    return max(
        len(event.team_byes.teams) if event.team_byes else 0,
        0,
        *(len(player.cells) for player in event.players),
        *(bye.round for bye in event.requested_byes),
        *(match.round for match in event.forfeited_matches),
    )


def _cell(outcome: Outcome, primary: Score) -> Cell:
    opponent, colour, result, match_points, game_points, _ = outcome
    if result is Result.BLANK:
        return Cell(opponent, colour, result)
    if primary == "MP":
        return Cell(opponent, colour, result, match_points, game_points)
    return Cell(opponent, colour, result, game_points, match_points)


def _as_player(team: Team, cells: list[Cell], primary: Score) -> Player:
    while cells and cells[-1] == EMPTY:
        cells.pop()
    stated = team.match_points if primary == "MP" else team.game_points
    return Player(
        team.number, team.name, team.strength, tuple(cells), stated_points=stated, rank=team.rank
    )


def _scoring(event: Tournament, boards: int, primary: Score) -> Scoring:
    bye = unplayed(event, Result.PAIRING_BYE, boards)
    if primary == "MP":
        match = event.match_scoring
        return Scoring.of(match.win, match.draw, match.loss, bye=bye.match_points)
    game = event.scoring
    each = game.win, game.draw, game.loss, game.zero_bye
    win, draw, loss, absence = (boards * points for points in each)
    return Scoring.of(win, draw, loss, absence, bye.game_points)


@dataclass(frozen=True, slots=True)
class _WholeFile:
    """The source of a view. A team's number must not lead to the line of a player."""

    original: Source

    @property
    def file(self) -> str:
        return self.original.file

    @property
    def findings(self) -> tuple[Finding, ...]:
        return self.original.findings

    def locate(self, finding: Finding) -> Finding:
        return replace(finding, file=self.file)
