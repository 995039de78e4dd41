"""The players are compared with FIDE's list, however it spells their names."""

import pytest

from trfkit import lint, loads
from trfkit.linter.listed import same_name


def test_a_report_that_agrees(report, rating_list):
    assert lint(loads(report), rating_list=rating_list).findings == ()


@pytest.mark.parametrize(
    ("old", "new", "rule", "words"),
    [
        (
            "9900106",
            "       ",
            "missing-fide-id",
            "it may be 9900106 (Holt, Emeric, NOR, born 2010)",
        ),
        ("9900104", "9900999", "unknown-fide-id", "not in the list; it may be 9900104"),
        ("9900104", "9900200", "other-name", "belongs to Holt, Emeric; it may be 9900104"),
        ("9900106", "9900200", "other-birth-year", "the list has 1950"),
        ("1980", "1990", "other-rating", "has the rating 1990, and the list has 1980"),
        ("m IM", "m   ", "other-title", "has no title, and the list has IM"),
        ("GER", "AUT", "other-federation", "the list has GER"),
        ("222 5400+30", "222 900+10", "other-rating", "the list has 1600"),
    ],
)
def test_a_difference(report, rating_list, old, new, rule, words):
    finding = lint(report.replace(old, new).encode(), [rule], rating_list=rating_list).findings[0]
    assert words in finding.message


def test_a_list_for_another_speed_faults_no_rating(report, rating_list, tmp_path):
    path = tmp_path / "blitz_rating_list.xml"
    path.write_bytes(rating_list.replace(b"rapid_rating", b"games").replace(b"2410", b"2500"))
    assert [found.rule for found in lint(loads(report), rating_list=path).findings] == [
        "other-speed"
    ]


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("Müller, Jürgen", "Juergen MUELLER", True),
        ("Lindqvist, M.", "Lindqvist, Maja Elin", True),
        ("O'Neil, Sean", "O Neil, Sean", True),
        ("Featherstonehaugh-Smythe, Alexand", "Featherstonehaugh-Smythe, Alexandra", True),
        ("Lindqvist, Maja", "Lindqvist, Elin", False),
        ("Lindqvist, Maja", "Berg, Maja", False),
        ("Li, A", "Lindqvist, Anna", False),
    ],
)
def test_one_name_in_two_spellings(first, second, same):
    assert (same_name(first, second), same_name(second, first)) == (same, same)


def test_a_list_for_one_speed_need_not_have_an_unrated_player(report, rating_list):
    one_speed = rating_list.replace(b"rapid_rating", b"games")
    unlisted = report.replace("9900104", "9900999")
    rating = next(p.rating for p in loads(unlisted).players if p.fide_id == "9900999")
    unrated = loads(unlisted.replace(str(rating), "    "))
    assert lint(unrated, ["unknown-fide-id"], rating_list=rating_list).findings
    assert not lint(unrated, ["unknown-fide-id"], rating_list=one_speed).findings
