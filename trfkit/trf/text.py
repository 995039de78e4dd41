"""A file's text as lines, with what it takes to save it again as it was."""

import re
import unicodedata
from typing import NamedTuple

from trfkit.model.errors import InvalidInputError, LimitError, UsageError
from trfkit.model.limits import MAX_FILE_BYTES, MAX_LINE_LENGTH, MAX_LINES
from trfkit.text import codec_name, decode, to_ascii

UTF8 = "utf-8"
GUESSED = "guessed-encoding"  # a warning that the file cannot help, so it fails no strict run
BYTE_ORDER_MARK = "\ufeff"
EXPORT_A_TRF = "Export a TRF (FIDE's tournament report) from the pairing program."

_END_MARKS = "\x1a\x00"
_OTHER_FORMATS = (b"PK\x03\x04", b"%PDF", b"{\\rtf", b"\xd0\xcf\x11\xe0")
_WRITABLE = (UTF8, "utf-8-sig", "utf-16", "cp1252", "iso8859-1", "ascii")


class FileText(NamedTuple):
    """`body` is the text between the byte order mark and the end-of-file mark, with its line ends.

    `encoding` names the byte order too. It is `guessed` if it is a code page that nobody named.
    """

    lines: list[str]
    body: str
    encoding: str
    has_mark: bool
    end_mark: str
    guessed: bool

    @property
    def ends_in_mid_line(self) -> bool:
        """Whether the last line lacks its line end."""
        return not self.body.endswith(("\r", "\n"))

    @property
    def line_ends(self) -> list[str]:
        """The end of each line that has one."""
        return re.findall("\r\n|\r|\n", self.body)


def file_text(data: bytes, name: str, encoding: str | None = None) -> FileText:
    """The lines of a file. Refuses one that is past a limit, or is no text."""
    _within(len(data), MAX_FILE_BYTES, "bytes", name)
    if data.startswith(_OTHER_FORMATS):
        raise InvalidInputError("this is no TRF: it is not plain text", EXPORT_A_TRF, name)
    text, codec, has_mark, guessed = decode(data, name, encoding)
    body = text.rstrip(_END_MARKS)
    if "\x00" in body:
        cause = "this is no TRF, or it is UTF-16 that is cut off or lacks its byte order mark"
        remedy = f"{EXPORT_A_TRF} Or name its encoding, such as utf-16-le."
        raise InvalidInputError(cause, remedy, name, setting="input-encoding")
    unified = body.replace("\r\n", "\n").replace("\r", "\n")
    _within(unified.count("\n"), MAX_LINES, "lines", name)
    lines = unified.split("\n")
    _within(max(map(len, lines)), MAX_LINE_LENGTH, "characters in a line", name)
    if not lines[-1]:
        lines.pop()
    if codec in ("utf-16", "utf-32"):
        codec += "-le" if data.startswith(b"\xff") else "-be"
    return FileText(lines, body, codec, has_mark, text[len(body) :], guessed)


def _within(size: int, limit: int, unit: str, name: str) -> None:
    if size > limit:
        cause = f"the file has {size:,} {unit}, past the limit of {limit:,}"
        raise LimitError(cause, "Check that it is the right file.", name)


def writable_codec(encoding: str) -> str:
    """The standard name of an encoding that the reader knows again without being told."""
    name = codec_name(encoding)
    if name not in _WRITABLE:
        remedy = "Choose utf-8, utf-8-sig, utf-16, windows-1252, latin-1 or ascii."
        raise UsageError(f"a TRF cannot be written in '{encoding}'", remedy)
    return name


def can_encode(text: str, encoding: str) -> bool:
    """Whether the encoding has every character of the text."""
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        return False
    return True


def respell(text: str, encoding: str) -> str:
    """The text with plain Latin letters for those that an encoding lacks."""
    if text.isascii():
        return text
    return "".join(letter if can_encode(letter, encoding) else to_ascii(letter) for letter in text)


def without_controls(line: str, guessed: bool = False) -> str:
    """A line with a blank for each character that would end it or move a column.

    Under a `guessed` code page, the upper controls are another page's letters, and stay.
    """
    if line.isprintable():
        return line
    return "".join(
        " " if _is_control(letter) and not (guessed and "\x80" <= letter <= "\x9f") else letter
        for letter in line
    )


def _is_control(letter: str) -> bool:
    return unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp")
