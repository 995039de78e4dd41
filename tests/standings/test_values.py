"""Tie-break values and ranks against tables that Gacrux computed or that FIDE published."""

import csv
from fractions import Fraction

import pytest

from trfkit.model.player import Player
from trfkit.model.result import BLACK, WHITE, Cell, Result
from trfkit.model.team import Team, TeamByes
from trfkit.model.tournament import RequestedBye, Tournament
from trfkit.standings.ranking import standings, with_ranks
from trfkit.standings.stated_ranks import rank_findings
from trfkit.trf import read

TOLERANCES = {"AOB": Fraction(5, 1000), "AOB/F": Fraction(5, 1000), "SSSC": Fraction(5, 100)}


def rows_of(path):
    with path.open(newline="") as stream:
        return list(csv.DictReader(stream, delimiter="\t"))


def computed(event, columns, edition):
    """Each column's values by starting number."""
    listed = [name for name in columns if name != "ADJ" and not name.startswith("rank:")]
    table = standings(event, ["PTS", *listed], edition=edition)
    found = {
        name: {row.entrant.number: row.values[at] for row in table.rows}
        for at, name in enumerate(listed, 1)
    }
    found["ADJ"] = {no: Fraction(score, 100) for no, score in table.ledger.adjusted.items()}
    for name in columns:
        if name.startswith("rank:"):
            rows = standings(event, name.removeprefix("rank:"), edition=edition).rows
            found[name] = {row.entrant.number: row.rank for row in rows}
    return found


def compare(event, path, edition):
    """The number of cells in a table, once all of them have been found right."""
    rows = rows_of(path)
    key, *columns = rows[0]
    found = computed(event, columns, edition)
    for row in rows:
        for name in columns:
            value, place = found[name][int(row[key])], f"{path.name}: {name} of {row[key]}"
            if row[name] == "-" or value is None:
                assert (value, row[name]) == (None, "-"), place
            else:
                assert abs(value - Fraction(row[name])) <= TOLERANCES.get(name, 0), place
    return len(rows) * len(columns)


def compare_folder(folder):
    cells = 0
    for path in sorted(folder.glob("*.tsv")):
        name, kind = path.stem.split(".")
        if (folder / f"{name}.trf").exists():
            cells += compare(read(folder / f"{name}.trf"), path, 2026 if kind == "2026" else 2024)
    return cells


@pytest.mark.article(
    "C.07 7.1",
    "C.07 7.2",
    "C.07 7.3",
    "C.07 7.4",
    "C.07 7.5",
    "C.07 7.6",
    "C.07 8.1",
    "C.07 8.2",
    "C.07 8.3",
    "C.07 9.1",
    "C.07 9.2",
    "C.07 10",
    "C.07 10.1",
    "C.07 10.2",
    "C.07 10.3",
    "C.07 10.4",
    "C.07 10.5",
    "C.07 10.6",
    "C.07 14.1",
    "C.07 14.2",
    "C.07 14.3",
    "C.07 14.4",
    "C.07 14.5",
    "C.07 15.1",
    "C.07 16.1",
    "C.07 16.2",
    "C.07 16.3",
    "C.07 16.4",
    "C.07 16.5",
)
def test_every_cell_of_the_fixtures(fixtures):
    assert compare_folder(fixtures / "standings") > 1500


@pytest.mark.corpus
@pytest.mark.parametrize("part", ["worked", "published", "generated"])
def test_every_cell_of_the_corpus(corpus, part):
    """The disputed cells too: on those trfkit takes the stored reading."""
    assert compare_folder(corpus("tiebreaks") / part) > 700


@pytest.mark.corpus
def test_the_ranks_of_the_corpus_are_accepted_and_written_again(corpus):
    paths = sorted((corpus("tiebreaks") / "generated").glob("*.trf"))
    assert len(paths) == 60
    for event in map(read, paths):
        assert rank_findings(event) == []
        assert with_ranks(event) == event


def event_of_matches(rows, boards=4):
    """A team event with these match results. Which board scored what is made up."""
    matches = {(int(row["team"]), int(row["round"])): row for row in rows}
    teams, rounds = max(matches)
    byes = {"PAB": Result.PAIRING_BYE, "HPB": Result.HALF_BYE, "ZPB": Result.ZERO_BYE}

    def cell(team, round, board):
        row = matches[team, round]
        if row["kind"] in byes:
            return Cell(0, None, byes[row["kind"]])
        rival = int(row["opponent"])
        opponent = (rival - 1) * boards + board + 1
        first_white = row["colour"] == "w" if row["colour"] != "-" else team < rival
        colour = WHITE if first_white == (board % 2 == 0) else BLACK
        if row["kind"] != "played":
            return Cell(opponent, colour, Result("+" if row["kind"] == "forfeit-win" else "-"))
        halves = int(2 * float(row["GP"])) - 2 * (board if team < rival else boards - 1 - board)
        return Cell(opponent, colour, Result("0=1"[max(0, min(2, halves))]))

    def having(kind):
        return [(round, team) for (team, round), row in matches.items() if row["kind"] == kind]

    allocated, bye = dict(having("PAB")), next(row for row in rows if row["kind"] == "PAB")
    return Tournament(
        tuple(
            Player(
                (team - 1) * boards + board + 1,
                cells=tuple(cell(team, round, board) for round in range(1, rounds + 1)),
            )
            for team in range(1, teams + 1)
            for board in range(boards)
        ),
        code="FIDE_TEAM",
        total_rounds=rounds,
        teams=tuple(
            Team(team, members=tuple(range((team - 1) * boards + 1, team * boards + 1)))
            for team in range(1, teams + 1)
        ),
        team_byes=TeamByes(
            *(int(100 * float(bye[score])) for score in ("MP", "GP")),
            tuple(allocated.get(round, 0) for round in range(1, rounds + 1)),
        ),
        requested_byes=tuple(
            RequestedBye(*when, byes[kind]) for kind in ("HPB", "ZPB") for when in having(kind)
        ),
    )


@pytest.mark.corpus
def test_the_published_team_exercises(corpus):
    folder = corpus("tiebreaks") / "published"
    event = event_of_matches(rows_of(folder / "exercises-teams.matches.tsv"))
    assert compare(event, folder / "exercises-teams.published.tsv", 2024) == 14 * 11
