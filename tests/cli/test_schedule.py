import csv
import io
import json

import jsonschema
import pytest

import trfkit
from trfkit.pairing.round_robin import tables


@pytest.fixture
def names(fixtures):
    return fixtures / "library" / "names.txt"


def seated(cli, *arguments, **keywords):
    done = cli("schedule", "--format", "json", *arguments, **keywords)
    jsonschema.validate(json.loads(done.out), trfkit.json_schema("schedule"))
    return [player["name"] for player in json.loads(done.out)["players"]]


def test_the_default_is_berger_for_ten(cli):
    lines = cli("schedule").out.splitlines()
    assert lines[0] == "Berger round robin: 10 players, 9 rounds"
    assert lines[3].split() == ["Round", "2", "10-6", "7-5", "8-4", "9-3", "1-2"]
    assert len(lines) == 11


def test_round_152_is_computed_without_those_before_it(cli, monkeypatch):
    asked, berger = [], tables.berger
    monkeypatch.setattr(tables, "berger", lambda n, round: asked.append(round) or berger(n, round))
    done = cli("schedule", "--players", 100, "--cycles", 2, "--round", 152, "--format", "pairs")
    lines = done.out.splitlines()
    assert lines[:4] == ["50", "100 27", "26 28", "25 29"] and lines[-1] == "77 76"
    assert asked == [53]


def test_each_round_of_pairs_has_its_count_and_the_rest_last(cli):
    done = cli("schedule", "--players", 3, "--round", "2-3", "--format", "pairs")
    assert done.out == "2\n1 2\n3 0\n2\n3 1\n2 0\n"
    assert "Berger" in done.err


def test_fides_double_round_robin(cli):
    done = cli("schedule", "--players", 6, "--option", "exchange=true", "--round", 4)
    assert done.out.split("\n")[0] == "FIDE double round robin: 6 players, 10 rounds"
    assert done.out.split()[-3:] == ["3-6", "4-2", "5-1"]


def test_one_players_opponents(cli):
    lines = cli("schedule", "--players", 8, "--player", 3).out.splitlines()[5:]
    assert [int(line.split()[-1]) for line in lines] == [6, 7, 1, 2, 8, 4, 5]


def test_a_player_by_name(cli, names):
    done = cli("schedule", "--names", names, "--player", "novak", "--format", "csv")
    rows = list(csv.DictReader(io.StringIO(done.out)))
    assert [(row["white"], row["black"]) for row in rows[:2]] == [("3", "4"), ("4", "")]
    assert rows[0]["black_name"] == "Novak, Petra" and len(rows) == 5


@pytest.mark.parametrize(
    "text",
    [
        "Müller, Jo\nNa\n".encode(),
        "Name;Rating\n-----\nMüller, Jo;\n;\nNa;1500;\n".encode(),
        "# entries\r\n\r\n Müller,  Jo \r\nNa".encode("cp1252"),
        "Müller, Jo 2100\nNa;950\n".encode("utf-16"),
        "Müller, Jo (2100)\nNa\t0\n".encode("utf-8-sig"),
    ],
)
def test_a_name_on_each_line(cli, text):
    assert seated(cli, "--names", "-", stdin=text) == ["Müller, Jo", "Na"]


def test_only_quads_miss_the_ratings(cli, tmp_path):
    file = tmp_path / "entries.csv"
    file.write_text(f"Name;Club\n{'Long' * 10};A\nBo;B\n")
    assert cli("schedule", "--names", file).err == ""
    assert "no ratings" in cli("schedule", "--names", file, "--system", "quads").err


def test_numbered_names_stay_whole(cli):
    assert seated(cli, "--names", "-", stdin="Team 99\nTeam 100\n") == ["Team 99", "Team 100"]


def test_names_from_a_report(cli, fixtures):
    listed = seated(cli, "--names", fixtures / "library" / "20x9-000148.trf")
    assert listed[19] == "Test0020 Player0020"


def test_only_quads_sort_by_rating(cli, fixtures):
    rated = fixtures / "library" / "rated.csv"
    assert seated(cli, "--names", rated)[0] == "Haddad, Samir"
    by_rating = [name[:3] for name in seated(cli, "--names", rated, "--system", "quads")]
    assert by_rating == ["Oka", "Lin", "Nov", "Tan", "Had", "Byr", "Sil", "Mor"]


def test_quads_say_who_is_left_to_a_swiss(cli):
    done = cli("schedule", "--system", "quads", "--players", 9, "--round", 2, "--format", "pairs")
    assert done.out == "2\n3 1\n4 2\n" and "Players 5 to 9 play a Swiss" in done.err


@pytest.mark.parametrize("extra", [(), ("--names", "-"), ("--names", "-", "--player", 7)])
def test_tables_fit_80_columns(cli, extra):
    text = "\n".join(f"{'Long ' * 30}{letter}{other}" for letter in "abcdef" for other in "abcdefg")
    done = cli("schedule", "--players", 42, *extra, stdin=text)
    assert done.code == 0 and max(map(len, done.out.splitlines())) <= 80


def test_names_stay_text(cli, tmp_path, browser_page):
    text = "=1+1\n<b>Bo</b>\nCy\n"
    assert "'=1+1" in cli("schedule", "--names", "-", "--format", "csv", stdin=text).out
    cli("schedule", "--names", "-", "--format", "html", "--out", tmp_path / "s.html", stdin=text)
    browser_page.goto((tmp_path / "s.html").as_uri())
    assert browser_page.locator("h2").all_inner_texts() == ["Round 1", "Round 2", "Round 3"]
    first = browser_page.locator("tbody tr").first.locator("td").all_inner_texts()
    assert first == ["1", "2", "<b>Bo</b>", "3", "Cy", ""]


@pytest.mark.parametrize(
    ("arguments", "code", "said"),
    [
        ("--round 10", 2, "rounds 1 to 9"),
        ("--round 0", 2, "rounds 1 to 9"),
        ("--round 3-2", 2, "not a round"),
        ("--round last", 2, "not a round"),
        ("--system dutch", 2, "has no schedule"),
        ("--system quads --players 6", 2, "do not fit"),
        ("--system quads --players 10 --cycles 2", 2, "cannot be repeated"),
        ("--system quads --players 10 --player 7", 2, "Swiss section"),
        ("--player 11", 2, "no player"),
        ("--names - --players 4", 2, "has 3 names"),
        ("--names missing.txt", 5, "cannot be read"),
        ("--players 10000", 4, "limit"),
        ("--players 9999", 4, "limit"),
        ("--cycles 1000", 4, "limit"),
    ],
)
def test_refusals(cli, arguments, code, said):
    done = cli("schedule", *arguments.split(), stdin="Al\nBo\nCy\n")
    assert (done.code, done.out) == (code, "") and said in " ".join(done.err.split())


def test_the_list_of_names_is_not_overwritten(cli, tmp_path):
    file = tmp_path / "names.txt"
    file.write_text("Al\nBo\n")
    assert cli("schedule", "--names", file, "--out", file).code == 2
    assert file.read_text() == "Al\nBo\n"


def test_ten_players_fit_a_phone_and_one_sheet(cli, fixtures, browser_page):
    names = fixtures / "systems/invited.csv"
    browser_page.set_viewport_size({"width": 375, "height": 700})
    browser_page.set_content(cli("schedule", "--names", names, "--format", "html").out)
    assert browser_page.evaluate("document.documentElement.scrollWidth") <= 375
    assert browser_page.pdf(format="A4").count(b"/Type /Page\n") == 1


@pytest.mark.parametrize(
    ("encoding", "flags"),
    [("utf-16", ()), ("utf-8-sig", ()), ("cp1250", ("--encoding", "windows-1250"))],
)
def test_names_are_read_like_every_other_file(cli, tmp_path, encoding, flags):
    (tmp_path / "names.txt").write_bytes("Łada, Ewa\r\nDvořák, Jiří\r\n".encode(encoding))
    printed = cli("schedule", "--names", tmp_path / "names.txt", *flags)
    assert "Łada, Ewa" in printed.out and "Dvořák, Jiří" in printed.out and not printed.err


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        ("Club championship 2026\nDraw of 3 March\n\nAl\nBo\nCy\n", 2),
        ("Harbour Hall\n1. Al\n2. Bo\n3) Cy\n", 1),
        ("Juniors\nAl\nBo\nCy\nTotal: 3\n", 2),
        ("Name\tFed\tRating\nAl\tNOR\t2000\nBo\tSWE\t\nCy\tSWE\t1800\n", 0),
    ],
)
def test_titles_numbers_and_columns_are_no_part_of_the_names(cli, text, left_out):
    assert seated(cli, "--names", "-", stdin=text) == ["Al", "Bo", "Cy"]
    assert cli("schedule", "--names", "-", stdin=text).err.count("not taken for") == left_out
