"""A round robin's schedule, without an event."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from random import Random

from trfkit.model.errors import UsageError
from trfkit.model.finding import Finding, Severity
from trfkit.model.player import Player
from trfkit.model.result import Board
from trfkit.model.tournament import Tournament
from trfkit.pairing.round_robin.schedule import Schedule, make_schedule, numbered_seats, round_robin
from trfkit.pairing.round_robin.system import RoundRobin
from trfkit.pairing.round_robin.varma import Draw, draw
from trfkit.pairing.seeding import seeding_key

_DRAWS = "lot", "varma"
ORDERS = "list", "rating", *_DRAWS


def schedule(
    players: int,
    system: str = "berger",
    *,
    round: int | None = None,
    options: Mapping[str, object] | None = None,
) -> dict[int, list[Board]]:
    """A round robin's boards by round, or just one round's. Whoever rests has `black` 0."""
    rounds = None if round is None else range(round, round + 1)
    made = plan_schedule(players, system, rounds=rounds, options=options)
    return {number: list(boards) for number, boards in made.rounds.items()}


def plan_schedule(
    players: int | Sequence[Player],
    system: str = "berger",
    *,
    rounds: range | None = None,
    options: Mapping[str, object] | None = None,
    order: str | None = None,
    seed: int | None = None,
) -> Schedule:
    """A schedule to render, for so many players or for these, by default with every round.

    Players take their seats in the `order` of the `list`, by `rating`, by `lot`, or by the `varma`
    draw, which keeps compatriots apart in the last rounds. `seed` repeats a draw. The default is
    the list, but for quads, where players without numbers go by rating.
    """
    chosen = round_robin(system, options or {})
    if order not in (None, *ORDERS):
        raise UsageError(f"there is no order '{order}'", f"Choose one of: {', '.join(ORDERS)}.")
    if chosen.has_sides and order not in (None, "list"):
        cause = f"the order '{order}' would mix the two sides"
        raise UsageError(cause, "List one side, and then the other.")
    if order not in _DRAWS and seed is not None:
        cause = "a seed repeats a draw, and none is asked for"
        raise UsageError(cause, "Choose the order lot or varma.", setting="order")
    if isinstance(players, int):
        if order not in (None, "list"):
            raise UsageError(f"the order '{order}' needs a list of the players", setting="names")
        return make_schedule(chosen, numbered_seats(players), rounds)
    if order in _DRAWS and seed is None:
        seed = Random().randrange(10**6)
    ordered, findings = _in_order(players, chosen, order, Random(seed))
    seats = [replace(player, number=seat) for seat, player in enumerate(ordered, 1)]
    return replace(make_schedule(chosen, seats, rounds), findings=findings, seed=seed)


def seat_of(
    schedule: Schedule,
    player: str | int,
    choose: Callable[[str, Sequence[Player]], Player | None] | None = None,
) -> int:
    """The seat of the player with this number or name. `choose` is asked if a name fits several."""
    from trfkit.event.players import find_player

    seat = find_player(Tournament(tuple(schedule.players)), player, choose).number
    if seat in schedule.swiss:
        raise UsageError(f"player {seat} is in the Swiss section, which has no schedule")
    return seat


def _in_order(
    players: Sequence[Player], system: RoundRobin, order: str | None, rng: Random
) -> Draw:
    if order == "varma":
        return draw(players, system, rng)
    if order == "lot":
        return Draw(rng.sample(players, len(players)))
    if order == "list" or (order is None and system.numbering != "rating"):
        return Draw(list(players))
    if not any(player.rating for player in players):
        message = "the list has no ratings, so the numbers follow its order"
        return Draw(list(players), (Finding("no-ratings", Severity.WARNING, message),))
    if order is None and players[0].number:
        return Draw(list(players))
    return Draw(sorted(players, key=lambda each: seeding_key(each.rating, each.title, each.name)))
