from itertools import combinations
from random import Random

from tests.matching.by_networkx import cheapest_perfect_matching
from tests.pairing.helpers import all_pairings, pair_or_none
from trfkit.generator.play import generate
from trfkit.generator.settings import Preset, Settings, Span
from trfkit.pairing.club.monrad import MONRAD
from trfkit.pairing.colours import preference_of
from trfkit.pairing.position import Card, Position, rank_key
from trfkit.pairing.replay import replay


def have_not_met(card, other):
    return not card.met & other.bit


def aims(pairs):
    boards = sorted(pairs, key=lambda pair: (-pair[0].score, -pair[1].score))
    wishes = [(a.preference.colour, b.preference.colour) for a, b in pairs]
    return [a.score - b.score for a, b in boards], sum(a is not None and a is b for a, b in wishes)


def literally(position):
    cards = sorted(position.taking_part(), key=rank_key)
    for bye in [card for card in reversed(cards) if not card.byes] if len(cards) % 2 else [None]:
        playing = [card for card in cards if card is not bye]
        best = min(all_pairings(playing, have_not_met), key=aims, default=None)
        if best is not None:
            pairs = {frozenset((a.number, b.number)) for a, b in best}
            return pairs | ({frozenset((bye.number, 0))} if bye else set())
    return None


def random_position(rng):
    position = Position(map(Card, range(1, rng.randint(1, 10) + 1)), round=5)
    density, levels = rng.random() * 0.7, rng.randint(0, 5)
    for card in position.cards:
        card.score = 50 * rng.randint(0, levels)
        card.colours = "".join(rng.choices("wb", k=rng.randint(0, 3)))
        card.preference = preference_of(card.colours)
        card.byes = rng.random() < 0.3
        for other in position.cards[: card.index]:
            if rng.random() < density:
                card.met |= other.bit
                other.met |= card.bit
    return position


def test_it_equals_a_literal_reading_of_the_aims():
    rng, unpairable = Random(1), 0
    for _ in range(1000):
        position = random_position(rng)
        boards = pair_or_none(MONRAD, position)
        found = None if boards is None else set(map(frozenset, boards))
        unpairable += boards is None
        assert found == literally(position)
    assert unpairable


def by_one_matching(cards):
    """Every aim packed into one weight for each pair, solved by networkx."""
    scores, size = sorted({card.score for card in cards}), len(cards)
    edges = []
    for (i, a), (j, b) in combinations(enumerate(cards), 2):
        if not a.met & b.bit:
            board = size ** (1 + len(scores) * scores.index(a.score) + scores.index(b.score))
            clash = a.preference.colour is b.preference.colour is not None
            edges.append(
                (a.number, b.number, (clash - board) * size**size + j * size ** (size - 1 - i))
            )
    return set(map(frozenset, cheapest_perfect_matching(edges).items()))


def test_it_equals_one_weighted_matching_in_larger_events():
    settings = Settings(Span(24, 30), Span(8, 8), "monrad", preset=Preset.RANDOM, forbidden_pairs=0)
    for index in range(3):
        for position, boards in replay(generate(settings, 1, index).event):
            games = [board for board in boards if board.black]
            cards = sorted((position.by_number[no] for game in games for no in game), key=rank_key)
            assert set(map(frozenset, games)) == by_one_matching(cards)


def test_in_round_one_neighbours_meet_and_the_last_has_the_bye():
    assert MONRAD.pair(Position(map(Card, range(1, 6)))) == [(1, 2), (3, 4), (5, 0)]
