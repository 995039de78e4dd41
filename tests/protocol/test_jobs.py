"""Requests that bring a whole event."""

import json
import re
import subprocess
import sys

import jsonschema
import pytest

import trfkit
from tests.conftest import ROOT
from trfkit.protocol.requests import reply

# Cy and Al won, and have both had White; so have Bo and Di Black. The higher gets the due colour.
EVENT = {
    "system": "dutch",
    "total_rounds": 3,
    "initial_colour": "white",
    "players": [
        {"id": "di", "name": "Di", "rating": 1700},
        {"id": 7, "name": "Cy", "rating": 1800},
        {"id": "7", "name": "Bo", "rating": 1900},
        {"id": "al", "name": "Al", "rating": 2000},
    ],
    "rounds": [
        {
            "games": [
                {"white": "al", "black": 7, "result": "1-0"},
                {"white": "di", "black": "7", "result": "0-1"},
            ]
        }
    ],
}


@pytest.fixture
def ask(cli):
    def send(job, event=EVENT, **more):
        request = {"job": job, "event": event, **more}
        done = cli("json", "--lines", stdin=json.dumps(request))
        if not done.code:
            jsonschema.validate(request, trfkit.json_schema("json-job"))
            jsonschema.validate(event, trfkit.json_schema("event"))
        return json.loads(done.out)

    return send


def test_a_pairing_is_in_the_callers_ids_and_ready_to_store(ask):
    answer = ask("pair")
    games = [{"white": "7", "black": "al"}, {"white": 7, "black": "di"}]
    assert [{key: board[key] for key in games[0]} for board in answer["boards"]] == games
    assert answer["new_rounds"] == [{"games": games}]
    assert ask("pair", round=1)["new_rounds"] == []


def test_standings_check_and_explanation_are_in_the_callers_ids(ask):
    rows = ask("standings", tiebreaks="TPN")["standings"]
    assert [(row["id"], row["no"], row["points"]) for row in rows] == [
        ("al", 1, 1),
        ("7", 2, 1),
        (7, 3, 0),
        ("di", 4, 0),
    ]
    assert ask("check")["status"] == "conforms"
    explained = ask("explain", player=7)
    assert explained["player"] == 7 and {"white": 7, "black": "di"} in explained["boards"]
    assert "Cy" in explained["headline"]


def test_ratings_are_in_the_callers_ids(ask):
    al = ask("ratings", k=20)["players"][0]
    # 200 points stronger, the expected score is 0.76.
    assert (al["id"], al["change"], al["rounds"][0]["opponent"]) == ("al", 4.8, 7)


def test_a_wrong_round_is_named_in_the_callers_ids(ask):
    games = [{"white": 7, "black": "al", "result": "0-1"}, EVENT["rounds"][0]["games"][1]]
    (difference,) = ask("check", EVENT | {"rounds": [{"games": games}]})["differences"]
    assert difference["prescribed"] == [{"white": "al", "black": 7}]


def with_game(**game):
    return {"rounds": [{"games": [{"white": "al", "black": "di"} | game]}]}


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (with_game(black="nobody"), "'rounds[0].games[0].black' names 'nobody'"),
        (with_game(black="al"), "name the same player"),
        (with_game(result="2-0"), "rounds[0].games[0].result"),
        (with_game(result=["1", "1"]), "no result of one game"),
        (with_game(black=None, result="1-0"), "empty seat"),
        (with_game(result="1-0", colours=False), "has no colours"),
        ({"players": [{"id": 1}, {"id": 1}], "rounds": []}, "has the id 1 of another"),
        ({"players": [{"id": 1, "no": 1}, {"id": 2}], "rounds": []}, "'players[1].no' is missing"),
        ({"players": [{"name": "Al"}], "rounds": []}, "has no 'id'"),
        ({"players": [{"id": 1, "elo": 1500}], "rounds": []}, "elo"),
        ({"scoring": {"win": 0.333}}, "scoring.win"),
        ({"system": "nonesuch"}, "no system 'nonesuch'"),
        ({"options": {"cycles": 2}}, "no option 'cycles'"),
        ({"code": "FIDE_DUBOV"}, "given twice"),
        ({"system": "berger", "acceleration": "baku"}, "no acceleration"),
    ],
)
def test_a_faulty_event_is_refused_by_its_key(ask, change, said):
    answer = ask("pair", EVENT | change)
    assert answer["exit_code"] == 3 and said in answer["error"]


@pytest.mark.parametrize(
    ("change", "rule"),
    [
        ({"requested_byes": [{"entrant": "al", "round": 1}]}, "bye-and-game"),
        ({"requested_byes": [{"entrant": "al", "round": 9}]}, "no-such-round"),
        ({"scoring": {"win": 0, "draw": 3}}, "odd-scoring"),
        ({"forbidden": [{"entrants": ["al"]}]}, "forbidden-alone"),
        ({"teams": [{"id": 1, "players": ["al", "al"]}]}, "two-teams"),
    ],
)
def test_a_doubt_about_the_event_is_in_the_answer(ask, change, rule):
    assert [doubt["rule"] for doubt in ask("standings", EVENT | change)["event_warnings"]] == [rule]


def test_numbers_may_be_text_or_have_a_point():
    first, *others = EVENT["players"]
    loose = EVENT | {"total_rounds": 3.0, "players": [first | {"rating": "1700"}, *others]}
    assert trfkit.event_from_data(loose) == trfkit.event_from_data(EVENT)


def test_a_player_who_changes_section_keeps_the_id(cli, tmp_path):
    files = tmp_path / "a.json", tmp_path / "b.json"
    files[0].write_text(json.dumps(EVENT | {"rounds": []}))
    files[1].write_text(json.dumps({"total_rounds": 1, "players": [{"id": "ed", "name": "Ed"}]}))
    done = cli("event", "move", files[0], "Di", files[1])
    assert done.code == 0, done.err
    assert [player["id"] for player in json.loads(files[1].read_text())["players"]] == ["di", "ed"]


def test_a_request_may_be_saved_as_powershell_does(cli):
    request = json.dumps({"job": "check", "event": EVENT}).encode("utf-16")
    assert json.loads(cli("json", stdin=request).out)["status"] == "conforms"


def test_a_faulty_request_is_refused(ask):
    assert "job" in ask("shuffle")["error"]
    assert "'zz'" in ask("explain", player="zz")["error"]
    assert ask("pair", EVENT | {"rounds": [{}] * 1000})["exit_code"] == 4


def test_ids_survive_a_trf(cli, tmp_path):
    (tmp_path / "a.json").write_text(json.dumps(EVENT), "utf-16")
    assert cli("convert", tmp_path / "a.json", "--to", "trf26", "--out", tmp_path / "b").code == 0
    again = json.loads(cli("convert", tmp_path / "b", "--to", "json").out)
    assert [player["id"] for player in again["players"]] == ["al", "7", 7, "di"]
    assert again["rounds"] == EVENT["rounds"] and again["system"] == "dutch-2026"


@pytest.mark.parametrize(
    "command",
    ["pair", "cards", "explain", "standings", "check", "lint", "event status", "event pairings"],
)
def test_every_command_reads_json_like_a_trf(cli, fixtures, tmp_path, command):
    trf, as_json = tmp_path / "club.trf", tmp_path / "club.json"
    cli("convert", fixtures / "library" / "club.trf", "--to", "trf26", "--out", trf)
    cli("convert", trf, "--to", "json", "--out", as_json)
    one, other = (cli(*command.split(), file, "--format", "json") for file in (trf, as_json))
    assert one.code == other.code < 2
    without_lines = re.sub(r'"line": \d+', '"line": null', one.out)
    assert without_lines == other.out.replace("club.json", "club.trf")


def test_a_whole_event_of_each_system_is_played_through_one_process():
    script = [sys.executable, ROOT / "scripts" / "play_from_json.py"]
    lines = subprocess.run(script, capture_output=True, text=True, check=True).stdout.splitlines()
    assert len(lines) == len(json.loads(trfkit.render(trfkit.list_systems(), "json")))


def test_an_event_without_a_job_is_told_what_it_lacks():
    with pytest.raises(trfkit.InvalidInputError, match="an event, and no request"):
        reply(json.dumps(EVENT).encode())
