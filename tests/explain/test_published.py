"""A protest: the file, and boards that it does not have yet."""

import pytest

import trfkit
from tests.explain.facts import event_of
from trfkit.model.errors import UsageError

# 1 and 3 have won with White, 2 and 4 with Black. The rules give 4-1, 2-3, 5-8 and 7-6.
EVENT = event_of(8, "1>5 6<2 3>7 8<4")
WRONG = [(3, 1), (2, 4), (5, 8), (7, 6)]


def protest(published, event=EVENT, **question):
    return trfkit.explain_pairing(event, "dutch-2026", published=published, **question)


def verdicts(explanation):
    return [(verdict.kind, verdict.rule) for verdict in explanation.verdicts]


@pytest.mark.parametrize(
    "published",
    [
        WRONG,
        "3-1,2-4, 5 - 8 7-6",
        "Costa - Aho; berg v dahl\nEze – Holm\n7 - Fischer",
        b"4\r\n3 1\r\n2 4\r\n5 8\r\n7 6\r\n",
        "3-1\n2-4\n5-8\n7-6\n".encode("utf-16"),
        b"Round 2\nBo.;White;Black\n1;Costa;Aho\n2;Berg;Dahl\n3;Eze;Holm\n4;Gupta;Fischer",
        b"white_no,white,black_no,black\n3,x,1,x\n2,x,4,x\n5,x,8,x\n7,x,6,x\n",
    ],
)
def test_a_whole_round_gets_the_checkers_verdict(published):
    explanation = protest(published)
    assert (verdicts(explanation), explanation.warnings) == ([("worse", "C12")], ())
    assert set(explanation.recorded) == {(3, 1), (2, 4)}
    assert "of four published boards, two differ" in explanation.headline


def test_right_boards_are_said_to_be_right():
    explanation = protest("4-1 2-3 5-8 7-6")
    assert (explanation.recorded, explanation.verdicts) == ((), ())
    assert "all 4 published boards are what the rules give" in explanation.headline


def test_a_player_hears_why_the_published_opponent_is_not_due():
    *_, last = protest(WRONG, player="Aho").reasons
    assert (last.topic, last.rule, last.players) == ("versus", "C12", (1, 3))
    assert "the board that was published" in protest(WRONG, player="Eze").reasons[-1].message


@pytest.mark.parametrize(
    ("published", "found"),
    [
        ("4-1", []),
        ("1-4", [("colour", "5.2.1")]),
        ("5-1", [("illegal", "C1")]),
        ("3-1", [("other", "pairs")]),
        ("4-1 2-3 5-8 ...", []),
    ],
)
def test_some_boards_are_judged_with_everybody_else_present(published, found):
    explanation = protest(published)
    assert (verdicts(explanation), explanation.warnings) == (found, ())


def test_a_sheet_may_list_those_who_are_not_paired():
    sheet = b"White;Black\nDahl;Aho\nBerg;Costa\nEze;Holm\nGupta;not paired\nFischer;not paired"
    assert "absent: Fischer (6) and Gupta (7)" in protest(sheet).warnings[0].message


def test_whoever_is_on_no_board_is_named():
    (absent,) = protest("4-1 2-3 5-8").warnings
    assert "assumed to be absent: Fischer (6) and Gupta (7)" in absent.message
    explanation = protest("1-3 4-2", event_of(5))
    assert "Eze (5) is on no published board; assumed to have" in explanation.warnings[0].message
    assert not explanation.verdicts


@pytest.mark.parametrize("published", ["", "round2.txt", "1-2 2-3", "1-1", "0-3", "1-99", "1-2-3"])
def test_what_is_no_list_of_boards_is_refused(published):
    with pytest.raises(UsageError):
        protest(published)


def test_the_command_takes_the_pairings_as_they_were_saved(cli, fixtures, tmp_path):
    club, sheet = fixtures / "explain/club.trf", tmp_path / "round.txt"
    assert cli("pair", club, "--format", "pairs", "--out", sheet).code == 0
    assert "all 7 published boards" in cli("explain", club, "--published", sheet).out
    assert "Published instead:" in cli("explain", club, "--published", "Dahl - Holm").out
