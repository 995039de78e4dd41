"""Making the safe repairs. Each is tried, and kept only if it brings no finding that is new."""

from collections.abc import Iterable, Set
from typing import NamedTuple

from trfkit.linter.inspection import Repair, inspect
from trfkit.linter.repairs import REPAIRS, Edit
from trfkit.linter.report import Report
from trfkit.linter.rules import RULES
from trfkit.model.finding import Finding, Severity
from trfkit.sheets.rating_list import RatingList
from trfkit.trf.reading.reader import examine
from trfkit.trf.reading.repairs import IN_BYTES, padded_by_bytes
from trfkit.trf.source import TrfSource
from trfkit.trf.text import can_encode
from trfkit.trf.writing.rewriting import with_lines

_READ_BY_GUESSING = ("shifted-columns", "fields-by-words")


class Mended(NamedTuple):
    """A file after its repairs, read again."""

    source: TrfSource
    repairs: tuple[Repair, ...]


def mend(source: TrfSource, codes: Set[str], rating_list: RatingList | None = None) -> Mended:
    """Repair what the rules with these codes find, until no repair is left. Not an invalid file."""
    mended = Mended(source, ())
    while Report(source).is_valid:
        before = mended
        for repair in REPAIRS:
            edits = repair(Report(mended.source, rating_list))
            mended = _tried(mended, [edit for edit in edits if edit.rule in codes], rating_list)
        if mended is before:
            break
    return mended


def _tried(mended: Mended, edits: list[Edit], rating_list: RatingList | None) -> Mended:
    """With those of the edits that do no harm. Those on a line with a new finding are left out."""
    source = mended.source
    guessed = {
        found.line
        for found in source.every_finding
        if found.rule in _READ_BY_GUESSING and found.severity is Severity.WARNING
    }
    edits = [e for e in edits if e.line not in guessed and can_encode(e.text, source.text.encoding)]
    known = set(map(_identity, _findings(source, rating_list))) if edits else set()
    while edits:
        changed, repairs = _applied(source, edits)
        new = [found for found in _findings(changed, rating_list) if _identity(found) not in known]
        if not new and repairs and _games(changed) == _games(source):
            return Mended(changed, mended.repairs + repairs)
        harmed = {found.line for found in new}
        harmless = [edit for edit in edits if edit.line not in harmed]
        edits = harmless if len(harmless) < len(edits) else []
    return mended


def _applied(source: TrfSource, edits: Iterable[Edit]) -> tuple[TrfSource, tuple[Repair, ...]]:
    in_columns = {line: text for records in source.records.values() for line, _, text in records}
    in_bytes = {found.line for found in source.every_finding if found.rule == IN_BYTES}
    lines, repairs = {}, []
    for rule, line, columns, text, subject in edits:
        old = in_columns[line].ljust(columns.stop or 0)
        was, now = (" ".join(value.split()) for value in (old[columns], text))
        if was != now:
            rest = old[columns.stop :] if columns.stop else ""
            in_columns[line] = new = old[: columns.start] + text + rest
            lines[line] = padded_by_bytes(new) if line in in_bytes else new
            repairs.append(Repair(rule, line, subject, was, now))
    encoding = None if source.text.guessed else source.text.encoding
    return examine(with_lines(source, lines), source.file, encoding), tuple(repairs)


def _findings(source: TrfSource, rating_list: RatingList | None) -> tuple[Finding, ...]:
    return inspect(source, RULES.keys(), rating_list=rating_list).findings


def _identity(finding: Finding) -> tuple[object, ...]:
    """No repair adds or removes a line. A note on a habit moves on to the next line that has it."""
    if finding.severity is Severity.NOTE or finding.rule == "guessed-encoding":
        return (finding.rule,)
    return finding.rule, finding.kind, finding.line, finding.round, finding.players


def _games(source: TrfSource) -> list[object]:
    return [(player.number, player.cells) for player in source.event.players]
