"""Matches, scores and line-ups as read from the players' games."""

from dataclasses import replace

import pytest

import trfkit
from trfkit.model.errors import InvalidInputError
from trfkit.model.result import BLACK, EMPTY, WHITE, Board, Cell, Result
from trfkit.model.team import ForfeitedMatch, LineUp, MatchScoring, TeamByes
from trfkit.model.tournament import Adjustment, Correction, RequestedBye
from trfkit.pairing.team.line_up import Seating, board_count
from trfkit.pairing.team.matches import board_points, team_view
from trfkit.trf import read

ABSENT = Cell(0, None, Result.ZERO_BYE)
WALKOVER = Cell(0, None, Result.FORFEIT_WIN)


@pytest.fixture
def cup(fixtures):
    """Round 1: 1-3 2.5:0.5, 4-2 2.5:0.5, bye 5. Round 2: 4-1 1.5:1.5, 2-5 2.5:0.5, bye 3."""
    return read(fixtures / "systems/teams.trf")


def cell(event, team, round, primary="MP"):
    return team_view(event, primary).by_number[team].cell(round)


def with_results(event, round, results):
    cells = {
        n: event.by_number[n].cell(round)._replace(result=Result(r)) for n, r in results.items()
    }
    return event.with_cells(round, cells)


def test_a_match_has_both_scores_and_the_colour_of_board_one(cup):
    assert cell(cup, 1, 1) == Cell(3, WHITE, Result.WIN, 200, 250)
    assert cell(cup, 1, 2, "GP") == Cell(4, BLACK, Result.DRAW, 150, 100)
    assert team_view(cup).points() == {1: 300, 2: 200, 3: 100, 4: 300, 5: 100}
    assert team_view(cup, "GP").points() == {1: 400, 2: 300, 3: 200, 4: 400, 5: 200}


def test_without_team_records_everything_is_read_from_the_games(cup):
    bare = replace(cup, team_byes=None, board_colours=(), code="")
    assert board_count(bare) == 3
    assert team_view(bare).players == team_view(cup).players


@pytest.mark.article("C.04.6 1.4")
def test_the_bye_is_worth_what_320_says(cup):
    event = replace(cup, team_byes=TeamByes(200, 300, (5, 3)))
    assert cell(event, 5, 1) == Cell(0, None, Result.PAIRING_BYE, 200, 300)


@pytest.mark.article("C.04.6 1.6")
def test_an_empty_first_board_still_gives_its_colour(cup):
    event = cup.with_cells(1, {1: ABSENT, 7: WALKOVER})
    assert cell(event, 1, 1) == Cell(3, WHITE, Result.DRAW, 100, 150)
    assert Seating(event, 1).games(Board(1, 3)) == [(1, 0, 7), (2, 8, 2), (3, 3, 9)]


def test_a_line_up_places_boards_that_both_teams_left_empty(cup):
    event = cup.with_cells(1, {1: ABSENT, 7: ABSENT})
    event = replace(event, line_ups=(LineUp(1, 3, 1, (0, 8, 9)),))
    assert cell(event, 1, 1).colour is WHITE
    assert board_points(event, 1)[1] == [0, 50, 100]


def test_a_line_up_may_field_a_player_who_is_on_no_list(cup):
    teams = (replace(cup.teams[0], members=(1, 2, 3)), *cup.teams[1:])
    event = replace(cup, teams=teams)
    with pytest.raises(InvalidInputError, match="player 16 has a game, and is in no team"):
        team_view(event)
    assert cell(replace(event, line_ups=(LineUp(2, 1, 4, (1, 2, 16)),)), 1, 2) == cell(cup, 1, 2)


def test_a_team_meets_one_team_in_a_round(cup):
    swapped = {
        3: Cell(6, WHITE, Result.WIN),
        6: Cell(3, BLACK, Result.LOSS),
        9: Cell(12, BLACK, Result.LOSS),
        12: Cell(9, WHITE, Result.WIN),
    }
    with pytest.raises(InvalidInputError, match="round 1 team 1 meets both team 3 and team 2"):
        team_view(cup.with_cells(1, swapped))


@pytest.mark.parametrize(
    ("own", "theirs", "results"),
    [("+++", "---", "+-"), ("---", "---", "--"), ("++-", "--+", "10"), ("000", "000", "00")],
)
def test_when_a_match_counts_as_played(cup, own, theirs, results):
    event = with_results(cup, 1, dict(zip((1, 2, 3, 7, 8, 9), own + theirs)))
    assert cell(event, 1, 1).result + cell(event, 3, 1).result == results


def test_a_forfeit_needs_no_games_and_earns_no_point_for_the_loss(cup):
    event = replace(
        cup.with_cells(1, dict.fromkeys((1, 2, 3, 7, 8, 9), EMPTY)),
        forfeited_matches=(ForfeitedMatch(1, 1, 3, BLACK),),
        match_scoring=MatchScoring(300, 200, 100),
    )
    assert cell(event, 3, 1) == Cell(1, BLACK, Result.FORFEIT_WIN, 300, 300)
    assert cell(event, 1, 1) == Cell(3, WHITE, Result.FORFEIT_LOSS, 0, 0)


def test_one_game_in_progress_leaves_the_match_pending(cup):
    event = with_results(cup, 2, {1: " ", 10: " "})
    assert cell(event, 1, 2).pending
    assert team_view(event).points()[1] == 200


def test_requested_byes_are_the_teams(cup):
    byes = RequestedBye(3, 2, Result.HALF_BYE), RequestedBye(4, 1, Result.FULL_BYE)
    event = replace(cup, requested_byes=byes)
    assert cell(event, 2, 3) == Cell(0, None, Result.HALF_BYE, 100, 150)
    assert cell(event, 1, 4) == Cell(0, None, Result.FULL_BYE, 200, 300)


def test_a_reserve_replaces_an_absent_player_and_the_team_is_paired(cup):
    event = cup.with_cells(3, {2: ABSENT})
    assert cell(event, 1, 3) == EMPTY
    assert Seating(event, 3).games(Board(5, 1)) == [(1, 13, 1), (2, 3, 14), (3, 15, 16)]


def test_a_team_whose_members_are_all_absent_is_not_paired(cup):
    event = cup.with_cells(3, dict.fromkeys((4, 5, 6), ABSENT))
    assert cell(event, 2, 3).result is Result.ZERO_BYE


def test_a_line_up_handed_in_early_is_used_but_pairs_nothing(cup):
    event = replace(cup, line_ups=(LineUp(3, 1, 5, (16, 0, 1)),))
    assert team_view(event).rounds_paired == 2
    assert Seating(event, 3).games(Board(5, 1)) == [(1, 13, 16), (2, 0, 14), (3, 15, 1)]


def test_board_colours_follow_352(cup):
    event = replace(cup, board_colours=(WHITE, BLACK, BLACK))
    assert Seating(event, 3).games(Board(3, 4)) == [(1, 7, 10), (2, 11, 8), (3, 12, 9)]


def test_299_replaces_a_result_or_adds_to_a_score(cup):
    adjustments = (
        Adjustment(0, result=Result.UNRATED_WIN, match_points=300),
        Adjustment(-100, 2, (4,), match_points=-200),
    )
    event = replace(cup, adjustments=adjustments)
    assert team_view(event).points() == {1: 400, 2: 300, 3: 100, 4: 200, 5: 100}
    assert team_view(event, "GP").points() == {1: 400, 2: 300, 3: 200, 4: 300, 5: 200}


def test_the_bye_wins_every_board(cup):
    assert board_points(cup)[5] == [100, 100, 150]
    assert board_points(cup)[1] == [150, 150, 100]


@pytest.mark.corpus
def test_the_totals_of_fides_sample(corpus):
    event = read(corpus("real") / "fide-team-sample-2026.trf")
    assert team_view(event).points() == {team.number: team.match_points for team in event.teams}
    assert team_view(event, "GP").points() == {
        team.number: team.game_points for team in event.teams
    }


def test_later_rounds_are_replayed_on_a_match_as_it_was_known():
    event = trfkit.generate(8, 4, system="team-swiss", preset="plain", seed=1)
    winners = next(team for team in event.teams if team_view(event).points(1)[team.number] == 200)
    cells, fixes = {}, []
    for member in winners.members:
        own = event.by_number[member].cell(1)
        for number, result in (member, Result.LOSS), (own.opponent, Result.WIN):
            old = event.by_number[number].cell(1)
            cells[number] = old._replace(result=result)
            fixes.append(Correction(1, number, old.result, 4))
    corrected = event.with_cells(1, cells)
    assert trfkit.check(corrected, diagnose=False).differing_rounds
    noted = replace(corrected, corrections=tuple(fixes))
    assert not trfkit.check(noted, diagnose=False).differing_rounds
    assert team_view(noted).points(1)[winners.number] == 0
