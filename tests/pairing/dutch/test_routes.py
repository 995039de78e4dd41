"""Every way to the answer, against the plain route and against the Handbook read literally."""

import pytest

from tests.pairing.dutch.handbook import Round
from tests.pairing.dutch.histories import positions
from tests.pairing.helpers import pair_or_none
from trfkit.pairing.dutch import plain
from trfkit.pairing.dutch.order import sequence
from trfkit.pairing.dutch.quick import downfloaters, look_ahead, transpositions
from trfkit.pairing.dutch.quick import route as quick
from trfkit.pairing.dutch.system import DUTCH_2017, DUTCH_2026, Dutch

editions = pytest.mark.parametrize("system", [DUTCH_2026, DUTCH_2017], ids=lambda s: s.name)


def transpositions_first(field, bracket):
    """The first try at any size, so that small events exercise it too."""
    return transpositions.ideal_candidate(field, bracket) or quick.best_candidate(field, bracket)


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
    monkeypatch.setattr(look_ahead, "_SMALL", 0)
    for seed in range(60):
        for position in positions(seed, DUTCH_2026, 5, 9):
            boards = pair_or_none(DUTCH_2026, position)
            assert (boards if boards is None else set(boards)) == Round(position, 2026).boards()
