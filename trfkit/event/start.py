"""A new event from its entries."""

import random
from collections.abc import Iterable, Mapping
from dataclasses import replace
from enum import StrEnum

from trfkit import __version__
from trfkit.event.settings import with_rounds, with_system
from trfkit.event.team_mates import with_teams
from trfkit.model.errors import InvalidInputError, LimitError, UsageError
from trfkit.model.limits import MAX_PLAYERS
from trfkit.model.points import STANDARD, Scoring
from trfkit.model.result import Colour
from trfkit.model.tournament import Tournament
from trfkit.pairing import registry
from trfkit.sheets.entry import Entry, require_distinct_ids, seed_of


class Order(StrEnum):
    """How starting numbers are given out."""

    RATING = "rating"  # then title, then name: C.04.2 art. 2.2
    LIST = "list"
    LOT = "lot"


def new_event(
    entries: Iterable[Entry],
    *,
    rounds: int | None = None,
    system: str = registry.DEFAULT,
    options: Mapping[str, object] | None = None,
    order: str | None = None,
    initial_colour: Colour | None = None,
    scoring: Scoring = STANDARD,
    baku: bool = False,
    start_date: str = "",
    seed: int | None = None,
) -> Tournament:
    """An event before round 1. `start_date` decides the edition of its system."""
    listed = dict(enumerate(entries, 1))
    players = [entry.numbered(number) for number, entry in listed.items()]
    if len(players) > MAX_PLAYERS:
        raise LimitError(f"{len(players):,} entries are past the limit of {MAX_PLAYERS:,}")
    if len(players) < 2:
        raise InvalidInputError("an event needs at least two entries")
    require_distinct_ids(players)
    event = Tournament(
        tuple(players),
        start_date=start_date,
        scoring=scoring,
        program=f"trfkit {__version__}",
    )
    event = with_system(event, system, options, baku)
    chosen = registry.resolve(event)
    if not chosen.round_robin and rounds is None:
        raise UsageError("the number of rounds is missing", "Give it.", setting="rounds")
    if order not in (None, *Order):
        raise UsageError(f"there is no order '{order}'", f"Choose one of: {', '.join(Order)}.")
    lots = random.Random(seed)
    order = order or chosen.numbering
    if order == Order.RATING:
        players.sort(key=seed_of)
    elif order == Order.LOT:
        lots.shuffle(players)
    event = replace(
        event,
        players=tuple(replace(player, number=number) for number, player in enumerate(players, 1)),
        tiebreaks=chosen.default_tiebreaks,
        initial_colour=initial_colour or (None if chosen.round_robin else lots.choice([*Colour])),
    )
    if chosen.keeps_team_mates_apart:
        event = with_teams(event, {no: listed[p.number].team for no, p in enumerate(players, 1)})
    return event if rounds is None else with_rounds(event, rounds)
