"""Plain text for the terminal: tables, paragraphs and findings, within 80 columns."""

import re
import textwrap
from collections.abc import Iterable, Sequence

from trfkit.model.finding import Finding

WIDTH = 80
_SHORTEST_CUT = 12
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def safe(text: str) -> str:
    """Users' text with every character that could steer a terminal made visible."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def wrap(text: str, indent: str = "", hanging: str | None = None) -> str:
    """A paragraph. Long words, such as paths, are left whole."""
    return textwrap.fill(
        safe(text),
        WIDTH,
        initial_indent=indent,
        subsequent_indent=indent if hanging is None else hanging,
        break_long_words=False,
        break_on_hyphens=False,
    )


def table(header: Sequence[str], rows: Iterable[Sequence[object]], align: str) -> str:
    """Columns under a header; `align` has `<` or `>` for each.

    If the table is too wide, its left-aligned columns are cut, the widest first.
    """
    cells = [[safe(str(value)) for value in row] for row in (header, *rows)]
    widths = [max(map(_width, column)) for column in zip(*cells)]
    flexible = [place for place, side in enumerate(align) if side == "<"]
    while flexible and sum(widths) + 2 * (len(widths) - 1) > WIDTH:
        widest = max(flexible, key=widths.__getitem__)
        if widths[widest] <= _SHORTEST_CUT:
            break
        widths[widest] -= 1
    lines = ["  ".join(map(_fit, row, widths, align)).rstrip() for row in cells]
    return "\n".join([lines[0], "  ".join("-" * width for width in widths), *lines[1:]])


def finding_text(finding: Finding) -> str:
    """`file:line: severity: message`, then the line itself and the remedy."""
    place = ":".join(str(part) for part in (finding.file, finding.line) if part)
    opening = f"{place}: {finding.severity}" if place else finding.severity
    lines = [wrap(f"{opening}: {finding.message}", "", "  ")]
    if finding.text:
        lines.append(f"  | {safe(finding.text.rstrip())}")
    if remedy := remedy_text(finding):
        lines.append(wrap(remedy, "  "))
    return "\n".join(lines)


def remedy_text(finding: Finding) -> str:
    """The remedy, with the flag or the command that its setting is on the command line."""
    if not finding.setting:
        return finding.remedy
    job, _, setting = finding.setting.rpartition(":")
    name, _, value = setting.strip().partition("=")
    flag = f"--{name.replace('_', '-')} {value}".rstrip() if name else ""
    hint = f"Command: trfkit {job} FILE {flag}" if job else f"Flag: {flag}"
    return f"{finding.remedy} {hint}".strip()


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _fit(text: str, width: int, side: str) -> str:
    if _width(text) > width:
        text = text[:width]
        while _width(text) >= width:
            text = text[:-1]
        text += "~"
    padding = " " * (width - _width(text))
    return text + padding if side == "<" else padding + text
