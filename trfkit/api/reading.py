"""Reading an event from its file."""

import os
from dataclasses import replace

from trfkit import event_file
from trfkit.api.arguments import colour_named
from trfkit.files import STDIN, read_bytes
from trfkit.model.declaration import Declaration
from trfkit.model.errors import LimitError, UsageError
from trfkit.model.limits import MAX_ROUNDS
from trfkit.model.result import Colour
from trfkit.model.tournament import Tournament


def read(path: str | os.PathLike[str], *, encoding: str | None = None) -> Tournament:
    """The event in a file, or on standard input for `-`. See `loads`."""
    return loads(read_bytes(path), name_of(path), encoding=encoding)


def loads(data: bytes | str, name: str = "", *, encoding: str | None = None) -> Tournament:
    """The event in the content of a TRF, or of its JSON. `name` stands for the file in messages.

    Unicode and Windows-1252 need no `encoding`. Raises InvalidInputError with every fault, or
    LimitError. What was repaired or is doubtful is in `event.source.findings`.
    """
    return event_file.loads(data, name, encoding)


def open_event(
    file: str | os.PathLike[str] | bytes,
    *,
    name: str = "",
    encoding: str | None = None,
    rounds: int | None = None,
    initial_colour: Colour | str | None = None,
) -> Tournament:
    """The event in a file, or in the bytes of one called `name`, with settings in its place.

    `rounds` and `initial_colour` override what the file says.
    """
    if isinstance(file, bytes):
        event = loads(file, name, encoding=encoding)
    else:
        event = read(file, encoding=encoding)
    if rounds is not None:
        if rounds < 1:
            raise UsageError(f"an event cannot have {rounds} rounds", "Give 1 or more.")
        if rounds > MAX_ROUNDS:
            raise LimitError(f"{rounds} rounds are past the limit of {MAX_ROUNDS}")
        games = 2 if Declaration.of(event).double_swiss else 1  # its rounds are matches
        event = replace(event, total_rounds=games * rounds)
    if initial_colour is not None:
        event = replace(event, initial_colour=colour_named(initial_colour))
    return event


def name_of(path: str | os.PathLike[str]) -> str:
    """What messages call a file."""
    name = os.fspath(path)
    return "<stdin>" if name == STDIN else name
