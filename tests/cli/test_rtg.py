import json
import re

import jsonschema
import pytest

from trfkit import Scoring, dumps, generate, json_schema
from trfkit.generator import run
from trfkit.trf import read

SMALL = "--players", "6-9", "--rounds", 4


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_a_run_is_the_same_whatever_the_jobs_and_an_event_can_be_made_alone(cli, tmp_path):
    for out, *flags in (
        ("a", "-n", 30, "--jobs", 1),
        ("b", "-n", 30, "--jobs", 3),
        ("c", "--first", 17),
    ):
        assert cli("rtg", *SMALL, "--seed", 5, "--out", out, *flags).code == 0
    made = contents(tmp_path / "a")
    assert made == contents(tmp_path / "b")
    assert contents(tmp_path / "c") == {"event-000017.trf": made["event-000017.trf"]}
    assert len({text.partition(b"\n")[2] for text in made.values()}) == 30


def test_without_a_seed_each_run_is_new_and_says_how_to_repeat_it(cli, tmp_path):
    one, other = (re.match(r"Seed: (\d+)", cli("rtg", *SMALL).out)[1] for _ in range(2))
    assert one != other
    assert f"rtg-{one}-2" in cli("rtg", *SMALL, "--seed", one).out
    assert contents(tmp_path / f"rtg-{one}") == contents(tmp_path / f"rtg-{one}-2")


def test_the_command_and_the_library_make_the_same_event(cli, tmp_path):
    flags = "--scoring", "3,1,0", "--forfeits", "20%", "--tiebreaks", "BH/C1", "--first", 3
    cli("rtg", *SMALL, *flags, "--seed", 5, "--out", "out")
    settings = {"scoring": Scoring.of(300, 100), "forfeits": 0.2, "tiebreaks": ["BH/C1"]}
    event = generate((6, 9), 4, seed=5, index=3, **settings)
    assert contents(tmp_path / "out") == {"event-000003.trf": dumps(event, "xx")}


def test_files_are_replaced_only_when_asked(cli, tmp_path):
    mine = tmp_path / "event-000002.trf"
    mine.write_text("mine")
    outcome = cli("rtg", *SMALL, "-n", 3, "--out", ".")
    assert (outcome.code, "--force" in outcome.err) == (2, True)
    assert contents(tmp_path) == {mine.name: b"mine"}
    assert cli("rtg", *SMALL, "-n", 3, "--out", ".", "--force").code == 0
    assert read(mine).rounds_paired == 4


def test_the_summary_follows_its_schema(cli):
    schema = json_schema("rtg")
    checked, unchecked = (
        json.loads(cli("rtg", *SMALL, "-n", 3, "--format", "json", flag).out)
        for flag in ("--check", "--no-check")
    )
    for summary in checked, unchecked:
        jsonschema.validate(summary, schema)
    assert (checked["check"]["conforms"], checked["check"]["rounds_checked"]) == (3, 12)
    assert unchecked["check"] is None


def test_the_check_reads_what_was_written(cli, monkeypatch):
    def other_initial_colour(event, dialect, dumps=run.dumps):
        return re.sub(
            b"white1|black1",
            lambda m: b"black1" if b"w" in m[0] else b"white1",
            dumps(event, dialect),
        )

    monkeypatch.setattr(run, "dumps", other_initial_colour)
    outcome = cli("rtg", *SMALL, "--seed", 1)
    assert outcome.code == 1
    assert "0 of 1 file conform" in outcome.out
    assert "differs in round" in outcome.err


def test_a_tie_break_list_is_written_with_ranks_that_follow_it(cli):
    cli("rtg", "--tiebreaks", "bh/c1,SB", "--seed", 1, "--out", "out")
    assert read("out/event-000001.trf").tiebreaks == ("PTS", "BH/C1", "SB")
    assert json.loads(cli("check", "out", "--format", "json").out)["standings"] == "conforms"


def test_utf_16_without_a_mark_is_read_once_it_is_named(cli, tmp_path):
    (tmp_path / "rtg.cfg").write_text("PlayersNumber=6\nRoundsNumber=2\n", "utf-16-le")
    refused = cli("rtg", "--config", "rtg.cfg")
    assert (refused.code, "--input-encoding" in refused.err) == (3, True)
    assert "2 rounds" in cli("rtg", "--config", "rtg.cfg", "--input-encoding", "utf-16-le").out


def test_flags_override_a_settings_file(cli, tmp_path):
    (tmp_path / "rtg.cfg").write_text("PlayersNumber=11\nRoundsNumber=5\n")
    cli("rtg", "--config", "rtg.cfg", "--rounds", 3, "--draws", "10%", "--out", "out")
    event = read("out/event-000001.trf")
    assert (len(event.players), event.rounds_paired) == (11, 3)
    cli("rtg", "--config", "rtg.cfg", "--rounds", 1, "--ratings", "1500,1600", "--out", "two")
    assert [player.rating for player in read("two/event-000001.trf").players] == [1600, 1500]


@pytest.mark.parametrize(
    ("flags", "code", "words"),
    [
        ("--players 4 --rounds 4", 2, "at most 3 rounds"),
        ("--players 1", 2, "at least 2"),
        ("--players 9-5", 2, "backwards"),
        ("--players many", 2, "not a number"),
        ("--players 10000", 4, "9,999"),
        ("--rounds 1000", 4, "999"),
        ("--draws 30", 2, "2%"),
        ("--draws nan", 2, "not from 0 to 1"),
        ("--half-byes 0.5 --zero-byes 50%", 2, "nobody to pair"),
        ("--system berger --players 10 --rounds 5", 2, "has 9 rounds"),
        ("--system berger --half-byes 2%", 2, "no half byes"),
        ("--system team-swiss --dialect bbp", 2, "team event"),
        ("--system nonsense", 2, "no system"),
        ("--baku --scoring 3,1,0", 2, "two draws"),
        ("--baku --dialect trf16", 2, "cannot hold"),
        ("--ratings 2000,1900 --players 6", 2, "one for each"),
        ("--tiebreaks BUCH", 2, "BUCH"),
        ("--system team-swiss --players 1000", 4, "999"),
        ("--config missing.cfg", 5, "missing.cfg"),
    ],
)
def test_bad_settings_are_refused_before_anything_is_written(cli, tmp_path, flags, code, words):
    outcome = cli("rtg", *flags.split())
    assert (outcome.code, outcome.out) == (code, "")
    assert words in " ".join(outcome.err.split())
    assert not list(tmp_path.iterdir())
