"""Entry lists in CSV or XLSX, as people keep them."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace

from trfkit.model.errors import InvalidInputError, LimitError
from trfkit.model.finding import Finding
from trfkit.model.limits import MAX_PLAYERS
from trfkit.sheets import fields
from trfkit.sheets.entry import Entry
from trfkit.sheets.entry_columns import entry_table, federation_of
from trfkit.sheets.entry_rows import RowReader
from trfkit.sheets.grids import read_grids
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
) -> EntryList:
    """Read an entry list. With a FIDE `rating_list`, whoever has an ID is completed from it.

    With `teams`, a column of teams, schools or clubs gives each entry's team. With `squads`,
    everybody has one, and a column of boards gives the order within it.
    """
    grids = read_grids(data, name, encoding, worksheet)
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
