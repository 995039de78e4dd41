"""Other readings of a line whose fields are not in their columns, the most likely first.

Each one is a line in the grammar's columns, so the grammar still decides what is accepted.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import NamedTuple

from trfkit.model.dates import as_round_date
from trfkit.trf.grammar import Layout
from trfkit.trf.grammar import layout as layout_of
from trfkit.trf.reading.doubt import BY_WORDS, NAME_FIELDS

IN_BYTES = "columns-in-bytes"

_DASHES = dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-")
_TOTAL = r"(?<= )-?[0-9]+[.,][0-9]+(?= |$)"
_CELL = r" +([0-9]{1,4}) +([wbWB-]) +(\S)"
_PLAYER_BY_WORDS = (
    r"001 +([0-9]{1,4}) (?:([mwfuMWFU])(?: |(?=W[GIFC]M |w[gifc]m )))?"
    r"(?:(W?[GIFC]M|w?[gifc]m) )?(\S.{0,99}?)"
    r"(?: ([0-9]{3,4}|0))?(?: ([A-Z]{3}))?(?: ([0-9]{5,11}|0))?"
    r"(?: ([0-9]{4}(?:[./-][0-9]{2}){0,2}))?"
    rf" (-?[0-9]+[.,][0-9]+)(?: ([0-9]{{1,4}}))?((?:{_CELL})*)"
)


class Reading(NamedTuple):
    """A line as it may have been meant, with the rule and the words that report the repair."""

    text: str
    rule: str = ""
    message: str = ""


def readings(layout: Layout, line: str) -> Iterator[Reading]:
    """The line itself, and then each repair that changes it."""
    seen = set()
    spellings = list(_spellings(line))
    for repair in _as_it_is, _composed, _in_bytes, _in_cells, _shifted, _by_words:
        for spelling in spellings:
            try:
                reading = repair(layout, spelling.text)
            except ValueError:  # a word is too long for its field
                continue
            if reading and reading.text not in seen:
                seen.add(reading.text)
                yield reading if reading.rule else spelling


def _spellings(line: str) -> Iterator[Reading]:
    if "\t" in line:
        yield Reading(line.expandtabs(8), "tabs", "tabs are read as stops of 8 columns")
        yield Reading(line.replace("\t", " "), "tabs", "each tab is read as one blank")
        yield Reading(line.expandtabs(4), "tabs", "tabs are read as stops of 4 columns")
        return
    yield Reading(line)
    if "|" in line:
        yield Reading(line.replace("|", " "), "separators", "vertical bars are read as blanks")
    if not line.isascii():
        yield Reading(line.translate(_DASHES), "separators", "a long dash is read as -")


def _as_it_is(layout: Layout, line: str) -> Reading:
    return Reading(line)


def _composed(layout: Layout, line: str) -> Reading | None:
    text = unicodedata.normalize("NFC", line)
    message = "an accent stands apart from its letter, and takes no column"
    return Reading(text, "decomposed-accents", message) if text != line else None


def _in_bytes(layout: Layout, line: str) -> Reading | None:
    text = _recounted(layout, line, lambda letter: len(letter.encode(errors="replace")))
    return Reading(text, IN_BYTES, "the columns are counted in bytes") if text else None


def _in_cells(layout: Layout, line: str) -> Reading | None:
    text = _recounted(
        layout, line, lambda letter: 1 + (unicodedata.east_asian_width(letter) in "WF")
    )
    return Reading(text, "shifted-columns", "a wide letter takes two columns") if text else None


def _recounted(layout: Layout, line: str, size: Callable[[str], int]) -> str:
    """The line with each field of its head filled up to the width that its letters took."""
    if line.isascii() or layout.rule not in NAME_FIELDS:
        return ""
    fields, at = [], 0
    for part in layout.head:
        start, taken = at, 0
        while taken < part.width and at < len(line):
            taken += size(line[at])
            at += 1
        fields.append(line[start:at].ljust(part.width))
    return "".join(fields) + line[at:]


def padded_by_bytes(line: str) -> str:
    """A line for a reader that counts its columns in the bytes of UTF-8."""
    if line.isascii():
        return line
    rule = {"001": "player", "013": "old_team", "310": "team"}.get(line[:3])
    if rule is None and not (line[:3].isalpha() and layout_of("national_rating").match(line)):
        return line
    fields, at = [], 0
    for part in layout_of(rule or "national_rating").head:
        field = line[at : at + part.width].encode(errors="replace")[: part.width]
        whole = field.decode(errors="ignore")
        fields.append(whole + " " * (len(field) - len(whole.encode())))
        at += part.width
    return "".join(fields) + line[at:]


def _shifted(layout: Layout, line: str) -> Reading | None:
    """A name that is too long or too short has moved the rest. The points show how far."""
    totals = list(re.finditer(_TOTAL, line)) if layout.rule == "player" else []
    if not totals:
        return None
    name = layout.span("NAME")
    shift = totals[-1].end() - layout.span("POINTS").stop
    end = name.stop + shift
    if not shift or end <= name.start:
        return None
    width = name.stop - name.start
    text = line[: name.start] + line[name.start : end].strip().ljust(width)[:width] + line[end:]
    if re.search(r" [0-9]{4}\b", line[name.start : end]):
        return None  # the rating would become part of the name
    side = "right" if shift > 0 else "left"
    return Reading(
        text, "shifted-columns", f"the fields after the name are {abs(shift)} to the {side}"
    )


def _by_words(layout: Layout, line: str) -> Reading | None:
    text = _WORD_READERS.get(layout.rule, _in_order)(layout, line) if layout.in_columns else ""
    text = text or _with_a_gap(layout, line)
    return (
        Reading(text, BY_WORDS, "the fields are out of their columns; read by words")
        if text
        else None
    )


def _with_a_gap(layout: Layout, line: str) -> str:
    if layout.rule == "ranking_method" and len(words := line.split()) in (2, 3):
        return layout.write("".join(words[1:-1]), words[-1])
    return f"{line[:3]} {line[3:]}" if not layout.in_columns and line[3:4].strip() else ""


def _in_order(layout: Layout, line: str) -> str:
    """Every field is there, so the words fill them one by one."""
    words = re.split(r"[ ;]+|,(?= )", line[3:].strip())
    words = [word for word in words if word]
    count = sum(1 for part in layout.head if part.name)
    if layout.rule == "acceleration" and len(words) == count - 1:
        words.insert(0, "")  # an individual event has no match points
    if len(words) < count or (len(words) > count and not layout.group):
        return ""
    if layout.rule in ("virtual_points", "team_byes") and " " * (layout.step + 2) in line.strip():
        return ""  # a round was left blank, and words cannot tell which
    return layout.write(*words[:count], items=words[count:])


def _player_by_words(layout: Layout, line: str) -> str:
    match = re.fullmatch(_PLAYER_BY_WORDS, " ".join(line.split()))
    if not match:
        return ""
    *fields, cells = match.groups("")[:11]
    name = re.search(" +".join(map(re.escape, fields[3].split())), line)
    if name and re.search(r" {5}\S*[0-9]", name[0]):
        return ""  # a mistyped rating or ID would become part of the name
    return layout.write(*fields, items=re.findall(_CELL, cells))


def _old_team_by_words(layout: Layout, line: str) -> str:
    # Two blanks end the name, which may itself end in a number.
    name, gap, members = line[3:].strip().partition("  ")
    return layout.write(name, items=members.split()) if gap else ""


def _dates_by_words(layout: Layout, line: str) -> str:
    dates = re.findall(r"(?:[0-9]{4}|[0-9]{1,2})[./-] ?[0-9]{1,2}[./-] ?[0-9]{1,4}", line[3:])
    return layout.write(items=[as_round_date(day) for day in dates]) if dates else ""


def _adjustment_by_words(layout: Layout, line: str) -> str:
    amount = r"[+-]?[0-9]*[.,][0-9]+"
    match = re.fullmatch(rf"299 +(?:([A-Za-z+-]) +)?({amount})(?: +({amount}))?([ 0-9]*)", line)
    if not match:
        return ""
    letter, first, second, rest = match.groups("")
    if not second and not rest.startswith(" " * (len("0.0") + 3)):
        first, second = "", first  # with no room after it for game points, it is those
    round, *numbers = rest.split() or [""]
    return layout.write(letter, first, second, round, items=numbers)


_WORD_READERS: dict[str, Callable[[Layout, str], str]] = {
    "player": _player_by_words,
    "old_team": _old_team_by_words,
    "round_dates": _dates_by_words,
    "adjustment": _adjustment_by_words,
    "team": lambda layout, line: "",
    "national_rating": lambda layout, line: "",
}
