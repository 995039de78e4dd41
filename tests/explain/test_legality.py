import pytest

from tests.explain.facts import event_of
from trfkit.explain.legality import broken_rules
from trfkit.model.result import Board
from trfkit.model.tournament import Forbidden
from trfkit.pairing import registry
from trfkit.pairing.replay import position_before

TWO_WHITES = ("1>3 2>4", "1>4 2>3")


def broken(event, boards, system="dutch-2026"):
    position = position_before(event, event.rounds_paired + 1)
    return broken_rules(position, registry.resolve(event, system), [Board(*b) for b in boards])


def rules(*arguments):
    return [(finding.rule, finding.players) for finding in broken(*arguments)]


def test_a_rematch_names_both_players_and_the_round():
    (finding,) = broken(event_of(4, "1>3 4<2"), [(3, 1)])
    assert (finding.kind, finding.rule, finding.round) == ("illegal", "C1", 2)
    assert "Costa (3) and Aho (1) have already met in round 1" in finding.message


def test_a_forfeit_is_no_meeting():
    assert rules(event_of(4, "1+3 4<2"), [(3, 1)]) == []


@pytest.mark.article("trfkit forbidden-pair")
def test_a_forbidden_pair_counts_only_in_its_rounds():
    now, later = (event_of(4, "1>3 4<2", forbidden=(Forbidden((1, 2), r),)) for r in (2, 3))
    assert rules(now, [(2, 1)]) == [("forbidden-pair", (2, 1))]
    assert rules(later, [(2, 1)]) == []


def test_equal_absolute_preferences_meet_only_with_a_topscorer_in_the_last_round():
    boards = [(1, 2), (3, 4)]
    assert rules(event_of(4, *TWO_WHITES), boards) == [("C3", (1, 2)), ("C3", (3, 4))]
    assert rules(event_of(4, *TWO_WHITES, total_rounds=3), boards) == [("C3", (3, 4))]


def test_half_of_the_points_makes_no_topscorer():
    assert rules(event_of(4, "1=3 2=4", "1=4 2=3", total_rounds=3), [(1, 2)]) == [("C3", (1, 2))]


@pytest.mark.parametrize(
    ("first_round", "barred_in", "words"),
    [
        ("1>2 3U", {"dutch-2026", "dutch-2017"}, "already had the bye in round 1"),
        ("3+2 1U", {"dutch-2026", "dutch-2017"}, "won by forfeit in round 1"),
        ("1>2 3F", {"dutch-2026"}, "full-point bye in round 1"),
        ("1>2 3H", set(), ""),
    ],
)
@pytest.mark.parametrize("system", ["dutch-2026", "dutch-2017"])
def test_who_may_not_have_the_bye(first_round, barred_in, words, system):
    found = broken(event_of(3, first_round), [(3, 0)], system)
    assert [(f.rule, words in f.message) for f in found] == [("C2", True)] * (system in barred_in)


@pytest.mark.article("trfkit extra-bye")
def test_a_round_has_one_bye():
    assert rules(event_of(4), [(1, 2), (3, 0), (4, 0)]) == [("extra-bye", (3, 4))]


def test_a_rematch_is_reported_before_other_rules():
    event = event_of(6, "1>3 2>4 5>6", "1>4 2>3 6>5")
    assert [rule for rule, _ in rules(event, [(1, 2), (5, 6)])] == ["C1", "C3"]


def test_a_round_robin_has_a_rematch_only_within_a_cycle():
    cycle = ["1>4 2>3", "4>3 1>2", "2>4 3>1"]
    assert rules(event_of(4, *cycle[:2]), [(4, 1)], "berger") == [("C1", (4, 1))]
    assert rules(event_of(4, *cycle), [(4, 1)], "berger") == []


@pytest.mark.parametrize("name", ["dutch-2026", "dutch-2017", "dubov", "us-chess", "monrad"])
def test_the_bye_is_judged_by_the_cells_and_not_by_the_engine(name, monkeypatch):
    monkeypatch.setattr(type(registry.get(name)), "may_take_bye", lambda system, card: True)
    (finding,) = broken(event_of(3, "1>2 3U"), [(3, 0)], name)
    assert "has already had the bye in round 1" in finding.message


@pytest.mark.article("trfkit rematch", "trfkit bye-limit")
def test_a_casual_event_has_its_own_words():
    found = rules(event_of(3, "1>2 3U"), [(2, 1), (3, 0)], "casual")
    assert found == [("rematch", (2, 1)), ("bye-limit", (3,))]
