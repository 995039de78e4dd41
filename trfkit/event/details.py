"""What an event says of itself in its header, read from what an arbiter types."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from trfkit.event.guards import games_per_round, last_round, rounds_paired, with_warning
from trfkit.event.notes import with_note
from trfkit.model.dates import parse_date
from trfkit.model.errors import UsageError
from trfkit.model.time_control import time_code
from trfkit.model.tournament import Tournament
from trfkit.sheets import fields
from trfkit.standings.regulations import default_tiebreaks, record_codes
from trfkit.text import one_line

_LONGEST = 200


@dataclass(frozen=True)
class Details:
    """None leaves a record as it is. `round_dates` has a day for each round, or one for all."""

    name: str | None = None
    city: str | None = None
    federation: str | None = None
    start_date: str | None = None
    end_date: str | None = None
    round_dates: str | None = None
    chief_arbiter: str | None = None
    deputy_arbiters: Sequence[str] | None = None
    time_control: str | None = None
    tiebreaks: str | None = None


def with_details(event: Tournament, details: Details) -> Tournament:
    """The event with these details. The days of the rounds give its start and its end."""
    event = replace(
        event,
        name=_text(details.name, event.name),
        city=_text(details.city, event.city),
        chief_arbiter=_text(details.chief_arbiter, event.chief_arbiter),
    )
    if details.deputy_arbiters is not None:
        deputies = (_text(name, "") for name in details.deputy_arbiters)
        event = replace(event, deputy_arbiters=tuple(filter(None, deputies)))
    if details.federation is not None:
        try:
            event = replace(event, federation=fields.read_federation(details.federation.strip()))
        except ValueError as error:
            raise UsageError(str(error), "Give a code such as SWE.") from None
    if details.time_control is not None:
        text = _text(details.time_control, "")
        event = replace(event, time_control=text, time_code=time_code(text))
    if details.tiebreaks is not None:
        event = _with_tiebreaks(event, record_codes(event, details.tiebreaks))
    return _with_dates(event, details)


def _with_tiebreaks(event: Tournament, codes: tuple[str, ...]) -> Tournament:
    old, done = event.tiebreaks or default_tiebreaks(event), rounds_paired(event)
    if done and codes != old:
        change = f"from {','.join(old)} to {','.join(codes)} after round {done} was paired"
        event = with_note(event, f"Tie-breaks changed {change}")
        message = "the tie-breaks are to be announced before the start; the file notes this change"
        event = with_warning(event, "tiebreaks-changed", message)
    return replace(event, tiebreaks=codes)


def first_day(event_start: str, round_dates: str | None) -> str:
    """The start as the header has it: the one given, or else the day of round 1."""
    text = event_start or _counted_day((round_dates or "").split(",")[0])[0]
    day = parse_date(text)
    return f"{day:%Y/%m/%d}" if day else text


def day_of(text: str) -> date:
    """The day that a text names."""
    day = parse_date(text)
    if day is None:
        raise UsageError(f"'{text}' is not a clear date", "Write it as 2026-03-07.")
    return day


def _text(given: str | None, current: str) -> str:
    if given is not None and len(given) > _LONGEST:
        raise UsageError(f"'{given[:20]}...' is longer than {_LONGEST} letters")
    return current if given is None else one_line(given)


def _with_dates(event: Tournament, details: Details) -> Tournament:
    start, end = (day_of(text) if text else None for text in (details.start_date, details.end_date))
    days = _round_days(event, details.round_dates) if details.round_dates else []
    if days:
        each_game = (day for day in days for _ in range(games_per_round(event)))
        event = replace(event, round_dates=tuple(f"{day:%y/%m/%d}" for day in each_game))
        # Dates that the file has are kept, as long as the rounds lie within them.
        start = start or min(days[0], parse_date(event.start_date) or days[0])
        end = end or max(days[-1], parse_date(event.end_date) or days[-1])
    event = replace(
        event,
        start_date=f"{start:%Y/%m/%d}" if start else event.start_date,
        end_date=f"{end:%Y/%m/%d}" if end else event.end_date,
    )
    in_order = [parse_date(event.start_date), *days, parse_date(event.end_date)]
    known = [day for day in in_order if day]
    if (start or end) and known != sorted(known):
        cause = f"the dates are not in order: {', '.join(map(str, dict.fromkeys(known)))}"
        raise UsageError(cause, "The start comes first, then the rounds, then the end.")
    return event


def _round_days(event: Tournament, text: str) -> list[date]:
    """`2026-03-07x3,2026-03-08x2`: a day may be followed by its number of rounds."""
    rounds, days = last_round(event), []
    for item in text.split(","):
        day, times = _counted_day(item)
        days += [day_of(day)] * times
    if len(days) not in (1, rounds):
        cause = f"{len(days)} days are given for {rounds} rounds"
        raise UsageError(cause, "Give one for each round; 2026-03-07x3 stands for three.")
    return days * rounds if len(days) == 1 else days


def _counted_day(item: str) -> tuple[str, int]:
    counted = re.fullmatch(r"(.*)[xX]([0-9]{1,3})", item.strip())
    return (counted[1], int(counted[2])) if counted else (item.strip(), 1)


def missing_details(event: Tournament) -> list[str]:
    """The settings that a rating report still needs."""
    dated = len(list(filter(None, event.round_dates))) >= event.rounds_paired
    needed = {
        "name": event.name,
        "city": event.city,
        "federation": event.federation,
        "arbiter": event.chief_arbiter,
        "round_dates": dated and event.start_date and event.end_date,
        "time_control": event.time_control or event.time_code,
    }
    return [setting for setting, value in needed.items() if not value]
