"""The TRF file as the only store: every change is locked, validated, atomic and can be undone.

The previous version is kept beside the file, as FILE.undo. It is written first, so a command that
is killed leaves the old file or the new one, and never an older version to undo to.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from trfkit.event.guards import refusal
from trfkit.files import STDIN, locked, read_bytes, replace_file, unwritable
from trfkit.model.errors import FileAccessError, InvalidInputError, UsageError
from trfkit.model.finding import Finding
from trfkit.model.result import EMPTY, Cell, Result
from trfkit.model.tournament import Tournament
from trfkit.standings.ranking import with_ranks
from trfkit.trf import dumps, loads


def undo_path(path: str | os.PathLike[str]) -> Path:
    """Where the previous version of a file is kept."""
    return Path(os.path.realpath(path) + ".undo")


def create(path: str | os.PathLike[str], event: Tournament) -> Tournament:
    """Write a new event, and return it as the file has it. An existing file is left alone."""
    file = _as_file(path)
    data, stored = _validated(event, str(file))
    with locked(file):
        if file.exists():
            raise UsageError("this file exists already", "Give another name.", str(file))
        try:
            undo_path(file).unlink(missing_ok=True)  # of an earlier event with this name
        except OSError as error:
            raise unwritable(undo_path(file), error) from None
        replace_file(file, data)
    return stored


class Draft:
    """An event whose file is locked. `event` is `before` with the edits so far."""

    def __init__(self, before: Tournament) -> None:
        self.before = self.event = before
        self.findings: list[Finding] = []

    def update(self, edited: Tournament) -> None:
        """Take an edit of `event`, and gather its findings."""
        self.findings += [each for each in edited.findings if each not in self.findings]
        self.event = replace(edited, findings=())


@contextmanager
def editing(path: str | os.PathLike[str], encoding: str | None = None) -> Iterator[Draft]:
    """Lock a file for a change, which is saved at the end unless there was an error.

    Afterwards the draft's `event` is as the file has it.
    """
    file = _writable(path)
    with locked(file):
        old = read_bytes(file)
        draft = Draft(loads(old, str(file), encoding))
        yield draft
        if draft.event != draft.before:
            new, draft.event = _validated(draft.event, str(file), encoding)
            if new != old:
                replace_file(undo_path(file), old)
                replace_file(file, new)


def undo(
    path: str | os.PathLike[str], encoding: str | None = None
) -> tuple[Tournament | None, Tournament]:
    """Exchange a file with its previous version, so that a second undo brings the change back.

    Returns the event before, or None if the file was past reading, and after.
    """
    file = _writable(path)
    with locked(file):
        current = read_bytes(file)
        previous = read_bytes(undo_path(file)) if undo_path(file).exists() else current
        if previous == current:
            raise InvalidInputError("there is no change to undo", file=str(file))
        restored = loads(previous, str(undo_path(file)), encoding)
        replace_file(file, previous)
        replace_file(undo_path(file), current)
    try:
        return loads(current, str(file), encoding), restored
    except InvalidInputError:
        return None, restored


def _as_file(path: str | os.PathLike[str]) -> Path:
    file = Path(path)
    if os.fspath(path) == STDIN or (file.exists() and not file.is_file()):
        cause = f"'{path}' is not a file that can be changed"
        raise UsageError(cause, "Give the name of the event's TRF file.")
    return file


def _writable(path: str | os.PathLike[str]) -> Path:
    file = _as_file(path)
    if not file.exists():
        remedy = "Check the name, or start an event."
        raise FileAccessError("there is no such file", remedy, str(file), setting="event new:")
    if not os.access(file, os.W_OK):
        raise FileAccessError("the file is read-only", "Change its permissions.", str(file))
    return file


def _validated(
    event: Tournament, name: str, encoding: str | None = None
) -> tuple[bytes, Tournament]:
    """The bytes of an event with its ranks brought up to date, if they read back as that event."""
    data = dumps(with_ranks(event))
    stored = loads(data, name, encoding)
    meant, kept = _essentials(event), _essentials(stored)
    if lost := [what for what in meant if meant[what] != kept[what]]:
        cause = f"the change was not made, since the file would not keep its {', '.join(lost)}"
        raise refusal(stored, cause, "Convert the file first.", "convert: to=trf26")
    return data, stored


def _essentials(event: Tournament) -> dict[str, object]:
    """What must survive writing, apart from how it is spelt."""
    last = max((event.rounds_paired, *(bye.round for bye in event.requested_byes)))
    absent = Cell(0, None, Result.ZERO_BYE)
    return {
        "players": [replace(p, cells=(), rank=None) for p in event.players],
        "results and byes": [
            [
                absent if cell == EMPTY and r <= event.rounds_paired else cell
                for cell in event.entered(r)
            ]
            for r in range(1, last + 1)
        ],
        "number of rounds": event.total_rounds,
        "scoring": event.scoring,
        "forbidden pairs": {
            (frozenset(group.numbers), group.first_round, group.last_round or event.total_rounds)
            for group in event.forbidden
        },
        "teams": [(team.name, team.members) for team in event.teams],
        "corrections": set(event.corrections),
    }
