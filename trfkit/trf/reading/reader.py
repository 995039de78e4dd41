"""Reading a TRF.

Forgiven: any line ends, a byte order mark, Unicode or a code page, columns counted in
bytes, decomposed accents, no-break spaces, tabs, decimal commas, either letter case, trimmed and
padded lines, titles, rulers, an end-of-file mark, any order of lines, and the byes of TRF06.
Refused: a contradiction, a line that cannot be read, and a file that is cut off.
"""

import os
from dataclasses import replace
from itertools import chain
from operator import attrgetter
from typing import Any

from trfkit.files import STDIN, read_bytes
from trfkit.model.errors import InvalidInputError
from trfkit.model.finding import Finding, Severity
from trfkit.model.tournament import Tournament
from trfkit.trf.grammar import layout
from trfkit.trf.reading.consistency import (
    check_counts,
    check_references,
    merge_byes,
    settle_adjustments,
)
from trfkit.trf.reading.cut_off import check_end
from trfkit.trf.reading.games import check_games
from trfkit.trf.reading.lines import read_records
from trfkit.trf.records.roster import PLAYER
from trfkit.trf.records.table import ROWS
from trfkit.trf.source import TrfSource
from trfkit.trf.text import EXPORT_A_TRF, GUESSED, UTF8, file_text
from trfkit.trf.totals import check_totals

_CODES_OF_ROWS = [(row, frozenset(row.codes)) for row in ROWS]


def read(path: str | os.PathLike[str]) -> Tournament:
    """The event in a file, or on standard input for `-`. See `loads`."""
    name = os.fspath(path)
    return loads(read_bytes(path), "<stdin>" if name == STDIN else name)


def loads(data: bytes | str, name: str = "", encoding: str | None = None) -> Tournament:
    """The event in the content of a TRF. `name` stands for the file in messages.

    Raises InvalidInputError with every fault, or LimitError. What was repaired or is doubtful is
    in `event.source.findings`.
    """
    source = examine(data, name, encoding)
    faults = [finding for finding in source.every_finding if finding.severity is Severity.ERROR]
    if faults:
        raise InvalidInputError(sorted(faults, key=lambda f: (f.rule != "cut-off", f.line or 0)))
    return source.attached()


def examine(data: bytes | str, name: str = "", encoding: str | None = None) -> TrfSource:
    """Read as much as can be read. Faults are findings here, unless this is no TRF at all."""
    if isinstance(data, str):
        data, encoding = data.encode(errors="replace"), UTF8
    source = TrfSource(name, bytes(data), file_text(bytes(data), name, encoding))
    read_records(source)
    _require_a_trf(source)
    _note_encoding(source)
    _note_spellings(source)
    event = merge_byes(check_games(_assemble(source), source), source)
    event = settle_adjustments(event, source)
    check_references(event, source)
    check_counts(event, source)
    check_totals(event, source)
    check_end(event, source)
    source.event = event
    return source


def _assemble(source: TrfSource) -> Tournament:
    """The event as the records state it, not yet checked."""
    attributes: dict[str, Any] = {}
    for row, codes in _CODES_OF_ROWS:
        if row.always or not codes.isdisjoint(source.records):
            attributes |= row.read(source)
    if not attributes.get("pair_by_position"):
        attributes["players"] = tuple(sorted(attributes["players"], key=attrgetter("number")))
    return Tournament(**attributes)


def _note_encoding(source: TrfSource) -> None:
    text = source.text
    name = text.encoding.upper().replace("CP", "Windows-")
    if text.guessed:
        line, words = _first_foreign_text(source)
        message = f"the file does not say its encoding; as {name}, it reads '{words}'"
        remedy = "If that is misspelt, name the encoding, such as windows-1250."
        finding = Finding(GUESSED, Severity.WARNING, message, remedy, setting="input-encoding")
        source.every_finding.append(replace(finding, file=source.file, line=line))
    elif text.encoding != UTF8 or text.has_mark:
        mark = ", after a byte order mark" if text.has_mark else ""
        source.report("encoding", Severity.NOTE, f"the file is read as {name}{mark}")
    if text.end_mark:
        source.report("end-mark", Severity.NOTE, "an end-of-file mark is left out")


def _first_foreign_text(source: TrfSource) -> tuple[int, str]:
    """A name that is not in ASCII, or else some such words, by which to judge the encoding."""
    names = ((line, player.name) for line, (player, _), _ in source.of(PLAYER))
    texts = chain(names, enumerate(source.text.lines, 1))
    line, text = next((line, text) for line, text in texts if not text.isascii())
    start = max(0, next(at for at, letter in enumerate(text) if not letter.isascii()) - 30)
    return line, " ".join(text[start : start + 60].split())


def _note_spellings(source: TrfSource) -> None:
    """One note for each habit, however many lines show it."""
    shape, records = layout("player"), source.of(PLAYER)
    start, points = shape.width, shape.span("POINTS")
    comma = next((record.line for record in records if "," in record.text[points]), None)
    if comma:
        source.report("spelling", Severity.NOTE, "a decimal comma is read as a point", line=comma)
    cells = "".join([record.text[start:] for record in records])
    if any(letter in cells for letter in "Bdlufhz"):
        source.report("spelling", Severity.NOTE, "colours and results are read in either case")


def _require_a_trf(source: TrfSource) -> None:
    if "001" in source.records or "001" in source.unreadable:
        return
    if not source.text.body.strip():
        cause = "the file is empty"
    elif source.text_of("062") == "0":
        return  # an event that has no entries yet
    elif source.records.keys() & {"012", "022", "042", "062", "092", "XXR"}:
        cause = "the file has no players: it is cut off, or no line begins with 001"
    else:
        cause = "this is no TRF: no line is a player's record, which begins with 001"
    raise InvalidInputError(cause, EXPORT_A_TRF, source.file)
