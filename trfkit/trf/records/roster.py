"""The players (001), and their national ratings."""

from dataclasses import replace

from trfkit.model.finding import Severity
from trfkit.model.player import NationalRating, Player
from trfkit.model.tournament import Tournament
from trfkit.trf.kind import Kind
from trfkit.trf.players import national_line, player_line, read_national, read_player
from trfkit.trf.records.comments import CLUB, PLAYER_ID, by_number
from trfkit.trf.records.row import Attributes, Codes, Row
from trfkit.trf.records.settings import METHOD
from trfkit.trf.source import TrfSource
from trfkit.trf.totals import column_totals


def _players(source: TrfSource) -> Attributes:
    players: dict[int, Player] = {}
    for line, (player, old_byes), _ in source.of(PLAYER):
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
    if CLUB.code in source.records or PLAYER_ID.code in source.records:
        clubs, ids = by_number(source, CLUB, players), by_number(source, PLAYER_ID, players)
        for number, player in players.items():
            players[number] = replace(player, club=clubs.get(number, ""), id=ids.get(number))
    return {"players": tuple(players.values())}


def _national_ratings(
    source: TrfSource, players: dict[int, Player]
) -> dict[int, list[NationalRating]]:
    """Three letters are a federation if 172 says so, or if the line names a player."""
    declared = {federation for federation, _ in source.values(METHOD)}
    entries: dict[int, list[NationalRating]] = {}
    for line, (number, entry), _ in source.of(NATIONAL):
        if number in players:
            entries.setdefault(number, []).append(entry)
        elif number not in source.player_lines:
            source.other_lines.append(line)
            severity = Severity.ERROR if entry.federation in declared else Severity.WARNING
            message = f"this national rating names player {number}, who is not in the file"
            source.report("unknown-player", severity, message, "Correct or remove it.", line)
    return entries


def _player_lines(event: Tournament, _: Codes) -> list[str]:
    totals = column_totals(event)
    return [player_line(player, totals[player.number]) for player in event.players]


def _national_lines(event: Tournament, _: Codes) -> list[str]:
    return [national_line(p.number, entry) for p in event.players for entry in p.national]


PLAYER = Kind("001", "player", read_player)
NATIONAL = Kind("national", "national_rating", read_national, lenient=True)  # any federation's code

PLAYERS = Row((PLAYER,), _players, _player_lines, always=True)
NATIONAL_RATINGS = Row((NATIONAL,), lambda _: {}, _national_lines)  # read with the players
