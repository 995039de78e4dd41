"""The Double-Swiss: its matches in a file, and its pairs against enumeration."""

import csv
from dataclasses import replace
from itertools import groupby

import pytest

import trfkit
from tests.conftest import CORPUS
from tests.pairing import by_enumeration as literal
from tests.pairing.helpers import pair_or_none
from trfkit.api.reading import open_event
from trfkit.model.result import BLACK, WHITE, Cell, Result
from trfkit.model.tournament import Correction
from trfkit.pairing import registry
from trfkit.pairing.double_swiss.system import DOUBLE_SWISS, colours_had
from trfkit.pairing.replay import position_before

article = pytest.mark.article


def file_of(*rows, rounds=5, colour="W", code="FIDE_DOUBLESWISS", records=()):
    """A row has a player's matches: `4b:1=` is Black in game 1 against 4, won and then drawn."""
    lines = [f"142 {2 * rounds}", f"152 {colour}", f"192 {code}", *records]
    for number, row in enumerate(rows, 1):
        cells = ""
        for match in row.split():
            if len(match) == 1:
                cells += f"  0000 - {match}" * 2
            else:
                opponent, side, first, second = match[:-4], match[-4], match[-2], match[-1]
                cells += (
                    f"  {opponent:>4} {side} {first}  {opponent:>4} {literal.OTHER[side]} {second}"
                )
        lines.append(f"001 {number:4}      {f'Player {number}':33} 2000{'':37}{cells}")
    return "\n".join(lines) + "\n"


def event_of(*rows, **settings):
    return trfkit.loads(file_of(*rows, **settings))


def scores(event):
    return [float(card.score) for card in trfkit.cards_of(event)]


@literal.articles(
    "C.04.5",
    "1.2 1.5 1.6 C1 C2 C3 C4 C5 C6 C7 C8 3.3.2 3.4 3.5 3.6",
    "4.3.1 4.3.2 4.3.3 4.3.4 4.3.5",
)
def test_every_round_is_the_one_found_by_enumeration():
    compared = 0
    for seed in range(200):
        for history in literal.histories(f"double{seed}", DOUBLE_SWISS):
            boards = pair_or_none(DOUBLE_SWISS, history.position())
            found = None if boards is None else set(boards)
            assert found == literal.Double(history).boards(), (seed, history.round)
            compared += 1
    assert compared > 900


@article("C.04.5 4.1")
def test_the_worked_example_with_or_without_its_initial_colour(fixtures):
    event = trfkit.read(fixtures / "systems/double-swiss.trf")
    assert event.source.findings == ()
    for each in event, replace(event, initial_colour=None):
        assert trfkit.pair(each, round=1).boards == [(4, 1), (2, 5), (6, 3), (7, 0)]
        assert trfkit.pair(each, round=3).boards == [(7, 3), (1, 5), (2, 6), (4, 0)]
    report = trfkit.check(event)
    assert (report.status, report.rounds_checked) == ("conforms", 4)


@article("C.04.5 0", "C.04.5 1.6")
@pytest.mark.parametrize(
    ("own", "theirs", "met", "colours"),
    [("1=", "0=", True, [WHITE]), ("+0", "-1", True, [WHITE]), ("+-", "-+", True, []),
     ("++", "--", False, []), ("+-", "--", False, []), ("--", "--", False, [])],
)  # fmt: skip
def test_a_match_is_forfeited_only_if_a_player_forfeits_both_games(own, theirs, met, colours):
    view = DOUBLE_SWISS.entrants(event_of(f"2w:{own}", f"1b:{theirs}"))
    card = position_before(view, 2).cards[0]
    assert (bool(card.met), colours_had(card)) == (met, colours)


@article("C.04.5 1.4")
@pytest.mark.parametrize(
    ("record", "bye"),
    [
        ("", 1.5),
        ("162  P 1.0", 1),
        ("162  P 2.0", 2),
        ("162  W 3.0    D 1.0", 4),
        ("BBU  0.5", 0.5),
    ],
)
def test_a_bye_is_worth_a_win_and_a_draw_unless_a_record_says_otherwise(record, bye):
    event = event_of("2w:00", "1b:11", "U", records=[record])
    for each in event, *(trfkit.loads(trfkit.dumps(event, dialect)) for dialect in ("trf26", "xx")):
        assert scores(each)[2] == each.points()[3] / 100 == bye


def test_requested_byes_are_for_both_games():
    assert scores(event_of("2w:00", "1b:11", "H", "F", "Z")) == [0, 2, 1, 2, 0]


def test_a_file_that_does_not_say_is_a_double_swiss_when_told():
    event = event_of("2w:00", "1b:11", "U", code="CUSTOM_SWISS")
    assert trfkit.cards_of(event, "double-swiss")[2].score == 1.5
    declared = registry.declare(event, DOUBLE_SWISS)
    assert scores(declared)[2] == 1.5
    assert registry.declare(declared, registry.get("dutch")).scoring == event.scoring


def test_baku_gives_two_points_and_then_one():
    event = event_of(*[""] * 8, code="FIDE_DOUBLESWISS_BAKU")
    position = position_before(DOUBLE_SWISS.entrants(event), 1)
    assert [(s.points, s.first_round, s.last_round) for s in position.accelerations] == [
        (200, 1, 2),
        (100, 3, 3),
    ]
    assert trfkit.pair(event).boards == [(1, 3), (4, 2), (5, 7), (8, 6)]


def test_records_count_games_and_flags_count_matches():
    records = ["250       1.0   1   2    1    4", "260   3   4    1    2"]
    text = file_of("2w:10", "1b:01", "4w:10", "3b:01", "Z", "Z", records=records)
    view = DOUBLE_SWISS.entrants(trfkit.loads(text))
    assert [(span.first_round, span.last_round) for span in view.accelerations] == [(1, 1)]
    assert [(group.first_round, group.last_round) for group in view.forbidden] == [(2, 2)]
    assert trfkit.pair(open_event(text.encode(), rounds=2)).position.is_last_round


def test_a_match_is_not_over_before_its_second_game():
    half = {1: Cell(2, WHITE, Result.WIN), 2: Cell(1, BLACK, Result.LOSS)}
    with pytest.raises(trfkit.InvalidInputError, match="round 1 has no result"):
        trfkit.pair(event_of("", "", "Z", "Z").with_cells(1, half))


def test_rounds_are_replayed_on_the_results_that_were_known():
    rows = "3w:11 2b:== 4w:==", "4b:11 1w:== 3b:==", "1b:00 4w:== 2w:==", "2w:00 3b:== 1b:=="
    event = replace(event_of(*rows), corrections=(Correction(1, 1, Result.LOSS, 4),))
    before = [trfkit.cards_of(event, round=round)[0].score for round in (2, 3)]
    assert before == [1, 3]


@article("C.04.5 4.4")
@pytest.mark.parametrize(
    ("changed", "said"),
    [
        ({1: Cell(2, WHITE, Result.WIN), 2: Cell(1, BLACK, Result.LOSS)}, "White in both games"),
        ({3: Cell(0, None, Result.ZERO_BYE)}, "a bye for only one game"),
    ],
)
def test_an_irregular_match_is_a_warning(changed, said):
    event = event_of("2w:11", "1b:00", "U").with_cells(2, changed)
    (finding,) = trfkit.pair(event).findings
    assert said in finding.message and finding.round == 1


def test_two_opponents_in_one_match_are_refused():
    single = trfkit.generate(8, 4, preset="plain", seed=1)
    with pytest.raises(trfkit.InvalidInputError, match="one match"):
        trfkit.pair(single, "double-swiss", round=2)


def test_a_wrong_colour_is_found_and_explained():
    report = trfkit.check(event_of("3w:11", "4w:11", "1b:00", "2b:00"))
    assert [(found.kind, found.rule) for found in report.findings] == [("colour", "4.3.1")]


@pytest.mark.corpus
def test_every_round_of_the_corpus():
    lines = (CORPUS / "double-swiss.tsv").read_text().splitlines()
    table = csv.DictReader((line for line in lines if not line.startswith("#")), delimiter="\t")
    reports = []
    for (_, rounds, colour), rows in groupby(table, lambda row: tuple(row.values())[:3]):
        event = event_of(*(row["matches"] for row in rows), rounds=int(rounds), colour=colour)
        reports.append(trfkit.check(event))
    assert {report.status for report in reports} == {"conforms"}
    assert sum(report.rounds_checked for report in reports) == 339
