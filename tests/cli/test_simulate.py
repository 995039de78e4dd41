import csv
import json
from collections import Counter
from statistics import fmean, pstdev

import jsonschema
import pytest

from trfkit import json_schema, render
from trfkit.api.simulate import simulate as simulate_from_python

POINTS = {"1": 1, "=": 0.5, "0": 0, "U": 1}


def simulate(cli, *flags):
    outcome = cli("simulate", "--seed", 1, "--jobs", 1, "--format", "json", *flags)
    assert outcome.code == 0, outcome.err
    return json.loads(outcome.out)


def spread(values):
    return pytest.approx(
        {"min": min(values), "max": max(values), "mean": fmean(values), "sd": pstdev(values)}
    )


def recount(file):
    """From the columns of the file, with nothing of trfkit's."""
    lines = {int(line[4:8]): line for line in file.read_text().splitlines() if line[:3] == "001"}
    opponents = {
        no: [int(line[at : at + 4]) for at in range(91, len(line), 10)]
        for no, line in lines.items()
    }
    colours = {no: line[96::10] for no, line in lines.items()}
    results = {no: line[98::10] for no, line in lines.items()}

    def score(no, rounds):
        return sum(POINTS[result] for result in results[no][:rounds])

    gaps = [
        abs(score(no, past) - score(other, past))
        for no in lines
        for past, other in enumerate(opponents[no])
        if other
    ]
    totals = [score(no, None) for no in lines]
    ranking = [
        (int(line[85:89]), line[14:47].strip(), *map(results[no].count, "1=0"), colours[no])
        for no, line in lines.items()
    ]
    return sorted(ranking), {
        "players": len(lines),
        "rounds": len(results[1]),
        "max_meetings": max(max(Counter(filter(None, o)).values()) for o in opponents.values()),
        "colour_difference": spread([abs(c.count("b") - c.count("w")) for c in colours.values()]),
        "score_difference": spread(gaps),
        "byes": spread([own.count("U") for own in results.values()]),
        "never_lost": sum("0" not in own for own in results.values()),
        "won_every_game": sum(set(own) <= set("1U") for own in results.values()),
        "floats": pytest.approx(fmean(gap > 0 for gap in gaps)),
        "sole_winner": totals.count(max(totals)) == 1,
    }


@pytest.mark.parametrize(
    ("flags", "rounds"),
    [
        ("--players 10,50,100 --runs 3", [4] * 3 + [6] * 3 + [7] * 3),
        ("--players 7,16 --runs 2 --system monrad", [3, 3, 4, 4]),
    ],
)
def test_the_statistics_equal_a_recount_of_the_saved_events(cli, tmp_path, flags, rounds):
    report = simulate(cli, *flags.split(), "--out", tmp_path)
    schema = json_schema("simulate")
    jsonschema.validate(report, schema)
    assert json.loads((tmp_path / "report.json").read_text()) == report
    assert [run["rounds"] for run in report["runs"]] == rounds
    for run in report["runs"]:
        ranking, counts = recount(tmp_path / run["file"])
        assert {key: run[key] for key in counts} == counts
        keys = "rank", "name", "wins", "draws", "losses", "colours"
        assert [tuple(map(row.get, keys)) for row in run["ranking"]] == ranking
        assert [row["rank"] for row in run["ranking"]] == list(range(1, run["players"] + 1))
    assert cli("check", tmp_path, "--jobs", 1).code == 0


def test_systems_and_round_counts_stand_side_by_side(cli):
    report = simulate(cli, "--players", 8, "--rounds", "3,4", "--system", "dutch,berger,monrad")
    assert [(each["system"], each["rounds"]) for each in report["summaries"]] == [
        *(("dutch-2026", 3), ("dutch-2026", 4), ("berger", 7), ("monrad", 3), ("monrad", 4))
    ]


def test_teams_are_measured_as_teams(cli):
    (run,) = simulate(cli, "--players", 5, "--runs", 1, "--system", "team-swiss")["runs"]
    assert (run["players"], run["byes"]["mean"], len(run["ranking"])) == (5, 0.6, 5)


def test_with_even_results_the_ranking_does_not_follow_the_ratings(cli):
    def correlation(results):
        report = simulate(cli, "--players", 8, "--runs", 60, "--results", results)
        return report["summaries"][0]["rank_correlation"]

    assert correlation("even")["low"] < 0 < correlation("even")["high"]
    assert correlation("ratings")["low"] > 0.5


def test_findings_come_from_the_data(cli):
    drawn = simulate(cli, "--players", 8, "--results", "even", "--draws", 1)["findings"][0]
    decisive = simulate(cli, "--players", 8, "--results", "no-draws", "--system", "monrad")
    assert "led alone on points in 0 of 3 runs" in drawn
    assert "led alone on points in 3 of 3 runs" in decisive["findings"][0]


def test_csv_has_a_row_for_each_run_and_text_fits_the_terminal(cli):
    flags = "simulate", "--players", "6,9", "--seed", 1, "--system", "dutch,monrad"
    rows = list(csv.DictReader(cli(*flags, "--format", "csv").out.splitlines()))
    assert [row["byes_max"] for row in rows] == ["0"] * 6 + ["1"] * 6
    assert max(map(len, cli(*flags).out.splitlines())) <= 80


def test_an_earlier_study_is_not_overwritten(cli, tmp_path):
    (tmp_path / "report.txt").write_text("mine")
    assert cli("simulate", "--players", 4, "--out", tmp_path).code == 2
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]
    assert cli("simulate", "--players", 4, "--out", tmp_path, "--force").code == 0


@pytest.mark.parametrize(
    ("flags", "code"),
    [("--players 4 --rounds 4", 2), ("--players ten", 2), ("--players 1", 2), ("--runs 99999", 4)],
)
def test_bad_settings_are_refused(cli, flags, code):
    assert cli("simulate", *flags.split()).code == code


def test_the_page_is_self_contained_and_its_graphs_load(cli, tmp_path, browser_page):
    cli("simulate", "--players", "6,9", "--seed", 1, "--format", "html", "--out", tmp_path)
    requests = []
    browser_page.on("request", lambda request: requests.append(request.url))
    browser_page.set_viewport_size({"width": 400, "height": 800})
    browser_page.goto((tmp_path / "report.html").as_uri())
    assert len([url for url in requests if not url.startswith("data:")]) == 1
    widths = browser_page.evaluate("[...document.images].map(image => image.naturalWidth)")
    assert len(widths) == 4 and min(widths) > 500
    assert browser_page.evaluate("document.documentElement.scrollWidth") <= 400
    browser_page.get_by_text("dutch-2026 9x4, run 2").click()
    assert browser_page.locator("details[open] tbody tr").count() == 9


def test_the_command_and_the_library_give_the_same_study(cli):
    printed = cli("simulate", "--players", 8, "--forfeits", "10%", "--seed", 4, "--jobs", 1).out
    assert render(simulate_from_python([8], forfeits=0.1, seed=4, jobs=1)) == printed.rstrip()
