"""The value of a candidate on each criterion, in a bracket worked out from the rules."""

from trfkit.pairing.colours import preference_of
from trfkit.pairing.dutch.bracket import Bracket, Candidate
from trfkit.pairing.dutch.criteria import EDITION_2017, EDITION_2026
from trfkit.pairing.dutch.field import Field
from trfkit.pairing.dutch.quick.look_ahead import DEAD_END
from trfkit.pairing.dutch.values import values
from trfkit.pairing.position import Card, Position

# Points, colours, and the floats of two rounds ago and of last round.
TABLE = [
    (200, "wbw", "-v"),  # an MDP
    (150, "wbw", "^-"),
    (150, "bwb", "vv"),
    (150, "bwb", "--"),
    (100, "wbw", "--"),
    (100, "bwb", "--"),
]


def charged(edition):
    cards = [Card(number) for number in range(1, 7)]
    for card, (points, colours, floats) in zip(cards, TABLE):
        card.points, card.colours, card.floats = points, colours, "-" + floats
        card.preference = preference_of(colours)
    field = Field(Position(cards, round=4), edition)
    bracket = Bracket([0, 1, 2, 3], 1, 150, 0b110000, 0, True)
    found = values(field, bracket, Candidate([(0, 1)], [2, 3]))
    return {value.criterion.name: value.charges for value in found if value.charges}


def test_2026():
    assert charged(EDITION_2026) == {
        "C6": (1, 1),
        "C7": (100, 100),
        "C8": (0,),
        "C12": (1,),
        "C13": (1,),
        "C14": (1,),
        "C16": (1,),
        "C17": (1,),
        "C18": (50,),
        "C21": (50,),
    }


def test_2017_also_counts_the_paired_mdp():
    found = charged(EDITION_2017)
    assert (found["C5"], found["C6"], found["C12"]) == ((1, 1), (100, 100, 50), (1, 1))


def test_downfloaters_who_could_meet_only_each_other_are_a_dead_end():
    position = Position(map(Card, range(1, 5)), round=4)
    for card in position.cards:
        card.score, card.met = (200, 0b1100) if card.index < 2 else (100, 0b0011)
    bracket = Bracket([0, 1], 0, 200, 0b1100, 0, True)
    found = values(Field(position, EDITION_2026), bracket, Candidate([], [0, 1]))
    assert [value.charges for value in found[:3]] == [(1, 1), (100, 100), DEAD_END[:1]]
