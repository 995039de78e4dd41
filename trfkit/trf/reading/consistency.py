"""What the other records say of players and rounds must fit the players' lines."""

from dataclasses import replace

from trfkit.model.acceleration import virtual_points
from trfkit.model.finding import Severity
from trfkit.model.player import Player
from trfkit.model.points import format_points
from trfkit.model.result import ABSENT, EMPTY, Result
from trfkit.model.tournament import RequestedBye, Tournament
from trfkit.trf.reading.cut_off import missing_players
from trfkit.trf.reading.doubt import BY_WORDS
from trfkit.trf.records.rulings import (
    ACCELERATION,
    ADJUSTMENT,
    BYES_OF_ROUND,
    LEFT_OUT,
    VIRTUAL_POINTS,
)
from trfkit.trf.records.settings import ROUNDS
from trfkit.trf.records.table import KINDS
from trfkit.trf.records.teams import OLD_TEAM, TEAM, TEAMS
from trfkit.trf.source import TrfSource


def check_references(event: Tournament, source: TrfSource) -> None:
    """Every player and team that a record names is in the file."""
    naming = [
        (record, names(record.value))
        for code, records in source.records.items()
        if (names := KINDS[code].names)
        for record in records
    ]
    if not naming:
        return
    known_teams = {team.number for team in event.teams}
    all_teams_read = source.unreadable.keys().isdisjoint(TEAMS.codes)
    for (line, _, text), (entrants, teams, players) in naming:
        if event.is_team_event and event.teams:
            teams = [*entrants, *teams]
        else:
            players = [*entrants, *players]
        for number in teams:
            if number and all_teams_read and number not in known_teams:
                message = f"record {text[:3]} names team {number}, which is not in the file"
                remedy = "Correct the number, or add the team."
                source.report("unknown-team", Severity.ERROR, message, remedy, line)
        for number in players:
            if number and number not in source.player_lines:
                message = f"record {text[:3]} names player {number}, who is not in the file"
                remedy, place = "Correct the number, or add the player.", (line, None, (number,))
                source.report("unknown-player", Severity.ERROR, message, remedy, *place)
    _check_teams(source)
    _check_accelerations(event, source)


def _check_teams(source: TrfSource) -> None:
    lines: dict[int, int] = {}
    for line, team, _ in source.of(TEAM):
        if lines.setdefault(team.number, line) != line:
            message = f"team number {team.number} is also on line {lines[team.number]}"
            remedy = "Give each team a number of its own."
            source.report("duplicate-number", Severity.ERROR, message, remedy, line)
    lines = {}
    for line, team, _ in source.of(TEAM) or source.of(OLD_TEAM):
        for member in team.members:
            if lines.setdefault(member, line) != line:
                message = f"player {member} is also in the team on line {lines[member]}"
                remedy = "List each player in one team."
                source.report("two-teams", Severity.WARNING, message, remedy, line, None, (member,))


def _check_accelerations(event: Tournament, source: TrfSource) -> None:
    for line, span, _ in source.of(ACCELERATION):
        if span.match_points and not span.points and not event.is_team_event:
            message = "record 250 gives only match points, which an individual event does not have"
            remedy = "Move the value to the next field: 250       1.0   1   3    1   20"
            source.report("records-disagree", Severity.ERROR, message, remedy, line)
    if "250" in source.records and "XXA" in source.records:
        by_250 = virtual_points(event.accelerations)
        for line, (number, row), _ in source.of(VIRTUAL_POINTS):
            stated = {round: points for round, points in enumerate(row, 1) if points}
            if stated != {round: p for round, p in enumerate(by_250.get(number, ()), 1) if p}:
                message = f"XXA and the 250 records give player {number} different virtual points"
                source.report("records-disagree", Severity.ERROR, message, "Keep one kind.", line)


def merge_byes(event: Tournament, source: TrfSource) -> Tournament:
    """Check the byes of 240 against the cells, and add the absences of XXZ."""
    byes: dict[tuple[int, int], Result] = {}
    for line, requested, _ in source.of(BYES_OF_ROUND):
        for bye in requested:
            player = None if event.is_team_event else event.by_number.get(bye.number)
            cell = player.cell(bye.round) if player else EMPTY
            known = byes.setdefault((bye.round, bye.number), bye.result)
            asks = f"record 240 gives {bye.number} the bye {bye.result} in round {bye.round}"
            place = line, bye.round, (bye.number,) if player else ()
            if cell.opponent:
                message = f"{asks}, in which that player has a game; the game counts"
                source.report("bye-and-game", Severity.WARNING, message, "Remove the bye.", *place)
            elif cell == ABSENT and known is bye.result and known is not Result.ZERO_BYE:
                # TRF26 makes Z the same as a blank. Programs write it to leave a player out.
                severity = Severity.WARNING if bye.round <= event.rounds_paired else Severity.NOTE
                message = f"{asks}, and the player's line has Z; record 240 counts"
                source.report("bye-and-absence", severity, message, "Keep the right one.", *place)
            elif (other := known if cell in (EMPTY, ABSENT) else cell.result) is not bye.result:
                message = f"{asks}, and another line has {other}"
                remedy = "Keep the right one."
                source.report("records-disagree", Severity.ERROR, message, remedy, *place)
    named = dict.fromkeys(number for numbers in source.values(LEFT_OUT) for number in numbers)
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
        remedy, line = "Check that no line is lost.", source.line_of("062")
        source.report("missing-players", Severity.WARNING, message, remedy, line)
    if event.total_rounds and event.rounds_paired > event.total_rounds:
        message = f"the event has {event.total_rounds} rounds, but {event.rounds_paired} are paired"
        line = source.line_of(*ROUNDS.codes)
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


def settle_adjustments(event: Tournament, source: TrfSource) -> Tournament:
    """An individual event has no match points, so a value in their columns can only be points."""
    if event.is_team_event or not any(item.match_points for item in event.adjustments):
        return event
    settled = []
    for line, item, _ in source.of(ADJUSTMENT):
        if item.match_points:
            outcome = "left out" if item.points else "read as points"
            message = (
                f"record 299 has {format_points(item.match_points)} match points, "
                f"which an individual event does not have: {outcome}"
            )
            remedy = f"Write it like this: {ADJUSTMENT.example}"
            source.report("match-points", Severity.WARNING, message, remedy, line)
        settled.append(replace(item, points=item.points or item.match_points, match_points=0))
    return replace(event, adjustments=tuple(settled))
