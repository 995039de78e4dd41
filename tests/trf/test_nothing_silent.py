"""What a file leaves open, or states in the wrong place, is read rightly or named."""

import pickle

import pytest

from trfkit import Finding, InvalidInputError, Player, Result, Scoring, dumps, lint, loads, read
from trfkit.api.convert import convert
from trfkit.trf.totals import scoring_of_totals

NAMES = {
    "windows-1250": "Łęcki, Paweł",
    "windows-1251": "Иванов, Пётр",
    "windows-1253": "Παπάς, Νίκος",
    "windows-1254": "Şahin, Çağrı",
}


def warnings(event):
    return [finding for finding in event.source.findings if finding.severity == "warning"]


@pytest.mark.parametrize(("encoding", "name"), NAMES.items())
def test_a_code_page_is_named_or_doubted(cli, tmp_path, encoding, name):
    path, out = tmp_path / "event.trf", tmp_path / "clean.trf"
    path.write_bytes(f"012 Open\n001    1      {name:33} 2000{'':28} 0.0\n".encode(encoding))
    named = cli("convert", path, "--to", "trf26", "--input-encoding", encoding, "--out", out)
    assert (named.code, named.err, read(out).players[0].name) == (0, "", name)
    guessed = cli("convert", path, "--to", "trf26", "--strict", "--out", out, "--force")
    assert guessed.code == 0 and "--input-encoding" in guessed.err
    assert read(out, encoding=encoding).players[0].name == name
    assert "--input-encoding" in cli("convert", path, "--to", "json").err
    assert cli("convert", path, "--to", "json", "--strict").code == 3
    (doubt,) = warnings(read(path))
    assert doubt.line == 2 and read(path).players[0].name in doubt.message
    assert lint(read(path, encoding=encoding), ["name", "guessed-encoding"]).findings == ()


def test_a_star_is_a_game_without_a_result(report):
    starred, blank = (
        loads(report.replace("3 w =", f"3 w {sign}").replace("2 b =", f"2 b {sign}"))
        for sign in "* "
    )
    assert starred == blank and any(cell.pending for cell in starred.by_number[2].cells)


@pytest.mark.article("TRF26 240")
@pytest.mark.parametrize("dialect", [None, "trf26", "trf16", "bbp"])
def test_record_240_outranks_a_z(fixtures, dialect):
    event = read(fixtures / "lint" / "bye-and-z.trf")
    assert not warnings(event)
    assert [cell.result for cell in loads(dumps(event, dialect)).column(1)] == list("ZZH  ")


def test_in_a_past_round_that_is_a_warning(report):
    event = loads(report.replace("0000 - U", "0000 - Z", 1) + "240 F   3    5\n")
    assert [finding.rule for finding in warnings(event)] == ["bye-and-absence"]
    assert event.points() == loads(report).points()


def test_a_scoring_system_that_only_the_totals_show(fixtures):
    event = read(fixtures / "lint" / "undeclared-scoring.trf")
    (doubt,) = warnings(event)
    assert doubt.rule == "undeclared-scoring" and "follows 3-1-0" in doubt.message
    declared = loads(dumps(event) + doubt.remedy.partition(": ")[2].encode() + b"\n")
    assert declared.scoring == scoring_of_totals(event) == Scoring.of(300, 100)
    assert not warnings(declared)


@pytest.mark.article("TRF26 299")
def test_a_penalty_in_the_columns_of_match_points(fixtures):
    event = read(fixtures / "lint" / "penalty.trf")
    assert [finding.rule for finding in warnings(event)] == ["match-points"]
    assert event.bonus(1, 1) == -100


def test_a_stated_half_point_does_not_vanish(cli, fixtures, tmp_path):
    path, out = fixtures / "lint" / "convert-drops-half-point.trf", tmp_path / "new.trf"
    outcome = cli("convert", path, "--to", "trf26", "--strict", "--out", out)
    assert (outcome.code, out.exists()) == (3, False)
    data, losses = convert(read(path), "trf26")
    assert [(f.rule, f.players) for f in losses] == [
        ("total-changed", (3,)),
        ("rank-changed", (3, 4)),
    ]
    assert lint(read(path)).status == lint(data).status == "passes"
    assert loads(data).end_date == "2025/10/02"


@pytest.mark.article("TRF26 310")
def test_convert_works_out_the_totals_of_teams(fixtures):
    data, losses = convert(read(fixtures / "lint" / "team-wrong-total.trf"), "trf26")
    team = loads(data).teams[0]
    assert (team.match_points, team.game_points) == (800, 1250)
    assert [loss.rule for loss in losses] == ["team-total"]


def test_a_report_that_passes_still_passes_as_trf26(report):
    kept = (line for line in report.splitlines() if line[:3] in ("001", "012", "022", "032", "102"))
    event = loads("\n".join([*kept, "XXR 3", ""]))
    assert lint(event).status == lint(convert(event, "trf26").data).status == "passes"


def test_what_is_read_can_be_pickled(fixtures, faults):
    event = read(fixtures / "trf" / "teams.trf")
    event.points()  # fills the caches
    again = pickle.loads(pickle.dumps(event))
    assert (again, dumps(again), again.source.findings) == (event, dumps(event), ())
    for value in lint(event), convert(event, "bbp"), Player(1), Result.WIN, *faults(b""):
        assert pickle.loads(pickle.dumps(value)) == value
    error = pickle.loads(pickle.dumps(InvalidInputError("cause", "remedy", setting="rounds")))
    assert error.findings == (
        Finding("invalid-input", "error", "cause", "remedy", setting="rounds"),
    )
