"""What an event says of itself: its name, dates, counts and officials, and comments."""

from collections.abc import Callable

from trfkit.model.dates import as_round_date
from trfkit.model.finding import Severity
from trfkit.model.tournament import Tournament
from trfkit.trf.grammar import layout
from trfkit.trf.kind import FREE_TEXT, Fields, Kind, free_text
from trfkit.trf.records.fields import up_to_last
from trfkit.trf.records.row import TRF16, Attributes, Codes, Fact, Row, one_each
from trfkit.trf.source import TrfSource


def text_line(code: str, text: object) -> str:
    """A record of free text."""
    return layout(FREE_TEXT).write(code, text)


def _header(code: str, fact: Fact) -> Row:
    kind = free_text(code)

    def read(source: TrfSource) -> Attributes:
        (first_line, first), *others = source.stated(kind) or [(0, "")]
        for line, text in others:
            if text != first:
                message = f"record {code} is also on line {first_line}, which is the one used"
                source.report("repeated-record", Severity.WARNING, message, "Keep one.", line)
        return {fact.attribute: first}

    def write(event: Tournament, _: Codes) -> list[str]:
        text = getattr(event, fact.attribute)
        return [text_line(code, text)] if text else []

    return Row((kind,), read, write, (fact,))


def _count(code: str, count: Callable[[Tournament], int | None]) -> Row:
    """A count is not taken into the event, but worked out afresh."""

    def write(event: Tournament, _: Codes) -> list[str]:
        number = count(event)
        return [] if number is None else [text_line(code, number)]

    return Row((free_text(code),), lambda _: {}, write)


def _read_round_dates(_: Fields, items: Fields) -> tuple[str, ...]:
    return up_to_last([item.strip() for item in items])


def _round_dates(source: TrfSource) -> Attributes:
    return {"round_dates": tuple(day for days in source.values(_DATES) for day in days)}


def _round_date_lines(event: Tournament, _: Codes) -> list[str]:
    if not any(event.round_dates):
        return []
    return [layout("round_dates").write(items=map(as_round_date, event.round_dates)).rstrip()]


def _note_lines(event: Tournament, _: Codes) -> list[str]:
    lines = (line.strip() for note in event.notes for line in note.splitlines())
    return [text_line(NOTE.code, line) for line in lines if line]


_DATES = Kind("132", "round_dates", _read_round_dates, lenient=True)
NOTE = free_text("###")

NAME = _header("012", Fact("name", "the name"))
CITY = _header("022", Fact("city", "the city"))
FEDERATION = _header("032", Fact("federation", "the federation"))
START_DATE = _header("042", Fact("start_date", "the start date"))
END_DATE = _header("052", Fact("end_date", "the end date"))
COUNTS = (
    _count("062", lambda event: len(event.players)),
    _count("072", lambda event: sum(1 for player in event.players if player.rating)),
    _count("082", lambda event: len(event.teams) or None),
)
DESCRIPTION = _header("092", Fact("description", "the type of tournament"))
CHIEF_ARBITER = _header("102", Fact("chief_arbiter", "the chief arbiter"))
DEPUTIES = one_each(
    free_text("112"), lambda name: text_line("112", name), Fact("deputy_arbiters", "deputies")
)
TIME_CONTROL = _header("122", Fact("time_control", "the time control"))
ROUND_DATES = Row((_DATES,), _round_dates, _round_date_lines)
PROGRAM = _header("182", Fact("program", "the pairing program (182)", (TRF16,)))
TIME_CODE = _header("222", Fact("time_code", "the coded time control (222)", (TRF16,)))
NOTES = Row(
    (NOTE,),
    lambda source: {"notes": source.values(NOTE)},
    _note_lines,
    (Fact("notes", "comments", (TRF16,)),),
)
