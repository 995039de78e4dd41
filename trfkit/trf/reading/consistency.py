"""What the other records say of players and rounds must fit the players' lines."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from trfkit.model.acceleration import virtual_points
from trfkit.model.finding import Severity
from trfkit.model.player import Player
from trfkit.model.result import EMPTY, Result
from trfkit.model.tournament import RequestedBye, Tournament
from trfkit.trf.reading.cut_off import missing_players
from trfkit.trf.records import BY_WORDS, CORRECTION
from trfkit.trf.source import Record, TrfSource

_NAMING = ("013", "240", "250", "260", "299", "300", "310", "320", "330", "XXA", "XXP", "XXZ")


def check_references(event: Tournament, source: TrfSource) -> None:
    """Every player and team that a record names is in the file."""
    records = source.all_of(*_NAMING, CORRECTION)
    if not records:
        return
    known: dict[str, Collection[int]] = {
        "player": source.player_lines,
        "team": {team.number for team in event.teams},
    }
    if "unreadable 310" in source.records or "unreadable 013" in source.records:
        del known["team"]
    entrant = "team" if event.is_team_event and event.teams else "player"
    for record in records:
        for noun, numbers in _named(record, entrant):
            for number in numbers:
                if number and noun in known and number not in known[noun]:
                    message = f"record {record.text[:3]} names {noun} {number}, "
                    message += f"{'who' if noun == 'player' else 'which'} is not in the file"
                    remedy = f"Correct the number, or add the {noun}."
                    players = (number,) if noun == "player" else ()
                    source.report(
                        f"unknown-{noun}",
                        Severity.ERROR,
                        message,
                        remedy,
                        record.line,
                        None,
                        players,
                    )
    _check_teams(source)
    _check_accelerations(event, source)


def _named(record: Record, entrant: str) -> Iterator[tuple[str, Iterable[int]]]:
    value = record.value
    match record.code:
        case "013":
            yield "player", value[1]
        case "310":
            yield "player", value.members
        case "240":
            yield entrant, (bye.number for bye in value)
        case "250":
            yield entrant, sorted({value.first_number, value.last_number})
        case "260" | "XXP" | "299":
            yield entrant, value.numbers
        case "300":
            yield "team", (value.team, value.opponent)
            yield "player", value.players
        case "320":
            yield "team", value.teams
        case "330":
            yield "team", (value.white, value.black)
        case "XXA":
            yield entrant, value[:1]
        case "XXZ":
            yield entrant, value
        case _:
            yield "player", (value.number,)


def _check_teams(source: TrfSource) -> None:
    lines: dict[int, int] = {}
    for line, _, team, _ in source.all_of("310"):
        if lines.setdefault(team.number, line) != line:
            message = f"team number {team.number} is also on line {lines[team.number]}"
            remedy = "Give each team a number of its own."
            source.report("duplicate-number", Severity.ERROR, message, remedy, line)
    lines = {}
    for line, code, team, _ in source.all_of("310") or source.all_of("013"):
        for member in team.members if code == "310" else team[1]:
            if lines.setdefault(member, line) != line:
                message = f"player {member} is also in the team on line {lines[member]}"
                remedy = "List each player in one team."
                source.report("two-teams", Severity.WARNING, message, remedy, line, None, (member,))


def _check_accelerations(event: Tournament, source: TrfSource) -> None:
    for line, _, span, _ in source.all_of("250"):
        if span.match_points and not span.points and not event.is_team_event:
            message = "record 250 gives only match points, which an individual event does not have"
            remedy = "Move the value to the next field: 250       1.0   1   3    1   20"
            source.report("records-disagree", Severity.ERROR, message, remedy, line)
    if "250" in source.records and "XXA" in source.records:
        by_250 = virtual_points(event.accelerations)
        for line, _, (number, row), _ in source.all_of("XXA"):
            stated = {round: points for round, points in enumerate(row, 1) if points}
            if stated != {round: p for round, p in enumerate(by_250.get(number, ()), 1) if p}:
                message = f"XXA and the 250 records give player {number} different virtual points"
                source.report("records-disagree", Severity.ERROR, message, "Keep one kind.", line)


def merge_byes(event: Tournament, source: TrfSource) -> Tournament:
    """Check the byes of 240 against the cells, and add the absences of XXZ."""
    byes: dict[tuple[int, int], Result] = {}
    for line, _, requested, _ in source.all_of("240"):
        for bye in requested:
            player = None if event.is_team_event else event.by_number.get(bye.number)
            cell = player.cell(bye.round) if player else EMPTY
            known = byes.setdefault((bye.round, bye.number), bye.result)
            asks = f"record 240 gives {bye.number} the bye {bye.result} in round {bye.round}"
            place = line, bye.round, (bye.number,) if player else ()
            if cell.opponent:
                message = f"{asks}, in which that player has a game; the game counts"
                source.report("bye-and-game", Severity.WARNING, message, "Remove the bye.", *place)
            elif (other := known if cell == EMPTY else cell.result) is not bye.result:
                message = f"{asks}, and another line has {other}"
                remedy = "Keep the right one."
                source.report("records-disagree", Severity.ERROR, message, remedy, *place)
    named = dict.fromkeys(number for record in source.all_of("XXZ") for number in record.value)
    if not named:
        return event
    round = event.rounds_paired + 1
    absences = tuple(
        RequestedBye(round, number, Result.ZERO_BYE)
        for number in named
        if (round, number) not in byes
        and (event.is_team_event or event.by_number.get(number, Player(0)).cell(round) == EMPTY)
    )
    return replace(event, requested_byes=event.requested_byes + absences)


def check_counts(event: Tournament, source: TrfSource) -> None:
    """The players and the rounds fit the numbers that the file states."""
    if (missing := missing_players(source)) > 0:
        message = f"record 062 counts {missing} more than the {len(source.player_lines)} players"
        remedy, line = "Check that no line is lost.", source.all_of("062")[0].line
        source.report("missing-players", Severity.WARNING, message, remedy, line)
    if event.total_rounds and event.rounds_paired > event.total_rounds:
        message = f"the event has {event.total_rounds} rounds, but {event.rounds_paired} are paired"
        line = source.all_of("142", "XXR", "TNR")[0].line
        source.report("round-count", Severity.WARNING, message, "Correct the number.", line)
    if source.every_finding:
        _check_lines_read_by_words(event, source)


def _check_lines_read_by_words(event: Tournament, source: TrfSource) -> None:
    """Words show no blank cell, so only a later game, or a full line, fixes a bye's round."""
    by_words = {finding.line for finding in source.every_finding if finding.rule == BY_WORDS}
    for player in event.players:
        cells = player.cells
        unsure = cells and not cells[-1].opponent and len(cells) < event.rounds_paired
        if unsure and source.player_lines[player.number] in by_words:
            message = f"it is not clear in which round player {player.number} has a bye"
            remedy, players = "Put each field in its columns.", (player.number,)
            source.report("unreadable-line", Severity.ERROR, message, remedy, players=players)
