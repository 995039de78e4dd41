"""A recorded round: by board and by name, as text, a page, a sheet to fill in, JSON and PGN."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, NotRequired, TypeAlias, TypedDict, cast

from trfkit.event.games import Game, RoundSheet, is_postponed
from trfkit.event.outcomes import OPEN, POSTPONED
from trfkit.model.dates import parse_date
from trfkit.model.player import Player
from trfkit.model.points import Points, format_points
from trfkit.model.result import DRAWS, WINS, Cell, Result
from trfkit.model.tournament import Tournament
from trfkit.pairing.rounds import PairedRound
from trfkit.reports import boards
from trfkit.reports.boards import PairedBoardJson, round_heading
from trfkit.reports.data import FindingJson, csv_text
from trfkit.reports.event_matches import Match, has_matches, matches_of
from trfkit.reports.terminal import safe, table, wrap
from trfkit.text import rounds, words_of

BYE_WORDS = {
    Result.PAIRING_BYE: "bye",
    Result.FULL_BYE: "full-point bye",
    Result.HALF_BYE: "half-point bye",
    Result.ZERO_BYE: "zero-point bye",
}


ByeLetter: TypeAlias = Literal["H", "Z", "F", "U"]


class MatchResultJson(TypedDict):
    """A game of a match: a team's `board`, or game 1 or 2. The players are starting numbers."""

    board: int
    white: int
    black: int
    result: str | None


class RecordedBoardJson(PairedBoardJson):
    """`black` is null for the bye.

    `result` has White's score first, such as 1-0, 1/2-1/2, +/- or adjourned. It is null for a game
    in progress and for the bye. For a match it is the game points, such as 2.5-1.5, and `results`
    has each game that has two players.
    """

    result: str | None
    results: NotRequired[list[MatchResultJson]]


class NotPairedJson(TypedDict):
    """`bye` is the TRF's letter for a half-, zero- or full-point bye, or the pairing-allocated."""

    no: int
    name: str
    bye: ByeLetter


class RoundSheetJson(TypedDict):
    """What `trfkit pair` prints, with each board's result, and with those who were not paired."""

    file: str
    system: str
    round: int
    boards: list[RecordedBoardJson]
    findings: list[FindingJson]
    not_paired: list[NotPairedJson]


class Seat(NamedTuple):
    """Where one player sits. Without a game, `opponent` says why."""

    number: int
    name: str
    points: str
    board: int | str
    colour: str
    opponent: str


class Wall(NamedTuple):
    """A round for the macro `pairings` of a page. `points` and `idle` are of its entrants."""

    day: str
    teams: bool
    points: Mapping[int, Points]
    games: list[tuple[Game, str]]
    matches: list[Match]
    idle: list[tuple[Player, str]]


def wall_of(sheet: RoundSheet) -> Wall:
    """What a page shows of a round."""
    paired = sheet.paired
    entrants = paired.system.entrants(paired.event)
    return Wall(
        _day(paired.event, paired.system.games_per_round * paired.round),
        paired.system.teams,
        {card.number: card.points for card in paired.position.cards},
        [(game, _shown(game, paired.event).replace("1/2", "½")) for game in sheet.games],
        matches_of(sheet, entrants) if has_matches(paired) else [],
        _idle(paired, entrants),
    )


def line_ups_of(paired: PairedRound) -> Wall:
    """The matches of a team round that is not recorded yet."""
    wall = wall_of(RoundSheet(paired, ()))
    return wall._replace(matches=[match._replace(scores=None) for match in wall.matches], idle=[])


def byes_in_words(byes: Mapping[int, Result]) -> str:
    """`half-point bye in rounds 2 and 3`."""
    return "; ".join(
        f"{BYE_WORDS[kind]} in {rounds([round for round in byes if byes[round] is kind])}"
        for kind in dict.fromkeys(byes.values())
    )


def games_table(games: Sequence[Game], event: Tournament | None = None) -> str:
    """Games with their results. Their `event` tells which are postponed."""
    rows = [(game.place, game.white.name, _shown(game, event), game.black.name) for game in games]
    return table(("Bd", "White", "Result", "Black"), rows, "><<<")


def as_table(sheet: RoundSheet, by_name: bool = False) -> str:
    """By board, or with a line for each player in alphabetical order."""
    return _by_name_text(sheet) if by_name else _by_board_text(sheet)


def as_csv(sheet: RoundSheet, by_name: bool = False) -> str:
    """By board, its column `result` can be filled in and read back."""
    if by_name:
        header = "no", "name", "points", "board", "colour", "opponent"
        return csv_text(header, _seats(sheet))
    return _by_board_csv(sheet.games)


def _by_board_text(sheet: RoundSheet) -> str:
    """The pairing as it was published or, once there are results, with those."""
    event = sheet.paired.event
    if not any(_shown(game, event) for game in sheet.games):
        return boards.as_table(sheet.paired)
    wall = wall_of(sheet)
    tables = [_match_text(match) for match in wall.matches] or [games_table(sheet.games, event)]
    idle = "; ".join(f"{entrant.number} {entrant.name} ({reason})" for entrant, reason in wall.idle)
    below = [wrap(f"No game: {idle}.", hanging="  ")] if idle else []
    return "\n\n".join([round_heading(sheet.paired), *tables, *below])


def _match_text(match: Match) -> str:
    first, second = match.sides
    heading = wrap(f"Match {match.number}: {first.name} {match.result or '-'} {second.name}")
    unopposed = [
        wrap(f"Board {board}: {seat.player.name} faces an empty seat.")
        for board, seats in enumerate(match.boards, 1)
        for seat, across in (seats, seats[::-1])
        if seat.player and not across.player
    ]
    return "\n".join([heading, *([games_table(match.games)] if match.games else []), *unopposed])


def _by_name_text(sheet: RoundSheet) -> str:
    """A list in which a player finds their board."""
    rows = [(s.name, s.number, s.points, s.board, s.colour, s.opponent) for s in _seats(sheet)]
    header = "Name", "No", "Pts", "Bd", "Colour", "Opponent"
    return f"{round_heading(sheet.paired)}\n\n{table(header, rows, '<>>><<')}"


def _by_board_csv(games: Sequence[Game]) -> str:
    """A match has a column of its own, since a spreadsheet would take 2.3 for a date."""
    of_matches = any(game.match for game in games)
    place = ("match", "board") if of_matches else ("board",)
    header = "round", *place, "white_no", "white", "result", "black_no", "black"
    rows = [
        (
            game.round,
            *((game.match, game.board) if of_matches else (game.board,)),
            *(game.white.number, game.white.name, _result(game)),
            *(game.black.number, game.black.name),
        )
        for game in games
    ]
    return csv_text(header, rows)


def as_html(sheet: RoundSheet, by_name: bool = False) -> str:
    """A page to print, with room for the results. Teams' matches are cards to fill in and sign."""
    from trfkit.reports.html import page

    paired, name = sheet.paired, sheet.paired.event.name
    return page(
        "pairings.html",
        f"{name}: round {paired.round}" if name else f"Round {paired.round}",
        system=paired.system.title or paired.system.name,
        seats=_seats(sheet) if by_name else [],
        wall=wall_of(sheet),
    )


def as_json(sheet: RoundSheet) -> RoundSheetJson:
    """Always by board."""
    paired = sheet.paired
    printed, entrants = boards.as_json(paired), paired.system.entrants(paired.event)
    recorded = [cast(RecordedBoardJson, {**each, "result": None}) for each in printed["boards"]]
    if has_matches(paired):
        for entry, match in zip(recorded, matches_of(sheet, entrants)):
            entry["result"] = match.result or None
            entry["results"] = [_game_json(game) for game in match.games]
    else:
        for entry, game in zip(recorded, sheet.games):
            entry["result"] = _result(game) or None
    seated = {number for board in paired.boards for number in board}
    return {
        "file": printed["file"],
        "system": printed["system"],
        "round": printed["round"],
        "boards": recorded,
        "findings": printed["findings"],
        "not_paired": [
            {"no": entrant.number, "name": entrant.name, "bye": cast(ByeLetter, _bye(cell).value)}
            for entrant, cell in zip(entrants.players, entrants.column(paired.round))
            if entrant.number not in seated
        ],
    }


def _game_json(game: Game) -> MatchResultJson:
    white, black = game.white.number, game.black.number
    return {"board": game.board, "white": white, "black": black, "result": _result(game) or None}


def as_pgn(sheet: RoundSheet) -> str:
    """A game without moves for each board, for a broadcast or for entering the scoresheets."""
    event = sheet.paired.event
    squads = event.teams if event.is_team_event else ()
    teams = {member: team.name for team in squads for member in team.members}
    return "".join(_pgn_game(event, game, teams) for game in sheet.games)


def _pgn_game(event: Tournament, game: Game, teams: Mapping[int, str]) -> str:
    result = _pgn_result(game)
    tags = {
        "Event": event.name or "?",
        "Site": " ".join(filter(None, (event.city, event.federation))) or "?",
        "Date": _day(event, game.column).replace("-", ".") or "????.??.??",
        "Round": f"{game.round}.{game.place}",
        "White": game.white.name or "?",
        "Black": game.black.name or "?",
        "Result": result,
        "Board": str(game.board if event.is_team_event else game.match or game.board),
        "WhiteTeam": teams.get(game.white.number, ""),
        "BlackTeam": teams.get(game.black.number, ""),
        **dict(_pgn_player("White", game.white)),
        **dict(_pgn_player("Black", game.black)),
        "TimeControl": event.time_code if event.time_code[:1].isdigit() else "",
    }
    escaped = {
        tag: safe(text).replace("\\", "\\\\").replace('"', '\\"') for tag, text in tags.items()
    }
    lines = "".join(f'[{tag} "{text}"]\n' for tag, text in escaped.items() if text)
    # PGN has no forfeits, and no results that do not add up.
    comment = "" if _result(game) in ("", result) else f"{{{game.outcome}}} "
    return f"{lines}\n{comment}{result}\n\n"


def _pgn_player(side: str, player: Player) -> Iterator[tuple[str, str]]:
    yield f"{side}Title", player.title
    yield f"{side}Elo", str(player.rating or "")
    yield f"{side}FideId", player.fide_id.lstrip("0")


def _pgn_result(game: Game) -> str:
    white, black = game.outcome
    if white in DRAWS and black in DRAWS:
        return "1/2-1/2"
    winners = [result in WINS or result is Result.FORFEIT_WIN for result in game.outcome]
    return "1-0" if winners[0] else "0-1" if winners[1] else "*"


def _result(game: Game) -> str:
    return "" if game.outcome == OPEN else str(game.outcome)


def _shown(game: Game, event: Tournament | None) -> str:
    return str(POSTPONED) if event and is_postponed(event, game) else _result(game)


def _day(event: Tournament, round: int) -> str:
    one_day = event.start_date if event.start_date == event.end_date else ""
    text = event.round_dates[round - 1] if round <= len(event.round_dates) else one_day
    return str(parse_date(text, year_first=True) or "")


def _bye(cell: Cell) -> Result:
    return cell.result if cell.result in BYE_WORDS else Result.ZERO_BYE


def _seats(sheet: RoundSheet) -> list[Seat]:
    """In a Double-Swiss, those of game 1. A team's reserves have none."""
    paired = sheet.paired
    games = paired.system.games_per_round
    if paired.system.teams:
        points, idle = paired.event.points(paired.round - 1), []
    else:
        points = {card.number: card.points for card in paired.position.cards}
        idle = _idle(paired, paired.system.entrants(paired.event))

    def seat(player: Player, board: int | str, colour: str, opponent: str) -> Seat:
        score = format_points(points[player.number])
        return Seat(player.number, player.name, score, board, colour, opponent)

    seats = [seat(player, "", "", reason) for player, reason in idle]
    for game in sheet.games[::games]:
        board = game.place if paired.system.teams else game.match or game.board
        seats.append(seat(game.white, board, "White", game.black.name))
        seats.append(seat(game.black, board, "Black", game.white.name))
    return sorted(seats, key=lambda seat: (words_of(seat.name), seat.number))


def _idle(paired: PairedRound, entrants: Tournament) -> list[tuple[Player, str]]:
    """The entrants without an opponent, each with the reason."""
    resting = paired.system.bye_result is Result.ZERO_BYE
    words = BYE_WORDS | {Result.ZERO_BYE: "rests" if resting else "absent"}
    return [
        (entrant, words[_bye(cell)])
        for entrant, cell in zip(entrants.players, entrants.column(paired.round))
        if not cell.opponent
    ]
