"""Direct encounter (C.07 art. 6). It has no value of its own: it orders a tied group."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from trfkit.model.points import Points
from trfkit.standings.ledger import Ledger
from trfkit.standings.terms import Group, Modifiers


class Encounters(NamedTuple):
    """An entrant's results within a group, in hundredths. `best` supposes wins over the unmet."""

    total: Fraction
    best: Fraction
    unmet: int


def split_by(group: Group, keys: Mapping[int, Any]) -> list[Group]:
    """The parts of a group that have equal keys, the highest key first."""
    parts: defaultdict[Any, Group] = defaultdict(list)
    for number in group:
        parts[keys[number]].append(number)
    return [parts[key] for key in sorted(parts, reverse=True)]


def encounters(ledger: Ledger, group: Group, modifiers: Modifiers) -> dict[int, Encounters]:
    """Art. 6.1: the games within the group. Two who met more than once count the mean."""
    members = set(group)
    forfeits_count = modifiers.forfeits or ledger.round_robin
    table = {}
    for number in group:
        against: defaultdict[int, list[Points]] = defaultdict(list)
        for entry in ledger.entries[number]:
            if entry.opponent in members and (entry.played or (forfeits_count and entry.forfeited)):
                against[entry.opponent].append(entry.points)
        total = sum((Fraction(sum(games), len(games)) for games in against.values()), Fraction())
        unmet = 0 if ledger.round_robin else len(group) - 1 - len(against)
        table[number] = Encounters(total, total + ledger.win * unmet, unmet)
    return table


def one_pass(ledger: Ledger, group: Group, modifiers: Modifiers) -> list[Group]:
    """Art. 6.2 if all have met; else art. 6.3, which places only those who cannot be caught."""
    table = encounters(ledger, group, modifiers)
    if not any(row.unmet for row in table.values()):
        return split_by(group, {number: row.total for number, row in table.items()})
    rest = sorted(group, key=lambda number: -table[number].total)
    placed = []
    while len(rest) > 1 and all(table[rest[0]].total > table[other].best for other in rest[1:]):
        placed.append([rest.pop(0)])
    return [*placed, sorted(rest)]


def repeatedly(split: Callable[[Group], list[Group]], group: Group) -> list[Group]:
    """Apply a rule afresh to each part that it leaves, until it splits nothing."""
    done, waiting = [], [group]
    while waiting:
        tied = waiting.pop()
        parts = split(tied) if len(tied) > 1 else [tied]
        if len(parts) == 1:
            done.append(tied)
        else:
            waiting += reversed(parts)
    return done


def direct_encounter(ledger: Ledger, group: Group, modifiers: Modifiers) -> list[Group]:
    """Art. 6."""
    return repeatedly(lambda tied: one_pass(ledger, tied, modifiers), group)
