import csv
import pickle
from dataclasses import replace
from random import Random

import pytest

from scripts.planted_faults import Round, cut_after, with_boards
from tests.explain.facts import EDITIONS, event_of, generated
from trfkit.checker.event_check import check
from trfkit.model.errors import InvalidInputError
from trfkit.model.result import BLACK, WHITE, Board, Cell, Result
from trfkit.model.tournament import Correction, Forbidden
from trfkit.pairing import registry
from trfkit.pairing.system import System
from trfkit.trf import read

REMATCH = ("1>3 4<2", "3>1 2>4")


@pytest.fixture
def club(fixtures):
    return read(fixtures / "explain/club.trf")


def only_by_2017():
    for seed in range(50):
        event = replace(generated("dutch-2017", seed), description="", code="", start_date="")
        event = replace(event, end_date="", round_dates=())
        rounds = check(event, "dutch-2026").differing_rounds
        if rounds and event.rounds_paired not in rounds:
            return event, rounds
    raise AssertionError("no event tells the editions apart")


def test_an_event_that_follows_the_rules(club):
    report = check(club)
    assert (report.status, report.system, report.rounds_checked) == ("conforms", "dutch-2026", 5)
    assert (report.findings, report.exit_code) == ([], 0)


def test_an_event_without_a_round_is_unchecked():
    report = check(event_of(6, tiebreaks=("PTS",)))
    assert (report.status, report.standings, report.exit_code) == ("unchecked", "unchecked", 0)
    assert [problem.rule for problem in report.problems] == ["no-rounds"]


def test_only_the_boards_that_differ_are_kept(fixtures):
    report = pickle.loads(pickle.dumps(check(read(fixtures / "explain/mispaired.trf"))))
    (difference,) = report.differences
    assert set(difference.recorded) == {Board(10, 3), Board(7, 6)}
    assert difference.prescribed == (Board(7, 3), Board(10, 6))
    assert (report.differing_rounds, report.exit_code) == ([5], 1)
    assert report.names[10] == "Jung, Jana"


def test_one_round(fixtures):
    event = read(fixtures / "explain/mispaired.trf")
    assert [check(event, round=round).status for round in (4, 5)] == ["conforms", "differs"]
    assert check(event, round=4).rounds_checked == 1
    with pytest.raises(InvalidInputError, match="ends with round 5"):
        check(event, round=6)


def test_without_diagnosis_only_broken_rules_are_named(fixtures):
    report = check(read(fixtures / "explain/corrected.trf"), diagnose=False)
    assert (report.differing_rounds, report.findings, report.causes) == ([3, 4, 5], [], ())
    assert {f.rule for f in check(event_of(4, *REMATCH), diagnose=False).findings} == {"C1"}


def test_a_forfeit_without_colours_is_compared_by_its_pair_alone():
    forfeit = {2: Cell(4, None, Result.FORFEIT_WIN), 4: Cell(2, None, Result.FORFEIT_LOSS)}
    assert check(event_of(4, "1>3").with_cells(1, forfeit)).status == "conforms"
    assert check(event_of(4, "1>3 2+4")).status == "differs"


def test_a_round_in_play_is_checked_and_an_earlier_gap_is_pointed_out():
    waiting = {1: Cell(3, WHITE, Result.BLANK), 3: Cell(1, BLACK, Result.BLANK)}
    assert check(event_of(4, "4<2").with_cells(1, waiting)).status == "conforms"
    report = check(event_of(4, "4<2", "1>2 4>3").with_cells(1, waiting))
    assert [(each.rule, each.round) for each in report.warnings] == [("missing-result", 1)]


def test_a_recorded_round_without_a_legal_pairing_differs():
    report = check(event_of(2, "1>2", "2>1"))
    assert report.differing_rounds == [2]
    assert "No legal pairing exists" in report.findings[0].message
    assert report.differences[0].recorded == (Board(2, 1),)


def test_a_system_cannot_vouch_for_itself(monkeypatch):
    class Stubborn(System):
        name = "stubborn"

        def pair(self, position):
            return [Board(1, 2)]

    monkeypatch.setitem(registry._registered, "stubborn", Stubborn())
    assert [f.rule for f in check(event_of(2, "1>2", "1>2"), "stubborn").findings] == ["C1"]


def test_a_noted_correction_is_replayed_on_the_old_result(fixtures):
    event = read(fixtures / "explain/corrected.trf")
    fixes = Correction(2, 3, Result.LOSS, 5), Correction(2, 6, Result.WIN, 5)
    assert check(replace(event, corrections=fixes)).status == "conforms"
    assert check(replace(event, corrections=fixes), round=4).status == "conforms"


def test_either_edition_conforms_only_if_nothing_names_one():
    event, rounds = only_by_2017()
    for report in check(event), check(event, round=rounds[0]):
        assert (report.status, report.system) == ("conforms", "dutch-2017")
    for report in check(event, "dutch"), check(replace(event, start_date="2026/03/01")):
        assert (report.differing_rounds, report.system) == (rounds, "dutch-2026")


def test_a_fault_in_an_undated_event_of_2017_points_to_that_edition():
    event, _ = only_by_2017()
    round = event.rounds_paired
    white = next(p for p in event.players if p.cell(round).colour is WHITE)
    cell, black = white.cell(round), event.by_number[white.cell(round).opponent]
    turned = {white.number: cell._replace(colour=BLACK)}
    turned[black.number] = black.cell(round)._replace(colour=WHITE)
    faulty = event.with_cells(round, turned)
    assert check(faulty).system == "dutch-2026"
    assert [warning.rule for warning in check(faulty).warnings] == ["edition"]


@pytest.mark.parametrize("rest", ["", "1Z", "1U", "1H"])
def test_whoever_has_no_opponent_in_a_round_robin_rests(rest):
    assert check(event_of(5, f"2>5 3>4 {rest}"), "berger").status == "conforms"


def test_a_round_robin_conforms_without_the_games_of_a_player_who_left():
    assert check(event_of(4, "1>4 2>3", "1>2 3Z 4Z", "3>1"), "berger").status == "conforms"


def test_us_chess_faults_only_a_broken_rule():
    chosen, rematch = (check(event_of(4, *r), "us-chess") for r in (["1>4 3<2"], REMATCH))
    assert (chosen.status, chosen.differing_rounds, chosen.exit_code) == ("conforms", [], 0)
    assert [finding.kind for finding in chosen.findings] == ["discretion"]
    assert (rematch.status, rematch.findings[0].kind) == ("differs", "illegal")


@pytest.mark.parametrize(
    ("code", "warned"),
    [("CUSTOM_SWISS", ["C1"] * 2), ("CUSTOM_DOUBLESWISS", []), ("CUSTOM_KNOCKOUT", [])],
)
def test_a_rematch_under_a_system_that_trfkit_lacks_is_at_most_a_warning(code, warned):
    report = check(event_of(4, *REMATCH, code=code))
    assert (report.status, report.system, report.exit_code) == ("unchecked", None, 0)
    assert [warning.rule for warning in report.warnings] == warned
    assert code in report.problems[0].message


def test_an_unknown_system_is_not_held_to_dutch_rules_but_to_its_own_file():
    event = event_of(4, "1>2 3>4", "1>4 3>2", "1>3 2>4", code="CUSTOM_KNOCKOUT")
    assert (check(event).status, check(event).warnings) == ("unchecked", ())
    (warning,) = check(replace(event, forbidden=(Forbidden((1, 2)),))).warnings
    assert (warning.rule, warning.round) == ("forbidden-pair", 1)


def test_a_team_event_is_unchecked_under_a_system_for_individuals(fixtures):
    event = replace(read(fixtures / "systems" / "team-swiss.trf"), tiebreaks=("PTS",))
    report = check(event, "dutch-2026")
    assert (report.status, report.standings, report.exit_code) == ("unchecked", "unchecked", 0)


def test_ranks_are_reported_apart_and_only_with_a_tie_break_list(club):
    first, last = club.players[1], club.players[11]
    swapped = {2: replace(first, rank=last.rank), 12: replace(last, rank=first.rank)}
    wrong = replace(club, players=tuple(swapped.get(p.number, p) for p in club.players))
    assert (check(wrong).status, check(wrong).standings) == ("conforms", "unchecked")
    assert check(replace(club, tiebreaks=("PTS",))).standings == "conforms"
    report = check(replace(wrong, tiebreaks=("PTS",)))
    assert (report.status, report.standings, report.differing_rounds) == ("differs", "differs", [])
    assert {no for finding in report.findings for no in finding.players} == {2, 12}


@pytest.mark.corpus
def test_every_undated_club_event_of_2017_conforms(corpus):
    for file in sorted(corpus("dutch-2017-club").glob("*.trf")):
        assert check(read(file)).status == "conforms", file


@pytest.mark.corpus
@pytest.mark.parametrize("system", EDITIONS)
def test_a_change_in_the_last_round_is_found_in_exactly_that_round(system, corpus):
    rng = Random(1)
    for file in sorted(corpus(f"{system}-club").glob("*.trf"))[:40]:
        event = read(file)
        last = Round(cut_after(event, event.rounds_paired), system)
        (a, b), (c, d) = rng.sample([board for board in last.boards if board.black], 2)
        for boards in [Board(b, a)], [Board(a, d), Board(c, b)]:
            report = check(with_boards(event, last.number, boards), system)
            assert (report.differing_rounds, report.exit_code) == ([last.number], 1)


@pytest.mark.corpus
def test_real_files_differ_where_their_index_says_and_every_difference_has_a_verdict(corpus):
    with open(corpus("real") / "index.tsv", encoding="utf-8") as index:
        rows = list(csv.DictReader(index, delimiter="\t", quoting=csv.QUOTE_NONE))
    for row in rows:
        if "CONTRADICTS" in row["quirks"] or row["differs_2026"] == "n/a":
            continue
        for year in 2017, 2026:
            report = check(read(corpus("real") / row["file"]), f"dutch-{year}")
            found = ",".join(map(str, report.differing_rounds)) or "-"
            assert found == row[f"differs_{year}"], row["file"]
            assert all(difference.verdicts for difference in report.differences)


@pytest.mark.parametrize(("stated", "status"), [(9900, "differs"), (1150, "conforms")])
def test_a_teams_total_that_no_scoring_could_give_is_a_finding(stated, status):
    event = generated("team-swiss", 2, (8, 8), (4, 4))
    first, *others = event.teams
    report = check(replace(event, teams=(replace(first, match_points=stated), *others)))
    found = report.findings if status == "differs" else report.warnings
    assert (report.status, [finding.rule for finding in found]) == (status, ["team-total"])
