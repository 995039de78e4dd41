"""What the commands that go through many files share: finding them, and printing as they go."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from trfkit.api.batch import find_reports
from trfkit.cli.console import emit
from trfkit.cli.options import guard_out

Brief = Annotated[
    bool, typer.Option("--brief", help="Only say which files need a second look, and why.")
]


def files_in(paths: list[str], out: Path | None, force: bool = False) -> list[str]:
    """The files to read. There must be one, and `out` must be none of them."""
    files = find_reports(paths)
    guard_out(out, force, *files)
    return files


def emit_each(texts: Iterable[str], out: Path | None) -> None:
    """To the console as the results come; to a file at once, so that it is never half written."""
    if out is None:
        for text in texts:
            emit(text)
    else:
        emit("".join(text if text.endswith("\n") else text + "\n" for text in texts), out)
