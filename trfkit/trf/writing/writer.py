"""Writing a TRF: every field in its columns, CRLF, UTF-8, and the points worked out afresh."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from trfkit.files import replace_file
from trfkit.model.errors import InvalidInputError
from trfkit.model.finding import Finding
from trfkit.model.tournament import Tournament
from trfkit.trf.reading.reader import examine
from trfkit.trf.reading.repairs import padded_by_bytes
from trfkit.trf.records.table import ROWS
from trfkit.trf.source import TrfSource
from trfkit.trf.text import UTF8, without_controls, writable_codec
from trfkit.trf.writing.dialects import DIALECTS, adapt


def dumps(event: Tournament, dialect: str | None = None, encoding: str | None = None) -> bytes:
    """The content of a TRF: trf16, trf26, javafo, bbp, gacrux, or xx (TRF16 with XX records).

    Without a dialect, an event that was read from a file keeps that file's lines and encoding,
    and only what has changed is written anew; any other event is written as trf26. `convert`
    says what a dialect loses.
    """
    encoding = writable_codec(encoding) if encoding else None
    with _refusing_what_does_not_fit(event):
        if dialect is None and isinstance(event.source, TrfSource):
            from trfkit.trf.writing.rewriting import rewrite

            return rewrite(event, event.source, encoding)
        draft = adapt(event, dialect or "trf26")
        return _written(draft.event, draft.dialect, encoding or UTF8)


def write(event: Tournament, path: str | os.PathLike[str], dialect: str | None = None) -> None:
    """Write an event as `dumps` does. The file is replaced whole, or not at all."""
    replace_file(path, dumps(event, dialect))


def as_saved(event: Tournament) -> TrfSource:
    """The file that `dumps` gives for an event, read again."""
    text = event.source.text if isinstance(event.source, TrfSource) else None
    saved = examine(dumps(event), event.file, text.encoding if text and not text.guessed else None)
    saved.from_json = event.source is not None and text is None
    return saved


def guessed_encoding(event: Tournament) -> str | None:
    """The code page of the event's file, if nobody named it. Only that keeps every letter."""
    source = event.source
    return source.text.encoding if isinstance(source, TrfSource) and source.text.guessed else None


def convert(
    event: Tournament, dialect: str, encoding: str | None = None
) -> tuple[bytes, list[Finding]]:
    """A clean file in a dialect, and a finding for each thing that could not be carried over."""
    from trfkit.trf.writing.tidying import tidy

    encoding = writable_codec(encoding or guessed_encoding(event) or UTF8)
    with _refusing_what_does_not_fit(event):
        draft = adapt(event, dialect)
        tidy(draft, encoding)
        data = _written(draft.event, dialect, encoding)
    return data, [replace(finding, file=event.file) for finding in draft.findings]


def _written(event: Tournament, name: str, encoding: str) -> bytes:
    dialect = DIALECTS[name]
    lines: list[str] = []
    for row in ROWS:
        if row.codes[0] not in dialect.omitted:
            lines += row.write(event, dialect.preferred)
    as_guessed = encoding == guessed_encoding(event)
    lines = [without_controls(line, as_guessed) for line in lines]
    if dialect.columns_in_bytes and encoding.startswith(UTF8):
        lines = list(map(padded_by_bytes, lines))
    return "\r\n".join([*lines, ""]).encode(encoding)


@contextmanager
def _refusing_what_does_not_fit(event: Tournament) -> Iterator[None]:
    try:
        yield
    except UnicodeEncodeError as error:
        cause = f"'{error.object[error.start]}' cannot be written in this encoding"
        raise InvalidInputError(cause, "Write UTF-8, or use convert.", event.file) from None
    except ValueError as error:
        if type(error) is not ValueError:
            raise
        cause = f"the event cannot be written as a TRF: {error}"
        raise InvalidInputError(cause, "Change that value.", event.file) from None
