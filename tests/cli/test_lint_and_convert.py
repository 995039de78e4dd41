"""`trfkit lint` and `trfkit convert`."""

import json

import jsonschema
import pytest

from trfkit import json_schema
from trfkit.api.convert import convert
from trfkit.api.lint import lint
from trfkit.reports.formats import render
from trfkit.trf import loads, read


def test_lint_passes_a_clean_report(cli, fixtures):
    outcome = cli("lint", "-", stdin=(fixtures / "trf" / "report.trf").read_bytes())
    assert (outcome.code, outcome.out) == (0, "-: passes\n")


def test_lint_names_line_rule_and_remedy(cli, fixtures):
    data = (fixtures / "trf" / "report.trf").read_bytes().replace(b"9900104", b"       ")
    outcome = cli("lint", "-", stdin=data)
    assert outcome.code == 1
    assert outcome.out.splitlines()[:2] == [
        "-:22: error: Garnet, Oda (4) has no FIDE ID [missing-fide-id]",
        "  The federation can issue one.",
    ]


def test_one_bad_file_does_not_stop_the_others(cli, fixtures, tmp_path):
    paths = [fixtures / "cases" / "colour-without-opponent.trf", tmp_path / "none.trf"]
    outcome = cli("lint", *paths, fixtures / "trf", "--format", "json", "--jobs", 1)
    reports = [json.loads(line) for line in outcome.out.splitlines()]
    schema = json_schema("lint")
    for report in reports:
        jsonschema.validate(report, schema)
    statuses = [report["status"] for report in reports]
    assert statuses == ["invalid", "invalid", "fails", "fails", "passes", "fails"]
    assert outcome.code == 5


def test_brief_gives_a_line_for_each_failing_file_the_gravest_first(
    cli, fixtures, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    clean = (fixtures / "trf" / "report.trf").read_bytes()
    (tmp_path / "a.trf").write_bytes(clean)
    (tmp_path / "b.trf").write_bytes(clean.replace(b"9900104", b"       "))
    (tmp_path / "c.trf").write_bytes(b"")
    outcome = cli("lint", "a.trf", "b.trf", "c.trf", "--brief")
    lines = [" ".join(line.split()) for line in outcome.out.splitlines()]
    assert lines[1] == "b.trf: fails: missing-fide-id"
    assert lines[0].startswith("c.trf: invalid: the file is empty")
    assert "error missing-fide-id 1" in lines
    assert (outcome.code, lines[-1]) == (3, "3 files: 1 pass, 1 fail, 1 invalid")


def test_choosing_rules(cli, fixtures):
    path = fixtures / "trf" / "old.trf"
    assert cli("lint", path, "--select", "dates,sex").code == 0
    assert cli("lint", path, "--select", "dates", "--strict").code == 1
    assert cli("lint", path, "--ignore", "records", "--ignore", "missing-fide-id").code == 0
    misspelt = cli("lint", path, "--ignore", "seeding")
    assert misspelt.code == 2 and "seeding-order" in misspelt.err
    assert "time-for-rating" in cli("lint", "--list").out


def test_a_contradiction_cannot_be_ignored(cli, fixtures):
    path = fixtures / "cases" / "colour-without-opponent.trf"
    assert cli("lint", path, "--ignore", "invalid").code == 3


def test_convert_to_standard_output(cli, fixtures):
    path = fixtures / "trf" / "engine.trf"
    outcome = cli("convert", path, "--to", "trf26")
    assert (outcome.code, outcome.err, loads(outcome.out)) == (0, "", read(path))


def test_convert_never_overwrites_unasked(cli, fixtures, tmp_path):
    path, out = fixtures / "trf" / "report.trf", tmp_path / "out.trf"
    arguments = "convert", path, "--to", "trf26", "--out", out
    assert cli(*arguments, "--encoding", "windows-1252").code == 0
    assert cli(*arguments).code == 2 and b"Troms\xf8" in out.read_bytes()
    assert cli(*arguments, "--force").code == 0 and out.read_bytes() == path.read_bytes()


def test_a_loss_is_a_warning_unless_strict(cli, fixtures):
    arguments = "convert", fixtures / "trf" / "engine.trf", "--to", "trf16"
    outcome = cli(*arguments)
    assert outcome.code == 0 and "cannot express forbidden pairs" in " ".join(outcome.err.split())
    strict = cli(*arguments, "--strict")
    assert (strict.code, strict.out) == (3, "")


@pytest.mark.parametrize("name", ["report.trf", "old.trf"])
def test_command_and_library_agree(cli, fixtures, tmp_path, name):
    path = fixtures / "trf" / name
    printed = json.loads(cli("lint", path, "--format", "json").out)
    assert printed == json.loads(render(lint(read(path)), "json"))
    assert printed == json.loads(render(lint(path.read_bytes(), name=str(path)), "json"))
    run = cli("convert", path, "--to", "trf16", "--out", tmp_path / "new.trf")
    data, losses = convert(read(path), "trf16")
    assert (tmp_path / "new.trf").read_bytes() == data
    assert all(loss.message in " ".join(run.err.split()) for loss in losses)
