"""Rows that people put among their entries: titles, sums and remarks."""

import re
from collections.abc import Sequence

_SUM = re.compile(
    r"(grand |sub-?)?(totals?|totale|sum|summe|gesamt|anzahl|average|avg|mean|count|durchschnitt"
    r"|moyenne|(number|no\.?) of|entries|players|participants)"
    r"(\W*| (of |number of )?(players|entries|participants|rating|games|points)\b.*|\W+[0-9].*)",
    re.IGNORECASE,
)
_REMARK = re.compile(
    r"(#|//|\*|\().*|.*:( .*)?|[\W_]+|.*\b[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{1,4}\b.*"
    r"|[0-9]+ \w+.*|page [0-9].*|end of .*|(\S+ ){7}.*"
    r"|(.* )?(waiting|warteliste|reserves?|withdrawn|entries|players)( .*)?",
    re.IGNORECASE,
)
_SECTION = re.compile(
    r"(open|major|minor|intermediate|challengers|premier|novices?|juniors|seniors|veterans"
    r"|(u|under )[0-9]{2,4})( \(.*\))?|(.* )?(section|group|gruppe)( .*)?",
    re.IGNORECASE,
)
_EVENT_WORD = re.compile(
    r"\b(open|championships?|tournament|congress|cup|memorial|festival|league|trophy|rapidplay"
    r"|rapid|blitz|swiss|quads?|club|chess|entry|entrants|participants|start(ing)? list|tournoi"
    r"|juniors|seniors|veterans|ladies|girls|boys|division|evening|draw|robin|names|report"
    r"|torneo|championnat|campeonato)\b|turnier|meisterschaft|schach|teilnehmer|liste\b|pokal",
    re.IGNORECASE,
)
_YEAR = re.compile(r"\b(19|20)[0-9]{2}\b")
_SURNAME_AND_GIVEN = re.compile(r"[^\s,]+, [^\s,0-9]+")


def is_sum(text: str) -> bool:
    """`Total`, `Average rating`, `Entries: 24`."""
    return bool(_SUM.fullmatch(text))


def is_remark(text: str) -> bool:
    """Whether the only text in a row is something like `Last updated: Friday` or `Section B`."""
    return bool(_REMARK.fullmatch(text)) or is_section(text)


def is_section(text: str) -> bool:
    """`Major`, `U1800`, `Section B`."""
    return bool(_SECTION.fullmatch(text))


def is_unlike(text: str, names: Sequence[str]) -> bool:
    """Whether a text lacks the comma that each of several names has."""
    return "," not in text and len(names) > 2 and all(map(_SURNAME_AND_GIVEN.match, names))


def is_title(text: str, names: Sequence[str], set_apart: bool) -> bool:
    """Whether the text above these names is a title. Its form or a gap may have `set_apart` it."""
    if _SURNAME_AND_GIVEN.fullmatch(text) or not names:
        return False
    dated = _YEAR.search(text) and not any(re.search(r"[0-9]{3}", name) for name in names)
    named = _EVENT_WORD.search(text) and not any(map(_EVENT_WORD.search, names[2:]))
    return bool(dated or named or set_apart)
