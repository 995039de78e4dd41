"""The rows of a CSV text in which people have typed quotation marks of their own.

To a CSV reader a mark that is left open, or a ditto mark, begins a cell that runs on over the rows
below. Here it never costs a row.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from trfkit.model.finding import Severity

_MOST_LINES_IN_A_CELL = 50


class Record(NamedTuple):
    """The cells that begin on a line, and what there is to say of how they were read."""

    line: int
    cells: list[str]
    remark: str = ""
    severity: Severity = Severity.WARNING


def records(text: str, separator: str) -> Iterator[Record]:
    """Every line belongs to one record. A ditto mark is a cell that holds a quotation mark."""
    blanks = re.compile(rf'" +(?={re.escape(separator)}|[\r\n]|\Z)')
    lines = [blanks.sub('"', line) for line in io.StringIO(text, newline="")]
    widths = Counter(line.count(separator) + 1 for line in lines if separator in line)
    usual = max(widths, key=widths.__getitem__, default=1)
    joined = re.compile(rf"{re.escape(separator)}(?! )")  # unlike the comma in `Holm, Viktor`
    place = 0
    while place < len(lines):
        record, length = _on_its_own(place + 1, lines[place], separator), 1
        if record.remark:
            record, length = _spanning(lines, place, separator, usual) or (record, 1)
        elif len(record.cells) < usual and (cell := next(filter(joined.search, record.cells), "")):
            record = record._replace(remark=f"quotation marks make one cell of '{cell}'")
        yield record
        place += length


def _spanning(
    lines: Sequence[str], place: int, separator: str, usual_width: int
) -> tuple[Record, int] | None:
    """The record of a quoted cell that is meant to have several lines, and its number of lines."""
    number, ahead = place + 1, lines[place : place + _MOST_LINES_IN_A_CELL]
    reader = csv.reader(ahead, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        cells = next(reader)
    except csv.Error:
        return None
    spanned = ahead[: reader.line_num]
    whole_rows = sum(len(_on_its_own(0, each, separator).cells) == usual_width for each in spanned)
    # Two stray marks may happen to pair. Then the lines look more like rows apart than together.
    if len(spanned) == 1 or whole_rows > (1 if len(cells) == usual_width else 0):
        return None
    may_hide_rows = any(separator in cell for cell in cells if "\n" in cell or "\r" in cell)
    remark = (
        f"lines {number} to {place + len(spanned)} are read as one row: a quoted cell spans them"
    )
    severity = Severity.WARNING if may_hide_rows else Severity.NOTE
    return Record(number, cells, remark, severity), len(spanned)


def _on_its_own(number: int, line: str, separator: str) -> Record:
    """One line as one row. Only a cell that is quoted from end to end can hold the separator."""
    line, mark = line.rstrip("\r\n"), re.escape(separator)
    if '"' not in line:
        return Record(number, line.split(separator))
    # A quoted cell that begins with the separator is a ditto mark, and the cell after it.
    cell = rf'{mark} *(?:"(?! *{mark})((?:[^"]|"")*)"(?={mark}|$)|([^{mark}]*))'
    cells, stray = [], False
    for quoted, plain in re.findall(cell, separator + line):
        if plain.strip() != '"' and (plain.count('"') % 2 or plain.startswith('""')):
            stray, plain = True, plain.replace('"', "")
        cells.append(quoted.replace('""', '"') or plain)
    remark = "a quotation mark without its fellow is left out" if stray else ""
    return Record(number, cells, remark)
