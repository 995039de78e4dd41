"""Rules on results and ranks."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from trfkit.linter.report import Fault, Report, of_player, who
from trfkit.model.errors import TrfkitError
from trfkit.model.finding import Severity
from trfkit.model.player import Player
from trfkit.model.points import format_points
from trfkit.model.result import DRAWS, LOSSES, PLAYED, RATED, Result
from trfkit.pairing.team.totals import total_findings
from trfkit.standings.stated_ranks import rank_findings
from trfkit.trf.records.teams import TEAM


def _games(report: Report) -> Iterator[tuple[Fault, Result, Result]]:
    """Each game once: a fault that begins with its two players, and their results."""
    by_number = report.event.by_number
    for player in report.event.players:
        for round, cell in enumerate(player.cells, 1):
            other = by_number.get(cell.opponent) if player.number < cell.opponent else None
            if other and other.cell(round).opponent == player.number:
                game = f"the game of {who(player)} and {who(other)} in round {round}"
                place = Fault(game, players=(player.number, other.number), round=round)
                yield place, cell.result, other.cell(round).result


def open_game(report: Report) -> Iterator[Fault]:
    """Every game has its result; none is in progress or adjourned."""
    for game, own, other in _games(report):
        if own is other and own in (Result.BLANK, Result.ADJOURNED):
            yield game._replace(message=f"{game.message} has no result")


def half_rated_game(report: Report) -> Iterator[Fault]:
    """A game is rated (1, =, 0) for both players, or unrated (W, D, L) for both."""
    for game, own, other in _games(report):
        if {own, other} <= PLAYED - {Result.ADJOURNED} and (own in RATED) != (other in RATED):
            yield game._replace(message=f"{game.message} is rated for one of them only")


def unusual_result(report: Report) -> Iterator[Fault]:
    """A played game ends 0-0 or with a draw for one side only. A penalty allows that."""
    for game, own, other in _games(report):
        if {own, other} <= LOSSES | DRAWS and {own, other} & LOSSES:
            yield game._replace(message=f"{game.message} has the results {own} and {other}")


def several_byes(report: Report) -> Iterator[Fault]:
    """A round has at most one pairing-allocated bye."""
    event = report.event
    for round in range(1, 1 + event.rounds_paired) if not event.is_team_event else ():
        cells = zip(event.players, event.entered(round))
        byes = tuple(player.number for player, cell in cells if cell.result is Result.PAIRING_BYE)
        if len(byes) > 1:
            message = f"{len(byes)} players have the pairing-allocated bye in round {round}"
            yield Fault(message, players=byes, round=round)


def unfinished_event(report: Report) -> Iterator[Fault]:
    """All the rounds are played, and some game can be rated."""
    event = report.event
    if event.rounds_paired < (event.total_rounds or 0):
        message = f"the report ends after round {event.rounds_paired} of {event.total_rounds}"
        if not event.rounds_paired:
            message = "no round is paired"
        yield Fault(message, "142" if report.source.text_of("142") else "XXR")
    elif not report.rated_games:
        yield Fault("no game has a result that can be rated")


def missing_rank(report: Report) -> Iterator[Fault]:
    """Every player has a rank."""
    return (of_player(p, "has no rank") for p in report.event.players if not p.rank)


def missing_team_rank(report: Report) -> Iterator[Fault]:
    """Each team in record 310 has a rank."""
    if report.event.is_team_event:
        for line, team, _ in report.source.of(TEAM):
            if not team.rank:
                yield Fault(f"team {team.number}, {team.name}, has no rank", line=line)


def team_totals(report: Report) -> Iterator[Fault]:
    """Record 310 has each team's match points and game points, as the results give them."""
    if not report.event.is_team_event or not report.is_valid:
        return
    for line, team, _ in report.source.of(TEAM):
        if team.match_points is None or team.game_points is None:
            yield Fault(f"team {team.number}, {team.name}, lacks a total", line=line)
    with suppress(TrfkitError):  # the matches cannot be made out, which `check` reports
        yield from (Fault(finding.message, "310") for finding in total_findings(report.event))


def rank(report: Report) -> Iterator[Fault]:
    """Ranks follow the tie-breaks of 202 or 212, or without those, the points. They may tie."""
    event = report.event
    ranked = sorted((p for p in event.players if p.rank), key=lambda player: player.rank or 0)
    if event.tiebreaks and report.is_valid:
        try:
            findings = rank_findings(event)
        except TrfkitError:
            return  # the list itself is at fault, which is another rule
        for finding in findings:
            unranked = any(not event.by_number[number].rank for number in finding.players)
            if finding.severity is Severity.ERROR and not unranked:
                yield Fault(finding.message, players=finding.players)
    elif not event.is_team_event and not event.tiebreaks and not _ranked_as_a_round_robin(report):
        yield from _against_points(report, ranked)
        if len(ranked) == len(event.players):
            yield from _out_of_sequence(ranked)


def _ranked_as_a_round_robin(report: Report) -> bool:
    """There, the games of a player who leaves early may not count (C.05 6.6)."""
    if not (report.is_valid and report.system and report.system.round_robin):
        return False
    findings = rank_findings(replace(report.event, tiebreaks=("PTS",)))
    return all(finding.severity is not Severity.ERROR for finding in findings)


def _against_points(report: Report, ranked: list[Player]) -> Iterator[Fault]:
    event = report.event.as_ranked()
    if any(cell.pending for cell in event.column(event.rounds_paired)):
        return  # the ranks may be those of any moment in the round
    points = event.points()
    for ahead, behind in pairwise(ranked):
        pair = ahead, behind
        # A total that is at odds with the results has a finding of its own.
        doubted = any(p.stated_points not in (None, points[p.number]) for p in pair)
        own, other = (points[player.number] for player in pair)
        if not doubted and (own < other or (own != other and ahead.rank == behind.rank)):
            first, second = (
                f"{who(p)} has rank {p.rank} with {format_points(points[p.number])}" for p in pair
            )
            yield Fault(f"{first}, but {second}", players=(ahead.number, behind.number))


def _out_of_sequence(ranked: list[Player]) -> Iterator[Fault]:
    previous = None
    for place, player in enumerate(ranked, 1):
        if player.rank not in (place, previous):
            yield of_player(player, f"has rank {player.rank}, and is in place {place}")
            return
        previous = player.rank
