"""C.04.3 article by article, on the rulebook's examples. The answers are worked from the text."""

import pytest

from tests.pairing.helpers import pair_or_none
from trfkit.model.points import Scoring
from trfkit.model.result import BLACK, WHITE, Cell, Result
from trfkit.pairing.colours import preference_of
from trfkit.pairing.dutch.system import DUTCH_2017, DUTCH_2026
from trfkit.pairing.position import DOWN, UP, Card, Position
from trfkit.pairing.replay import inferred_initial_colour, position_before
from trfkit.trf import loads, read


def position_of(players, met="", last_round=False):
    """A player is `points`, then perhaps `colours`, `floats` and `+` for a forfeit win."""
    cards = []
    for number, text in enumerate(players.split(", "), 1):
        points, *facts = text.split()
        card = Card(number)
        card.points = round(100 * float(points))
        card.colours = next((fact for fact in facts if set(fact) <= set("wb")), "")
        card.preference = preference_of(card.colours)
        card.floats = next((fact for fact in facts if "-" in fact), "").rjust(4, "-")
        card.forfeit_wins = card.unplayed_wins = facts.count("+")
        cards.append(card)
    position = Position(cards, round=5, total_rounds=5 if last_round else 9)
    for pair in met.split():
        one, other = (position.by_number[int(number)] for number in pair.split("-"))
        one.met |= other.bit
        other.met |= one.bit
    return position


def example(new, old, players, pairs, **settings):
    """One case for each edition that has the articles."""
    return [
        pytest.param(
            system,
            position_of(players, **settings),
            pairs,
            marks=pytest.mark.article(*(f"{system.rulebook} {n}" for n in numbers.split())),
            id=f"{system.name} {numbers}",
        )
        for system, numbers in ((DUTCH_2026, new), (DUTCH_2017, old))
        if numbers
    ]


FOUR, SIX = "2, 2, 2, 2", "2, 2, 2, 2, 2, 2"
EXAMPLES = [
    *example("3.2 3.3 3.4", "B.2 B.3 B.4", SIX, "1-4 2-5 3-6"),
    *example("1.2 1.3 1.4.1 1.9.2", "A.2 A.3", "1, 2, 1, 3, 1, 0", "1-3 2-4 5-6"),
    *example("1.5 1.9.1", "A.5", "2, 2, 2", "1-2 3"),
    *example("2.1.1", "C.1", FOUR, "1-4 2-3", met="1-3"),
    *example("2.1.2", "C.2", "2, 2, 2 +", "1-3 2"),
    *example("2.1.3", "C.3", "3 bbww, 3 bbww, 1, 1", "1-3 2-4"),
    *example("1.8", "A.7", "3 bbww, 3 bbww, 1, 1", "1-2 3-4", last_round=True),
    *example("1.8", "A.7", "2 bbww, 2 bbww, 1, 1", "1-3 2-4", last_round=True),
    *example("2.2.1", "A.9 C.4", "3, 3, 1, 1", "1-3 2-4", met="3-4"),
    *example("2.3.1", "", "3, 3, 2, 2, 0", "1-3 2-4 5", met="3-4"),
    *example("2.4.1", "C.5", "2, 2, 2, 2, 1, 1", "1-4 2-3 5-6", met="1-2 1-3"),
    *example("2.4.2", "A.8 C.6", "3 wb, 2 wb, 2 bw, 1", "1-2 3-4", met="1-3"),
    *example("2.4.3", "C.7", "3, 3, 3, 2, 1, 1", "1-3 2-4 5-6", met="3-4"),
    *example("2.4.4", "", "2 bwbw, 2 wbwb, 2 wb", "1-3 2"),
    *example("2.4.5", "C.8", "3 wwbw, 3 wbbw, 3 wwbw, 3 wbbw", "1-4 2-3", last_round=True),
    *example("2.4.6", "C.9", "3 bbww, 3 wbbw, 3 bbww, 3 wbbw", "1-4 2-3", last_round=True),
    *example("2.4.7", "C.10", "2 wb, 2 bw, 2 wb, 2 bw", "1-4 2-3"),
    *example("2.4.8", "C.11", "2 bwb, 2 wb, 2 bwb, 2 wb", "1-4 2-3"),
    *example("2.4.9", "C.12", "3, 3, 3 -v, 1", "1-3 2-4"),
    *example("2.4.10", "C.13", "3, 2 -^, 2, 2", "1-3 2-4"),
    *example("2.4.11", "C.14", "3, 3, 3 v-, 1", "1-3 2-4"),
    *example("2.4.12", "C.15", "3, 2 ^-, 2, 2", "1-3 2-4"),
    *example("2.4.13", "C.16", "3, 3 -v, 2, 1", "1-4 2-3", met="1-2"),
    *example("2.4.14", "C.17", "3, 2.5, 2 -^, 2", "1-4 2-3", met="1-2"),
    *example("2.4.15", "C.18", "3, 3 v-, 2, 1", "1-4 2-3", met="1-2"),
    *example("2.4.16", "C.19", "3, 2.5, 2 ^-, 2", "1-4 2-3", met="1-2"),
    *example("3.1", "B.1", "3 bbww, 3 bbww, 2, 2, 2, 2", "1-3 2-4 5-6"),
    *example("3.5 4.2 4.5", "B.5 D.1", SIX, "1-4 2-6 3-5", met="3-6"),
    *example("3.6 4.3", "B.6 D.2", SIX, "1-3 2-5 4-6", met="3-4 3-5 3-6"),
    *example("3.7 4.1", "B.7", "3, 2, 2, 2, 2, 2", "1-2 3-4 5-6", met="3-5 3-6"),
    *example("3.8", "B.8", "2 wb, 2 wb, 2 wb, 2 bw", "1-3 2-4"),
    *example("4.4", "D.3", "3, 3, 2, 1", "1-3 2-4", met="1-2"),
]


@pytest.mark.parametrize(("system", "position", "pairs"), EXAMPLES)
def test_an_article_decides_its_example(system, position, pairs):
    boards = sorted(sorted(filter(None, board)) for board in pair_or_none(system, position))
    found = ["-".join(map(str, board)) for board in boards]
    assert sorted(found) == sorted(pairs.split())


def floats_after(system, cells, scoring):
    """Of players 1 and 2, of whom the first has the higher score."""
    position = Position([Card(1), Card(2)], scoring=scoring)
    position.cards[0].score = 100
    position.advance(cells)
    return [system.past_floats(card)[0] for card in position.cards]


@pytest.mark.article("C.04.3 1.4.2", "C.04.3-2017 A.4")
@pytest.mark.parametrize("system", [DUTCH_2026, DUTCH_2017])
def test_a_game_between_different_scores_gives_both_a_float(system):
    game = [Cell(2, WHITE, Result("0")), Cell(1, BLACK, Result("1"))]
    assert floats_after(system, game, Scoring()) == [DOWN, UP]


@pytest.mark.article("C.04.3 1.4.3", "C.04.3 1.4.4", "C.04.3-2017 A.4")
@pytest.mark.parametrize(
    ("result", "float"), [("U", DOWN), ("F", DOWN), ("H", DOWN), ("+", DOWN), ("Z", ""), ("-", "")]
)
def test_which_unplayed_rounds_give_a_downfloat(result, float):
    cells, worthless_bye = [Cell(0, None, Result(result))] * 2, Scoring.of(bye=0)
    assert floats_after(DUTCH_2026, cells, worthless_bye) == [float, float]
    assert floats_after(DUTCH_2017, cells, worthless_bye) == [DOWN, DOWN]


@pytest.mark.article("C.04.3 1.4.3")
def test_a_bye_without_points_is_not_followed_by_another_downfloat(fixtures):
    position = position_before(read(fixtures / "dutch" / "pab-zero.trf"), 3)
    assert DUTCH_2026.pair(position) == [(1, 2), (3, 9), (5, 4), (7, 8), (6, 0)]


@pytest.mark.article("C.04.3 2.1.2", "C.04.3-2017 C.2")
def test_a_full_point_bye_bars_the_allocated_one_only_from_2026():
    position = Position([Card(1)])
    position.advance([Cell(0, None, Result("F"))])
    assert pair_or_none(DUTCH_2026, position) is None
    assert pair_or_none(DUTCH_2017, position) == [(1, 0)]


@pytest.mark.article("C.04.3 5.1")
@pytest.mark.parametrize(("swap", "colour"), [(b" w ", WHITE), (b" b ", BLACK)])
def test_the_initial_colour_is_inferred_from_round_one(swap, colour):
    other = b" b " if colour is WHITE else b" w "
    lines = [
        b"001    1      One".ljust(80) + b" 1.0    1     2" + swap + b"1",
        b"001    2      Two".ljust(80) + b" 0.0    2     1" + other + b"0",
    ]
    assert inferred_initial_colour(loads(b"\n".join(lines))) is colour
