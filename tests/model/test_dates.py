"""Any spelling of a date, and no guess where it has two readings."""

from datetime import date

import pytest

from trfkit import Player, Tournament
from trfkit.model.dates import (
    as_round_date,
    began_before,
    fide_date,
    is_before,
    parse_date,
    with_fide_dates,
    year_of,
)

CHANGEOVER = date(2026, 2, 1)


@pytest.mark.parametrize(
    "text",
    [
        "2026/03/17", "2026-3-17", "2026.03.17", "17/03/2026", "03/17/2026", "17. 03. 2026",
        "20260317", "Mar 17, 2026", "17 March 2026", "17th of March, 2026", "17. März 2026",
        "17-Mar-26", "Tuesday, March 17, 2026", "2026-03-17T09:30:00Z", "17 mars 2026",
    ],
)  # fmt: skip
def test_spellings(text):
    assert parse_date(text) == date(2026, 3, 17)


@pytest.mark.parametrize("text", ["", "soon", "2026/02/30", "03/04/2026", "26/03/07", "9" * 5000])
def test_no_single_day(text):
    assert parse_date(text) is None


def test_dots_put_the_day_first_and_record_132_the_year():
    assert parse_date("03.04.2026") == date(2026, 4, 3)
    assert parse_date("26/03/07", year_first=True) == date(2026, 3, 7)


@pytest.mark.parametrize(
    ("text", "before"),
    [
        ("03/04/2026", False),
        ("25/09/10", True),
        ("01/03/2026", None),
        ("2025", True),
        ("2026", None),
    ],
)
def test_readings_that_agree_settle_which_rules_apply(text, before):
    assert is_before(text, CHANGEOVER) is before


def test_partial_dates():
    assert [year_of(text) for text in ("1987/00/00", "1947.  .", "0000/00/00")] == [
        1987,
        1947,
        None,
    ]
    assert [fide_date(text) for text in ("1978", "28. 07. 2005", "03/04/2026")] == [
        "1978/00/00", "2005/07/28", "03/04/2026",
    ]  # fmt: skip
    assert as_round_date("2026-03-07") == "26/03/07"


@pytest.mark.parametrize(
    ("others", "start"),
    [
        ({}, "02/10/2025"),
        ({"end_date": "13/10/2025"}, "2025/10/02"),
        ({"end_date": "2/13/2025"}, "2025/02/10"),
        ({"round_dates": ("25/10/02",)}, "2025/10/02"),
        ({"players": (Player(1, birth_date="31/01/1990"),)}, "2025/10/02"),
        ({"end_date": "2025/10/13"}, "02/10/2025"),  # spelt otherwise, so no evidence
        ({"end_date": "13/10/2025", "round_dates": ("10/13/2025",)}, "02/10/2025"),
    ],
)
def test_one_clear_date_settles_the_order_of_the_others(others, start):
    assert with_fide_dates(Tournament(start_date="02/10/2025", **others)).start_date == start


def test_and_so_which_rules_apply():
    event = Tournament((Player(1, birth_date="31/01/1990"),), start_date="03/01/2026")
    assert began_before(event, CHANGEOVER) is True


def test_nobody_is_born_after_the_event():
    event = Tournament((Player(1, birth_date="12.05.65"),), start_date="2026/03/07")
    assert with_fide_dates(event).players[0].birth_date == "1965/05/12"
