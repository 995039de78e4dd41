import pytest

from trfkit.event.details import Details, with_details
from trfkit.model.errors import UsageError


def test_the_days_of_the_rounds_give_start_and_end(start):
    event = with_details(start(8, 3), Details(round_dates="2026-03-07x2, 8.3.2026"))
    assert event.round_dates == ("26/03/07", "26/03/07", "26/03/08")
    assert (event.start_date, event.end_date) == ("2026/03/07", "2026/03/08")


def test_text_cannot_become_a_record(start):
    assert with_details(start(), Details(city="Lund\n142 9")).city == "Lund 142 9"


@pytest.mark.parametrize(
    ("details", "cause"),
    [
        (Details(start_date="03/04/2026"), "not a clear date"),
        (Details(start_date="2026-03-08", end_date="2026-03-07"), "not in order"),
        (Details(round_dates="2026-03-07x2"), "2 days are given for 5 rounds"),
        (Details(federation="Sweden"), "three letters"),
        (Details(tiebreaks="BUCH"), "BUCH"),
    ],
)
def test_wrong_details_are_refused(start, details, cause):
    with pytest.raises(UsageError, match=cause):
        with_details(start(), details)
