"""Each rule fires on its fault, and only that rule; a clean report has no finding."""

import re

import pytest

from trfkit.api.lint import lint
from trfkit.linter.rules import RULES
from trfkit.model.time_control import from_code, from_words, time_code
from trfkit.trf import loads

OLD_FORM = (r"(?m)^(142|152|182|192|202|222) .*\n", "")
NO_TITLES = (r"m IM|wWIM", "w   ")
NO_TIEBREAKS = (r"202 .*\n", "")
FAULTS = [
    ("missing-record", [("022 Tromsø", "022")]),
    ("missing-record", [("132 .*\n", "")]),
    ("missing-dates", [OLD_FORM, NO_TITLES, ("052 .*\n", "")]),
    ("title-records", [("182 .*\n", "")]),
    ("missing-scoring", [("142 3", "142 3\nXXS HPB=0")]),
    ("missing-method", [(r"\Z", f"NOR    7{'':40}1510\n")]),
    ("event-federation", [("032 NOR", "032 Norway")]),
    ("counts", [("072 6", "072 7")]),
    ("system-code", [("FIDE_DUTCH_2026", "FIDE_DUCH")]),
    ("tiebreak-name", [("BH,SB", "BH,SB,BUCHOLZZ")]),
    ("tiebreak-name", [("BH,SB", "BH,SB,SNO")]),
    ("system-code", [("FIDE_DUTCH_2026", "FIDE_DUBOV_2026")]),
    ("ranking-method", [("142 3", "142 3\n172 NOR BOGUS")]),
    ("invalid-date", [("052 2026/03/08", "052 2026/02/30")]),
    ("date-format", [("052 2026/03/08", "052 08.03.2026")]),
    ("date-order", [("052 2026/03/08", "052 2026/03/01")]),
    ("date-order", [("  26/03/08", "  26/03/09")]),
    ("date-order", [("26/03/07  26/03/07", "26/03/08  26/03/07")]),
    ("undated-round", [("  26/03/08", "")]),
    ("long-event", [("052 2026/03/08", "052 2026/04/08")]),
    ("missing-fide-id", [("9900103", "      0")]),
    ("invalid-fide-id", [("9900103", "99O0103")]),
    ("duplicate-fide-id", [("9900103", "9900101")]),
    ("duplicate-player", [("Eskel, Runa", "Garnet, Oda"), ("2013/01/25", "2004/00/00")]),
    ("name", [("Holt, Emeric", "Emeric Holt ")]),
    ("sex", [("6 m", "6  ")]),
    ("title", [("m IM", "mWIM")]),
    ("title", [("m IM", "m NM")]),
    ("rating", [("1790", "1390")]),
    ("federation", [("GER", "D  ")]),
    ("birth-date", [("1971/12/30", "1971/13/32")]),
    ("birth-date", [("1971/12/30", "2025/12/30")]),
    ("numbering", [(r"   7 (?=w|b)", "   9 ")]),
    ("seeding-order", [("2105", "2300")]),
    ("seeding-order", [("1980", "2105")]),  # Garnet before Müller
    ("open-game", [("3 w =", "3 w ?"), ("2 b =", "2 b ?")]),
    ("half-rated-game", [("3 w =", "3 w D")]),
    ("unusual-result", [("3 w =", "3 w 0"), ("17  1.5", "17  1.0"), NO_TITLES, NO_TIEBREAKS]),
    ("several-byes", [("   7 w \\+|   6 b -", "0000 - U"), ("25  1.0    6", "25  2.0    3"),
                      ("1.5    4", "1.5    5"), ("00  1.0    5", "00  1.0    6"),
                      NO_TITLES, NO_TIEBREAKS]),
    ("unfinished-event", [("142 3", "142 5")]),
    ("missing-rank", [("1.0    7", "1.0     ")]),
    ("rank", [("00  1.0    5", "00  1.0    6"), ("25  1.0    6", "25  1.0    5")]),
    ("rank", [("3.0    1", "3.0    2"), ("2.5    2", "2.5    1"), NO_TITLES, NO_TIEBREAKS]),
    ("rank", [("1.0    7", "1.0    9"), NO_TITLES, NO_TIEBREAKS]),
    ("missing-time", [("(122|222) .*\n", "")]),
    ("missing-time", [("222 5400", "222 ninety")]),
    ("unread-time", [("122 .*", "122 Classical"), ("222 .*\n", "")]),
    ("unrated-time", [("222 .*", "222 W300-B240")]),
    ("unrated-time", [("222 .*", "222 120+1")]),
    ("unrated-time", [("222 .*", "222 25/5400:1800")]),
    ("time-for-rating", [("222 .*", "222 5400")]),
    ("long-day", [("222 .*", "222 10800+30")]),
    ("rating-gap", [("222 .*", "222 900+10"), ("2410", "2610")]),
]  # fmt: skip


def codes(text, **choice):
    return {finding.rule for finding in lint(loads(text), **choice).findings}


def test_a_clean_report(report):
    assert (lint(loads(report)).status, codes(report)) == ("passes", set())


@pytest.mark.article("TRF26 mandatory")
@pytest.mark.parametrize(("code", "edits"), FAULTS)
def test_rule(report, code, edits):
    for pattern, replacement in edits:
        report, count = re.subn(pattern, replacement, report)
        assert count, pattern
    assert codes(report) == {code}
    assert lint(loads(report)).exit_code == (RULES[code].severity == "error")
    assert codes(report, ignore=[code]) == set()
    assert codes(report, select=[RULES[code].group]) == {code}


@pytest.mark.parametrize(("rating", "results"), [("    ", "=="), ("2000", "111")])
def test_a_match_that_is_not_rated(rating, results):
    lost = results.replace("1", "0")
    text = "".join(
        f"001    {own}{'':40}{rating}{'':37}"
        + "".join(f"     {3 - own} {colour} {r}" for r in row)
        + "\n"
        for own, colour, row in ((1, "w", results), (2, "b", lost))
    )
    assert codes(text, select=["unrated-match"]) == {"unrated-match"}


def test_every_rule_has_a_test():
    own = {code for code, rule in RULES.items() if rule.check and rule.group != "list"}
    assert own == {code for code, _ in FAULTS} | {
        "unrated-match", "time-approval", "team-total", "missing-team-rank",
    }  # fmt: skip


def test_a_round_robin_is_numbered_by_lot(report):
    drawn = report.replace("2105", "2300").replace("FIDE_DUTCH_2026", "BERGER_ROUNDROBIN")
    assert codes(drawn, select=["seeding-order"]) == set()


@pytest.mark.parametrize(
    ("words", "minutes"),
    [
        ("90+30", 120),
        ("Rapid: 15+10", 25),
        ("120", 120),
        ("90'+30''", 120),
        ("2 hours", 120),
        ("90 minutes + 30 seconds per move from move 1", 120),
        ("90 min/40 moves + 30 min + 30 sec/move", 150),
        ("100'x40mm + 50'x20mm + 15' + 30\"", 180),
        ("1h30 + 30s", 120),
        ("1 h 30 min", 90),
        ("1 hour and 30 minutes + 30 seconds", 120),
        ("1,5 h + 30 s", 120),
        ("1:30:00 + 30", 120),
        ("1:30 + 10 from move 1", 100),
        ("1h 30s", 90),
        ("2h 40 moves + 30 min", 150),
        ("2x15 min + 5 s", 20),
        ("G/90;inc30", 120),
        ("90/40+30", 120),
        ("40/90 + 30 + 30", 150),
        ("90/40, 30", 120),
        ("120/40, 60/20, 30", 180),
        ("90'/40 + 30' + 30''", 150),
        ("900+10", 25),
        ("40/5400+30:1800+30", 150),
        ("180 min", 180),
        ("180+2", None),
        ("1:30", None),
        ("1:00+1", None),
        ("3:00 + 2", None),
        ("1.30 + 30", None),
        ("15/10", None),
        ("50/40, 20", None),
        ("90+30+30", None),
    ],
)
def test_time_controls_in_words(words, minutes):
    assert [control.seconds / 60 for control in from_words(words)] == [minutes] * bool(minutes)


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("1h30 + 30s", "5400+30"),
        ("1h30 for 40 moves + 30 min + 30 sec", "40/5400+30:1800+30"),
        ("90/40+30, 30+30", "40/5400+30:1800+30"),
        ("90/40+30", ""),  # 30 minutes for the rest, or 30 seconds a move
        ("40/90+15+30", ""),
    ],
)
def test_only_one_reading_becomes_record_222(words, code):
    assert time_code(words) == code


def test_coded_time_controls():
    assert from_code("40/5400+30:1800+30")[0].seconds == 150 * 60
    paces = [from_code(code)[0].pace for code in ("3600", "3599", "601", "600", "181", "180")]
    assert paces == ["standard", "rapid", "rapid", "blitz", "blitz", ""]


@pytest.mark.parametrize(
    ("year", "control", "expected"),
    [
        ("2026", "2700+30", {"time-approval"}),
        ("2026", "3600+30", {"time-approval"}),
        ("2025", "3600+30", {"time-for-rating"}),
    ],
)
def test_a_quick_control_may_be_approved_from_2026(report, year, control, expected):
    text = report.replace("5400+30", control).replace("042 2026", f"042 {year}")
    assert codes(text, select=["time"]) == expected


@pytest.mark.parametrize(("year", "faulted"), [("2022", [1]), ("2021", [1, 2])])
def test_the_bounds_were_lower_before_2022(report, year, faulted):
    text = report.replace("5400+30", "5400").replace("042 2026", f"042 {year}")
    findings = lint(loads(text), ["time-for-rating"]).findings
    assert [finding.players[0] for finding in findings] == faulted


@pytest.mark.article("TRF26 310")
@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("2083    6.0", "2083   99.0", "team-total"),
        ("6.0    3.5", "6.0       ", "team-total"),
        ("3.5   1", "3.5    ", "missing-team-rank"),
    ],
)
def test_a_team_has_its_totals_and_its_rank(fixtures, old, new, code):
    text = (fixtures / "trf" / "teams.trf").read_text(encoding="utf-8")
    assert (codes(text, select=[code]), codes(text.replace(old, new), select=[code])) == (
        set(),
        {code},
    )


def test_a_guessed_encoding_fails_no_strict_run(report):
    verdict = lint(report.encode("cp1252"), strict=True)
    assert (verdict.status, [f.rule for f in verdict.findings]) == ("passes", ["guessed-encoding"])


@pytest.mark.parametrize(
    ("method", "faulted"), [("FIDE", False), ("FIDON", True), ("OTHER", False)]
)
def test_the_seeding_goes_by_the_method_of_172(report, method, faulted):
    text = f"{report}172 NOR {method}\nNOR    7{'':40}2000\n"
    assert bool(codes(text, select=["seeding-order"])) is faulted


def test_a_round_robin_may_rank_without_a_player_who_left_early(fixtures):
    text = (fixtures / "lint" / "rr-withdrawal-ranked.trf").read_text(encoding="utf-8")
    unlisted = re.sub("(202|212) .*\n", "", text)
    assert unlisted != text and codes(unlisted, select=["rank"]) == set()
    assert codes(re.sub("(092|192) .*\n", "", unlisted), select=["rank"]) == {"rank"}
