"""Reading what people keep in spreadsheets: entry lists, result sheets and lists of names."""

import os
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeAlias

from trfkit.api.reading import name_of
from trfkit.files import read_bytes
from trfkit.model.errors import InvalidInputError, UsageError
from trfkit.model.finding import Finding
from trfkit.model.player import Player
from trfkit.pairing import registry
from trfkit.sheets import entry_list, fields, result_sheet, schedule_names
from trfkit.sheets.entry import Entry as Entry
from trfkit.sheets.entry import is_name
from trfkit.sheets.entry_list import EntryList as EntryList
from trfkit.sheets.entry_rows import is_somebody_else, with_listed
from trfkit.sheets.rating_list import RatingList as RatingList
from trfkit.sheets.rating_list import RatingType as RatingType
from trfkit.sheets.rating_list import search
from trfkit.sheets.result_sheet import ResultSheet as ResultSheet
from trfkit.text import one_line

FileOrBytes: TypeAlias = str | os.PathLike[str] | bytes

_READERS: dict[str, Callable[[str], object]] = {
    "name": one_line,
    "rating": fields.read_rating,
    "title": fields.read_title,
    "sex": fields.read_sex,
    "federation": fields.read_federation,
    "fide_id": fields.read_fide_id,
    "birth_date": fields.read_birth_date,
    "team": fields.read_team,
    "club": fields.read_team,
    "national_rating": fields.read_national_rating,
    "national_id": fields.read_national_id,
}


def read_entries(
    file: FileOrBytes,
    *,
    system: str | None = None,
    rating_list: str | os.PathLike[str] | None = None,
    rating_type: str = "standard",
    rating_column: str | None = None,
    encoding: str | None = None,
    worksheet: str | None = None,
    sections: bool = False,
) -> EntryList:
    """The entries in a CSV or XLSX file, or in its bytes, for an event of this `system`.

    With a FIDE `rating_list`, whoever has an ID is completed from it. `rating_type` is
    `standard`, `rapid` or `blitz`. `rating_column` and `worksheet` choose among several. With
    `sections`, each worksheet of a workbook is a section, unless a column tells them.
    """
    chosen = registry.get(system or registry.DEFAULT)
    return entry_list.read_entries(
        *_content(file),
        rating_list=rating_list,
        rating_type=_speed(rating_type),
        rating_column=rating_column,
        encoding=encoding,
        worksheet=worksheet,
        teams=chosen.keeps_team_mates_apart,
        squads=chosen.teams,
        sections=sections,
    )


def read_results(
    file: FileOrBytes, encoding: str | None = None, worksheet: str | None = None
) -> ResultSheet:
    """A sheet with a column of results, and one of boards or of names."""
    return result_sheet.read_results(*_content(file), encoding, worksheet)


def read_names(
    file: FileOrBytes, encoding: str | None = None
) -> tuple[list[Player], tuple[Finding, ...]]:
    """The entrants of a TRF, of an entry list, or on the lines of a text; and any doubts."""
    return schedule_names.read_names(*_content(file), encoding)


def typed_details(**texts: str | None) -> dict[str, Any]:
    """Fields of an Entry, read as an entry list's cells are. Those that are None are left out."""
    try:
        return {key: _READERS[key](text.strip()) for key, text in texts.items() if text is not None}
    except ValueError as error:
        raise UsageError(str(error)) from None


def typed_entry(
    details: dict[str, Any],
    rating_list: str | os.PathLike[str] | None = None,
    rating_type: str = "standard",
) -> tuple[Entry, tuple[Finding, ...]]:
    """An entry with these details, and with FIDE's for the others; and any doubts."""
    entry, speed = replace(Entry(""), **details), _speed(rating_type)
    doubts: tuple[Finding, ...] = ()
    if rating_list is not None:
        if not entry.fide_id:
            raise UsageError(
                "the rating list is searched by FIDE ID", "Give it.", setting="fide_id"
            )
        found = search(rating_list, [entry.fide_id])
        listed, doubts = found.by_id.get(entry.fide_id), found.doubts(speed)
        if listed is None:
            raise InvalidInputError(f"FIDE ID {entry.fide_id} is not in the list", file=found.file)
        if is_somebody_else(entry, listed):
            raise InvalidInputError(f"FIDE ID {entry.fide_id} is that of {listed.name}")
        entry = replace(with_listed(Entry(""), listed, speed), **details)
    if not is_name(entry.name):
        remedy = "Give it, or a FIDE ID and FIDE's rating list."
        raise UsageError("the player's name is missing", remedy, setting="rating_list")
    return entry, doubts


def _content(file: FileOrBytes) -> tuple[bytes, str]:
    return (file, "") if isinstance(file, bytes) else (read_bytes(file), name_of(file))


def _speed(word: str) -> RatingType:
    if word not in tuple(RatingType):
        remedy = f"Choose one of: {', '.join(RatingType)}."
        raise UsageError(f"there is no rating type '{word}'", remedy)
    return RatingType(word)
