"""Lark's reading of a line that is not well formed, and its account of what is wrong there."""

from functools import cache

from lark import Lark, UnexpectedInput

from trfkit.trf.grammar import Layout, Parsed, Part, definitions, grammar_text, in_words

_SHOWN = 12


@cache
def _parser() -> Lark:
    rules = [name for name in definitions() if name.islower()]
    return Lark(grammar_text(), parser="lalr", lexer="contextual", start=rules)


def parse(layout: Layout, line: str) -> Parsed:
    """The fields of a line. Raises ValueError, with the column and what belongs there."""
    text = layout.pad(line)
    try:
        tokens = [str(token) for token in _parser().parse(text, start=layout.rule).children]
    except UnexpectedInput as error:
        raise ValueError(_explain(layout, text, error)) from None
    count = sum(1 for part in layout.head if part.name)
    return tokens[:count], tokens[count:]


def _explain(layout: Layout, text: str, error: UnexpectedInput) -> str:
    token = getattr(error, "token", None)
    if token is not None and token.type == "$END":
        return "it ends too early"
    start = error.pos_in_stream or 0
    part = _part_at(layout, start) if layout.in_columns else None
    if part is None:
        return f"'{text[start : start + _SHOWN].strip()}' in column {start + 1} is out of place"
    found = text[start : start + part.width]
    place = f"columns {start + 1}-{start + part.width}" if part.width > 1 else f"column {start + 1}"
    if layout.rule == "player" and start >= layout.width:
        place += f" (round {(start - layout.width) // layout.step + 1})"
    wanted = f"the {in_words(part.name)}" if part.name else "a blank"
    return f"{place} should hold {wanted}, not '{found.strip()}'"


def _part_at(layout: Layout, column: int) -> Part | None:
    parts = layout.head
    if column >= layout.width and layout.step:
        parts, column = layout.group, (column - layout.width) % layout.step
    for part in parts:
        if column < part.width:
            return part
        column -= part.width
    return None
