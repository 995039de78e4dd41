"""Rules on the dates of an event. A date with two readings is at fault only if both are."""

import re
from collections.abc import Iterator
from datetime import date

from trfkit.linter.report import Fault, Report
from trfkit.model.dates import possible_dates

_MONTHLY_AFTER_DAYS = 30


def _stated(report: Report) -> Iterator[tuple[str, str, str, str]]:
    """Each date with its record, its name and FIDE's form for it."""
    event = report.event
    if event.start_date:
        yield event.start_date, "042", "the start date", "YYYY/MM/DD"
    if event.end_date:
        yield event.end_date, "052", "the end date", "YYYY/MM/DD"
    for round, text in enumerate(event.round_dates, 1):
        if text:
            yield text, "132", f"the date of round {round}", "YY/MM/DD"


def round_days(report: Report) -> dict[int, set[date]]:
    """Every reading of each round's date."""
    dates = enumerate(report.event.round_dates, 1)
    readings = {round: report.dates.days(text, year_first=True) for round, text in dates}
    return {round: days for round, days in readings.items() if days}


def invalid_date(report: Report) -> Iterator[Fault]:
    """The start, the end and each round's date name a day that exists."""
    for text, code, name, _ in _stated(report):
        if not possible_dates(text):
            yield Fault(f"{name}, '{text}', is not a date", code)


def date_format(report: Report) -> Iterator[Fault]:
    """Records 042 and 052 have the form `YYYY/MM/DD`, and record 132 has `YY/MM/DD`."""
    for text, code, name, form in _stated(report):
        if possible_dates(text) and not re.fullmatch(re.sub("[YMD]", "[0-9]", form), text):
            yield Fault(f"{name}, '{text}', is not in the form {form}", code)


def date_order(report: Report) -> Iterator[Fault]:
    """The event ends no earlier than it starts, and its rounds lie within it, in order."""
    event, start, end = report.event, report.start, report.end
    if start and end and max(end) < min(start):
        yield Fault(
            f"the event ends on {event.end_date}, before its start on {event.start_date}", "052"
        )
        return
    latest = date.min
    for round, days in round_days(report).items():
        text = f"round {round} is dated {event.round_dates[round - 1]}"
        if not any(min(start, default=day) <= day <= max(end, default=day) for day in days):
            yield Fault(f"{text}, outside the event", "132", round=round)
        elif max(days) < latest:
            yield Fault(f"{text}, before an earlier round", "132", round=round)
        else:
            latest = min(day for day in days if day >= latest)


def undated_round(report: Report) -> Iterator[Fault]:
    """If there is a record 132, it dates every round that was paired."""
    dates = report.event.round_dates
    for round in range(1, report.event.rounds_paired + 1) if dates else ():
        if not any(dates[round - 1 : round]):
            yield Fault(f"round {round} has no date", "132", round=round)


def long_event(report: Report) -> Iterator[Fault]:
    """An event of more than 30 days reports its results each month (B.02)."""
    if report.start and report.end:
        days = (min(report.end) - max(report.start)).days + 1
        if days > _MONTHLY_AFTER_DAYS:
            yield Fault(f"the event lasts {days} days, so it must report each month", "052")
