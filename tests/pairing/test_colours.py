"""C.04.3 art. 1.7 and 5.2, on cases worked from the text."""

import pytest

from trfkit.pairing.colours import Strength, allocate, preference_of
from trfkit.pairing.position import Card, Position


@pytest.mark.article("C.04.3 1.6", "C.04.3 1.7", "C.04.3-2017 A.6")
@pytest.mark.parametrize(
    ("colours", "wanted", "strength"),
    [
        ("", None, Strength.NONE),
        ("wb", "w", Strength.MILD),
        ("w", "b", Strength.STRONG),
        ("wwb", "b", Strength.STRONG),
        ("wwbb", "w", Strength.ABSOLUTE),
        ("wwbwwbb", "w", Strength.ABSOLUTE),
        ("wwbw", "b", Strength.ABSOLUTE),
        ("bbwbbw", "w", Strength.ABSOLUTE),
    ],
)
def test_preferences(colours, wanted, strength):
    preference = preference_of(colours)
    assert (preference.colour, preference.strength) == (wanted, strength)


@pytest.mark.article(*(f"C.04.3 5.2.{n}" for n in range(1, 6)))
@pytest.mark.article(*(f"C.04.3-2017 E.{n}" for n in range(1, 6)))
@pytest.mark.parametrize(
    ("higher", "lower", "colour", "article"),
    [
        ("w", "b", "b", "5.2.1"),
        ("", "b", "b", "5.2.1"),
        ("bw", "w", "w", "5.2.2"),
        ("wbw", "bww", "w", "5.2.2"),
        ("bww", "wbww", "w", "5.2.2"),
        ("wbwb", "bwwb", "w", "5.2.3"),
        ("bwwb", "wbwb", "b", "5.2.3"),
        ("wbwb", "wb", "w", "5.2.4"),
        ("wbwb", "wbwb", "w", "5.2.4"),
        ("w", "w", "b", "5.2.4"),
        ("", "", "w", "5.2.5"),
    ],
)
def test_the_colour_of_the_higher_ranked(higher, lower, colour, article):
    position = Position([Card(1), Card(2)])
    for card, colours in zip(position.cards, (higher, lower)):
        card.colours, card.preference = colours, preference_of(colours)
    given, rule = allocate(*position.cards, position)
    assert (given, rule.article) == (colour, article)


@pytest.mark.article("C.04.3 5.2.5", "C.04.3-2017 E.5")
def test_the_initial_colour_skips_those_never_paired():
    position = Position(map(Card, range(1, 6)))
    second, fifth = position.by_number[2], position.by_number[5]
    assert allocate(second, fifth, position)[0] == "b"
    position.present = position.mask([2, 3, 4, 5])
    assert allocate(second, fifth, position)[0] == "w"
    position.arrived = position.mask([1])
    assert allocate(second, fifth, position)[0] == "b"
