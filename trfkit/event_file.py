"""An event's file, in either of its forms: a TRF, or JSON."""

import re

from trfkit.json_event.source import JsonSource
from trfkit.model.errors import UsageError
from trfkit.model.tournament import Tournament
from trfkit.text import codec_name
from trfkit.trf.reading import reader

JSON = "json"

# A brace and a key, after any byte order mark and in any width. No record of a TRF begins so.
_OPENS_AN_OBJECT = re.compile(rb'[\s\0\xef\xbb\xbf\xfe\xff]*\{[\s\0]*["}]')


def is_json(data: bytes | str) -> bool:
    """Whether the content of a file is JSON."""
    return bool(
        _OPENS_AN_OBJECT.match(
            data if isinstance(data, bytes) else data[:999].encode(errors="replace")
        )
    )


def loads(data: bytes | str, name: str = "", encoding: str | None = None) -> Tournament:
    """The event in the content of a file."""
    if is_json(data):
        from trfkit.json_event import reading

        return reading.loads(data, name, encoding)
    return reader.loads(data, name, encoding)


def dumps(event: Tournament, dialect: str | None = None, encoding: str | None = None) -> bytes:
    """The content of a file: trf16, trf26, javafo, bbp, gacrux, xx (TRF16 with XX records) or json.

    Without a dialect, an event that was read from a file keeps its form: of a TRF the lines and
    the encoding, with only what has changed written anew. Any other event is written as trf26.
    `convert` says what a dialect loses.
    """
    if dialect == JSON or (dialect is None and isinstance(event.source, JsonSource)):
        from trfkit.json_event import writing

        if encoding and codec_name(encoding) != "utf-8":
            raise UsageError("JSON is written in UTF-8", "Name no encoding.", setting="encoding")
        return writing.dumps(event)
    from trfkit.trf.writing import writer

    return writer.dumps(event, dialect, encoding)


def dialect_for(path: str, event: Tournament) -> str | None:
    """The dialect in which an event is saved under a name: JSON for `.json`, and only for that."""
    if path.lower().endswith(".json"):
        return JSON
    return "trf26" if isinstance(event.source, JsonSource) else None
