import json
import shutil

import jsonschema
import pytest

import trfkit
from trfkit import json_schema
from trfkit.api.cards import pairing_table
from trfkit.reports.formats import render
from trfkit.trf import read


@pytest.fixture
def cases(fixtures):
    return fixtures / "cases"


def test_the_table_has_names_ratings_points_and_who_is_away(cli, cases):
    result = cli("pair", cases / "next-half-point-counted.trf")
    lines = [" ".join(line.split()) for line in result.out.splitlines()]
    assert lines[0] == "Next half point counted: round 3 of 5 (dutch-2026)"
    assert "1 5 Eskel, Runa 1925 1.0 2 Brook, Tomas 2060 1.5" in lines
    assert "8 Holt, Emeric 1790 0.0 (bye)" in lines
    assert lines[-1] == "Not paired: 3 Corvin, Ilse (half-point bye)."


def test_pairs_are_as_engines_print_them(cli, cases):
    result = cli(
        "pair", "-", "--format", "pairs", stdin=(cases / "bye-worth-half.trf").read_bytes()
    )
    assert result.out == "4\n5 3\n2 1\n6 7\n4 0\n"
    assert "dutch-2026" in result.err


def test_json_follows_its_schema(cli, cases):
    answer = json.loads(cli("pair", cases / "bye-worth-half.trf", "--format", "json").out)
    jsonschema.validate(answer, json_schema("pair"))
    boards = [(board["white"], board["black"]) for board in answer["boards"]]
    assert boards == [(5, 3), (2, 1), (6, 7), (4, None)]


@pytest.mark.parametrize("route", ["quick", "plain"])
def test_a_past_round_is_paired_from_those_before_it(cli, fixtures, route):
    file = fixtures / "dutch" / "2026" / "criteria-3.trf"
    recorded = {
        f"{player.number} {cell.opponent}"
        for player in read(file).players
        if (cell := player.cell(3)).paired and cell.colour != "b"
    }
    result = cli("pair", file, "--round", 3, "--format", "pairs", "--option", f"route={route}")
    assert set(result.out.splitlines()[1:]) == recorded


def test_what_is_assumed_is_said_and_can_be_given(cli, cases):
    file = cases / "entries-only.trf"
    assumed = cli("pair", file, "--format", "pairs")
    assert assumed.out == "3\n1 3\n4 2\n5 0\n"
    assert "--rounds" in assumed.err
    assert "--initial-colour" in assumed.err
    given = cli("pair", file, "--format", "pairs", "--rounds", 3, "--initial-colour", "black")
    assert given.out == "3\n3 1\n2 4\n5 0\n"
    assert "warning" not in given.err


@pytest.mark.parametrize(
    ("date", "system", "warned"),
    [("03/01/2026", "2026", True), ("13/01/2026", "2017", False), ("03/04/2026", "2026", False)],
)
def test_a_date_that_leaves_the_edition_open_is_pointed_out(cli, cases, date, system, warned):
    text = f"042 {date}\n" + (cases / "bye-worth-half.trf").read_text()
    result = cli("pair", "-", stdin=text)
    assert f"dutch-{system}" in result.out
    assert ("--system" in result.err) == warned


def test_the_input_is_never_written(cli, cases, tmp_path):
    file = tmp_path / "event.trf"
    shutil.copy(cases / "bye-worth-half.trf", file)
    assert cli("pair", file, "--out", file).code == 2
    assert cli("pair", file, "--out", tmp_path / "boards.txt").code == 0
    assert "(bye)" in (tmp_path / "boards.txt").read_text()
    assert file.read_bytes() == (cases / "bye-worth-half.trf").read_bytes()


def test_every_missing_result_is_listed(cli):
    lines = [
        f"001 {number:4}      {name:33}{0.0:37}{'':5}  {opponent:4} {colour}"
        for number, name, opponent, colour in [
            (1, "Aho", 3, "w"),
            (2, "Berg", 4, "b"),
            (3, "Cruz", 1, "b"),
            (4, "Dahl", 2, "w"),
        ]
    ]
    result = cli("pair", "-", stdin="\n".join(["XXR 3", *lines, ""]))
    assert result.code == 3
    assert ":2: error: round 1 has no result for player 1 (Aho)" in " ".join(result.err.split())
    assert ":3: error: round 1 has no result for player 2 (Berg)" in " ".join(result.err.split())


@pytest.mark.parametrize(
    ("name", "flags", "code", "words"),
    [
        ("six-players-stuck.trf", [], 1, "no legal pairing exists for round 4"),
        ("bye-worth-half.trf", ["--system", "danish"], 2, "there is no system 'danish'"),
        ("bye-worth-half.trf", ["--option", "speed=9"], 2, "no option 'speed'"),
        ("event-is-over.trf", [], 3, "all the rounds have already been paired"),
        ("event-is-over.trf", ["--round", 9], 3, "there is no round 9"),
        ("absence-by-xxz.trf", ["--round", 5], 3, "the next round is 3"),
        ("entries-only.trf", ["--system", "dubov"], 3, "depends on the number of rounds"),
        ("entries-only.trf", ["--rounds", 10**9], 4, "past the limit"),
        ("missing.trf", [], 5, "cannot be read"),
    ],
)
def test_refusals(cli, cases, name, flags, code, words):
    result = cli("pair", cases / name, *flags)
    assert (result.code, result.out) == (code, "")
    assert words in " ".join(result.err.split())


def said(err):
    return " ".join(err.split())


@pytest.mark.parametrize(
    ("command", "function"),
    [("pair", trfkit.pair), ("cards", pairing_table)],
    ids=["pair", "cards"],
)
def test_the_library_doubts_the_edition_as_the_command_does(cli, cases, command, function):
    text = "042 03/01/2026\n" + (cases / "bye-worth-half.trf").read_text()
    result = function(trfkit.loads(text, "<stdin>"))
    assert [finding.rule for finding in result.findings] == ["edition-assumed"]
    printed = cli(command, "-", "--format", "json", stdin=text)
    assert printed.out == render(result, "json") + "\n"
    assert result.findings[0].message in said(printed.err)


def test_the_library_names_the_obstacle_as_the_command_does(cli, cases):
    file = cases / "six-players-stuck.trf"
    with pytest.raises(trfkit.NoPairingError) as raised:
        trfkit.pair(trfkit.read(file))
    findings = raised.value.findings
    assert [finding.rule for finding in findings[:3]] == ["no-pairing", "obstacle", "relaxation"]
    printed = cli("pair", file)
    assert printed.code == 1
    assert all(finding.message in said(printed.err) for finding in findings[:3])
