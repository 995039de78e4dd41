"""The signs that a file has lost its end. The format has no last line by which to tell."""

import re

from trfkit.model.finding import Severity
from trfkit.model.tournament import Tournament
from trfkit.trf.grammar import layout
from trfkit.trf.records.roster import PLAYER
from trfkit.trf.source import TrfSource

_OF_A_BROKEN_LINE = ("unreadable-line", "one-sided-game", "result-clash", "no-opponent")


def missing_players(source: TrfSource) -> int:
    """How many more players record 062 counts than the file has."""
    stated = re.match("[0-9]{1,5}", source.text_of("062"))
    return int(stated[0]) - len(source.player_lines) if stated else 0


def check_end(event: Tournament, source: TrfSource) -> None:
    """Report a file that is cut off. This draws on the other findings, so it comes last."""
    remedy = "Copy or export the whole file again."
    if source.text.ends_in_mid_line and _last_line_is_broken(event, source):
        remedy += " If this line is whole, put a line end after it."
    elif not _last_players_are_lost(source):
        return
    last = len(source.text.lines)
    source.report("cut-off", Severity.ERROR, "the file seems to be cut off", remedy, last)


def _last_line_is_broken(event: Tournament, source: TrfSource) -> bool:
    lines, players = source.text.lines, source.of(PLAYER)
    last = len(lines)
    if not players or players[-1].line != last:
        unreadable = last in source.unreadable.get(PLAYER.code, ())
        return lines[-1] in ("0", "00") or (unreadable and len(lines[-1]) < len(lines[last - 2]))
    player = players[-1].value[0]
    points = layout("player").span("POINTS").stop
    if missing_players(source) > 0 and (len(players[-1].text) < points or len(players) == 1):
        return True
    if len(players[-1].text) < points <= min((len(r.text) for r in players[:-1]), default=0):
        return True  # lines may stop before the points, but then not the last one alone
    if len(players[-1].text.rstrip()) >= layout("player").width + (
        layout("player").step * event.rounds_paired
    ):
        return False
    totals = [found.players for found in source.every_finding if found.rule == "points-total"]
    return totals == [(player.number,)] or any(
        found.rule in _OF_A_BROKEN_LINE and player.number in found.players
        for found in source.every_finding
    )


def _last_players_are_lost(source: TrfSource) -> bool:
    lost = {f.players[-1] for f in source.every_finding if f.rule == "unknown-player" and f.players}
    follow_on = bool(lost) and min(lost) == max(source.player_lines, default=0) + 1
    return follow_on and (len(lost) > 1 or missing_players(source) > 0)
