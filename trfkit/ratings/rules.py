"""The rating rules (B.02) that an event falls under, by its date and its time control."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from typing import Literal, TypeAlias, cast, get_args

from trfkit.model.dates import began_before, parse_date
from trfkit.model.errors import UsageError
from trfkit.model.finding import Finding, Severity
from trfkit.model.time_control import TimeControl, from_code, from_words
from trfkit.model.tournament import Tournament
from trfkit.text import words_of

Pace: TypeAlias = Literal["standard", "rapid", "blitz"]
PACES: tuple[Pace, ...] = get_args(Pace)

OLDEST = date(2017, 7, 1)
ONE_UPGRADE = date(2022, 1, 1)
PRESENT_TEXT = date(2024, 3, 1)
WIDE_GAPS_UNRATED = date(2024, 12, 1)
TOP_PLAYERS_UNCAPPED = date(2025, 10, 1)
FAST_STANDARD_BY_APPROVAL = date(2026, 1, 1)
_CHANGES = (
    FAST_STANDARD_BY_APPROVAL,
    TOP_PLAYERS_UNCAPPED,
    WIDE_GAPS_UNRATED,
    PRESENT_TEXT,
    ONE_UPGRADE,
    OLDEST,
)

_CAP = 400
_UNCAPPED_FROM = 2650
_WIDEST_GAP, _GAP_RULE_ABOVE = 600, 2600
_SHORTEST_FIRST_PERIOD = 30  # moves
_APPROVABLE = "2700+30", "3600+30"
_LONGEST_EVENT = 30  # days
_HOURS_A_DAY = 12
_ROUNDS_A_DAY = {"rapid": 15, "blitz": 30}


@dataclass(frozen=True)
class Rules:
    """`since` is the last change before the event. Without a `clock`, no game is too fast.

    `bar` says why nothing can be rated, if that is so.
    """

    pace: Pace
    since: date
    dated: bool = True
    clock: TimeControl | None = None
    bar: str = ""

    @property
    def lowest_rating(self) -> int:
        """Art. 7.2.1: below this a player is unrated."""
        return 1400 if self.since >= PRESENT_TEXT else 1000

    @property
    def one_upgrade(self) -> bool:
        """From 2022 to February 2024 a player gained from the 400-point rule in one game only."""
        return self.pace == "standard" and self.since == ONE_UPGRADE

    @property
    def by_approval(self) -> bool:
        """Whether the Qualification Commission may let this rate of play count for everyone."""
        approvable = self.clock is not None and self.clock.code in _APPROVABLE
        return approvable and self.since >= FAST_STANDARD_BY_APPROVAL

    def difference(self, own: int, opponent: int) -> int:
        """Art. 8.3.1: at most 400, but in standard play not for those rated 2650 or more."""
        if self.pace == "standard" and self.since >= TOP_PLAYERS_UNCAPPED and own >= _UNCAPPED_FROM:
            return own - opponent
        return max(-_CAP, min(own - opponent, _CAP))

    def too_fast_for(self, rating: int) -> bool:
        """Art. 1.1: a standard game needs more time, the higher one of its players is rated."""
        if self.pace != "standard" or self.clock is None:
            return False
        return self.clock.seconds < 60 * self.minutes_for(rating)

    def minutes_for(self, rating: int) -> int:
        """The time for 60 moves that a standard game needs, if a player has this rating."""
        longest, middle = (2400, 1800) if self.since >= ONE_UPGRADE else (2200, 1600)
        return 120 if rating >= longest else 90 if rating >= middle else 60

    def too_far_apart(self, one: int, other: int) -> bool:
        """Rapid and blitz art. 7.3.1: 600 points between them, and one of them above 2600."""
        if self.pace == "standard" or self.since < WIDE_GAPS_UNRATED:
            return False
        low, high = sorted((one, other))
        return high > _GAP_RULE_ABOVE and 0 < low <= high - _WIDEST_GAP


def clocks_of(event: Tournament) -> list[TimeControl]:
    """The time control, or one for each colour; none if it cannot be read."""
    return from_code(event.time_code) or from_words(event.time_control)


def rules_of(event: Tournament, pace: str | None = None) -> Rules:
    """The rules for an event. A `pace` that is given stands in for its time control."""
    since = next((day for day in _CHANGES if not began_before(event, day)), OLDEST)
    dated = any(began_before(event, day) is not None for day in _CHANGES)
    if pace is not None:
        if pace not in PACES:
            raise UsageError(f"there is no rating '{pace}'", f"Choose one of: {', '.join(PACES)}.")
        return Rules(pace, since, dated)
    clocks = clocks_of(event)
    if not clocks:
        named = words_of(event.time_control)
        return Rules(next((each for each in PACES if each in named), "standard"), since, dated)
    return Rules(cast(Pace, clocks[0].pace or "blitz"), since, dated, clocks[0], _bar(clocks))


def most_rounds_a_day(clock: TimeControl) -> int:
    """As many standard games of 60 moves as fit 12 hours; 15 of rapid, or 30 of blitz."""
    return _ROUNDS_A_DAY.get(clock.pace or "blitz") or _HOURS_A_DAY * 3600 // (2 * clock.seconds)


def _bar(clocks: list[TimeControl]) -> str:
    white = clocks[0]
    if white != clocks[-1]:
        return "White and Black have different times"
    if not white.pace:
        return "each player has 3 minutes or less"
    if white.pace == "standard" and 0 < white.periods[0].moves < _SHORTEST_FIRST_PERIOD:
        return f"the first period has fewer than {_SHORTEST_FIRST_PERIOD} moves"
    return ""


def last_rated_round(event: Tournament, ratings: Iterable[int]) -> int:
    """Art. 6: a match is rated only between rated players, and only until one has won it."""
    last = event.rounds_paired
    if len(event.players) != 2 or last < 2:
        return last
    if not all(ratings):
        return 0
    lead, total = 0, event.total_rounds or last
    for round in range(1, last):
        first, second = map(event.scoring.points, event.column(round))
        lead += first - second
        if abs(lead) > (total - round) * event.scoring.win:
            return round
    return last


def lasts_over_a_month(event: Tournament) -> bool:
    """Whether the event is known to last more than 30 days, so that several lists apply."""
    start, end = parse_date(event.start_date), parse_date(event.end_date)
    return start is not None and end is not None and (end - start).days >= _LONGEST_EVENT


def warning(
    event: Tournament, rule: str, message: str, remedy: str = "", setting: str = ""
) -> Finding:
    """A doubt about the figures for an event."""
    return Finding(rule, Severity.WARNING, message, remedy, event.file, setting=setting)


def rule_doubts(event: Tournament, rules: Rules, pace_given: bool) -> Iterator[Finding]:
    """What had to be assumed in choosing the rules."""
    if not pace_given and rules.clock is None:
        stated = event.time_code or event.time_control
        cause = f"the time control '{stated}' is not understood" if stated else "no time control"
        message, remedy = f"{cause}: {rules.pace} play is assumed", "Name the kind of rating."
        yield warning(event, "pace-assumed", message, remedy, "rating-type")
    if rules.bar:
        remedy = "If the time control is misstated, name the kind of rating."
        yield warning(event, "not-rated", f"nothing is rated: {rules.bar}", remedy, "rating-type")
    if began_before(event, rules.since) is None:
        message = (
            "the file's dates do not settle which rules apply: the latest possible are assumed"
        )
        yield warning(event, "rules-assumed", message, "Give the first day as YYYY/MM/DD in 042.")
    if began_before(event, OLDEST if rules.pace == "standard" else PRESENT_TEXT):
        message = f"the rules for {rules.pace} play at this date are not known: later ones are used"
        yield warning(event, "older-rules", message)
    if lasts_over_a_month(event):
        message = "the event lasts over 30 days, so FIDE rates it month by month, on several lists"
        yield warning(event, "long-event", message, "These figures use the file's ratings alone.")
