from dataclasses import replace

import pytest

from trfkit.api.event_rounds import enter_result
from trfkit.checker.event_check import check
from trfkit.event.games import games_of
from trfkit.event.outcomes import parse_outcome
from trfkit.event.results import enter_outcomes
from trfkit.event.rounds import take_back_round
from trfkit.model.errors import InvalidInputError, UsageError
from trfkit.model.result import BLACK, WHITE, Result
from trfkit.model.tournament import Correction
from trfkit.trf import dumps, loads

SPELLINGS = {
    "10": ["1-0", "1:0", "1 – 0", "1", "1.0-0.0"],
    "01": ["0-1", "0:1", "0"],
    "==": ["1/2", "1/2-1/2", "½-½", "0.5-0.5", "0,5:0,5", "=", "Draw", ".5"],
    "+-": ["+/-", "+-", "+:-", "+ - -", "1-0F", "1F-0F", "1-0 ff"],
    "-+": ["-/+", "-+", "- - +", "0F-1F"],
    "--": ["-/-", "--", "- - -", "0-0F"],
    "=0": ["1/2-0", "½-0"],
    "0=": ["0-1/2"],
    "00": ["0-0"],
    "WL": ["1-0U", "W-L"],
    "DD": ["1/2-1/2U"],
    "??": ["adjourned", "?"],
    "  ": ["none", "*"],
}


@pytest.mark.parametrize(("letters", "texts"), SPELLINGS.items())
def test_spellings(letters, texts):
    assert ["".join(parse_outcome(text)) for text in texts] == [letters] * len(texts)
    assert "".join(parse_outcome(str(parse_outcome(texts[0])))) == letters


@pytest.mark.parametrize(
    "text", ["1-1", "1-1/2", "+/+", "2-0", "10", "1/2-1/2F", "", "-", "w", "d"]
)
def test_impossible_results_are_refused(text):
    with pytest.raises(UsageError, match="is not a result"):
        parse_outcome(text)


def test_a_word_is_said_of_the_player_who_is_named():
    assert "".join(parse_outcome("win", BLACK)) == "01"
    assert "".join(parse_outcome("loss", BLACK)) == "10"
    assert "".join(parse_outcome("no-show", BLACK)) == "+-"
    assert "".join(parse_outcome("0-1", WHITE)) == "01"
    with pytest.raises(UsageError, match="two ways"):
        parse_outcome("0-1", BLACK)
    with pytest.raises(UsageError, match="does not say who"):
        parse_outcome("win")


def test_a_result_goes_on_both_lines(start, pair):
    event = enter_result(enter_result(pair(start()), 1, "0-1"), "Bb", "win")
    assert [player.cell(1).result for player in event.players] == list("01  10  ")


def test_a_result_changes_only_as_a_correction(start, pair):
    event = enter_result(pair(start()), 1, "1-0")
    assert enter_result(event, 1, "1-0") == event
    with pytest.raises(InvalidInputError, match="already has the result 1-0"):
        enter_result(event, 1, "0-1")
    corrected = enter_result(event, 1, "0-1", correct=True)
    assert (str(games_of(corrected)[0].outcome), corrected.corrections) == ("0-1", ())


def test_one_game_cannot_get_two_results(start, pair):
    event = pair(start())
    game = games_of(event)[0]
    with pytest.raises(UsageError, match="two results"):
        enter_outcomes(event, [(game, parse_outcome("1-0")), (game, parse_outcome("0-1"))])


def test_later_rounds_are_replayed_on_the_old_result(start, play):
    event = play(start(12), 3)
    corrected = loads(dumps(enter_result(event, 1, "0-1", round=1, correct=True)))
    assert set(corrected.corrections) == {
        Correction(1, 1, Result.WIN, 3),
        Correction(1, 7, Result.LOSS, 3),
    }
    assert [str(game) for game in games_of(corrected)] == [str(game) for game in games_of(event)]
    assert not check(play(corrected)).differing_rounds
    assert check(replace(corrected, corrections=())).differing_rounds


def test_a_result_that_nothing_was_paired_on_is_not_remembered(start, play):
    event = play(start(12), 2)
    once = enter_result(event, 1, "0-1", round=1, correct=True)
    assert enter_result(once, 1, "1/2", round=1, correct=True).corrections == once.corrections
    assert enter_result(once, 1, "1-0", round=1, correct=True) == event
    assert take_back_round(once).corrections == ()


def test_an_adjourned_game_pairs_as_a_draw_and_ends_later(start, pair, finish, play):
    event = play(finish(enter_result(pair(start(12)), 1, "adjourned")))
    assert event.points(1)[1] == 50
    ended = enter_result(event, 1, "1-0", round=1)
    assert ended.points(1)[1] == 100
    assert not check(ended).differing_rounds


def test_a_result_cannot_be_cleared_once_the_next_round_is_paired(start, play):
    with pytest.raises(InvalidInputError, match="must have a result"):
        enter_result(play(start(), 2), 1, "none", round=1, correct=True)
