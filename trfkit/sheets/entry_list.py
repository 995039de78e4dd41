"""Entry lists in CSV or XLSX, as people keep them."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from trfkit.model.errors import InvalidInputError, LimitError, TrfkitError
from trfkit.model.finding import Finding, Severity
from trfkit.model.limits import MAX_PLAYERS
from trfkit.sheets import fields
from trfkit.sheets.entry import Entry
from trfkit.sheets.entry_columns import entry_table, federation_of, has_entries, names_sections
from trfkit.sheets.entry_rows import RowReader
from trfkit.sheets.grids import Grid, read_grids
from trfkit.sheets.headers import squeezed, stop_at_errors
from trfkit.sheets.rating_list import RatingType, search


@dataclass(frozen=True)
class EntryList:
    """The entries in the file's order, the heading that each field was read from, and doubts.

    `rating_federation` is whose the national ratings are, and `ranking_method` (as in record 172)
    how they count, where the list and the choice of its column say so.
    """

    entries: tuple[Entry, ...]
    columns: Mapping[str, str]
    ignored: tuple[str, ...]
    findings: tuple[Finding, ...]
    rating_federation: str = ""
    ranking_method: str = ""

    @property
    def sections(self) -> dict[str, "EntryList"]:
        """The list of each section, under its first spelling."""
        names: dict[str, str] = {}
        found: dict[str, list[Entry]] = {}
        for entry in self.entries:
            name = names.setdefault("".join(fields.section_words(entry.section)), entry.section)
            found.setdefault(name, []).append(entry)
        return {name: replace(self, entries=tuple(entries)) for name, entries in found.items()}


def read_entries(
    data: bytes,
    name: str,
    *,
    rating_list: str | os.PathLike[str] | None = None,
    rating_type: RatingType = RatingType.STANDARD,
    rating_column: str | None = None,
    encoding: str | None = None,
    worksheet: str | None = None,
    teams: bool = False,
    squads: bool = False,
    sections: bool = False,
) -> EntryList:
    """Read an entry list. With a FIDE `rating_list`, whoever has an ID is completed from it.

    With `teams`, a column of teams, schools or clubs gives each entry's team. With `squads`,
    everybody has one, and a column of boards gives the order within it. With `sections`, each
    worksheet of a workbook is one, unless a column tells them.
    """

    def read(grids: Sequence[Grid]) -> EntryList:
        return _read(grids, name, rating_list, rating_type, rating_column, teams, squads)

    grids = read_grids(data, name, encoding, worksheet)
    lists = [grid for grid in grids if sections and grid.worksheet and has_entries(grid)]
    if len(lists) < 2 or any(map(names_sections, lists)):
        return read(grids)
    parts = [_as_section(grid, read) for grid in lists]
    return _joined(parts, [grid for grid in grids if grid not in lists], name)


def _as_section(grid: Grid, read: Callable[[Sequence[Grid]], EntryList]) -> EntryList:
    """A worksheet's entries. What is said of a line names the worksheet."""

    def placed(findings: Sequence[Finding]) -> tuple[Finding, ...]:
        where = f"worksheet '{grid.worksheet}'"
        return tuple(replace(each, message=f"{where}: {each.message}") for each in findings)

    try:
        part = read([grid])
    except TrfkitError as error:
        raise type(error)(placed(error.findings)) from None
    entries = (replace(entry, section=entry.section or grid.worksheet) for entry in part.entries)
    return replace(part, entries=tuple(entries), findings=placed(part.findings))


def _joined(parts: Sequence[EntryList], unread: Sequence[Grid], name: str) -> EntryList:
    kinds = {
        (p.rating_federation, p.ranking_method) for p in parts if "national_rating" in p.columns
    }
    if len(kinds) > 1:
        cause = "the worksheets have different national ratings"
        raise InvalidInputError(cause, "Read one at a time.", name, setting="worksheet")
    findings = [finding for part in parts for finding in part.findings]
    for grid in unread:
        message = f"the worksheet '{grid.worksheet}' has no entries below a header, and is not read"
        findings.append(grid.finding(Severity.WARNING, None, message))
    return EntryList(
        tuple(entry for part in parts for entry in part.entries),
        {field: heading for part in reversed(parts) for field, heading in part.columns.items()},
        tuple(dict.fromkeys(heading for part in parts for heading in part.ignored)),
        tuple(findings),
        *next(iter(kinds), ("", "")),
    )


def _read(
    grids: Sequence[Grid],
    name: str,
    rating_list: str | os.PathLike[str] | None,
    rating_type: RatingType,
    rating_column: str | None,
    teams: bool,
    squads: bool,
) -> EntryList:
    table = entry_table(grids, rating_type, rating_column, rating_list is not None, teams or squads)
    if len(table.rows) > 2 * MAX_PLAYERS:
        cause = f"the list is past the limit of {MAX_PLAYERS:,} players"
        raise LimitError(cause, file=table.grid.file)
    reader = RowReader(table)
    entries = {row: entry for row in table.rows if (entry := reader.entry(row))}
    entries = reader.in_squads(entries) if squads else reader.in_sections(entries)
    stop_at_errors(reader.findings)
    if rating_list is None and entries and not any(entry.name for entry in entries.values()):
        remedy = "Add a column 'Name', or give FIDE's rating list to look up the IDs in."
        raise InvalidInputError("the list has no names", remedy, name, setting="rating_list")
    if rating_list is not None:
        listed = search(rating_list, (entry.fide_id for entry in entries.values()))
        reader.findings += listed.doubts(rating_type)
        entries = {row: reader.completed(row, e, listed, rating_type) for row, e in entries.items()}
    rated = rating_list is not None or bool({"rating", "national_rating"} & set(table.fields))
    reader.review(entries, rated)
    stop_at_errors(reader.findings)
    headings = list(zip(table.fields, table.header.cells))
    columns = {field: heading for field, heading in reversed(headings) if field and heading}
    national = columns.get("national_rating", "")
    return EntryList(
        tuple(entries.values()),
        columns,
        tuple(heading for field, heading in headings if heading and not field),
        tuple(reader.findings),
        federation_of(national),
        "NRO" if rating_column and squeezed(rating_column) == squeezed(national) else "",
    )
