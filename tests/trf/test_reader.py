"""Every record arrives in the model with the meaning that the specification gives it."""

from dataclasses import replace

import pytest

from trfkit.model.acceleration import Acceleration
from trfkit.model.player import NationalRating, Player
from trfkit.model.points import Scoring
from trfkit.model.result import BLACK, EMPTY, WHITE, Cell, Result
from trfkit.model.team import ForfeitedMatch, LineUp, MatchScoring, Team, TeamByes
from trfkit.model.tournament import Adjustment, Forbidden, RequestedBye
from trfkit.trf import dumps, loads, read

# As JaVaFo 2.2 writes it for 3-1-0 with half a point for the bye.
GENERATED = "F64Q0Z28R0H2F4H2553L1691G2S44WW3BW3WD1BD1WL0BL0ZP0HP1FP3PA.5FW3FL0"


def rules(event, severity="warning"):
    return [finding.rule for finding in event.source.findings if finding.severity == severity]


def test_headers_and_players(report):
    event = loads(report)
    assert event.source.findings == ()
    assert (event.city, event.chief_arbiter, event.deputy_arbiters) == (
        "Tromsø", "Holm, Ada", ("Berg, Kai",),
    )  # fmt: skip
    assert event.round_dates == ("26/03/07", "26/03/07", "26/03/08")
    assert (event.total_rounds, event.initial_colour) == (3, WHITE)
    assert event.tiebreaks == ("PTS", "BH", "SB")
    cells = Cell(5, BLACK, Result.WIN), Cell(3, WHITE, Result.DRAW), Cell(1, BLACK, Result.LOSS)
    assert event.by_number[2] == Player(
        2, "Lindqvist, Maja", 2214, cells, "WIM", "w", "SWE", "9900102", "1998/04/17", rank=4
    )


def test_the_records_of_javafo(fixtures):
    event = read(fixtures / "trf" / "engine.trf")
    assert (event.total_rounds, event.initial_colour) == (5, BLACK)
    assert event.scoring == Scoring.of(300, 100)
    assert event.forbidden == (Forbidden((1, 2)),)
    assert event.accelerations == (Acceleration(300, 1, 2, 1, 2),)
    assert event.requested_byes == (RequestedBye(2, 6, Result.ZERO_BYE),)


def test_the_records_of_a_team_event(fixtures):
    event = read(fixtures / "trf" / "teams.trf")
    assert event.is_team_event and event.source.findings == ()
    assert event.teams[1] == Team(2, "Södra Kajen 2", (3, 4), "SKAJ", 1993, 100, 150, 2)
    assert (event.board_colours, event.match_scoring) == ((WHITE, BLACK), MatchScoring(300, 100, 0))
    assert event.team_byes == TeamByes(100, 100, (3, 2))
    assert event.line_ups == (LineUp(1, 2, 1, (4, 3)),)
    assert event.forfeited_matches == (ForfeitedMatch(2, 3, 1, BLACK),)
    assert event.adjustments == (Adjustment(0, 2, (3,), None, -50),)
    assert event.forbidden == (Forbidden((2, 3), 3, 3),)
    assert (event.rating_federation, event.ranking_method) == ("SWE", "FIDON")
    assert event.by_number[3].national == (
        NationalRating("SWE", 2050, "A", "Corvin, Ilse", "w", "STO", "445566", "1998/04/17"),
    )
    assert event.notes == ("Two boards, three teams",)


def test_the_habits_of_trf06(fixtures):
    event = read(fixtures / "trf" / "old.trf")
    assert event.name == "Vereinsturnier Köln"
    assert [(p.title, p.sex) for p in event.players[:3]] == [("GM", ""), ("WFM", "w"), ("", "m")]
    assert [cell.result for cell in event.column(2)] == ["+", "-", "H", "Z", "U"]
    assert event.by_number[1].cell(2) == Cell(2, None, Result.FORFEIT_WIN)
    assert event.by_number[5].cell(1) == EMPTY
    assert rules(event) == ["guessed-encoding", "old-bye"]


@pytest.mark.parametrize(
    ("lines", "scoring"),
    [
        ("162  W 3.0    D 1.0", Scoring.of(300, 100)),
        ("162  W10.0    D0.25    Z 1.0", Scoring.of(1000, 25, absence=100)),
        ("162  X 0.0\nBBU  0,5", Scoring.of(bye=50, adjourned=0)),
        ("BBW  2.0\nBBD  1.0\nBBF  0.5", replace(Scoring.of(200, 100), forfeit_loss=50)),
        ("XXS W=3 D=1", Scoring.of(300, 100, bye=100)),  # in XXS the bye does not follow the win
        ("XXS D=1 HPB=0\nxxs bd=.5 WD=0.5", Scoring(half_bye=0)),
    ],
)
def test_scoring(report, lines, scoring):
    assert loads(f"{report}{lines}\n").scoring == scoring


def test_javafos_generator_states_the_scoring_as_the_city():
    text = f"022 {GENERATED}\n001    1\n001    2\n"
    event = loads(text)
    assert event.scoring == Scoring.of(300, 100, bye=50)
    assert "generator-scoring" in rules(event, "note")
    assert loads(f"{text}BBW  2.0\n").scoring == Scoring.of(200)
    assert loads(text.replace("WW3", "WW\u0663")).scoring == Scoring()
    for changed in replace(event, city="Oslo"), replace(event, scoring=Scoring()):
        for dialect in None, "trf26", "javafo", "bbp":
            assert loads(dumps(changed, dialect)).scoring == changed.scoring


def test_a_wrong_total_is_a_warning_and_the_cells_count(report):
    event = loads(report.replace("1990/02/11  3.0", "1990/02/11  9.0"))
    assert rules(event) == ["points-total"]
    assert event.points()[1] == 300


def test_many_warnings_of_a_kind_are_shown_as_one(report):
    event = loads(report.replace("1990/02/11  3.0", "1990/02/11  8.0") + "162  W 3.0\n")
    assert rules(event) == ["points-total"]
    assert rules(event, "note") == 6 * ["points-total"]


@pytest.mark.parametrize(
    ("cell", "total", "record"),
    [("  0000 - H", "3.5", ""), ("  0000 - H", "3.0", ""), ("", "3.0", "240 H   4    1\n")],
)
def test_each_way_to_enter_a_bye_for_the_coming_round(report, cell, total, record):
    text = report.replace("2 w 1\n", f"2 w 1{cell}\n").replace("11  3.0", f"11  {total}")
    event = loads(text + record)
    assert (event.rounds_paired, event.column(4)[0].result, rules(event)) == (3, "H", [])


@pytest.mark.parametrize("letter", " Z")
def test_a_game_in_progress(report, letter):
    text = report.replace("2 w 1\n", f"2 w {letter}\n").replace("1 b 0\n", f"1 b {letter}\n")
    assert [cell.pending for cell in loads(text).column(3)[:3]] == [True, True, False]


def test_bonuses_and_special_values(report):
    event = loads(report + "299          -0.5    2    1\n299 +         0.5  000\n")
    assert (event.points(1)[1], event.points(2)[1], event.points()[6]) == (100, 150, 150)


@pytest.mark.parametrize("line", ["142 1.0 0.5", "152 4", "162 9", "192 Vega 6.0.1"])
def test_the_private_records_of_old_vega_are_warnings(fixtures, line):
    clean = (fixtures / "trf" / "engine.trf").read_text()
    event = loads(clean + line + "\n")
    assert event == loads(clean) and rules(event) == ["ignored-record"]


@pytest.mark.parametrize("line", ["XXQ 1 2", "ACC 1 2", "270   1    2"])
def test_an_unknown_record_is_not_passed_over_in_silence(report, line):
    assert rules(loads(f"{report}{line}\n")) == ["unknown-record"]


def test_the_order_of_the_lines_counts_only_with_xxc_rank(report):
    backwards = "\n".join(report.splitlines()[::-1]) + "\n"
    assert loads(backwards).players[0].number == 1
    assert loads(backwards + "XXC rank\n").players[0].number == 7


def test_players_listed_in_teams_do_not_make_a_team_event(report):
    clubs = f"013 {'Rooks':32}   1    2    3\n013 {'Pawns':32}   4    5\n"
    assert not loads(report.replace("192 FIDE_DUTCH_2026\n", clubs)).is_team_event


def test_teams_that_meet_teams_do(fixtures):
    lines = (fixtures / "trf" / "teams.trf").read_text(encoding="utf-8").splitlines()
    teams = [f"013 {name:32}{n:4} {n + 1:4}" for name, n in (("A", 1), ("B", 3), ("C", 5))]
    event = loads("\n".join([*(line for line in lines if line[:3] == "001"), *teams, ""]))
    assert event.is_team_event and event.teams[2] == Team(3, "C", (5, 6))
