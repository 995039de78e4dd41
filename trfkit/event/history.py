"""The earlier versions of an event's file.

Each is a compressed file in the folder FILE.history, named for the step that replaced it. An undo
is a step like any other, so nothing is ever lost. The latest is also kept whole as FILE.undo,
which is all that trfkit 0.1.0 keeps and reads.
"""

import gzip
import os
import re
import zlib
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from trfkit.files import make_folder, read_bytes, replace_file, unwritable
from trfkit.model.errors import InvalidInputError
from trfkit.model.limits import MAX_FILE_BYTES

_NAME = re.compile(r"([0-9]{4,9})-(change|undo|redo)\.gz")


class Kind(StrEnum):
    """What a step did."""

    CHANGE = "change"
    UNDO = "undo"
    REDO = "redo"


class Version(NamedTuple):
    """The file as it was before a step. `number` is 0 for one that only FILE.undo has."""

    path: Path
    number: int
    kind: Kind

    @property
    def replaced_at(self) -> datetime:
        """When the step was taken, in local time."""
        return datetime.fromtimestamp(self.path.stat().st_mtime).astimezone()

    def content(self) -> bytes:
        """Its bytes."""
        if not self.number:
            return read_bytes(self.path)
        try:
            with gzip.open(self.path) as stream:
                return stream.read(MAX_FILE_BYTES + 1)
        except (OSError, EOFError, zlib.error) as error:
            cause = f"this earlier version cannot be read: {error}"
            remedy = "Remove it. The other versions stay."
            raise InvalidInputError(cause, remedy, str(self.path)) from None


def undo_path(path: str | os.PathLike[str]) -> Path:
    """Where the previous version of a file is kept."""
    return Path(os.path.realpath(path) + ".undo")


def history_path(path: str | os.PathLike[str]) -> Path:
    """The folder of all earlier versions."""
    return Path(os.path.realpath(path) + ".history")


def versions(file: Path, current: bytes) -> list[Version]:
    """The versions before the current one, the oldest first."""
    kept = _stored(file)
    latest = [_if_whole(version) for version in kept[-2:]]
    if undo_path(file).is_file() and read_bytes(undo_path(file)) not in (current, *latest):
        return [*kept, Version(undo_path(file), 0, Kind.CHANGE)]
    # A command that was killed may have kept the version that it never replaced.
    return kept[:-1] if latest[-1:] == [current] else kept


def keep(file: Path, current: bytes, kind: Kind) -> None:
    """Keep the current version, before a step replaces it."""
    earlier, folder = versions(file, current), history_path(file)
    make_folder(folder, like=file)
    for stale in set(_stored(file)) - set(earlier):
        _remove(stale.path)
    last = max((version.number for version in earlier), default=0)
    unkept = [(each.content(), each.kind) for each in earlier[-1:] if not each.number]
    for number, (content, step) in enumerate([*unkept, (current, kind)], last + 1):
        replace_file(folder / f"{number:04}-{step}.gz", gzip.compress(content, 1), like=file)
    replace_file(undo_path(file), current, like=file)


def forget(file: Path) -> None:
    """Remove the versions of an earlier event that had this name."""
    for path in (*(version.path for version in _stored(file)), undo_path(file)):
        _remove(path)


def _if_whole(version: Version) -> bytes | None:
    """A damaged version must not stop the event."""
    try:
        return version.content()
    except InvalidInputError:
        return None


def _stored(file: Path) -> list[Version]:
    found = ((path, _NAME.fullmatch(path.name)) for path in history_path(file).glob("*.gz"))
    kept = (Version(path, int(name[1]), Kind(name[2])) for path, name in found if name)
    return sorted(kept, key=lambda version: version.number)


def _remove(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise unwritable(path, error) from None
