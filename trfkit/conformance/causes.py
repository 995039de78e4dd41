"""One fault, one group: groups whose shrunk cases point to the same cause are merged."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from trfkit.conformance.planting import FAULTS
from trfkit.conformance.simplifications import PAIRING_BYES
from trfkit.conformance.tally import CHECKER, STANDINGS, Case, Group
from trfkit.explain.kinds import KINDS
from trfkit.explain.recorded import prescribed_boards
from trfkit.pairing import registry
from trfkit.pairing.replay import position_before
from trfkit.pairing.system import System
from trfkit.trf import loads

_CASES_TRIED = 3


def merged(groups: Sequence[Group], system: System) -> list[Group]:
    """Each cause keeps the name and the smallest case of its first group."""
    by_cause: dict[object, Group] = {}
    for group in groups:
        cause = next(_causes(group, groups, system), "")
        key = group.direction, cause or (group.smallest.verdict.kind, group.smallest.verdict.rule)
        if first := by_cause.get(key):
            by_cause[key] = replace(
                first,
                count=first.count + group.count,
                places=tuple(sorted(first.places + group.places)),
                merged=(*first.merged, (group.kind, group.rule, group.count)),
            )
        else:
            by_cause[key] = replace(group, cause=cause)
    return list(by_cause.values())


def _causes(group: Group, groups: Sequence[Group], system: System) -> Iterator[str]:
    """The likeliest first."""
    if _is_pairing(group):
        for edition in registry.editions(system.family):
            cases = group.cases[:_CASES_TRIED]
            if edition.name != system.name and all(_pairs_as(edition, case) for case in cases):
                yield f"it pairs as {edition.name} does"
        # A case that has what another group's has, and more, probably kept the rest by chance.
        left = sorted((_telling(each) for each in groups if _is_pairing(each)), key=len)
        if within := [each for each in left if each and set(each) <= set(_telling(group))]:
            yield f"it mishandles {' with '.join(within[0])}"
    elif group.kind == STANDINGS and group.shrunk:
        yield f"it gets {re.sub('[+-]?[0-9]+', 'n', group.shrunk.verdict.rule)} wrong"
    elif group.kind == CHECKER and group.rule in FAULTS:
        missed = [each for each in groups if each.kind == CHECKER and each.rule in FAULTS]
        if len(missed) > 1:
            yield "it misses planted faults"


def _is_pairing(group: Group) -> bool:
    return group.kind in KINDS or group.rule == "no-pairing"


def _telling(group: Group) -> tuple[str, ...]:
    """Any odd field has pairing-allocated byes, so they tell only if nothing else is left."""
    return (
        tuple(name for name in group.irregularities if name != PAIRING_BYES) or group.irregularities
    )


def _pairs_as(edition: System, case: Case) -> bool:
    if not case.answer or not case.verdict.round:
        return False
    position = position_before(edition.entrants(loads(case.content)), case.verdict.round)
    return set(prescribed_boards(position, edition) or ()) == set(case.answer)
