"""FIDE's Tournament Report File: bytes to a tournament, and back."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from trfkit.trf.reading.reader import loads, read
    from trfkit.trf.writing.writer import convert, dumps, write

__all__ = ["convert", "dumps", "loads", "read", "write"]


def __getattr__(name: str) -> object:
    """A command that only reads does not load the writer."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    home = "reading.reader" if name in ("loads", "read") else "writing.writer"
    module = import_module(f"{__name__}.{home}")
    globals()[name] = function = getattr(module, name)
    return function
