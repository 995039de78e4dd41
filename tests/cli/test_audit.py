"""`trfkit audit`."""

import json
import re
from dataclasses import replace

import jsonschema
import pytest

from trfkit import Result, generate, json_schema, loads, render
from trfkit.api.audit import audit
from trfkit.linter.gravity import issues_of
from trfkit.linter.rules import RULES
from trfkit.model.finding import Finding


@pytest.fixture(scope="module")
def report(fixtures):
    return (fixtures / "trf" / "report.trf").read_text(encoding="utf-8")


def another_event(report, number):
    """The same games between other people."""
    report = re.sub(r"(?m)^(001.{11})\w", rf"\g<1>{'KQXYZ'[number]}", report)
    return report.replace("99001", f"9900{number + 2}")


@pytest.fixture
def folder(report, tmp_path):
    edits = {
        "a-fine": ("", ""),
        "b-cosmetic": (r"(?m)^(001.{66}).{10}", r"\1          "),
        "c-ask": ("142 3", "142 4"),
        "d-no-ids": (r"9900\d0[12]", "       "),
        "e-one-id-twice": (r"(9900\d0)2", r"\g<1>1"),
    }
    for number, (name, edit) in enumerate(edits.items()):
        text = re.sub(*edit, another_event(report, number))
        (tmp_path / f"{name}.trf").write_text(text, encoding="utf-8")
    (tmp_path / "f-empty.trf").touch()
    return tmp_path


def test_files_are_sorted_by_need_and_like_findings_fold(cli, folder):
    outcome = cli("audit", folder)
    assert outcome.code == 3
    assert outcome.out.startswith(
        "6 files: 3 cannot be rated, 1 ask the organiser, 1 cosmetic, 1 fine"
    )
    assert "".join(re.findall(r"(?m)^  (\w)-", outcome.out)) == "fedcba"
    assert "b-cosmetic.trf: 7 players have no birth date" in outcome.out


@pytest.mark.parametrize(("name", "code"), [("a-fine", 0), ("b-cosmetic", 0), ("c-ask", 1)])
def test_exit_code(cli, folder, name, code):
    assert cli("audit", folder / f"{name}.trf").code == code


def test_command_and_library_agree(cli, folder):
    printed = json.loads(cli("audit", folder, "--format", "json").out)
    jsonschema.validate(printed, json_schema("audit"))
    assert printed == json.loads(render(audit(folder), "json"))
    fine = printed["files"][-1]
    assert (fine["pairings"], [place["no"] for place in fine["leaders"]]) == ("conforms", [1, 3, 6])


def test_the_letter_says_what_to_do(cli, folder):
    text = cli("audit", folder / "d-no-ids.trf", "--letters").out
    assert "cannot be rated as it is" in text and "Yindqvist, Maja (2) has no FIDE ID" in text
    assert str(folder) not in text.partition("\n")[2]


def test_an_event_sent_twice_is_known_after_a_correction(report):
    again = report.replace("Harbour", "Quay").replace("99001", "99002").replace("1790", "1791")
    earlier = re.sub(r"(?m)^(001.{106}).*", r"\1", report)
    files = {"a": report, "b": another_event(report, 1), "c": again, "d": earlier}
    result = audit({name: text.encode() for name, text in files.items()})
    assert [finding.message for finding in result.across] == ["a, c and d hold the same event"]
    assert [file.file for file in result.needing("fine")] == ["b"]


def test_a_file_named_twice_was_not_sent_twice(folder):
    assert len(audit([folder, folder / "a-fine.trf"]).files) == 6


def test_one_id_under_two_names(report):
    other = another_event(report, 1).replace("9900304", "9900104")
    respelt = (
        another_event(report, 2).replace("9900403", "9900103").replace("Xüller, J", "Muller, J")
    )
    result = audit({"a": report.encode(), "b": other.encode(), "c": respelt.encode()})
    (finding,) = result.across
    assert finding.message == "the FIDE ID 9900104 is Garnet, Oda in a, and Qarnet, Oda in b"


def test_a_round_that_differs_is_a_question(report):
    (file,) = audit(loads(report.replace("152 W", "152 W\n260   1   1    1    4"))).files
    assert (file.need, file.issues[0].rule) == ("ask-the-organiser", "illegal-pairing")
    assert file.issues[0].summary.lower().count("round 1") == 1


def test_a_norm_is_named():
    """Player 1 draws with nine grandmasters rated 2500: enough for IM, and short of GM."""
    event = generate(10, system="berger", preset="plain", seed=1)
    players = tuple(
        replace(
            player,
            rating=2500,
            title="" if player.number == 1 else "GM",
            sex="m",
            federation=("NOR", "SWE", "GER")[player.number % 3],
            cells=tuple(cell._replace(result=Result.DRAW) for cell in player.cells),
        )
        for player in event.players
    )
    result = audit(replace(event, players=players, time_code="5400+30"))
    (norm,) = json.loads(render(result, "json"))["files"][0]["norms"]
    assert (norm["no"], norm["title"]) == (1, "IM")
    assert all("IM by " in render(result, format) for format in ("table", "html"))


def test_names_stay_text(report):
    result = audit(loads(report.replace("Harbour", "<b>\x1b[31m")))
    assert "<b>" not in render(result, "html")
    for text in render(result, "html"), render(result), render(result, letters=True):
        assert "\x1b" not in text


def test_only_what_makes_a_file_invalid_is_gravest():
    for rule in RULES.values():
        for issue in issues_of([Finding(rule.code, rule.severity, "")]):
            assert (issue.gravity == 0) == (rule.group == "invalid"), rule.code


@pytest.mark.corpus
def test_the_real_files_fit_150_lines_with_the_gravest_on_the_first_screen(corpus):
    lines = render(audit(corpus("real"))).splitlines()
    first_screen = " ".join(" ".join(lines[:24]).split())
    assert len(lines) <= 150
    assert first_screen.count("the same FIDE ID") == 2
    assert "both have White" in first_screen and "needs 90 minutes" in first_screen


def test_missing_ids_do_not_hide_the_pairings(fixtures):
    names = "club", "mispaired"
    files = {name: (fixtures / "explain" / f"{name}.trf").read_bytes() for name in names}
    result = audit(files)
    assert [(file.file, file.need.words) for file in result.files] == [
        ("mispaired", "cannot be rated"),
        ("club", "cannot be rated"),
    ]
    text = " ".join(render(result, "table").split())
    assert "Pairings differ in 1 file" in text and "pairing differs in round 5" in text
    assert "pairing differs in round 5" in render(result, "html")
    assert "may have changed places" in " ".join(render(result, "table", verbose=True).split())
