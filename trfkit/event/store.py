"""The TRF file as the only store: every change is locked, validated, atomic and can be undone.

The previous version is kept first, so a command that is killed leaves the old file or the new one,
and every step before it.
"""

import os
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from trfkit.event import history
from trfkit.event.guards import refusal
from trfkit.event.history import Kind
from trfkit.event.played_rounds import noting_import
from trfkit.event_file import dialect_for, dumps, loads
from trfkit.files import STDIN, locked, read_bytes, replace_file
from trfkit.json_event.ids import ids_of
from trfkit.model.errors import FileAccessError, InvalidInputError, UsageError
from trfkit.model.finding import Finding
from trfkit.model.result import EMPTY, Cell, Result
from trfkit.model.tournament import Tournament
from trfkit.pairing.team.totals import with_team_totals
from trfkit.standings.ranking import with_ranks
from trfkit.text import count


def create(path: str | os.PathLike[str], event: Tournament) -> Tournament:
    """Write a new event, and return it as the file has it. An existing file is left alone."""
    file = _as_file(path)
    data, stored = _validated(event, str(file), dialect=dialect_for(str(file), event))
    with locked(file):
        _require_new(file)
        history.forget(file)
        replace_file(file, data)
    return stored


def create_all(events: Mapping[str, Tournament]) -> None:
    """Write several new events, by path. If one is refused, none is written."""
    for path, event in events.items():
        _validated(event, path, dialect=dialect_for(path, event))
        _require_new(_as_file(path))
    for path, event in events.items():
        create(path, event)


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
            draft.update(noting_import(draft.before, draft.event))
            new, draft.event = _validated(draft.event, str(file), encoding)
            if new != old:
                history.keep(file, old, Kind.CHANGE)
                replace_file(file, new)


class Change(NamedTuple):
    """One step of a file's history. An event is None if that version is past reading."""

    kind: Kind
    time: datetime
    before: Tournament | None
    after: Tournament | None


def undo(path: str | os.PathLike[str], steps: int = 1, encoding: str | None = None) -> Change:
    """Put a file back as it was so many steps ago. That is a step too, so it can be undone."""
    file = _writable(path)
    with locked(file):
        current = read_bytes(file)
        earlier = history.versions(file, current)
        if not earlier:
            raise InvalidInputError("there is no change to undo", file=str(file))
        if not 1 <= steps <= len(earlier):
            cause = f"the history has {count(len(earlier), 'step')}, not {steps}"
            raise InvalidInputError(cause, "See which.", str(file), setting="event history:")
        data = earlier[-steps].content()
        restored = loads(data, str(earlier[-steps].path), encoding)
        kind = Kind.REDO if steps == 1 and earlier[-1].kind is Kind.UNDO else Kind.UNDO
        history.keep(file, current, kind)
        replace_file(file, data)
    return Change(kind, datetime.now().astimezone(), _if_readable(current, encoding), restored)


def changes(path: str | os.PathLike[str], encoding: str | None = None) -> Iterator[Change]:
    """Every step of a file's history, the latest first."""
    file = _as_file(path)
    current = read_bytes(file)
    after = _if_readable(current, encoding)
    for version in reversed(history.versions(file, current)):
        before = _if_readable(version.content(), encoding)
        yield Change(version.kind, version.replaced_at, before, after)
        after = before


def _if_readable(data: bytes, encoding: str | None) -> Tournament | None:
    try:
        return loads(data, "", encoding)
    except InvalidInputError:
        return None


def _as_file(path: str | os.PathLike[str]) -> Path:
    file = Path(path)
    if os.fspath(path) == STDIN or (file.exists() and not file.is_file()):
        cause = f"'{path}' is not a file that can be changed"
        raise UsageError(cause, "Give the name of the event's TRF file.")
    return file


def _require_new(file: Path) -> None:
    if file.exists():
        raise UsageError("this file exists already", "Give another name.", str(file))


def _writable(path: str | os.PathLike[str]) -> Path:
    file = _as_file(path)
    if not file.exists():
        remedy = "Check the name, or start an event."
        raise FileAccessError("there is no such file", remedy, str(file), setting="event new:")
    if not os.access(file, os.W_OK):
        raise FileAccessError("the file is read-only", "Change its permissions.", str(file))
    return file


def _validated(
    event: Tournament, name: str, encoding: str | None = None, dialect: str | None = None
) -> tuple[bytes, Tournament]:
    """The bytes of an event with its ranks brought up to date, if they read back as that event."""
    data = dumps(with_ranks(with_team_totals(event)), dialect)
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
    ids = ids_of(event).players  # a late entry gets one as the file is written
    return {
        "players": [replace(p, cells=(), rank=None, id=ids[p.number]) for p in event.players],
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
        "line-ups": set(event.line_ups),
        "forfeited matches": set(event.forfeited_matches),
        "penalties and bonuses": Counter(event.adjustments),
        "corrections": set(event.corrections),
    }
