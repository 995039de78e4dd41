"""What C.04.2 and FIDE's check list for programs ask of one that runs an event."""

import shutil
from pathlib import Path

import pytest

from trfkit import read
from trfkit.event.notes import noted_changes
from trfkit.pairing.replay import position_before


def names():
    return [player.name for player in read("open.trf").players]


def winner():
    return min(read("open.trf").players, key=lambda player: player.rank).number


@pytest.mark.article("C.04.2 2.4")
def test_a_late_entry_after_round_4_takes_its_place_or_the_number_given(run, start, play, cli):
    start(12, "--rounds 6")
    play(4)
    assert "is number 3" in run("add Late --rating 2370")
    assert "is number 7" in run("add Later --number 7")
    play()
    assert cli("check", "open.trf").code == 0


@pytest.mark.article("C.04.4.1 1.2")
@pytest.mark.parametrize(("played", "first"), [(3, "Hh"), (4, "Aa")])
def test_dubov_numbers_again_when_a_rating_changes_before_round_4(run, start, play, played, first):
    start(12, "--rounds 6 --system dubov")
    play(played)
    run("edit Hh --rating 2500")
    assert names()[0] == first


@pytest.mark.article("C.04.2 2.3")
def test_dutch_offers_new_numbers_until_round_4_is_paired(run, start, play):
    start(12, "--rounds 6")
    play()
    boards = run("pairings").split("Black", 1)[1]
    assert "trfkit event renumber" in run("edit Hh --rating 2500")
    assert names()[0] == "Aa"
    assert "round 1 would have been paired otherwise" in run("renumber")
    assert names()[:2] == ["Hh", "Aa"]
    assert run("pairings").split("Black", 1)[1] == boards
    play(3)
    assert "renumber" not in run("edit Ll --rating 2600")
    assert "final once round 4" in run("renumber", 3)


def test_virtual_points_follow_their_players_to_new_numbers(run, start, play):
    start(8, "--rounds 5 --baku")
    play()
    run("edit Hh --rating 2500")
    run("renumber")
    cards = position_before(read("open.trf"), 2).cards
    assert [card.name for card in cards if card.score > card.points] == ["Aa", "Bb", "Cc", "Dd"]


@pytest.mark.article("C.04.2 4.3")
def test_a_correction_after_the_last_round_warns_and_can_be_for_rating_only(run, fixtures, cli):
    shutil.copy(fixtures / "event" / "late-correction.trf", "open.trf")
    assert "--rating-only" in run("correct --round 1 '#5' loss")
    assert winner() != 5
    run("undo")
    ranks = [player.rank for player in read("open.trf").players]
    assert "warning" not in run("correct --round 1 '#5' loss --rating-only")
    event = read("open.trf")
    assert (event.by_number[5].cell(1).result, winner()) == ("0", 5)
    assert [player.rank for player in event.players] == ranks
    assert cli("check", "open.trf").code == 0


@pytest.mark.article("C.04.2 4.3")
def test_later_rounds_are_paired_on_the_old_result_only_if_it_is_for_rating(run, start, play, cli):
    start(8)
    play(2)
    unchanged = cli("pair", "open.trf", "--format", "pairs").out
    run("correct --round 1 Aa loss --rating-only")
    assert cli("pair", "open.trf", "--format", "pairs").out == unchanged
    play()
    run("unpair --force")
    assert all(fix.for_rating_only for fix in read("open.trf").corrections)
    run("undo --steps 4")
    assert "end of round 2" in run("correct --round 1 Aa loss")
    assert cli("pair", "open.trf", "--format", "pairs").out != unchanged


def test_a_correction_during_the_next_round_is_in_time(run, start, play):
    start(8)
    play()
    run("pair")
    assert "warning" not in run("correct --round 1 Aa loss")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("forbid Aa Bb", "Aa (1) and Bb (2) are kept apart from round 3, but may meet in round 2"),
        ("withdraw Cc", "Cc (3) is absent from round 3, but not from 2"),
        ("add Late", "Late (9) entered after round 2, and still has a bye in it"),
    ],
)
def test_a_request_that_does_not_hold_for_a_reopened_round(run, start, play, line, said):
    start(8)
    play()
    run("pair")
    run(line)
    assert said in run("unpair")


def test_fewer_rounds_name_the_byes_that_are_cut(run, start):
    start(10, "--rounds 5")
    run("bye Bb --round 5")
    run("withdraw Cc --round 2")
    said = run("set --rounds 4")
    assert "the bye of Bb (2) in round 5 is dropped" in said and "Cc" not in said


@pytest.mark.parametrize(
    ("flags", "played", "line"),
    [
        ("--rounds 7 --system burstein", 4, "set --rounds 4"),
        ("--rounds 7 --system casual", 1, "edit Pp --rating 2500"),
        ("--rounds 7", 2, "penalty Aa 1 --round 1"),
    ],
)
def test_a_change_that_makes_played_rounds_differ_is_noted(
    run, start, play, cli, flags, played, line
):
    start(16, flags)
    play(played)
    assert "would have been paired otherwise" in run(line)
    (change,) = noted_changes(read("open.trf"))
    assert change.rule == "changed-setting"
    assert " ".join(change.text.split()) in " ".join(cli("check", "open.trf").out.split())
    for _ in range(played):
        run("unpair --force")
    assert noted_changes(read("open.trf")) == []


@pytest.mark.parametrize(
    ("line", "warning", "note"),
    [
        ("set --scoring 3,2,0", "two draws are worth more", None),
        ("bye Aa --round 2 --round 3", "half-point byes in rounds 2 and 3", None),
        ("bye Aa --kind full", "full-point byes", "Round 2, full-point bye: Aa"),
        ("forbid Aa Bb", "before round 1", "Kept apart after round 1 was paired: Aa and Bb"),
        (
            "set --tiebreaks SB",
            "announced before the start",
            "Tie-breaks changed from PTS,BH/C1,BH,SB,DE,WIN to PTS,SB after round 1 was paired",
        ),
    ],
)
def test_what_the_check_list_frowns_on_is_allowed_with_a_warning(
    run, start, play, line, warning, note
):
    start(8)
    play()
    assert warning in run(line)
    assert read("open.trf").notes == ((note,) if note else ())


def test_before_round_1_those_settings_need_no_warning(run, start):
    start(8)
    assert "warning" not in run("forbid Aa Bb") + run("set --tiebreaks SB") + run("bye Aa")
    run("bye Bb --kind full")
    run("return Bb")
    assert read("open.trf").notes == ()


def test_an_adjourned_game_that_is_not_worth_a_draw(run, start):
    start(8)
    with open("open.trf", "a") as file:
        file.write("162  W 1.0    D 0.5    L 0.0    A 0.0    P 1.0    X 0.0\n")
    run("pair")
    assert "paired as a draw" in run("result 1 adjourned")


@pytest.mark.parametrize(
    ("boards", "differs"), [("1-5,6-2,3-7,8-4", False), ("1-2,3-4,5-6,7-8", True)]
)
def test_another_programs_rounds_are_checked_once(run, start, boards, differs):
    start(8)
    run(f"pair --by-hand {boards}")
    lines = Path("open.trf").read_text().splitlines()
    Path("open.trf").write_text("".join(f"{x}\n" for x in lines if x[:3] not in ("182", "###")))
    assert ("pairs round 1 otherwise" in run("result 1 1-0")) is differs
    assert "warning" not in run("result 2 1-0")
    (note,) = read("open.trf").notes
    assert note.endswith("round 1 otherwise" if differs else "no difference from dutch-2026")


def test_a_no_show_is_recalled_before_the_next_round_and_when_it_is_paired(run, start):
    start(8)
    run("pair")
    assert "Ee (5) forfeited round 1, and is still" in run("result 1 +/- 2 0-1 3 1-0 4 0-1")
    assert "trfkit event withdraw open.trf '#5'" in run("status")
    assert "warning: Ee (5) forfeited round 1, and is paired again" in run("pair")
    run("unpair")
    run("withdraw Ee")
    assert "forfeited" not in run("status") + run("pair")


def test_a_filled_sheet_is_not_replaced(run, start, cli):
    start(4, "--rounds 3")
    run("pair")
    run("pairings --out sheet.csv")
    Path("sheet.csv").write_text(Path("sheet.csv").read_text().replace("Aa,,", "Aa,1-0,"))
    assert "results that the event lacks" in run("pairings --out sheet.csv", 2)
    assert cli("standings", "open.trf", "--out", "sheet.csv").code == 2
    run("result --sheet sheet.csv")
    for _ in range(2):
        assert cli("standings", "open.trf", "--out", "sheet.csv").code == 0


NAMES = {
    "cp1250": "Dvořák, Łucja",
    "cp1251": "Иванов, Пётр",
    "cp1253": "Παππάς, Άρης",
    "cp1254": "Şahin, Işıl",
}


@pytest.mark.parametrize(("encoding", "name"), NAMES.items())
def test_names_in_a_windows_code_page(run, encoding, name):
    Path("entries.csv").write_bytes(f"Name;Elo\n{name};2000\nEk, Jo;1900\n".encode(encoding))
    assert "--encoding" in run("new entries.csv --rounds 1", file="guessed.trf")
    assert "warning" not in run(f"new entries.csv --rounds 1 --input-encoding {encoding}")
    Path("open.trf").write_bytes(Path("open.trf").read_text("utf-8").encode(encoding))
    assert "--input-encoding" in run("players")
    before = Path("open.trf").read_bytes()
    assert "--input-encoding" in run("add '王, Wei'", 3)
    assert Path("open.trf").read_bytes() == before
    run("add 'Li, Wei'")
    run(f"add '{name[:4]}, Jo' --rating 2100 --input-encoding {encoding}")
    saved = [player.name for player in read("open.trf", encoding=encoding).players]
    assert saved == [f"{name[:4]}, Jo", name, "Ek, Jo", "Li, Wei"]
    assert name.encode(encoding) in Path("open.trf").read_bytes()


def test_an_event_of_an_unknown_system_still_takes_details_and_results(run, start):
    start(4, "--rounds 3")
    run("pair")
    lines = [
        x for x in Path("open.trf").read_text().splitlines() if x[:3] not in ("182", "192", "092")
    ]
    Path("open.trf").write_text("\n".join(["192 CUSTOM_SWISS", *lines, ""]))
    for line in "edit Dd --rating 2500", "set --city Lund", "result 1 1-0", "history", "undo":
        run(line)
    assert read("open.trf").notes == ("Rating of Dd changed from 2340 to 2500 after round 1",)
