"""Time controls: TRF26's code (record 222), and the usual wordings of record 122."""

import re
from typing import NamedTuple

GAME_LENGTH = 60  # B.02 reckons a time control over 60 moves
_LONGEST = 200
_MOST_MINUTES = 360  # a day has 12 hours of play for the two players
_SHORTEST_BLITZ = 180  # seconds

_PERIOD = r"(?:([0-9]{1,3})/)?([0-9]{1,6})(?:\+([0-9]{1,4}))?"
_PERIOD_IN_MINUTES = (
    r"(?:([0-9]{1,3})/)?([0-9]{1,3})(?:min|m|')?(?:[+|]([0-9]{1,3})(?:sec|s|''|\")?)?"
)
_HOURS = r"h|hrs?|hours?|std|stunden?|heures?|horas?|ore"
_MINUTES = r"'|m|mn|min\w*"
_UNITS = (_HOURS, 3600), (_MINUTES, 60), (r"''|\"|s|se[ckg]\w*", 1)
_MOVES = r"moves?|mov\w*|züge\w*|zuege|coups|jugadas|mosse|zetten"
_CLAUSE_ENDS = r"(?= ?(?:$|[+,;/]|(?:for|from|plus|with)\b))"
_HOURS_AND_MINUTES = (
    rf"([0-3]) ?(?:{_HOURS}) ?(?:and )?([0-5][0-9])(?: ?(?:{_MINUTES})(?![\w'])|{_CLAUSE_ENDS})",
    rf"([0-3]):([0-5][0-9])(?::00| ?(?:{_HOURS})\b)",
    # `1:30` alone may be minutes and seconds, but no such game has 10 seconds a move.
    r"([01]):([0-5][0-9])(?= ?\+ ?[1-9][0-9])",
    r"(2):(00)(?= ?\+ ?30)",
)
# `90/40+30` or `40/90+30+30`: each addition is minutes for the rest, or seconds for each move.
_WITH_ADDITIONS = r"([0-9]{2,3})/([0-9]{2,3})\+([0-9]{1,2})(?:\+([0-9]{1,2}))?"


class Period(NamedTuple):
    """Seconds for a number of moves (0: the rest of the game), and seconds added for each move."""

    moves: int
    seconds: int
    increment: int = 0

    @property
    def code(self) -> str:
        """As record 222 has it: `40/5400+30`."""
        moves = f"{self.moves}/" if self.moves else ""
        increment = f"+{self.increment}" if self.increment else ""
        return f"{moves}{self.seconds}{increment}"


class TimeControl(NamedTuple):
    """One player's periods."""

    periods: tuple[Period, ...]

    @property
    def seconds(self) -> int:
        """The time that a player has for a game of 60 moves."""
        total, left = 0, GAME_LENGTH
        for period in self.periods:
            moves = left if period is self.periods[-1] else min(period.moves or left, left)
            if left:
                total += period.seconds + moves * period.increment
            left -= moves
        return total

    @property
    def pace(self) -> str:
        """`standard`, `rapid`, `blitz`, or empty if it is too fast to be rated."""
        minutes, rest = divmod(self.seconds, 60)
        if minutes >= 60:
            return "standard"
        if (minutes, rest) > (10, 0):
            return "rapid"
        return "blitz" if (minutes, rest) > (3, 0) else ""

    @property
    def code(self) -> str:
        """As record 222 has it: `40/5400+30:1800+30`."""
        return ":".join(period.code for period in self.periods)


def from_code(code: str) -> list[TimeControl]:
    """Record 222: one time control, or White's and Black's. Empty if it is malformed."""
    by_colour = re.fullmatch(r"W(.*)-B(.*)", code := code.replace(" ", "").upper())
    controls = []
    for side in by_colour.groups() if by_colour else (code,):
        matches = [re.fullmatch(_PERIOD, period) for period in side.split(":")]
        periods = [Period(*(int(n) for n in match.groups("0"))) for match in matches if match]
        if len(periods) < len(matches):
            return []
        controls.append(TimeControl(tuple(periods)))
    return controls


def from_words(text: str) -> list[TimeControl]:
    """Record 122, if it settles the time for 60 moves: `40/90+30, 30+30`, `1h30 + 30 sec`."""
    text = _respelt(text)
    periods = _plain_periods(text) or _with_additions(text)
    return [TimeControl(periods)] if periods else []


def time_code(text: str) -> str:
    """Record 222 for a time control in words. Empty unless each number has a plain meaning."""
    return TimeControl(_plain_periods(_respelt(text))).code


def _respelt(text: str) -> str:
    """In lower case, with hours and minutes as minutes, and without what changes no figure."""
    if len(text) > _LONGEST:
        return ""
    text = " ".join(text.lower().translate(str.maketrans("’′´”″×", "'''\"\"x")).split())
    text = re.sub(r"^2 ?x ?", "", text)  # for each of the two players
    text = re.sub(r"\b(from|starting|ab|desde|dalla)\b\D*\b1\b\.?(st)?", "", text)
    text = re.sub(r"[;,]? ?(?:inc ?|\+)(?=[0-9]+$)", "+", text)  # G/90;inc30
    text = re.sub(rf"\b([0-3])[.,]5 ?(?:{_HOURS})\b", r"\1h30min", text)
    for pattern in _HOURS_AND_MINUTES:
        text = re.sub(
            rf"(?<![\w:.]){pattern}", lambda found: f"{60 * int(found[1]) + int(found[2])}min", text
        )
    return text.strip()


def _plain_periods(text: str) -> tuple[Period, ...]:
    return _in_seconds(text) or _in_minutes(text) or _with_units(text)


def _in_seconds(text: str) -> tuple[Period, ...]:
    """Record 222's code, where the figure is too large for minutes: `900+10`."""
    controls = from_code(_figures(text))
    periods = controls[0].periods if len(controls) == 1 else ()
    is_clear = periods and periods[0].seconds > _MOST_MINUTES and periods[0].seconds % 60 == 0
    return periods if is_clear else ()


def _in_minutes(text: str) -> tuple[Period, ...]:
    """Periods in figures alone, perhaps after a word: `G/90`, `rapid 15+10`, `40/90, 30`."""
    matches = [re.fullmatch(_PERIOD_IN_MINUTES, part) for part in re.split("[,:;]", _figures(text))]
    rows = [tuple(map(int, match.groups("0"))) for match in matches if match]
    if len(rows) < len(matches):
        return ()
    *earlier, last = rows
    # `15/10` is as likely to mean 15+10 as 15 moves in 10 minutes.
    if last[0] or not all(row[0] for row in earlier):
        return ()
    before, after, increment = rows[0]
    if before > after:  # `90/40, 30` has the minutes first; `50/40, 20` may have either
        if before < GAME_LENGTH:
            return ()
        earlier = [(moves, minutes, added) for minutes, moves, added in earlier]
    # Sites write 3+2 in seconds, as `180+2`.
    has_unit = re.search("[0-9] ?(m|'(?!'))", text)
    if not before and after >= _SHORTEST_BLITZ and increment < 30 and not has_unit:
        return ()
    return tuple(Period(moves, 60 * minutes, added) for moves, minutes, added in [*earlier, last])


def _with_units(text: str) -> tuple[Period, ...]:
    """`90 min for 40 moves, then 30 min, with 30 sec a move`."""
    text = re.sub(r"x ?([0-9]+)(mm)?", r" \1 moves", text)  # 100'x40
    text = re.sub(r"(?<=[a-z']) ?/ ?([0-9]+)(?= ?[+,;] ?[0-9])", r" \1 moves", text)  # 90'/40 + 30'
    times: list[int] = []
    moves: list[int] = []
    increments: list[int] = []
    for amount, unit in re.findall(r"([0-9]+(?:[.,:][0-9]+)?) ?(''|['\"/]|[^\W\d]*)", text):
        size = next((size for words, size in _UNITS if re.fullmatch(words, unit)), 0)
        if not amount.isdigit():
            return ()
        if size:
            (increments if size == 1 else times).append(int(amount) * size)
        elif unit == "/" or re.fullmatch(_MOVES, unit):
            moves.append(int(amount))
        else:
            return ()
    if len(times) != len(moves) + 1 or len(set(increments)) > 1:
        return ()
    increment = increments[0] if increments else 0
    return tuple(Period(n, t, increment) for n, t in zip([*moves, 0], times))


def _with_additions(text: str) -> tuple[Period, ...]:
    """One reading of `90/40+30`. Over 60 moves, 30 minutes more and 30 seconds a move are equal."""
    match = re.fullmatch(_WITH_ADDITIONS, _figures(text))
    if not match:
        return ()
    moves, minutes = sorted((int(match[1]), int(match[2])))
    if not moves < GAME_LENGTH <= minutes:
        return ()
    increment = int(match[4] or 0)
    return Period(moves, 60 * minutes, increment), Period(0, 60 * int(match[3]), increment)


def _figures(text: str) -> str:
    """Without blanks or a word in front. Empty if only a blank parts two numbers."""
    figures = re.sub(r"^[a-z]+[:/]? ?", "", text)
    return "" if re.search("[0-9] [0-9]", figures) else figures.replace(" ", "")
