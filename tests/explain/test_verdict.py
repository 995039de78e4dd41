"""The small cases are worked out from the rules."""

import pytest

from scripts.planted_faults import FAULTS, planted_faults
from tests.explain.facts import EDITIONS, all_rounds, event_of, generated
from trfkit.checker.event_check import check
from trfkit.explain.deciding import criteria_of, deciding_criteria
from trfkit.explain.recorded import opponents
from trfkit.explain.verdict import judge
from trfkit.model.result import Board
from trfkit.pairing import registry
from trfkit.pairing.replay import position_before, replay
from trfkit.trf import write

# 1 and 3 win with White, 2 and 4 with Black.
FIRST = "1>5 6<2 3>7 8<4"


@pytest.mark.parametrize(
    ("size", "rounds", "kind", "rule_2026", "rule_2017", "words"),
    [
        (6, ["1>4 6>2 3>5"], "order", "4.2", "D.1", "Berg (2), Eze (5) comes before Fischer (6)"),
        (
            6,
            ["1>3 5>2 4>6"],
            "order",
            "4.3",
            "D.2",
            "Costa (3), of the upper half, and Dahl (4), of the lower, change halves",
        ),
        (6, ["1>4 2>5 3>6"], "colour", "5.2.5", "E.5", "Berg (2) has White against Eze (5)"),
        (8, [FIRST, "3>1 2>4 5>8 7>6"], "worse", "C12", "C10", "has two: Costa (3) and Dahl (4);"),
        (8, [FIRST, "1>4 2>3 5>8 7>6"], "colour", "5.2.1", "E.1", "both preferences"),
        (8, [FIRST, "4>1 2>8 5>3 7>6"], "worse", "C6", "C5", "two: Berg (2) and Costa (3)"),
    ],
)
def test_a_legal_round_gets_the_article_of_its_edition(
    size, rounds, kind, rule_2026, rule_2017, words
):
    for system, rule in zip(EDITIONS, (rule_2026, rule_2017)):
        (finding,) = check(event_of(size, *rounds), system).findings
        assert (finding.round, finding.kind, finding.rule) == (len(rounds), kind, rule)
        assert words in finding.message


def test_a_verdict_names_the_first_bracket_that_differs():
    (finding,) = check(event_of(8, FIRST, "4>1 2>3 5>7 6>8"), "dutch-2026").findings
    assert finding.message.startswith("Round 2, 0-point bracket: legal, but worse on C12")
    assert finding.message.endswith("the prescribed pairing has none.")
    assert set(finding.players) == {5, 6, 7, 8}


def test_a_bye_above_the_lowest_score_loses_on_c5_of_2026():
    event = event_of(5, "1>3 4<2 5U", "2>5 3>4 1U")
    (finding,) = check(event, "dutch-2026").findings
    assert (finding.kind, finding.rule, finding.players) == ("worse", "C5", (1,))
    assert "Aho (1) has 1 point; the prescribed pairing gives it to a player with 0" in str(finding)


def test_many_reversed_boards_are_one_verdict():
    (finding,) = check(event_of(12, "7>1 2>8 9>3 4>10 11>5 6>12"), "dutch-2026").findings
    assert "reversed on 6 boards" in finding.message
    assert len(finding.players) == 12


@pytest.mark.article("trfkit schedule")
def test_a_round_robin_out_of_order_and_with_reversed_colours():
    order, colour = (check(event_of(4, round), "berger") for round in ("1>3 2>4", "4>1 2>3"))
    assert [(f.kind, f.rule) for f in order.findings] == [("order", "schedule")]
    assert "Aho (1) is due to meet Dahl (4), and has Costa (3)" in order.findings[0].message
    assert [(f.kind, f.players) for f in colour.findings] == [("colour", (4, 1))]


@pytest.mark.article("trfkit pairs", "trfkit colours")
def test_a_system_without_criteria_is_told_apart_by_pairs_and_by_colours():
    position, system = position_before(event_of(4), 1), registry.get("monrad")
    due = [Board(1, 2), Board(3, 4)]
    others = [Board(1, 3), Board(2, 4)], [Board(2, 1), Board(3, 4)]
    found = [judge(position, system, boards, due)[0] for boards in others]
    assert [(f.kind, f.rule) for f in found] == [("other", "pairs"), ("colour", "colours")]


@pytest.mark.article("trfkit no-pairing")
def test_a_round_that_has_no_legal_pairing_is_the_arbiters():
    position = position_before(event_of(2, "1>2"), 2)
    (finding,) = judge(position, registry.get("dutch-2026"), [], None)
    assert finding.rule == "no-pairing"


@pytest.mark.parametrize("name", EDITIONS)
@pytest.mark.parametrize("seed", range(6))
def test_every_other_pairing_of_a_small_round_loses_to_the_prescribed_one(name, seed):
    """`judge` raises if it meets a better or an earlier one, so this tests the engine too."""
    system = registry.get(name)
    for position, prescribed in replay(generated(name, seed, (7, 8), (4, 5))):
        for boards in all_rounds([card.number for card in position.taking_part()]):
            kinds = {finding.kind for finding in judge(position, system, boards, prescribed)}
            if opponents(boards) == opponents(prescribed):
                assert kinds <= {"colour"}
            else:
                assert kinds in ({"illegal"}, {"worse"}, {"order"})


def assert_all_named(files, system, count):
    planted = list(planted_faults(files, system, count, seed=5))
    assert {each.fault for each in planted} == set(FAULTS)
    reports = [check(each.event, system) for each in planted]
    assert [each for each, report in zip(planted, reports) if not each.is_named_by(report)] == []
    assert sum(bool(report.causes) for report in reports) <= count // 25


@pytest.mark.parametrize("system", EDITIONS)
def test_planted_faults_get_the_right_kind(system, tmp_path):
    files = [str(tmp_path / f"{seed}.trf") for seed in range(8)]
    for seed, file in enumerate(files):
        write(generated(system, seed), file)
    assert_all_named(files, system, 75)


@pytest.mark.corpus
@pytest.mark.parametrize("system", EDITIONS)
def test_faults_planted_in_the_corpus_get_the_right_kind(system, corpus):
    assert_all_named(sorted(map(str, corpus(f"{system}-club").glob("*.trf"))), system, 200)


def test_deciding_criteria_count_why_each_bracket_left_its_natural_pairing():
    system = registry.get("dutch-2026")
    assert deciding_criteria(position_before(event_of(8), 1), system) == {"order": 1}
    assert deciding_criteria(position_before(event_of(8, FIRST), 2), system) == {"C12": 2}
    assert deciding_criteria(position_before(event_of(2, "1>2"), 2), system) == {}


@pytest.mark.parametrize("name", [*EDITIONS, "dubov", "burstein"])
def test_only_listed_criteria_are_counted(name):
    system = registry.get(name)
    rounds = replay(generated(name, 1, (15, 15), (7, 7)))
    counted = {key for position, _ in rounds for key in deciding_criteria(position, system)}
    assert counted
    assert counted <= set(criteria_of(system))
