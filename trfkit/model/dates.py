"""Dates as people write them. The model keeps the text; a date never fails a file.

A spelling such as `03/04/2026` or `26/03/07` has two readings. Only the event's other dates can
rule one out; nothing here guesses.
"""

import re
import unicodedata
from dataclasses import replace
from datetime import date
from functools import cached_property

from trfkit.model.tournament import Tournament

# The beginnings of the months' names in English, German, French, Spanish, Italian and Dutch.
_MONTHS = (
    "jan ene gen", "feb fev", "mar maa mrt mrz", "apr avr abr", "may mai mag mei", "jun juin giu",
    "jul juil lug", "aug aou ago", "sep set", "oct okt ott", "nov", "dec dez dic",
)  # fmt: skip
_LAST_SHORT_YEAR = 69  # two digits up to this one are in the 2000s
_LONGEST = 60
_ROUND_DATE = "%y/%m/%d"
_LIKE_A_ROUND_DATE = r"\d\d/\d\d/\d\d"


def possible_dates(text: str, year_first: bool = False) -> set[date]:
    """Every day that a text can name. `year_first` trusts `YY/MM/DD`, the form of record 132."""
    days = list(_readings(text).values())
    if year_first and re.fullmatch(_LIKE_A_ROUND_DATE, text.strip()):
        return set(days[:1])
    return set(days)


class EventDates:
    """Reads an event's dates together: a clear one settles the order of those spelt like it.

    With `30/09/2025` in the file, `02/10/2025` is in October.
    """

    def __init__(self, event: Tournament) -> None:
        self._event = event

    def days(self, text: str, year_first: bool = False) -> set[date]:
        """Every day that one of the event's dates can name."""
        days = possible_dates(text, year_first)
        if len(days) < 2:
            return days
        orders = self._orders_by_spelling.get(_spelling(text), ())
        return {day for order, day in _readings(text).items() if order in orders} or days

    def day(self, text: str, year_first: bool = False) -> date | None:
        """The day that it names, if that is settled."""
        days = self.days(text, year_first)
        return days.pop() if len(days) == 1 else None

    @cached_property
    def _orders_by_spelling(self) -> dict[str, set[str]]:
        """The orders that fit every date of a spelling: none, if those contradict each other."""
        event = self._event
        rounds = [t for t in event.round_dates if not re.fullmatch(_LIKE_A_ROUND_DATE, t.strip())]
        births = {player.birth_date for player in event.players}
        evidence = [(text, set(_readings(text))) for text in (*rounds, *births)]
        played = {parse_date(text, year_first=True) for text in event.round_dates}
        for text in event.start_date, event.end_date:
            on_a_round = {order for order, day in _readings(text).items() if day in played}
            evidence.append((text, on_a_round or set(_readings(text))))
        orders: dict[str, set[str]] = {}
        for text, possible in evidence:
            if possible:
                orders.setdefault(_spelling(text), possible).intersection_update(possible)
        return orders


def parse_date(text: str, year_first: bool = False) -> date | None:
    """The day that a text names, if it names exactly one."""
    days = possible_dates(text, year_first)
    return days.pop() if len(days) == 1 else None


def is_before(text: str, day: date, year_first: bool = False) -> bool | None:
    """Whether a date is before a day. None if it is unreadable, or its readings disagree."""
    return _all_before(possible_dates(text, year_first), text, day)


def began_before(event: Tournament, day: date) -> bool | None:
    """By the first of the event's dates that can tell. None if none can."""
    dates = EventDates(event)
    first_round = ((text, True) for text in event.round_dates[:1])
    for text, year_first in (event.start_date, False), *first_round, (event.end_date, False):
        if text and (before := _all_before(dates.days(text, year_first), text, day)) is not None:
            return before
    return None


def _all_before(days: set[date], text: str, day: date) -> bool | None:
    if not days and (year := year_of(text)):
        days = {date(year, 1, 1), date(year, 12, 31)}
    answers = {reading < day for reading in days}
    return answers.pop() if len(answers) == 1 else None


def year_of(text: str) -> int | None:
    """The year of a date, even of one that is only partly known, such as `1987/00/00`."""
    years = {day.year for day in possible_dates(text)} or {
        int(year) for year in re.findall(r"(?<![0-9])(?:1[89]|2[01])[0-9]{2}(?![0-9])", text)
    }
    return years.pop() if len(years) == 1 else None


def fide_date(text: str) -> str:
    """As `YYYY/MM/DD`, or `YYYY/00/00` for a year alone. What is unclear stays as it is."""
    if day := parse_date(text):
        return f"{day:%Y/%m/%d}"
    alone = re.fullmatch(r"([12][0-9]{3})[ ./0-]*", text.strip())
    return f"{alone[1]}/00/00" if alone else text


def as_round_date(text: str) -> str:
    """In the eight columns of record 132. A text that fits is left alone."""
    if len(text) <= len("YY/MM/DD"):
        return text
    day = parse_date(text, year_first=True)
    return day.strftime(_ROUND_DATE) if day else ""


def with_fide_dates(event: Tournament) -> Tournament:
    """The event with its dates in FIDE's forms. What is unclear stays as it is."""
    dates = EventDates(event)

    def in_full(text: str) -> str:
        day = dates.day(text)
        return f"{day:%Y/%m/%d}" if day else fide_date(text)

    def of_birth(text: str) -> str:
        """Two digits do not say their century, so such a year is the last one before the event."""
        day, now = dates.day(text), year_of(event.start_date) or date.today().year
        if day and day.year > now and str(day.year) not in text:
            return f"{day.year - 100}/{day:%m/%d}"
        return in_full(text)

    def of_round(text: str) -> str:
        day = dates.day(text, year_first=True)
        return day.strftime(_ROUND_DATE) if day else as_round_date(text)

    return replace(
        event,
        start_date=in_full(event.start_date),
        end_date=in_full(event.end_date),
        round_dates=tuple(map(of_round, event.round_dates)),
        players=tuple(
            replace(player, birth_date=of_birth(player.birth_date)) if player.birth_date else player
            for player in event.players
        ),
    )


def _spelling(text: str) -> str:
    """What dates of one style share: `09/30/2025` and `1/2/2026` are both `9/9/9999`."""
    return re.sub("[0-9]+", lambda digits: "9" * len(digits[0]) if digits[0][2:] else "9", text)


def _readings(text: str) -> dict[str, date]:
    """The day that a text names in each order of year, month and day that is possible."""
    return {order: day for order, parts in _orders(text).items() if (day := _day(*parts))}


def _orders(text: str) -> dict[str, tuple[str, str, str]]:
    """The ways to take a text as year, month and day."""
    plain = re.sub(r"[t ]\d\d?:\d\d.*", "", _unaccented(text[:_LONGEST].lower()))  # a time of day
    numbers = re.findall(r"\d+", plain)
    months = [month for word in re.findall("[a-z]{3,}", plain) if (month := _month(word))]
    if months and len(numbers) == 2:
        first, last = numbers
        named = str(months[-1])  # a weekday that looks like a month comes before it
        return {"ymd": (first, named, last)} if len(first) == 4 else {"dmy": (last, named, first)}
    if len(numbers) == 1 and len(digits := numbers[0]) == len("YYYYMMDD"):
        return {
            "ymd": (digits[:4], digits[4:6], digits[6:]),
            "dmy": (digits[4:], digits[2:4], digits[:2]),
        }
    if len(numbers) != 3:
        return {}
    first, second, third = numbers
    orders = {"ymd": (first, second, third), "dmy": (third, second, first)}
    # Only slashes and dashes are written with the month first.
    return orders if "." in plain else orders | {"mdy": (third, first, second)}


def _unaccented(text: str) -> str:
    return re.sub(r"[^ -~]", "", unicodedata.normalize("NFKD", text))


def _month(word: str) -> int | None:
    named = (at for at, names in enumerate(_MONTHS, 1) if word.startswith(tuple(names.split())))
    return next(named, None)


def _day(year: str, month: str, day: str) -> date | None:
    if len(year) not in (2, 4) or len(month) > 2 or len(day) > 2:
        return None
    number = int(year)
    if len(year) == 2:
        number += 2000 if number <= _LAST_SHORT_YEAR else 1900
    try:
        return date(number, int(month), int(day)) if 1800 <= number < 2200 else None
    except ValueError:
        return None
