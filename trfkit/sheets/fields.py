"""A player's details as people write them. What a reader cannot take raises ValueError."""

import re
from collections.abc import Iterable
from datetime import date, timedelta

from trfkit.model.dates import possible_dates
from trfkit.model.player import TITLES
from trfkit.text import words_of

HIGHEST_RATING = 3_999

_NOTHING = re.compile(
    r"[-–—?.0*/ ]*|#?n[./]?a\.?|nan|null|\\n|none|nil|no|nr|nc|u|ur|ug|unr\.?|unrated|ungraded|new"
    r"|not rated|no rating|unknown|tb[acd]|ohne|keine?|s/e",
    re.IGNORECASE,
)
_RATING = re.compile(
    r"([0-9][.,' ]?[0-9]{3}|[0-9]{3})(?:[.,]0{1,2})? ?(?:[*?A-Z]|[P/][0-9]{1,2})?", re.I
)
_ID = re.compile(r"([0-9]{1,11}|[0-9]{1,3}(?:[.,' ][0-9]{3}){1,3})(?:[.,]0{1,2})?")
_TITLES = {title.lower(): title for title in TITLES}
_TITLES |= dict(zip(("g", "m", "wg", "f", "wm", "c", "wf", "wc"), TITLES))
_TITLES |= {"gmi": "GM", "mi": "IM", "mf": "FM"}
_SEXES = dict.fromkeys(("m", "male", "man", "men", "boy", "mannlich", "homme", "hombre"), "m")
_SEXES |= dict.fromkeys(("w", "f", "female", "woman", "women", "girl", "weiblich", "femme"), "w")
_NO_TEAM = re.compile(
    r"unattached|unaffiliated|independent|individual|no (club|team|school)|vereinslos",
    re.IGNORECASE,
)
_BYE = re.compile(
    r"([0-9]{1,2})(?: *(?:[-–]|to) *([0-9]{1,2}))?[ (]*(half|zero|full|[hzf])?(?![0-9a-z])"
)
_BYE_FILLERS = re.compile(
    r"rounds?|runden?|\brds?\.?|\br(?= ?[0-9])|byes?|\b(and|und|in)\b|-?points?"
)
_BOARD = re.compile(
    r"(?:board|brett|bd?\.?|#)? ?([0-9]{1,3})(?:[.,]0*)?(?:E\+?0+|st|nd|rd|th)?", re.IGNORECASE
)
_RESERVE = re.compile(r"(r|res|reserve|sub|substitute|e|ersatz)\.? ?[0-9]{0,2}", re.IGNORECASE)
_BOUNDS = str.maketrans({"+": " plus ", "<": " under ", ">": " over "})
_TIME = re.compile(r"[ T][0-9]{1,2}:[0-9]{2}.*")
_DAY_OR_MONTH = re.compile(r"([0-9]{1,2})([-/.]) ?([0-9]{1,2})\2 ?([0-9]{4})\.?")


def is_nothing(text: str) -> bool:
    """A blank, or one of the things that people write in place of one."""
    return bool(_NOTHING.fullmatch(text))


def read_team(text: str) -> str:
    """A team's name; none for `unattached` and its like, who are no team-mates."""
    return "" if is_nothing(text) or _NO_TEAM.fullmatch(text) else text


def read_board(text: str) -> int:
    """`2`, `2.0`, `Bd 2`, `2nd`; 0 for a reserve or a blank."""
    if is_nothing(text) or _RESERVE.fullmatch(text):
        return 0
    if match := _BOARD.fullmatch(text):
        return int(match[1])
    raise ValueError(f"'{text}' is not a board's number")


def section_words(name: str) -> list[str]:
    """A section's name without case and punctuation. `<1600` and `1600+` stay different."""
    return words_of(name.translate(_BOUNDS))


def read_rating(text: str) -> int:
    """`1850`, `1,850`, `1850.0`, `1850P`; 0 for `unrated` and its like."""
    if is_nothing(text):
        return 0
    match = _RATING.fullmatch(re.sub(r"^([0-9])[.,]([0-9]{3})0*[Ee]\+?0?3$", r"\1\2", text))
    if not match or int(_digits(match[1])) > HIGHEST_RATING:
        raise ValueError(f"'{text}' is not a rating")
    return int(_digits(match[1]))


def read_national_rating(text: str) -> int:
    """As a rating. A German one may have its count of events: `1850-42`."""
    return read_rating(re.sub(r"(?<=[0-9]{3}) ?- ?[0-9]{1,3}$", "", text))


def is_rating(text: str) -> bool:
    """Whether a cell has a rating of any kind."""
    try:
        return read_national_rating(text) > 0
    except ValueError:
        return False


def read_national_id(text: str) -> str:
    """What a TRF has room for."""
    if is_nothing(text):
        return ""
    if not re.fullmatch(r"[!-~]{1,11}", text):
        raise ValueError(f"'{text}' is not a member's number of up to 11 letters and digits")
    return text


def read_byes(text: str) -> tuple[tuple[int, str], ...]:
    """`1`, `R1 & R3`, `rounds 1-2`, `3 (zero)`: each round with the letter of its bye."""
    if is_nothing(text) or text.lower() in ("no byes", "no bye", "false", "nein"):
        return ()
    plain = re.sub(r"(?<=[0-9])[.,]0\b", "", text.lower())
    plain = _BYE_FILLERS.sub(" ", re.sub(r"\((1[/⁄]2|0[.,]5)\)", " half ", plain))
    if re.search(r"(?<![0-9/])1/2(?![0-9/])", plain):
        raise ValueError(f"'{text}' may mean half a point, or rounds 1 and 2")
    byes: dict[int, str] = {}
    for first, last, kind in _BYE.findall(plain):
        byes |= dict.fromkeys(range(int(first), int(last or first) + 1), kind[:1].upper() or "H")
    if not byes or 0 in byes or _BYE.sub("", plain).strip(" ,;./&+()"):
        raise ValueError(f"'{text}' is not a list of rounds such as 1, 3")
    return tuple(sorted(byes.items()))


def read_tick(text: str) -> str:
    """In a column for one round's bye: its letter, or nothing."""
    word = text.lower()
    if word in (
        "x",
        "y",
        "yes",
        "ja",
        "oui",
        "true",
        "1",
        "bye",
        "✓",
        "✔",
        "½",
        "1/2",
        "0.5",
        "0,5",
    ):
        return "H"
    if word in ("h", "half", "z", "zero", "full"):
        return word[0].upper()
    if is_nothing(text) or word in ("n", "false", "nein", "non"):
        return ""
    raise ValueError(f"'{text}' is neither yes nor no")


def read_fide_id(text: str) -> str:
    """Digits, or the address of a FIDE profile."""
    if is_nothing(text):
        return ""
    match = _ID.fullmatch(re.sub(r"^\S*fide\.com/profile/|/$", "", text))
    if not match or len(_digits(match[1])) > 11:
        raise ValueError(f"'{text}' is not a FIDE ID")
    return _digits(match[1]).lstrip("0")


def read_title(text: str) -> str:
    """One of the eight titles that count in numbering."""
    return _one_of(_TITLES, text, "a FIDE title")


def read_sex(text: str) -> str:
    """`m` or `w`."""
    return _one_of(_SEXES, text, "m or f")


def read_federation(text: str) -> str:
    """Three letters."""
    if is_nothing(text):
        return ""
    if re.fullmatch(r"[A-Za-z]{3}\.?", text):
        return text[:3].upper()
    raise ValueError(f"'{text}' is not a federation's three letters")


def day_comes_first(dates: Iterable[str]) -> bool | None:
    """What a column of dates such as 03/04/2010 shows of their order. None if nothing, or both."""
    matches = [match for text in dates if (match := _DAY_OR_MONTH.fullmatch(_TIME.sub("", text)))]
    day_first = any(int(match[1]) > 12 for match in matches)
    month_first = any(int(match[3]) > 12 for match in matches)
    return day_first if day_first != month_first else None


def read_birth_date(text: str, day_first: bool | None = None) -> str:
    """As `YYYY/MM/DD`. Of a date that can be read two ways only the year is kept: `YYYY/00/00`."""
    if is_nothing(text):
        return ""
    year = re.fullmatch(r"([12][,. ]?[0-9]{3})(?:[.,]0+|[-/.]00[-/.]00)?", text)
    days = _birthdays(_TIME.sub("", text), day_first)
    years = {int(_digits(year[1]))} if year else {day.year for day in days}
    if len(years) != 1 or not 1900 <= min(years) <= date.today().year:
        raise ValueError(f"'{text}' is not a clear birth date")
    return f"{days.pop():%Y/%m/%d}" if len(days) == 1 else f"{years.pop()}/00/00"


def _birthdays(text: str, day_first: bool | None) -> set[date]:
    if re.fullmatch(r"[0-9]{5}", text):  # a spreadsheet's count of days
        return {date(1899, 12, 30) + timedelta(int(text))}
    days, match = possible_dates(text), _DAY_OR_MONTH.fullmatch(text)
    if match and len(days) > 1 and day_first is not None:
        return {day for day in days if day.day == int(match[1 if day_first else 3])}
    if re.search(r"[0-9]{4}", text):
        return days
    return {day.replace(day.year - 100) if day > date.today() else day for day in days}


def _one_of(known: dict[str, str], text: str, what: str) -> str:
    word = "".join(words_of(text))
    if word not in known and not is_nothing(text):
        raise ValueError(f"'{text}' is not {what}")
    return known.get(word, "")


def _digits(text: str) -> str:
    return re.sub(r"[^0-9]", "", text)
