import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest

from trfkit import json_schema, render
from trfkit.api.conform import conform as conform_from_python
from trfkit.conformance.tally import Tally
from trfkit.trf import read

TRFKIT_ENGINE = shlex.join([sys.executable, "-c", "from trfkit.cli.engine import main; main()"])
# Right in round 1 only if White starts and nobody is away; it never reads the file.
STUBBORN = "sh -c 'printf \"2\\n1 3\\n4 2\\n\"' sh {trf}"
TINY = ["--players", 4, "--rounds", 2, "--preset", "plain", "--jobs", 1]


@pytest.fixture
def conform(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda engine, *more: cli("conform", "--engine", engine, *more)


def valid_json(text):
    report = json.loads(text)
    schema = json_schema("conform")
    jsonschema.validate(report, schema)
    return report


@pytest.mark.parametrize("out", ["", "{out}"])
def test_a_right_engine_passes(conform, out):
    done = conform(f"{TRFKIT_ENGINE} --dutch {{trf}} -p {out}", *TINY, "-n", 1, "--seed", 1)
    assert (done.code, done.err) == (0, "")
    assert "Nothing differs in 1 event." in done.out
    assert "Not exercised:" in done.out
    assert not list(Path().iterdir())


@pytest.mark.parametrize(("program", "system"), [("bbp", "dutch-2026"), ("javafo", "dutch-2017")])
def test_both_of_fides_directions(conform, program, system):
    settings = "--players", 12, "--rounds", 4, "--scoring", "3,1,0", "-n", 1, "--seed", 1
    flags = "--program", program, "--direction", "both", "--format", "json"
    done = conform(TRFKIT_ENGINE, *flags, *settings)
    report = valid_json(done.out)
    assert (done.code, report["status"], report["system"]) == (0, "conforms", system)
    checked = [(each["direction"], each["rounds_checked"]) for each in report["directions"]]
    assert checked == [("generator", 4), ("checker", 4)]
    assert sum(report["criteria"].values()) >= 8


def test_a_dossier_of_any_checker_generator_and_ranker(cli, tmp_path, fixtures):
    generator = f"cp {fixtures / 'engine/rematch.trf'} {{out}}"
    ranker = "sh -c 'echo 1 1; echo 2 2; echo 3 3; echo 4 4; echo warned >&2' {trf}"
    commands = "--checker", "true {trf}", "--generator", generator, "--standings", ranker
    flags = "--players", 4, "-n", 2, "--seed", 1, "--jobs", 1, "--shrink-calls", 12
    more = "--dossier", "--engine-version", "Mine 1.2", "--out", tmp_path, "--format", "json"
    report = valid_json(cli("conform", *commands, *flags, *more).out)
    assert (report["dialect"], report["verdict"]) == ("trf26", "fail")
    verdicts = {each["direction"]: each["verdict"] for each in report["directions"]}
    assert verdicts == dict.fromkeys(["generator", "checker", "standings"], "fail")
    assert {"C.04.3 5.2.5", "C.07 8.1"} <= report["articles"].keys()
    page = (tmp_path / "dossier.html").read_text()
    for words in (
        "Mine 1.2",
        "Faults in a file: none",
        "Faults of the program",
        "Differing readings",
    ):
        assert words in page
    assert [path.read_text() for path in tmp_path.glob("standings-*/stderr.txt")] == ["warned\n"]


def test_a_dossier_says_what_it_lacks(conform):
    done = conform(STUBBORN, *TINY, "-n", 1, "--shrink-calls", 0, "--dossier", "--format", "html")
    assert "leaves out the program&#39;s generator, checker and standings" in done.out


def test_a_known_program_is_told_only_what_it_can_read(conform):
    flags = "--program", "javafo", "--preset", "fide", "--players", 4, "--rounds", 1, "-n", 1
    assert "dialect javafo, not plain TRF26" in conform(TRFKIT_ENGINE, *flags).out


def test_a_record_that_a_known_program_fails_on_is_left_out(conform):
    engine = """sh -c 'grep -q ^132 $2 && exit 1; grep -q ^102 $2 && echo 0 > $6' sh"""
    flags = "--program", "py4swiss", "--preset", "fide", "--players", 4, "--rounds", 1, "-n", 1
    said = " ".join(conform(engine, *flags, "--shrink-calls", 0).out.split())
    assert "failure (no-pairing)" in said and "record 132, which are left out" in said


def test_a_failure_is_saved_with_the_command_that_repeats_it(conform, cli):
    done = conform(STUBBORN, *TINY, "-n", 3, "--seed", 1, "--out", "my run", "--format", "json")
    report = valid_json(done.out)
    assert (done.code, report["status"]) == (1, "differs")
    assert report == json.loads(Path("my run/report.json").read_text())
    assert report["discrepancies"] == sum(group["count"] for group in report["groups"]) >= 3
    for group in report["groups"]:
        place = Path(group["smallest"]["file"]).parent
        theirs, ours = map(shlex.split, group["commands"])
        assert subprocess.check_output(theirs) == (place / "engine.txt").read_bytes()
        assert cli(*ours[1:], "--format", "pairs").out == (place / "trfkit.txt").read_text()
        assert group["commands"][0] in (place / "verdict.txt").read_text()
        assert all(len(read(case["file"]).players) == 4 for case in group["cases"])
    junit = ElementTree.parse("my run/junit.xml").getroot()
    assert len(junit.findall(".//failure")) == int(junit.get("failures")) == len(report["groups"])


def test_where_the_director_has_a_choice_a_pass_says_only_that_no_rule_is_broken(conform):
    engine = f"{TRFKIT_ENGINE} --dutch {{trf}} -p"
    done = conform(engine, *TINY, "-n", 1, "--seed", 1, "--system", "us-chess")
    assert done.code == 0 and "No rule is broken in 1 event." in done.out
    rematch = conform(STUBBORN, *TINY, "-n", 1, "--seed", 1, "--system", "us-chess")
    assert rematch.code == 1 and "illegal (27A1)" in rematch.out


def test_fail_fast_stops_at_the_first_event_that_differs(conform):
    done = conform(STUBBORN, *TINY, "-n", 50_000, "--seed", 1, "--fail-fast", "--format", "json")
    assert (done.code, valid_json(done.out)["events"]) == (1, 1)
    assert done.err.startswith("Shrinking")


def test_what_every_shrunk_case_has_is_named(conform):
    # Fails on a forfeit win: with an exit code in short events, else with nonsense.
    script = 'grep -q "[wb] +" "$1" || exec trfkit_engine; grep -q "^XXR 2" "$1" && exit 9; echo no'
    script = script.replace("trfkit_engine", f'{TRFKIT_ENGINE} --dutch "$1" -p')
    flags = "--players", 4, "--rounds", "2-3", "--forfeits", "90%", "--preset", "plain", "--seed", 1
    engine = shlex.join(["sh", "-c", script, "sh", "{trf}"])
    said = " ".join(conform(engine, *flags, "-n", 3, "--shrink-calls", 2, "--jobs", 1).out.split())
    assert said.count("Still in it: forfeits") == 2
    assert "Every shrunk case still has forfeits: look there first." in said


def test_junit_of_a_clean_run_has_a_test_that_passed(conform):
    done = conform(f"{TRFKIT_ENGINE} --dutch {{trf}} -p", *TINY, "-n", 1, "--format", "junit")
    junit = ElementTree.fromstring(done.out)
    assert (junit.get("tests"), junit.get("failures"), junit.find(".//failure")) == ("1", "0", None)


@pytest.mark.parametrize(
    ("script", "rule"),
    [("sleep 300", "hang"), ("kill -9 $$", "crash"), ("yes", "flood"), ("echo é", "nonsense")],
)
def test_the_run_goes_on_after_a_failure(conform, script, rule):
    limit = ["--timeout", 0.1] if rule == "hang" else []
    done = conform(f"sh -c '{script}' {{trf}}", *TINY, "-n", 2, "--shrink-calls", 1, *limit)
    assert done.code == 1
    assert f"failure ({rule})" in done.out
    assert done.out.splitlines()[5].split()[2] == "2"
    assert all(len(line) <= 80 for line in done.out.splitlines())


def test_the_same_seed_gives_the_same_report_on_any_number_of_processes(conform):
    one, two = (conform(STUBBORN, "-n", 4, *TINY, "--seed", 5, "--jobs", n).out for n in (1, 2))
    assert one == two


def test_an_interrupted_run_is_resumed(conform, monkeypatch):
    whole = conform(STUBBORN, *TINY, "-n", 5, "--seed", 3, "--out", "run").out
    plus = Tally.plus

    def until_two(tally, event):
        if tally.done == 2:
            raise KeyboardInterrupt
        return plus(tally, event)

    with monkeypatch.context() as patch:
        patch.setattr(Tally, "plus", until_two)
        stopped = conform(STUBBORN, *TINY, "-n", 5, "--seed", 3, "--out", "run", "--force")
    assert stopped.code == 130
    assert "Stopped after 2 events" in stopped.err
    assert conform(STUBBORN, *TINY, "-n", 5, "--out", "run", "--resume").out == whole


def test_a_run_that_the_first_release_stopped_goes_on(conform, fixtures):
    shutil.copytree(fixtures / "released/0.1.0/conform", "run")
    flags = *TINY, "--scoring", "3,1,0", "-n", 4, "--format", "json"
    resumed = valid_json(conform(STUBBORN, *flags, "--out", "run", "--resume").out)
    whole = valid_json(conform(STUBBORN, *flags, "--seed", 3).out)
    assert (resumed["events"], resumed["directions"]) == (4, whole["directions"])


def test_the_command_and_the_library_give_the_same_report(conform):
    printed = conform(STUBBORN, *TINY, "-n", 2, "--seed", 3, "--format", "json").out
    settings = {"players": 4, "rounds": 2, "preset": "plain"}
    conclusion = conform_from_python(STUBBORN, events=2, seed=3, jobs=1, **settings)
    assert conclusion.groups and render(conclusion, "json") == printed.strip()


def test_a_folder_is_replaced_only_if_asked_and_then_only_the_runs_files(conform):
    conform(STUBBORN, *TINY, "-n", 1, "--out", "run")
    Path("run/notes.txt").write_text("mine")
    refused = conform("false {trf}", *TINY, "-n", 1, "--out", "run")
    assert refused.code == 2
    assert "--resume" in refused.err
    assert "differs in its engine" in conform("false {trf}", *TINY, "--out", "run", "--resume").err
    assert conform("false {trf}", *TINY, "-n", 1, "--out", "run", "--force").code == 1
    left = {path.name for path in Path("run").iterdir()}
    reports = {"run.json", "report.json", "report.html", "junit.xml"}
    assert left == reports | {"notes.txt", "pairer-failure-crash"}


@pytest.mark.parametrize(
    ("engine", "flags", "message"),
    [
        ("./missing {trf}", "--out run", "cannot be started"),
        ("./missing {trf}", "--jobs 2", "cannot be started"),
        ("true", "", "has no {trf}"),
        ("true {trf}", "--direction both", "--program"),
        ("true {trf}", "--direction up", "no direction 'up'"),
        ("true {trf}", "--program bbp", "only the words that start"),
        ("true", "--program other", "not known"),
        ("true", "--program py4swiss --direction checker", "engine's checker"),
        ("true {trf}", "--dialect other", "no dialect"),
        ("true {trf}", "--timeout nan", "above 0"),
        ("true {trf}", "--resume", "needs its folder"),
    ],
)
def test_wrong_usage_fails_at_once(conform, engine, flags, message):
    done = conform(engine, "-n", 50_000, *flags.split())
    assert (done.code, done.out) == (2, "")
    assert message in " ".join(done.err.split())
    assert not list(Path().iterdir())


def test_the_page_shows_an_engines_words_as_text(conform, browser_page):
    engine = "sh -c 'echo \"<script>document.title=1</script>\"' {trf}"
    page = conform(engine, *TINY, "-n", 1, "--format", "html").out
    browser_page.set_viewport_size({"width": 375, "height": 700})
    browser_page.set_content(page)
    assert browser_page.locator("script").count() == 0
    assert "<script>document.title=1" in browser_page.inner_text("section")
    assert browser_page.locator("#criteria .marked").first.inner_text() == "never"
    assert browser_page.evaluate("document.documentElement.scrollWidth") <= 375


def test_a_cluster_gives_the_same_report(conform):
    distributed = pytest.importorskip("distributed")
    flags = *TINY, "-n", 4, "--seed", 5
    with distributed.LocalCluster(
        n_workers=2, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address=None
    ) as cluster:
        remote = conform(STUBBORN, *flags, "--scheduler", cluster.scheduler_address)
    assert (remote.code, remote.out) == (1, conform(STUBBORN, *flags).out)
