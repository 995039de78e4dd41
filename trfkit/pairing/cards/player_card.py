"""The player card: a row of the pairing table from which an arbiter pairs by hand."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from trfkit.model.errors import InvalidInputError
from trfkit.model.points import POINT, Points, format_points
from trfkit.model.result import BLACK, WHITE, Colour, Result
from trfkit.pairing.colours import Strength, preference_of
from trfkit.pairing.seeding import seeding_key

Number: TypeAlias = int | float | Decimal | Fraction


class Float(StrEnum):
    """C.04.3 art. 1.4: the higher score of a pair floats down, and the lower up."""

    UP = "up"
    DOWN = "down"


class PastRound(NamedTuple):
    """One round on a card. `unplayed` is the bye, absence or forfeit, and None for a game.

    `opponent` is a pairing number, or 0. Only a game that was played has a colour.
    """

    opponent: int
    colour: Colour | None = None
    floated: Float | None = None
    unplayed: Result | None = None


@dataclass(frozen=True)
class PlayerCard:
    """What pairing needs to know of a player before a round. It holds no results.

    `number` is the pairing number, and `id` is whatever identified the player before numbering;
    on the cards of a tournament that is the FIDE ID. `score` is the points so far, without the
    `virtual_points` of an acceleration. `current_float` is known once the round is paired.
    """

    name: str = ""
    rating: int = 0
    title: str = ""
    team: str = ""
    _: KW_ONLY
    id: int | str | None = None
    number: int = 0
    score: Decimal = Decimal("0.0")
    virtual_points: Decimal = Decimal("0.0")
    rounds: tuple[PastRound, ...] = ()
    present: bool = True
    current_float: Float | None = None

    @classmethod
    def from_row(
        cls,
        number: int,
        name: str = "",
        rating: int = 0,
        title: str = "",
        team: str = "",
        *,
        opponents: str | Sequence[int | str | None],
        colours: Iterable[str | None],
        floats: Iterable[str | None] = (),
        score: Number,
        id: int | str | None = None,
        present: bool = True,
    ) -> "PlayerCard":
        """A card from a row of a pairing table, as `trfkit cards --format csv` has it.

        `opponents` has an entry for each round: a number; `U` or 0 for the pairing-allocated bye;
        `F`, `H` or `Z` (or None) for a requested one; `7+` or `7-` for a forfeit won or lost.
        `colours` (`W`, `B`, `.`) may leave out the unplayed rounds. `floats` (`^`, `v`, `.`) may
        hold just the last rounds.
        """
        try:
            rounds = _past_rounds(opponents, colours, floats)
            points = as_decimal(exact_points(score))
        except ValueError as error:
            raise InvalidInputError(f"the row of player {number}: {error}") from None
        return cls(
            name, rating, title, team,
            id=id, number=number, score=points, rounds=rounds, present=present,
        )  # fmt: skip

    @property
    def opponents(self) -> tuple[int, ...]:
        """The opponent in each past round, forfeits included; 0 where there was none."""
        return tuple(past.opponent for past in self.rounds)

    @property
    def colours(self) -> tuple[Colour | None, ...]:
        """The colour in each past round; None where no game was played."""
        return tuple(past.colour for past in self.rounds)

    @property
    def floats(self) -> tuple[Float | None, ...]:
        """The float in each past round."""
        return tuple(past.floated for past in self.rounds)

    @property
    def played_colours(self) -> str:
        """The colours of the played games, such as `wbw`."""
        return "".join(filter(None, self.colours))

    @property
    def preference(self) -> Colour | None:
        """The colour that the player wants now (C.04.3 art. 1.7); None before any game."""
        return preference_of(self.played_colours).colour

    @property
    def strength(self) -> Strength:
        """How much that colour is wanted."""
        return preference_of(self.played_colours).strength


def assign_numbers(cards: Iterable[PlayerCard]) -> list[PlayerCard]:
    """The cards in order, numbered by rating, then title, then name (C.04.2 art. 2.2).

    A card without an `id` keeps its old number there, or else its place in the given list.
    Past opponents are renumbered too, and a late entry is marked absent from the past rounds.
    """
    given = list(cards)
    ordered = sorted(
        enumerate(given, 1),
        key=lambda item: seeding_key(item[1].rating, item[1].title, item[1].name),
    )
    new = {card.number: place for place, (_, card) in enumerate(ordered, 1) if card.number}
    missed = (PastRound(0, unplayed=Result.ZERO_BYE),) * max(
        (len(card.rounds) for card in given), default=0
    )
    return [
        replace(
            card,
            id=(card.number or place) if card.id is None else card.id,
            number=number,
            rounds=tuple(_renumbered(card, past, new) for past in card.rounds) or missed,
        )
        for number, (place, card) in enumerate(ordered, 1)
    ]


def _renumbered(card: PlayerCard, past: PastRound, new: dict[int, int]) -> PastRound:
    if past.opponent and past.opponent not in new:
        raise InvalidInputError(
            f"player {card.number} met player {past.opponent}, who has no card",
            "Keep the card of a player who has left, with present=False.",
        )
    return past._replace(opponent=new.get(past.opponent, 0))


def as_decimal(points: Points) -> Decimal:
    """Hundredths as a number that is exact, prints as `2.5` and equals 2.5."""
    return Decimal(format_points(points))


def exact_points(value: Number) -> Points:
    """A number of points in hundredths. A float may carry the error of its own additions."""
    try:
        hundredths = Fraction(value) * POINT
    except (ValueError, OverflowError, TypeError):
        raise ValueError(f"{value!r} is not a number of points") from None
    if abs(hundredths - round(hundredths)) > Fraction(1, 10_000):
        raise ValueError(f"{value} is finer than a hundredth of a point")
    return round(hundredths)


_NOTHING = dict.fromkeys(("-", ".", "none", ""))
_COLOURS = {"w": WHITE, "white": WHITE, "b": BLACK, "black": BLACK, **_NOTHING}
_FLOATS = {
    **dict.fromkeys(("^", "u", "up"), Float.UP),
    **dict.fromkeys(("v", "d", "down"), Float.DOWN),
    **_NOTHING,
}


def _past_rounds(
    opponents: str | Sequence[int | str | None],
    colours: Iterable[str | None],
    floats: Iterable[str | None],
) -> tuple[PastRound, ...]:
    entries = opponents.replace(",", " ").split() if isinstance(opponents, str) else opponents
    rounds = [_past_round(entry) for entry in entries]
    played = [
        _COLOURS[word] for word in _words(colours, _COLOURS, "colour") if word not in _NOTHING
    ]
    games = sum(past.unplayed is None for past in rounds)
    if len(played) != games:
        raise ValueError(f"the opponents show {games} played games, and the colours {len(played)}")
    floated = [_FLOATS[word] for word in _words(floats, _FLOATS, "float")]
    if len(floated) > len(rounds):
        raise ValueError(f"there are {len(floated)} floats for {len(rounds)} rounds")
    return tuple(
        past._replace(colour=None if past.unplayed else played.pop(0), floated=direction)
        for past, direction in zip(rounds, [None] * (len(rounds) - len(floated)) + floated)
    )


def _past_round(entry: int | str | None) -> PastRound:
    text = "Z" if entry is None else str(entry).strip().upper()
    if text in ("0", "U", "F", "H", "Z", "+", "-"):
        return PastRound(0, unplayed=Result(text.replace("0", "U")))
    game = re.fullmatch(r"([1-9][0-9]{0,3})([+-]?)", text)
    if not game:
        raise ValueError(f"{entry!r} is not an opponent, a forfeit or one of U F H Z")
    return PastRound(int(game[1]), unplayed=Result(game[2]) if game[2] else None)


def _words(entries: Iterable[str | None], known: Iterable[str], noun: str) -> list[str]:
    """A string is read letter by letter."""
    if isinstance(entries, str):
        entries = re.sub(r"[\s,]", "", entries)
    words = [str(entry).lower() for entry in entries]
    for word in words:
        if word not in known:
            raise ValueError(f"{word!r} is not a {noun}")
    return words
