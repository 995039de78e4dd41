"""Each record of TRF26, put together from the positions that the specification gives."""

import pytest

from trfkit import Cell, Colour, Player, Result, Scoring, dumps, lint, loads
from trfkit.model.acceleration import Acceleration
from trfkit.model.player import NationalRating
from trfkit.model.team import ForfeitedMatch, LineUp, MatchScoring, Team, TeamByes
from trfkit.model.time_control import Period, from_code
from trfkit.model.tournament import Adjustment, Forbidden, RequestedBye
from trfkit.model.virtual import accelerations_of

W, B = Colour.WHITE, Colour.BLACK
article = pytest.mark.article


def record(code, **fields):
    """A line with each text from the position in its keyword: `at5="x"`."""
    line = code
    for position, text in fields.items():
        line = line.ljust(int(position[2:]) - 1) + text
    return line


PLAYERS = [record("001", at8=str(number), at81=" 0.0") for number in range(1, 5)]
TEAMS = [
    "192 FIDE_TEAM",
    record("310", at7="1", at9="Rooks", at74="   1", at79="   2"),
    record("310", at7="2", at9="Pawns", at74="   3", at79="   4"),
]


def event_of(*lines):
    return loads("\r".join([*lines, ""]))


def case(name, attribute, value, *lines):
    return pytest.param(lines, attribute, value, id=name, marks=article(f"TRF26 {name}"))


CASES = [
    case("remark-1", "notes", ("142 9",), "### 142 9"),
    case("012", "name", "Harbour Open", "012 Harbour Open"),
    case("012", "deputy_arbiters", ("Berg, Kai", "Holm, Ada"), "112 Berg, Kai", "112 Holm, Ada"),
    case("132", "round_dates", ("26/03/07", "26/03/08"),
         record("132", at92="26/03/07", at102="26/03/08")),
    case("142", "total_rounds", 9, "142 9"),
    case("152", "initial_colour", B, "152 B"),
    case("162", "scoring", Scoring.of(300, 100, 0, 0, bye=300, adjourned=100),
         record("162", at6="W", at7=" 3.0", at15="D", at16=" 1.0")),
    case("162", "scoring", Scoring.of(100, 50, 10, 20, bye=30, adjourned=40),
         record("162", at6="L 0.1", at15="A 0.2", at24="P 0.3", at33="X 0.4")),
    case("172", "ranking_method", "NIDOF", record("172", at5="SWE", at9="NIDOF")),
    case("182", "program", "Anna's abacus", "182 Anna's abacus"),
    case("192", "code", "FIDE_DUBOV", "192 FIDE_DUBOV"),
    case("202", "tiebreaks", ("PTS", "BH/C1", "SB"), "202 BH/C1,SB"),
    case("202", "tiebreaks", ("DE", "PTS"), "212 DE,PTS"),
    case("240", "requested_byes", (RequestedBye(3, 2, "H"), RequestedBye(3, 4, "H")),
         record("240", at5="H", at7="003", at11=" 002", at16=" 004")),
    case("250", "accelerations", (Acceleration(200, 1, 3, 1, 2),),
         record("250", at10="02.0", at15="001", at19="003", at23="0001", at28="0002")),
    case("260", "forbidden", (Forbidden((1, 3, 4), 1, 2),),
         record("260", at5="001", at9="002", at13="   1", at18="   3", at23="   4")),
    case("299", "adjustments", (Adjustment(-50, 0, (2, 3)),),
         record("299", at14="-0.5", at20="000", at24="   2", at29="   3")),
    case("299", "adjustments", (Adjustment(150, 2, (1,), Result.FORFEIT_WIN, 200),), *TEAMS,
         record("299", at5="+", at8=" 2.0", at14=" 1.5", at20="  2", at24="   1")),
    case("013", "teams", (Team(1, "Rooks", (2, 1)),),
         record("013", at5="Rooks", at37="   2", at42="   1")),
    case("310", "teams", (Team(7, "Rooks", (2, 1), "ROOKS", 2486, 1500, 2850, 11),),
         record("310", at5="  7", at9="Rooks", at42="ROOKS", at48="  2486", at55="  15.0",
                at62="  28.5", at69=" 11", at74="   2", at79="   1")),
    case("300", "line_ups", (LineUp(2, 1, 2, (2, 0)),), *TEAMS,
         record("300", at5="002", at9="001", at13="002", at17="   2", at22="0000")),
    case("320", "team_byes", TeamByes(100, 200, (0, 2)), *TEAMS,
         record("320", at5=" 1.0", at10=" 2.0", at15="000", at19="002")),
    case("330", "forfeited_matches", (ForfeitedMatch(4, 1, 2, B),), *TEAMS,
         record("330", at5="-+", at8="004", at12="001", at16="002")),
    case("352", "board_colours", (W, B, B, W), "352 WBBW"),
    case("362", "match_scoring", MatchScoring(300, 100, 0), record("362", at5="TW", at7=" 3.0")),
]  # fmt: skip


@pytest.mark.parametrize(("lines", "attribute", "value"), CASES)
def test_record(lines, attribute, value):
    event = event_of(*PLAYERS, *lines)
    assert getattr(event, attribute) == value
    assert loads(dumps(event, "trf26")) == event
    assert all(finding.severity == "note" for finding in event.source.findings)


@article("TRF26 001", "TRF26 national")
def test_a_player_and_a_national_rating():
    particulars = {
        "at5": "   1", "at10": "w", "at11": "WIM", "at15": "Alder, Ann", "at49": "2214",
        "at54": "SWE", "at58": "12345678901", "at70": "1998/04/17",
    }  # fmt: skip
    (player,) = event_of(
        record("001", **particulars, at81=" 0.5", at86="   3", at92="0000", at97="-", at99="h"),
        record("SWE", **particulars | {"at49": "2250", "at54": "STO"}),
    ).players
    identity = "12345678901", "1998/04/17"
    national = NationalRating("SWE", 2250, "WIM", "Alder, Ann", "w", "STO", *identity)
    cells = (Cell(0, None, Result.HALF_BYE),)
    assert player == Player(
        1, "Alder, Ann", 2214, cells, "WIM", "w", "SWE", *identity, 50, 3, (national,)
    )


@article("TRF26 results")
@pytest.mark.parametrize(
    ("white", "black", "points", "played"),
    [
        *((f"2 w {a}", f"1 b {b}", [100, 0], True) for a, b in ("10", "WL", "wl")),
        *((f"2 w {a}", f"1 b {a}", [50, 50], True) for a in "=D"),
        ("2 w +", "1 b -", [100, 0], False),
        ("  - U", "  - Z", [100, 0], False),
        ("    F", "    H", [100, 50], False),
    ],
)
def test_results(white, black, points, played):
    event = event_of(record(PLAYERS[0], at95=white), record(PLAYERS[1], at95=black))
    assert list(event.points(1).values()) == points
    assert [cell.played for cell in event.column(1)] == [played, played]


@article("TRF26 222")
def test_the_coded_time_control():
    (both,) = from_code(event_of(*PLAYERS, "222 40/6000+30:900+30").time_code)
    assert both.periods == (Period(40, 6000, 30), Period(0, 900, 30))
    assert [side.seconds for side in from_code("W300-B240")] == [300, 240]


@article("TRF26 250")
def test_record_250_overrides_the_method_of_192():
    event = event_of(*PLAYERS, "142 9", "192 FIDE_DUTCH_BAKU", "250       2.0   1   1    1    1")
    assert accelerations_of(event) == (Acceleration(200, 1, 1, 1, 1),)


@article("TRF26 remark-1")
def test_every_written_line_ends_with_a_carriage_return():
    *lines, rest = dumps(event_of(*PLAYERS), "trf26").split(b"\n")
    assert all(line.endswith(b"\r") for line in lines) and not rest


@article("TRF26 062")
def test_the_counts_are_written_afresh_and_checked():
    event = event_of(*PLAYERS, "062 3")
    assert b"062 4\r" in dumps(event, "trf26")
    assert [finding.rule for finding in lint(event, ["counts"]).findings] == ["counts"]
