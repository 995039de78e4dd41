"""The restricted draw of C.05 Annex 2, which keeps compatriots apart in the last three rounds.

The numbers of the Berger tables are in four groups, and a federation draws from one of them.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from random import Random
from typing import NamedTuple

from trfkit.model.errors import UsageError
from trfkit.model.finding import Finding, Severity
from trfkit.model.player import Player
from trfkit.pairing.round_robin import tables
from trfkit.pairing.round_robin.system import Berger
from trfkit.pairing.system import System
from trfkit.text import fold, listed

LAST_ROUNDS = 3
GROUPS = {
    10: ((3, 4, 8), (5, 7, 9), (1, 6), (2, 10)),
    12: ((4, 5, 9, 10), (1, 2, 7), (6, 8, 12), (3, 11)),
    14: ((4, 5, 6, 11, 12), (1, 2, 8, 9), (7, 10, 13), (3, 14)),
    16: ((5, 6, 7, 12, 13, 14), (1, 2, 3, 9, 10), (8, 11, 15), (4, 16)),
    18: ((5, 6, 7, 8, 14, 15, 16), (1, 2, 3, 10, 11, 12), (9, 13, 17), (4, 18)),
    20: ((6, 7, 8, 9, 15, 16, 17, 18), (1, 2, 3, 11, 12, 13, 14), (5, 10, 19), (4, 20)),
    22: ((6, 7, 8, 9, 10, 17, 18, 19, 20), (1, 2, 3, 4, 12, 13, 14, 15), (11, 16, 21), (5, 22)),
    24: (
        (6, 7, 8, 9, 10, 11, 19, 20, 21, 22),
        (1, 2, 3, 4, 13, 14, 15, 16, 17),
        (12, 18, 23),
        (5, 24),
    ),
}
# FIDE's table for 12 players has these two in one group, and they meet in the last round.
FAULTY_PAIR = frozenset({6, 12})
_EXCHANGES_TRIED = 5_000


class Draw(NamedTuple):
    """The players in the order of their seats, and the warnings about that order."""

    players: list[Player]
    findings: tuple[Finding, ...] = ()


class _Group(NamedTuple):
    """How many numbers a group has left, and how many of them one federation may hold."""

    left: int
    most: int


def draw(players: Sequence[Player], system: System, rng: Random) -> Draw:
    """Seat the players by lot. One without a federation has no compatriot."""
    _refuse_without_table(players, system)
    contingents = _contingents(players)
    seats = _by_groups(contingents, rng, shun_fault=True) or _by_groups(contingents, rng)
    findings = []
    if seats is None:
        seats = _by_exchanges(players, rng)
        findings.append(_groups_too_small(contingents))
    if late := list(_late_meetings(seats)):
        findings.append(_compatriots_meet(seats, late, by_groups=not findings))
    return Draw(seats, tuple(findings))


def _refuse_without_table(players: Sequence[Player], system: System) -> None:
    if not isinstance(system, Berger):
        cause = f"the Varma draw gives out the numbers of the Berger tables, not of {system.name}"
        raise UsageError(cause, "Choose the system berger, or a plain draw by lot.")
    if tables.seats(len(players)) not in GROUPS:
        cause = f"the Varma tables are for 9 to 24 players, not for {len(players)}"
        raise UsageError(cause, "Choose a plain draw by lot.")
    if not any(player.federation for player in players):
        cause = "the Varma draw goes by federation, and nobody has one"
        raise UsageError(cause, "Give an entry list with a column Federation, or a TRF.")


def _contingents(players: Sequence[Player]) -> list[list[Player]]:
    """In the order of drawing: the largest federation first, then by code, then by name."""
    ordered = sorted(players, key=lambda player: (_federation(player), fold(player.name)))
    contingents: list[list[Player]] = []
    for federation, group in groupby(ordered, _federation):
        members = list(group)
        contingents += [members] if federation else [[player] for player in members]
    return sorted(contingents, key=len, reverse=True)


def _federation(player: Player) -> str:
    return player.federation.upper()


def _by_groups(
    contingents: Sequence[Sequence[Player]], rng: Random, shun_fault: bool = False
) -> list[Player] | None:
    """Each federation takes a group that leaves room for the later ones. None if none does."""
    sizes = tuple(map(len, contingents))
    total = sum(sizes)
    numbers = [[seat for seat in group if seat <= total] for group in GROUPS[tables.seats(total)]]
    shunned = FAULTY_PAIR if shun_fault and total == 12 else None
    groups = tuple(
        _Group(len(group), len(group) - 1 if shunned and shunned <= set(group) else len(group))
        for group in numbers
    )
    if not _fit(sizes, groups):
        return None
    seated: dict[int, Player] = {}
    for place, contingent in enumerate(contingents, 1):
        open_to = _choices(len(contingent), groups)
        chosen, groups = rng.choice([each for each in open_to if _fit(sizes[place:], each[1])])
        drawn = rng.sample(numbers[chosen], len(contingent))
        while frozenset(drawn) == shunned:
            drawn = rng.sample(numbers[chosen], len(contingent))
        numbers[chosen] = [seat for seat in numbers[chosen] if seat not in drawn]
        seated |= zip(drawn, contingent)
    return [seated[seat] for seat in sorted(seated)]


def _choices(size: int, groups: tuple[_Group, ...]) -> Iterator[tuple[int, tuple[_Group, ...]]]:
    """Each group that has room for a federation, with what all the groups would have left."""
    for place, group in enumerate(groups):
        if size <= min(group):
            yield (
                place,
                (*groups[:place], _Group(group.left - size, group.most), *groups[place + 1 :]),
            )


@cache
def _fit(sizes: tuple[int, ...], groups: tuple[_Group, ...]) -> bool:
    """Whether each of these federations can have all its numbers from one group."""
    if not sizes or sizes[0] == 1:
        return True
    return any(_fit(sizes[1:], left) for _, left in _choices(sizes[0], groups))


def _by_exchanges(players: Sequence[Player], rng: Random) -> list[Player]:
    """Beyond the Annex: a plain draw, then every exchange by lot that adds no late meeting."""
    seats = rng.sample(players, len(players))
    meetings = len(list(_late_meetings(seats)))
    for _ in range(_EXCHANGES_TRIED):
        if not meetings:
            break
        one, other = rng.sample(range(len(seats)), 2)
        changed = seats[:]
        changed[one], changed[other] = seats[other], seats[one]
        if (fewer := len(list(_late_meetings(changed)))) <= meetings:
            seats, meetings = changed, fewer
    return seats


def _late_meetings(seats: Sequence[Player]) -> Iterator[tuple[int, int]]:
    """The games between compatriots in the table's last rounds, by seat."""
    federations = ["", *map(_federation, seats), ""]  # the last is the dummy of an odd field
    for white, black in _late_games(len(seats)):
        if federations[white] and federations[white] == federations[black]:
            yield white, black


@cache
def _late_games(players: int) -> list[tuple[int, int]]:
    rounds = range(1, tables.cycle_length(players) + 1)[-LAST_ROUNDS:]
    return [game for round in rounds for game in tables.berger(players, round)]


def _groups_too_small(contingents: Sequence[Sequence[Player]]) -> Finding:
    large = [f"{_federation(each[0])} {len(each)}" for each in contingents if len(each) > 1]
    message = (
        f"the federations ({', '.join(large)}) do not fit into the Varma groups; the numbers were "
        "drawn without them, with as few late games between compatriots as were found possible"
    )
    return Finding("varma-groups", Severity.WARNING, message, "Announce how the draw was made.")


def _compatriots_meet(
    seats: Sequence[Player], games: Sequence[tuple[int, int]], by_groups: bool
) -> Finding:
    pairs = [" - ".join(f"{seats[seat - 1].name} ({seat})" for seat in game) for game in games]
    message = f"compatriots meet in the last three rounds: {listed(pairs)}"
    if by_groups:
        message += "; FIDE's table for 12 players has a fault, which puts 6 and 12 in one group"
    involved = tuple(dict.fromkeys(seat for game in games for seat in game))
    return Finding("varma-meeting", Severity.WARNING, message, players=involved)
