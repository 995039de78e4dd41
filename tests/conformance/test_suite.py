import json
import shlex
import sys
from xml.etree import ElementTree

import jsonschema
import pytest

import trfkit
from scripts.suite_faults import FAULTS
from trfkit.api.suite import conform_suite
from trfkit.conformance.service import Function
from trfkit.conformance.suite import manifest, marked, suite_files
from trfkit.rulebook.articles import article, texts
from trfkit.standings.tiebreaks import INDIVIDUAL, POINTS, TEAM

CASES = {case.name: case for case in manifest().cases}


def ours(request):
    event = trfkit.loads(request["trf"])
    if request["job"] == "pair":
        return {"pairs": trfkit.pair(event).boards}
    rows = [(r.entrant.number, r.rank, *r.values) for r in trfkit.standings_of(event).rows]
    return {"standings": [[v and f"{float(v):.6g}" for v in row] for row in rows]}


def mark_of(engine, case, dialect="trf26"):
    return marked(case, Function(engine), case.content(dialect), case.answer)


@pytest.mark.parametrize("name", CASES)
def test_trfkit_passes(name):
    assert mark_of(ours, CASES[name]).fault == ""


@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: fault.name)
def test_trfkit_broken_on_an_article_fails_on_that_article(fault):
    case = CASES[fault.name]
    assert case.article == fault.article
    assert mark_of(fault, case).fault.startswith(("it gives", "#"))


def test_every_dutch_criterion_and_colour_rule_and_every_tie_break_has_a_case():
    covered = {case.article for case in CASES.values()}
    for text in "C.04.3", "C.04.3-2017":
        for each in texts()[text].articles:
            is_criterion = any(name[0] == "C" and name[1:].isdigit() for name in each.names)
            if is_criterion or each.number.startswith(("5.2.", "E.")):
                assert each.citation in covered or each.state != "implemented"
    listed = {fault.handle for fault in FAULTS}
    assert {each.name for each in (*INDIVIDUAL, *TEAM) if each is not POINTS} <= listed
    assert all(article(*cited.split(" ", 1)) for cited in covered)


def test_a_case_that_no_peer_confirms_is_worked_in_the_readme():
    readme = dict(suite_files("trf26"))["README.md"].decode()
    unconfirmed = [name for name, case in CASES.items() if not case.confirmed_by]
    assert [name for name in unconfirmed if f"`{name}`" not in readme] == []


@pytest.mark.parametrize("dialect", ["xx", "bbp", "javafo", "gacrux"])
def test_a_dialect_changes_no_answer(dialect):
    assert conform_suite(ours, system="dutch,dubov,team-swiss", dialect=dialect).failures == []


def test_the_folder_can_be_used_without_trfkit(cli, tmp_path):
    assert cli("suite", "--out", tmp_path).code == 0
    written = json.loads((tmp_path / "manifest.json").read_text())
    assert (written["version"], len(written["cases"])) == (manifest().version, len(CASES))
    case = next(case for case in written["cases"] if case["name"] == "dutch-2017/C12")
    paired = cli("pair", tmp_path / case["file"], "--format", "pairs")
    assert paired.out == (tmp_path / case["expected"]).read_text()
    assert cli("suite", "--out", tmp_path).code == 2
    assert cli("suite", "--out", tmp_path, "--force", "--dialect", "xx").code == 0
    assert b"XXR" in (tmp_path / case["file"]).read_bytes()


def test_the_command_and_the_library_give_the_same_scorecard(cli, fixtures):
    adapter = shlex.join([sys.executable, str(fixtures / "conform/adapters/pairer.py")])
    flags = "conform", "--suite", "--protocol", "lines", "--engine", adapter, "--system", "berger"
    done = cli(*flags, "--format", "json")
    card = conform_suite(adapter, protocol="lines", system="berger")
    assert (done.code, done.out.strip()) == (0, trfkit.render(card, "json"))
    jsonschema.validate(json.loads(done.out), trfkit.json_schema("conform-suite"))


def test_a_scorecard_names_the_article_in_every_format():
    card = conform_suite(next(fault for fault in FAULTS if fault.name == "dutch-2026/5.2.3"))
    assert card.by_article()["C.04.3 5.2.3"] == (0, 1)
    assert card.by_article()["C.04.3 5.2.5"] == (1, 1)
    assert "dutch-2026/5.2.3 (C.04.3 5.2.3): it gives" in trfkit.render(card)
    assert "it gives" in trfkit.render(card, "html")
    junit = ElementTree.fromstring(trfkit.render(card, "junit"))
    assert len(junit.findall(".//failure")) == len(card.failures)


def test_a_program_that_pairs_anything_fails_on_the_invalid_files():
    card = conform_suite(lambda request: {"pairs": [[1, 2]]})
    invalid = [mark for mark in card.marks if mark.case.job == "invalid"]
    assert invalid and all("should refuse" in mark.fault for mark in invalid)


@pytest.mark.parametrize("flags", ["-n 5", "--players 8", "--direction files", "--system monrad"])
def test_what_the_suite_cannot_do_is_refused(cli, flags):
    assert cli("conform", "--suite", "--engine", "true {trf}", *flags.split()).code == 2
