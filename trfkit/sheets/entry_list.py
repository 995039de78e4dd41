"""Entry lists in CSV or XLSX, as people keep them.

A rating or a FIDE ID that cannot be read is an error, since numbers and the rating report depend
on them. Any other detail is left out with a warning.
"""

import os
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial

from trfkit.model.errors import InvalidInputError, LimitError
from trfkit.model.finding import Finding, Severity
from trfkit.model.limits import MAX_PLAYERS
from trfkit.model.player import TITLES
from trfkit.sheets import fields
from trfkit.sheets.entry import NAME_CUT, NAME_WIDTH, Entry
from trfkit.sheets.entry_columns import entry_table
from trfkit.sheets.grids import UNSAVED_FORMULA, Row, read_grids
from trfkit.sheets.headers import Table
from trfkit.sheets.rating_list import RatingType, look_up
from trfkit.text import words_of

NO_RATINGS = "no-ratings"

_SHOWN_ERRORS = 20
_LONGEST_NAME = 120
_NAME_PARTS = "name", "surname", "given"
_APOSTROPHES = str.maketrans("‘’“”", "''\"\"")
_SUMMARY = re.compile(
    r"(grand |sub-?)?(totals?|totale|sum|summe|gesamt|average|avg|mean|count|durchschnitt|moyenne)"
    r"(\W*| (of |number of )?(players|entries|participants|rating)\b.*|\W+[0-9].*)",
    re.IGNORECASE,
)
_REMARK = re.compile(
    r"(#|//|\*|\().*|.*:( .*)?|[\W_]+|.*\b[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{1,4}\b.*"
    r"|[0-9]+ \w+.*|page [0-9].*|end of .*|(\S+ ){7}.*"
    r"|(.* )?(section|group|gruppe|waiting|warteliste|reserves?|withdrawn|entries|players)( .*)?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class EntryList:
    """The entries in the file's order, the heading that each field was read from, and doubts."""

    entries: tuple[Entry, ...]
    columns: Mapping[str, str]
    ignored: tuple[str, ...]
    findings: tuple[Finding, ...]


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
) -> EntryList:
    """Read an entry list. With a FIDE `rating_list`, whoever has an ID is completed from it.

    With `teams`, a column of teams, schools or clubs is read too.
    """
    grids = read_grids(data, name, encoding, worksheet)
    table = entry_table(grids, rating_type, rating_column, rating_list is not None, teams)
    if len(table.rows) > 2 * MAX_PLAYERS:
        cause = f"the list is past the limit of {MAX_PLAYERS:,} players"
        raise LimitError(cause, file=table.grid.file)
    reader = _Reader(table)
    entries = {row: entry for row in table.rows if (entry := reader.entry(row))}
    reader.stop_at_errors()
    if rating_list is None and entries and not any(entry.name for entry in entries.values()):
        remedy = "Add a column 'Name', or give FIDE's rating list to look up the IDs in."
        raise InvalidInputError("the list has no names", remedy, name, setting="rating_list")
    if rating_list is not None:
        listed = look_up(rating_list, {e.fide_id for e in entries.values()} - {""}, rating_type)
        entries = {row: reader.completed(row, entry, listed) for row, entry in entries.items()}
    reader.review(entries, has_ratings=rating_list is not None or "rating" in table.fields)
    reader.stop_at_errors()
    headings = list(zip(table.fields, table.header.cells))
    return EntryList(
        tuple(entries.values()),
        {field: heading for field, heading in reversed(headings) if field and heading},
        tuple(heading for field, heading in headings if heading and not field),
        tuple(reader.findings),
    )


def with_listed(entry: Entry, listed: Entry) -> Entry:
    """FIDE's details for an entry. A rating that FIDE lacks, and a full birth date, are kept."""
    same_year = entry.birth_date[:4] == listed.birth_date[:4] or not listed.birth_date
    return replace(
        listed,
        name=listed.name or entry.name,
        rating=listed.rating or entry.rating,
        birth_date=entry.birth_date if same_year else listed.birth_date,
        team=entry.team,
    )


def is_somebody_else(entry: Entry, listed: Entry) -> bool:
    """Whether two names have no word in common, as after a mistyped ID."""
    own, other = ({w[:3] for w in words_of(each.name) if len(w) > 1} for each in (entry, listed))
    return bool(own and other) and not own & other


class _Reader:
    """Reads rows, and gathers what there is to say of them."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.findings = list(table.findings)
        self.column = {field: table.columns(field)[0] for field in table.fields if field}
        births = (self._text(row, "birth_date") for row in table.rows)
        self.read_birth = partial(fields.read_birth_date, day_first=fields.day_comes_first(births))
        self.left_out: dict[str, list[tuple[Row, str]]] = {}

    def entry(self, row: Row) -> Entry | None:
        name, title = self._name(row)
        if self._is_remark(row, name):
            if any(letter.isalpha() for letter in "".join(row.cells)):
                self._warn(row, f"this row is not taken for a player: {' '.join(row.filled)}")
            return None
        if self.table.overflows(row):
            remedy = 'A name with a comma needs quotes: "Lindqvist, Maja".'
            return self._no_entry(row, "the row has more cells than the header", remedy)
        if len(name) > _LONGEST_NAME or self._swallows_rows(name):
            return self._no_entry(row, "the name runs on", "Look for a quotation mark left open.")
        if any(UNSAVED_FORMULA in self._text(row, field) for field in self.column):
            remedy = "Open the file in a spreadsheet program and save it again."
            return self._no_entry(row, "a formula was saved without its value", remedy)
        try:
            rating = fields.read_rating(self._text(row, "rating"))
            fide_id = fields.read_fide_id(self._text(row, "fide_id"))
        except ValueError as error:
            return self._no_entry(row, str(error), "Write it in digits, or leave the cell empty.")
        return Entry(
            name,
            rating,
            self._detail(row, "title", fields.read_title) or title,
            self._detail(row, "sex", fields.read_sex),
            self._detail(row, "federation", fields.read_federation),
            fide_id,
            self._birth_date(row),
            self._detail(row, "team", fields.read_team),
        )

    def completed(self, row: Row, entry: Entry, listed: Mapping[str, Entry]) -> Entry:
        found = listed.get(entry.fide_id)
        if found and is_somebody_else(entry, found):
            cause = f"FIDE ID {entry.fide_id} is that of {found.name}, not of {entry.name}"
            self._refuse(row, cause, "Correct the ID, or empty the name to take FIDE's.")
        elif entry.fide_id and not found:
            remedy = "Check the ID. Unrated players are only in FIDE's combined list."
            report = self._warn if entry.name else self._refuse
            report(row, f"FIDE ID {entry.fide_id} is not in the rating list", remedy)
        return with_listed(entry, found) if found else entry

    def review(self, entries: Mapping[Row, Entry], has_ratings: bool) -> None:
        if not entries:
            self._refuse(None, "the list has a header and no players")
        elif not has_ratings:
            remedy = "If a column has them, name it."
            message = "no column of ratings was found, so everybody is unrated"
            self._warn(None, message, remedy, NO_RATINGS, "rating_column")
        for row, entry in entries.items():
            if len(entry.name) > NAME_WIDTH:
                message = f"'{entry.name}' is cut to a TRF's {NAME_WIDTH} letters"
                self._warn(row, message, rule=NAME_CUT)
            elif not entry.name and all(each.line != row.line for each in self.findings):
                remedy = "Add the name, or give FIDE's rating list." if entry.fide_id else ""
                self._refuse(row, "this entry has no name", remedy)
        for row, first in _repeats(entries, lambda entry: entry.fide_id):
            cause = f"FIDE ID {entries[row].fide_id} is on line {first.line} too"
            self._refuse(row, cause, "Remove one of the rows, or correct its ID.")
        for row, first in _repeats(entries, lambda entry: " ".join(sorted(words_of(entry.name)))):
            if not (entries[row].fide_id and entries[first].fide_id):
                remedy = "Both are entered. If they are one person, remove one."
                self._warn(row, f"{entries[row].name} is on line {first.line} too", remedy)
        for (row, cause), *more in self.left_out.values():
            self._warn(row, f"{cause} (and {len(more)} more in this column)" if more else cause)

    def stop_at_errors(self) -> None:
        errors = [finding for finding in self.findings if finding.severity is Severity.ERROR]
        if errors:
            raise InvalidInputError(errors[:_SHOWN_ERRORS])

    def _text(self, row: Row, field: str) -> str:
        text = row.cell(self.column.get(field))
        if field in _NAME_PARTS:
            return text.translate(_APOSTROPHES)
        return text if text.isascii() else unicodedata.normalize("NFKC", text)  # wide digits

    def _name(self, row: Row) -> tuple[str, str]:
        """The name, and a title that is written before it."""
        parts = (self._text(row, field).strip(" ,") for field in _NAME_PARTS)
        name = ", ".join(part for part in parts if part)
        title, _, rest = name.partition(" ")
        return (rest, title) if title in TITLES and rest and rest[0] != "," else (name, "")

    def _is_remark(self, row: Row, name: str) -> bool:
        """A row with no details, a sum, or a lone sentence such as `Last updated: Friday`."""
        details = (self._text(row, field) for field in self.column)
        if all(fields.is_nothing(text) for text in details) and not words_of(name):
            return True
        first = row.filled[0]
        if _SUMMARY.fullmatch(name if any(map(str.isalpha, name)) else first):
            return True
        lone = len(row.filled) == 1 and not re.fullmatch(r"[0-9 ]+|\S*fide\.com\S*", first)
        return (lone and bool(_REMARK.fullmatch(first))) or first.startswith("# ")

    def _swallows_rows(self, name: str) -> bool:
        separator = self.table.grid.separator
        return bool(separator) and name.count(separator) > 1 and bool(re.search("[0-9]{3}", name))

    def _birth_date(self, row: Row) -> str:
        date, text = self._detail(row, "birth_date", self.read_birth), self._text(row, "birth_date")
        if date.endswith("/00/00") and re.fullmatch(r"[0-9]{1,2}[-/][0-9]{1,2}[-/].*", text):
            cause = f"'{text}' can be read two ways, so only its year is kept"
            self.left_out.setdefault("day", []).append((row, cause))
        return date

    def _detail(self, row: Row, field: str, read: Callable[[str], str]) -> str:
        try:
            return read(self._text(row, field))
        except ValueError as error:
            self.left_out.setdefault(field, []).append((row, f"{error}, and is left out"))
            return ""

    def _no_entry(self, row: Row, message: str, remedy: str) -> Entry | None:
        self._refuse(row, message, remedy)
        return None

    def _warn(
        self, row: Row | None, message: str, remedy: str = "", rule: str = "", setting: str = ""
    ) -> None:
        finding = self.table.grid.finding(Severity.WARNING, row, message, remedy, setting)
        self.findings.append(replace(finding, rule=rule or finding.rule))

    def _refuse(self, row: Row | None, message: str, remedy: str = "") -> None:
        self.findings.append(self.table.grid.finding(Severity.ERROR, row, message, remedy))


def _repeats(
    entries: Mapping[Row, Entry], key: Callable[[Entry], str]
) -> Iterator[tuple[Row, Row]]:
    """Each row whose key an earlier row has, with that row."""
    seen: dict[str, Row] = {}
    for row, entry in entries.items():
        if key(entry) and seen.setdefault(key(entry), row) != row:
            yield row, seen[key(entry)]
