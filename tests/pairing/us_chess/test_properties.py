"""The absolute rules over random events, against a search through every pairing."""

import random
from functools import cache

from hypothesis import given
from hypothesis import strategies as st

from tests.pairing.helpers import pair_or_none
from trfkit.explain.narrators import narrator_for
from trfkit.model.result import BLACK, WHITE, Cell, Result
from trfkit.model.tournament import Forbidden
from trfkit.pairing.position import Card, Position
from trfkit.pairing.us_chess.system import US_CHESS

OPTIONS = st.fixed_dictionaries(
    {
        "method": st.sampled_from(["look-ahead", "top-down"]),
        "accelerated": st.booleans(),
        "limits": st.booleans(),
        "bye_for_colour": st.booleans(),
        "team_mates": st.sampled_from(["plus-two", "apart"]),
    }
)
SEEDS = st.integers(0, 10**6)


def rounds_of(system, seed, size, rounds, teams=""):
    """Each position of a random event with its boards; None for those of a round that fails."""
    rng = random.Random(seed)
    cards = [
        Card(no, "", rng.randint(1000, 1700) * (rng.random() > 0.15), team=rng.choice(["", *teams]))
        for no in range(1, size + 1)
    ]
    apart = Forbidden(tuple(rng.sample(range(1, size + 1), 2)), rng.randint(1, 9))
    position = Position(cards, forbidden=[apart])
    for _ in range(rounds):
        absent = [card.number for card in cards if rng.random() < 0.08]
        position.present ^= position.mask(absent)
        boards = pair_or_none(system, position)
        if boards is None:
            yield position, None
            return
        yield position, boards
        cells = {number: Cell(0, None, Result(rng.choice("HZ"))) for number in absent}
        for white, black in boards:
            own, other = rng.choice(4 * ["10", "01", "=="] + ["+-"])
            cells[black] = Cell(white, BLACK, Result(other))
            cells[white] = Cell(black, WHITE, Result(own)) if black else Cell(0, None, Result("U"))
        position.advance([cells[card.number] for card in cards])


def may_meet(position, one, other):
    (apart,) = position.forbidden
    if not other:
        return all(cell.result not in "U+F" for cell in position.by_number[one].cells)
    if position.round >= apart.first_round and {one, other} == set(apart.numbers):
        return False
    return not any(c.opponent == other and c.played for c in position.by_number[one].cells)


def exists(numbers, allowed):
    @cache
    def search(left):
        return not left or any(
            allowed(left[0], other) and search(tuple(no for no in left[1:] if no != other))
            for other in left[1:]
        )

    return search((*numbers, *[0] * (len(numbers) % 2)))


@given(SEEDS, st.integers(2, 12), OPTIONS, st.sampled_from(["", "AB", "AAAB"]))
def test_a_round_is_legal_and_fails_only_if_none_is(seed, size, options, teams):
    for position, boards in rounds_of(US_CHESS.with_options(options), seed, size, size + 1, teams):
        present = [card.number for card in position.taking_part()]
        if boards is None:
            assert not exists(present, lambda a, b, at=position: may_meet(at, a, b))
        else:
            assert sorted(no for board in boards for no in board if no) == present
            assert sum(not board.black for board in boards) == len(present) % 2
            assert all(may_meet(position, *board) for board in boards)


@given(SEEDS, st.integers(4, 12))
def test_team_mates_kept_apart_meet_only_if_they_must(seed, size):
    system = US_CHESS.with_options({"team_mates": "apart"})
    for position, boards in rounds_of(system, seed, size, 5, "AAB"):

        def strangers(one, other, at=position):
            team = at.by_number[one].team
            return may_meet(at, one, other) and not (team and team == at.by_number[other].team)

        games = [board for board in boards or () if board.black]
        if not all(strangers(*board) for board in games):
            assert not exists([no for board in games for no in board], strangers)


@given(SEEDS, st.integers(4, 14))
def test_equal_scores_meet_if_everyone_can(seed, size):
    for position, boards in rounds_of(US_CHESS, seed, size, 5):

        def level(one, other, at=position):
            return may_meet(at, one, other) and at.by_number[one].score == at.by_number[other].score

        games = [board for board in boards or () if board.black]
        if not all(level(*board) for board in games):
            assert not exists([no for board in games for no in board], level)


@given(SEEDS, st.integers(4, 20), OPTIONS)
def test_every_player_is_explained_and_only_a_changed_round_differs(seed, size, options):
    system = US_CHESS.with_options(options)
    for position, boards in rounds_of(system, seed, size, 1 + seed % 4, "ABC"):
        if not boards or position.round <= seed % 4:
            continue
        narrator = narrator_for(position, system)
        assert list(narrator.round_reasons(boards))
        for white, black in boards:
            reasons = narrator.player_reasons(boards, position.by_number[white])
            text = " ".join(reason.message for reason in reasons)
            assert f"has White against number {black}:" in text if black else "the bye" in text
        if len(boards) > 1:
            first, *middle, last = boards
            other = [first._replace(white=last.white), *middle, last._replace(white=first.white)]
            (finding,) = narrator.differences(other, boards)
            assert set(finding.players) == {*first, *last} - {0}


def test_a_large_event_with_one_dominant_team_is_paired_to_the_end():
    rounds = [boards for _, boards in rounds_of(US_CHESS, 1, 150, 7, "AAAAB")]
    assert len(rounds) == 7
    assert all(rounds)
