"""A paired round: for the wall, for an engine's caller, and as JSON."""

from typing import NotRequired, TypedDict

from trfkit.model.points import as_number, format_points
from trfkit.model.result import Result
from trfkit.pairing.position import Card
from trfkit.pairing.rounds import PairedRound
from trfkit.reports.data import FindingJson, findings_json
from trfkit.reports.matches import MatchGameJson, games_json, match_list, match_sheets
from trfkit.reports.pairs import pairs_text
from trfkit.reports.terminal import table, wrap

_AWAY = {Result.FULL_BYE: "full-point bye", Result.HALF_BYE: "half-point bye"}


class PairedBoardJson(TypedDict):
    """`black` is null for the bye. In a team event the sides are teams, and there are `games`."""

    board: int
    white: int
    black: int | None
    white_name: str
    black_name: str | None
    white_points: float
    black_points: float | None
    games: NotRequired[list[MatchGameJson]]


class PairedRoundJson(TypedDict):
    """The boards of a round in order, and what was assumed in pairing it."""

    file: str
    system: str
    round: int
    boards: list[PairedBoardJson]
    findings: list[FindingJson]


def as_pairs(paired: PairedRound) -> str:
    """The round as an engine answers it."""
    return pairs_text(paired.boards)


def round_heading(paired: PairedRound) -> str:
    """The event, the round and the system."""
    position = paired.position
    total = f" of {position.total_rounds}" if position.total_rounds else ""
    accelerated = ", accelerated" if any(c.score != c.points for c in position.cards) else ""
    name = f"{paired.event.name}: round" if paired.event.name else "Round"
    return wrap(f"{name} {position.round}{total} ({paired.system.name}{accelerated})")


def as_table(paired: PairedRound) -> str:
    """The boards, and below them who is not paired. Matches are followed by their sheets."""
    teams = paired.system.teams
    parts = [round_heading(paired), match_list(paired) if teams else _board_list(paired)]
    if paired.system.games_per_round > 1:
        parts.append("These are the colours of game 1. In game 2 they are reversed.")
    if away := not_paired(paired):
        parts.append(wrap(f"Not paired: {'; '.join(away)}.", hanging="  "))
    if teams:
        parts += match_sheets(paired)
    return "\n\n".join(parts)


def _board_list(paired: PairedRound) -> str:
    cards = paired.position.by_number
    alone = "bye" if paired.system.bye_result is Result.PAIRING_BYE else "rests"
    rows = [
        (place, *_side(cards[white]), *_side(cards[black]))
        if black
        else ("", *_side(cards[white]), "", f"({alone})", "", "")
        for place, (white, black) in enumerate(paired.boards, paired.event.first_board)
    ]
    header = "Bd", "No", "White", "Rtg", "Pts", "No", "Black", "Rtg", "Pts"
    return table(header, rows, ">><>>><>>")


def as_json(paired: PairedRound) -> PairedRoundJson:
    """The boards with names and points."""
    cards = paired.position.by_number
    document: PairedRoundJson = {
        "file": paired.event.file,
        "system": paired.system.name,
        "round": paired.round,
        "boards": [
            {
                "board": place,
                "white": white,
                "black": black or None,
                "white_name": cards[white].name,
                "black_name": cards[black].name if black else None,
                "white_points": as_number(cards[white].points),
                "black_points": as_number(cards[black].points) if black else None,
            }
            for place, (white, black) in enumerate(paired.boards, paired.event.first_board)
        ],
        "findings": findings_json(paired.findings),
    }
    if paired.system.teams:
        for match, games in zip(document["boards"], games_json(paired)):
            match["games"] = games
    return document


def _side(card: Card) -> tuple[object, ...]:
    return card.number, card.name, card.rating or "", format_points(card.points)


def not_paired(paired: PairedRound) -> list[str]:
    """Those who are not on any board, each with the reason."""
    seated = {number for board in paired.boards for number in board}
    view = paired.system.entrants(paired.event)
    return [
        f"{player.number} {player.name} "
        f"({'bye' if cell.paired else _AWAY.get(cell.result, 'absent')})"
        for player, cell in zip(view.players, view.column(paired.round))
        if player.number not in seated
    ]
