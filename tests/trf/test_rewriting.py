"""Writing over a file changes only the lines concerned."""

from dataclasses import replace

import pytest

from trfkit import InvalidInputError, read
from trfkit.model.player import Player
from trfkit.model.result import BLACK, WHITE, Cell, Result
from trfkit.model.tournament import Forbidden, RequestedBye
from trfkit.trf import dumps, loads, write

DRAWN = {1: Cell(3, WHITE, Result.DRAW), 3: Cell(1, BLACK, Result.DRAW)}


def test_one_result_changes_two_lines_and_nothing_else_in_them(fixtures, tmp_path):
    path = fixtures / "trf" / "old.trf"
    write(read(path).with_cells(1, DRAWN), tmp_path / "new.trf")
    expected = path.read_bytes().replace(b"2.0    1     3 w 1", b"1.5    1     3 w =")
    expected = expected.replace(b"0.5    4     1 b 0", b"1.0    4     1 b =")
    assert (tmp_path / "new.trf").read_bytes() == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize(("line_end", "last"), [("\r", "\r"), ("\r\n", "\r\n\x1a"), ("\n", "")])
def test_encoding_and_line_ends_are_kept(report, encoding, line_end, last):
    def saved(text):
        mark = "\ufeff" if encoding == "utf-16-be" else ""
        return (mark + line_end.join(text.splitlines()) + last).encode(encoding)

    event = replace(loads(saved(report)), city="Bodø", notes=("Late start",))
    assert dumps(event) == saved(report.replace("Tromsø", "Bodø") + "### Late start")


def test_a_name_that_the_encoding_lacks_turns_the_file_into_utf8(fixtures):
    event = replace(read(fixtures / "trf" / "old.trf", encoding="windows-1252"), city="Łódź")
    assert "Köln" in dumps(event).decode() and loads(dumps(event), "", "windows-1252") == event


def test_but_not_if_the_encoding_was_a_guess(fixtures):
    with pytest.raises(InvalidInputError, match="was guessed, as cp1252, and that has no 'Ł'"):
        dumps(replace(read(fixtures / "trf" / "old.trf"), city="Łódź"))


def test_columns_in_bytes_stay_in_bytes(report):
    event = loads(
        report.replace("Björn  ", "Björn").replace("Jürgen  ", "Jürgen").replace("José  ", "José")
    )
    ranked = replace(event, players=tuple(replace(p, rank=1) for p in event.players))
    lines = [line for line in dumps(ranked).splitlines() if line.startswith(b"001")]
    assert [line[85:89] for line in lines] == 7 * [b"   1"]


def test_a_late_entry_takes_its_place_and_national_ratings_follow(report):
    event = loads(report + f"NOR    7{'':40}1510\nRemarks: none\n")
    late = Player(7, "Nygard, Ola", 1500)
    renumbered = [
        replace(
            player,
            number=8 if player.number == 7 else player.number,
            cells=tuple(c._replace(opponent=8) if c.opponent == 7 else c for c in player.cells),
        )
        for player in event.players
    ]
    changed = replace(event, players=(*renumbered[:6], late, renumbered[6]))
    text = dumps(changed).decode()
    assert loads(text) == changed and "062 8\n" in text
    assert [line[:8] for line in text.splitlines()[-4:]] == [
        "001    7", "001    8", "NOR    8", "Remarks:",
    ]  # fmt: skip


def test_xxz_does_not_outlive_its_round(fixtures):
    event = read(fixtures / "trf" / "engine.trf")
    text = dumps(event.with_cells(2, DRAWN)).decode()
    assert "XXZ" not in text
    assert loads(text).requested_byes == (RequestedBye(2, 6, Result.ZERO_BYE),)


def test_new_records_are_of_the_files_own_kind(fixtures):
    path = fixtures / "trf" / "engine.trf"
    event = read(path)
    more = Forbidden((3, 4)), Forbidden((5, 6), 2, 3)
    changed = replace(event, total_rounds=6, forbidden=event.forbidden + more)
    expected = path.read_text().replace("XXR 5", "XXR 6")
    assert dumps(changed).decode() == expected.replace(
        "XXP 1 2\n", "XXP 1 2\nXXP 3 4\n260   2   3    5    6\n"
    )


def test_a_note_that_stays_keeps_its_place(report):
    event = loads("### First\n### Second\n" + report + "###   Third\n")
    text = dumps(replace(event, notes=("First", "Third"))).decode()
    assert text == "### First\n" + report + "###   Third\n"


def test_a_player_who_leaves_takes_their_line_of_zeros_along(report):
    event = loads(report + "001    8      Nygard, Ola\nXXA    8  0.0  0.0\n")
    assert dumps(replace(event, players=event.players[:-1])).decode() == report


def test_a_wrong_guess_loses_no_letter_of_a_line_that_changes():
    data = f"001    1      {'Šťastný, Jiří':33} 2000{'':28} 0.0\n".encode("cp1250")
    changed = dumps(loads(data).with_cells(1, {1: Cell(0, None, Result.HALF_BYE)}))
    assert loads(changed, "", "cp1250").players[0].name == "Šťastný, Jiří"
