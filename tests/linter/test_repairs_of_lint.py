"""`lint --fix` restores what is certain, and leaves all else as it is."""

import json
import re

import pytest

from trfkit import lint, loads

NO_RANKS = (r"(?m)^(001.{82})....", r"\1    ")


def edited(report, *edits):
    for pattern, replacement in edits:
        report, count = re.subn(pattern, replacement, report)
        assert count, pattern
    return report.encode()


@pytest.mark.parametrize(
    "edits",
    [
        [("042 2026/03/07", "042 7 March 2026")],
        [("052 2026/03/08", "052 08/03/2026")],  # the last round's date tells which is the month
        [(" 26/03/08", " 8.3.2026")],
        [("1990/02/11", "11/02/1990"), ("1998/04/17", "17/04/1998")],
        [("062 7", "062 6"), ("072 6", "072 7")],
        [("wWIM", "f wm"), ("GER", "ger"), ("032 NOR", "032 nor"), (" 2.5 ", " 2,5 ")],
        [NO_RANKS],
        [("1.0    7", "1.0     ")],
    ],
)
def test_the_clean_file_comes_back(report, edits):
    outcome = lint(edited(report, *edits), fix=True)
    assert (outcome.repaired, outcome.findings) == (report.encode(), ())
    assert len(outcome.repairs) >= len(edits)


@pytest.mark.parametrize(
    "edits",
    [
        [("1990/02/11", "11/02/1990")],  # two readings
        [(" 26/03/08", " 9.3.2026")],  # outside the event
        [("062 7", "062 8")],  # a line may be lost
        [("1990/02/11  3.0", "1990/02/11  3.5"), NO_RANKS],  # a bye may be missing
        [("3 w =", "3 w ?"), ("2 b =", "2 b ?"), NO_RANKS],
        [("3 w =", "3 w 1"), ("062 7", "062 6")],  # invalid
        [("0000 - U", "0000 - +")],
        [("3.0    1", "3.0    2"), ("2.5    2", "2.5    1")],
    ],
)
def test_what_is_not_certain_is_left(report, edits):
    data = edited(report, *edits)
    outcome = lint(data, fix=True)
    assert (outcome.repaired, outcome.repairs) == (data, ()) and outcome.findings


def test_a_repair_that_would_bring_a_new_finding_is_not_made(report):
    data = edited(report, ("202 .*\n", ""), ("3.0    1", "3.0     "), ("2.5    2", "2.5    1"))
    assert lint(data, fix=True).repairs == ()


def test_an_ignored_rule_repairs_nothing(report):
    assert lint(edited(report, NO_RANKS), ignore=["missing-rank"], fix=True).repairs == ()


def test_details_come_from_the_list_but_no_id_and_no_rating(report, rating_list):
    lacking = ("w    Garnet, Oda", "     Oda Garnet "), ("NOR(?=.*04 )", "   "), ("m IM", "m   ")
    data = edited(report, *lacking, ("2004/00/00", " " * 10))
    assert lint(data, fix=True, rating_list=rating_list).repaired == report.encode()
    data = edited(report, ("9900106", " " * 7), ("1875", "1876"))
    assert lint(data, fix=True, rating_list=rating_list).repairs == ()


def test_a_team_gets_its_totals_and_its_rank(fixtures):
    text = (fixtures / "trf" / "teams.trf").read_text(encoding="utf-8")
    data = edited(text, ("6.0    3.5   1", " " * 14))
    assert loads(lint(data, fix=True).repaired).teams == loads(text).teams


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
def test_the_command_keeps_the_encoding_and_the_line_ends(cli, report, tmp_path, encoding):
    path, clean = tmp_path / "event.trf", report.replace("\n", "\r")
    path.write_bytes(before := clean.replace("062 7", "062 6").encode(encoding))
    shown = cli("lint", path, "--diff", "--fix")
    assert "\n-062 6\n+062 7\n" in shown.out and path.read_bytes() == before
    assert "players: '6' is now '7'" in " ".join(cli("lint", path, "--fix").out.split())
    assert path.read_bytes() == clean.encode(encoding)
    assert json.loads(cli("lint", path, "--fix", "--format", "json").out)["repairs"] == []


def test_columns_in_bytes_stay_in_bytes(report):
    in_bytes = report.replace("Björn  ", "Björn").replace("Jürgen  ", "Jürgen")
    assert lint(edited(in_bytes, ("GER", "ger")), fix=True).repaired == in_bytes.encode()


def test_standard_input_is_only_shown(cli, report):
    assert cli("lint", "-", "--fix", stdin=report.encode()).code == 2
    assert cli("lint", "-", "--diff", stdin=report.encode()).out == "-: 0 repairs can be made\n"


@pytest.mark.corpus
def test_real_files_gain_no_finding_and_keep_their_games(corpus):
    def findings(outcome):
        return {(f.rule, f.line, f.players) for f in outcome.findings if f.severity != "note"}

    repaired = 0
    for path in sorted(corpus("real").glob("*.trf")):
        data = path.read_bytes()
        fixed = lint(data, fix=True)
        assert findings(fixed) <= findings(lint(data)), path.name
        assert lint(fixed.repaired, fix=True).repaired == fixed.repaired, path.name
        if fixed.repairs:
            repaired += 1
            old, new = ([p.cells for p in loads(each).players] for each in (data, fixed.repaired))
            assert old == new, path.name
    assert repaired >= 25
