"""A row joins a record to the tournament: how it is read and written, and which dialects lack it.

Records that state the same thing, such as 142 and XXR, share a row. A row is written with the
`preferred` codes where those can express it, and otherwise with the records that can, so that
writing loses nothing.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeAlias, TypeVar

from trfkit.model.finding import Severity
from trfkit.model.tournament import Tournament
from trfkit.trf.kind import Kind
from trfkit.trf.source import TrfSource

Value = TypeVar("Value")
Codes: TypeAlias = Collection[str]
Attributes: TypeAlias = Mapping[str, object]

TRF16, GACRUX, JAVAFO, BBP = "trf16", "gacrux", "javafo", "bbp"
_NO_EVENT = Tournament()


class Fact(NamedTuple):
    """An attribute of a tournament, its name in a message, and the dialects that lack it."""

    attribute: str
    words: str
    lacking: tuple[str, ...] = ()

    @property
    def default(self) -> object:
        """Its value in an event whose file does not state it."""
        return getattr(_NO_EVENT, self.attribute)


class Row(NamedTuple):
    """`read` gives attributes of the tournament, if the file has one of the `kinds` or `always`."""

    kinds: tuple[Kind[object], ...]
    read: Callable[[TrfSource], Attributes]
    write: Callable[[Tournament, Codes], Sequence[str]]
    facts: tuple[Fact, ...] = ()
    always: bool = False

    @property
    def codes(self) -> list[str]:
        """Those of its kinds."""
        return [kind.code for kind in self.kinds]


def one_each(kind: Kind[Value], write: Callable[[Value], str], fact: Fact) -> Row:
    """The row of a record that has a line for each item of a tuple."""
    return Row(
        (kind,),
        lambda source: {fact.attribute: source.values(kind)},
        lambda event, _: list(map(write, getattr(event, fact.attribute))),
        (fact,),
    )


def just_one(kind: Kind[Value], write: Callable[[Value], str], fact: Fact) -> Row:
    """The row of a record that states one value, or is left out."""

    def read(source: TrfSource) -> Attributes:
        value = agreed(source, fact.words, source.stated(kind))
        return {fact.attribute: value} if value else {}

    def lines(event: Tournament, _: Codes) -> list[str]:
        value = getattr(event, fact.attribute)
        return [] if value == fact.default else [write(value)]

    return Row((kind,), read, lines, (fact,))


def agreed(source: TrfSource, what: str, stated: Iterable[tuple[int, Value]]) -> Value | None:
    """The one value that these lines give. Two that disagree are a fault."""
    first_line, first = 0, None
    for line, value in stated:
        if not first_line:
            first_line, first = line, value
        elif value != first:
            message = f"this line and line {first_line} disagree on {what}"
            source.report("records-disagree", Severity.ERROR, message, "Keep the right one.", line)
    return first
