"""From records to a tournament. Two records that state one thing must agree."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, TypeVar

from trfkit.model.acceleration import Acceleration
from trfkit.model.finding import Severity
from trfkit.model.player import NationalRating, Player
from trfkit.model.points import Points
from trfkit.model.result import Colour
from trfkit.model.team import Team
from trfkit.model.tournament import Tournament
from trfkit.trf.records import CORRECTION, HEADERS, NATIONAL, NOTE, ranking_order
from trfkit.trf.scoring import read_match_scoring, read_scoring
from trfkit.trf.source import Record, TrfSource

Value = TypeVar("Value")


def assemble(source: TrfSource) -> Tournament:
    """The event as the records state it, not yet checked."""
    settings: dict[str, Any] = {}
    for codes, read in _PARTS:
        if not source.records.keys().isdisjoint(codes):
            settings |= read(source)
    players = _players(source)
    if not settings.get("pair_by_position"):
        players.sort(key=lambda player: player.number)
    scoring = read_scoring(source, settings.get("city", ""))
    return Tournament(tuple(players), **settings, scoring=scoring)


def _agreed(source: TrfSource, what: str, stated: Iterable[tuple[int, Value]]) -> Value | None:
    """The one value that these lines give."""
    first_line, first = 0, None
    for line, value in stated:
        if not first_line:
            first_line, first = line, value
        elif value != first:
            message = f"this line and line {first_line} disagree on {what}"
            source.report("records-disagree", Severity.ERROR, message, "Keep the right one.", line)
    return first


def _stated(source: TrfSource, *codes: str) -> list[tuple[int, Any]]:
    return [(record.line, record.value) for record in source.all_of(*codes) if record.value]


def _values(source: TrfSource, *codes: str) -> tuple[Any, ...]:
    return tuple(record.value for record in source.all_of(*codes) if record.value)


def _players(source: TrfSource) -> list[Player]:
    players: dict[int, Player] = {}
    for line, _, (player, old_byes), _ in source.all_of("001"):
        number = player.number
        if number in players:
            message = f"starting number {number} is also on line {source.player_lines[number]}"
            remedy = "Give each player one line and a number of their own."
            source.report(
                "duplicate-number", Severity.ERROR, message, remedy, line, None, (number,)
            )
            continue
        players[number], source.player_lines[number] = player, line
        for round, letter, severity in old_byes:
            bye = player.cell(round).result
            message = (
                f"player {number} has {letter} and no opponent in round {round}: read as {bye}"
            )
            remedy = "Write the bye as U, F, H or Z."
            source.report("old-bye", severity, message, remedy, line, round, (number,))
    for number, entries in _national_ratings(source, players).items():
        players[number] = replace(players[number], national=tuple(entries))
    return list(players.values())


def _national_ratings(
    source: TrfSource, players: dict[int, Player]
) -> dict[int, list[NationalRating]]:
    """Three letters are a federation if 172 says so, or if the line names a player."""
    declared = {record.value[0] for record in source.all_of("172")}
    entries: dict[int, list[NationalRating]] = {}
    for line, _, (number, entry), _ in source.all_of(NATIONAL):
        if number in players:
            entries.setdefault(number, []).append(entry)
        elif number not in source.player_lines:
            source.other_lines.append(line)
            severity = Severity.ERROR if entry.federation in declared else Severity.WARNING
            message = f"this national rating names player {number}, who is not in the file"
            source.report("unknown-player", severity, message, "Correct or remove it.", line)
    return entries


def _headers(source: TrfSource) -> dict[str, object]:
    headers: dict[str, object] = {}
    for code in source.records.keys() & HEADERS.keys() - {"192"}:
        stated = _stated(source, code)
        if stated:
            headers[HEADERS[code]] = stated[0][1]
        for line, text in stated[1:]:
            if text != stated[0][1]:
                message = f"record {code} is also on line {stated[0][0]}, which is the one used"
                source.report("repeated-record", Severity.WARNING, message, "Keep one.", line)
    return headers | {"deputy_arbiters": _values(source, "112")}


def _code(source: TrfSource) -> dict[str, object]:
    stated = []
    for line, text in _stated(source, "192"):
        if re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]*", text):
            stated.append((line, text.upper()))
        else:
            source.other_lines.append(line)
            message = "record 192 is no code of a pairing system, and has no effect"
            remedy = "Write it like this: 192 FIDE_DUTCH_2026"
            source.report("ignored-record", Severity.WARNING, message, remedy, line)
    return {"code": _agreed(source, "the pairing system", stated) or ""}


def _rounds(source: TrfSource) -> dict[str, object]:
    stated = _stated(source, "142", "XXR", "TNR")
    return {"total_rounds": _agreed(source, "the number of rounds", stated)}


def _colour(source: TrfSource) -> dict[str, object]:
    words = [(line, word) for line, value in _stated(source, "XXC") for word in value]
    stated = _stated(source, "152") + [
        (at, Colour(word[0])) for at, word in words if word != "rank"
    ]
    return {
        "initial_colour": _agreed(source, "the initial colour", sorted(stated)),
        "pair_by_position": any(word == "rank" for _, word in words),
    }


def _tiebreaks(source: TrfSource) -> dict[str, object]:
    stated = []
    for line, code, text, _ in source.all_of("202", "212"):
        order = ranking_order(text)
        if order:
            after_points = code == "202" and order[0].upper() != "PTS"
            stated.append((line, ("PTS",) * after_points + order))
    folded = [(line, [name.upper() for name in order]) for line, order in stated]
    _agreed(source, "the tie-breaks", folded)
    return {"tiebreaks": stated[0][1] if stated else ()}


def _accelerations(source: TrfSource) -> dict[str, object]:
    rows: dict[int, list[Record]] = {}
    for record in source.all_of("XXA"):
        rows.setdefault(record.value[0], []).append(record)
    for number, records in rows.items():
        stated = ((record.line, record.value) for record in records)
        _agreed(source, f"the virtual points of player {number}", stated)
    by_xxa = _as_ranges({number: records[0].value[1] for number, records in rows.items()})
    return {"accelerations": _values(source, "250") or by_xxa}


def _as_ranges(rows: dict[int, Sequence[Points]]) -> tuple[Acceleration, ...]:
    """XXA lines, with neighbours and rounds that are alike taken together."""
    ranges = []
    for (_, row), run in groupby(enumerate(sorted(rows)), lambda at: (at[1] - at[0], rows[at[1]])):
        numbers = [number for _, number in run]
        for points, span in groupby(enumerate(row, 1), lambda item: item[1]):
            rounds = [round for round, _ in span]
            if points:
                ranges.append(Acceleration(points, rounds[0], rounds[-1], numbers[0], numbers[-1]))
    return tuple(ranges)


def _teams(source: TrfSource) -> dict[str, object]:
    old = [Team(number, *value) for number, value in enumerate(_values(source, "013"), 1)]
    teams = sorted(_values(source, "310"), key=lambda team: team.number) or old
    return {
        "teams": tuple(teams),
        "board_colours": _agreed(source, "the boards' colours", _stated(source, "352")) or (),
        "match_scoring": read_match_scoring(source),
        "team_byes": _agreed(source, "the teams' byes", _stated(source, "320")),
        "line_ups": _values(source, "300"),
        "forfeited_matches": _values(source, "330"),
    }


def _lists(source: TrfSource) -> dict[str, object]:
    federation, method = _agreed(source, "the ranking method", _stated(source, "172")) or ("", "")
    return {
        "round_dates": tuple(day for days in _values(source, "132") for day in days),
        "rating_federation": federation,
        "ranking_method": method,
        "forbidden": tuple(group for group in _values(source, "260", "XXP") if group.numbers),
        "requested_byes": tuple(bye for byes in _values(source, "240") for bye in byes),
        "adjustments": _values(source, "299"),
        "corrections": _values(source, CORRECTION),
        "notes": _values(source, NOTE),
    }


_PARTS = (
    ((*HEADERS, "112"), _headers),
    (("192",), _code),
    (("142", "XXR", "TNR"), _rounds),
    (("152", "XXC"), _colour),
    (("202", "212"), _tiebreaks),
    (("250", "XXA"), _accelerations),
    (("013", "310", "352", "362", "320", "300", "330"), _teams),
    (("132", "172", "260", "XXP", "240", "299", CORRECTION, NOTE), _lists),
)
