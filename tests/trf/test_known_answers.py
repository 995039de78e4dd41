"""The files whose answers are known: the cases, and the real files of the corpus."""

import csv
import json
from pathlib import Path

import pytest

from trfkit.trf import dumps, read

CASES = Path(__file__).parents[2] / "fixtures" / "cases"


def index_of(folder):
    with open(folder / "index.tsv", encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream, delimiter="\t", quoting=csv.QUOTE_NONE))


def next_round(cli, path, edition):
    outcome = cli("pair", path, "--system", f"dutch-{edition}", "--format", "pairs")
    if outcome.code:
        return "no-pairing" if outcome.code == 1 else f"error {outcome.code}: {outcome.err}"
    return " ".join(line.replace(" ", "-") for line in outcome.out.splitlines()[1:])


def checked(cli, path, edition):
    return json.loads(cli("check", path, "--system", f"dutch-{edition}", "--format", "json").out)


@pytest.mark.parametrize("case", index_of(CASES), ids=lambda case: case["file"])
def test_case(cli, case):
    path, expected = CASES / case["file"], case["expected"]
    if case["command"] == "check":
        report = checked(cli, path, case["edition"])
        when_clean = "conforms" if read(path).rounds_paired else "unchecked"
        assert report["status"] == (when_clean if expected == "clean" else "differs")
        assert (",".join(map(str, report["differing_rounds"])) or "clean") == expected
    elif expected.startswith("error: "):
        answer = " ".join(next_round(cli, path, case["edition"]).split())
        gist = expected.removeprefix("error: ").removeprefix("all the rounds ")
        assert answer.startswith("error 3") and gist in answer
    else:
        assert next_round(cli, path, case["edition"]) == expected


@pytest.mark.corpus
@pytest.mark.parametrize("edition", [2017, 2026])
def test_real_files(cli, corpus, edition):
    wrong = {}
    for row in index_of(corpus("real")):
        path, differs, coming = (
            corpus("real") / row["file"],
            *(row[f"{column}_{edition}"] for column in ("differs", "next")),
        )
        report = checked(cli, path, edition)
        if "CONTRADICTS" in row["quirks"]:
            assert report["status"] == "invalid"
            assert "6 and 21 both have White in round 2" in report["findings"][0]["message"]
            continue
        assert dumps(read(path)) == path.read_bytes()
        found = ",".join(map(str, report["differing_rounds"])) or "-"
        if report["status"] == "invalid" or (differs != "n/a" and found != differs):
            wrong[row["file"]] = report["status"], found
        if coming not in ("-", "n/a") and (boards := next_round(cli, path, edition)) != coming:
            wrong[row["file"]] = boards
    assert wrong == {}
