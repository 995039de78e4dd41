"""The claims of docs/guarantees.md: each counter-example, and each bound that is proved there."""

from functools import cache
from itertools import groupby, pairwise
from random import Random

import pytest

from tests.pairing.helpers import pair_or_none
from trfkit.generator.presets import log2_rounds
from trfkit.matching.pairable import is_pairable
from trfkit.model.errors import NoPairingError
from trfkit.model.points import POINT
from trfkit.model.result import BLACK, WHITE, Cell, Result
from trfkit.pairing import registry
from trfkit.pairing.club.monrad import MONRAD
from trfkit.pairing.position import Card, Position
from trfkit.pairing.replay import position_before, replay
from trfkit.trf import read

WIN, DRAW, LOSS = (Result.WIN, Result.LOSS), (Result.DRAW, Result.DRAW), (Result.LOSS, Result.WIN)
DUTCH = "dutch-2026", "dutch-2017"
ALL = (*DUTCH, "monrad")
BOTH = pytest.mark.parametrize("name", ["dutch", "monrad"])


def white_wins(white, black):
    return WIN


def higher_score_wins(white, black):
    return WIN if white.points >= black.points else LOSS


class Round:
    """What the claims need of one round, noted before its results."""

    def __init__(self, position, boards):
        cards = position.by_number
        self.number, self.last = position.round, position.is_last_round
        self.games = [board for board in boards if board.black]
        self.bye = next((white for white, black in boards if not black), None)
        self.score = {no: card.points for no, card in cards.items()}
        self.absolute = {no: card.preference.absolute for no, card in cards.items()}
        self.met = {no: {cell.opponent for cell in card.cells} for no, card in cards.items()}
        self.leaders = {no for no in cards if self.score[no] == POINT * (self.number - 1)}
        self.gap = max(abs(self.score[a] - self.score[b]) for a, b in self.games)


def play(system, players, rounds, decide):
    """The rounds up to the first that cannot be paired, and the position after them."""
    position = Position(map(Card, range(1, players + 1)), total_rounds=rounds)
    played = []
    for _ in range(rounds):
        if (boards := pair_or_none(registry.get(system), position)) is None:
            break
        played.append(Round(position, boards))
        cells = [Cell(0, None, Result.PAIRING_BYE)] * players
        for white, black in played[-1].games:
            first, second = decide(position.by_number[white], position.by_number[black])
            cells[white - 1], cells[black - 1] = (
                Cell(black, WHITE, first),
                Cell(white, BLACK, second),
            )
        position.advance(cells)
    return played, position


@cache
def events(system):
    """Seeded events of 2 to 33 players, with results that strain scores or colours."""
    rng = Random(1)
    styles = (
        lambda white, black: rng.choice((WIN, DRAW, LOSS)),
        lambda white, black: WIN if rng.random() < 0.85 else LOSS,
        lambda a, b: rng.choice((WIN, LOSS)) if a.points == b.points else higher_score_wins(a, b),
    )
    return [
        play(system, n, rng.randint(min(n - 1, log2_rounds(n)), min(n, 10)), style)
        for n in (*range(2, 34), *range(4, 13), *range(4, 13))
        for style in styles
    ]


def rounds_of(system):
    return [round for played, _ in events(system) for round in played]


def perfect(position):
    return sum(card.points == POINT * (position.round - 1) for card in position.cards)


def imbalance(colours):
    return abs(colours.count("w") - colours.count("b"))


def longest_run(colours):
    return max((len(list(run)) for _, run in groupby(colours)), default=0)


@pytest.fixture
def example(fixtures):
    """A fixture's rounds, and the position after them."""

    def load(name):
        event = read(fixtures / "guarantees" / f"{name}.trf")
        played = [Round(position, boards) for position, boards in replay(event)]
        return played, position_before(event, event.rounds_paired + 1)

    return load


def test_check_confirms_every_counter_example(cli, fixtures):
    outcome = cli("check", fixtures / "guarantees", "--jobs", 1)
    assert outcome.code == 0
    assert f"{len(list((fixtures / 'guarantees').iterdir()))} conform, 0 differ." in outcome.out


def test_the_page_has_the_standard_experiment_as_it_comes_out_today():
    pytest.importorskip("matplotlib")
    from scripts import standard_experiment as experiment

    table = experiment.runs_in_one_table(experiment.play(["dutch"], 3))
    assert experiment.markdown(table) in (experiment.DOCS / "guarantees.md").read_text("utf-8")


@BOTH
def test_1_with_draws_everyone_is_undefeated(example, name):
    played, end = example(f"all-drawn-{name}")
    assert (len(end.cards), len(played)) == (4, 2)
    assert {cell.result for card in end.cards for cell in card.cells} == {Result.DRAW}


@pytest.mark.parametrize(("name", "players", "rounds"), [("dutch", 16, 4), ("monrad", 5, 3)])
def test_1_without_draws_two_can_win_every_game(example, name, players, rounds):
    played, end = example(f"two-winners-{name}")
    assert (len(end.cards), len(played), perfect(end)) == (players, rounds, 2)


def test_1_the_inequality_behind_monrads_halving():
    for n in range(10, 3000):
        for r in range(2, log2_rounds(n) + 1):
            assert n // 2 - -(-n // 2 ** (r - 1)) // 2 >= r


def test_1_monrad_halves_the_leaders():
    for played, end in events("monrad"):
        n = len(end.cards)
        counts = [*(len(round.leaders) for round in played), perfect(end)]
        assert n < 10 or all(count <= -(-n // 2**r) for r, count in enumerate(counts))


@pytest.mark.parametrize("n", [10, 11, 17, 32, 33])
def test_1_monrads_halving_is_reached(n):
    played, end = play("monrad", n, log2_rounds(n), higher_score_wins)
    counts = [*(len(round.leaders) for round in played), perfect(end)]
    assert counts == [-(-n // 2**r) for r in range(len(played) + 1)]


@pytest.mark.parametrize("system", DUTCH)
def test_1_dutch_halves_the_leaders_in_two_unhindered_rounds(system):
    def unhindered(round):
        wishes = [round.absolute[no] for no in round.leaders]
        alike = max(wishes.count(WHITE), wishes.count(BLACK))
        pairs = sum(round.leaders.issuperset(game) for game in round.games)
        possible = min(len(wishes) // 2, len(wishes) - alike)
        return pairs >= possible and round.bye not in round.leaders

    slowed = 0
    for played, end in events(system):
        counts = [*(len(round.leaders) for round in played), perfect(end)]
        for at, rounds in enumerate(pairwise(played)):
            if all(map(unhindered, rounds)):
                assert counts[at + 2] <= -(-counts[at] // 2)
                slowed += counts[at + 1] > -(-counts[at] // 2)
    assert slowed


@pytest.mark.parametrize("system", ALL)
def test_2_nobody_meets_twice(system):
    assert not any(b in round.met[a] for round in rounds_of(system) for a, b in round.games)


@pytest.mark.parametrize("system", ALL)
def test_2_the_early_rounds_can_always_be_paired(system):
    stuck = [(len(end.cards), len(r)) for r, end in events(system) if len(r) < end.total_rounds]
    assert stuck
    for n, paired in stuck:
        half = -(-n // 2)
        assert paired >= (half if system == "monrad" else half // 2 + 1)


@BOTH
def test_2_six_players_can_be_stuck_in_round_four(example, name):
    _, end = example(f"stuck-{name}")
    assert (len(end.cards), end.round) == (6, 4)
    with pytest.raises(NoPairingError):
        registry.get(name).pair(end)


def test_2_colours_alone_can_stop_the_dutch_system(example):
    _, end = example("stuck-by-colours-dutch")
    assert len(MONRAD.pair(end)) == 3
    with pytest.raises(NoPairingError):
        registry.get("dutch").pair(end)


@pytest.mark.parametrize("system", ALL)
def test_3_one_bye_at_most(system):
    assert max(card.byes for _, end in events(system) for card in end.cards) == 1


@BOTH
def test_4_and_5_two_whites_running(example, name):
    _, end = example(f"two-whites-{name}")
    assert "ww" in [card.colours for card in end.cards]


@pytest.mark.parametrize("system", DUTCH)
def test_4_and_6_dutch_colours_stay_within_two_but_for_topscorers(system):
    for played, end in events(system):
        last = played[-1]
        top = {no for no, score in last.score.items() if 2 * score > POINT * (last.number - 1)}
        exempt = {no for game in last.games if last.last and top & set(game) for no in game}
        for card in end.cards:
            limit = 3 if card.number in exempt else 2
            assert max(imbalance(card.colours), longest_run(card.colours)) <= limit
            earlier = [card.colours[:games] for games in range(len(card.colours))]
            assert all(max(imbalance(past), longest_run(past)) <= 2 for past in earlier)


def test_4_and_6_dutch_reaches_three(example):
    _, end = example("white-wins-dutch")
    assert "www" in [card.colours for card in end.cards]


@pytest.mark.parametrize("rounds", [4, 5, 6])
def test_4_and_6_monrad_can_give_white_in_every_round(example, rounds):
    _, end = (
        example("white-wins-monrad")
        if rounds == 4
        else play("monrad", 2**rounds, rounds, white_wins)
    )
    assert "w" * rounds in [card.colours for card in end.cards]


@BOTH
def test_7_an_odd_score_group_forces_a_gap(example, name):
    played, _ = example(f"odd-group-{name}")
    assert [round.gap for round in played] == [0, POINT]


@pytest.mark.parametrize("system", ALL)
def test_7_scores_are_equal_whenever_the_absolute_rules_allow(system):
    def may_meet(round, a, b):
        topscorers = round.last and 2 * round.score[a] > POINT * (round.number - 1)
        alike = round.absolute[a] and round.absolute[a] is round.absolute[b]
        barred = system in DUTCH and alike and not topscorers
        return a != b and round.score[a] == round.score[b] and b not in round.met[a] and not barred

    for round in rounds_of(system):
        if not round.bye:
            numbers = round.score
            graph = {a: sum(1 << b for b in numbers if may_meet(round, a, b)) for a in numbers}
            assert is_pairable(graph, sum(1 << a for a in numbers)) == (round.gap == 0)


def test_7_dutch_gives_up_equal_scores_for_colours(example):
    played, _ = example("two-winners-dutch")
    third = played[2]
    assert len(third.leaders) == 4
    assert {third.absolute[no] for no in third.leaders} == {BLACK}
    assert not any(third.leaders.issuperset(game) for game in third.games)


@pytest.mark.parametrize("system", ALL)
def test_8_the_gap_is_bounded_by_the_rounds_and_the_field(system):
    for played, end in events(system):
        assert all(r.gap <= POINT * min(r.number - 1, len(end.cards) - 2) for r in played)


@BOTH
def test_8_that_bound_is_reached(example, name):
    played, end = example(f"gap-4-{name}")
    assert (len(end.cards), len(played), played[-1].gap) == (6, 5, 4 * POINT)


@BOTH
def test_8_a_lone_leader_forces_half_of_it(example, name):
    played, _ = example(f"lone-leader-{name}")
    assert [round.gap for round in played] == [0, 50, 100, 150, 200, 250]


def test_8_a_monrad_pair_passes_over_few_players():
    for round in rounds_of("monrad"):
        scores = [round.score[no] for game in round.games for no in game]
        for game in round.games:
            low, high = sorted(map(round.score.get, game))
            assert sum(low < score < high for score in scores) <= 2 * (round.number - 1)
