"""A round robin's schedule, without an event."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from trfkit.model.errors import UsageError
from trfkit.model.finding import Finding, Severity
from trfkit.model.player import Player
from trfkit.model.result import Board
from trfkit.model.tournament import Tournament
from trfkit.pairing.round_robin.schedule import Schedule, make_schedule, numbered_seats, round_robin
from trfkit.pairing.seeding import seeding_key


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
) -> Schedule:
    """A schedule to render, for so many players or for these, by default with every round.

    Players take their seats in the order given. For quads, those without numbers go by rating.
    """
    chosen = round_robin(system, options or {})
    if isinstance(players, int):
        return make_schedule(chosen, numbered_seats(players), rounds)
    order, findings = _by_rating(players) if chosen.numbering == "rating" else (players, ())
    seats = [replace(player, number=seat) for seat, player in enumerate(order, 1)]
    return replace(make_schedule(chosen, seats, rounds), findings=findings)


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


def _by_rating(players: Sequence[Player]) -> tuple[Sequence[Player], tuple[Finding, ...]]:
    if not any(player.rating for player in players):
        message = "the list has no ratings, so the quads follow its order"
        return players, (Finding("no-ratings", Severity.WARNING, message),)
    if players[0].number:
        return players, ()
    return sorted(players, key=lambda each: seeding_key(each.rating, each.title, each.name)), ()
