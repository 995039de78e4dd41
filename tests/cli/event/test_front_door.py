"""The commands and the library get the same inputs, and give the same results and findings."""

import json

import pytest

import trfkit
from trfkit.reports.terminal import finding_text
from trfkit.standings.ranking import with_ranks

ENTRIES = "Name;Elo\nBerg, Anna;2300\nEk, Jo;1900\nLi, Wei;1800\nJo Ek;1700\nWu, Tao;\n"


@pytest.fixture
def event(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "entries.csv").write_text(ENTRIES)
    assert cli("event", "new", "open.trf", "entries.csv", "--rounds", 3, "--seed", 1).code == 0
    return trfkit.read("open.trf")


def shown(findings):
    return [finding_text(finding) for finding in findings]


def assert_same(done, edited, rules):
    assert [finding.rule for finding in edited.findings] == rules
    assert all(text in done.err for text in shown(edited.findings))
    assert done.err.count("warning:") == len(rules)
    assert trfkit.read("open.trf") == trfkit.loads(trfkit.dumps(with_ranks(edited)))


def test_a_new_event(cli, event, tmp_path):
    flags = "--rounds", 4, "--seed", 1, "--round-dates", "2025-12-06", "--name", "Cup"
    done = cli("event", "new", "cup.trf", "entries.csv", *flags)
    listed = trfkit.read_entries("entries.csv")
    made = trfkit.new_event(listed.entries, rounds=4, seed=1, round_dates="2025-12-06", name="Cup")
    assert trfkit.dumps(with_ranks(made)) == (tmp_path / "cup.trf").read_bytes()
    assert (made.code, made.tiebreaks[:2]) == ("FIDE_DUTCH_2017", ("PTS", "BH/C1"))
    assert [finding.rule for finding in made.findings] == ["few-players"]
    assert all(text in done.err for text in shown(listed.findings + made.findings))
    assert trfkit.read_entries(ENTRIES.encode()).entries == listed.entries


def test_a_late_entry_with_a_known_name(cli, event):
    done = cli("event", "add", "open.trf", "Wei Li", "--rating", 1850)
    assert_same(done, trfkit.add_player(event, trfkit.Entry("Wei Li", 1850))[0], ["same-name"])


def test_a_full_point_bye(cli, event):
    done = cli("event", "bye", "open.trf", "Berg", "--kind", "full")
    edited = trfkit.request_bye(event, "Berg", "F")
    assert_same(done, edited, ["full-point-bye"])
    assert trfkit.withdraw(edited, "Wu").findings == ()


def test_the_library_takes_a_name_that_the_command_refuses_with_a_finding(cli, event):
    assert cli("event", "add", "open.trf", "1234567").code == 2
    grown, number = trfkit.add_player(event, trfkit.Entry("1234567"))
    assert grown.by_number[number].name == "1234567"
    assert [finding.rule for finding in grown.findings] == ["name-missing"]


def test_a_doubtful_edition_is_said_when_the_round_is_recorded(cli, event, tmp_path):
    lines = (tmp_path / "open.trf").read_text().splitlines()
    kept = [line for line in lines if line[:3] not in ("092", "192")]
    (tmp_path / "open.trf").write_text("\n".join(["042 03/01/2026", *kept, ""]))
    paired = trfkit.pair(trfkit.read("open.trf"))
    assert [finding.rule for finding in paired.findings] == ["edition-assumed"]
    assert shown(paired.findings)[0] in cli("event", "pair", "open.trf").err
    assert trfkit.round_sheet(trfkit.read("open.trf")).paired.boards == paired.boards


def test_the_json_of_the_commands_is_reachable(cli, event):
    cli("event", "pair", "open.trf")
    event = trfkit.read("open.trf")
    for command, result in ("status", trfkit.event_status), ("pairings", trfkit.round_sheet):
        printed = cli("event", command, "open.trf", "--format", "json").out
        assert json.loads(printed) == json.loads(trfkit.render(result(event), "json"))


def test_a_dict_is_no_entry(event):
    with pytest.raises(trfkit.UsageError, match="must be an Entry, not a dict"):
        trfkit.new_event([{"name": "Ek"}, {"name": "Li"}], rounds=1)
    with pytest.raises(trfkit.UsageError, match="must be an Entry"):
        trfkit.add_player(event, {"name": "Ek"})
