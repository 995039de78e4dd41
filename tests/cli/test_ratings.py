"""`ratings`, `norms`, `prizes` and the other tables of `standings`: as commands and as pages."""

import csv
import io
import json
import pickle
from dataclasses import replace

import jsonschema
import pytest

import trfkit
from tests.ratings.events import event_around
from tests.ratings.test_norms import JUST_ENOUGH


@pytest.fixture
def norm_file(tmp_path):
    event = event_around(JUST_ENOUGH.replace("2400/IM/GER", "2420/IM/GER").replace("2220", "0"))
    first, *rest = event.players
    players = replace(first, name="<b>Brightwell-Fotheringay, Ann", club="Vik"), *rest
    trfkit.write(replace(event, players=players, federation="FRA"), tmp_path / "norm.trf")
    return tmp_path / "norm.trf"


@pytest.fixture
def jobs(norm_file, fixtures):
    """For each schema, the arguments of a command and the same result from the library."""
    event, teams = trfkit.read(norm_file), fixtures / "standings" / "teams.trf"
    table, team_table = trfkit.standings_of(event), trfkit.standings_of(trfkit.read(teams))
    return {
        "ratings": (
            ["ratings", norm_file, "--k", 20, "--k", "1=40"],
            trfkit.ratings_of(event, k=20, k_by_player={1: 40}),
        ),
        "norms": (["norms", norm_file], trfkit.norms_of(event)),
        "prizes": (
            ["prizes", norm_file, "300,200", "O2450=12.50", "--share", "hort"],
            trfkit.prize_money(table, {"all": [300, 200], "O2450": ["12.50"]}, share="hort"),
        ),
        "team-totals": (
            ["standings", norm_file, "--team-totals", 2],
            trfkit.team_totals(table, 2),
        ),
        "board-prizes": (
            ["standings", teams, "--board-prizes", "points", "--top", 2],
            trfkit.board_prizes(team_table, "points", top=2),
        ),
    }


def test_the_command_and_the_library_agree_and_follow_the_schema(cli, jobs):
    for schema, (arguments, result) in jobs.items():
        for format in ["table", "html", "json"] + (["csv"] if schema != "norms" else []):
            outcome = cli(*arguments, "--format", format)
            assert (outcome.code, outcome.out.strip()) == (0, trfkit.render(result, format).strip())
            assert all(found.message in " ".join(outcome.err.split()) for found in result.findings)
        jsonschema.validate(json.loads(trfkit.render(result, "json")), trfkit.json_schema(schema))
        assert "<b>B" not in trfkit.render(result, "html")


def test_ratings_as_csv_and_game_by_game(cli, norm_file):
    def rows(*flags):
        return list(csv.DictReader(io.StringIO(cli("ratings", norm_file, *flags).out)))

    # Expected: 0.24 three times, 0.34, 0.36 and 0.50 three times, against 6 points.
    first = rows("--format", "csv")[0]
    assert [first[key] for key in ("no", "k", "k_from", "change")] == [
        "1",
        "20",
        "estimated",
        "61.60",
    ]
    games = rows("--format", "csv", "--player", "Ann", "--k", 10)
    assert [(game["change"], game["left_out"]) for game in games[-2:]] == [
        ("5.00", ""),
        ("", "unrated opponent"),
    ]
    assert "20*" in cli("ratings", norm_file, "--player", 1).out


def test_norms_never_says_that_a_result_is_one(cli, norm_file):
    answer = json.loads(cli("norms", norm_file, "--format", "json").out)
    first = answer["norms"][0]
    assert (first["no"], first["title"], first["met"]) == (1, "GM", True)
    page = cli("norms", norm_file, "--format", "html").out
    assert (page.count("(IT1)"), page.count("(IT3)")) == (4, 1)
    assert "is a norm" not in page


@pytest.mark.parametrize(
    "arguments",
    [
        ["ratings", "--k", "twenty"],
        ["ratings", "--k", "0"],
        ["norms", "--exempt", "yes"],
        ["prizes", "1,000"],
        ["prizes", "500", "300"],
        ["standings", "--by", "club"],
        ["standings", "--team-totals", 2, "--crosstable"],
        ["standings", "--board-prizes", "points"],
    ],
)
def test_refusals(cli, norm_file, arguments):
    outcome = cli(arguments[0], norm_file, *arguments[1:])
    assert (outcome.code, outcome.out) == (2, "")


def test_no_page_is_wider_than_a_phone_or_a_sheet(browser_page, jobs, fixtures):
    pages = [trfkit.render(result, "html") for _, result in jobs.values()]
    for name in "forfeits", "rr-withdrawal", "teams":
        table = trfkit.standings_of(trfkit.read(fixtures / "standings" / f"{name}.trf"))
        pages.append(trfkit.render(table, "html", crosstable=True))
    for media, width in ("screen", 375), ("print", 703):
        browser_page.emulate_media(media=media)
        browser_page.set_viewport_size({"width": width, "height": 800})
        for page in pages:
            browser_page.set_content(page)
            assert browser_page.evaluate("document.documentElement.scrollWidth") == width


def test_every_result_can_be_pickled(jobs):
    results = [result for _, result in jobs.values()]
    for result in *results, jobs["board-prizes"][1].standings:
        assert trfkit.render(pickle.loads(pickle.dumps(result))) == trfkit.render(result)


@pytest.mark.parametrize(
    ("arguments", "exemption"),
    [
        ("FILE", None),
        ("FILE --exempt", "1.4.3"),
        ("--exempt FILE", "1.4.3"),
        ("FILE --exempt 1.4.3(c)", "1.4.3c"),
        ("--exempt sub-zonal FILE", "1.4.3c"),
        ("FILE --exempt=A", "1.4.3a"),
        ("FILE --exempt national-team-championship", "1.4.3b"),
    ],
)
def test_an_exemption_as_people_write_it(cli, tmp_path, arguments, exemption):
    event = event_around(JUST_ENOUGH)
    at_home = tuple(replace(player, federation="FRA") for player in event.players)
    trfkit.write(replace(event, players=at_home, federation="FRA"), tmp_path / "home.trf")
    words = [tmp_path / "home.trf" if word == "FILE" else word for word in arguments.split()]
    norms = json.loads(cli("norms", *words, "--format", "json").out)["norms"]
    assert {norm["exemption"] for norm in norms if norm["met"]} == {exemption} - {None}
