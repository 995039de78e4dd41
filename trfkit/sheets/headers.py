"""Finding the header of a table, below whatever title it has."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import TypeAlias

from trfkit.model.errors import InvalidInputError
from trfkit.model.finding import Finding, Severity
from trfkit.sheets.grids import Grid, Row
from trfkit.text import words_of

_SEARCHED_ROWS = 50
_SHOWN_ERRORS = 20

# From a heading to the field that it names, or "" for none.
Recogniser: TypeAlias = Callable[[str], str]


@dataclass(frozen=True)
class Table:
    """A grid's rows below its header, and the field that each column holds ("" for none)."""

    grid: Grid
    header: Row
    fields: tuple[str, ...]
    rows: tuple[Row, ...]
    findings: tuple[Finding, ...]

    def columns(self, field: str) -> list[int]:
        """The columns that hold a field, from the left."""
        return [column for column, name in enumerate(self.fields) if name == field]

    def overflows(self, row: Row) -> bool:
        """Whether a row has cells past the header, as when a comma in a name is not quoted."""
        return self.grid.separator == "," and any(row.cells[len(self.header.cells) :])


def squeezed(heading: str) -> str:
    """A heading without case, accents, blanks or punctuation."""
    return "".join(words_of(heading))


def vocabulary(**headings: str) -> Recogniser:
    """What knows each field by its headings. Folding them is slow, so it waits for a sheet."""

    @cache
    def fields() -> dict[str, str]:
        return {squeezed(word): name for name, words in headings.items() for word in words.split()}

    return lambda heading: fields().get(squeezed(heading), "")


def find_table(grids: Sequence[Grid], recognise: Recogniser) -> Table | None:
    """The reading, and in it the row, that names the most fields. Repeated headers are dropped."""
    found = [table for grid in grids if (table := _best_in(grid, recognise))]
    if not found:
        return None
    best = max(found, key=_strength)
    best = replace(best, findings=(*best.findings, *_rows_above(best)))
    rivals = [t.grid.worksheet for t in found if t.grid.worksheet and _strength(t) > 1]
    if len(rivals) < 2:
        return best
    message = f"only the worksheet '{best.grid.worksheet}' was read, of: {', '.join(rivals)}"
    doubt = best.grid.finding(Severity.WARNING, None, message, "Name the worksheet.", "worksheet")
    return replace(best, findings=(*best.findings, doubt))


def _rows_above(table: Table) -> Iterator[Finding]:
    """A title is routine. A row that is laid out like the header may be data."""
    for row in table.grid.rows[: table.grid.rows.index(table.header)]:
        like_data = len(row.filled) > 1 and any(re.fullmatch(r"[-0-9/ ]+", c) for c in row.filled)
        message = f"this row stands above the header, and is not read: {' '.join(row.filled)}"
        yield table.grid.finding(Severity.WARNING if like_data else Severity.NOTE, row, message)


def stop_at_errors(findings: Iterable[Finding]) -> None:
    """Refuse a sheet with its first errors, and with the lines of the others."""
    errors = [finding for finding in findings if finding.severity is Severity.ERROR]
    shown, others = errors[:_SHOWN_ERRORS], errors[_SHOWN_ERRORS:]
    if others:
        lines = ", ".join(str(line) for line in dict.fromkeys(each.line for each in others) if line)
        message = f"there are {len(others):,} more errors, on lines {lines}"
        shown.append(Finding("sheet", Severity.ERROR, message, file=others[0].file))
    if shown:
        raise InvalidInputError(shown)


def _best_in(grid: Grid, recognise: Recogniser) -> Table | None:
    best = None
    for place, row in enumerate(grid.rows[:_SEARCHED_ROWS]):
        fields = tuple(recognise(cell) if cell else "" for cell in row.cells)
        named = set(fields) - {""}
        # A single column is not split at the commas in its names.
        if not named or (len(row.cells) == 1 and grid.separator):
            continue
        if not best or len(named) > _strength(best) or _is_title_above(best, row, named):
            rows = tuple(each for each in grid.rows[place + 1 :] if each.filled != row.filled)
            best = Table(grid, row, fields, rows, grid.findings)
    return best


def _is_title_above(table: Table, row: Row, named: set[str]) -> bool:
    """Whether what was taken for the header is a title, as `Players` is above `Name`."""
    return table.rows[:1] == (row,) and named == set(table.fields) - {""}


def _strength(table: Table) -> int:
    return len(set(table.fields) - {""})
