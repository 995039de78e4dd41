import csv
import io
import json
from dataclasses import replace

import jsonschema
import pytest

from trfkit import json_schema, render, standings_of
from trfkit.trf import read, write


@pytest.fixture
def six(fixtures):
    return fixtures / "standings" / "six.trf"


@pytest.fixture
def club(six, tmp_path):
    """The six, ranked 1, 2, 6, 3, 4, 5, with names, ages and sexes, in an event of 2026."""
    facts = [
        ("<script>alert(1)</script>", "1976/12/31", "m"),
        ("=1+1", "1977/01/01", "w"),
        ("A name that is far too long, Anna", "2014/01/01", "w"),
        ("Dahl, Dag", "2013/12/31", "m"),
        ("Eng, Eva", "2015", "w"),
        ("Falk, Finn", "", ""),
    ]
    event = read(six)
    players = (
        replace(player, name=name, birth_date=born, sex=sex)
        for player, (name, born, sex) in zip(event.players, facts)
    )
    write(replace(event, players=tuple(players)), tmp_path / "club.trf")
    return tmp_path / "club.trf"


def rows_of(outcome):
    assert outcome.code == 0, outcome.err
    return list(csv.DictReader(io.StringIO(outcome.out)))


def test_csv_has_a_column_for_each_descriptor_as_given(cli, six):
    listed = "bh/C1,SB,ARO/M2"
    rows = rows_of(
        cli("standings", six, "--tiebreaks", listed, "--edition", 2024, "--format", "csv")
    )
    assert list(rows[2].items()) == [
        *{"rank": "3", "no": "6", "name": "Player, N06", "rating": "1700", "PTS": "2.5"}.items(),
        *{"bh/C1": "4.5", "SB": "3.75", "ARO/M2": "-"}.items(),
    ]


def test_the_crosstable_has_every_game(cli, six):
    row = rows_of(cli("standings", six, "--crosstable", "--format", "csv"))[2]
    assert [row[f"R{round}"] for round in (1, 2, 3, 4)] == ["3b=", "U", "5w1", "2w-"]


def test_a_round_robin_is_shown_as_a_grid(cli, fixtures):
    path = fixtures / "standings" / "round-robin.trf"
    shown = cli("standings", path, "--crosstable", "--tiebreaks", "TPN").out
    assert "6 4 5 8 3 1 7 2" in shown
    assert "Player, N06  x 0 = 0 + + 1 1" in shown


@pytest.mark.parametrize("name", ["forfeits", "teams", "three-points"])
def test_a_table_fits_80_columns_and_loses_no_tiebreak(cli, fixtures, name):
    listed = "BH/C1/P,BH/M2,AOB/F,SB/C1,ARO/C1/U1400,APPO/U1400,PS,KS/L+1,DE,OCUM"
    path = fixtures / "standings" / f"{name}.trf"
    lines = cli("standings", path, "--crosstable", "--tiebreaks", listed).out.splitlines()
    assert max(map(len, lines)) <= 80
    headings = {word for line in lines if line.startswith("Rank") for word in line.split()}
    assert headings >= {*listed.split(","), "R1", "R6"}


@pytest.mark.parametrize(
    ("category", "numbers"),
    [
        ("U1996", [6, 4, 5]),
        ("O1996", [1, 2, 3]),
        ("1850-1996", [3, 4, 5]),
        ("unrated", []),
        ("U12", [3, 5]),
        ("S50", [1]),
        ("women", [2, 3, 5]),
        ("U14+boys", [4]),
    ],
)
def test_prize_lists(cli, club, category, numbers):
    rows = rows_of(cli("standings", club, "--category", category, "--format", "csv"))
    assert [(int(row["place"]), int(row["no"])) for row in rows] == [*enumerate(numbers, 1)]


def test_a_prize_list_can_be_cut_and_warns_of_missing_facts(cli, club):
    outcome = cli("standings", club, "--category", "U14,all", "--top", 1, "--format", "csv")
    assert [(row["category"], row["no"]) for row in rows_of(outcome)] == [
        ("U14", "3"),
        ("all", "1"),
    ]
    assert "year of birth is not given: 6" in " ".join(outcome.err.split())


@pytest.mark.parametrize("name", ["six", "teams", "three-points"])
@pytest.mark.parametrize("flags", [[], ["--crosstable", "--category", "U2000", "--round", 2]])
def test_json_follows_its_schema(cli, fixtures, name, flags):
    path = fixtures / "standings" / f"{name}.trf"
    answer = json.loads(
        cli("standings", path, "--format", "json", "--tiebreaks", "ARO", *flags).out
    )
    schema = json_schema("standings")
    jsonschema.validate(answer, schema)
    assert answer["standings"][0]["rank"] == 1


def test_names_stay_text(cli, club):
    assert rows_of(cli("standings", club, "--format", "csv"))[1]["name"] == "'=1+1"
    page = cli("standings", club, "--format", "html", "--crosstable", "--category", "men").out
    assert "&lt;script&gt;" in page
    assert "<script" not in page


@pytest.mark.parametrize(
    ("flags", "code", "words"),
    [
        (["--tiebreaks", "BUCHOLZ"], 2, "Did you mean BH?"),
        (["--edition", "2020"], 2, "2020"),
        (["--category", "tall"], 2, "U1800"),
        (["--round", 5], 3, "last round paired is 4"),
        (["--tiebreaks", "BH," * 201], 4, "limit"),
    ],
)
def test_refusals(cli, six, flags, code, words):
    outcome = cli("standings", six, *flags)
    assert (outcome.code, outcome.out) == (code, "")
    assert words in outcome.err


def test_a_misspelt_list_in_the_file_is_invalid_input_unless_replaced(cli, six):
    text = six.read_text().replace("BH/C1", "BHC1")
    outcome = cli("standings", "-", stdin=text)
    assert outcome.code == 3
    assert "Did you mean BH/C1?" in outcome.err
    assert cli("standings", "-", "--tiebreaks", "BH/C1", stdin=text).code == 0


def test_check_catches_two_swapped_ranks(cli, fixtures, tmp_path):
    event = read(fixtures / "standings" / "round-robin.trf")
    first, second, *rest = event.players
    swapped = replace(first, rank=second.rank), replace(second, rank=first.rank)
    write(replace(event, players=(*swapped, *rest)), tmp_path / "swapped.trf")

    def misplaced(path):
        findings = json.loads(cli("check", path, "--format", "json").out.splitlines()[0])[
            "findings"
        ]
        return sorted(found["players"] for found in findings if found["kind"] == "standings")

    assert misplaced(event.file) == []
    assert misplaced(tmp_path / "swapped.trf") == [[1], [2]]


def test_top_alone_shortens_the_overall_list(cli, club):
    rows = rows_of(cli("standings", club, "--top", 2, "--format", "csv"))
    assert [row["no"] for row in rows] == ["1", "2"]


def test_each_quad_has_its_own_list(cli, club, tmp_path):
    entries = "Name,Rating\n" + "".join(f"P{n},{2000 - n}\n" for n in range(13))
    file = tmp_path / "quads.trf"
    cli("event", "new", file, "-", "--system", "quads", stdin=entries)
    cli("event", "pair", file)  # 1-4 2-3, 5-8 6-7, and 9-11 12-10 with the bye for 13
    cli("event", "result", file, *["1", "0-1", "2", "=", "3", "=", "4", "1-0", "5", "=", "6", "="])
    rows = rows_of(cli("standings", file, "--category", "quads", "--top", 1, "--format", "csv"))
    assert [(row["category"], row["no"]) for row in rows] == [
        ("Quad 1", "4"),
        ("Quad 2", "6"),
        ("Swiss", "13"),
    ]
    assert cli("standings", club, "--category", "quads").code == 2


@pytest.mark.parametrize("format", ["table", "csv", "json", "html"])
def test_the_command_and_the_library_agree(cli, club, format):
    result = standings_of(read(club), "ARO,OTHER_BLITZ", categories="U14,women", top=2, round=3)
    flags = ["--tiebreaks", "ARO,OTHER_BLITZ", "--category", "U14,women", "--top", 2, "--round", 3]
    outcome = cli("standings", club, *flags, "--crosstable", "--format", format)
    assert outcome.out.strip() == render(result, format, crosstable=True).strip()
    assert [found.rule for found in result.findings] == ["own-tiebreak", "prize-data", "prize-data"]
    assert all(found.message in " ".join(outcome.err.split()) for found in result.findings)
