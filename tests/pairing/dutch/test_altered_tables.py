"""Under a table of criteria that no edition has, the quick route still equals the plain one."""

import random
from dataclasses import replace

import pytest

from tests.pairing.dutch.histories import positions
from tests.pairing.helpers import pair_or_none
from trfkit.pairing.dutch import plain
from trfkit.pairing.dutch.criteria import EDITION_2017, EDITION_2026, Criterion
from trfkit.pairing.dutch.quick.assumptions import shortcuts_for
from trfkit.pairing.dutch.system import Dutch

MIXED = Criterion(
    "X", "upfloaters denied their colour", lambda e: e.difference < 0 and e.denied is not None
)


def table(*names):
    """The criteria of 2026 with these numbers, in this order."""
    by_name = {criterion.name: criterion for criterion in EDITION_2026.criteria}
    return {"criteria": tuple(by_name.get(f"C{name}", name) for name in names)}


ALTERATIONS = {
    "no C12 and C13": table(*range(6, 12), *range(14, 22)),
    "floats above colours": table(6, 7, 8, 9, *range(14, 22), *range(10, 14)),
    "colours above the look ahead": table(6, 7, 12, 8, 9, 10, 11, *range(13, 22)),
    "no C7": table(6, *range(8, 22)),
    "no look ahead": table(6, 7, *range(9, 22)),
    "a new criterion": table(6, 7, 8, MIXED, *range(9, 22)),
    "the bye to any score": {"bye_to_lowest_score": False},
    "collapsing": {"collapses": True},
}


def assert_routes_agree(edition, seed):
    quick, definition = Dutch(edition), Dutch(edition, plain.best_candidate)
    for position in positions(seed, quick, 8, 22, most_rounds=7):
        expected = pair_or_none(definition, position)
        assert pair_or_none(quick, position) == expected, (seed, position.round)


@pytest.mark.parametrize("changes", ALTERATIONS.values(), ids=ALTERATIONS)
def test_the_routes_agree_under_an_altered_table(changes):
    for seed in range(5):
        assert_routes_agree(replace(EDITION_2026, **changes), seed)


@pytest.mark.parametrize("seed", range(12))
def test_the_routes_agree_under_a_shuffled_table(seed):
    rng = random.Random(seed)
    edition = rng.choice([EDITION_2017, EDITION_2026])
    opening, rest = edition.criteria[:3], edition.criteria[3:]
    kept = rng.sample(rest, rng.randint(0, len(rest)))
    if seed % 2:
        kept.sort(key=rest.index)
    assert_routes_agree(replace(edition, criteria=(*opening, *kept)), seed)


def test_no_shortcut_stands_aside_in_a_published_edition():
    assert all(shortcuts_for(EDITION_2026)) and all(shortcuts_for(EDITION_2017))
