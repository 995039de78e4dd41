"""A Double-Swiss as a tournament whose rounds are the matches.

FIDE defines no file for it. Here match k is rounds 2k - 1 and 2k of the TRF, so that every game is
there to be rated. Every record that names or counts rounds counts games.
"""

from collections.abc import Iterator
from dataclasses import replace

from trfkit.model.declaration import Declaration, per_game
from trfkit.model.errors import InvalidInputError
from trfkit.model.finding import Finding, Severity
from trfkit.model.player import Player
from trfkit.model.points import Points, Scoring
from trfkit.model.result import EMPTY, WHITE, Cell, Result
from trfkit.model.tournament import Tournament
from trfkit.pairing.corrections import corrected_matches

GAMES = 2
# A match without an opponent is the first of these that one of its two cells has.
_BYES = Result.PAIRING_BYE, Result.FORFEIT_WIN, Result.FULL_BYE, Result.HALF_BYE


def match_of(round: int) -> int:
    """The match to which a round of the file belongs."""
    return (round + 1) // GAMES


def match_view(event: Tournament) -> Tournament:
    """The event with one cell for each match. Raises InvalidInputError if a match is unclear.

    A cell has the colour of game 1, the points of both games, and in `secondary` the number of
    games that were really played.
    """
    if not Declaration.of(event).double_swiss:
        event = replace(event, scoring=per_game(event.scoring))
    matches = [_match_cells(event, match) for match in range(1, _last_entry(event) + 1)]
    return replace(
        event,
        players=tuple(
            _with_matches(player, [cells[player.number] for cells in matches])
            for player in event.players
        ),
        total_rounds=event.total_rounds and match_of(event.total_rounds),
        round_dates=event.round_dates[::GAMES],
        scoring=_of_two_games(event.scoring),
        accelerations=tuple(
            replace(s, first_round=match_of(s.first_round), last_round=match_of(s.last_round))
            for s in event.accelerations
        ),
        forbidden=tuple(
            replace(
                group,
                first_round=match_of(group.first_round),
                last_round=group.last_round and match_of(group.last_round),
            )
            for group in event.forbidden
        ),
        adjustments=tuple(
            replace(item, round=match_of(item.round))
            for item in event.adjustments
            if not item.result
        ),
        corrections=corrected_matches(event, _match_cells, GAMES),
        # What these records say is now in the cells.
        code="",
        description=Declaration.of(event).acceleration_words,
        requested_byes=(),
    )


def irregularities(event: Tournament) -> Iterator[Finding]:
    """Warnings of matches that are recorded otherwise than the rules allow."""
    if event.total_rounds and event.total_rounds % GAMES:
        yield Finding(
            "odd-game-count",
            Severity.WARNING,
            f"a Double-Swiss counts its games as rounds, and {event.total_rounds} is odd; "
            f"taken as {match_of(event.total_rounds)} matches",
            "Write twice the number of matches in record 142.",
            event.file,
        )
    for match in range(1, _last_entry(event) + 1):
        is_past = GAMES * match <= event.rounds_paired
        for player, first, second in zip(event.players, *_columns(event, match)):
            if fault := _irregularity(player.number, first, second, is_past):
                finding = Finding(
                    "irregular-match",
                    Severity.WARNING,
                    f"in round {match} player {player.number} {fault}",
                    f"Correct rounds {2 * match - 1} and {2 * match} of the file.",
                    round=match,
                    players=(player.number,),
                )
                yield event.locate(finding)


def _irregularity(number: int, first: Cell, second: Cell, is_past: bool) -> str:
    if first.opponent and second.opponent:
        white_twice = first.colour is WHITE and second.colour is WHITE
        return "has White in both games" if white_twice else ""
    if first.opponent or second.opponent:
        is_told_once = number < (first.opponent or second.opponent)
        return "has an opponent in only one game" if is_past and is_told_once else ""
    if _bye(first) is not _bye(second):
        return "has a bye for only one game, and it is taken to leave out the match"
    return ""


def _last_entry(event: Tournament) -> int:
    """The last match for which anything is entered; a bye may be entered well ahead."""
    rounds = (len(player.cells) for player in event.players)
    return match_of(max([0, *rounds, *(bye.round for bye in event.requested_byes)]))


def _columns(event: Tournament, match: int) -> tuple[list[Cell], list[Cell]]:
    return event.column(GAMES * match - 1), event.column(GAMES * match)


def _match_cells(event: Tournament, match: int) -> dict[int, Cell]:
    games = dict(zip(event.by_number, zip(*_columns(event, match))))
    worth = event.scoring.points
    points = {number: worth(first) + worth(second) for number, (first, second) in games.items()}
    is_recorded = GAMES * match <= event.rounds_paired
    cells = {}
    for number, (first, second) in games.items():
        if first.opponent and second.opponent not in (0, first.opponent):
            raise _two_opponents(event, match, number, first.opponent, second.opponent)
        opponent = first.opponent or second.opponent
        if not opponent:
            cells[number] = _without_opponent(first, second, points[number])
            continue
        colour = first.colour or (second.colour and second.colour.opposite)
        if first.pending or second.pending or not is_recorded:
            cells[number] = Cell(opponent, colour, Result.BLANK)
        else:
            result = _result(games[number], games[opponent], points[number] - points[opponent])
            cells[number] = Cell(
                opponent, colour, result, points[number], first.played + second.played
            )
    return cells


def _result(own: tuple[Cell, Cell], theirs: tuple[Cell, Cell], lead: Points) -> Result:
    """The preface: a match is forfeited only if a player forfeits both games."""
    if _forfeits_both(own):
        return Result.FORFEIT_LOSS
    if _forfeits_both(theirs):
        return Result.FORFEIT_WIN
    if any(game.result is Result.ADJOURNED for game in own):
        return Result.ADJOURNED
    if lead:
        return Result.WIN if lead > 0 else Result.LOSS
    return Result.DRAW


def _forfeits_both(games: tuple[Cell, Cell]) -> bool:
    return all(game.result is Result.FORFEIT_LOSS or not game.opponent for game in games)


def _without_opponent(first: Cell, second: Cell, points: Points) -> Cell:
    if first == EMPTY and second == EMPTY:
        return EMPTY
    kinds = first.result, second.result
    return Cell(0, None, next((bye for bye in _BYES if bye in kinds), Result.ZERO_BYE), points)


def _bye(cell: Cell) -> Result:
    return Result.ZERO_BYE if cell.result is Result.BLANK else cell.result


def _with_matches(player: Player, cells: list[Cell]) -> Player:
    while cells and cells[-1] == EMPTY:
        cells.pop()
    return replace(player, cells=tuple(cells))


def _of_two_games(scoring: Scoring) -> Scoring:
    each = scoring.win, scoring.draw, scoring.loss, scoring.zero_bye, scoring.pairing_bye
    return Scoring.of(*(GAMES * points for points in each))


def _two_opponents(
    event: Tournament, match: int, number: int, first: int, second: int
) -> InvalidInputError:
    finding = Finding(
        "double-match",
        Severity.ERROR,
        f"rounds {2 * match - 1} and {2 * match} of the file are one match, and player {number} "
        f"meets both player {first} and player {second} in them",
        "Correct the games, or name another system.",
        event.file,
        round=match,
        players=(number,),
    )
    return InvalidInputError([event.locate(finding)])
