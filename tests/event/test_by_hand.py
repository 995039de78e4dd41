from itertools import permutations

import pytest

from trfkit.api.event_rounds import enter_result
from trfkit.event.absences import request_bye
from trfkit.event.by_hand import pair_by_hand, set_board
from trfkit.event.games import boards_of, games_of
from trfkit.event.rounds import take_back_round
from trfkit.model.errors import InvalidInputError
from trfkit.model.result import Board, Result
from trfkit.trf import dumps, loads


def test_former_opponents_meet_and_the_other_boards_stay(start, pair):
    event = pair(start(8))  # 1-5, 6-2, 3-7, 8-4
    changed = loads(dumps(set_board(event, 8, 1)))
    assert boards_of(changed, 1) == [(8, 1), (6, 2), (3, 7), (5, 4)]
    assert "Hh - Aa; Ee - Dd in place of Aa - Ee; Hh - Dd" in changed.notes[0]
    assert take_back_round(changed).notes == ()


def test_exchanged_colours_keep_the_winner(start, pair):
    event = set_board(enter_result(pair(start()), 1, "1-0"), 5, 1)
    assert (boards_of(event, 1)[0], str(games_of(event)[0].outcome)) == ((5, 1), "0-1")


def test_the_bye_changes_hands(start, pair):
    event = pair(start(7))  # 1-4, 5-2, 3-6, and 7 has the bye
    assert boards_of(set_board(event, 7, 2), 1) == [(1, 4), (7, 2), (3, 6), (5, 0)]
    assert boards_of(set_board(event, 6, 0), 1) == [(1, 4), (5, 2), (3, 7), (6, 0)]
    with pytest.raises(InvalidInputError, match="two players with the pairing-allocated bye"):
        set_board(pair(start(8)), 1, 0)


def test_a_player_leaves_a_round_that_is_paired(start, pair):
    event = request_bye(pair(start(8)), 6, Result.HALF_BYE, 1)
    assert boards_of(event, 1) == [(1, 5), (8, 4), (3, 7), (2, 0)]
    assert event.by_number[6].cell(1) == (0, None, "H", None, 0)


@pytest.mark.parametrize("players", [7, 8])
def test_any_change_leaves_a_whole_round(start, pair, players):
    event = pair(request_bye(start(players), 3))
    for white, black in permutations(range(1, players + 1), 2):
        boards = boards_of(loads(dumps(set_board(event, white, black))), 1)
        seated = sorted(number for board in boards for number in board if number)
        assert (white, black) in boards
        assert seated == [no for no in range(1, players + 1) if no != 3 or no in (white, black)]
        assert sum(not board.black for board in boards) == len(seated) % 2


@pytest.mark.article("C.04.2 4.4")
def test_a_broken_rule_is_a_warning(start, pair, play):
    event = pair(play(start()))
    warnings = set_board(event, 5, 1).findings
    assert ("C1", "warning", {1, 5}) in [(f.rule, f.severity, set(f.players)) for f in warnings]
    assert set_board(pair(start()), 1, 2).findings == ()


def test_a_finished_game_is_not_broken_up(start, pair):
    with pytest.raises(InvalidInputError, match="has a result"):
        set_board(enter_result(pair(start()), 1, "1-0"), 1, 2)


def test_a_whole_round_by_hand(start):
    event = pair_by_hand(start(5, 3), [Board(4, 3), Board(1, 5)])
    assert boards_of(event, 1) == [(4, 3), (1, 5), (2, 0)]
