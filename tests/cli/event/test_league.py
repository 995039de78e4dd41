"""A league of eight teams with reserves, from the entry list to the report: that of docs/teams.md.

Gacrux 1.11.65 confirms the pairings and the ranks of fixtures/league/report.trf. To ask it again,
set GACRUX_PYTHON to an interpreter that has it.
"""

import json
import os
import shlex
import subprocess

import jsonschema
import pytest

import trfkit

START = """--system team-swiss --boards 4 --rounds 4 --initial-colour white --name "Harbour League"
    --city Bergen --federation NOR --arbiter "Ek, Pia" --round-dates 2026-03-07x2,2026-03-08x2
    --time-control 90+30"""


@pytest.fixture
def event(cli, tmp_path):
    def run(line, code=0):
        command, *rest = shlex.split(line)
        done = cli("event", command, tmp_path / "league.trf", *rest)
        assert done.code == code, done.err
        return done

    return run


@pytest.fixture
def in_round_one(event, fixtures):
    event(f"new '{fixtures / 'league/entries.csv'}' {START}")
    event("lineup North Alder Birch Cedar Dunlin")
    event("pair")
    event("lineup Mill Wren Yarrow Yew -")
    return event


@pytest.fixture
def after_round_one(in_round_one):
    in_round_one("result 1 1,=,1,+ 4 0,=,0,- 2.1 0-1 2.2 1/2 Gale win Swift no-show")
    in_round_one("forfeit Lakeside")
    return in_round_one


@pytest.fixture
def report(after_round_one, fixtures, tmp_path):
    for round in 2, 3, 4:
        after_round_one("pair")
        after_round_one(f"result --sheet '{fixtures / f'league/round{round}.csv'}'")
    after_round_one(f"report --out '{tmp_path / 'report.trf'}'")
    return tmp_path / "report.trf"


def printed(event, *flags):
    return json.loads(event(" ".join(["pairings --format json", *flags])).out)


def test_the_report_passes_lint_and_is_the_one_that_gacrux_confirmed(report, fixtures, cli):
    made, confirmed = trfkit.read(report), trfkit.read(fixtures / "league/report.trf")
    for part in "players", "teams", "line_ups", "forfeited_matches":
        assert getattr(made, part) == getattr(confirmed, part)
    assert cli("lint", report, "--strict").code == 0
    assert cli("check", report).code == 0


@pytest.mark.skipif("GACRUX_PYTHON" not in os.environ, reason="Gacrux is not at hand")
@pytest.mark.parametrize("checker", ["pairingchecker", "tiebreakchecker"])
def test_gacrux_confirms_the_report(report, checker):
    command = [os.environ["GACRUX_PYTHON"], "-m", f"gacrux.{checker}", "-c", "-i", report]
    answer = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert answer["status"]["code"] == 0


def test_a_card_is_read_from_the_first_teams_side(after_round_one):
    document = printed(after_round_one)
    jsonschema.validate(document, trfkit.json_schema("event-pairings"))
    assert [match["result"] for match in document["boards"]] == [
        "3.5-0.5",
        "0.5-3.5",
        "4-0",
        "0.5-3.5",
    ]
    first = document["boards"][0]["results"]
    assert [(game["white"], game["result"]) for game in first] == [
        (1, "1-0"), (26, "1/2-1/2"), (4, "1-0"), (28, "-/+"),
    ]  # fmt: skip


@pytest.mark.parametrize("card", ["4 0,=,0,1", "1 1,=,1", "1 1-0", "1 1,=,1,x"])
def test_a_card_that_does_not_fit_its_match(in_round_one, card):
    in_round_one(f"result {card}", code=2)


def test_line_ups_outlast_a_pairing_that_is_taken_back(in_round_one):
    before = printed(in_round_one)
    in_round_one("unpair")
    in_round_one("pair")
    assert printed(in_round_one) == before


def test_the_printed_sheet_can_be_filled_in_and_read_back(in_round_one, tmp_path):
    blank = in_round_one("pairings --format csv").out
    (tmp_path / "sheet.csv").write_text(blank.replace(",,", ",1-0,"))
    in_round_one(f"result --sheet '{tmp_path / 'sheet.csv'}'")
    assert [match["result"] for match in printed(in_round_one)["boards"]] == 4 * ["2-2"]


def test_the_round_as_text_by_name_and_as_pgn(after_round_one):
    text = after_round_one("pairings").out
    assert "Match 4: Mill Lane 0.5-3.5 South Pier" in text
    assert "Board 4: Merlin, Jon faces an empty seat." in text
    by_name = [line.split() for line in after_round_one("pairings --by-name").out.splitlines()]
    assert ["Birch,", "Kari", "3", "0.0", "1.2", "Black", "Osprey,", "Nils"] in by_name
    assert '[WhiteTeam "West End"]' in after_round_one("pairings --format pgn").out.split("\n\n")[2]


def test_match_cards_hide_nothing_on_a_phone(after_round_one, browser_page):
    browser_page.set_viewport_size({"width": 375, "height": 700})
    browser_page.set_content(after_round_one("pairings --format html").out)
    assert browser_page.evaluate("document.documentElement.scrollWidth") <= 375
    last = " ".join(browser_page.locator(".card").last.inner_text().split())
    assert (
        last.startswith("4 Mill Lane") and "0.5 : 3.5" in last and "B empty - : + W Merlin" in last
    )


def test_a_double_swiss_shows_its_matches_and_notes_a_late_entry(event, fixtures, cli, tmp_path):
    entries = fixtures / "systems/invited.csv"
    event(f"new '{entries}' --system double-swiss --rounds 3 --initial-colour white")
    event("pair")
    event("result 1 2-0 2 1.5-0.5 3.1 0-1 3.2 0-1 4 +/- 5 0-2")
    scores = [match["result"] for match in printed(event)["boards"]]
    assert scores == ["2-0", "1.5-0.5", "1-1", "2-0", "0-2"]
    assert "1.5-0.5" in event("pairings --format html").out
    assert "round 1 would have been paired otherwise" in event("add 'Aa, First'").err
    assert "late entry" in cli("check", tmp_path / "league.trf").out
