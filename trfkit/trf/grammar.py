"""The layouts of `grammars/trf.lark`, as regular expressions for reading and formats for writing.

Lark takes longer to import than a file takes to read, so a well-formed line is read by an
expression put together from the grammar's own terminals. `parser` handles the other lines.
"""

import os
import re
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from typing import NamedTuple, TypeAlias

# The fields of a line's head, and those of its repeated group, one turn after another.
Parsed: TypeAlias = tuple[Sequence[str], Sequence[str]]


class Part(NamedTuple):
    """A literal or a terminal of a rule. Only fields have a name; `width` 0 means any."""

    name: str
    pattern: str
    width: int
    template: str


class Layout:
    """One rule: a head, and perhaps a group that repeats to the end of the line."""

    def __init__(self, rule: str, head: Sequence[Part], group: Sequence[Part]) -> None:
        self.rule, self.head, self.group = rule, head, group
        self.in_columns = all(part.width for part in (*head, *group))
        self.width = sum(part.width for part in head)
        self.step = sum(part.width for part in group)
        self._head_template = "".join(part.template for part in head)
        self._group_template = "".join(part.template for part in group)

    @cached_property
    def _line(self) -> re.Pattern[str]:
        repeated = f"(?:{_expression(self.group, '(?:')})*+" if self.group else ""
        return re.compile(f"{_expression(self.head)}({repeated})")

    @cached_property
    def _item(self) -> re.Pattern[str]:
        return re.compile(_expression(self.group))

    @cached_property
    def _head(self) -> re.Pattern[str]:
        return re.compile(_expression(self.head))

    @cached_property
    def _turn(self) -> re.Pattern[str]:
        return re.compile(f".{{{self.step}}}")

    def cut(self, line: str) -> tuple[Sequence[str], list[str]] | None:
        """The fields of a well-formed head, and the rest in unread pieces, one for each item."""
        text = self.pad(line)
        head = self._head.match(text)
        return head and (head.groups(), self._turn.findall(text, self.width))

    def match_item(self, piece: str) -> Sequence[str] | None:
        """The fields of one such piece; None if it is not well formed."""
        match = self._item.fullmatch(piece)
        return match.groups() if match else None

    def pad(self, line: str) -> str:
        """The line with exactly the trailing blanks that complete its last field."""
        line = line.rstrip(" ")
        if not self.in_columns:
            return line
        beyond = len(line) - self.width
        if beyond > 0 and self.step:
            return line + " " * (-beyond % self.step)
        return line.ljust(self.width)

    def match(self, line: str) -> Parsed | None:
        """The fields of a well-formed line."""
        match = self._line.fullmatch(self.pad(line))
        if not match:
            return None
        *fields, rest = match.groups()
        return fields, [field for turn in self._item.finditer(rest) for field in turn.groups()]

    def span(self, name: str) -> slice:
        """The columns of the first field of this name."""
        start = 0
        for part in self.head:
            if part.name == name:
                return slice(start, start + part.width)
            start += part.width
        raise KeyError(name)

    def field(self, name: str, value: object) -> str:
        """A value as it stands in the columns of a field."""
        return next(part for part in self.head if part.name == name).template.format(value)

    def write(self, *fields: object, items: Iterable[object] = ()) -> str:
        """A line. Text is cut to its field; a number that does not fit raises ValueError."""
        text = self._head_template.format(*fields)
        if self.in_columns and len(text) != self.width:
            raise _overflow(self.head, fields)
        return text + "".join(map(self.write_item, items)) if items else text

    def write_item(self, item: object) -> str:
        """One turn of the repeated group."""
        fields = item if isinstance(item, tuple) else (item,)
        text = self._group_template.format(*fields)
        if self.in_columns and len(text) != self.step:
            raise _overflow(self.group, fields)
        return text


def _expression(parts: Sequence[Part], opening: str = "(") -> str:
    return "".join(f"{opening if part.name else '(?:'}{part.pattern})" for part in parts)


def _overflow(parts: Sequence[Part], fields: Sequence[object]) -> ValueError:
    named = zip((part for part in parts if part.name), fields)
    part, value = next((p, v) for p, v in named if len(p.template.format(v)) > p.width)
    return ValueError(f"the {in_words(part.name)} {value} does not fit in {part.width} columns")


def in_words(terminal: str) -> str:
    """A terminal's name, for a message."""
    return terminal.lower().replace("_", " ").strip()


@cache
def grammar_text() -> str:
    """The grammar: inside the package once installed, beside it in a checkout."""
    package = os.path.dirname(os.path.dirname(__file__))
    path = os.path.join(package, "grammars", "trf.lark")
    if not os.path.exists(path):
        path = os.path.join(os.path.dirname(package), "grammars", "trf.lark")
    with open(path, encoding="utf-8") as stream:
        return stream.read()


@cache
def definitions() -> dict[str, str]:
    """The body of each rule and terminal, by name."""
    lines = grammar_text().replace("\\\n", "").splitlines()
    parted = (line.partition(": ") for line in lines if line and not line.startswith("//"))
    return {name: body for name, _, body in parted}


@cache
def layout(rule: str) -> Layout:
    """The layout of a rule of the grammar."""
    head, _, group = definitions()[rule].removesuffix(")*").partition("(")
    return Layout(rule, _parts(head), _parts(group))


def _parts(body: str) -> list[Part]:
    parts = []
    for place, piece in enumerate(body.split('"')):
        if place % 2:
            parts.append(Part("", re.escape(piece), len(piece), piece))
        else:
            parts.extend(map(_terminal, piece.split()))
    return parts


def _terminal(name: str) -> Part:
    definition, _, remark = definitions()[name].partition("  // ")
    pattern = definition[1:-1]
    width = int(pattern[pattern.rindex("{") + 1 : -1]) if pattern.endswith("}") else 0
    if name.startswith("_"):
        return Part("", pattern, width, "=" if name == "_EQUALS" else " " * (width or 1))
    template = f"{{:<{width}.{width}}}" if remark == "left" else f"{{:>{width or ''}}}"
    return Part(name, pattern, width, template)
