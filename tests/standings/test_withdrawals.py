"""Players who leave, open games, and the footnotes that say so."""

from dataclasses import replace

import pytest

from tests.standings.events import event_of
from tests.standings.test_verify import ranked
from trfkit import render, standings_of
from trfkit.explain.tiebreak import explain_tiebreak
from trfkit.model.limits import MAX_ROUNDS
from trfkit.model.result import EMPTY, Cell, Result
from trfkit.model.team import Team
from trfkit.model.tournament import Adjustment, Correction, RequestedBye
from trfkit.standings.ranking import with_ranks
from trfkit.standings.stated_ranks import rank_findings
from trfkit.trf import read


@pytest.fixture
def left(fixtures):
    """Player 6 beat player 1, and then left a round robin of five rounds."""
    return read(fixtures / "standings" / "rr-withdrawal.trf")


def points(event, **settings):
    return [(row.entrant.number, row.points / 100) for row in standings_of(event, **settings).rows]


def notes(event, **settings):
    return {note.rule: note.numbers for note in standings_of(event, **settings).footnotes}


WITHOUT_SIX = [(1, 3.5), (2, 3), (3, 2), (4, 1.5), (5, 0), (6, 0)]


@pytest.mark.article("C.05 6.6")
def test_the_games_of_one_who_left_early_count_for_nobody(left):
    assert points(left) == WITHOUT_SIX
    assert points(left, count_all_games=True)[:2] == [(2, 4), (1, 3.5)]
    # Alder beat Birch (3), Dunlin (1.5) and Egret (0), and drew with Cedar (2).
    assert standings_of(left, "SB").rows[0].values == (3.5, 5.5)
    assert [player.rank for player in with_ranks(left).players] == [1, 2, 3, 4, 5, 6]
    assert "not counted" in str(explain_tiebreak(left, 1, "PTS"))


def test_the_table_keeps_the_results_and_says_why(cli, left):
    shown = cli("standings", left.file, "--crosstable")
    assert "-   6  Finch, Pat   1 - - - - x" in shown.out
    assert "left after 1 of 5 games" in shown.out
    assert "--count-all-games" in shown.err
    assert "1   2  Birch" in cli("standings", left.file, "--count-all-games").out


def test_one_who_left_early_wins_no_prize(left):
    (prize_list,) = standings_of(left, categories="U1800").prizes
    assert prize_list.places == ()


@pytest.mark.parametrize("letter", ["+", "U"])
def test_the_missed_games_may_be_written_as_byes(left, letter):
    for round, opponent in (2, 4), (3, 2), (4, 5), (5, 3):
        left = left.with_cells(round, {6: EMPTY, opponent: Cell(0, None, Result(letter))})
    assert points(left) == WITHOUT_SIX


@pytest.mark.article("C.05 6.6")
@pytest.mark.parametrize(
    ("games", "expected"),
    [
        ("A>D B=C|D>C A=B|B+D C=A|D-A C=B|C+D B=A|D-B A=C", {"left-early": (4,)}),  # 2 of 6
        ("A>D B=C|D>C A=B|B>D C=A|D-A C=B|C+D B=A|D-B A=C", {"withdrawn": (4,)}),  # just half
        ("A+D B=C|D-C A=B|B>D C=A", {}),  # came late, and stayed
        ("A>D B=C|D>C A=B|B+D C=A", {}),  # one forfeit
    ],
)
def test_who_has_left(games, expected):
    rounds = games.split("|")
    assert notes(event_of(*rounds, code="CUSTOM_ROUNDROBIN", total_rounds=len(rounds))) == expected


def test_during_the_event_only_a_declared_withdrawal_counts():
    event = event_of("A<D B=C", code="BERGER_ROUNDROBIN")
    assert notes(event) == {}
    absences = tuple(RequestedBye(round, 4, Result.ZERO_BYE) for round in (2, 3))
    assert notes(replace(event, requested_byes=absences)) == {"left-early": (4,)}


def test_the_table_of_an_earlier_round_is_as_it_was(left):
    assert notes(left, round=1) == {}


def test_the_rule_holds_in_a_quad_and_not_in_the_swiss_beside_it():
    games = event_of("A<D B=C E=H F=I G<J", "C=A D-B J-E H=F I=G", "A=B C+D F+J E=I G=H")
    assert notes(games, system="quads") == {"left-early": (4,), "withdrawn": (10,)}


def test_a_team_that_left_is_counted_with_a_warning(left):
    teams = tuple(Team(player.number, player.name, (player.number,)) for player in left.players)
    table = standings_of(replace(left, teams=teams, code="BERGER_TEAM_ROUNDROBIN", description=""))
    assert table.rows[0].entrant.number == 2
    assert [found.rule for found in table.findings] == ["team-left-early"]


@pytest.mark.article("C.05 6.6")
@pytest.mark.parametrize(
    ("ranks", "rules"),
    [
        ([1, 2, 3, 4, 5, 6], []),
        ([1, 2, 3, 4, 5, None], []),
        ([2, 1, 3, 4, 5, 6], ["rank-reading"]),
        ([1, 2, 3, 4, 5, 5], ["rank"]),
        ([1, 3, 2, 4, 5, 6], ["rank", "rank"]),
    ],
)
def test_stated_ranks_may_count_every_game_with_a_warning(left, ranks, rules):
    event = ranked(replace(left, tiebreaks=("PTS", "DE")), ranks)
    assert [found.rule for found in rank_findings(event)] == rules


def test_an_adjourned_game_makes_the_standings_provisional(fixtures):
    event = read(fixtures / "standings" / "adjourned.trf")
    table = standings_of(event)
    assert (table.provisional, table.final, table.findings[0].rule) == (True, False, "provisional")
    assert notes(event)["open-game"] == (2, 4)
    assert [line[-1] for line in render(table).splitlines() if "Birchall" in line] == ["*"]


def test_a_swiss_marks_those_who_are_absent_to_the_end():
    rounds = "A>B C>D", "A=C", "C=B"
    assert notes(event_of(*rounds, total_rounds=3)) == {"withdrawn": (1, 4)}
    assert notes(event_of(*rounds, total_rounds=4)) == {}


def test_the_losers_of_a_knock_out_have_not_withdrawn():
    rounds = "A>D B>C", "A>B"
    assert notes(event_of(*rounds, total_rounds=2)) == {"withdrawn": (3, 4)}
    assert notes(event_of(*rounds, total_rounds=2, code="CUSTOM_KNOCKOUT")) == {}


def test_penalties_and_bonuses_have_a_footnote():
    given = Adjustment(-50, 1, (1,)), Adjustment(100, 2, (2,))
    event = event_of("A>B", "B=A", adjustments=given)
    assert notes(event, round=1) == {"penalty": (1,)}
    for format in "table", "html", "json":
        shown = render(standings_of(event), format)
        assert "Includes a penalty of 0.5 in round 1 for A (1)." in shown
        assert "Includes a bonus of 1 in round 2 for B (2)." in shown


def test_a_correction_for_rating_only_leaves_the_ranks():
    old = Correction(1, 1, Result.WIN, MAX_ROUNDS), Correction(1, 2, Result.LOSS, MAX_ROUNDS)
    event = event_of("A<B", corrections=old)
    assert points(event) == [(1, 1), (2, 0)]
    assert [player.rank for player in with_ranks(event).players] == [1, 2]
    assert with_ranks(event).players[0].cells == event.players[0].cells
    assert notes(event) == {"rating-only": (1, 2)}
