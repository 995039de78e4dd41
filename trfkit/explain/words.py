"""The small words of every explanation: names, lists, counts and scores."""

from collections.abc import Iterable

from trfkit.model.points import POINT, Points, short_points
from trfkit.pairing.position import Card
from trfkit.text import listed

LONGEST_LIST = 6


def called(number: int, name: str) -> str:
    """`Aho (3)` for `Aho, Anna`: a list of names must be readable. The number tells kin apart."""
    surname = name.partition(",")[0].strip() or name
    return f"{surname} ({number})" if surname else f"number {number}"


def in_full(card: Card) -> str:
    """`Aho, Anna (3)`."""
    return f"{card.name} ({card.number})" if card.name else who(card)


def who(card: Card) -> str:
    """A card's holder, by name and number."""
    return called(card.number, card.name)


def names(cards: Iterable[Card], most: int = LONGEST_LIST) -> str:
    """The players by name; of a long list, the first few and a count."""
    everyone = [who(card) for card in cards]
    if len(everyone) > most:
        everyone[most - 1 :] = [f"{len(everyone) - most + 1} others"]
    return listed(everyone) or "nobody"


def numbers(cards: Iterable[Card]) -> tuple[int, ...]:
    """The starting numbers, each once, for a finding's `players`."""
    return tuple(dict.fromkeys(card.number for card in cards))


def points(value: Points) -> str:
    """`1 point`, `2.5 points`."""
    return "1 point" if value == POINT else f"{short_points(value)} points"


def score_of(card: Card) -> str:
    """The score by which an entrant is paired, with its virtual part if it has one."""
    if card.score == card.points:
        return points(card.score)
    real, virtual = short_points(card.points), short_points(card.score - card.points)
    return f"{points(card.score)} for the pairing ({real} real, {virtual} virtual)"
