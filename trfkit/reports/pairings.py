"""A recorded round: by board and by name, as text, a page, a sheet to fill in, JSON and PGN."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias, TypedDict, cast

from trfkit.event.games import Game, RoundSheet
from trfkit.event.outcomes import OPEN
from trfkit.model.dates import parse_date
from trfkit.model.player import Player
from trfkit.model.points import format_points
from trfkit.model.result import DRAWS, WINS, Cell, Result
from trfkit.model.tournament import Tournament
from trfkit.pairing.rounds import PairedRound
from trfkit.reports import boards
from trfkit.reports.boards import PairedBoardJson, round_heading
from trfkit.reports.data import FindingJson, csv_text
from trfkit.reports.terminal import safe, table, wrap
from trfkit.text import rounds, words_of

BYE_WORDS = {
    Result.PAIRING_BYE: "bye",
    Result.FULL_BYE: "full-point bye",
    Result.HALF_BYE: "half-point bye",
    Result.ZERO_BYE: "zero-point bye",
}


ByeLetter: TypeAlias = Literal["H", "Z", "F", "U"]


class RecordedBoardJson(PairedBoardJson):
    """`black` is null for the bye.

    `result` has White's score first, such as 1-0, 1/2-1/2, +/- or adjourned. It is null for a game
    in progress and for the bye.
    """

    result: str | None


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


def byes_in_words(byes: Mapping[int, Result]) -> str:
    """`half-point bye in rounds 2 and 3`."""
    return "; ".join(
        f"{BYE_WORDS[kind]} in {rounds([round for round in byes if byes[round] is kind])}"
        for kind in dict.fromkeys(byes.values())
    )


def games_table(games: Sequence[Game]) -> str:
    """Games with their results."""
    rows = [(game.board, game.white.name, _result(game), game.black.name) for game in games]
    return table(("Bd", "White", "Result", "Black"), rows, "><<<")


def as_table(sheet: RoundSheet, by_name: bool = False) -> str:
    """By board, or with a line for each player in alphabetical order."""
    return (_by_name_text if by_name else _by_board_text)(sheet.paired, sheet.games)


def as_csv(sheet: RoundSheet, by_name: bool = False) -> str:
    """By board, its column `result` can be filled in and read back."""
    if by_name:
        header = "no", "name", "points", "board", "colour", "opponent"
        return csv_text(header, _seats(sheet.paired, sheet.games))
    return _by_board_csv(sheet.games)


def _by_board_text(paired: PairedRound, games: Sequence[Game]) -> str:
    """The pairing as it was published or, once there are results, with those."""
    if all(game.outcome == OPEN for game in games):
        return boards.as_table(paired)
    idle = "; ".join(f"{s.number} {s.name} ({s.opponent})" for s in _without_game(paired))
    below = [wrap(f"No game: {idle}.", hanging="  ")] if idle else []
    return "\n\n".join([round_heading(paired), games_table(games), *below])


def _by_name_text(paired: PairedRound, games: Sequence[Game]) -> str:
    """A list in which a player finds their board."""
    rows = [
        (s.name, s.number, s.points, s.board, s.colour, s.opponent) for s in _seats(paired, games)
    ]
    header = "Name", "No", "Pts", "Bd", "Colour", "Opponent"
    return f"{round_heading(paired)}\n\n{table(header, rows, '<>>><<')}"


def _by_board_csv(games: Sequence[Game]) -> str:
    header = "round", "board", "white_no", "white", "result", "black_no", "black"
    rows = [
        (g.round, g.board, g.white.number, g.white.name, _result(g), g.black.number, g.black.name)
        for g in games
    ]
    return csv_text(header, rows)


def as_html(sheet: RoundSheet, by_name: bool = False) -> str:
    """A page to print. By board, it has room for writing in the results."""
    from trfkit.reports.html import page

    paired, games = sheet.paired, sheet.games
    event, position = paired.event, paired.position
    return page(
        "pairings.html",
        f"{event.name}: round {paired.round}" if event.name else f"Round {paired.round}",
        system=paired.system.name,
        day=_day(event, paired.round),
        seats=_seats(paired, games) if by_name else [],
        games=[(game, _result(game).replace("1/2", "½")) for game in games],
        idle=_without_game(paired),
        points={card.number: card.points for card in position.cards},
    )


def as_json(sheet: RoundSheet) -> RoundSheetJson:
    """Always by board."""
    paired = sheet.paired
    printed = boards.as_json(paired)
    results = {game.board: _result(game) or None for game in sheet.games}
    seated = {number for board in paired.boards for number in board}
    return {
        "file": printed["file"],
        "system": printed["system"],
        "round": printed["round"],
        "boards": [{**each, "result": results.get(each["board"])} for each in printed["boards"]],
        "findings": printed["findings"],
        "not_paired": [
            {"no": player.number, "name": player.name, "bye": cast(ByeLetter, _bye(cell).value)}
            for player, cell in zip(paired.event.players, paired.event.column(paired.round))
            if player.number not in seated
        ],
    }


def as_pgn(sheet: RoundSheet) -> str:
    """A game without moves for each board, for a broadcast or for entering the scoresheets."""
    return "".join(_pgn_game(sheet.paired.event, game) for game in sheet.games)


def _pgn_game(event: Tournament, game: Game) -> str:
    result = _pgn_result(game)
    tags = {
        "Event": event.name or "?",
        "Site": " ".join(filter(None, (event.city, event.federation))) or "?",
        "Date": _day(event, game.round).replace("-", ".") or "????.??.??",
        "Round": f"{game.round}.{game.board}",
        "White": game.white.name or "?",
        "Black": game.black.name or "?",
        "Result": result,
        "Board": str(game.board),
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


def _day(event: Tournament, round: int) -> str:
    one_day = event.start_date if event.start_date == event.end_date else ""
    text = event.round_dates[round - 1] if round <= len(event.round_dates) else one_day
    return str(parse_date(text, year_first=True) or "")


def _bye(cell: Cell) -> Result:
    return cell.result if cell.result in BYE_WORDS else Result.ZERO_BYE


def _seats(paired: PairedRound, games: Sequence[Game]) -> list[Seat]:
    seats = _without_game(paired)
    for game in games:
        for own, other, colour in (
            (game.white, game.black, "White"),
            (game.black, game.white, "Black"),
        ):
            seats.append(
                Seat(own.number, own.name, _points(paired, own), game.board, colour, other.name)
            )
    return sorted(seats, key=lambda seat: (words_of(seat.name), seat.number))


def _without_game(paired: PairedRound) -> list[Seat]:
    resting = paired.system.bye_result is Result.ZERO_BYE
    words = BYE_WORDS | {Result.ZERO_BYE: "rests" if resting else "absent"}
    return [
        Seat(player.number, player.name, _points(paired, player), "", "", words[_bye(cell)])
        for player, cell in zip(paired.event.players, paired.event.column(paired.round))
        if not cell.opponent
    ]


def _points(paired: PairedRound, player: Player) -> str:
    return format_points(paired.position.by_number[player.number].points)
