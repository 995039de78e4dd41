"""What is refused, and how the refusal is worded."""

import pytest

from trfkit.model.errors import LimitError
from trfkit.model.limits import MAX_FILE_BYTES, MAX_LINE_LENGTH, MAX_LINES
from trfkit.trf import loads


@pytest.mark.parametrize(
    ("old", "new", "rule", "players", "round"),
    [
        ("1 b 0     5 w 1", "1 b 1     5 w 1", "result-clash", (1, 4), 1),
        ("1 b 0     5 w 1", "1 b =     5 w 1", "result-clash", (1, 4), 1),
        ("1 b 0     5 w 1", "1 b -     5 w 1", "result-clash", (1, 4), 1),
        ("6 b -", "6 b +", "result-clash", (6, 7), 3),
        ("1 b 0     5 w 1", "1 w 0     5 w 1", "colour-clash", (1, 4), 1),
        ("   1 b 0     5 w 1", "0000 - Z     5 w 1", "one-sided-game", (1, 4), 1),
        ("4 b 0  0000 - U", "4 b 0    12 w 1", "unknown-player", (5, 12), 3),
        ("4 b 0  0000 - U", "4 b 0     5 w 1", "own-opponent", (5,), 3),
        ("4 b 0  0000 - U", "4 b 0  0000 w 1", "no-opponent", (5,), 3),
        ("6 b -", "6 b Z", "bye-with-opponent", (7, 6), 3),
        ("4 b 0  0000 - U", "4 b 0  0000 - Q", "unreadable-line", (5,), None),
    ],
)
def test_a_contradiction(report, faults, old, new, rule, players, round):
    text = report.replace(old, new)
    (fault,) = faults(text)
    assert (fault.rule, fault.players, fault.round) == (rule, players, round)
    assert fault.text == text.splitlines()[fault.line - 1]
    assert fault.text.startswith(f"001 {players[0]:4}") and fault.remedy
    assert fault.file == "event.trf"


def test_lark_names_the_column(report, faults):
    (fault,) = faults(report.replace("4 b 0  0000 - U", "4 x 0  0000 - U"))
    assert "column 107 (round 2) should hold the colour, not 'x'" in fault.message


def test_every_fault_is_listed(report, faults):
    text = report.replace("1 b 0     5 w 1", "1 w 1     5 w 1") + "XXP 1 9\nXXR nine\n"
    rules = [fault.rule for fault in faults(text)]
    assert rules == ["result-clash", "colour-clash", "unknown-player", "unreadable-line"]


def test_a_duplicate_number(report, faults):
    (fault,) = faults(report + report.splitlines()[-1] + "\n")
    assert (fault.rule, fault.players) == ("duplicate-number", (7,))


@pytest.mark.parametrize(
    "line",
    [
        "XXZ 8",
        "XXP 1 8",
        "XXA    8  1.0",
        "240 H   4    8",
        "250       1.0   1   3    1    8",
        "260   1   9    3    8",
        "299          -0.5    4    8",
        f"013 {'Rooks':32}   1    8",
    ],
)
def test_a_record_that_names_a_stranger(report, faults, line):
    (fault,) = faults(f"{report}{line}\n")
    assert (fault.rule, fault.players, fault.text) == ("unknown-player", (8,), line)


@pytest.mark.parametrize(
    "lines",
    [
        "XXR 5",
        "XXC black1",
        "192 FIDE_DUBOV",
        "212 PTS,DE",
        "162  P 0.5\nBBU  1.0",
        "240 H   1    7",
        "240 H   4    7\n240 Z   4    7",
        "250  1.0        1   1    1    2",
        "250       1.0   1   1    1    2\nXXA    1  0.5",
    ],
)
def test_two_readings_are_not_chosen_between(report, faults, lines):
    assert [fault.rule for fault in faults(f"{report}{lines}\n")] == ["records-disagree"]


@pytest.mark.parametrize(
    "line",
    ["XXC blue", "XXS Q=1", "BBW much", "240 H", "260   3   1    1    2", "XXA 1 1.0         0.5"],
)
def test_an_unreadable_record_that_bears_on_pairing(report, faults, line):
    assert [fault.rule for fault in faults(f"{report}{line}\n")] == ["unreadable-line"]


def test_a_player_whose_code_is_damaged(report, faults):
    assert "does not begin with 001" in faults(report.replace("001    7", "01     7"))[-1].message


def test_words_cannot_place_a_bye_after_a_blank_round(report, faults):
    (fault,) = faults(report + "001 8 Late, Kim 1500 0.5 8 0000 - H\n")
    assert "in which round" in fault.message


def test_a_file_cut_anywhere_is_refused(report, faults):
    for end in range(len(report.rstrip())):
        assert faults(report[:end])


@pytest.mark.parametrize("lost", [3, 10, 45, 100, 238])
def test_and_the_cut_is_named(report, faults, lost):
    assert faults(report[: -1 - lost])[0].rule == "cut-off"


def test_a_cut_that_takes_only_a_bye(fixtures, faults):
    data = (fixtures / "trf" / "old.trf").read_bytes()
    assert faults(data[: data.rindex(b" +")])[0].rule == "cut-off"


@pytest.mark.parametrize(
    ("data", "gist"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf\r\n", "empty"),
        (b"name;rating\nAlder;2105\n", "no TRF"),
        (b"PK\x03\x04\x14\x00", "no TRF"),
        (b"012 Open\n062 20\n", "no players"),
        ("012 Open\n".encode("utf-16")[:-1], "cut off"),
    ],
)
def test_something_that_is_no_event(faults, data, gist):
    assert gist in faults(data)[0].message


@pytest.mark.parametrize(
    "extra",
    [
        lambda: "XXR 1000000000",
        lambda: "142 " + "9" * 5000,
        lambda: "### " + "x" * MAX_LINE_LENGTH,
        lambda: "013 Rooks" + "\t" * 9000 + "1",
        lambda: "\n" * MAX_LINES,
        lambda: " " * MAX_FILE_BYTES,
        lambda: "001    8" + " " * 81 + "  0000 - Z" * 1000,
        lambda: "001    8\n" * 9999,
    ],
)
def test_limits(report, extra):
    with pytest.raises(LimitError, match="limit"):
        loads(report + extra() + "\n")


def test_the_most_players_that_the_format_allows():
    text = "".join(f"001 {n:4}{'':72} 0.0\n" for n in range(1, 10_000))
    assert len(loads(text).players) == 9999


def test_a_correction_that_names_a_stranger_beside_a_wrong_total(report, faults):
    text = report.replace("1990/02/11  3.0", "1990/02/11  9.0")
    comment = "### Corrected for rating only: in round 1 player 99 had '1'\n"
    assert [fault.rule for fault in faults(text + comment)] == ["unknown-player"]
