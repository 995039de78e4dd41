"""From a list of tie-breaks to an order (C.07 art. 4.2)."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from trfkit.standings.descriptors import Descriptor
from trfkit.standings.direct_encounter import split_by
from trfkit.standings.ledger import Ledger
from trfkit.standings.terms import Group, Value, Working, exact
from trfkit.standings.tiebreaks import POINTS


def working_of(ledger: Ledger, number: int, descriptor: Descriptor) -> Working:
    """An entrant's value with its terms. Undefined for a tie-break that only orders groups."""
    measure, modifiers = descriptor.tiebreak.measure, descriptor.modifiers
    return measure(ledger.on(modifiers.score), number, modifiers) if measure else Working(None)


def value_of(ledger: Ledger, number: int, descriptor: Descriptor) -> Value:
    """The value alone, computed once."""
    measure, modifiers = descriptor.tiebreak.measure, descriptor.modifiers
    ledger = ledger.on(modifiers.score)
    if descriptor.tiebreak is POINTS:
        return exact(ledger.scores[number])
    return ledger.value(measure, number, modifiers) if measure else None


def split(ledger: Ledger, group: Group, descriptor: Descriptor) -> list[Group]:
    """The parts of a tied group, best first. Undefined values tie, below all others."""
    if len(group) < 2:
        return [group]
    tiebreak, modifiers = descriptor.tiebreak, descriptor.modifiers
    if tiebreak.split:
        return tiebreak.split(ledger.on(modifiers.score), group, modifiers)
    if tiebreak is POINTS:
        return split_by(group, ledger.on(modifiers.score).scores)
    values = {number: value_of(ledger, number, descriptor) for number in group}
    keys = {number: (value is not None, value or 0) for number, value in values.items()}
    parts = split_by(group, keys)
    return parts[::-1] if descriptor.lower_first else parts


def stages(ledger: Ledger, descriptors: Iterable[Descriptor]) -> Iterator[list[list[Group]]]:
    """For each descriptor, the parts into which it splits each group that is still tied.

    After a rule that cannot be computed nothing splits: that rule might have decided first.
    """
    groups, decides = ledger.first_groups, True
    for descriptor in descriptors:
        decides = decides and descriptor.computable
        stage = [split(ledger, group, descriptor) if decides else [group] for group in groups]
        yield stage
        groups = [part for parts in stage for part in parts]


def final_groups(ledger: Ledger, descriptors: Iterable[Descriptor]) -> list[Group]:
    """Those whom the whole list leaves tied, best first."""
    last = [ledger.first_groups]
    for stage in stages(ledger, descriptors):
        last = stage
    return [part for parts in last for part in parts]


def ranks_of(groups: Iterable[Group]) -> dict[int, int]:
    """In order of rank. A tie shares the better rank: 1, 2, 2, 4."""
    ranks: dict[int, int] = {}
    for group in groups:
        ranks |= dict.fromkeys(group, len(ranks) + 1)
    return ranks


def column(ledger: Ledger, descriptor: Descriptor, stage: list[list[Group]]) -> dict[int, Value]:
    """What a table shows: the values, or else the places within each group that was split."""
    if descriptor.tiebreak.measure:
        return {number: value_of(ledger, number, descriptor) for number in ledger.entries}
    return {
        number: Fraction(place) if len(parts) > 1 else None
        for parts in stage
        for number, place in ranks_of(parts).items()
    }
