"""FIDE's rating lists, as downloaded: TXT or XML, zipped or not, combined or for one speed.

A list has two million players and hundreds of megabytes. It is searched a block at a time, and
only the records that are wanted are parsed.
"""

import html
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping, Set
from contextlib import ExitStack, suppress
from enum import StrEnum
from typing import IO

from trfkit.model.errors import FileAccessError, InvalidInputError
from trfkit.sheets import fields
from trfkit.sheets.entry import Entry
from trfkit.text import decode, one_line

_BLOCK = 1 << 20
_DOWNLOAD = "Download a list in TXT or XML form from ratings.fide.com."
_TXT_ID = re.compile(rb"\n *([0-9]+)[ \t]")
_XML_ID = re.compile(rb"<fideid>\s*([0-9]+)")
# The XML's tag for each heading of the TXT. A list for one speed heads its rating with the month.
_TAGS = {
    "name": "name",
    "fed": "country",
    "sex": "sex",
    "tit": "title",
    "wtit": "w_title",
    "srtng": "rating",
    "rrtng": "rapid_rating",
    "brtng": "blitz_rating",
    "b-day": "birthday",
}


class RatingType(StrEnum):
    """The three speeds of play that FIDE rates."""

    STANDARD = "standard"
    RAPID = "rapid"
    BLITZ = "blitz"


def look_up(
    path: str | os.PathLike[str], ids: Set[str], rating_type: RatingType = RatingType.STANDARD
) -> dict[str, Entry]:
    """Those of the IDs that the list has. Without a rapid or blitz rating, the standard counts."""
    name = os.fspath(path)
    found: dict[str, Entry] = {}
    try:
        with ExitStack() as stack:
            for fide_id, record in _records(_open(name, stack), {i.encode() for i in ids}, name):
                found[fide_id] = _entry(fide_id, record, rating_type)
                if len(found) == len(ids):
                    break
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        raise InvalidInputError("the archive is damaged or cut short", _DOWNLOAD, name) from None
    except OSError as error:
        cause = f"cannot be read: {error.strerror or error}"
        raise FileAccessError(cause, "Check the name and the permissions.", name) from None
    return found


def _open(name: str, stack: ExitStack) -> IO[bytes]:
    stream = stack.enter_context(open(name, "rb"))  # noqa: SIM115
    if not stream.peek(2).startswith(b"PK"):
        return stream
    archive = stack.enter_context(zipfile.ZipFile(stream))
    members = archive.infolist()
    if not members:
        raise InvalidInputError("the archive is empty", _DOWNLOAD, name)
    return stack.enter_context(archive.open(max(members, key=lambda member: member.file_size)))


def _records(stream: IO[bytes], ids: Set[bytes], name: str) -> Iterator[tuple[str, dict[str, str]]]:
    """The wanted records, each as the XML's tags and their text."""
    start = stream.read(4096).removeprefix(b"\xef\xbb\xbf").lstrip()
    parse: Callable[[bytes, int], dict[str, str]]
    if start.startswith(b"<") and b"<playerslist" in start:
        marker, boundary, parse = _XML_ID, b"<player>", _xml_record
    elif start[:9].lower() == b"id number":
        marker, boundary, parse = _TXT_ID, b"\n", _txt_parser(start.split(b"\n")[0])
    else:
        raise InvalidInputError("this is not a FIDE rating list", _DOWNLOAD, name)
    for block in _blocks(stream, start, boundary, name):
        if not ids.isdisjoint(marker.findall(block)):
            for match in marker.finditer(block):
                if match[1] in ids:
                    yield _text(match[1]), parse(block, match.start())


def _blocks(stream: IO[bytes], rest: bytes, boundary: bytes, name: str) -> Iterator[bytes]:
    """The stream in pieces that each begin with a record and hold whole ones."""
    while data := stream.read(_BLOCK):
        whole, found, last = (rest + data).rpartition(boundary)
        rest = found + last
        if len(rest) > _BLOCK:
            raise InvalidInputError("this is not a FIDE rating list", _DOWNLOAD, name)
        yield whole
    yield rest


def _text(data: bytes) -> str:
    return decode(data).text


def _xml_record(block: bytes, at: int) -> dict[str, str]:
    end = block.find(b"</player>", at)
    text = _text(block[block.rfind(b"<player>", 0, at) + 1 : end if end > 0 else None])
    return {tag: html.unescape(value) for tag, value in re.findall(r"<(\w+)>([^<]*)</\1>", text)}


def _txt_parser(header: bytes) -> Callable[[bytes, int], dict[str, str]]:
    """The header gives the columns, which have moved over the years."""
    headings = list(re.finditer(r"id number|\S+", _text(header).lower()))
    ends = [heading.start() for heading in headings[1:]] + [len(header) + 10]
    spans = {
        "rating" if re.fullmatch(r"[a-z]{3}[0-9]{2}", heading[0]) else _TAGS.get(heading[0], ""): (
            slice(heading.start(), end)
        )
        for heading, end in zip(headings, ends)
    }

    def parse(block: bytes, at: int) -> dict[str, str]:
        line = block[at + 1 : at + 1000].split(b"\n")[0]
        by_bytes = {tag: _text(line[span]) for tag, span in spans.items()}
        if line.isascii() or re.fullmatch(r"[A-Za-z]{3} ", by_bytes.get("country", "")):
            return by_bytes
        return {tag: _text(line)[span] for tag, span in spans.items()}

    return parse


def _entry(fide_id: str, record: Mapping[str, str], rating_type: RatingType) -> Entry:
    def read(tag: str, reader: Callable[[str], object]) -> str:
        with suppress(ValueError):  # such as the online arena's titles
            return str(reader(record.get(tag, "").strip()) or "")
        return ""

    rating = read(f"{rating_type}_rating", fields.read_rating) or read("rating", fields.read_rating)
    return Entry(
        one_line(record.get("name", "")),
        int(rating or 0),
        read("title", fields.read_title) or read("w_title", fields.read_title),
        read("sex", fields.read_sex),
        read("country", fields.read_federation),
        fide_id,
        read("birthday", fields.read_birth_date),
    )
