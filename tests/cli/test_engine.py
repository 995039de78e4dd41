"""Expected pairs, lists and reports are those that bbpPairings and JaVaFo 2.2 give."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from trfkit.cli.engine import BANNER, run
from trfkit.trf import read

BY_2026 = "4\n4 6\n3 1\n5 7\n2 0\n"
BY_2017 = "4\n4 2\n3 1\n6 7\n5 0\n"


@pytest.fixture
def engine(capsys, fixtures, tmp_path, monkeypatch):
    """Runs `trfkit-engine WORDS` beside a copy of the fixtures in `in/`."""
    shutil.copytree(fixtures / "engine", tmp_path / "in")
    monkeypatch.chdir(tmp_path)
    return lambda words: (run(words.split()), *capsys.readouterr())


def append(line, name="in/open.trf"):
    Path(name).write_text(f"{Path(name).read_text()}{line}\n")


@pytest.mark.parametrize(
    ("record", "flag", "expected"),
    [
        ("", "--dutch", BY_2026),
        ("", "--fast", BY_2026),
        ("", "", BY_2017),
        ("192 FIDE_DUTCH_2017", "--dutch", BY_2017),
        ("192 FIDE_DUTCH_2025", "", BY_2026),
        ("192 FIDE_DUTCH_2026", "", BY_2026),
        ("192 FIDE_DUTCH", "", BY_2017),
        ("192 FIDE_DUTCH\n042 2020/01/01", "--dutch", BY_2026),
        ("042 2026/06/01", "", BY_2017),
        ("092 Individual: Round-Robin", "--dutch", BY_2026),
    ],
)
def test_the_edition_follows_192_or_else_the_form(engine, record, flag, expected):
    append(record)
    assert engine(f"{flag} in/open.trf -p") == (0, expected, "")


def test_a_bare_output_name_lands_beside_the_input(engine):
    assert engine("--dutch in/open.trf -p pairs.txt") == (0, "", "")
    assert engine("--dutch in/open.trf -p ./here.txt") == (0, "", "")
    assert Path("in/pairs.txt").read_bytes() == Path("here.txt").read_bytes() == BY_2026.encode()


def test_no_legal_pairing(engine):
    Path("in/pairs.txt").write_text("an old answer")
    code, out, err = engine("--dutch in/stuck.trf -p pairs.txt")
    assert (code, out, Path("in/pairs.txt").read_text()) == (1, "", "")
    assert err.startswith("Error while pairing in/stuck.trf: No valid pairing exists")


def test_the_check_list_is_bbps(engine):
    expected = Path("in/open.list").read_text()
    Path("in/open.list").unlink()
    assert engine("--dutch in/open.trf -p -l") == (0, BY_2026, "")
    assert Path("in/open.list").read_text() == expected + BANNER


def test_the_check_list_in_javafos_form(engine):
    engine("in/open.trf -p -l own.list")
    lines = Path("in/own.list").read_text(encoding="utf-8").splitlines()
    rows = {
        row[0]: row[1:] for row in ([c.strip() for c in n.split("\t")[:-1]] or [""] for n in lines)
    }
    assert rows["\ufeffID"] == ["Pts", "---", "Pref", "-1R", "-2R", "Cur", "G-3", "G-2", "G-1"]
    assert rows["5"] == ["1.0", "WB", "(w)", "", "▼", "(pab)", "", "2", "3"]
    assert rows["6"] == ["1.0", "BW", "(b)", "▼", "", "(7W)", "[X]", "3", "1"]


def test_checking_lists_the_differences_and_exits_0(engine):
    expected = Path("in/rematch.txt").read_text()
    assert engine("--dutch in/rematch.trf -c") == (0, expected, "")
    assert (
        engine("--dutch in/rematch.trf -c 3 -l")[1]
        == expected[expected.index("rematch: Round #3") :]
    )
    assert re.findall("Round #.", Path("in/rematch.list").read_text()) == ["Round #3"]


def test_javafos_report_ends_without_a_blank_line(engine):
    assert engine("in/open.trf -c 2") == (0, "open: Round #2\n", "")


def test_baku_splits_the_field_in_two(engine):
    players = "".join(f"001 {n:4}{'':72} 0.0\n" for n in range(1, 9))
    Path("new.trf").write_text(f"XXR 9\nXXC white1\n{players}")
    assert engine("new.trf -p")[1] == "4\n1 5\n6 2\n3 7\n8 4\n"
    assert engine("new.trf -b -p")[1] == "4\n1 3\n4 2\n5 7\n8 6\n"


@pytest.mark.parametrize(
    ("words", "first_line"),
    [
        ("--dutch -g in/settings.txt -o made.trf -s 7", "012 AutoTest Tournament 7"),
        ("-g in/settings.txt -b -o made.trf -s 7", "012 AutoTest 7"),
        ("in/open.trf -g 9223372036854775807 -o made.trf", "012 AutoTest 9223372036854775807"),
    ],
)
def test_a_generated_event_repeats_with_its_seed_and_checks_clean(engine, words, first_line):
    Path("in/settings.txt").write_text("PlayersNumber=7\nRoundsNumber=3\n")
    assert engine(words) == (0, "", "")
    made = Path("in/made.trf").read_text()
    engine(words)
    assert Path("in/made.trf").read_text() == made
    assert made.splitlines()[0] == first_line
    event = read("in/made.trf")
    assert (len(event.players), bool(event.accelerations)) == (7, "-b" in words)
    rounds = "".join(f"made: Round #{round}\n" for round in (1, 2, 3))
    form, ending = ("--dutch", "\n") if "--dutch" in words else ("", "")
    assert engine(f"{form} in/made.trf -c")[1] == rounds + ending


def test_the_version(engine):
    assert engine("") == engine("-r") == (0, f"{BANNER}\n", "")
    assert engine("-r --dutch in/open.trf -p")[1] == f"{BANNER}\n{BY_2026}"


@pytest.mark.parametrize(
    ("words", "code", "message"),
    [
        ("--dutch in/open.trf", 3, "exactly one of"),
        ("--dutch in/open.trf -p -c", 3, "exactly one of"),
        ("--swiss in/open.trf -p", 3, "'--swiss' is not known"),
        ("--dutch -p", 3, "needs an input file"),
        ("in/open.trf -p open.trf", 3, "names the input file"),
        ("in/open.trf -c two", 3, "whole number"),
        ("in/open.trf -c 9", 3, "round 9 is not recorded"),
        ("-g", 3, "needs -o"),
        ("-g 1 -s 2 -o made.trf", 3, "seed is given twice"),
        ("in/rematch.txt -p", 3, "Error parsing file in/rematch.txt"),
        ("missing.trf -p", 5, "cannot be read"),
        ("in/open.trf -p no/such/folder", 5, "cannot be written"),
    ],
)
def test_exit_codes(engine, words, code, message):
    outcome = engine(words)
    assert outcome[:2] == (code, "")
    assert message in outcome[2]


@pytest.mark.parametrize(("record", "code"), [("", 3), ("142 3", 3), ("142 1000", 4)])
def test_the_round_count_must_leave_a_round_to_pair(engine, record, code):
    Path("in/open.trf").write_text(Path("in/open.trf").read_text().replace("142 5", record))
    assert engine("--dutch in/open.trf -p pairs.txt")[0] == code
    assert not Path("in/pairs.txt").exists()


def test_a_bug_is_not_taken_for_an_unpairable_round(engine, monkeypatch):
    monkeypatch.setattr("trfkit.api.stand_in.prepare_round", lambda *_: 1 / 0)
    assert engine("--dutch in/open.trf -p")[:2] == (2, "")


def test_pairing_loads_no_heavy_library(fixtures):
    code = "from trfkit.cli.engine import main; main()"
    words = [sys.executable, "-X", "importtime", "-c", code, "--dutch", "engine/open.trf", "-p"]
    done = subprocess.run(words, cwd=fixtures, capture_output=True, check=True)
    assert done.stdout == BY_2026.encode()
    assert not re.findall(rb"\| +(typer|rich|networkx|lark|jinja2|msgspec)\n", done.stderr)


def test_undeclared_scoring_is_refused_and_never_paired_otherwise(engine, fixtures):
    shutil.copy(fixtures / "lint" / "undeclared-scoring.trf", "in")
    code, out, err = engine("in/undeclared-scoring.trf -p")
    assert (code, out) == (3, "") and "3-1-0" in err
    append("162  W 3.0    D 1.0    L 0.0    P 3.0", "in/undeclared-scoring.trf")
    assert engine("in/undeclared-scoring.trf -p")[:2] == (0, "4\n1 3\n4 6\n8 5\n7 2\n")


def test_a_warning_of_the_reader_is_passed_on(engine):
    append("062 99")
    code, out, err = engine("--dutch in/open.trf -p")
    assert (code, out) == (0, BY_2026) and err.startswith("Warning: in/open.trf:")


def test_an_absence_beside_a_requested_bye_leaves_the_player_out(engine, fixtures):
    shutil.copy(fixtures / "lint" / "bye-and-z.trf", "in")
    assert engine("--dutch in/bye-and-z.trf -p")[:2] == (0, "1\n4 5\n")
