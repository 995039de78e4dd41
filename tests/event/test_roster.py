from dataclasses import replace

import pytest

from trfkit.api.event_rounds import enter_result
from trfkit.checker.event_check import check
from trfkit.event.absences import request_bye
from trfkit.event.games import boards_of
from trfkit.event.keeping_apart import allow, forbid
from trfkit.event.roster import add_player, edit_player, remove_player
from trfkit.event.rounds import take_back_round
from trfkit.model.errors import InvalidInputError
from trfkit.model.player import NationalRating
from trfkit.model.result import Result
from trfkit.model.team import Team
from trfkit.model.tournament import Adjustment, Forbidden
from trfkit.pairing.replay import position_before
from trfkit.sheets.entry import Entry
from trfkit.trf import dumps, loads

LATE = Entry("Late", 2370)  # between numbers 2 and 3


@pytest.mark.parametrize(("played", "number"), [(0, 3), (1, 3), (3, 3), (5, 3)])
@pytest.mark.article("C.04.2 2.4")
def test_a_late_entry_is_numbered_by_rating_in_any_round(start, play, played, number):
    event, given = add_player(play(start(16, 6), played), LATE, Result.HALF_BYE)
    assert (given, event.by_number[number].name) == (number, "Late")
    assert list(event.by_number) == list(range(1, 18))
    assert event.points()[number] == 50 * played
    assert not check(play(loads(dumps(event)))).differing_rounds


def test_every_record_follows_its_player(start, play):
    event = forbid(request_bye(play(start(12), 2), 5, round=4), (2, 9))
    event = enter_result(event, 1, "0-1", round=1, correct=True)
    national = replace(event.players[3], national=(NationalRating("SWE", 2111),))
    event = replace(
        event,
        players=(*event.players[:3], national, *event.players[4:]),
        rating_federation="SWE",
        ranking_method="FIDE",
        adjustments=(Adjustment(-50, 2, (3,)),),
        teams=(Team(1, "Club", (1, 4)),),
    )
    grown = loads(dumps(add_player(loads(dumps(event)), LATE)[0]))
    assert [(bye.round, bye.number) for bye in grown.requested_byes] == [(4, 6)]
    assert grown.forbidden[0].numbers == (2, 10)
    assert sorted(fix.number for fix in grown.corrections) == [1, 8]
    assert (grown.adjustments[0].numbers, grown.teams[0].members) == ((4,), (1, 5))
    assert [player.number for player in grown.players if player.national] == [5]
    assert grown.by_number[1].cell(1).opponent == 8
    assert replace(remove_player(grown, 3), notes=event.notes) == loads(dumps(event))


@pytest.mark.parametrize(("rating", "in_group_a"), [(2500, 1), (2310, 1), (2290, 0)])
def test_baku_keeps_the_last_player_of_group_a(start, play, rating, in_group_a):
    # Of 12 players, group A is the first 6: down to Ff, rated 2300.
    event = add_player(play(start(12, 7, baku=True)), Entry("Late", rating), Result.HALF_BYE)[0]
    cards = position_before(loads(dumps(event)), 2).cards
    group_a = [card.name for card in cards if card.score > card.points]
    assert (len(group_a), group_a[-1]) == (6 + in_group_a, "Ff")
    assert not check(play(event, 2)).differing_rounds


def test_before_round_1_group_a_follows_the_list(start, pair):
    event = add_player(take_back_round(pair(start(12, 7, baku=True))), Entry("Late"))[0]
    assert sum(card.score > 0 for card in position_before(event, 1).cards) == 8


def test_a_round_robin_grows_and_shrinks_with_its_field(start):
    event, number = add_player(start(6, None, system="rutsch"), LATE)
    assert (number, event.total_rounds) == (7, 7)
    assert remove_player(event, 2).total_rounds == 5


def test_a_player_who_was_paired_stays(start, pair):
    with pytest.raises(InvalidInputError, match="has been paired"):
        remove_player(pair(start()), 3)


def test_a_corrected_rating_renumbers_only_before_round_1(start, play):
    event, number = edit_player(request_bye(start(), 7), 7, {"rating": 2390})
    assert (number, event.requested_byes[0].number) == (2, 2)
    assert [player.name for player in event.players[:3]] == ["Aa", "Gg", "Bb"]
    event, number = edit_player(play(start()), 7, {"rating": 2390})
    assert (number, event.by_number[7].rating) == (7, 2390)
    assert "from 2280 to 2390" in event.notes[0]


def test_a_forbidden_pair_holds_from_the_next_round_until_it_is_lifted(start, pair, play):
    assert {1, 5} in map(set, boards_of(pair(start()), 1))
    event = play(forbid(start(), (1, 5)))
    assert {1, 5} not in map(set, boards_of(event, 1))
    assert allow(event, (5, 1)).forbidden == (Forbidden((1, 5), 1, 1),)
    assert not check(forbid(play(start()), (1, 5))).differing_rounds
