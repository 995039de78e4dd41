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
from trfkit.explain.dutch import alternatives
from trfkit.explain.recorded import opponents
from trfkit.explain.verdict import judge
from trfkit.explain.words import called, points
from trfkit.generator.settings import Preset
from trfkit.model.errors import InvalidInputError, NoPairingError, UsageError
from trfkit.model.points import parse_points
from trfkit.model.result import Board
from trfkit.pairing import registry
from trfkit.text import figure, ordinal
from trfkit.trf import read


class Facts(Round):
    """What is true of a round, by its cells."""

    def name(self, number):
        return called(number, self.event.by_number[number].name)

    def colours(self, number):
        return "".join(cell.colour for cell in self.past[number] if cell.played).upper()

    def history(self, number):
        return "".join(c.colour if c.played else "-" for c in self.past[number]).upper()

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
        assert any(f"{facts.name(no)}." in reason.message for no in (player, opponent))
    has_virtual = facts.score[opponent] != facts.event.points(facts.number - 1)[opponent]
    assert (
        f"{facts.name(opponent)} has" in reason.message.rpartition("paired as if")[0]
    ) == has_virtual
    if place := re.search(r"upper half \(.*?(\d+)\w\w\) meets.* is (\d+)\w\w of", reason.message):
        above = int(place[2]) <= int(place[1])
        assert f"{facts.name(player)}, of the {'lower' if above else 'upper'}" not in reason.message
    if expected and reason.rule in ("C1", "C3", "forbidden-pair"):
        assert any(facts.is_illegal(Board(no, *expected)) for no in (player, opponent))


def among(text):
    return [int(number) for number in re.findall(r"\((\d+)\)", text)]


def met_in_round(facts, one, other, round):
    cell = facts.past[one][round - 1]
    return (cell.opponent, cell.played) == (other, True)


def prefers(facts, player, had, how, colour):
    wanted, (strength, _) = facts.wish(player)
    words = ["mildly", "strongly", "absolutely"]
    return facts.history(player).endswith(had) and (colour, how) == (wanted, words[strength - 1])


def both_due(facts, one, other, colour, own, others):
    histories = facts.history(one).endswith(own) and facts.history(other).endswith(others)
    return histories and facts.wish(one)[0] == facts.wish(other)[0] == colour


def floated(facts, player, way, round, opponent):
    then = Facts(cut_after(facts.event, round), facts.system).score
    down = then[player] > then[opponent]
    recent = facts.number - round in (1, 2) and then[player] != then[opponent]
    return recent and met_in_round(facts, player, opponent, round) and down == (way == "down")


def paired_as_if(facts, player, real, score):
    stated = parse_points(str(real)), parse_points(str(score))
    return stated == (facts.event.points(facts.number - 1)[player], facts.score[player])


def missed(facts, player, amount):
    return amount == figure(sum(not cell.played for cell in facts.past[player]))


def more_than(facts, amount, fewest):
    words = ["none", *map(figure, range(1, 99))]
    return words.index(str(amount)) > words.index(str(fewest))


WHO = r"Player \d+ \((\d+)\)"
HISTORY = r"\.*([WB-]+)"
# Each kind of fact that an explanation states, and what the cells must then show.
STATEMENTS = {
    rf"{WHO} and {WHO} have already met in round (\d+)": met_in_round,
    rf"{WHO} and {WHO} would [^.]*, since they have already met in round (\d+)": met_in_round,
    rf"{WHO} has already met ([^.]*?) \(C1\)": lambda facts, one, others: all(
        facts.have_met(one, other) for other in among(others)
    ),
    rf"{WHO} has had {HISTORY}, and (\w+) prefers (.)": prefers,
    rf"{WHO} and {WHO} would both be due (.)\w+, after {HISTORY} and {HISTORY}": both_due,
    rf"{WHO} would meet {WHO}, and both are due (.)\w+, after {HISTORY} and {HISTORY}": both_due,
    r"would leave (\w+) players? of the group [^.]* paired with (\w+)": more_than,
    rf"{WHO} would be paired (\w+) again, as in round (\d+) against {WHO}": floated,
    rf"{WHO} would [^.(]* again, since having no game in round (\d+)": lambda facts, one, round: (
        not facts.past[one][round - 1].played
    ),
    rf"{WHO} has ([\d.]+) points?, but is paired as if on ([\d.]+):": paired_as_if,
    rf"{WHO}, who has missed (\w+) game": missed,
    rf"{WHO}(?:, who)? has already had the bye in round (\d+)": lambda facts, one, round: (
        facts.past[one][round - 1].result == "U"
    ),
    rf"{WHO}, of the upper half, and {WHO}": lambda facts, upper, lower: (
        facts.rank(upper) < facts.rank(lower)
    ),
    rf"would meet {WHO} in place of {WHO}": lambda facts, got, due: (
        facts.rank(due) < facts.rank(got)
    ),
    r"Even at best [^.]*the colour they want \(C\d+\): ([^.]*)": lambda facts, players: all(
        facts.wish(player)[0] not in (None, facts.colour(player)) for player in among(players)
    ),
}


def hold_quoted_facts(facts, message):
    """Returns the kinds of statement that it met."""
    met = set()
    for pattern, is_true in STATEMENTS.items():
        for found in re.finditer(pattern, message):
            values = [int(part) if part.isdigit() else part for part in found.groups()]
            assert is_true(facts, *values), found[0]
            met.add(pattern)
    return met


HOLDS = {
    "group": hold_group,
    "colour": hold_colour,
    "float": hold_float,
    "bye": hold_bye,
    "opponent": hold_opponent,
}


def hold_every_reason(event, system):
    met = set()
    for number in range(1, event.rounds_paired + 1):
        facts = Facts(cut_after(event, number), system)
        answers = Answers.of(facts.event, system, number)
        brackets = answers.round().reasons
        assert {board for reason in brackets for board in reason.boards} == set(facts.boards)
        for reason in brackets:
            met |= hold_quoted_facts(facts, reason.message)
        for player in event.by_number:
            reasons = answers.player(player).reasons
            if player not in facts.opponent:
                assert "takes no part" in reasons[0].message
                continue
            topics = [reason.topic for reason in reasons]
            assert topics[-1] == ("colour" if facts.opponent[player] else "bye")
            if facts.score.get(facts.opponent[player], 10**6) < facts.score[player]:
                collapsed = any("merged" in reason.message for reason in reasons)
                assert "float" in topics or collapsed
            for reason in reasons:
                HOLDS[reason.topic](facts, reason)
            nearest = sorted(facts.score.keys() - {player}, key=lambda no: abs(no - player))
            for reason in (*reasons, *answers.versus(player, nearest[0]).reasons):
                met |= hold_quoted_facts(facts, reason.message)
    return met


@settings(max_examples=30)
@given(st.sampled_from(EDITIONS), st.integers(0, 10**6))
def test_every_reason_holds(system, seed):
    hold_every_reason(generated(system, seed, preset=Preset.RANDOM), system)


def test_every_kind_of_statement_is_made_and_held():
    events = (generated("dutch-2026", seed, preset=Preset.RANDOM) for seed in range(50, 70))
    met = set().union(*(hold_every_reason(event, "dutch-2026") for event in events))
    assert sorted(STATEMENTS.keys() - met) == []


@pytest.mark.parametrize("system", EDITIONS)
@pytest.mark.parametrize(("size", "round"), [(23, 2), (26, 3), (21, 4)])
def test_players_taken_out_of_a_bracket_lose_as_if_forced_on_it(system, size, round, monkeypatch):
    answers = Answers.of(generated(system, 1, (size, size), (5, 5)), system, round)

    def rules(large):
        monkeypatch.setattr(alternatives, "_LARGE", large)
        return [answers.versus(*pair).reasons[0].rule for pair in combinations(range(1, size), 2)]

    assert rules(4) == rules(1000)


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


def test_an_exchange_is_told_by_the_original_halves(fixtures):
    said = str(explain(read(fixtures / "explain/exchange.trf"), round=6, player=8))
    assert "the upper half (1st to 3rd) meets the lower half, in order. Dunmere (8) is 3rd" in said
    assert "Pellow (7) and Kowalec (12) have already met in round 2 (C1)" in said
    assert "Dunmere (8) and Smithson (13) could still meet" in said
    assert "Redd (1), of the upper half, and Hallam (10), of the lower, would change" in said


def test_more_downfloaters_are_traced_to_two_who_have_met():
    # Players 1 to 4 have a point and a half each, and of them only 3 and 4 have met.
    event = event_of(8, "1>5 6<2 3>7 8<4", "3=4 7=1 2=8 5>6")
    (reason,) = explain(event, player=1, versus=2).reasons
    assert reason.rule == "C6"
    assert (
        "Costa (3) and Dahl (4) would be left without an opponent in the group, since they have "
        "already met in round 2 (C1)"
    ) in reason.message


def test_more_downfloaters_than_the_last_group_can_take():
    # 1, 2 and 3 are level, and 1 has met 2. If 3 moved down, all three would, onto one player.
    event = event_of(4, "1=2 3H 4Z")
    (_, floats, *_) = explain(event, "dutch-2017", player=2).reasons
    assert (floats.topic, floats.rule) == ("float", "C5")


def test_colours_that_never_differed_say_that_unplayed_rounds_are_skipped():
    said = str(explain(event_of(4, "1>3 2H 4Z", "2>4 1H 3Z"), player=1))
    assert "Aho (1) has had W-, and" in said
    assert "Rounds without a game (-) are skipped" in said
    assert "art. 5.2.4" in said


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
