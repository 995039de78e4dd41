import json
import shutil
import subprocess
import sys

import jsonschema
import pytest

from trfkit import check as check_event
from trfkit import json_schema, read, render
from trfkit.pairing import registry
from trfkit.pairing.system import System
from trfkit.reports import check

SCHEMA = json_schema("check")


@pytest.fixture
def folder(fixtures, tmp_path, monkeypatch):
    """A file of each status, one of them in a subfolder."""
    (tmp_path / "events").mkdir()
    for name in "club", "corrected", "mispaired", "stuck":
        shutil.copy(fixtures / f"explain/{name}.trf", tmp_path / "events")
    monkeypatch.chdir(tmp_path / "events")
    (tmp_path / "events/more").mkdir()
    club = (fixtures / "explain/club.trf").read_bytes()
    (tmp_path / "events/more/custom.trf").write_bytes(
        club.replace(b"[dutch-2026]", b"") + b"192 CUSTOM_SWISS\r\n"
    )
    (tmp_path / "events/broken.trf").write_bytes(club.replace(b"   7 b 1", b"   7 w 1", 1))
    return tmp_path / "events"


def lines(outcome):
    reports = [json.loads(line) for line in outcome.out.splitlines()]
    for report in reports:
        jsonschema.validate(report, SCHEMA)
    return reports


def test_a_file_that_conforms(cli, folder):
    outcome = cli("check", "club.trf")
    assert (outcome.code, outcome.err) == (0, "")
    assert outcome.out.startswith("club.trf: conforms (dutch-2026, 5 rounds checked)\n")


def test_a_difference_is_shown_with_names(cli, folder):
    outcome = cli("check", "mispaired.trf")
    rows = [" ".join(line.split()) for line in outcome.out.splitlines()]
    assert outcome.code == 1
    assert "Recorded 10 Jung, Jana - 3 Costa, Carla" in rows
    assert "Prescribed 7 Gupta, Gita - 3 Costa, Carla" in rows


def test_one_bad_file_stops_no_other_and_the_highest_code_wins(cli, folder):
    outcome = cli("check", "missing.trf", ".", "--format", "json")
    statuses = {report["file"].removeprefix("./"): report["status"] for report in lines(outcome)}
    assert statuses == {
        "missing.trf": "invalid",
        "broken.trf": "invalid",
        "club.trf": "conforms",
        "corrected.trf": "differs",
        "mispaired.trf": "differs",
        "stuck.trf": "conforms",
        "more/custom.trf": "unchecked",
    }
    assert (outcome.code, cli("check", ".").code, cli("check", "more").code) == (5, 3, 0)
    assert "missing.trf: error: cannot be read" in outcome.err


def test_the_summary_totals_files_kinds_and_causes(cli, folder):
    out = cli("check", ".").out
    assert "6 files: 2 conform, 2 differ, 1 unchecked, 1 invalid." in out
    assert "Possible causes: corrected-result (1 file)." in out
    assert [line.split() for line in out.splitlines()[-2:]] == [
        ["dutch-2026", "worse", "C6", "2"],
        ["dutch-2026", "order", "4.2", "2"],
    ]
    assert out.isascii()
    assert max(map(len, out.splitlines())) <= 80


def test_brief_lists_the_files_for_a_second_look_the_gravest_first(cli, folder, fixtures):
    shutil.copy(fixtures / "cases/rematch-recorded.trf", "rematch.trf")
    club = (folder / "club.trf").read_bytes()
    (folder / "counted.trf").write_bytes(club + b"XXQ 1\r\n")
    outcome = cli("check", ".", "--brief")
    named = [line.split(":")[0].strip(" ./") for line in outcome.out.splitlines() if ".trf" in line]
    assert [name.removesuffix(".trf") for name in named] == [
        *("broken", "rematch", "mispaired", "corrected", "more/custom", "counted")
    ]
    assert (outcome.code, outcome.err) == (3, "")
    assert "rematch.trf: illegal (C1) in round 3" in outcome.out
    assert "counted.trf: warnings: unknown-record" in outcome.out
    assert cli("check", ".").out.endswith(outcome.out)


def test_a_change_by_hand_does_not_excuse_a_rematch(cli, folder, fixtures):
    for source, round, heading in (
        (fixtures / "cases/rematch-recorded.trf", 3, "An absolute rule is broken"),
        (folder / "mispaired.trf", 5, "Not paired as prescribed, but there is a possible cause"),
    ):
        noted = source.read_bytes() + f"### Round {round}, by hand: two boards\n".encode()
        assert cli("check", "-", "--brief", stdin=noted).out.startswith(heading)


def test_json_has_the_verdict_and_the_boards(cli, folder):
    (report,) = lines(
        cli("check", "-", "--format", "json", stdin=(folder / "mispaired.trf").read_bytes())
    )
    (finding,) = report["findings"]
    assert (report["differing_rounds"], report["rounds_checked"]) == ([5], 5)
    assert (finding["round"], finding["kind"], finding["rule"]) == (5, "order", "4.2")
    assert set(finding["players"]) == {3, 6, 7, 10}
    assert {"white": 7, "black": 3} in report["differences"][0]["prescribed"]


def test_workers_give_the_same_output(cli, folder):
    assert cli("check", ".", "--jobs", 2) == cli("check", ".", "--jobs", 1)


def test_of_many_files_only_those_with_something_to_say_are_listed(cli, folder, monkeypatch):
    monkeypatch.setattr(check, "MOST_FILES_LISTED", 2)
    assert "club.trf" not in cli("check", ".").out
    assert "club.trf" in cli("check", ".", "--verbose").out


def test_flags_override_the_file(cli, folder):
    assert cli("check", "mispaired.trf", "--round", 4).code == 0
    assert cli("check", "club.trf", "--initial-colour", "white").code == 1
    assert "dutch-2017" in cli("check", "club.trf", "--system", "dutch-2017").out


def test_refusals(cli, folder):
    (folder / "empty").mkdir()
    before = (folder / "club.trf").read_bytes()
    assert cli("check", "empty").code == 3
    assert cli("check", "club.trf", "--round", 6).code == 3
    assert "count given is 3, but 5 are paired" in cli("check", "club.trf", "--rounds", 3).err
    assert cli("check", ".", "--system", "swiss").err.count("there is no system") == 1
    assert cli("check", ".", "--out", "club.trf").code == 2
    assert (folder / "club.trf").read_bytes() == before


def test_out_holds_what_would_have_been_printed(cli, folder):
    assert cli("check", ".", "--out", "report.txt").out == ""
    assert (folder / "report.txt").read_text() == cli("check", ".").out


def test_the_ending_of_out_chooses_the_format(cli, folder):
    cli("check", "club.trf", "--out", "report.html")
    assert "<table" in (folder / "report.html").read_text(encoding="utf-8")


def test_a_system_that_crashes_costs_only_its_file(cli, folder, monkeypatch):
    class Crashing(System):
        name = "crashing"

        def pair(self, position):
            raise KeyError("oops")

    monkeypatch.setitem(registry._registered, "crashing", Crashing())
    outcome = cli("check", "club.trf", "stuck.trf", "--system", "crashing", "--format", "json")
    assert [report["status"] for report in lines(outcome)] == ["invalid", "invalid"]
    assert "unexpected KeyError" in outcome.err


def test_a_conforming_file_loads_nothing_that_only_a_difference_needs(folder):
    script = "import sys, trfkit.cli.app as a; a.run(['check', 'club.trf']); print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    heavy = {"jinja2", "networkx", "multiprocessing", "trfkit.standings", "trfkit.explain.verdict"}
    assert "trfkit.checker.event_check" in run.stdout.split()
    assert heavy.isdisjoint(run.stdout.split())


@pytest.mark.parametrize("format", ["table", "json", "html"])
@pytest.mark.parametrize("file", ["club.trf", "corrected.trf", "more/custom.trf"])
def test_the_command_and_the_library_agree(cli, folder, file, format):
    report = check_event(read(file), crosstable=True)
    outcome = cli("check", file, "--format", format)
    assert outcome.out.strip() == render(report, format).strip()
    assert outcome.code == report.exit_code
