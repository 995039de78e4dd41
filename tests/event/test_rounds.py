from dataclasses import replace

import pytest

from trfkit.api.event import new_event
from trfkit.event.absences import bring_back, request_bye, requests, withdraw, withdrawals
from trfkit.event.games import boards_of, games_of
from trfkit.event.keeping_apart import forbid
from trfkit.event.roster import add_player
from trfkit.event.rounds import record_round, take_back_round
from trfkit.event.settings import with_rounds, with_scoring, with_system
from trfkit.model.errors import InvalidInputError, UsageError
from trfkit.model.points import Scoring
from trfkit.model.result import Result
from trfkit.sheets.entry import Entry
from trfkit.trf import dumps, loads


def test_numbers_go_by_rating_title_and_name():
    entries = [
        Entry("Zed"), Entry("Ek", 2000), Entry("Åberg", 2000), Entry("Yu", 2000, "WIM"),
        Entry("Xi", 2000, "FM"), Entry("de Boer", 2000), Entry("Top", 2001),
    ]  # fmt: skip
    names = [player.name for player in new_event(entries, rounds=3).players]
    assert names == ["Top", "Xi", "Yu", "Åberg", "de Boer", "Ek", "Zed"]


def test_a_round_robin_draws_lots_and_knows_its_length(start):
    drawn = [start(10, None, system="berger", order=None, seed=seed) for seed in (1, 1, 2)]
    assert drawn[0] == drawn[1] != drawn[2]
    assert drawn[0].total_rounds == 9
    assert start(5, None, system="berger", options={"cycles": 2}).total_rounds == 10
    with pytest.raises(UsageError, match="has 9 rounds, not 5"):
        start(10, 5, system="berger")


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        (Entry(" "), "not a valid name"),
        (Entry("Cc", -1), "not a valid rating"),
        (Entry("Cc", title="NM"), "not a valid title"),
        (Entry("Cc", fide_id="123456"), "given to two entries"),
    ],
)
def test_a_wrong_entry_is_refused(entry, cause):
    with pytest.raises(InvalidInputError, match=cause):
        new_event([Entry("Aa", fide_id="123456"), entry], rounds=1)


def test_a_round_is_recorded_and_taken_back(start, pair):
    event = request_bye(start(8), 8)
    paired = pair(event)
    assert boards_of(paired, 1) == [(1, 4), (5, 2), (3, 6), (7, 0)]
    assert (paired.players[7].cell(1).result, paired.requested_byes) == ("H", ())
    assert take_back_round(paired) == event


@pytest.mark.parametrize(
    ("boards", "cause"),
    [
        ([(1, 2), (3, 1)], "twice"),
        ([(1, 2)], "has no board"),
        ([(1, 2), (3, 9)], "starting number 9"),
        ([(1, 2), (3, 0), (4, 0)], "only one player"),
    ],
)
def test_boards_must_seat_everybody_once(start, boards, cause):
    with pytest.raises(InvalidInputError, match=cause):
        record_round(start(4, 3), boards)


def test_a_round_waits_for_the_results_before_it(start, pair):
    with pytest.raises(InvalidInputError, match="without a result"):
        record_round(pair(start(4, 3)), [(1, 2), (3, 4)])


def test_boards_keep_the_order_in_which_they_were_given(start):
    boards = [(6, 5), (1, 2), (4, 3)]
    event = loads(dumps(record_round(start(6, 3), boards)))
    assert boards_of(event, 1) == boards
    assert boards_of(add_player(event, Entry("New", 2390))[0], 1) == [(7, 6), (1, 3), (5, 4)]


def test_a_withdrawal_lasts_until_a_return(start, play):
    event = withdraw(play(start(12, 6)), 3)
    lines = [line for line in dumps(event).splitlines() if line.startswith(b"240")]
    assert lines == [b"240 Z   %d    3" % round for round in range(2, 7)]
    event = play(bring_back(play(event, 2), 3, 5), 3)
    assert [cell.paired for cell in event.by_number[3].cells] == [1, 0, 0, 0, 1, 1]


def test_a_withdrawal_lasts_into_added_rounds(start, play):
    event = with_rounds(withdraw(play(start(12, 3)), 3), 5)
    assert (withdrawals(event), list(requests(event)[3])) == ({3: 2}, [2, 3, 4, 5])
    assert list(requests(with_rounds(event, 2))[3]) == [2]


def test_one_bye_of_several_is_cancelled(start):
    event = request_bye(request_bye(start(), 2, round=2), 2, Result.ZERO_BYE, 4)
    assert requests(bring_back(event, 2, 2, only=True)) == {2: {4: "Z"}}


def test_a_round_robin_keeps_its_table_after_a_withdrawal(start, pair, play):
    event = pair(withdraw(play(start(5, None, system="berger")), 1))
    # Round 2 of the Berger table for 5 or 6 is 6-4 5-3 1-2.
    games = [(game.white.number, game.black.number, str(game.outcome)) for game in games_of(event)]
    assert games == [(5, 3, "none"), (1, 2, "-/+")]
    assert (event.by_number[4].cell(2).result, event.notes) == ("Z", ())
    assert list(requests(take_back_round(event))) == [1]
    assert list(requests(take_back_round(event))[1]) == [2, 3, 4, 5]


def test_what_a_round_robin_cannot_have_is_refused(start, play):
    event = play(start(6, None, system="berger"))
    for edit in (
        lambda: request_bye(event, 1),
        lambda: forbid(event, (1, 2)),
        lambda: add_player(event, Entry("New")),
    ):
        with pytest.raises(InvalidInputError, match="round robin"):
            edit()


def test_the_scoring_is_fixed_once_a_round_was_paired_on_it(start, play):
    football = Scoring.of(300, 100)
    assert with_scoring(play(start()), football).points()[1] == 300
    with pytest.raises(InvalidInputError, match="scoring cannot change"):
        with_scoring(play(start(), 2), football)


def test_another_system_brings_its_length_and_its_tiebreaks(start):
    event = replace(start(6, 3), tiebreaks=("PTS", "BH/C1", "BH", "SB", "DE", "WIN"))
    event = with_system(event, "berger", {"exchange": True})
    assert (event.total_rounds, event.tiebreaks) == (10, ("PTS", "DE", "WIN", "SB", "KS"))
    assert with_system(event, "berger").code == "FIDE_DOUBLEROUNDROBIN"
