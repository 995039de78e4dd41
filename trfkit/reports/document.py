"""A report made of headings, paragraphs and tables: described once, for the terminal and a page."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from trfkit.model.finding import Finding
from trfkit.model.player import Player
from trfkit.reports.terminal import table, wrap


class Heading(NamedTuple):
    """With `new_sheet`, a printer begins a sheet of paper with it."""

    text: str
    level: Literal[2, 3] = 2
    new_sheet: bool = False


class Paragraph(NamedTuple):
    """A `quiet` one explains, and is set in grey."""

    text: str
    quiet: bool = False


class Items(NamedTuple):
    """A list."""

    items: Sequence[str]


class Facts(NamedTuple):
    """Labelled values. One that is empty is left for the reader to fill in by hand."""

    pairs: Sequence[tuple[str, object]]


class Column(NamedTuple):
    """On a phone, the columns of the kinds `more` and `text` move to a second line."""

    title: str
    kind: Literal["num", "name", "score", "more", "text"] = "more"


class Table(NamedTuple):
    """A cell of a `name` column may be a Player. None is an empty cell."""

    columns: Sequence[Column]
    rows: Sequence[Sequence[object]]


Block: TypeAlias = Heading | Paragraph | Items | Facts | Table


def as_text(title: str, blocks: Sequence[Block]) -> str:
    """For the terminal. A paragraph or a list stands close under its heading."""
    lines = [wrap(title)] if title else []
    previous: Block | None = None
    for block in blocks:
        under_heading = isinstance(previous, Heading) and isinstance(block, Paragraph | Items)
        if previous is not None and not under_heading:
            lines.append("")
        lines += _lines(block)
        previous = block
    return "\n".join(lines) + "\n"


def as_page(title: str, blocks: Sequence[Block], findings: Sequence[Finding] = ()) -> str:
    """One self-contained page, with the warnings at its top."""
    from trfkit.reports.html import page

    return page("document.html", title, blocks=blocks, findings=findings)


def _lines(block: Block) -> Iterator[str]:
    if isinstance(block, Table):
        align = "".join("<" if each.kind in ("name", "text") else ">" for each in block.columns)
        rows = ([_cell(value) for value in row] for row in block.rows)
        yield table([column.title for column in block.columns], rows, align)
    elif isinstance(block, Items):
        yield from (wrap(item, "- ", "  ") for item in block.items)
    elif isinstance(block, Facts):
        width = max(len(label) for label, _ in block.pairs) + 2
        for label, value in block.pairs:
            yield wrap(_cell(value) or "...", f"{label}:".ljust(width), " " * width)
    else:
        yield wrap(block.text)


def _cell(value: object) -> str:
    if isinstance(value, Player):
        return value.name
    return "" if value is None else str(value)
