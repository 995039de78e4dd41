"""Every way to the answer, against the plain route and against the Handbook read literally."""

from types import SimpleNamespace

import pytest

from scripts.hunt import hand_made
from tests.pairing.dutch.handbook import Round
from tests.pairing.dutch.histories import positions
from tests.pairing.helpers import pair_or_none
from trfkit.pairing.dutch import plain
from trfkit.pairing.dutch.order import sequence
from trfkit.pairing.dutch.quick import (
    downfloaters,
    exchanges,
    floater_sets,
    look_ahead,
    narrowing,
    subsets,
    transpositions,
)
from trfkit.pairing.dutch.quick import route as quick
from trfkit.pairing.dutch.system import DUTCH_2017, DUTCH_2026, Dutch

editions = pytest.mark.parametrize("system", [DUTCH_2026, DUTCH_2017], ids=lambda s: s.name)


def transpositions_first(field, bracket):
    """The first try at any size, so that small events exercise it too."""
    return transpositions.ideal_candidate(field, bracket) or quick.best_candidate(field, bracket)


def subsets_first(field, bracket):
    """Likewise, in the smallest brackets too."""
    if subsets.has_few_subsets(bracket):
        return subsets.best_by_subsets(field, bracket)
    return quick.best_candidate(field, bracket)


def test_six_players_are_transposed_and_then_exchanged():
    # The example of the sequence in art. 4, with places counted from 0.
    order = sequence(6, 0, 0)
    assert order[:3] == [
        ((0, 3), (1, 4), (2, 5)),
        ((0, 3), (1, 5), (2, 4)),
        ((0, 4), (1, 3), (2, 5)),
    ]
    assert order[6] == ((0, 2), (1, 4), (3, 5))
    assert len(order) == 15


@editions
def test_each_route_equals_the_literal_enumeration(system):
    for seed in range(50):
        for position in positions(seed, system, 3, 9):
            expected = Round(position, system.edition.year).boards()
            for route in (
                quick.best_candidate,
                plain.best_candidate,
                downfloaters.prove,
                transpositions_first,
                subsets_first,
            ):
                boards = pair_or_none(Dutch(system.edition, route), position)
                found = boards if boards is None else set(boards)
                assert found == expected, (seed, position.round, route.__module__, route.__name__)


@editions
def test_each_shortcut_equals_the_plain_route(system):
    definition = Dutch(system.edition, plain.best_candidate)
    for seed in range(10):
        for position in positions(seed, system, 10, 26):
            expected = pair_or_none(definition, position)
            for route in quick.best_candidate, downfloaters.prove, downfloaters.with_everyone:
                found = pair_or_none(Dutch(system.edition, route), position)
                assert found == expected, (seed, position.round, route.__name__)


def test_the_look_ahead_by_narrowing_equals_the_literal_one(monkeypatch):
    monkeypatch.setattr(look_ahead, "MOST", 0)
    for seed in range(60):
        for position in positions(seed, DUTCH_2026, 5, 9):
            boards = pair_or_none(DUTCH_2026, position)
            assert (boards if boards is None else set(boards)) == Round(position, 2026).boards()


BY_HAND = SimpleNamespace(pair=hand_made)


@editions
def test_each_shortcut_equals_the_plain_route_after_rounds_paired_by_hand(system):
    definition = Dutch(system.edition, plain.best_candidate)
    for seed in range(6):
        for position in positions(seed, BY_HAND, 14, 26, most_rounds=7):
            expected = pair_or_none(definition, position)
            for route in quick.best_candidate, downfloaters.prove, subsets_first:
                found = pair_or_none(Dutch(system.edition, route), position)
                assert found == expected, (seed, position.round, route.__name__)


@editions
def test_the_highest_s1_is_the_first_exchange_by_costs(system, monkeypatch):
    answers = []

    def counted(*arguments):
        answers.append(exchanges.with_highest_s1(*arguments))
        return answers[-1]

    narrowed = Dutch(system.edition, downfloaters.prove)
    for seed in range(8):
        for position in positions(seed, BY_HAND, 40, 90, most_rounds=8):
            monkeypatch.setattr(narrowing, "with_highest_s1", lambda *arguments: None)
            expected = pair_or_none(narrowed, position)
            monkeypatch.setattr(narrowing, "with_highest_s1", counted)
            assert pair_or_none(narrowed, position) == expected, (seed, position.round)
    assert sum(answer is not None for answer in answers) > 20


def test_what_is_learnt_from_a_failed_set_holds_when_few_opponents_are_left(monkeypatch):
    lessons, learn = [], floater_sets.FloaterSets._learn_from
    monkeypatch.setattr(floater_sets, "_FEW", 0)
    monkeypatch.setattr(
        floater_sets.FloaterSets, "_learn_from", lambda *given: lessons.append(learn(*given))
    )
    by_subsets = Dutch(DUTCH_2026.edition, subsets_first)
    definition = Dutch(DUTCH_2026.edition, plain.best_candidate)
    for seed in range(24):
        for position in positions(seed, DUTCH_2026, 18, 24, most_rounds=24):
            before = len(lessons)
            found = pair_or_none(by_subsets, position)
            if len(lessons) > before:
                assert found == pair_or_none(definition, position), (seed, position.round)
    assert len(lessons) > 30
