"""A round's results in CSV or XLSX: the printed pairings filled in, or boards and results alone.

A row without a result is passed over.
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from trfkit.model.errors import InvalidInputError
from trfkit.model.finding import Finding, Severity
from trfkit.sheets.grids import Grid, Row, read_grids
from trfkit.sheets.headers import Table, find_table, squeezed, stop_at_errors, vocabulary
from trfkit.sheets.remarks import is_sum

_FIELD_OF = vocabulary(
    round="round rd runde ronde ronda",
    board="board bo bd board-no board-number game table brett tisch échiquier tablero mesa",
    match="match match-no",
    white="white white-name white-player weiss blancs blancas bianco wit",
    black="black black-name black-player schwarz noirs negras nero zwart",
    white_no="white-no white-number",
    black_no="black-no black-number",
    player="player name",
    result="result results res score outcome ergebnis résultat resultado risultato uitslag",
)
_SEATS = "white", "white_no", "black", "black_no", "player"
# What a spreadsheet makes of 1-0 and of 1/2, which it takes for dates, and of 1:0 and 0:1.
_MANGLED = (
    (r"2000-01-01|jan[- .]+00|0?1[./]0?1[./]2000", "1-0"),
    (r"[0-9]{4}-(01-02|02-01)|0?1[- .]+feb|0?2[- .]+jan|feb[- .]+0?1|jan[- .]+0?2", "1/2"),
    (r"(0?1[./]0?2|0?2[./]0?1)[./][0-9]{4}", "1/2"),
    (r"0?1:00(:00)?", "1-0"),
    (r"0?0:01(:00)?", "0-1"),
)
_NO_RESULT = re.compile(r"[-–—*_. ]?|none", re.IGNORECASE)
_LIKE_A_RESULT = re.compile(r"(?:[01½+-]|1/2|0[.,]5) ?[-:/] ?(?:[01½+-]|1/2|0[.,]5)F?|1/2")
_REMEDY = "Head the columns Board and Result, or fill in the round's pairings, saved as CSV."


class ResultRow(NamedTuple):
    """A result, and what its row says of the game. `seats` are names or numbers, by column.

    `others` are the remaining cells that hold words, from the left, each after its heading.
    """

    line: int
    round: str
    board: str
    seats: Mapping[str, str]
    result: str
    others: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class ResultSheet:
    """A sheet as read, not yet matched with a round."""

    file: str
    rows: tuple[ResultRow, ...]
    findings: tuple[Finding, ...]
    board_headings: tuple[str, ...] = ()


def read_results(
    data: bytes, name: str, encoding: str | None = None, worksheet: str | None = None
) -> ResultSheet:
    """Read a sheet with a column of results, and one of boards or of names."""
    grids = read_grids(data, name, encoding, worksheet)
    table = find_table(grids, _FIELD_OF)
    table = table or _without_header(grids)
    if "result" not in table.fields or not {"match", "board", *_SEATS} & set(table.fields):
        cause = f"a result and a board or a name are not among: {', '.join(table.header.filled)}"
        raise InvalidInputError([table.grid.finding(Severity.ERROR, table.header, cause, _REMEDY)])
    named = list(table.fields)
    if named.count("player") == 2:
        for side, column in zip(("white", "black"), table.columns("player")):
            named[column] = side
    if "result" in map(squeezed, table.header.cells):  # beside it, a score is a player's total
        for column in table.columns("result"):
            if squeezed(table.header.cell(column)) != "result":
                named[column] = ""
    if named.count("result") > 1:
        cause = "two columns could each be the result"
        raise InvalidInputError([table.grid.finding(Severity.ERROR, table.header, cause, _REMEDY)])
    table = replace(table, fields=tuple(named))
    read = [_result_row(table, row) for row in _with_matches(table)]
    findings = (*table.findings, *(each for each in read if isinstance(each, Finding)))
    stop_at_errors(findings)
    rows = tuple(each for each in read if isinstance(each, ResultRow))
    return ResultSheet(name, rows, findings, tuple(map(table.header.cell, table.columns("board"))))


def _with_matches(table: Table) -> Iterator[Row]:
    """The rows, each with its match, which may be written only beside the first board."""
    if "match" not in table.fields or "board" not in table.fields:
        yield from table.rows
        return
    match, board, above = table.columns("match")[0], table.columns("board")[0], ""
    for row in table.rows:
        above = row.cell(match) or above
        if _number(row.cell(board)).isdigit():
            cells = (above if c == match else row.cell(c) for c in range(len(table.fields)))
            row = Row(row.line, (*cells, *row.cells[len(table.fields) :]))
        yield row


def _result_row(table: Table, row: Row) -> ResultRow | Finding:
    """A row's result, or why it has none."""
    cells = {field: row.cell(column) for column, field in enumerate(table.fields) if field}
    for field in cells.keys() - {"white", "black", "player"}:
        cells[field] = unicodedata.normalize("NFKC", cells[field])  # wide digits
    text, say = cells["result"], table.grid.finding
    if table.overflows(row):
        cause = "the row has more cells than the header"
        return say(Severity.ERROR, row, cause, "Quote names with commas.")
    if is_sum(row.filled[0]):
        return say(Severity.WARNING, row, f"this row is not taken for a game: {row.filled[0]}")
    if "bye" in map(squeezed, (text, cells.get("black", ""))):
        return say(Severity.NOTE, row, "a bye needs no result")
    if _NO_RESULT.fullmatch(text):
        if astray := next(filter(_LIKE_A_RESULT.fullmatch, row.cells), None):
            message = f"'{astray}' is not in the column of results, and is not entered"
            return say(Severity.WARNING, row, message)
        return say(Severity.NOTE, row, "this row has no result")
    return ResultRow(
        row.line,
        _number(cells.get("round", "")),
        ".".join(_number(cells[field]) for field in ("match", "board") if cells.get(field)),
        {field: _number(cells[field]) for field in _SEATS if cells.get(field)},
        next((meant for sign, meant in _MANGLED if re.fullmatch(sign, text.lower())), text),
        tuple(
            (heading, cell)
            for field, heading, cell in zip(table.fields, table.header.cells, row.cells)
            if not field and any(map(str.isalpha, cell))
        ),
    )


def _without_header(grids: Sequence[Grid]) -> Table:
    """Two columns: a board or a name, then its result."""
    for grid in grids:
        rows = [row if grid.separator or grid.worksheet else _at_blank(row) for row in grid.rows]
        if any(row.cell(1) for row in rows) and not any(any(row.cells[2:]) for row in rows):
            return Table(grid, Row(0, ("", "")), ("board", "result"), tuple(rows), grid.findings)
    raise InvalidInputError("the sheet has no header", _REMEDY, grids[0].file)


def _at_blank(row: Row) -> Row:
    text = row.cell(0)
    board, _, result = text.partition(" ") if text[0].isdigit() else text.rpartition(" ")
    return Row(row.line, (board, result))


def _number(text: str) -> str:
    """`3` for `03`, `3.`, `3.0` and `3E+00`; other text as it is."""
    match = re.fullmatch(r"[0-9]{1,11}([.,][0-9]{0,9})?(E\+?0?[0-9])?", text, re.IGNORECASE)
    value = Fraction(text.replace(",", ".")) if match else None
    return str(value) if value is not None and value.denominator == 1 else text
