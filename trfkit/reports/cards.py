"""The pairing table: each player's card, in the order in which the round is paired."""

from collections.abc import Sequence
from decimal import Decimal
from enum import Enum
from typing import Any, Literal, TypedDict

from trfkit.pairing.cards.player_card import Float, PastRound, PlayerCard
from trfkit.pairing.cards.table import CardTable
from trfkit.pairing.colours import Strength
from trfkit.reports.data import FindingJson, csv_text, findings_json
from trfkit.reports.terminal import WIDTH, table, wrap

_ARROWS = {Float.UP: "^", Float.DOWN: "v", None: ""}
_EMPHASIS = {Strength.ABSOLUTE: "!!", Strength.STRONG: "!"}
_NAME_ROOM = 12
LEGEND = (
    "Pref is the colour wanted: mildly (W), strongly (W!) or absolutely (W!!). A round shows the "
    "opponent, the colour and the float (^ up, v down). 7+ and 7- are forfeits won and lost, U is "
    "the pairing-allocated bye, and F, H and Z are byes or absences worth a win, a draw or nothing."
)


class PastRoundJson(TypedDict):
    """`unplayed` is the TRF letter of a forfeit, bye or absence, and null for a played game."""

    opponent: int | None
    colour: Literal["white", "black"] | None
    float: Literal["up", "down"] | None
    unplayed: Literal["+", "-", "U", "F", "H", "Z"] | None


class CardJson(TypedDict):
    """`rating` is 0 for an unrated player."""

    no: int
    name: str
    rating: int
    title: str
    team: str
    points: float
    virtual_points: float
    present: bool
    rounds: list[PastRoundJson]
    preference: Literal["white", "black"] | None
    strength: Literal["none", "mild", "strong", "absolute"]
    current_float: Literal["up", "down"] | None


class CardTableJson(TypedDict):
    """The cards before a round, in pairing order."""

    file: str
    system: str
    round: int
    players: list[CardJson]
    findings: list[FindingJson]


def as_table(cards: CardTable) -> str:
    """Score groups are set apart by an empty line. Whoever is not paired comes last."""
    ranked = _ranked(cards)
    columns, histories = _columns(ranked), _histories(ranked)
    beside = _room_left(columns) >= max(map(len, histories))
    if beside and cards.position.round > 1:
        columns[histories[0]] = histories[1:]
    # Only a left-aligned column is ever cut, and the histories are padded already.
    align = "".join("<" if label in ("Name", "Pref", "Now") else ">" for label in columns)
    header, rule, *lines = table(list(columns), zip(*columns.values()), align).split("\n")
    body = [header, rule]
    for place, (card, line) in enumerate(zip(ranked, lines)):
        if place and _group(card) != _group(ranked[place - 1]):
            body.append("" if card.present else "\nNot paired in this round:")
        body.append(line)
        if not beside:
            body.append(wrap(histories[place + 1], " " * (rule.index(" ") + 2)))
    legend = LEGEND
    if "Now" in columns:
        legend += " Now is the float in this round."
    if not cards.system.float_rules:
        legend += f" Preferences and floats are the Dutch system's, not {cards.system.name}'s."
    return "\n\n".join([wrap(heading(cards)), "\n".join(body), wrap(legend)])


def as_csv(cards: CardTable) -> str:
    """The histories are in the notation that `PlayerCard.from_row` reads."""
    header = (
        "no", "name", "rating", "title", "team", "points", "virtual_points", "present",
        "opponents", "colours", "floats", "preference", "strength", "current_float",
    )  # fmt: skip
    rows = []
    for card in _ranked(cards):
        values = {
            **_card_json(card),
            "present": "yes" if card.present else "no",
            "opponents": " ".join(map(_opponent, card.rounds)),
            "colours": "".join((colour or ".").upper() for colour in card.colours),
            "floats": "".join(_ARROWS[floated] or "." for floated in card.floats),
        }
        rows.append([values[key] for key in header])
    return csv_text(header, rows)


def as_json(cards: CardTable) -> CardTableJson:
    """The players are in pairing order."""
    return {
        "file": cards.event.file if cards.event else "",
        "system": cards.system.name,
        "round": cards.position.round,
        "players": [_card_json(card) for card in _ranked(cards)],
        "findings": findings_json(cards.findings),
    }


def heading(cards: CardTable) -> str:
    """`Club night: pairing table for round 3 (dutch-2026)`."""
    name = cards.event.name if cards.event else ""
    title = f"{name}: pairing table" if name else "Pairing table"
    over = cards.round - 1 == cards.position.total_rounds
    when = f"after round {cards.round - 1}" if over else f"for round {cards.round}"
    return f"{title} {when} ({cards.system.name})"


def _group(card: PlayerCard) -> tuple[bool, Decimal]:
    return (False, -(card.score + card.virtual_points)) if card.present else (True, Decimal(0))


def _ranked(cards: CardTable) -> list[PlayerCard]:
    return sorted(cards.cards, key=_group)


def _columns(ranked: Sequence[PlayerCard]) -> dict[str, list[str]]:
    """The columns that have something to show."""
    columns = {
        "No": [str(card.number) for card in ranked],
        "Name": [card.name for card in ranked],
        "Rtg": [str(card.rating or "") for card in ranked],
        "Pts": [str(card.score) for card in ranked],
        "Virt": [str(card.virtual_points or "") for card in ranked],
        "Pref": [_preference(card) for card in ranked],
        "Now": [_ARROWS[card.current_float] for card in ranked],
    }
    return {label: column for label, column in columns.items() if any(column)}


def _room_left(columns: dict[str, list[str]]) -> int:
    widths = {label: max(map(len, [label, *column])) for label, column in columns.items()}
    widths["Name"] = min(widths.get("Name", 0), _NAME_ROOM)
    return WIDTH - sum(widths.values()) - 2 * len(widths)


def _histories(ranked: Sequence[PlayerCard]) -> list[str]:
    """A heading, then each player's past rounds, aligned round by round."""
    rows = [[f"R{round}" for round, _ in enumerate(ranked[0].rounds, 1)]]
    rows += ([_round_text(past) for past in card.rounds] for card in ranked)
    widths = [max(map(len, column)) for column in zip(*rows)]
    return [" ".join(map(str.ljust, row, widths)) for row in rows]


def _round_text(past: PastRound) -> str:
    return _opponent(past) + (past.colour or "").upper() + _ARROWS[past.floated]


def _opponent(past: PastRound) -> str:
    return f"{past.opponent or ''}{past.unplayed or ''}"


def _preference(card: PlayerCard) -> str:
    return (card.preference or "").upper() + _EMPHASIS.get(card.strength, "")


def _card_json(card: PlayerCard) -> CardJson:
    return {
        "no": card.number,
        "name": card.name,
        "rating": card.rating,
        "title": card.title,
        "team": card.team,
        "points": float(card.score),
        "virtual_points": float(card.virtual_points),
        "present": card.present,
        "rounds": [
            {
                "opponent": past.opponent or None,
                "colour": _word(past.colour),
                "float": _word(past.floated),
                "unplayed": _letter(past.unplayed),
            }
            for past in card.rounds
        ],
        "preference": _word(card.preference),
        "strength": _word(card.strength),
        "current_float": _word(card.current_float),
    }


def _word(member: Enum | None) -> Any:
    return None if member is None else member.name.lower()


def _letter(member: Enum | None) -> Any:
    return None if member is None else member.value
