"""Team tie-breaks. The fixture's values are Gacrux's; the small events are worked from art. 12."""

from dataclasses import replace

import pytest

from tests.standings.events import event_of
from trfkit.explain.tiebreak import explain_tiebreak
from trfkit.model.team import Team
from trfkit.standings.ranking import standings, with_ranks
from trfkit.standings.stated_ranks import rank_findings
from trfkit.trf import read

GACRUX = {
    "PTS": [8, 10, 6, 6, 5, 6, 5, 4, 4],
    "MPvGP": [12.5, 13, 9, 9, 8, 8, 8, 7, 6.5],
    "EDE": [None, None, 1, 2, None, None, None, None, None],
    "EMGSB": [72, 78, 51.5, 47, 43, 39, 52, 35.5, 34],
    "SSSC": [21.5, 22, 18.75, 17.75, 17.5, 17.5, 17.5, 15.25, 14.25],
    "BC": [25.5, 24, 21.5, 19.5, 18.5, 18.5, 18, 17, 17.5],
    "BH:GP/C1": [46, 46.5, 51.5, 45, 50.5, 49.5, 50.5, 44.5, 41],
}


@pytest.fixture
def teams(fixtures):
    return read(fixtures / "standings" / "teams.trf")


@pytest.mark.article("C.07 11.1", "C.07 13", "C.07 13.1", "C.07 13.2", "C.07 13.3", "C.07 13.4")
def test_values_and_ranks(teams):
    rows = sorted(standings(teams, list(GACRUX)).rows, key=lambda row: row.entrant.number)
    assert [list(column) for column in zip(*(row.values for row in rows))] == [*GACRUX.values()]
    assert [row.rank for row in rows] == [2, 1, 3, 4, 7, 5, 6, 8, 9]


def test_game_points_can_be_the_primary_score(teams):
    best = standings(replace(teams, code="FIDE_TEAM_TYPEA_GP_MP"), "MPvGP").rows[0]
    assert best.values == (13, 10)


def test_the_teams_ranks_are_written_and_verified(teams):
    event = with_ranks(replace(teams, tiebreaks=tuple(GACRUX)))
    assert [team.rank for team in event.teams] == [2, 1, 3, 4, 7, 5, 6, 8, 9]
    assert rank_findings(event) == []
    first, second, *rest = event.teams
    swapped = replace(event, teams=(replace(first, rank=1), replace(second, rank=2), *rest))
    assert ["Team 00" in found.message for found in rank_findings(swapped)] == [True, True]


def match(games):
    teams = Team(1, "One", (1, 2, 3, 4)), Team(2, "Two", (5, 6, 7, 8))
    return event_of(games, code="FIDE_TEAM", teams=teams)


@pytest.mark.parametrize(
    ("games", "winners"),
    [
        # One takes boards 1 and 4: the counts are 5 each, and Two leads without board 4.
        ("A>E F>B C<G H<D", {"BC": 0, "TBR": 1, "BBE": 2, "EDE": 0, "EDEBT": 1, "EDEBB": 2}),
        # One has 1, 0, 0.5, 0.5: a count of 4.5 against 5.5.
        ("A>E F>B C=G H=D", {"BC": 1, "TBR": 1, "BBE": 1, "EDET": 1, "EDEB": 1}),
        ("A=E F=B C=G H=D", {"BC": 0, "TBR": 0, "BBE": 0, "EDEBT": 0}),
    ],
)
@pytest.mark.article("C.07 12.1", "C.07 12.2", "C.07 12.3", "C.07 13.3")
def test_board_tiebreaks_after_a_drawn_match(games, winners):
    for descriptor, winner in winners.items():
        first, second = standings(match(games), descriptor).rows
        assert (first.entrant.number if second.rank == 2 else 0) == winner, descriptor


def test_board_count_needs_equal_game_points():
    table = standings(match("A>E F<B C>G H>D"), "BC,PTS")
    assert [row.entrant.number for row in table.rows] == [1, 2]  # although 4 is less than 6


def test_a_board_tiebreak_is_explained():
    lines = str(explain_tiebreak(match("A>E F>B C<G H<D"), 2, "EDEBB")).splitlines()
    assert lines[2] == (
        "  1. Two (2): 1 MP against the others; 2 GP against the others; by board 0, 1, 1, 0"
    )
