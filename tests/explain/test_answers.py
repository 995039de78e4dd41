"""Each stated reason is held against the facts of the event."""

import re
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scripts.planted_faults import Round, cut_after
from tests.explain.facts import EDITIONS, all_rounds, event_of, generated
from trfkit.api.explain import explain_pairing as explain
from trfkit.explain.answers import Answers
from trfkit.explain.recorded import opponents
from trfkit.explain.verdict import judge
from trfkit.explain.words import called, points
from trfkit.generator.settings import Preset
from trfkit.model.errors import InvalidInputError, NoPairingError, UsageError
from trfkit.model.result import Board
from trfkit.pairing import registry
from trfkit.text import ordinal
from trfkit.trf import read


class Facts(Round):
    """What is true of a round, by its cells."""

    def name(self, number):
        return called(number, self.event.by_number[number].name)

    def colours(self, number):
        return "".join(cell.colour for cell in self.past[number] if cell.played).upper()

    def wish(self, number):
        """The colour wanted, and how much: 0 to 3, then the difference between absolute ones."""
        had = self.colours(number)
        difference = had.count("W") - had.count("B")
        evening, other = "B" if difference > 0 else "W", "B" if had.endswith("W") else "W"
        if not had:
            return None, (0, 0)
        if abs(difference) > 1 or had[-2:] in ("WW", "BB"):
            return evening if abs(difference) > 1 else other, (3, abs(difference))
        return (evening, (2, 0)) if difference else (other, (1, 0))

    def colour(self, number):
        return self.event.by_number[number].cell(self.number).colour.upper()

    def rank(self, number):
        return -self.score[number], number


def hold_group(facts, reason):
    (player,) = reason.players
    group = [other for other in facts.score if facts.score[other] == facts.score[player]]
    assert f"has {points(facts.score[player])}" in reason.message
    place = f"{ordinal(group.index(player) + 1)} of the {len(group)}"
    assert (place if len(group) > 1 else "the only one") in reason.message


def hold_colour(facts, reason):
    higher, lower = sorted(reason.players, key=facts.rank)
    assert facts.opponent[higher] == lower
    (wanted, claim), (other_wanted, other_claim) = facts.wish(higher), facts.wish(lower)
    got, rule = facts.colour(higher), reason.rule[-1]
    steps = [(a, b) for a, b in zip(facts.colours(higher)[::-1], facts.colours(lower)[::-1])]
    differing = [b for a, b in steps if a != b]
    if wanted != other_wanted:
        assert (rule, wanted in (got, None), other_wanted != got) == ("1", True, True)
    elif claim != other_claim:
        assert (rule, got == wanted) == ("2", claim > other_claim)
    elif differing:
        assert (rule, got) == ("3", differing[0])
    else:
        assert rule == ("4" if wanted else "5")
        assert wanted in (got, None)
    assert f"So {facts.name(higher if got == 'W' else lower)} has White" in reason.message


def hold_float(facts, reason):
    player = reason.players[0]
    assert facts.score.get(facts.opponent[player], -(10**6)) < facts.score[player]
    if "There is no opponent there" in reason.message:
        assert all(facts.is_illegal(Board(player, other)) for other in reason.players[1:])
    if "could be the opponent" in reason.message:
        assert not facts.is_illegal(Board(*reason.players))


def hold_bye(facts, reason):
    assert facts.opponent[reason.players[0]] == 0
    if barred := re.search(r"Of those ranked lower, (.*) may not have it", reason.message):
        for other in map(int, re.findall(r"\((\d+)\)", barred[1])):
            assert facts.is_illegal(Board(other, 0))
            assert facts.rank(other) > facts.rank(reason.players[0])


def hold_opponent(facts, reason):
    player, opponent, *expected = reason.players
    assert facts.opponent[player] == opponent
    assert ("But" in reason.message) == bool(reason.rule)
    if not reason.rule:
        assert any(reason.message.endswith(f"{facts.name(no)}.") for no in (player, opponent))
    if expected and reason.rule in ("C1", "C3", "forbidden-pair"):
        assert any(facts.is_illegal(Board(no, *expected)) for no in (player, opponent))


def hold_quoted_facts(facts, message):
    for one, other, round in re.findall(
        r"(\d+)\) and [^(]*\((\d+)\) have already met in round (\d+)", message
    ):
        cell = facts.past[int(one)][int(round) - 1]
        assert (cell.opponent, cell.played) == (int(other), True)
    for player, had, how, colour in re.findall(
        r"(\d+)\) has had ([WB]+), and (\w+) prefers (.)", message
    ):
        wanted, (strength, _) = facts.wish(int(player))
        assert (had, colour) == (facts.colours(int(player)), wanted)
        assert how == ["mildly", "strongly", "absolutely"][strength - 1]
    for player, round in re.findall(r"(\d+)\) has already had the bye in round (\d+)", message):
        assert facts.past[int(player)][int(round) - 1].result == "U"
    for conceded in re.findall(r"the colour they want\): ([^.]*)", message):
        for player in map(int, re.findall(r"\((\d+)\)", conceded)):
            assert facts.wish(player)[0] not in (None, facts.colour(player))


HOLDS = {
    "group": hold_group,
    "colour": hold_colour,
    "float": hold_float,
    "bye": hold_bye,
    "opponent": hold_opponent,
}


def hold_every_reason(event, system):
    for number in range(1, event.rounds_paired + 1):
        facts = Facts(cut_after(event, number), system)
        answers = Answers.of(facts.event, system, number)
        brackets = answers.round().reasons
        assert {board for reason in brackets for board in reason.boards} == set(facts.boards)
        for reason in brackets:
            hold_quoted_facts(facts, reason.message)
        for player in event.by_number:
            reasons = answers.player(player).reasons
            if player not in facts.opponent:
                assert "takes no part" in reasons[0].message
                continue
            topics = [reason.topic for reason in reasons]
            assert topics[-1] == ("colour" if facts.opponent[player] else "bye")
            if facts.score.get(facts.opponent[player], 10**6) < facts.score[player]:
                collapsed = any("collapsed" in reason.message for reason in reasons)
                assert "float" in topics or collapsed
            for reason in reasons:
                HOLDS[reason.topic](facts, reason)
                hold_quoted_facts(facts, reason.message)


@settings(max_examples=30)
@given(st.sampled_from(EDITIONS), st.integers(0, 10**6))
def test_every_reason_holds(system, seed):
    hold_every_reason(generated(system, seed, preset=Preset.RANDOM), system)


@pytest.mark.corpus
@pytest.mark.parametrize("system", EDITIONS)
@pytest.mark.parametrize(("name", "count"), [("tiny", 150), ("club", 12)])
def test_every_reason_holds_in_the_corpus(system, name, count, corpus):
    for file in sorted(corpus(f"{system}-{name}").glob("*.trf"))[:count]:
        hold_every_reason(read(file), system)


@pytest.mark.parametrize("seed", range(8))
def test_versus_names_what_the_best_round_with_that_game_loses(seed):
    """Against all complete pairings that agree with the prescribed one for as long as they can."""
    event = generated("dutch-2026", seed, (7, 8), (4, 5))
    order = ["C5", *(f"C{n}" for n in range(6, 22)), "4.4", "4.3", "4.2"]
    for number in range(2, event.rounds_paired + 1):
        facts, answers = (
            Facts(cut_after(event, number), "dutch-2026"),
            Answers.of(event, None, number),
        )
        verdicts = [
            (opponents(boards), judge(answers.position, answers.system, boards, facts.boards))
            for boards in all_rounds(list(facts.score))
            if not any(map(facts.is_illegal, boards)) and opponents(boards) != facts.opponent
        ]
        for one, other in combinations(facts.score, 2):
            (reason,) = answers.versus(one, other).reasons
            assert (reason.rule in ("C1", "C3")) == facts.is_illegal(Board(one, other))
            assert (reason.rule == "") == (facts.opponent[one] == other)
            score = max(facts.score[one], facts.score[other])
            there = f", {points(score).split()[0]}-point bracket"
            losses = [v.rule for mates, (v,) in verdicts if mates[one] == other and there in str(v)]
            if reason.rule and losses and facts.score[one] == facts.score[other]:
                mildest = max(losses, key=order.index)
                assert reason.rule == mildest or {reason.rule, mildest} <= set(order[-3:])


def said(explanation):
    return [(reason.topic, reason.rule) for reason in explanation.reasons]


def test_the_expected_opponent_and_why_it_is_another():
    explanation = explain(event_of(8, "1>5 6<2 3>7 8<4"), player=1)
    assert explanation.boards == (Board(4, 1),)
    assert said(explanation) == [("group", ""), ("opponent", "C12"), ("colour", "5.2.1")]
    assert "due to meet the 3rd, Costa (3)" in str(explanation)


def test_the_lowest_ranked_has_the_bye_unless_barred():
    assert "the lowest-ranked is the first" in str(explain(event_of(5), player=5))
    explanation = explain(event_of(5, "1=3 4=2 5Z", "5+4 2=1 3H"), "dutch-2026", player=4)
    assert said(explanation)[-1][0] == "bye"


def test_versus_across_groups_and_against_the_absent():
    event = event_of(8, "1>5 6<2 3>7 8<4")
    assert said(explain(event, player=1, versus=5)) == [("versus", "C1")]
    assert said(explain(event, player=1, versus=6)) == [("versus", "C6")]
    assert said(explain(event, "dutch-2017", player=1, versus=2)) == [("versus", "D.2")]
    absent = event_of(8, "1>5 6<2 3>7 8<4", "8H")
    assert "Holm (8) has a half-point bye" in str(explain(absent, player=1, versus=8))


def test_a_recorded_round_that_differs_is_told_apart_from_the_rules(fixtures):
    explanation = explain(read(fixtures / "explain/mispaired.trf"), round=5, player=7)
    assert (explanation.boards, explanation.recorded) == ((Board(7, 3),), (Board(7, 6),))
    assert [verdict.kind for verdict in explanation.verdicts] == ["order"]


def test_the_default_round_is_the_next_unless_the_event_is_over():
    assert explain(event_of(4, "1>3 4<2")).round == 2
    assert explain(event_of(4, "1>3 4<2", total_rounds=1)).round == 1


def test_an_undated_round_is_explained_by_the_edition_that_gives_it():
    for seed in range(20):
        event = replace(generated("dutch-2017", seed), description="", code="", start_date="")
        event = replace(event, end_date="", round_dates=())
        answers = [explain(event, round=r) for r in range(1, event.rounds_paired + 1)]
        assert not any(answer.recorded for answer in answers)
        if any(answer.system == "dutch-2017" for answer in answers):
            return
    pytest.fail("no event tells the editions apart")


def test_refusals():
    event = event_of(4, "1>3 2>4", "1>4 2>3")
    with pytest.raises(NoPairingError, match="smallest relaxation"):
        explain(event)
    with pytest.raises(InvalidInputError, match="cannot be paired yet"):
        explain(event, round=5)
    for wrong in {"player": 9}, {"versus": 1}, {"player": 1, "versus": 1}:
        with pytest.raises(UsageError):
            explain(event, round=1, **wrong)


def test_a_round_robin_is_explained_by_its_table():
    event = event_of(5, total_rounds=None)
    assert "has their game in round 2" in str(explain(event, "berger", player=1, versus=2))
    assert "Aho (1) rests" in explain(event, "berger", player=1).headline


@pytest.mark.parametrize("system", [name for name in registry.names() if name not in EDITIONS])
def test_every_system_answers_for_every_entrant(system):
    rounds = 3 if system == "quads" else 9 if registry.get(system).round_robin else 5
    event = generated(system, 2, (9, 9), (rounds, rounds))
    for round in 1, rounds:
        answers = Answers.of(event, None, round)
        assert answers.round().reasons
        assert not answers.round().recorded
        for number in answers.position.by_number:
            assert answers.player(number).reasons
            assert answers.versus(number, number % 9 + 1).reasons[0].message
