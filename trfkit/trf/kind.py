"""A kind of record: its code, its rule in the grammar, and how its fields become a value."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from trfkit.trf.grammar import Parsed

Value = TypeVar("Value", covariant=True)
Fields: TypeAlias = Sequence[str]

FREE_TEXT = "header"  # the grammar's rule for a record without fields


class Named(NamedTuple):
    """The numbers in a record that must be in the file. In a team event, entrants are teams."""

    entrants: Iterable[int] = ()
    teams: Iterable[int] = ()
    players: Iterable[int] = ()


class Kind(Generic[Value]):
    """`read` takes a line's fields and its repeated ones, and raises ValueError on nonsense.

    A `lenient` record that cannot be read earns a warning, not an error.
    """

    def __init__(
        self,
        code: str,
        rule: str,
        read: Callable[[Fields, Fields], Value],
        example: str = "",
        *,
        lenient: bool = False,
        names: Callable[[Value], Named] | None = None,
    ) -> None:
        self.code, self.rule, self.read, self.example = code, rule, read, example
        self.lenient, self.names = lenient, names

    def value(self, line: str, parsed: Parsed) -> Value:
        """What a line of this kind says, with accents joined to their letters."""
        fields, items = parsed
        if not line.isascii():
            fields = [unicodedata.normalize("NFC", field) for field in fields]
        return self.read(fields, items)


class Record(NamedTuple, Generic[Value]):
    """A line that was understood. `text` is the line with its columns put right."""

    line: int
    value: Value
    text: str


def free_text(code: str) -> Kind[str]:
    """A record that holds text alone."""
    return Kind(code, FREE_TEXT, lambda fields, _: fields[1])
