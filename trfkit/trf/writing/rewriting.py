"""Writing an event back over the file that it came from, changing only the lines concerned."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest

from trfkit.model.errors import InvalidInputError
from trfkit.model.player import Player
from trfkit.model.points import Points
from trfkit.model.result import EMPTY
from trfkit.model.tournament import Tournament
from trfkit.trf.grammar import layout
from trfkit.trf.players import cell_text, player_fields, player_line
from trfkit.trf.reading.repairs import IN_BYTES, padded_by_bytes
from trfkit.trf.records.header import COUNTS
from trfkit.trf.records.roster import PLAYER, PLAYERS
from trfkit.trf.records.row import Row
from trfkit.trf.records.scoring import SCORING
from trfkit.trf.records.table import ROWS
from trfkit.trf.source import TrfSource
from trfkit.trf.text import BYTE_ORDER_MARK, UTF8, can_encode, without_controls
from trfkit.trf.totals import column_totals

# A line of the result: the number of a line that is kept as it is, or new text.
Line = int | str


def rewrite(event: Tournament, source: TrfSource, encoding: str | None) -> bytes:
    """The source's bytes, with the event's changes, in its own encoding unless one is given."""
    if event == source.event and encoding is None:
        return source.data
    before: dict[int, list[Line]] = {}  # what goes in front of each line, or after the last
    dropped: set[int] = set()
    anchor = min(record.line for records in source.records.values() for record in records)
    preferred = _preferred(source)
    for row in ROWS:
        places = _lines_of(row, source)
        if row is PLAYERS:
            lines: Sequence[Line] | None = _player_lines(event, source)
        else:
            lines = _row_lines(row, event, source, preferred, places)
        if lines is not None:
            dropped.update(places)
            for place, line in _placed(lines, places or [anchor]):
                before.setdefault(place, []).append(line)
        if places:
            anchor = places[-1] + 1
    result: list[Line] = []
    for number in range(1, len(source.text.lines) + 2):
        result += before.get(number, ())
        if number not in dropped and number <= len(source.text.lines):
            result.append(number)
    return _encoded(result, source, encoding)


def with_lines(source: TrfSource, lines: Mapping[int, str]) -> bytes:
    """The source's bytes, with new text for some lines, by their number."""
    numbers = range(1, len(source.text.lines) + 1)
    return _encoded([lines.get(number, number) for number in numbers], source, None)


def _placed(lines: Sequence[Line], places: Sequence[int]) -> Iterator[tuple[int, Line]]:
    """In order. A kept line stays where it is, and a new one takes a place that has come free."""
    kept = {line for line in lines if isinstance(line, int)}
    index = -1
    for line in lines:
        if isinstance(line, int):
            index = max(index, bisect_left(places, line))
        elif index + 1 < len(places) and places[index + 1] not in kept:
            index += 1
        yield places[max(index, 0)], line


def _preferred(source: TrfSource) -> set[str]:
    """The file's own records; in a file of XX records, their family too."""
    codes = set(source.records)
    if codes & {"XXR", "XXC"} and not codes & {"142", "152"}:
        codes |= {"XXR", "XXC", "XXA", "XXP", "BBW"}
    return codes


def _lines_of(row: Row, source: TrfSource) -> list[int]:
    empty = [line for code in row.codes for line in source.empty.get(code, ())]
    return sorted([*empty, *(record.line for record in source.of(*row.kinds))])


def _row_lines(
    row: Row, event: Tournament, source: TrfSource, preferred: set[str], places: list[int]
) -> Sequence[Line] | None:
    """None if the row stays as it is."""
    old, new = row.write(source.event, preferred), row.write(event, preferred)
    if _is_stale(row, event, source):
        return new
    if old == new or (row in COUNTS and not places):
        return None
    if old and len(new) > len(old) and new[: len(old)] == old and len(places) >= len(old):
        return [*places, *new[len(old) :]]
    if len(old) == len(places):
        kept = dict(zip(old, places))
        same = {text: line for text, line in kept.items() if _alike(text, source, line)}
        return [same.get(text, text) for text in new]
    return new


def _is_stale(row: Row, event: Tournament, source: TrfSource) -> bool:
    """XXA and XXZ can say more than the model holds: zeros, or an absence that a cell has."""
    old, codes = source.event, source.records.keys() & row.codes
    if row is SCORING and not codes:
        return event.city != old.city  # the old 022 may have been all that stated it
    if "XXZ" in codes:
        coming = old.rounds_paired + 1
        if event.rounds_paired != old.rounds_paired or event.entered(coming) != old.entered(coming):
            return True
    return bool(codes & {"XXA", "XXZ"}) and _is_renumbered(event, source)


def _is_renumbered(event: Tournament, source: TrfSource) -> bool:
    return any(
        number not in event.by_number or event.by_number[number].name != player.name
        for number, player in source.event.by_number.items()
    )


def _alike(text: str, source: TrfSource, line: int) -> bool:
    return text.split() == source.text.lines[line - 1].split()


def _player_lines(event: Tournament, source: TrfSource) -> list[Line]:
    old_totals, totals = column_totals(source.event), column_totals(event)
    records = {record.value[0].number: record for record in source.of(PLAYER)}
    by_identity = {_identity(player): player for player in source.event.players}
    in_bytes = any(finding.rule == IN_BYTES for finding in source.every_finding)
    lines: dict[int, Line] = {}
    for player in event.players:
        old = source.event.by_number.get(player.number)
        if old is None or _identity(old) != _identity(player):
            old = by_identity.get(_identity(player), old)
        if old is None:
            text = player_line(player, totals[player.number])
        elif replace(old, national=player.national, club=player.club, id=player.id) == player and (
            old_totals[old.number] == totals[player.number]
        ):
            lines[player.number] = records[old.number].line
            continue
        else:
            text = _patched(records[old.number].text, old, player, totals[player.number])
        lines[player.number] = padded_by_bytes(text) if in_bytes else text
    keeps_order = not event.pair_by_position and not _is_renumbered(event, source)
    order = dict.fromkeys([*records, *lines]) if keeps_order else lines
    return [lines[number] for number in order]


def _identity(player: Player) -> tuple[object, ...]:
    return player.name, player.fide_id, player.rating, player.birth_date


def _patched(line: str, old: Player, new: Player, points: Points) -> str:
    """The old line with the changed fields written anew. The others keep their spelling."""
    shape = layout("player")
    text, fresh = shape.pad(line), player_line(new, points)
    names = [part.name for part in shape.head if part.name]
    values = zip(names, player_fields(old, old.stated_points or 0), player_fields(new, points))
    for name, was, now in values:
        if was != now or (name == "POINTS" and old.stated_points is None):
            span = shape.span(name)
            text = text[: span.start] + fresh[span] + text[span.stop :]
    return text[: shape.width] + "".join(_cells(text[shape.width :], old, new))


def _cells(text: str, old: Player, new: Player) -> Iterator[str]:
    step = layout("player").step
    rounds = zip_longest(old.cells[: len(new.cells)], new.cells, fillvalue=EMPTY)
    for index, (was, now) in enumerate(rounds):
        spelt = text[index * step : (index + 1) * step]
        yield spelt if was == now and spelt else cell_text(now)


def _encoded(lines: Sequence[Line], source: TrfSource, encoding: str | None) -> bytes:
    old = source.text
    ends = old.line_ends
    usual_end = ends[0] if ends else "\r\n"
    ends.append(usual_end)  # for a last line that has none
    body = "".join(
        without_controls(line, old.guessed) + usual_end
        if isinstance(line, str)
        else old.lines[line - 1] + ends[line - 1]
        for line in lines
    )
    if encoding is not None:
        return body.encode(encoding)
    if old.ends_in_mid_line:
        body = body.removesuffix("\n").removesuffix("\r")
    text = (BYTE_ORDER_MARK if old.has_mark else "") + body + old.end_mark
    if can_encode(text, old.encoding):
        return text.encode(old.encoding)
    if old.guessed:  # saving it in another encoding would fix a wrong guess for ever
        letter = next(letter for letter in text if not can_encode(letter, old.encoding))
        cause = f"the file's encoding was guessed, as {old.encoding}, and that has no '{letter}'"
        remedy = "Name its encoding, such as windows-1252. It is then saved in UTF-8 if need be."
        raise InvalidInputError(cause, remedy, source.file, setting="input-encoding")
    return text.encode(UTF8)  # which is known again, whatever code page is named
