"""From the rows of an entry list to entries, with what there is to say of each.

A rating or a FIDE ID that cannot be read is an error, since numbers and the rating report depend
on them. Any other detail is left out with a warning.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from math import inf
from typing import TypeVar

from trfkit.model.finding import Severity
from trfkit.model.player import TITLES
from trfkit.sheets import fields
from trfkit.sheets.entry import NAME_CUT, NAME_WIDTH, Entry
from trfkit.sheets.entry_columns import bye_round, unread_ratings
from trfkit.sheets.grids import UNSAVED_FORMULA, Row
from trfkit.sheets.headers import Table, squeezed
from trfkit.sheets.rating_list import ListedPlayer, RatingList, RatingType
from trfkit.sheets.remarks import is_remark, is_section, is_sum, is_title
from trfkit.text import plural, words_of

NO_RATINGS = "no-ratings"

_LONGEST_NAME = 120
_NAME_PARTS = "name", "surname", "given"
_APOSTROPHES = str.maketrans("‘’“”", "''\"\"")
_NOT_PLAYING = re.compile(r"waiting|warteliste|withdrawn", re.IGNORECASE)
_DETAILS = (
    *_NAME_PARTS,
    "rating",
    "national_rating",
    "fide_id",
    "title",
    "sex",
    "federation",
    "birth_date",
)
_Value = TypeVar("_Value")


def with_listed(entry: Entry, listed: ListedPlayer, speed: RatingType) -> Entry:
    """FIDE's details for an entry. A full birth date is kept.

    The rating of somebody whom FIDE does not rate is kept too, as a national one.
    """
    rating, year = listed.rating(speed), str(listed.birth_year or "")
    return replace(
        entry,
        name=listed.name or entry.name,
        rating=rating,
        national_rating=entry.national_rating or (0 if rating else entry.rating),
        title=listed.title,
        sex=listed.sex,
        federation=listed.federation,
        birth_date=entry.birth_date if entry.birth_date.startswith(year) else f"{year}/00/00",
    )


def is_somebody_else(entry: Entry, listed: ListedPlayer) -> bool:
    """Whether two names have no word in common, as after a mistyped ID."""
    own, other = (
        {w[:3] for w in words_of(name) if len(w) > 1} for name in (entry.name, listed.name)
    )
    return bool(own and other) and not own & other


class RowReader:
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
            worded = any(letter.isalpha() for letter in "".join(row.cells))
            message = f"this row is not taken for a player: {' '.join(row.filled)}"
            if _NOT_PLAYING.search(row.filled[0]) and row is not self.table.rows[-1]:
                message += "; those below it are entered all the same"
            severity = Severity.WARNING if worded else Severity.NOTE
            self.findings.append(self.table.grid.finding(severity, row, message))
            return None
        if self.table.overflows(row):
            remedy = 'A name with a comma needs quotes: "Lindqvist, Maja".'
            return self._no_entry(row, "the row has more cells than the header", remedy)
        if len(name) > _LONGEST_NAME or self._swallows_rows(name):
            return self._no_entry(row, "the name runs on", "Look for a quotation mark left open.")
        if any(UNSAVED_FORMULA in self._text(row, field) for field in (*_DETAILS, "team")):
            remedy = "Open the file in a spreadsheet program and save it again."
            return self._no_entry(row, "a formula was saved without its value", remedy)
        try:
            rating = fields.read_rating(self._text(row, "rating"))
            fide_id = fields.read_fide_id(self._text(row, "fide_id"))
            national = self._national_rating(row)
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
            self._detail(row, "club", fields.read_team),
            national,
            self._detail(row, "national_id", fields.read_national_id),
            self._byes(row),
            self._text(row, "section"),
        )

    def in_squads(self, entries: Mapping[Row, Entry]) -> dict[Row, Entry]:
        """In order of board. A team may be named once, above its players or beside the first."""
        if "team" not in self.column:
            self._refuse(None, "no column names the players' teams", "Head that column 'Team'.")
            return dict(entries)
        team, filled = "", {}
        for row in self.table.rows:
            own = self._text(row, "team")
            team = fields.read_team(own) if own else team
            if row in entries:
                filled[row] = replace(entries[row], team=team)
                if not team:
                    self._refuse(row, f"{entries[row].name} has no team")
                elif not own:
                    cause = f"the team is empty, and is taken to be that above, {team}"
                    self.left_out.setdefault("team", []).append((row, cause))
        order = {row: self._board(row) for row in filled}
        teams = list(dict.fromkeys(squeezed(entry.team) for entry in filled.values()))
        rows = sorted(
            filled, key=lambda r: (teams.index(squeezed(filled[r].team)), order[r] or inf)
        )
        return {row: filled[row] for row in rows}

    def in_sections(self, entries: Mapping[Row, Entry]) -> dict[Row, Entry]:
        """Each of several sections may be named once, above its players or beside the first."""
        # The first heading may stand above the header.
        above = [row for row in self.table.grid.rows if row.line < self.table.header.line][-1:]
        rows = self.table.rows if "section" in self.column else (*above, *self.table.rows)
        named = {row: name for row in rows if (name := self._section(row, entries))}
        if above and named.keys() & self.table.rows[:1]:  # then that is the event's title
            named.pop(above[0], None)
        if len(set(named.values())) < max(len(named), 2):
            return dict(entries)
        section, filled = "", {}
        for row in rows:
            section = named.get(row, section)
            if row in entries:
                filled[row] = replace(entries[row], section=section)
        if not all(entry.section for entry in filled.values()):
            return dict(entries)
        for row, entry in filled.items():
            if "section" in self.column and row not in named:
                cause = f"the section is empty, and is taken to be that above, {entry.section}"
                self.left_out.setdefault("section", []).append((row, cause))
        return filled

    def completed(self, row: Row, entry: Entry, listed: RatingList, speed: RatingType) -> Entry:
        found = listed.by_id.get(entry.fide_id)
        if found and is_somebody_else(entry, found):
            cause = f"FIDE ID {entry.fide_id} is that of {found.name}, not of {entry.name}"
            self._refuse(row, cause, "Correct the ID, or empty the name to take FIDE's.")
        elif entry.fide_id and not found:
            remedy = "Check the ID. Unrated players are only in FIDE's combined list."
            report = self._warn if entry.name else self._refuse
            report(row, f"FIDE ID {entry.fide_id} is not in the rating list", remedy)
        return with_listed(entry, found, speed) if found else entry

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
        self._note_unread_ratings(entries)
        for row, first in _repeats(entries, lambda entry: entry.fide_id):
            cause = f"FIDE ID {entries[row].fide_id} is on line {first.line} too"
            self._refuse(row, cause, "Remove one of the rows, or correct its ID.")
        for row, first in _repeats(entries, lambda entry: " ".join(sorted(words_of(entry.name)))):
            if not (entries[row].fide_id and entries[first].fide_id):
                remedy = "Both are entered. If they are one person, remove one."
                self._warn(row, f"{entries[row].name} is on line {first.line} too", remedy)
        for (row, cause), *more in self.left_out.values():
            if more:
                lines = ", ".join(str(other.line) for other, _ in more)
                cause += f" (likewise on {plural(len(more), 'line')} {lines})"
            self._warn(row, cause)

    def _board(self, row: Row) -> int:
        try:
            return fields.read_board(self._text(row, "board"))
        except ValueError as error:
            cause = f"{error}, so the player comes after those who have one"
            self.left_out.setdefault("board", []).append((row, cause))
            return 0

    def _section(self, row: Row, entries: Mapping[Row, Entry]) -> str:
        if "section" in self.column:
            return self._text(row, "section")
        is_heading = row not in entries and len(row.filled) == 1 and is_section(row.filled[0])
        return row.filled[0] if is_heading else ""

    def _note_unread_ratings(self, entries: Mapping[Row, Entry]) -> None:
        unrated = [row for row, e in entries.items() if not e.rating and not e.national_rating]
        for column in unread_ratings(self.table):
            heading = self.table.header.cell(column)
            for row in unrated:
                if fields.is_rating(text := row.cell(column)):
                    cause = f"{entries[row].name} is unrated: the {text} in '{heading}' is not read"
                    self.left_out.setdefault(heading, []).append((row, cause))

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
        if all(fields.is_nothing(self._text(row, each)) for each in _DETAILS) and not words_of(
            name
        ):
            return True
        first = row.filled[0]
        worded = [
            text for part in _NAME_PARTS if any(map(str.isalpha, text := self._text(row, part)))
        ]
        if all(map(is_sum, worded or [first])) or first.startswith("# "):
            return True
        if len(row.filled) > 1 or re.fullmatch(r"[0-9 ]+|\S*fide\.com\S*", first):
            return False
        names = (
            [other.filled[0] for other in self.table.rows[1:]] if row is self.table.rows[0] else []
        )
        return is_remark(first) or is_title(first, names, set_apart=False)

    def _national_rating(self, row: Row) -> int:
        """Where it is the only rating, numbers depend on it, so it cannot be left out."""
        if "rating" in self.column:
            return self._detail(row, "national_rating", fields.read_national_rating)
        return fields.read_national_rating(self._text(row, "national_rating"))

    def _byes(self, row: Row) -> tuple[tuple[int, str], ...]:
        byes: dict[int, str] = {}
        try:
            byes.update(fields.read_byes(self._text(row, "byes")))
            for column in self.table.columns("round_bye"):
                if letter := fields.read_tick(row.cell(column)):
                    byes[bye_round(self.table.header.cell(column))] = letter
        except ValueError as error:
            remedy = "Enter this player's byes yourself."
            self._warn(row, f"{error}, so that bye is not entered", remedy, setting="event bye:")
        return tuple(sorted(byes.items()))

    def _swallows_rows(self, name: str) -> bool:
        separator = self.table.grid.separator
        return bool(separator) and name.count(separator) > 1 and bool(re.search("[0-9]{3}", name))

    def _birth_date(self, row: Row) -> str:
        date, text = self._detail(row, "birth_date", self.read_birth), self._text(row, "birth_date")
        if date.endswith("/00/00") and re.fullmatch(r"[0-9]{1,2}[-/][0-9]{1,2}[-/].*", text):
            cause = f"'{text}' can be read two ways, so only its year is kept"
            self.left_out.setdefault("day", []).append((row, cause))
        return date

    def _detail(self, row: Row, field: str, read: Callable[[str], _Value]) -> _Value:
        try:
            return read(self._text(row, field))
        except ValueError as error:
            self.left_out.setdefault(field, []).append((row, f"{error}, and is left out"))
            return read("")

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
