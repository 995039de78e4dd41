"""The casual Swiss against its five rules, and against trying every pairing."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.pairing.helpers import all_pairings
from trfkit.model.errors import NoPairingError
from trfkit.model.result import BLACK, WHITE, Cell, Result
from trfkit.model.tournament import Forbidden, Tournament
from trfkit.pairing import registry
from trfkit.pairing.club.casual import CASUAL
from trfkit.pairing.position import Card, Position


def field(scores, met=(), round=2, **settings):
    cards = [Card(number, rating=2000 - number) for number in range(1, len(scores) + 1)]
    for card, score in zip(cards, scores):
        card.points = 100 * score
    position = Position(cards, round=round, **settings)
    for one, other in met:
        cards[one - 1].met |= cards[other - 1].bit
        cards[other - 1].met |= cards[one - 1].bit
    return position


def pairings(cards):
    """Every way to pair these cards without a rematch, in the order of rule 4."""
    for pairs in all_pairings(cards, lambda card, other: not card.met & other.bit):
        yield [(card.number, other.number) for card, other in pairs]


def first_complete_pairing(position):
    order = sorted(position.taking_part(), key=lambda c: (-c.score, -c.rating, c.number))
    for bye in [card for card in reversed(order) if not card.byes] if len(order) % 2 else [None]:
        for pairs in pairings([card for card in order if card is not bye]):
            return pairs + ([(bye.number, 0)] if bye else [])
    return None


def test_round_one_is_top_half_against_bottom_half():
    assert CASUAL.pair(field([0] * 7, round=1)) == [(1, 4), (2, 5), (3, 6), (7, 0)]


def test_the_order_goes_by_rating_before_number():
    cards = [Card(1, rating=1500), Card(2, rating=1900), Card(3, rating=1900), Card(4, rating=1700)]
    assert CASUAL.pair(Position(cards)) == [(2, 4), (3, 1)]


def test_a_forbidden_pair_is_kept_apart():
    position = field([0] * 4, round=1, forbidden=[Forbidden((2, 4))])
    assert CASUAL.pair(position) == [(1, 4), (2, 3)]


def test_whoever_is_left_floats_down():
    position = field([2, 2, 2, 1, 1, 1], met=[(1, 2), (1, 3)])
    assert CASUAL.pair(position) == [(2, 3), (1, 4), (5, 6)]


def test_a_choice_that_would_strand_two_players_is_passed_over():
    assert CASUAL.pair(field([1, 1, 0, 0], met=[(3, 4)])) == [(1, 3), (2, 4)]


@pytest.mark.parametrize(("limit", "bye"), [(1, 2), (2, 3)])
def test_the_bye_goes_to_the_last_player_under_the_limit(limit, bye):
    position = field([1, 1, 1])
    position.cards[2].byes = 1
    system = CASUAL.with_options({"max_byes_per_player": limit})
    assert system.pair(position)[-1] == (bye, 0)
    assert (
        registry.resolve(
            Tournament(description=registry.declare(Tournament(), system).description)
        ).max_byes
        == limit
    )


@pytest.mark.parametrize(
    ("higher", "lower", "white"),
    [
        ("w", "b", 2),  # both alternate
        ("wwb", "bbw", 1),  # both alternate, whatever the totals
        ("", "b", 2),
        ("w", "", 2),
        ("bbww", "wwbw", 2),  # no third in a row, whatever the totals
        ("bwb", "wwbb", 2),
        ("wbw", "bw", 2),  # the totals
        ("bwb", "wb", 1),
        ("wb", "wb", 1),  # nothing decides
    ],
)
def test_colours(higher, lower, white):
    position = field([1, 1])
    position.cards[0].colours, position.cards[1].colours = higher, lower
    assert CASUAL.pair(position)[0].white == white


@settings(max_examples=150)
@given(st.integers(2, 11), st.integers(0, 10**6))
def test_it_pairs_without_a_rematch_for_as_long_as_that_is_possible(players, seed):
    lot = random.Random(seed)
    position = Position(Card(n + 1, rating=lot.choice([0, 1500, 1800])) for n in range(players))
    for _ in range(players + 2):
        position.present = position.mask(n + 1 for n in range(players) if lot.random() < 0.9)
        expected = first_complete_pairing(position)
        if expected is None:
            with pytest.raises(NoPairingError):
                CASUAL.pair(position)
            return
        boards = CASUAL.pair(position)
        if position.round > 1:
            assert set(map(frozenset, boards)) == set(map(frozenset, expected))
        cells = [Cell(0, None, Result.ZERO_BYE)] * (players + 1)
        for white, black in boards:
            own, other = map(Result, lot.choice(["10", "==", "01"]))
            cells[white] = Cell(black, WHITE, own) if black else Cell(0, None, Result.PAIRING_BYE)
            cells[black] = Cell(white, BLACK, other)
        position.advance(cells[1:])
