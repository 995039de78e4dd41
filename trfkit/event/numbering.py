"""Starting numbers: the order of the list, and giving out other numbers."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import StrEnum

from trfkit.event.accelerations import following
from trfkit.event.games import boards_of, keeping_order
from trfkit.event.guards import (
    entrants,
    known_system,
    refusal,
    rounds_paired,
    system_of,
    with_findings,
)
from trfkit.event.notes import renumbered_notes
from trfkit.event.played_rounds import noting_change
from trfkit.event.players import label
from trfkit.model.errors import UsageError
from trfkit.model.finding import Finding
from trfkit.model.player import Player
from trfkit.model.result import Board
from trfkit.model.tournament import Tournament
from trfkit.pairing.seeding import seeding_key
from trfkit.text import listed

NUMBERS_FINAL_FROM_ROUND = 4  # C.04.2 art. 2.3: no correction changes them once it is paired


class Order(StrEnum):
    """How starting numbers are given out."""

    RATING = "rating"  # then title, then name: C.04.2 art. 2.2
    LIST = "list"
    LOT = "lot"
    VARMA = "varma"  # by lot, with compatriots kept apart in the last rounds: C.05 Annex 2


def seed_of(event: Tournament, player: Player) -> tuple[int, int, str]:
    """The key by which players are numbered."""
    return seeding_key(event.rating_of(player), player.title, player.name)


def is_seeded(event: Tournament) -> bool:
    """Whether the system numbers by rating, and the list is in that order."""
    system = known_system(event)
    if event.is_team_event or event.pair_by_position or not system or system.numbering != "rating":
        return False
    keys = [seed_of(event, player) for player in event.players]
    return keys == sorted(keys)


def in_order(event: Tournament, order: str, lots: random.Random) -> Tournament:
    """The event with its players, or its teams, numbered in this way."""
    if rounds_paired(event) and order in (Order.LOT, Order.VARMA):
        raise refusal(event, "lots are drawn before round 1 is paired")
    numbers, doubts = sequence_by(event, order, lots)
    return with_order(with_findings(event, doubts), numbers)


def sequence_by(
    event: Tournament, order: str, lots: random.Random
) -> tuple[list[int], tuple[Finding, ...]]:
    """The entrants' present numbers in a new order, and the doubts about that order."""
    if order not in tuple(Order):
        raise UsageError(f"there is no order '{order}'", f"Choose one of: {', '.join(Order)}.")
    field = list(entrants(event).players)
    doubts: tuple[Finding, ...] = ()
    if order == Order.RATING:
        field.sort(key=lambda entrant: seed_of(event, entrant))
    elif order == Order.LOT:
        lots.shuffle(field)
    elif order == Order.VARMA:
        from trfkit.pairing.round_robin import varma

        field, doubts = varma.draw(field, system_of(event), lots)
    return [entrant.number for entrant in field], doubts


def with_order(event: Tournament, order: Sequence[int]) -> Tournament:
    """The event in which these entrants, who are all of them, have the numbers in turn."""
    return noting_change(event, reordered(event, order), "the players were numbered again")


def reordered(event: Tournament, order: Sequence[int]) -> Tournament:
    """As `with_order`, for a caller who notes what it does to the rounds that were played."""
    field, done = entrants(event).by_number, rounds_paired(event)
    if missing := [label(field[number]) for number in field if number not in order]:
        raise UsageError(f"the order leaves out {listed(missing)}", "Give everybody, once.")
    numbers = dict(zip(order, field))
    if all(old == new for old, new in numbers.items()):
        return event
    if done >= NUMBERS_FINAL_FROM_ROUND:
        raise refusal(event, f"numbers are final once round {NUMBERS_FINAL_FROM_ROUND} is paired")
    if done and (event.is_team_event or system_of(event).round_robin):
        raise refusal(event, "the numbers of this event are final once round 1 is paired")
    if event.is_team_event:
        return renumber_teams(event, numbers)
    changed = renumber(event, numbers)
    if done:
        changed = replace(changed, accelerations=following(event.accelerations, numbers))
    for round in range(1, done + 1):
        boards = [Board(*(numbers.get(no, 0) for no in each)) for each in boards_of(event, round)]
        changed = keeping_order(changed, round, boards)
    return changed


def renumber(event: Tournament, numbers: Mapping[int, int]) -> Tournament:
    """The event with new numbers in every record that names a player. Whoever has none is dropped.

    Virtual points are for ranges of numbers, and are the caller's to adjust.
    """

    def moved(player: Player) -> Player:
        cells = (cell._replace(opponent=numbers.get(cell.opponent, 0)) for cell in player.cells)
        return replace(player, number=numbers[player.number], cells=tuple(cells))

    players = [moved(player) for player in event.players if player.number in numbers]
    if not event.pair_by_position:
        players.sort(key=lambda player: player.number)
    fixes = event.corrections
    changed = replace(
        event,
        players=tuple(players),
        corrections=tuple(
            replace(fix, number=numbers[fix.number]) for fix in fixes if fix.number in numbers
        ),
        teams=tuple(replace(team, members=_each(team.members, numbers)) for team in event.teams),
        line_ups=tuple(
            replace(line_up, players=tuple(numbers.get(number, 0) for number in line_up.players))
            for line_up in event.line_ups
        ),
    )
    return changed if event.is_team_event else _with_entrant_numbers(changed, numbers)


def renumber_teams(event: Tournament, numbers: Mapping[int, int]) -> Tournament:
    """An event before round 1, with new numbers for its teams. One that has none is dropped."""
    teams = (replace(t, number=numbers[t.number]) for t in event.teams if t.number in numbers)
    line_ups = (each for each in event.line_ups if each.team in numbers)
    return replace(
        _with_entrant_numbers(event, numbers),
        teams=tuple(sorted(teams, key=lambda team: team.number)),
        line_ups=tuple(replace(each, team=numbers[each.team]) for each in line_ups),
    )


def _with_entrant_numbers(event: Tournament, numbers: Mapping[int, int]) -> Tournament:
    """These records name players in an individual event, and teams in a team event."""
    byes = event.requested_byes
    return replace(
        event,
        requested_byes=tuple(
            replace(bye, number=numbers[bye.number]) for bye in byes if bye.number in numbers
        ),
        forbidden=tuple(
            replace(group, numbers=_each(group.numbers, numbers))
            for group in event.forbidden
            if len(_each(group.numbers, numbers)) > 1
        ),
        adjustments=tuple(
            replace(item, numbers=_each(item.numbers, numbers))
            for item in event.adjustments
            if _each(item.numbers, numbers) or not item.numbers
        ),
        notes=renumbered_notes(event.notes, numbers),
    )


def _each(old: Sequence[int], numbers: Mapping[int, int]) -> tuple[int, ...]:
    return tuple(numbers[number] for number in old if number in numbers)
