"""What an event does to FIDE ratings."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from trfkit.model.errors import UsageError
from trfkit.model.finding import Finding
from trfkit.model.tournament import Tournament
from trfkit.ratings.changes import Ratings, ratings
from trfkit.ratings.k_factor import LARGEST_PRODUCT, Listed
from trfkit.ratings.rules import PACES as PACES
from trfkit.ratings.rules import Pace, rules_of, warning
from trfkit.text import first_few, plural

if TYPE_CHECKING:
    from trfkit.event.players import Chooser
    from trfkit.sheets.rating_list import RatingList


def ratings_of(
    event: Tournament,
    *,
    rating_list: str | os.PathLike[str] | bytes | RatingList | None = None,
    k: int | None = None,
    k_by_player: Mapping[int | str, int] | None = None,
    rating_type: str | None = None,
    player: int | str | None = None,
    choose: Chooser | None = None,
) -> Ratings:
    """Each player's rated games, expected score, change and performance, or first rating.

    K is that of `k_by_player`, else `k`, else that of FIDE's `rating_list`, else an estimate.
    `rating_type` is `standard`, `rapid` or `blitz`, in place of the event's time control.
    With a `player`, by number or name, the result is that player's alone, game by game.
    """
    from trfkit.event.players import find_player

    given = {} if k is None else dict.fromkeys(event.by_number, k)
    for name, factor in (k_by_player or {}).items():
        given[find_player(event, name, choose).number] = factor
    for factor in set(given.values()):
        if not isinstance(factor, int) or not 1 <= factor <= LARGEST_PRODUCT:
            raise UsageError(f"K cannot be {factor}", "Give a whole number, such as 20.")
    only = None if player is None else find_player(event, player, choose).number
    listed, doubts = _from_list(event, rating_list, rules_of(event, rating_type).pace)
    result = ratings(event, listed, given, rating_type)
    result = replace(result, findings=(*doubts, *result.findings))
    if only is None:
        return result
    players = tuple(each for each in result.players if each.player.number == only)
    return replace(result, players=players, in_detail=True)


def _from_list(
    event: Tournament, source: str | os.PathLike[str] | bytes | RatingList | None, pace: Pace
) -> tuple[dict[int, Listed], tuple[Finding, ...]]:
    """What the list says of each player who is in it. One of another speed gives only the age."""
    if source is None:
        return {}, ()
    from trfkit.sheets.rating_list import RatingList, RatingType, search

    ids = {player.number: player.fide_id.lstrip("0") for player in event.players}
    found = source if isinstance(source, RatingList) else search(source, ids.values())
    speed, listed = RatingType(pace), {}
    doubts = found.doubts(speed)
    for player in event.players:
        if entry := found.by_id.get(ids[player.number]):
            rating, k = (player.rating, 0) if doubts else (entry.rating(speed), entry.k[speed])
            listed[player.number] = Listed(rating, k, entry.birth_year)
    return listed, (*doubts, *_unmatched(event, found))


def _unmatched(event: Tournament, found: RatingList) -> Iterator[Finding]:
    """Those whose K the list cannot give, or gives under somebody else's name."""
    from trfkit.linter.listed import same_name

    missing, misnamed = [], []
    for player in event.players:
        entry = found.by_id.get(player.fide_id.lstrip("0"))
        if entry and not same_name(player.name, entry.name):
            misnamed.append(player.number)
        elif not entry and player.rating:
            missing.append(player.number)
    for rule, numbers, what in (
        ("not-listed", missing, "not found in the list by FIDE ID"),
        ("listed-under-other-name", misnamed, "the list has another name for the FIDE ID"),
    ):
        if numbers:
            message = f"{what}: {plural(len(numbers), 'player')} {first_few(numbers)}"
            remedy = "Check the IDs and the list: K may be wrong."
            yield replace(warning(event, rule, message, remedy), players=tuple(numbers))
