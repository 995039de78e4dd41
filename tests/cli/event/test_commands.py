import csv
import io
import json
import shlex
from pathlib import Path

import pytest
from jsonschema import validate

from trfkit.files import locked
from trfkit.reports.schemas import json_schema
from trfkit.trf import read

ENTRIES = """Name;Rating
Berg, Anna;2300
Berg, Erik;2200
=cmd|'/c calc'!A1;2100
<b>Bold</b> "B" \\;2000
Ek, Jo;1900
Li, Wei;1800
Wu, Tao;1700
"""
# Round 1: 1-4, 5-2, 3-6, and 7 has the bye.


@pytest.fixture
def event(cli, tmp_path, monkeypatch):
    """Run `trfkit event COMMAND open.trf ...` on an event whose round 1 is paired."""

    def run(line, code=0, stdin=""):
        command, *rest = shlex.split(line)
        done = cli("event", command, "open.trf", *rest, stdin=stdin)
        assert done.code == code, done.err
        assert "--format" in line or stdin or max(map(len, (done.out + done.err).split("\n"))) <= 80
        done.text = " ".join((done.out + done.err).split())
        return done

    monkeypatch.chdir(tmp_path)
    run("new - --rounds 3 --initial-colour white --name Cup", stdin=ENTRIES)
    run("pair")
    return run


@pytest.fixture
def terminal(monkeypatch):
    for module in "asking", "event.results":
        monkeypatch.setattr(f"trfkit.cli.{module}.at_terminal", lambda: True)


def results(round=1):
    return "".join(player.cell(round).result for player in read("open.trf").players)


def test_results_by_board_and_by_name(event):
    done = event("result 1 -/+ Erik Berg win")
    assert results() == "-1 +0 U"
    assert "Round 1 lacks 1 result: board 3. Next: trfkit event result open.trf 3" in done.text
    assert "Next: trfkit event pair open.trf" in event("result 3=1/2").text


@pytest.mark.parametrize(
    ("line", "code", "cause"),
    [
        ("result 1 1-0 2 1-1", 2, "'1-1' is not a result"),
        ("result 1 1-0 2", 2, "'2' is not a game with a result"),
        ("result 1 -- 2 1-0", 2, "Write -/- for --"),
        ("result 1 1-0 4 1-0", 2, "no board 4"),
        ("result 1 1-0 --rond 1", 2, "no option --rond"),
        ("result 1 1-0 Berg win", 2, "Berg, Anna (1); Berg, Erik (2)"),
        ("result Wu win", 3, "no game in round 1"),
        ("result", 2, "no result was given"),
        ("result 1 1-0 --round 2", 3, "round 2 is not paired"),
        ("result --sheet missing.csv", 5, "cannot be read"),
        ("pair", 3, "round 1 lacks 3 results"),
        ("bye Ek --round 4", 3, "no round 4"),
        ("withdraw Ek --round 1", 3, "paired already"),
        ("return Ek", 3, "no bye or absence"),
        ("forbid Ek jo", 2, "two different players"),
        ("add 1234567", 2, "name is missing"),
        ("add Late --rating strong", 2, "not a rating"),
        ("set", 2, "nothing to set"),
        ("set --rounds 1000", 4, "limit"),
        ("set --initial-colour black", 3, "other initial colour"),
        ("set --system team-swiss", 2, "an event of players"),
        ("report", 3, "no final result"),
        ("pairings --out open.trf", 2, "names the input file"),
    ],
)
def test_a_refusal_changes_nothing(event, line, code, cause):
    before = Path("open.trf").read_bytes()
    assert cause in event(line, code).text
    assert Path("open.trf").read_bytes() == before


def test_a_missing_file(cli, tmp_path):
    assert cli("event", "pair", tmp_path / "none.trf").code == 5
    assert not list(tmp_path.iterdir())


def test_at_a_terminal_an_ambiguous_name_is_a_question(event, terminal):
    assert "Which number" in event("withdraw Berg", stdin="7\n2\n").text
    assert {bye.number for bye in read("open.trf").requested_byes} == {2}
    event("withdraw Berg", code=2, stdin="\n")


def test_the_lock_is_free_while_the_arbiter_thinks(event, monkeypatch):
    def answer(text, candidates):
        with locked(Path("open.trf"), patience=0):
            return candidates[0]

    monkeypatch.setattr("trfkit.cli.event.common.ask_which", answer)
    event("result Berg win")
    assert results() == "1  0  U"


def test_at_a_terminal_each_missing_result_is_asked_for(event, terminal, cli):
    done = cli("event", "result", "open.trf", stdin="1-1\n1-0\n\n1/2\n")
    assert (results(), "is not a result" in done.err) == ("1 =0 =U", True)


def test_the_printed_sheet_is_filled_in_and_read_back(event):
    event("pairings --out sheet.csv")
    rows = list(csv.DictReader(io.StringIO(Path("sheet.csv").read_text())))
    assert rows[2]["white"] == "'=cmd|'/c calc'!A1"
    with open("sheet.csv", "w", newline="") as stream:
        writer = csv.DictWriter(stream, rows[0], delimiter=";")
        writer.writeheader()
        writer.writerows(row | {"result": "0-1"} for row in rows)
    event("result --sheet sheet.csv")
    assert results() == "010101U"
    event("pair")
    assert "not for round 2" in event("result --sheet sheet.csv", 3).text


def test_a_correction_says_what_stands(event, cli):
    event("result 1 1-0 2 0-1 3 1-0")
    event("pair")
    assert "trfkit event correct FILE" in event("result 1 0-1 --round 1", 3).text
    done = event("correct 1 0-1 --round 1")
    assert "Board 1 of round 1 was 1-0. Round 2 was paired on the old result." in done.text
    assert cli("check", "open.trf").code == 0


def test_undo_says_what_it_did(event):
    event("withdraw Ek")
    assert "Ek, Jo (5): no bye or absence to come." in event("undo").text
    assert read("open.trf").requested_byes == ()
    event("result 2 1/2")
    assert "Round 1, board 2 (Ek, Jo - Berg, Erik): no result." in event("undo").text
    event("result 1 1-0")
    event("unpair", 3)
    event("unpair --force")
    assert "Round 1 is paired" in event("undo").text
    assert results() == "1  0  U"


def test_a_late_entry_meets_the_player_with_the_bye(event):
    assert "is number 8" in event("add 'Late, Lo' --rating 1500").text
    assert "4 Wu, Tao Late, Lo" in event("board Wu Late").text
    assert "by hand" in read("open.trf").notes[-1]


def test_a_change_by_hand_warns_of_the_rule_that_it_breaks(event):
    event("result 1 1-0 2 0-1 3 1-0")
    event("pair")
    assert "warning: Round 2: illegal (C1)" in event("board 4 1").text


def test_a_round_without_a_legal_pairing_can_be_given_by_hand(event):
    event("unpair")
    event("forbid 1 2 3 4 5")
    assert "--by-hand" in event("pair", 1).text
    assert "forbids" in event("pair --by-hand 1-2,3-6,4-7").text
    assert results() == "    U  "


def test_status(event):
    for line in "result 1 1-0 2 adjourned", "bye Ek", "withdraw Li", "forbid 1 2":
        event(line)
    status = json.loads(event("status --format json").out)
    validate(status, json_schema("event-status"))
    assert status["missing"] == [{"round": 1, "board": 3, "white": 3, "black": 6}]
    assert status["adjourned"] == [{"round": 1, "board": 2, "white": 5, "black": 2}]
    assert status["byes"] == [{"no": 5, "round": 2, "bye": "H"}]
    assert (status["withdrawn"], status["forbidden"]) == ([{"no": 6, "round": 2}], [[1, 2]])
    assert "To be paired in round 2: 5 players." in event("status").text


def test_pairings_as_json_and_by_name(event):
    event("bye Li --round 1")
    event("result 1 +/-")
    printed = json.loads(event("pairings --format json").out)
    validate(printed, json_schema("event-pairings"))
    assert [board["result"] for board in printed["boards"]] == ["+/-", None, None]
    assert printed["not_paired"] == [{"no": 6, "name": "Li, Wei", "bye": "H"}]
    assert "Berg, Erik 2 0.0 2 Black Ek, Jo" in event("pairings --by-name").text


def test_pgn(event):
    event("set --round-dates 2026-03-07 --city Lund --federation SWE")
    event("result 1 -/+")
    assert event("pairings --format pgn").out.startswith(
        '[Event "Cup"]\n[Site "Lund SWE"]\n[Date "2026.03.07"]\n[Round "1.1"]\n'
        '[White "Berg, Anna"]\n[Black "<b>Bold</b> \\"B\\" \\\\"]\n[Result "0-1"]\n[Board "1"]\n'
        '[WhiteElo "2300"]\n[BlackElo "2000"]\n\n{-/+} 0-1\n\n[Event'
    )


def test_names_stay_text_on_the_page(event, browser_page):
    for flags, rows in ("", 4), ("--by-name", 7):
        event(f"pairings --out round.html {flags}")
        browser_page.goto(Path("round.html").absolute().as_uri())
        assert browser_page.locator("tbody tr").count() == rows
        assert '<b>Bold</b> "B"' in browser_page.inner_text("table")


def test_the_players_can_start_another_event(event, cli):
    event("edit Ek --title fm --born 1967-04-03 --sex f --fide-id 123456")
    event("players --format csv --out players.csv")
    assert cli("event", "new", "next.trf", "players.csv", "--rounds", 3).code == 0
    assert cli("event", "players", "next.trf").out == event("players").out


def test_a_report_says_what_it_lacks(event):
    event("result 1 1-0 2 0-1 3 1-0")
    assert "1 of 3 rounds" in event("report", 3).text
    event("set --rounds 1")
    assert "--city, --federation, --arbiter" in event("report --out report.trf", 1).text
    assert "--force" in event("report --out report.trf", 2).text
