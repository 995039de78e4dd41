"""What each team did in a round, from its members' cells and the records 240, 299 to 330."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from trfkit.model.errors import InvalidInputError
from trfkit.model.finding import Finding, Severity
from trfkit.model.points import Points
from trfkit.model.result import BLACK, EMPTY, OPPOSITE, PLAYED, WHITE, Cell, Colour, Result
from trfkit.model.tournament import Tournament
from trfkit.pairing.team.line_up import Seating, colour_on, takes_a_board

# A team without a match has the first of these that one of its members has.
_BYES = {
    Result.PAIRING_BYE: Result.PAIRING_BYE,
    Result.FORFEIT_WIN: Result.PAIRING_BYE,
    Result.FULL_BYE: Result.FULL_BYE,
    Result.HALF_BYE: Result.HALF_BYE,
}


class Outcome(NamedTuple):
    """One round of one team. `colour` is that of board 1; `boards` has each board's points."""

    opponent: int = 0
    colour: Colour | None = None
    result: Result = Result.BLANK
    match_points: Points = 0
    game_points: Points = 0
    boards: tuple[Points, ...] = ()


def outcomes(event: Tournament, round: int, boards: int | None = None) -> dict[int, Outcome]:
    """Every team's round, by team number. Raises InvalidInputError if the matches are unclear."""
    seating = Seating(event, round, boards)
    found = dict(_forfeited_matches(seating))
    for team, other in _opponents(seating).items():
        if team not in found:
            found[team], found[other] = _match(seating, team, other)
    byes = _stated_byes(event, round)
    for team in seating.squads:
        if team not in found:
            found[team] = unplayed(event, byes.get(team) or _bye(seating, team), seating.boards)
    return {team: _adjusted(event, round, team, found[team]) for team in seating.squads}


def unplayed(event: Tournament, result: Result, boards: int) -> Outcome:
    """What a bye or a forfeited match is worth. C.04.6 art. 1.4: the allocated bye is a draw."""
    match, game = event.match_scoring, event.scoring
    if result is Result.PAIRING_BYE:
        match_points, game_points = match.draw, boards * game.draw
        if stated := event.team_byes:
            match_points = match_points if stated.match_points is None else stated.match_points
            game_points = game_points if stated.game_points is None else stated.game_points
        # C.07 art. 12: for the board tie-breaks this bye wins every board.
        return Outcome(0, None, result, match_points, game_points, (game.win,) * boards)
    worth = {Result.FORFEIT_WIN: match.win, Result.FULL_BYE: match.win, Result.HALF_BYE: match.draw}
    each = 0 if result is Result.BLANK else game.table[None][result]
    return Outcome(0, None, result, worth.get(result, 0), boards * each, (each,) * boards)


def _forfeited_matches(seating: Seating) -> Iterator[tuple[int, Outcome]]:
    for match in seating.event.forfeited_matches:
        if match.round == seating.round:
            sides = (match.white, match.black, WHITE), (match.black, match.white, BLACK)
            for team, other, colour in sides:
                result = Result.FORFEIT_WIN if match.winner is colour else Result.FORFEIT_LOSS
                outcome = unplayed(seating.event, result, seating.boards)
                yield team, outcome._replace(opponent=other, colour=colour)


def _opponents(seating: Seating) -> dict[int, int]:
    """Each team's opponent. The games, the line-ups and the forfeits must all agree."""
    opponents: dict[int, int] = {}
    for team, other, player in _meetings(seating):
        if opponents.get(team) == other:
            continue
        for own, rival in (team, other), (other, team):
            if own not in seating.squads:
                raise _unclear(seating, f"there is no team {own}", player)
            if own == rival:
                raise _unclear(seating, f"team {own} meets itself", player)
            if opponents.setdefault(own, rival) != rival:
                cause = f"team {own} meets both team {opponents[own]} and team {rival}"
                raise _unclear(seating, cause, player)
    return opponents


def _meetings(seating: Seating) -> Iterator[tuple[int, int, int]]:
    """Two teams, and the player whose game shows that they meet (0 if a record says so)."""
    event, round = seating.event, seating.round
    team_of = {member: team for team, squad in seating.squads.items() for member in squad}
    for team, line_up in seating.declared.items():
        team_of |= dict.fromkeys(line_up.players, team)
        # A line-up may be handed in before the round is paired.
        if line_up.opponent and round <= event.rounds_paired:
            yield team, line_up.opponent, 0
    yield from ((m.white, m.black, 0) for m in event.forfeited_matches if m.round == round)
    for number, cell in seating.cells.items():
        if cell.opponent:
            if number not in team_of:
                raise _unclear(seating, f"player {number} has a game, and is in no team", number)
            if cell.opponent in team_of:
                yield team_of[number], team_of[cell.opponent], number


def _unclear(seating: Seating, cause: str, player: int) -> InvalidInputError:
    finding = Finding(
        "team-match",
        Severity.ERROR,
        f"in round {seating.round} {cause}",
        "Correct the game, the team's list (310 or 013) or the match's records (300, 330).",
        seating.event.file,
        round=seating.round,
        players=(player,) if player else (),
    )
    return InvalidInputError([seating.event.locate(finding)])


def _match(seating: Seating, team: int, other: int) -> tuple[Outcome, Outcome]:
    event = seating.event
    own, theirs = ([*map(seating.cell, seats)] for seats in seating.recorded(team, other))
    colour = _first_board_colour(event, own, theirs) or (WHITE if team < other else BLACK)
    if any(cell.pending for cell in own + theirs):
        return Outcome(other, colour), Outcome(team, OPPOSITE[colour])
    scored, conceded = (tuple(_game_points(event, c) for c in side) for side in (own, theirs))
    played = any(cell.played for cell in own) or (_scores(own) and _scores(theirs))

    def outcome(rival: int, side: Colour, won: tuple[Points, ...], lost: Points) -> Outcome:
        result, match_points = _match_result(event, sum(won), lost, played)
        return Outcome(rival, side, result, match_points, sum(won), won)

    return (
        outcome(other, colour, scored, sum(conceded)),
        outcome(team, OPPOSITE[colour], conceded, sum(scored)),
    )


def _scores(cells: Sequence[Cell]) -> bool:
    return any(takes_a_board(c) and c.result is not Result.FORFEIT_LOSS for c in cells)


def _match_result(
    event: Tournament, scored: Points, conceded: Points, played: bool
) -> tuple[Result, Points]:
    """More game points wins. If neither team scores, both lose."""
    worth = event.match_scoring
    if scored > conceded:
        return Result.WIN if played else Result.FORFEIT_WIN, worth.win
    if not played:
        return Result.FORFEIT_LOSS, 0
    return (Result.DRAW, worth.draw) if scored == conceded > 0 else (Result.LOSS, worth.loss)


def _game_points(event: Tournament, cell: Cell) -> Points:
    if cell.opponent:
        return event.scoring.points(cell)
    return event.scoring.forfeit_win if takes_a_board(cell) else event.scoring.forfeit_loss


def _first_board_colour(
    event: Tournament, own: Sequence[Cell], theirs: Sequence[Cell]
) -> Colour | None:
    """C.04.6 art. 1.6: the colour scheduled for board 1, even if that board stayed empty."""
    for board, (cell, across) in enumerate(zip(own, theirs), 1):
        if colour := cell.colour or (across.colour and OPPOSITE[across.colour]):
            return colour_on(event, board, colour)
    return None


def _stated_byes(event: Tournament, round: int) -> dict[int, Result]:
    byes = {bye.number: bye.result for bye in event.requested_byes if bye.round == round}
    if event.team_byes and round <= len(event.team_byes.teams):
        byes[event.team_byes.teams[round - 1]] = Result.PAIRING_BYE
    return byes


def _bye(seating: Seating, team: int) -> Result:
    """The bye that a team's members have. One absent reserve does not keep it out of a round."""
    cells = [seating.cell(member) for member in seating.squads[team]]
    results = {cell.result for cell in cells if cell != EMPTY}
    for result, bye in _BYES.items():
        if result in results:
            return bye
    to_come = seating.round > seating.event.rounds_paired
    return Result.BLANK if not results or (to_come and EMPTY in cells) else Result.ZERO_BYE


def _adjusted(event: Tournament, round: int, team: int, outcome: Outcome) -> Outcome:
    """Record 299 with a type replaces what that result is worth."""
    for item in event.adjustments:
        result = _MATCH_RESULTS.get(item.result, item.result)
        if result is outcome.result and item.round in (0, round) and item.covers(team):
            # A line for a played match that gives no game points leaves those of the boards.
            keep = result in PLAYED and not item.points
            game_points = outcome.game_points if keep else item.points
            outcome = outcome._replace(match_points=item.match_points, game_points=game_points)
    return outcome


_MATCH_RESULTS: dict[Result | None, Result] = {
    Result.UNRATED_WIN: Result.WIN,
    Result.UNRATED_DRAW: Result.DRAW,
    Result.UNRATED_LOSS: Result.LOSS,
}
