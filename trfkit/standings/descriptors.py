"""Descriptors such as `BH/C1`, and lists of them as records 202 and 212 hold them.

    descriptor = NAME [":MP" | ":GP"] {"/" modifier}

Case is free, and blanks may stand for commas. Gacrux's spellings are read too.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from trfkit.model.errors import LimitError, UsageError
from trfkit.standings.terms import Modifiers
from trfkit.standings.tiebreaks import (
    POINTS,
    TEAM,
    TIEBREAKS,
    US_CHESS,
    US_SONNEBORN_BERGER,
    Tiebreak,
)

MAX_DESCRIPTORS = 200
OWN_RULE = "OTHER_"  # how TRF26 marks a tie-break that is not FIDE's

_SYNONYMS = {
    "GE": "REP",
    "SNO": "TPN",
    "MP": "PTS:MP",
    "GP": "PTS:GP",
    "MPTS": "PTS:MP",
    "GPTS": "PTS:GP",
    **{tiebreak.title.upper().replace(" ", "_"): tiebreak.name for tiebreak in US_CHESS},
}
# Gacrux reads a limit without a sign as a percentage, so only one digit may lack it.
_MODIFIER = re.compile(r"[CM][0-9]{1,3}|L[+-][0-9]{1,3}|L[0-9]|[KU][1-9][0-9]{0,3}|[PFR]|V202[246]")
_FORMS = {"C": "/Cn", "M": "/Mn", "L": "/L+n, /L-n", "K": "/Kn", "U": "/Un"}


@dataclass(frozen=True)
class Descriptor:
    """A tie-break with its modifiers. `text` is spelt as it was given."""

    text: str
    tiebreak: Tiebreak
    modifiers: Modifiers = Modifiers()  # noqa: RUF009 (a tuple)

    @classmethod
    def unknown(cls, text: str) -> "Descriptor":
        """A rule that trfkit cannot compute."""
        return cls(text, Tiebreak(text, "", "the organiser's own rule"))

    @property
    def computable(self) -> bool:
        """False for an organiser's own rule."""
        return bool(self.tiebreak.measure or self.tiebreak.split)

    @property
    def lower_first(self) -> bool:
        """Whether the lower value ranks higher."""
        return self.tiebreak.lower_first != self.modifiers.reverse

    @property
    def record_text(self) -> str:
        """The spelling for record 212, but for `MP` and `GP`: see `regulations.record_codes`."""
        if not self.computable:
            return self.text
        score = self.modifiers.score
        name = self.tiebreak.name
        if self.tiebreak in US_CHESS:
            name = OWN_RULE + name
        if score:
            name += f":{score}"
        modifiers = re.sub(r"/L(?=[0-9])", "/L+", self.text.upper()).split("/")[1:]
        return "/".join([name, *modifiers])


def is_fides(text: str) -> bool:
    """Whether a descriptor is spelt as in FIDE's table, where `OTHER_` marks any other rule."""
    name, *modifiers = text.upper().split("/")
    if name.startswith(OWN_RULE):
        return True
    tiebreak = TIEBREAKS.get(name if name.startswith(POINTS.name) else name.partition(":")[0])
    if tiebreak is None or tiebreak in US_CHESS:
        return False
    return not any(modifier.startswith(("U", "V")) for modifier in modifiers)


def by_us_chess(descriptor: Descriptor) -> Descriptor:
    """In a US Chess event `SB` has no dummy. A modifier that only C.07 has asks for FIDE's."""
    modifiers = descriptor.modifiers
    if descriptor.tiebreak.name != "SB" or modifiers.forfeits or modifiers.edition:
        return descriptor
    return replace(descriptor, tiebreak=US_SONNEBORN_BERGER)


def items_of(given: str | Iterable[str]) -> list[str]:
    """The separate descriptors of a list."""
    text = given if isinstance(given, str) else ",".join(given)
    items = re.findall(r"[^,\s]+", text)
    if len(items) > MAX_DESCRIPTORS:
        raise LimitError(f"{len(items)} tie-breaks are past the limit of {MAX_DESCRIPTORS}")
    return items


def parse_list(given: str | Iterable[str], teams: bool = False) -> tuple[Descriptor, ...]:
    """A whole ranking order. A list that does not place `PTS` itself follows the points."""
    items = items_of(given)
    if not items:
        raise UsageError("the list of tie-breaks is empty", "Give one such as BH/C1,BH,SB.")
    return with_points([parse(item, teams) for item in items])


def with_points(descriptors: list[Descriptor]) -> tuple[Descriptor, ...]:
    """Put the points first, unless the list starts with a score or names `PTS` further on."""
    for place, descriptor in enumerate(descriptors):
        if descriptor.tiebreak is POINTS and not (place and descriptor.modifiers.score):
            return tuple(descriptors)
    return Descriptor(POINTS.name, POINTS), *descriptors


@lru_cache(maxsize=512)
def parse(text: str, teams: bool = False) -> Descriptor:
    """One descriptor. Raises UsageError, with the nearest right spelling if there is one."""
    head, *words = text.upper().split("/")
    head = head.replace("-", "_")
    plain = head.removeprefix(OWN_RULE)
    name, colon, score = _SYNONYMS.get(plain, plain).partition(":")
    tiebreak = TIEBREAKS.get(name)
    if plain != head and tiebreak not in US_CHESS:
        return Descriptor.unknown(text)
    if tiebreak is None:
        raise UsageError(f"there is no tie-break '{text}'", _suggestion(text, teams))
    if colon and score not in ("MP", "GP"):
        raise UsageError(f"'{text}' names no team score", f"Write {name}:MP or {name}:GP.")
    if not teams and (score or tiebreak in TEAM):
        cause = f"'{text}' is a tie-break for teams, and this is an individual event"
        raise UsageError(cause, "Leave it out.")
    return Descriptor(text, tiebreak, _modifiers(text, tiebreak, words)._replace(score=score))


def _modifiers(text: str, tiebreak: Tiebreak, words: list[str]) -> Modifiers:
    found: dict[str, int] = {}
    for word in words:
        if not _MODIFIER.fullmatch(word) or word[0] not in tiebreak.modifiers + "V":
            forms = ", ".join(_FORMS.get(letter, f"/{letter}") for letter in tiebreak.modifiers)
            remedy = f"{tiebreak.name} takes {forms or 'no modifier'}."
            if word in ("C", "M") and word in tiebreak.modifiers:
                remedy = f"Did you mean {tiebreak.name}/{word}1? {remedy}"
            raise UsageError(f"'{text}' cannot have the modifier /{word}", remedy)
        if word[0] in found or {"C", "M"} <= {word[0], *found}:
            raise UsageError(f"'{text}' has two modifiers of one kind", "Keep one of them.")
        found[word[0]] = int(word[1:] or 1)
    return Modifiers(
        low_cuts=found.get("C", 0) + found.get("M", 0),
        high_cuts=found.get("M", 0),
        limit=found.get("L", 0),
        forfeits="P" in found,
        fore="F" in found,
        reverse="R" in found,
        unrated=found.get("U", 0),
        divisor=found.get("K", 0),
        edition=found.get("V", 0),
    )


def _suggestion(text: str, teams: bool) -> str:
    """Knows swapped letters, full names, and a modifier without its slash (`BH-C1`, `BH1`)."""
    from difflib import get_close_matches

    usable = [tiebreak for tiebreak in TIEBREAKS.values() if teams or tiebreak not in TEAM]
    names = {tiebreak.name.upper(): tiebreak.name for tiebreak in usable}
    spellings = names | {re.sub(r"\W", "", each.title.upper()): each.name for each in usable}
    head, tail = re.findall(r"^([^:/]*)(.*)", text.upper())[0]
    head = re.sub(r"[\W_]", "", head)
    if attached := re.fullmatch(r"([A-Z]{2,}?)(CUT|C|M)?([0-9])", head):
        head, tail = attached[1], f"/{(attached[2] or 'C')[0]}{attached[3]}{tail}"
    close = [
        name
        for name in names
        if name == head or (name[0] == head[:1] and sorted(name) == sorted(head))
    ]
    close += [name for name in names if sorted(name) == sorted(head)]
    close += get_close_matches(head, spellings, 1, 0.5)
    known = f"The names are {', '.join(names.values())}."
    return f"Did you mean {spellings[close[0]]}{tail}? {known}" if close else known
