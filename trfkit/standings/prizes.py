"""Prize lists: the standings of one rating class, age group or sex."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TypeAlias

from trfkit.model.dates import parse_date, year_of
from trfkit.model.errors import InvalidInputError, UsageError
from trfkit.model.finding import Finding, Severity
from trfkit.model.player import Player
from trfkit.model.tournament import Tournament
from trfkit.standings.ranking import PrizeList, Row, Standings
from trfkit.text import first_few

Test: TypeAlias = Callable[[Player], bool]

_OLDEST = 120  # a greater number is a rating
_SEXES = {"women": "w", "girls": "w", "men": "m", "boys": "m"}
_FORMS = "Write U1800, O2000, 1600-1799, unrated, U12, S50, women, men or all; join them with +."


def with_prize_lists(
    standings: Standings, categories: Sequence[str], top: int | None = None
) -> Standings:
    """The standings with a list for each category, and a warning of whom a blank leaves out."""
    lists = [each for category in categories for each in _prize_lists(standings, category, top)]
    doubts = [each for category in categories for each in _left_out(standings, category)]
    return replace(standings, prizes=tuple(lists), findings=(*standings.findings, *doubts))


def _conditions_of(category: str) -> list[str]:
    return [word.strip().lower() for word in category.split("+")]


def _prize_lists(standings: Standings, category: str, top: int | None) -> list[PrizeList]:
    """The best of a category such as `U1800` or `U14+girls`, with all who share the last place.

    The category `quads` has a list for each section.
    """
    words = _conditions_of(category)
    if words == ["quads"]:
        return list(_section_lists(standings, top))
    titles, tests = zip(*(_condition(word, standings.event) for word in words))
    rows = [row for row in standings.counted if all(test(row.entrant) for test in tests)]
    return [PrizeList(category, ", ".join(titles), _places(rows, top))]


def _places(rows: list[Row], top: int | None) -> tuple[tuple[int, Row], ...]:
    place_of: dict[int, int] = {}
    for place, row in enumerate(rows, 1):
        place_of.setdefault(row.rank, place)
    return tuple((place_of[row.rank], row) for row in rows if not top or place_of[row.rank] <= top)


def _section_lists(standings: Standings, top: int | None) -> Iterator[PrizeList]:
    numbers, system = list(standings.event.by_number), standings.ledger.system
    sections = system.sections(len(numbers)) if system else []
    if not sections:
        cause = "this event is not played in quads"
        raise UsageError(cause, "If it is, name the system.", setting="system=quads")
    for section in sections:
        members = [numbers[seat - 1] for seat in section.seats]
        rows = [row for row in standings.counted if row.entrant.number in members]
        yield PrizeList(section.name, f"numbers {members[0]} to {members[-1]}", _places(rows, top))


def _condition(word: str, event: Tournament) -> tuple[str, Test]:
    rated = event.rating_of
    if word == "all":
        return word, lambda player: True
    if word == "unrated":
        return word, lambda player: not rated(player)
    if band := re.fullmatch(r"([0-9]{1,4})-([0-9]{1,4})", word):
        low, high = sorted(map(int, band.groups()))
        if high > _OLDEST:
            return f"rated {low} to {high}", lambda player: max(low, 1) <= rated(player) <= high
    limit = re.fullmatch(r"([uos])([0-9]{1,4})", word)
    if limit and (rating := int(limit[2])) > _OLDEST:
        if limit[1] == "u":
            return f"rated under {rating}", lambda player: 0 < rated(player) < rating
        return f"rated {rating} or more", lambda player: rated(player) >= rating
    if not limit and word not in _SEXES:
        raise UsageError(f"'{word}' is not a prize category", _FORMS)
    if event.is_team_event:
        raise UsageError(f"teams have no age or sex, so '{word}' selects none", "Give a rating.")
    if limit:
        return _age_group(limit[1] == "u", int(limit[2]), _event_year(event))
    return word, lambda player: player.sex.lower() == _SEXES[word]


def _age_group(under: bool, age: int, year: int) -> tuple[str, Test]:
    """As in FIDE's championships: by the age that a player reaches in the event's year."""
    edge = year - age
    if under:
        return f"born in {edge} or later", lambda player: _birth_year(player, year) >= edge
    return f"born in {edge} or earlier", lambda player: 0 < _birth_year(player, year) <= edge


def _birth_year(player: Player, event_year: int) -> int:
    year = year_of(player.birth_date) or 0
    return year - 100 if year > event_year else year  # a year of two digits


def _event_year(event: Tournament) -> int:
    rounds = (parse_date(text, year_first=True) for text in event.round_dates)
    first = next((day.year for day in rounds if day), None)
    if year := year_of(event.start_date) or first or year_of(event.end_date):
        return year
    cause = "an age group depends on the year of the event, and the file does not give it"
    remedy = "Add the event's first day (record 042)."
    raise InvalidInputError(cause, remedy, event.file, setting="event set: start")


def _left_out(standings: Standings, category: str) -> Iterator[Finding]:
    """A blank in the file must not cost anybody a prize in silence."""
    players = [row.entrant for row in standings.rows]
    words, lacking = _conditions_of(category), {}
    if any(word[1:].isdigit() and int(word[1:]) <= _OLDEST for word in words):
        lacking["year of birth"] = [each.number for each in players if not year_of(each.birth_date)]
    if any(word in _SEXES for word in words):
        lacking["sex"] = [each.number for each in players if not each.sex]
    for fact, numbers in lacking.items():
        if numbers:
            listed = first_few(sorted(numbers))
            message = f"{category} leaves out those whose {fact} is not given: {listed}"
            file = standings.event.file
            yield Finding("prize-data", Severity.WARNING, message, "", file, players=tuple(numbers))
