"""FIDE's rating lists, as downloaded: TXT or XML, zipped or not, combined or for one speed.

A list has two million players and hundreds of megabytes. It is searched a block at a time, and
only the records that are wanted are parsed.
"""

import html
import io
import os
import re
import string
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from enum import StrEnum
from typing import IO, NamedTuple

from trfkit.model.errors import FileAccessError, InvalidInputError
from trfkit.model.finding import Finding, Severity
from trfkit.sheets import fields
from trfkit.text import decode, one_line, words_of

_BLOCK = 1 << 20
_DOWNLOAD = "Download a list in TXT or XML form from ratings.fide.com."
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
    "k": "k",
    "sk": "k",
    "rk": "rapid_k",
    "bk": "blitz_k",
    "b-day": "birthday",
}
_PUNCTUATION = string.punctuation.encode()
_TO_BLANKS = bytes.maketrans(_PUNCTUATION, b" " * len(_PUNCTUATION))


class RatingType(StrEnum):
    """The three speeds of play that FIDE rates."""

    STANDARD = "standard"
    RAPID = "rapid"
    BLITZ = "blitz"


@dataclass(frozen=True, slots=True)
class ListedPlayer:
    """A player as FIDE has them. A rating, a K or a year of 0 is none.

    A list for one speed has its rating and K under every speed: see `RatingList.doubts`.
    """

    fide_id: str
    name: str
    federation: str
    sex: str
    title: str
    womens_title: str
    birth_year: int
    ratings: Mapping[RatingType, int]
    k: Mapping[RatingType, int]

    def rating(self, speed: RatingType) -> int:
        """Without a rapid or blitz rating, the standard one counts."""
        return self.ratings[speed] or self.ratings[RatingType.STANDARD]


@dataclass(frozen=True)
class RatingList:
    """What a search found. `speed` is that of a list for one speed, if its name tells."""

    file: str
    speed: RatingType | None
    by_id: Mapping[str, ListedPlayer]
    by_name: Mapping[str, tuple[ListedPlayer, ...]]
    combined: bool  # only that list has the unrated players too

    def named(self, name: str) -> tuple[ListedPlayer, ...]:
        """Those with a name that was searched for, in any order of its words.

        Failing that, those with the same surname and the same first given name.
        """
        whole, short = _keys(name)
        found = (*self.by_name.get(whole, ()), *self.by_name.get(short, ()))
        players = {player.fide_id: player for player in found}.values()
        return tuple(p for p in players if _keys(p.name)[0] == whole) or tuple(players)

    def doubts(self, speed: RatingType) -> tuple[Finding, ...]:
        """A warning if this is the list of another speed."""
        if self.speed in (None, speed):
            return ()
        message = f"by its name this is FIDE's {self.speed} list, and {speed} ratings are wanted"
        remedy = f"Take the {speed} list, or the combined one."
        return (Finding("rating-list-speed", Severity.WARNING, message, remedy, self.file),)


class _Layout(NamedTuple):
    """How records begin, where their ID and name stand, and how one is read from a place in it."""

    boundary: bytes
    id_and_name: re.Pattern[bytes]
    read: Callable[[bytes, int], dict[str, str]]
    combined: bool


def search(
    file: str | os.PathLike[str] | bytes, ids: Iterable[str] = (), names: Iterable[str] = ()
) -> RatingList:
    """Go through a list, or its bytes, once for all these FIDE IDs and names."""
    name = "" if isinstance(file, bytes) else os.fspath(file)
    try:
        with ExitStack() as stack:
            stream, inner_name = _open(file, name, stack)
            start = _read(stream, 4096).removeprefix(b"\xef\xbb\xbf").lstrip()
            layout = _layout(start, name)
            wanted = _Wanted(ids, names)
            for block in _blocks(stream, start, layout.boundary, name):
                wanted.gather(block, layout)
                if wanted.complete:
                    break
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        raise InvalidInputError("the archive is damaged or cut short", _DOWNLOAD, name) from None
    except OSError as error:
        cause = f"cannot be read: {error.strerror or error}"
        raise FileAccessError(cause, "Check the name and the permissions.", name) from None
    speed = None if layout.combined else _speed_in(inner_name) or _speed_in(name)
    by_name = {key: tuple(players) for key, players in wanted.by_name.items()}
    return RatingList(name, speed, wanted.by_id, by_name, layout.combined)


class _Wanted:
    """The IDs and names that are searched for, and the players found so far."""

    def __init__(self, ids: Iterable[str], names: Iterable[str]) -> None:
        self.ids = {fide_id.lstrip("0").encode() for fide_id in ids} - {b""}
        self.keys = {key for name in names for key in _keys(name)} - {""}
        # For each word, those that stand beside it in a name. It spares parsing most records.
        self.beside: defaultdict[bytes, set[bytes]] = defaultdict(set)
        for words in (key.encode().split() for key in self.keys):
            for word in words:
                self.beside[word].update(words)
        self.by_id: dict[str, ListedPlayer] = {}
        self.by_name: defaultdict[str, list[ListedPlayer]] = defaultdict(list)

    @property
    def complete(self) -> bool:
        return not self.keys and len(self.by_id) == len(self.ids)

    def gather(self, block: bytes, layout: _Layout) -> None:
        for match in layout.id_and_name.finditer(block):
            has_id = match[1] in self.ids
            keys = self._keys_of(match[2]) if self.keys else ()
            if has_id or keys:
                player = _player(_text(match[1]), layout.read(block, match.start()), layout)
                if has_id:
                    self.by_id[player.fide_id] = player
                for key in keys:
                    self.by_name[key].append(player)

    def _keys_of(self, name: bytes) -> set[str]:
        if name.isascii() and b"&" not in name:
            first, *others = name.lower().translate(_TO_BLANKS, b"'`").split() or [b""]
            if first not in self.beside or (others and self.beside[first].isdisjoint(others)):
                return set()
        return self.keys.intersection(_keys(html.unescape(_text(name))))


def _keys(name: str) -> tuple[str, str]:
    """A name's words in alphabetical order: all of them, and without middle names."""
    surname, _, given = name.partition(",")
    first, rest = words_of(surname), words_of(given)
    return " ".join(sorted(first + rest)), " ".join(sorted(first + rest[:1]))


def _open(
    file: str | os.PathLike[str] | bytes, name: str, stack: ExitStack
) -> tuple[IO[bytes], str]:
    """The list, and its name inside the archive if it is in one."""
    raw = io.BytesIO(file) if isinstance(file, bytes) else io.FileIO(file)
    stream = stack.enter_context(io.BufferedReader(raw))
    if not stream.peek(2).startswith(b"PK"):
        return stream, ""
    archive = stack.enter_context(zipfile.ZipFile(stream))
    members = archive.infolist()
    if not members:
        raise InvalidInputError("the archive is empty", _DOWNLOAD, name)
    largest = max(members, key=lambda member: member.file_size)
    return stack.enter_context(archive.open(largest)), largest.filename


def _speed_in(file: str) -> RatingType | None:
    """Nothing inside a list for one speed says which it is, but FIDE's file names do."""
    named = [speed for speed in RatingType if speed in os.path.basename(file).lower()]
    return named[0] if len(named) == 1 else None


def _layout(start: bytes, name: str) -> _Layout:
    if start.startswith(b"<") and b"<playerslist" in start:
        pattern = re.compile(rb"<fideid>\s*([0-9]+)\s*</fideid>\s*(?:<name>)?([^<]*)")
        return _Layout(b"<player>", pattern, _xml_record, b"<rapid_rating" in start)
    if start[:9].lower() == b"id number":
        return _txt_layout(_text(start.split(b"\n")[0]).lower())
    raise InvalidInputError("this is not a FIDE rating list", _DOWNLOAD, name)


def _read(stream: IO[bytes], size: int) -> bytes:
    """A CR ends a line too. After CRLF that leaves a blank line, which holds no record."""
    return stream.read(size).replace(b"\r", b"\n")


def _blocks(stream: IO[bytes], rest: bytes, boundary: bytes, name: str) -> Iterator[bytes]:
    """The stream in pieces that each begin with a record and hold whole ones."""
    while data := _read(stream, _BLOCK):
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


def _txt_layout(header: str) -> _Layout:
    """The header gives the columns, which have moved over the years."""
    headings = list(re.finditer(r"id number|\S+", header))
    ends = [heading.start() for heading in headings[1:]] + [len(header) + 10]
    spans = {
        "rating" if re.fullmatch(r"[a-z]{3}[0-9]{2}", heading[0]) else _TAGS.get(heading[0], ""): (
            slice(heading.start(), end)
        )
        for heading, end in zip(headings, ends)
    }

    def read(block: bytes, at: int) -> dict[str, str]:
        line = block[at + 1 : at + 1000].split(b"\n")[0]
        # A name with accents may be padded to its width in bytes, or in letters.
        if not line.isascii() and re.fullmatch(rb"[A-Za-z]{3} ", line[spans["country"]]):
            return {tag: _text(line[span]) for tag, span in spans.items()}
        text = _text(line)
        return {tag: text[span] for tag, span in spans.items()}

    name, _ = (spans.setdefault(tag, slice(0, 0)) for tag in ("name", "country"))
    pattern = re.compile(rb"\n *([0-9]+)[ \t]+([^\n]{0,%d})" % max(name.stop - name.start - 1, 0))
    return _Layout(b"\n", pattern, read, "rapid_rating" in spans)


def _player(fide_id: str, record: Mapping[str, str], layout: _Layout) -> ListedPlayer:
    def read(tag: str, reader: Callable[[str], object]) -> str:
        with suppress(ValueError):  # such as the online arena's titles
            return str(reader(record.get(tag, "").strip()) or "")
        return ""

    def by_speed(tag: str) -> dict[RatingType, int]:
        tags = (tag, f"rapid_{tag}", f"blitz_{tag}") if layout.combined else (tag, tag, tag)
        return {speed: int(read(each, int) or 0) for speed, each in zip(RatingType, tags)}

    womens_title = read("w_title", fields.read_title)
    return ListedPlayer(
        fide_id,
        one_line(record.get("name", "")),
        read("country", fields.read_federation),
        read("sex", fields.read_sex),
        read("title", fields.read_title) or womens_title,
        womens_title,
        int(read("birthday", fields.read_birth_date)[:4] or 0),
        by_speed("rating"),
        by_speed("k"),
    )
