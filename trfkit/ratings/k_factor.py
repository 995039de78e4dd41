"""K, the development coefficient (B.02 art. 8.3.3). A TRF does not give it."""

from typing import Literal, NamedTuple

from trfkit.model.dates import year_of
from trfkit.model.player import Player
from trfkit.model.tournament import Tournament
from trfkit.ratings.rules import Rules

LARGEST_PRODUCT = 700  # of K and the games of a rating period
_LAST_JUNIOR_AGE = 18


class Listed(NamedTuple):
    """What FIDE's list says of a player, for the event's kind of play. 0 is not given."""

    rating: int = 0
    k: int = 0
    birth_year: int = 0


class K(NamedTuple):
    """`uncut` is the value before the limit for many games."""

    value: int
    origin: Literal["given", "list", "estimated"]
    uncut: int


def k_factor(
    event: Tournament,
    player: Player,
    rating: int,
    games: int,
    rules: Rules,
    given: int | None,
    listed: Listed | None,
) -> K:
    """The one given, else that of the list, else an estimate; cut if there are many games."""
    most = LARGEST_PRODUCT // max(games, 1)
    if given:
        return K(min(given, most), "given", given)
    if listed and listed.k:
        return K(min(listed.k, most), "list", listed.k)
    born = year_of(player.birth_date) or (listed.birth_year if listed else 0)
    year = year_of(event.start_date) or year_of(event.end_date)
    k = _estimate(player, rating, year - born if year and born else None, rules)
    return K(min(k, most), "estimated", k)


def _estimate(player: Player, rating: int, age: int | None, rules: Rules) -> int:
    """Wrong for one who has under 30 games, or who was once rated higher and is no IM or GM."""
    once_2400 = rules.pace == "standard" and player.title.upper() in ("GM", "IM")
    if rating >= 2400 or once_2400:
        return 10
    is_junior = age is not None and 0 <= age <= _LAST_JUNIOR_AGE
    return 40 if is_junior and rating < 2300 else 20
