"""Time controls: TRF26's code (record 222), and the usual wordings of record 122."""

import re
from typing import NamedTuple

GAME_LENGTH = 60  # B.02 reckons a time control over 60 moves
_LONGEST = 200

_PERIOD = r"(?:([0-9]{1,3})/)?([0-9]{1,6})(?:\+([0-9]{1,4}))?"
_PERIOD_IN_MINUTES = (
    r"(?:([0-9]{1,3})/)?([0-9]{1,3})(?:min|m|')?(?:[+|]([0-9]{1,3})(?:sec|s|''|\")?)?"
)
_UNITS = (
    (r"h|hrs?|hours?|std|stunden?|heures?|horas?|ore", 3600),
    (r"'|m|mn|min\w*", 60),
    (r"''|\"|s|se[ckg]\w*", 1),
)
_MOVES = r"moves?|mov\w*|züge\w*|zuege|coups|jugadas|mosse|zetten"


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
    """Record 122, if each number has a plain meaning: `40/90+30, 30+30`, `90 min + 30 sec`."""
    text = text.lower().translate(str.maketrans("’′”″", "''\"\""))
    if len(text) > _LONGEST:
        return []
    if periods := _in_minutes(text):
        return [TimeControl(periods)]
    text = re.sub(r"\b(from|starting|ab|desde|dalla)\b\D*\b1\b\.?(st)?", "", text)
    text = re.sub(r"x ?([0-9]+)(mm)?", r" \1 moves", text)  # 100'x40
    times: list[int] = []
    moves: list[int] = []
    increments: list[int] = []
    for amount, unit in re.findall(r"([0-9]+(?:[.,:][0-9]+)?) ?(''|['\"/]|[^\W\d]*)", text):
        size = next((size for words, size in _UNITS if re.fullmatch(words, unit)), 0)
        if not amount.isdigit():
            return []
        if size:
            (increments if size == 1 else times).append(int(amount) * size)
        elif unit == "/" or re.fullmatch(_MOVES, unit):
            moves.append(int(amount))
        else:
            return []
    if len(times) != len(moves) + 1 or len(set(increments)) > 1:
        return []
    increment = increments[0] if increments else 0
    return [TimeControl(tuple(Period(n, t, increment) for n, t in zip([*moves, 0], times)))]


def time_code(text: str) -> str:
    """Record 222 for a time control in words. Empty if they are not understood."""
    return next((control.code for control in from_words(text)), "")


def _in_minutes(text: str) -> tuple[Period, ...]:
    """Periods in figures alone, perhaps after a word: `G/90`, `rapid 15+10`, `40/90, 30`."""
    figures = re.sub(r"^[a-z]+[:/]? ?", "", text)
    if re.search("[0-9] +[0-9]", figures):
        return ()
    periods = []
    for part in re.split("[,:;]", figures.replace(" ", "")):
        match = re.fullmatch(_PERIOD_IN_MINUTES, part)
        if not match:
            return ()
        moves, minutes, increment = map(int, match.groups("0"))
        periods.append(Period(moves, 60 * minutes, increment))
    *earlier, last = periods
    # `15/10` is as likely to mean 15+10 as 15 moves in 10 minutes.
    is_clear = all(period.moves for period in earlier) and not last.moves
    return tuple(periods) if is_clear else ()
