"""The matches of a team event: who sits where, and what is forfeited.

A member without a board is absent (`Z`). One who faces an empty seat wins by forfeit, without an
opponent. A line-up has its record (300) only where the order of the team does not tell it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from trfkit.event.games import boards_of
from trfkit.event.guards import (
    entrants,
    paired_round,
    refusal,
    require_round,
    system_of,
    with_warning,
)
from trfkit.event.players import label
from trfkit.model.errors import UsageError
from trfkit.model.result import BLACK, WHITE, Board, Cell, Result
from trfkit.model.team import ForfeitedMatch, LineUp, TeamByes
from trfkit.model.tournament import Tournament
from trfkit.pairing.team.line_up import Seating, colour_on
from trfkit.text import count

_ABSENT = Cell(0, None, Result.ZERO_BYE)
_WALKOVER = Cell(0, None, Result.FORFEIT_WIN)


def with_matches(
    event: Tournament, round: int, matches: Sequence[Board], away: Mapping[int, Result]
) -> Tournament:
    """The event with a round's matches, each team in its declared line-up or else in its order."""
    seating, bye_result = Seating(event, round), system_of(event).bye_result
    bye = next((match.white for match in matches if not match.black), 0)
    idle = {**away, bye: bye_result} if bye else dict(away)
    cells = {
        member: Cell(0, None, result) if board < seating.boards else _ABSENT
        for team, result in idle.items()
        for board, member in enumerate(seating.squads[team])
    }
    event = event.with_cells(round, cells)
    for team in (team for team in event.teams if team.number in seating.declared):
        if team.number in idle:
            message = f"{team.name} does not play round {round}, so its line-up is dropped"
            event = with_warning(event, "line-up-dropped", message)
    event = _with_line_ups(event, round, dict.fromkeys(idle))
    for match in (match for match in matches if match.black):
        first, second = (seating.planned(team) for team in match)
        if not any(a and b for a, b in zip(first, second)):
            cause = f"no board of the match of teams {match.white} and {match.black} has a game"
            raise refusal(event, cause, "Change a line-up.", "event lineup:")
        event = _seated(event, round, match, first, second)
        if gone := [team for team in match if team in away]:  # withdrawn from a round robin
            event = _forfeited(event, round, match, gone)
    if bye_result is Result.PAIRING_BYE and (bye or event.team_byes):
        event = _with_bye(event, round, bye)
    return event


def without_matches(event: Tournament, round: int) -> Tournament:
    """The event without a round's match records. Line-ups are kept for the new pairing."""
    seating = Seating(event, round)
    line_ups = [each for each in event.line_ups if each.round != round]
    for match in (match for match in boards_of(event, round) if match.black):
        for team, seats in zip(match, seating.recorded(*match)):
            usual = [*seating.squads[team], *[0] * seating.boards][: seating.boards]
            if any(seats) and seats != usual:
                line_ups.append(LineUp(round, team, 0, tuple(seats)))
    forfeits = (match for match in event.forfeited_matches if match.round != round)
    byes = event.team_byes and replace(event.team_byes, teams=event.team_byes.teams[: round - 1])
    return replace(
        event, line_ups=tuple(line_ups), forfeited_matches=tuple(forfeits), team_byes=byes
    )


def line_up_round(event: Tournament, team: int) -> int:
    """The round that a line-up is meant for: the latest while the team's match is open."""
    latest = event.rounds_paired
    is_open = entrants(event).by_number[team].cell(latest).pending
    return latest if is_open else latest + 1


def set_line_up(event: Tournament, team: int, players: Sequence[int], round: int) -> Tournament:
    """The event in which a team has these players on its boards; 0 leaves one empty.

    A result stays with its board, so a line-up can be put right after the match.
    """
    require_round(event, round)
    seating, own = Seating(event, round), entrants(event).by_number[team]
    seats = _valid_seats(seating, team, players)
    order = [seating.squads[team].index(player) for player in seats if player]
    if order != sorted(order):
        message = f"{own.name} does not sit in the order of its list"
        event = with_warning(event, "board-order", message, "Most rules forbid that.")
    if round > event.rounds_paired:
        return _with_line_ups(event, round, {team: LineUp(round, team, 0, tuple(seats))})
    match = _match_of(event, team, round)
    first, second = seating.recorded(*match)
    old = first if team == match.white else second
    for board, (was, now) in enumerate(zip(old, seats), 1):
        if not now and seating.cell(was).played:
            cause = f"board {board} of {own.name} has a result, and cannot be left empty"
            raise refusal(event, cause, "Correct it first.", "event correct:")
    across = second if team == match.white else first
    if not any(a and b for a, b in zip(seats, across)):
        raise refusal(event, "that would leave no game", "Forfeit the match.", "event forfeit:")
    results = {
        player: seating.cell(before).result
        for was, now, rival in zip(old, seats, across)
        if was and now and rival
        for player, before in ((now, was), (rival, rival))
    }
    sides = (seats, across) if team == match.white else (across, seats)
    event = _seated(event, round, match, *sides)
    cells = {no: event.by_number[no].cell(round)._replace(result=r) for no, r in results.items()}
    return event.with_cells(round, cells)


def forfeit_match(event: Tournament, team: int, round: int | None = None) -> Tournament:
    """The event in which a team loses every board by forfeit. So may its opponent, as well."""
    round = paired_round(event, round)
    match, seating = _match_of(event, team, round), Seating(event, round)
    if any(seating.cell(member).played for member in seating.members(team)):
        cause = f"{entrants(event).by_number[team].name} has played games in round {round}"
        raise refusal(event, cause, "Correct them first.", "event correct:")
    gone = [side for side in match if side == team or _stayed_away(seating, side)]
    return _forfeited(event, round, match, gone)


def with_forfeit_records(event: Tournament, round: int) -> Tournament:
    """The event with a record 330 for just those matches that a team has lost without playing."""
    others = tuple(match for match in event.forfeited_matches if match.round != round)
    seating, records = Seating(event, round), []
    stated = {(m.white, m.black): m for m in event.forfeited_matches if m.round == round}
    for match in (match for match in boards_of(event, round) if match.black):
        if not any(seating.cell(member).opponent for member in seating.members(match.white)):
            records += [stated[match]] if match in stated else []
        elif gone := [team for team in match if _stayed_away(seating, team)]:
            winner = None if len(gone) == 2 else BLACK if gone == [match.white] else WHITE
            records.append(ForfeitedMatch(round, *match, winner))
    in_order = sorted((*others, *records), key=lambda match: (match.round, match.white))
    return replace(event, forfeited_matches=tuple(in_order))


def _stayed_away(seating: Seating, team: int) -> bool:
    results = {seating.cell(member).result for member in seating.members(team)}
    pending = any(seating.cell(member).pending for member in seating.members(team))
    return not pending and results <= {Result.FORFEIT_LOSS, Result.ZERO_BYE, Result.BLANK}


def _forfeited(event: Tournament, round: int, match: Board, gone: Sequence[int]) -> Tournament:
    seating, cells = Seating(event, round), {}
    for team, seats in zip(match, seating.recorded(*match)):
        result = Result.FORFEIT_LOSS if team in gone else Result.FORFEIT_WIN
        for player in filter(None, seats):
            cell = seating.cell(player)
            alone = _ABSENT if team in gone else _WALKOVER
            cells[player] = cell._replace(result=result) if cell.opponent else alone
    winner = None if len(gone) == 2 else BLACK if match.white in gone else WHITE
    kept = [m for m in event.forfeited_matches if (m.round, m.white) != (round, match.white)]
    records = *kept, ForfeitedMatch(round, *match, winner)
    return replace(event.with_cells(round, cells), forfeited_matches=records)


def _seated(
    event: Tournament, round: int, match: Board, first: Sequence[int], second: Sequence[int]
) -> Tournament:
    """The event with a match's games, none of which has a result."""
    squads = Seating(event, round).squads
    cells = {member: _ABSENT for team in match for member in squads[team]}
    for board, (own, rival) in enumerate(zip(first, second), 1):
        colour = colour_on(event, board, WHITE)
        for player, opponent, side in (own, rival, colour), (rival, own, colour.opposite):
            if player:
                cells[player] = Cell(opponent, side, Result.BLANK) if opponent else _WALKOVER
    line_ups: dict[int, LineUp | None] = {}
    for team, other, seats in (*match, first), (match.black, match.white, second):
        is_plain = list(seats) == [member for member in squads[team] if member in seats]
        line_ups[team] = None if is_plain else LineUp(round, team, other, tuple(seats))
    return _with_line_ups(event.with_cells(round, cells), round, line_ups)


def _with_line_ups(event: Tournament, round: int, new: Mapping[int, LineUp | None]) -> Tournament:
    kept = (each for each in event.line_ups if each.round != round or each.team not in new)
    line_ups = sorted((*kept, *filter(None, new.values())), key=lambda e: (e.round, e.team))
    return replace(event, line_ups=tuple(line_ups))


def _with_bye(event: Tournament, round: int, team: int) -> Tournament:
    byes = event.team_byes or TeamByes()
    earlier = (*byes.teams, *[0] * round)[: round - 1]
    return replace(event, team_byes=replace(byes, teams=(*earlier, team)))


def _match_of(event: Tournament, team: int, round: int) -> Board:
    for match in boards_of(event, round):
        if team in match and match.black:
            return match
    raise refusal(event, f"{entrants(event).by_number[team].name} has no match in round {round}")


def _valid_seats(seating: Seating, team: int, players: Sequence[int]) -> list[int]:
    event, seated = seating.event, [player for player in players if player]
    if len(players) != seating.boards:
        cause = f"a match has {count(seating.boards, 'board')}, and {len(players)} are given"
        raise UsageError(cause, "Write - for a board that stays empty.")
    if not seated:
        raise refusal(event, "that would leave no game", "Forfeit the match.", "event forfeit:")
    for player in seated:
        if player not in seating.squads[team]:
            raise UsageError(f"{label(event.by_number[player])} is not in this team")
        if seated.count(player) > 1:
            raise UsageError(f"{label(event.by_number[player])} is on two boards")
    return list(players)
