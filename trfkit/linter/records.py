"""Rules on the records that a report must have, and on what they say."""

import re
from collections.abc import Iterator

from trfkit.linter.report import Fault, Report
from trfkit.model.declaration import Declaration
from trfkit.model.errors import UsageError
from trfkit.model.tournament import RANKING_METHODS
from trfkit.standings.descriptors import is_fides, parse

_MANDATORY = {
    "012": "the name",
    "022": "the city",
    "032": "the federation",
    "102": "the chief arbiter",
}
_DATES = {"042": "the start date", "052": "the end date", "132": "the dates of the rounds"}


def _absent(report: Report, records: dict[str, str]) -> Iterator[Fault]:
    for code, content in records.items():
        if not report.source.text_of(code):
            yield Fault(f"record {code}, with {content}, is missing or empty", code)


def missing_record(report: Report) -> Iterator[Fault]:
    """Records 012, 022, 032 and 102 are mandatory; in a TRF26 file, so are 042, 052 and 132."""
    return _absent(report, _MANDATORY | _DATES if report.is_trf26 else _MANDATORY)


def missing_dates(report: Report) -> Iterator[Fault]:
    """A TRF16 file lacks 042, 052 or 132, which TRF26 requires."""
    return _absent(report, {} if report.is_trf26 else _DATES)


def title_event_records(report: Report) -> Iterator[Fault]:
    """An event with title holders lacks 182, 192, or 202 or 212. Title norms need them."""
    if any(player.title in ("GM", "IM", "WGM", "WIM") for player in report.event.players):
        yield from _absent(report, {"182": "the pairing program", "192": "the system's code"})
        if not report.event.tiebreaks:
            yield Fault("record 202 or 212, with the tie-breaks, is missing")


def missing_scoring(report: Report) -> Iterator[Fault]:
    """A scoring system other than the usual one must be stated in record 162."""
    usual = Declaration.of(report.event).usual_scoring
    if report.event.scoring != usual and "162" not in report.source.records:
        yield Fault("the scoring system is not the usual one, and record 162 is missing")


def missing_ranking_method(report: Report) -> Iterator[Fault]:
    """National rating records need record 172, with the federation and the ranking method."""
    event = report.event
    if any(player.national for player in event.players) and not event.rating_federation:
        yield Fault("there are national ratings, and no record 172 names their federation", "172")


def ranking_method(report: Report) -> Iterator[Fault]:
    """Record 172 names one of FIDE's seven ranking methods."""
    method = report.event.ranking_method
    if method and method not in RANKING_METHODS:
        yield Fault(f"'{method}' is not one of FIDE's ranking methods", "172")


def federation(report: Report) -> Iterator[Fault]:
    """Record 032 is a federation's code of three letters."""
    code = report.event.federation
    if code and not re.fullmatch("[A-Za-z]{3}", code):
        yield Fault(f"'{code}' is not the code of a federation", "032")


def wrong_counts(report: Report) -> Iterator[tuple[str, int, str]]:
    """Each record with a wrong count: its code, the right number, and what it counts."""
    event = report.event
    rated = sum(1 for player in event.players if player.rating)
    for code, number, noun in (
        ("062", len(event.players), "players"),
        ("072", rated, "rated players"),
        ("082", len(event.teams), "teams"),
    ):
        text = report.source.text_of(code)
        stated = re.match("[0-9]{1,5}", text)
        if text and (not stated or int(stated[0]) != number):
            yield code, number, noun


def counts(report: Report) -> Iterator[Fault]:
    """Records 062, 072 and 082 count the players, the rated players and the teams."""
    for code, number, noun in wrong_counts(report):
        text = report.source.text_of(code)
        yield Fault(f"record {code} says '{text}', and the number of {noun} is {number}", code)


def system_code(report: Report) -> Iterator[Fault]:
    """Record 192 is one of FIDE's codes for a pairing system."""
    if report.event.code and not Declaration.of(report.event).has_fide_code:
        yield Fault(f"{report.event.code} is not a known code of a pairing system", "192")


def tiebreak_names(report: Report) -> Iterator[Fault]:
    """Each tie-break in 202 or 212 is one of FIDE's, or begins with `OTHER_`."""
    record = "202" if report.source.text_of("202") else "212"
    for text in report.event.tiebreaks:
        try:
            parse(text, report.event.is_team_event)
        except UsageError as error:
            yield Fault(error.findings[0].message, record)
        else:
            if not is_fides(text):
                yield Fault(f"'{text}' is not one of FIDE's codes for a tie-break", record)
