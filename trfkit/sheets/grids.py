"""A CSV or XLSX file as rows of text, in every way in which it might be meant.

Forgiven: any of four separators, Excel's `sep=` line, any line ending, blanks around cells, empty
rows, ditto marks and stray quotation marks.
"""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date, time
from typing import NamedTuple

from trfkit.model.errors import InvalidInputError, LimitError, UsageError, missing_extra
from trfkit.model.finding import Finding, Severity
from trfkit.sheets.quotes import Record, records
from trfkit.text import decode, listed, one_line

MAX_ROWS = 50_000
MAX_COLUMNS = 200
MAX_WORKBOOK_BYTES = 128 * 2**20
UNSAVED_FORMULA = "#FORMULA"

_SEPARATORS = ";\t|,"  # the comma comes last, since names hold commas
_DITTOS = '"', "''", "〃", "”", "“", "„", '-"-'
_SAVE_AS = "Save it as XLSX, or as CSV in UTF-8."


class Row(NamedTuple):
    """A row that is not empty, with its line in the file."""

    line: int
    cells: tuple[str, ...]

    def cell(self, column: int | None) -> str:
        """Empty for a column that the row does not reach, or that there is not."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        """The cells that hold something."""
        return [cell for cell in self.cells if cell]


@dataclass(frozen=True)
class Grid:
    """One reading of a file: a worksheet, or its text split at a separator (none: whole lines)."""

    file: str
    rows: tuple[Row, ...]
    separator: str = ""
    worksheet: str = ""
    findings: tuple[Finding, ...] = ()

    def finding(
        self, severity: Severity, row: Row | None, message: str, remedy: str = "", setting: str = ""
    ) -> Finding:
        """Something to say of a row, or of the whole file."""
        line = row.line if row else None
        return Finding("sheet", severity, message, remedy, self.file, line, setting=setting)


def read_grids(
    data: bytes, name: str, encoding: str | None = None, worksheet: str | None = None
) -> list[Grid]:
    """The readings of a file, the likeliest first. Its content tells its type, not its name."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InvalidInputError("this is an old or a protected Excel file", _SAVE_AS, name)
    if data.startswith(b"PK\x03\x04"):
        grids = _worksheets(name, data, worksheet)
    else:
        grids = list(_splittings(name, *plain_text(data, name, encoding)))
    if not any(grid.rows for grid in grids):
        raise InvalidInputError("the file is empty", file=name)
    return [grid for grid in grids if grid.rows]


def plain_text(data: bytes, name: str, encoding: str | None) -> tuple[str, tuple[Finding, ...]]:
    """A file's text, and a warning if its code page had to be assumed."""
    try:
        decoded = decode(data, name, encoding)
    except InvalidInputError as error:
        raise InvalidInputError(replace(f, setting="encoding") for f in error.findings) from None
    text = decoded.text.lstrip("\ufeff").rstrip("\x00\x1a")
    if "\x00" in text or text.startswith("%PDF"):
        remedy = f"{_SAVE_AS} If it is text, name its encoding, such as utf-16-le."
        cause = "this is neither a CSV nor an XLSX file"
        raise InvalidInputError(cause, remedy, name, setting="encoding")
    if not decoded.guessed:
        return text, ()
    sample = next(word for word in re.split(r'[ \t\r\n;,|"]', text) if not word.isascii())
    message = f"the text is not UTF-8, and was read as Windows-1252, as in '{sample}'"
    remedy = "If that is wrong, name its encoding, such as windows-1250 or windows-1251."
    return text, (Finding("encoding", Severity.WARNING, message, remedy, name, setting="encoding"),)


def _splittings(name: str, text: str, findings: tuple[Finding, ...]) -> Iterator[Grid]:
    stated = re.match(r'"?sep=([^\r\n"])"?(?=[\r\n])', text, re.IGNORECASE)
    text = text[stated.end() :] if stated else text
    for separator in stated[1] if stated else (s for s in _SEPARATORS if s in text):
        yield _grid(name, records(text, separator), separator, findings)
    lines = enumerate(io.StringIO(text, newline=""), 1)
    yield _grid(name, (Record(no, [line.strip().strip('"')]) for no, line in lines), "", findings)


def _grid(
    name: str, raw: Iterable[Record], separator: str = "", doubts: Iterable[Finding] = ()
) -> Grid:
    rows: list[Row] = []
    findings = list(doubts)
    for line, texts, remark, severity in raw:
        cells = [_plain(text) if text else "" for text in texts[:MAX_COLUMNS]]
        if dittos := [column for column, cell in enumerate(cells) if cell in _DITTOS]:
            for column in dittos:
                cells[column] = rows[-1].cell(column) if rows else ""
            copied = listed([f"'{cells[column]}'" for column in dittos])
            message = f"a ditto mark is read as what stands above it: {copied}"
            findings.append(Finding("sheet", Severity.WARNING, message, "", name, line))
        if remark:
            findings.append(Finding("sheet", severity, remark, "", name, line))
        if any(cells):
            rows.append(Row(line, tuple(cells)))
        if len(rows) > MAX_ROWS:
            raise LimitError(f"the table is longer than the limit of {MAX_ROWS:,} rows", file=name)
    return Grid(name, tuple(rows), separator, findings=tuple(findings))


def _plain(cell: str) -> str:
    """A cell as it was typed, without what spreadsheets do to it or need around it."""
    text = one_line(cell)
    wrapped = re.fullmatch(r'="(.*)"|\'([-=+@0-9].*)', text)
    return (wrapped[1] or wrapped[2] or "") if wrapped else text


def _worksheets(name: str, data: bytes, wanted: str | None) -> list[Grid]:
    try:
        sheets = _load_workbook(name, data)
    except (LimitError, UsageError):
        raise
    except Exception:  # a damaged workbook fails in any of a dozen ways
        raise InvalidInputError("this is not an XLSX file, or is damaged", _SAVE_AS, name) from None
    grids = [replace(grid, worksheet=title) for title, grid in sheets.items()]
    chosen = [grid for grid in grids if not wanted or grid.worksheet.lower() == wanted.lower()]
    if wanted and not chosen:
        raise UsageError(f"there is no worksheet '{wanted}'", f"It has: {', '.join(sheets)}.", name)
    return chosen


def _load_workbook(name: str, data: bytes) -> dict[str, Grid]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_WORKBOOK_BYTES:
            cause = f"the workbook unpacks to more than the limit of {MAX_WORKBOOK_BYTES >> 20} MiB"
            raise LimitError(cause, file=name)
    try:
        from openpyxl import load_workbook
    except ImportError:
        raise missing_extra("reading XLSX", "xlsx") from None
    sheets = {}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about styles and extensions, which are not read
        # The second reading tells an empty cell from a formula that was saved without its value.
        values, formulas = (
            load_workbook(io.BytesIO(data), read_only=True, data_only=flag)
            for flag in (True, False)
        )
        for sheet, source in zip(values.worksheets, formulas.worksheets):
            if sheet.sheet_state == "visible":
                for each in sheet, source:
                    each.reset_dimensions()  # some state them wrongly
                pairs = zip(sheet.iter_rows(values_only=True), source.iter_rows(values_only=True))
                rows = (Record(no, list(map(_text, *pair))) for no, pair in enumerate(pairs, 1))
                sheets[sheet.title] = _grid(name, rows)
    return sheets


def _text(value: object, formula: object) -> str:
    if value is None:
        return UNSAVED_FORMULA if formula and '""' not in str(formula) else ""
    if isinstance(value, date):
        return f"{value.year:04}-{value.month:02}-{value.day:02}"
    if isinstance(value, time):
        return f"{value.hour}:{value.minute}"
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
