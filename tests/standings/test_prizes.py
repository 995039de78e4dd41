"""Prize money, team totals and board prizes, worked by hand."""

import random
from dataclasses import replace

import pytest

from tests.standings.events import event_of
from trfkit import (
    InvalidInputError,
    Player,
    Tournament,
    UsageError,
    board_prizes,
    prize_money,
    render,
    standings_of,
    team_totals,
)
from trfkit.model.player import NationalRating
from trfkit.model.team import LineUp, Team
from trfkit.model.tournament import Adjustment
from trfkit.trf import read


def table_of(text, tiebreaks="TPN"):
    """Players such as `4/1700/w`: points, rating and sex. The first listed wins a tie."""
    rows = [[*word.split("/"), "", ""] for word in text.split()]
    players = (
        Player(no, f"P{no}", int(r[1] or 2200), sex=r[2] or "m") for no, r in enumerate(rows, 1)
    )
    points = (Adjustment(int(100 * float(row[0])), 0, (no,)) for no, row in enumerate(rows, 1))
    return standings_of(Tournament(tuple(players), adjustments=tuple(points)), tiebreaks)


def paid(text, prizes, tiebreaks="TPN", **settings):
    money = prize_money(table_of(text, tiebreaks), prizes, **settings)
    amounts = {award.row.entrant.number: award.amount / 100 for award in money.awards}
    return [amounts.get(number, 0) for number in range(1, len(text.split()) + 1)]


SIX_PRIZES = {"all": [100, 80, 60, 40, 20, 10]}


@pytest.mark.parametrize(
    ("share", "amounts"),
    [
        ("equal", [90, 90, 60, 17.5, 17.5, 17.5, 17.5, 0]),
        ("hort", [95, 85, 60, 28.75, 18.75, 13.75, 8.75, 0]),
        ("none", [100, 80, 60, 40, 20, 10, 0, 0]),
    ],
)
def test_the_ways_to_share(share, amounts):
    assert paid("8 8 7.5 7 7 7 7 6", SIX_PRIZES, share=share) == amounts


def test_those_whom_the_tiebreaks_leave_level_always_share():
    for share in "hort", "none":
        assert paid("8 8 7", SIX_PRIZES, "PTS", share=share) == [90, 90, 60]


def test_odd_cents_go_to_the_better_ranks():
    assert paid("4 4 4", {"all": [100, "0.01"]}) == [33.34, 33.34, 33.33]


@pytest.mark.parametrize(
    ("players", "under", "amounts"),
    [
        ("5/1700 4 3/1700", [80], [100, 50, 80]),  # the class prize passes down
        ("5/1700 4 3/1700", [120], [120, 100, 50]),  # the larger prize is taken
        ("5/1700 4 3/1700", [100], [100, 50, 100]),  # of equal ones, the first listed
        ("4 4/1700 3", [80], [90, 90, 50]),  # 100 and 80 are pooled
        ("4/1700 4 3", [80], [90, 90, 50]),  # whoever has the better tie-break
        ("4 4/1700 3", [120], [100, 120, 50]),  # the class prize alone is more than a share
        ("4 4/1700 4/1700", [300], [100, 175, 175]),  # nobody gets more than is open to them
        ("4 4 4 4/1700", [20, 10], [42.5] * 4),  # one player brings one class prize
    ],
)
def test_one_prize_for_each_player(players, under, amounts):
    assert paid(players, {"all": [100, 50], "U1800": under}) == amounts


def test_hort_with_a_class_prize():
    assert paid("4 4/1700", {"all": [100, 50], "U1800": [80]}, share="hort") == [95, 85]


def test_an_excluded_player_is_passed_over():
    assert paid("5 4 4 3", {"all": [100, 50]}, exclude=["P2"]) == [100, 0, 50, 0]


@pytest.mark.parametrize("share", ["equal", "hort", "none"])
def test_the_sums_equal_the_money_offered(share):
    chance = random.Random(share)
    for _ in range(150):
        players = " ".join(
            f"{chance.randint(0, 3)}/{chance.choice([1300, 1700, 2100])}/{chance.choice('mmw')}"
            for _ in range(chance.randint(1, 12))
        )
        classes = chance.sample(["all", "U1800", "U1400", "women", "O2000", "women+U1800"], 4)
        prizes = {
            name: sorted(chance.choices([7, 10, 25, 33, 100], k=chance.randint(1, 3)), reverse=True)
            for name in classes
        }
        money = prize_money(table_of(players), prizes, share=share)
        offered = 100 * sum(map(sum, prizes.values()))
        assert money.paid + sum(prize.amount for prize in money.unawarded) == offered
        winners = [award.row.entrant.number for award in money.awards]
        assert len(set(winners)) == len(winners)
        for prize in money.unawarded:
            assert prize.open_to <= set(winners)
        for pool in money.pools:
            assert len(pool.prizes) <= len(pool.awards)
            for row, amount in pool.awards:
                assert amount <= max(
                    p.amount for p in pool.prizes if row.entrant.number in p.open_to
                )


def test_the_sums_are_shown():
    money = prize_money(table_of("4 4/1700 3"), {"all": [100, 50], "U1800": [80, 5]})
    shown = " ".join(render(money).split())
    assert "On 4.0 points: 1st (100) + 1st U1800 (80) = 180, paid as 2 x 90." in shown
    assert "Paid: 230.00 of 235.00 offered. Nobody is left to take 2nd U1800 (5)." in shown


@pytest.mark.parametrize(
    "prizes",
    [{}, {"all": []}, {"all": "100"}, {"all": [1, 500]}, {"all": ["1.000"]}, {"all": [1, "000"]}],
)
def test_a_doubtful_amount_is_refused(prizes):
    with pytest.raises(UsageError):
        prize_money(table_of("1"), prizes)


def test_money_before_the_end_or_for_one_who_left_brings_a_warning():
    def rules(total):
        table = standings_of(event_of("A>B C=D", "C=D", "C=D", total_rounds=total))
        return [found.rule for found in prize_money(table, {"all": [3, 2, 1]}).findings]

    assert (rules(3), rules(4)) == (["prize-withdrawn"], ["unfinished-event"])


def test_a_rating_class_goes_by_the_rating_that_the_event_uses():
    player = Player(1, "A", 0, national=(NationalRating("ENG", 1500),))
    event = Tournament((player,), rating_federation="ENG", ranking_method="FIDON")
    (listed,) = standings_of(event, categories="U1800").prizes
    assert len(listed.places) == 1


@pytest.fixture
def schools(fixtures):
    return read(fixtures / "standings" / "scholastic-teams.trf")


def totals(event, best, tiebreaks=None, **settings):
    found = team_totals(standings_of(event, tiebreaks), best, **settings).totals
    return [(total.rank, total.name, total.points / 100) for total in found]


def test_the_best_three_of_each_school(schools):
    assert totals(schools, 3) == [(1, "North School", 6), (2, "South School", 5)]
    assert totals(schools, 9) == [(1, "North School", 7), (2, "South School", 5)]


def test_clubs_are_added_up_however_they_are_typed_and_a_tie_goes_by_the_sums(schools):
    clubs = ["Åsen", "Vik", "asen ", "VIK", "", "", "", ""]
    players = tuple(replace(player, club=club) for player, club in zip(schools.players, clubs))
    event = replace(schools, players=players, teams=())
    assert totals(event, 2, "DE,TPN") == [(1, "Åsen", 4), (1, "Vik", 4)]
    # Players 1 and 3 have 6 + 3, and players 2 and 4 have 5 + 4; with Black they won 1 and 3.
    assert totals(event, 2, "PS,BWG") == [(1, "Vik", 4), (2, "Åsen", 4)]
    assert team_totals(standings_of(event), 2).findings[-1].players == (5, 6, 7, 8)
    with pytest.raises(InvalidInputError, match="federation"):
        totals(event, 2, by="federation")


@pytest.fixture
def league():
    """Two boards. A rests in round 2 and E in round 3, so that the others move up."""
    teams = Team(1, "One", (1, 2, 3)), Team(2, "Two", (4, 5, 6))
    return event_of("A>D E=B", "D=B C>E", "A=D F+B", code="CUSTOM_TEAM_SWISS", teams=teams)


def best(event, *order, **settings):
    boards = board_prizes(standings_of(event), *order, **settings).boards
    return {board: "".join(each.player.name for each in rows) for board, rows in boards.items()}


def test_board_prizes(league):
    assert best(league) == {1: "ABD", 2: "E"}  # 75%, 50% and 33%; B played boards 1 and 2 once
    assert best(league, min_games=1) == {1: "ABD", 2: "CE"}
    assert best(league, "points", top=2) == {1: "AB", 2: "E"}  # B needed fewer games than D
    assert best(league, "performance")[1] == "ADB"  # 1893, 1842 and 1650


def test_a_recorded_line_up_decides_the_board(league):
    swapped = LineUp(1, 1, 2, (2, 1)), LineUp(1, 2, 1, (5, 4))
    assert best(replace(league, line_ups=swapped)) == {1: "ABDE", 2: ""}
