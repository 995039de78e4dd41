"""The flag --format, and printing a result in the format chosen."""

from pathlib import Path
from typing import Any

import typer
from typer._types import TyperChoice  # typer's public way to choices is an enum for each command

from trfkit.cli.console import emit, emit_document
from trfkit.model.errors import UsageError
from trfkit.reports.formats import (
    CSV,
    CSV_BOM,
    HTML,
    JSON,
    JUNIT,
    OUTPUTS,
    PGN,
    TABLE,
    Format,
    render,
)

# Read by programs, so the same bytes whatever the console's encoding.
_DOCUMENTS = CSV, CSV_BOM, HTML, PGN, JUNIT
_ENDINGS = {".csv": CSV, ".json": JSON, ".html": HTML, ".htm": HTML, ".pgn": PGN}


def format_flag(output: str, help: str = "The form of the result.") -> Any:
    """For a parameter `format: str | None`. Its choices are those of this row of the table."""
    return typer.Option(
        "--format",
        click_type=TyperChoice([format.value for format in OUTPUTS[output].choices], False),
        help=f"{help} Default: as --out ends, or else a table.",
    )


def format_for(output: str, format: str | None, out: Path | None = None) -> Format:
    """The format given; else the one that the file's ending names, as in `--out wall.html`."""
    if format:
        return Format(format)
    ending = out.suffix.lower() if out else ""
    formats = OUTPUTS[output].formats
    named = _ENDINGS.get(ending) or next((each for each in formats if f".{each}" == ending), TABLE)
    if named not in formats:
        remedy = f"Give another name, or --format with one of: {', '.join(formats)}."
        raise UsageError(f"this result cannot be written as {named}", remedy, str(out))
    return named


def show(result: object, format: Format, out: Path | None = None, **options: object) -> None:
    """Render a result, and print or save it."""
    (emit_document if format in _DOCUMENTS else emit)(render(result, format, **options), out)
