import json

import jsonschema
import pytest

import trfkit
from trfkit import json_schema
from trfkit.api.explain import explain_tiebreak
from trfkit.reports.formats import render

SCHEMA = json_schema("explain")
UNDATED = ("042", "052", "092", "132", "192")  # all that could tell the edition


@pytest.fixture
def club(fixtures):
    return fixtures / "explain/club.trf"


def words(outcome):
    return " ".join(outcome.out.split())


def test_a_player_by_name_or_number(cli, club):
    outcome = cli("explain", club, "--player", "dahl")
    assert outcome == cli("explain", club, "--player", 4)
    assert "Dahl, David (4) has White against Fischer, Frida (6)" in words(outcome)
    assert "Dahl (4) and Aho (1) have already met in round 2 (C1)" in words(outcome)


def test_a_round_bracket_by_bracket(cli, club):
    outcome = cli("explain", club, "--round", 3)
    assert "2-point bracket: three players." in outcome.out
    assert "10 Jung, Jana - bye" in words(outcome)
    assert outcome.out.isascii()
    assert max(map(len, outcome.out.splitlines())) <= 80


def test_a_round_that_the_file_has_otherwise(cli, fixtures):
    outcome = cli("explain", fixtures / "explain/mispaired.trf", "--round", 5, "--player", "Gupta")
    assert "The file has instead: 7 Gupta, Gita - 6 Fischer, Frida" in words(outcome)


@pytest.mark.parametrize(
    ("flags", "topic", "rule"),
    [
        ([], "bracket", "C1"),
        (["--player", "Ito"], "group", None),
        (["--player", "Dahl", "--versus", "Costa"], "versus", "C7"),
        (["--player", "Aho", "--tiebreak", "BH/C1"], "tiebreak", "BH/C1"),
    ],
)
def test_json(cli, club, flags, topic, rule):
    answer = json.loads(cli("explain", club, *flags, "--format", "json").out)
    jsonschema.validate(answer, SCHEMA)
    assert (answer["reasons"][0]["topic"], answer["reasons"][0]["rule"]) == (topic, rule)


def test_a_tie_break_term_by_term(cli, club):
    assert "4 + 4 + 2 + 3 = 13" in cli("explain", club, "--player", 1, "--tiebreak", "BH/C1").out


@pytest.mark.parametrize(("command", "stream"), [("explain", "out"), ("pair", "err")])
def test_a_round_without_a_pairing_shows_the_obstacle(cli, fixtures, command, stream):
    outcome = cli(command, fixtures / "explain/stuck.trf")
    assert outcome.code == 1
    assert "may meet only each other" in " ".join(getattr(outcome, stream).split())


def test_the_obstacle_as_json(cli, fixtures):
    answer = json.loads(cli("explain", fixtures / "explain/stuck.trf", "--format", "json").out)
    jsonschema.validate(answer, SCHEMA)
    assert [(reason["topic"], reason["players"]) for reason in answer["reasons"]] == [
        ("obstacle", [2, 4, 6]),
        ("relaxation", [1, 4]),
    ]


def test_a_tie_break_does_not_count_a_round_that_is_only_paired(cli, club, tmp_path):
    (copy := tmp_path / "club.trf").write_bytes(club.read_bytes())
    assert cli("event", "pair", copy).code == 0
    answer = cli("explain", copy, "--player", 1, "--tiebreak", "BH", "--format", "json")
    assert json.loads(answer.out)["round"] == 5


@pytest.mark.parametrize(
    "flags",
    [
        ["--versus", "Aho"],
        ["--tiebreak", "BH"],
        ["--player", "Zorn"],
        ["--player", "1", "--versus", "2", "--tiebreak", "BH"],
        ["--edition", "2024"],
    ],
)
def test_wrong_usage(cli, club, flags):
    outcome = cli("explain", club, *flags)
    assert (outcome.code, outcome.out) == (2, "")


@pytest.mark.parametrize("format", ["table", "json"])
def test_command_and_library_agree_on_a_doubtful_edition(cli, club, tmp_path, format):
    lines = [line for line in club.read_text().splitlines() if line[:3] not in UNDATED]
    (file := tmp_path / "event.trf").write_text("\n".join(["042 03/01/2026", *lines]))
    explanation = trfkit.explain_pairing(trfkit.read(file), player="Dahl", versus="Costa")
    outcome = cli("explain", file, "--player", "Dahl", "--versus", "Costa", "--format", format)
    assert outcome.out == render(explanation, format) + "\n"
    assert [warning.rule for warning in explanation.warnings] == ["edition-assumed"]
    assert "03/01/2026 may be before or after" in " ".join(outcome.err.split())


def test_command_and_library_agree_on_a_tie_break(cli, club):
    explanation = explain_tiebreak(trfkit.read(club), "Aho", "SB")
    outcome = cli("explain", club, "--player", "Aho", "--tiebreak", "SB", "--format", "json")
    assert outcome.out == render(explanation, "json") + "\n"
