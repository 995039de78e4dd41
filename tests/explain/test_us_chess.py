"""What `check` and `explain` say of a US Chess event.

In round 2 of the fixture, 2050 W, 1980 B, 1870 W and 1850 B share a score. The natural pairing has
two conflicts. The rules' smallest cure swaps 1870 and 1850; the director swapped 1980 and 1870.
"""

import json

import pytest

from trfkit.api.explain import explain_pairing
from trfkit.explain.narrators import narrator_for
from trfkit.model.result import BLACK, WHITE, Board, Cell, Result
from trfkit.pairing.replay import position_before
from trfkit.pairing.us_chess.system import US_CHESS
from trfkit.trf import read, write


@pytest.fixture
def event(fixtures):
    return read(fixtures / "standings" / "us-chess.trf")


def checked(cli, path):
    outcome = cli("check", path, "--format", "json")
    return outcome.code, json.loads(outcome.out.splitlines()[0])


def test_a_directors_choice_conforms_and_is_listed_with_its_size(cli, event):
    code, report = checked(cli, event.file)
    assert (code, report["status"], report["differing_rounds"]) == (0, "conforms", [])
    (finding,) = report["findings"]
    assert (finding["kind"], finding["round"], finding["players"]) == (
        "discretion",
        2,
        [1, 2, 3, 4],
    )
    assert "130 rating points (110 from the natural pairing)" in finding["message"]


@pytest.mark.parametrize(
    ("boards", "rule"),
    [
        ([(5, 1), (2, 3), (4, 9), (7, 6), (8, 0)], "27A1"),
        ([(4, 1), (2, 3), (5, 8), (7, 6), (9, 0)], "28L3"),
    ],
)
def test_a_rematch_and_a_second_bye_are_faults(cli, event, tmp_path, boards, rule):
    cells = {black: Cell(white, BLACK, Result.DRAW) for white, black in boards if black}
    cells |= {white: Cell(black, WHITE, Result.DRAW) for white, black in boards}
    cells[boards[-1][0]] = Cell(0, None, Result.PAIRING_BYE)
    write(event.with_cells(2, cells), tmp_path / "faulty.trf")
    code, report = checked(cli, tmp_path / "faulty.trf")
    assert (code, report["differing_rounds"]) == (1, [2])
    assert [found["rule"] for found in report["findings"] if found["kind"] == "illegal"] == [rule]


@pytest.mark.parametrize(
    ("boards", "rule", "words"),
    [
        ([(3, 1), (2, 4), (5, 9), (7, 6), (8, 0)], "29E5", "20 rating points; these boards"),
        ([(1, 4), (2, 3), (5, 9), (7, 6), (8, 0)], "29E3", "the other way round"),
        ([(4, 1), (2, 3), (5, 9), (8, 6), (7, 0)], "28L2", "70 rating points apart"),
        ([(7, 1), (2, 3), (5, 9), (4, 6), (8, 0)], "27A2", "2 points in all, against 0"),
    ],
)
def test_each_kind_of_difference(event, boards, rule, words):
    position = position_before(event, 2)
    recorded = [Board(*board) for board in boards]
    (finding,) = narrator_for(position, US_CHESS).differences(recorded, US_CHESS.pair(position))
    assert finding.rule == rule
    assert words in finding.message


def test_a_player_is_told_of_the_switch(event):
    said = str(explain_pairing(event, "us-chess", round=2, player=1))
    assert "Upper half against lower half gives Clark (3)" in said
    assert "to equalise colours (rule 29E5b): a transposition of 20 rating points" in said
    assert "Davis (4) has White against Adams (1)" in said


@pytest.mark.parametrize(
    ("other", "rule", "words"),
    [(5, "27A1", "have met"), (6, "27A2", "1 point"), (3, "29E5", "natural"), (2, "29E5", "110")],
)
def test_why_two_do_not_meet(event, other, rule, words):
    position = position_before(event, 2)
    found, said = narrator_for(position, US_CHESS).why_not_meet(
        *map(position.by_number.get, (1, other))
    )
    assert found == rule
    assert words in said


def test_whoever_has_booked_a_half_point_bye_is_spared_the_full_one(event):
    start = event.with_cells(2, dict.fromkeys(range(1, 10), Cell(0, None, Result.BLANK)))
    booked = start.with_cells(4, {8: Cell(0, None, Result.HALF_BYE)})
    for each, bye in (start, 8), (booked, 7):
        assert US_CHESS.for_event(each).pair(position_before(each, 2))[-1] == Board(bye, 0)
