"""A record that is not well formed: its likeliest repair, or else what is wrong with it.

A clean file never loads this module.
"""

import re

from trfkit.model.finding import Severity
from trfkit.trf.grammar import Layout, Parsed, layout
from trfkit.trf.kind import Kind
from trfkit.trf.reading.doubt import BY_WORDS, is_doubtful
from trfkit.trf.reading.repairs import Reading, readings
from trfkit.trf.records.roster import PLAYER
from trfkit.trf.source import TrfSource


def read_again(source: TrfSource, number: int, kind: Kind[object], line: str) -> bool:
    """Take the first reading that makes sense and is not doubtful; failing that, the first."""
    shape = layout(kind.rule)
    if not line[3:].strip() and kind is not PLAYER:
        source.empty.setdefault(kind.code, []).append(number)
        return True
    cause = ""
    best: tuple[Reading, object] | None = None
    for reading in readings(shape, line):
        if best and reading.rule == BY_WORDS:
            break
        try:
            parsed = _parse(shape, reading)
            value = kind.value(reading.text, parsed)
        except ValueError as error:
            cause = cause or str(error)
            continue
        doubtful = is_doubtful(shape, reading.text, parsed)
        best = best if best and doubtful else (reading, value)
        if not doubtful:
            break
    if best is None:
        _report_unreadable(source, number, kind, line, cause)
        return False
    reading, value = best
    source.keep(number, kind, value, reading.text)
    if reading.rule:
        guessed = kind is PLAYER and reading.rule in (BY_WORDS, "shifted-columns")
        severity = Severity.WARNING if guessed else Severity.NOTE
        remedy = "Converting the file writes it in its columns." if guessed else ""
        source.report(reading.rule, severity, reading.message, remedy, number)
    return True


def _parse(shape: Layout, reading: Reading) -> Parsed:
    parsed = None if reading.rule else shape.match(reading.text)
    if parsed:
        return parsed
    from trfkit.trf.reading.parser import parse

    return parse(shape, reading.text)


def _report_unreadable(
    source: TrfSource, number: int, kind: Kind[object], line: str, cause: str
) -> None:
    source.other_lines.append(number)
    source.unreadable.setdefault(kind.code, []).append(number)
    players: tuple[int, ...] = ()
    subject = f"record {line[:3]}"
    if kind is PLAYER and (named := re.match(r"001\s+(?!0+\b)([0-9]{1,4})\b", line)):
        players, subject = (int(named[1]),), f"the line of player {int(named[1])}"
        source.player_lines.setdefault(players[0], number)
    remedy = (
        f"Write it like this: {kind.example}" if kind.example else "Put each field in its columns."
    )
    if kind.lenient:
        message = f"{subject} cannot be read, and has no effect: {cause}"
        source.report("ignored-record", Severity.WARNING, message, remedy, number)
    else:
        message = f"{subject} cannot be read: {cause}"
        source.report("unreadable-line", Severity.ERROR, message, remedy, number, None, players)
