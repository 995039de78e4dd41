"""Rules of the rating regulations (B.02) on which games can be rated."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from trfkit.linter.dates import round_days
from trfkit.linter.report import Fault, Report, who
from trfkit.model.time_control import from_code
from trfkit.ratings.rules import last_rated_round, most_rounds_a_day


def missing_time_control(report: Report) -> Iterator[Fault]:
    """Record 222 or 122 gives the time control, and a 222 is in FIDE's code."""
    event = report.event
    if event.time_code and not from_code(event.time_code):
        yield Fault(f"'{event.time_code}' is not a coded time control", "222")
    elif not event.time_code and not event.time_control:
        yield Fault("neither record 222 nor 122 gives the time control", "122")


def unread_time_control(report: Report) -> Iterator[Fault]:
    """The wording of record 122 is not understood, so the rules on time were not applied."""
    if report.event.time_control and not report.clocks:
        yield Fault(f"the time control '{report.event.time_control}' was not checked", "122")


def unrated_time_control(report: Report) -> Iterator[Fault]:
    """Both players have the same time, over 3 minutes; a first period has 30 moves or more."""
    if report.rules.bar:
        yield Fault(report.rules.bar, report.clock_record)


def time_for_rating(report: Report) -> Iterator[Fault]:
    """A standard game needs 120 minutes each from a rating of 2400, 90 from 1800 (2200 and 1600
    before 2022)."""
    if not report.rules.by_approval:
        yield from _too_quick(report, "cannot be rated")


def time_approval(report: Report) -> Iterator[Fault]:
    """From 2026, 45+30 and 60+30 are rated at any rating, if FIDE approved them for the event."""
    if report.rules.by_approval:
        yield from islice(_too_quick(report, "can be rated only with FIDE's approval"), 1)


def _too_quick(report: Report, outcome: str) -> Iterator[Fault]:
    games = Counter(max(pair, key=lambda p: p.rating).number for _, *pair in report.rated_games)
    for number, count in sorted(games.items()):
        player = report.event.by_number[number]
        if report.rules.too_fast_for(player.rating):
            minutes = report.clocks[0].seconds // 60
            needed = report.rules.minutes_for(player.rating)
            message = (
                f"{who(player)} is rated {player.rating}, which needs {needed} minutes for 60 "
                f"moves; with {minutes}, {count} of these games {outcome}"
            )
            yield Fault(message, players=(number,))


def long_day(report: Report) -> Iterator[Fault]:
    """A day holds at most 12 hours of standard play, 15 rapid rounds or 30 blitz rounds."""
    if not report.pace:
        return
    most = most_rounds_a_day(report.clocks[0])
    days = Counter(report.event.round_dates[round - 1] for round in round_days(report))
    if not days and report.start and report.event.start_date == report.event.end_date:
        days[report.event.start_date] = report.event.rounds_paired
    for day, rounds in days.items():
        if rounds > most:
            yield Fault(f"{day} has {rounds} rounds, and this time control allows {most}", "132")


def rating_gap(report: Report) -> Iterator[Fault]:
    """A rapid or blitz game is not rated across 600 points if a player is above 2600."""
    for round, *pair in report.rated_games:
        low, high = sorted(pair, key=lambda player: player.rating)
        if report.pace and report.rules.too_far_apart(low.rating, high.rating):
            gap = high.rating - low.rating
            message = f"{who(high)} and {who(low)} meet in round {round}, {gap} points apart"
            yield Fault(message, players=(high.number, low.number), round=round)


def unrated_match(report: Report) -> Iterator[Fault]:
    """A match of two players is not rated if one is unrated, nor are games after it is decided."""
    event = report.event
    last = last_rated_round(event, (player.rating for player in event.players))
    if 0 < last < event.rounds_paired:
        yield Fault(f"the match goes on after it was decided in round {last}", round=last)
    elif last < event.rounds_paired:
        yield Fault("this is a match with an unrated player")
