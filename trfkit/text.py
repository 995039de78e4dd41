"""Text as such: from bytes, folded for sorting and search, on one line, and in small phrases."""

import codecs
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from trfkit.model.errors import InvalidInputError, UsageError

_UNICODE = ["utf_8", "utf_16", "utf_32"]
_WESTERN = ["cp1252", "latin_1"]

_INVISIBLE = ("Cc", "Cf", "Cs")
_JOINERS = "\u200c\u200d"  # part of the spelling in Persian and in Indian scripts
_SMALL_NUMBERS = "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"


class Decoded(NamedTuple):
    """A file's text, without its byte order mark, and the encoding in which it was read."""

    text: str
    encoding: str
    has_mark: bool
    guessed: bool = False  # code pages cannot be told apart, and none was named


def decode(data: bytes, file: str = "", encoding: str | None = None) -> Decoded:
    """The text of any file: as Unicode if it is that, else in the code page named or a Western one.

    UTF-16 and UTF-32 are known by their byte order mark, or else must be named.
    """
    from charset_normalizer import from_bytes

    named = codec_name(encoding).removesuffix("-sig") if encoding else ""
    candidates = [named] if named.startswith("utf") else _UNICODE + ([named] if named else _WESTERN)
    # Validity alone decides. A list of names is no prose: judged by its look, valid UTF-8 with
    # mixed alphabets was taken for Windows-1252, and Western names for Central European ones.
    match = from_bytes(
        data,
        cp_isolation=candidates,
        steps=1,
        chunk_size=1,
        threshold=float("inf"),
        preemptive_behaviour=False,
    ).best()
    if match is None:
        cause = f"the file cannot be read as {encoding} text"
        raise InvalidInputError(cause, "Name another encoding, or save it again in UTF-8.", file)
    found, text = codec_name(match.encoding), str(match)
    guessed = not named and not found.startswith("utf")
    return Decoded(text.removeprefix("\ufeff"), found, match.bom, guessed)


def codec_name(encoding: str) -> str:
    """Python's own name of an encoding, such as `cp1250` for `Windows-1250`."""
    try:
        return codecs.lookup(encoding).name
    except (LookupError, ValueError):
        remedy = "Give a name such as utf-8 or windows-1250."
        raise UsageError(f"there is no encoding '{encoding}'", remedy) from None


def to_ascii(text: str) -> str:
    """The text in plain Latin letters: `Lada` for `Łada`."""
    if text.isascii():
        return text
    from anyascii import anyascii

    return anyascii(text)


def fold(text: str) -> str:
    """The text as it is sorted and compared: without case and accents."""
    return to_ascii(text).lower()


def words_of(text: str) -> list[str]:
    """The words of a name, with case, accents and punctuation set aside."""
    return re.findall(r"[a-z0-9]+", re.sub("['`]", "", fold(text)))


def one_line(text: str) -> str:
    """Text for a field of a TRF: single blanks, accents composed, and nothing invisible."""
    spaced = " ".join(text.split())
    if spaced.isascii() and spaced.isprintable():
        return spaced
    visible = (c for c in spaced if unicodedata.category(c) not in _INVISIBLE or c in _JOINERS)
    return " ".join(unicodedata.normalize("NFC", "".join(visible)).split())


def plural(amount: int, noun: str, several: str = "") -> str:
    """The noun as it stands after this amount."""
    return noun if amount == 1 else several or f"{noun}s"


def count(amount: int, noun: str, several: str = "") -> str:
    """`1 round`, `2,500 rounds`."""
    return f"{amount:,} {plural(amount, noun, several)}"


def figure(amount: int) -> str:
    """`no`, `two`, `12`."""
    return _SMALL_NUMBERS[amount] if 0 <= amount < len(_SMALL_NUMBERS) else str(amount)


def some(amount: int, noun: str, several: str = "") -> str:
    """`no players`, `one player`, `12 players`."""
    return f"{figure(amount)} {plural(amount, noun, several)}"


def listed(items: Sequence[str], last: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def first_few(numbers: Sequence[int], most: int = 10) -> str:
    """`3, 7, 12`, or of a long list the first ones: `3, 7 and 25 more`."""
    shown = ", ".join(map(str, numbers[:most]))
    return f"{shown} and {len(numbers) - most} more" if len(numbers) > most else shown


def rounds(which: Sequence[int]) -> str:
    """`round 4`, `rounds 2 and 5`, `rounds 1 to 9`."""
    if len(which) > 2 and which[-1] - which[0] == len(which) - 1:
        return f"rounds {which[0]} to {which[-1]}"
    return f"{plural(len(which), 'round')} {listed([str(round) for round in which])}"


def sentence(clause: str) -> str:
    """A clause with a capital and a full stop. It must not begin with a name."""
    return f"{clause[:1].upper()}{clause[1:]}."


def ordinal(place: int) -> str:
    """`1st`, `12th`, `23rd`."""
    ending = {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{'th' if 10 < place % 100 < 14 else ending}"
