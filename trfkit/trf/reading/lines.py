"""From a file's lines to its records. Reading goes on after a fault, so that all are listed."""

import re
from dataclasses import replace

from trfkit.model.errors import InvalidInputError, LimitError
from trfkit.model.finding import Finding, Severity
from trfkit.model.limits import MAX_LINE_LENGTH, MAX_PLAYERS, MAX_ROUNDS
from trfkit.trf.grammar import Layout, layout
from trfkit.trf.kind import FREE_TEXT, Kind
from trfkit.trf.players import read_plain_player
from trfkit.trf.reading.doubt import is_doubtful
from trfkit.trf.records import comments
from trfkit.trf.records.header import NOTE
from trfkit.trf.records.roster import NATIONAL, PLAYER
from trfkit.trf.records.rulings import VIRTUAL_POINTS
from trfkit.trf.records.table import KINDS
from trfkit.trf.source import TrfSource

_INFORMATIVE = ("801", "802")
_MOST_UNREADABLE_LINES = 1_000
_SURELY_WITHIN_LIMIT = 4 * MAX_ROUNDS  # a round takes more columns than that in any record
_BLANKS = dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000], " ")
_INVISIBLE = dict.fromkeys([0x0C, 0x1A, 0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF])
_RULER = (
    r"[\s#=*_-]*$|[0-9]{20}|.*(1234567890|[0-9] {7,}[0-9]+ {7,}[0-9])"  # dashes, or column numbers
    r"|.*RRRRRRR|(.*?\b(\w)\3\3){2}[^a-z]*$"  # a letter for each field: DDD SSSS sTTT
)
_NO_RECORD = r"[0-9]{7}|(st|nd|rd|th)\b"  # a ruler, or a title such as "250th Anniversary"
# "250 Years of Chess", "XXV Open", "BBC Club Championship 2026": no record has such a word there.
_TITLE = r"(2[456]0|3[0-3]0|XX[VXIL]|BB[ABC]) [A-Z][a-z]{3}(?!.*\b[0-9]{1,3}\b)"
_LIKE_A_PLAYER = (
    r" [0-9]+[.,][0-9] .* [0-9]+ [wb] [01=+-]|^\W*[0O]*[1lI]? +[0-9]+ .{60,} [0-9]+[.,][0-9]"
)
_LIKE_A_RECORD = r"([0-9]{3}|XX[A-Z]|BB[A-Z]|[A-Z]{3}(?= [ 0-9.]+$)) +\S"


def read_records(source: TrfSource) -> None:
    """Fill the source with its records, and with a finding for each repair and each fault."""
    lines = source.text.lines
    if len(lines) > MAX_PLAYERS and sum(line[:4] == "001 " for line in lines) > MAX_PLAYERS:
        cause = f"the file has more players than the limit of {MAX_PLAYERS:,}"
        raise LimitError(cause, "Check that it holds one event only.", source.file)
    unreadable = 0
    for number, line in enumerate(lines, 1):
        if not line.isascii() or not line.isprintable():
            line = _with_plain_blanks(source, number, line)
        elif len(line) < _SURELY_WITHIN_LIMIT and (player := read_plain_player(line)):
            source.keep(number, PLAYER, (player, []), line)
            continue
        if not source.records and re.match(_TITLE, line):
            source.other_lines.append(number)
            source.report("other-text", Severity.NOTE, "this line is a title", line=number)
            continue
        kind = KINDS.get(line[:3])
        if kind is None or kind is NOTE or line[3:4] != " ":
            kind, line = _identify(source, number, line)
        if kind and not _read(source, number, kind, line):
            unreadable += 1
            if unreadable == _MOST_UNREADABLE_LINES:
                message = f"reading stops here, after {unreadable:,} lines that make no sense"
                source.report("unreadable-line", Severity.ERROR, message, line=number)
                raise InvalidInputError(source.findings)


def _with_plain_blanks(source: TrfSource, number: int, line: str) -> str:
    plain = line.translate(_BLANKS | _INVISIBLE)
    if plain != line:
        message = "a no-break space is read as a blank, and an invisible mark is left out"
        source.report("special-blanks", Severity.NOTE, message, line=number)
    return plain.rstrip()


def _identify(source: TrfSource, number: int, line: str) -> tuple[Kind[object] | None, str]:
    """The kind of a line that does not plainly begin with a code, or None if it is no record."""
    bare = line.strip()
    code = bare[:3].upper()
    if code == NOTE.code:
        for kind in (kind for row in comments.ROWS for kind in row.kinds):
            if layout(kind.rule).match(bare):
                return kind, bare
        if not re.match(_RULER, bare[3:200]):
            return NOTE, bare
    elif code in KINDS and not re.match(_NO_RECORD, bare[3:]):
        if not line.startswith(code):
            message = f"read as record {code}, whose code belongs in columns 1-3, in capitals"
            source.report("record-code", Severity.NOTE, message, line=number)
        return KINDS[code], code + bare[3:]
    elif re.match(r"[A-Za-z]{3}\s+[0-9]{1,4}\s.*\S", bare) and _may_be_national(code, bare):
        return NATIONAL, bare
    elif bare and not re.match(_RULER, bare[:200]):
        _pass_over(source, number, code, bare)
    return None, line


def _may_be_national(code: str, line: str) -> bool:
    reaches_rating = len(line.expandtabs()) > layout("national_rating").span("NAME").start
    return reaches_rating and code[:2] not in ("XX", "BB") and code != "ACC"


def _pass_over(source: TrfSource, number: int, code: str, line: str) -> None:
    source.other_lines.append(number)
    if code in _INFORMATIVE or line.startswith(("#", "//", ";")):
        return
    if re.search(_LIKE_A_PLAYER, line[:200]):
        message = "this looks like a player's line, but it does not begin with 001"
        remedy = "Begin it with 001, or with ### to make it a comment."
        source.report("unreadable-line", Severity.ERROR, message, remedy, number)
    elif re.match(_LIKE_A_RECORD, code + line[3:200]):
        message = f"record {code} is not known, and has no effect"
        remedy = "If it bears on the pairing, state the same in a TRF26 record."
        source.report("unknown-record", Severity.WARNING, message, remedy, number)
    else:
        source.report("other-text", Severity.NOTE, "this line is no record", line=number)


def _read(source: TrfSource, number: int, kind: Kind[object], line: str) -> bool:
    if kind.rule == FREE_TEXT:
        text = line[3:].replace("\t", " ").strip()
        source.keep(number, kind, kind.value(line, ((kind.code, text), ())), line)
        return True
    shape = layout(kind.rule)
    if len(line) >= _SURELY_WITHIN_LIMIT and kind in (PLAYER, VIRTUAL_POINTS):
        _within_round_limit(source, number, shape, line)
    try:
        if "\t" in line and len(line.expandtabs()) > MAX_LINE_LENGTH:
            cause = f"its tabs take this line past the limit of {MAX_LINE_LENGTH:,} characters"
            raise LimitError(cause, "Check that it is the right file.")
        parsed = None if "\t" in line else shape.match(line)
        if parsed and not is_doubtful(shape, line, parsed):
            try:
                source.keep(number, kind, kind.value(line, parsed), line)
                return True
            except ValueError:
                pass  # perhaps its fields are out of their columns
        from trfkit.trf.reading.second_reading import read_again

        return read_again(source, number, kind, line)
    except LimitError as error:
        found = (source.locate(replace(finding, line=number)) for finding in error.findings)
        raise LimitError(found) from None


def _within_round_limit(source: TrfSource, number: int, shape: Layout, line: str) -> None:
    if len(line.rstrip()) > shape.width + shape.step * MAX_ROUNDS:
        message = f"this line has more rounds than the limit of {MAX_ROUNDS}"
        finding = Finding(LimitError.rule, Severity.ERROR, message, "Check the line ends.")
        raise LimitError([replace(finding, file=source.file, line=number)])
