"""Verdicts and explanations for the Dubov, Burstein and team systems."""

import random

import pytest

from tests.pairing import by_enumeration as literal
from tests.pairing.helpers import pair_or_none
from trfkit.explain.deciding import criteria_of, deciding_criteria
from trfkit.explain.narrators import narrator_for
from trfkit.explain.verdict import judge
from trfkit.model.result import Board
from trfkit.pairing import registry
from trfkit.pairing.bye_first.procedure import ByeFirstSystem
from trfkit.pairing.replay import position_before
from trfkit.trf import read

SYSTEMS = ["dubov", "burstein", "team-swiss"]


def verdict_on(fixtures, file, round, changes):
    event = read(fixtures / "systems" / file)
    system = registry.resolve(event)
    position = position_before(system.entrants(event), round)
    prescribed = system.pair(position)
    assert set(changes) <= set(prescribed)
    recorded = [Board(*changes.get(board, board)) for board in prescribed]
    (finding,) = judge(position, system, recorded, prescribed)
    return finding


def rounds_of(name, seeds):
    system = registry.get(name)
    for seed in range(seeds):
        for history in literal.histories(seed, system):
            position = history.position()
            boards = pair_or_none(system, position)
            if boards and isinstance(system.for_round(position), ByeFirstSystem):
                yield system, history, position, boards


@pytest.mark.parametrize(
    ("file", "round", "changes", "kind", "rule", "words"),
    [
        ("burstein.trf", 4, {(8, 13): (8, 3), (3, 10): (10, 13)}, "worse", "C8", "two such pairs"),
        ("dubov.trf", 3, {(9, 8): (9, 10), (5, 10): (5, 8)}, "order", "4.3-4.4", "comes later"),
        ("dubov.trf", 3, {(9, 8): (8, 9)}, "colour", "5", "both preferences are granted"),
        ("teams.trf", 1, {(4, 2): (5, 2), (5, 0): (4, 0)}, "worse", "3.4", "largest pairing"),
        ("teams.trf", 1, {(1, 3): (1, 4), (4, 2): (3, 2)}, "order", "3.6", "comes later"),
        ("teams.trf", 1, {(4, 2): (2, 4)}, "colour", "4.3.1", "is the first team"),
        ("teams.trf", 2, {(4, 1): (5, 1), (2, 5): (4, 2)}, "illegal", "C1", "already met"),
        ("teams.trf", 2, {(4, 1): (4, 5), (2, 5): (2, 1)}, "worse", "C4", "two upfloaters"),
    ],
)
def test_a_verdict_names_the_rule(fixtures, file, round, changes, kind, rule, words):
    finding = verdict_on(fixtures, file, round, changes)
    assert (finding.kind, finding.rule) == (kind, rule)
    assert words in finding.message


@pytest.mark.parametrize("name", SYSTEMS)
def test_no_other_legal_round_is_better_or_goes_without_a_verdict(name):
    kinds = set()
    for system, history, position, boards in rounds_of(name, 25):
        reading = literal.Team(history, "a", True) if system.teams else literal.Reading(history)
        playing = frozenset(side for board in boards if board.black for side in board)
        pairs = random.Random(history.round).choice(list(reading.pairings(playing)))
        recorded = [Board(*pair) for pair in pairs] + [b for b in boards if not b.black]
        if set(recorded) == set(boards):
            continue
        narrator = narrator_for(position, system)
        found = narrator.differences(recorded, boards)
        kinds.update(finding.kind for finding in found)

        trace = narrator.trace
        mates = {a - 1: b - 1 for pair in pairs for a, b in (pair, pair[::-1])}
        stages = (stage for bracket in trace.brackets for stage in bracket.stages)
        first = next((s for s in stages if s.choice(mates) != s.choice(trace.mates)), None)
        if first and (loss := trace.loss(first, mates)):
            assert loss.cost > loss.least
    assert kinds == {"worse", "order", "colour"}


@pytest.mark.parametrize("name", SYSTEMS)
def test_every_entrant_and_every_other_pair_is_explained(name):
    for system, history, position, boards in rounds_of(name, 8):
        narrator = narrator_for(position, system)
        told = " ".join(reason.message for reason in narrator.round_reasons(boards))
        for white, black in boards:
            assert (f"{white}-{black}" if black else f"The bye goes to P{white} ") in told
            *_, last = narrator.player_reasons(boards, position.by_number[black or white])
            assert (f"So P{white} ({white}) has White" if black else "The bye goes") in last.message
        first = position.by_number[boards[0].white]
        for other in set(history.present) - set(boards[0]):
            rule, text = narrator.why_not_meet(first, position.by_number[other])
            assert rule in text.partition(":")[2]
            assert rule


@pytest.mark.parametrize("name", SYSTEMS)
def test_deciding_criteria_are_among_those_announced(name):
    seen = set()
    for system, _, position, _ in rounds_of(name, 40):
        seen.update(deciding_criteria(position, system))
    assert {"order", "C5", "C6"} <= seen
    assert seen <= set(criteria_of(system))


def test_an_explanation_names_the_candidate_that_was_passed_over(cli, fixtures):
    outcome = cli("explain", fixtures / "systems/burstein.trf", "--round", 4, "--player", 3)
    text = " ".join(outcome.out.split())
    assert "Buchholz 3.5, Sonneborn-Berger 1.5" in text
    assert "is 5th of 6 by rank" in text
    assert "Player 0003 (3) v Player 0008 (8)" in text
    assert "worse on C8" in text
