"""The verdict on a program's standings: which tie-break is wrong, or which reading it follows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, pairwise
from typing import NamedTuple

from trfkit.conformance.answers import Failure, Ranking
from trfkit.conformance.readings import Reading, readings_of
from trfkit.conformance.tally import READING, STANDINGS
from trfkit.explain.tiebreak import explain_tiebreak
from trfkit.model.finding import Finding, Severity
from trfkit.standings.descriptors import Descriptor
from trfkit.standings.ledger import Ledger
from trfkit.standings.order import final_groups, ranks_of, stages, value_of
from trfkit.standings.ranking import Standings
from trfkit.standings.terms import Group, decimal
from trfkit.standings.tiebreaks import POINTS

ROUNDING = Fraction(5, 1000)  # a program may print two decimals


class _Fault(NamedTuple):
    descriptor: Descriptor
    entrants: tuple[int, ...]
    cause: str


def verdict_on_ranking(ranking: Ranking, table: Standings) -> Finding | None:
    """The first tie-break of the list that is wrong. Raises Failure if this is no ranking.

    Those whom the list leaves tied may share a rank, or have their ranks in any order (art. 4.2).
    """
    ranking = _whole(ranking, table)
    fault = _first_fault(ranking, table.ledger, table.tiebreaks)
    if fault is None:
        return None
    kind, rule, message = STANDINGS, fault.descriptor.text, f"{fault.cause}."
    if reading := _explaining_reading(ranking, table):
        kind, rule = READING, reading.name
        message += f" The engine's standings follow if {reading.words}."
    severity = Severity.WARNING if reading else Severity.ERROR
    return Finding(rule, severity, message, players=fault.entrants, kind=kind)


def our_sums(verdict: Finding, table: Standings) -> tuple[str, ...]:
    """How trfkit comes to the values of those whom a verdict names, line by line."""
    if verdict.kind != STANDINGS:
        return ()
    lines: list[str] = []
    for number in verdict.players:
        told = explain_tiebreak(table.event, number, verdict.rule, system=table.system)
        lines += [told.headline, *(reason.message for reason in told.reasons)]
    return tuple(lines)


def deciding_tiebreaks(table: Standings) -> Iterator[Descriptor]:
    """The tie-breaks of the list that parted any two entrants."""
    for descriptor, stage in zip(table.tiebreaks, stages(table.ledger, table.tiebreaks)):
        if descriptor.tiebreak is not POINTS and any(len(parts) > 1 for parts in stage):
            yield descriptor


def _whole(ranking: Ranking, table: Standings) -> Ranking:
    """With a value for each tie-break, or for none. The points may have been left out."""
    listed, points = Counter(row.number for row in ranking), table.tiebreaks[0].tiebreak is POINTS
    for number in sorted(listed.keys() | table.ledger.entries.keys()):
        if number not in table.ledger.entries:
            raise Failure("nonsense", f"the standings name #{number}, which the event lacks")
        if listed[number] != 1:
            raise Failure("nonsense", f"the standings have {listed[number]} lines for #{number}")
    counts, due = {len(row.values) for row in ranking}, len(table.tiebreaks)
    if counts in ({0}, {due}):
        return ranking
    if points and counts == {due - 1}:
        first = table.tiebreaks[0]
        return [
            row._replace(values=(value_of(table.ledger, row.number, first), *row.values))
            for row in ranking
        ]
    names = ", ".join(each.text for each in table.tiebreaks)
    raise Failure("nonsense", f"the standings must have a value for each of {names}, or for none")


def _first_fault(ranking: Ranking, ledger: Ledger, listed: Sequence[Descriptor]) -> _Fault | None:
    ranks = {row.number: row.rank for row in ranking}
    groups: list[Group] = []
    for place, (descriptor, stage) in enumerate(zip(listed, stages(ledger, listed))):
        faults = *_wrong_values(ranking, ledger, descriptor, place), *_wrong_order(ranks, stage)
        for entrants, cause in faults:
            return _Fault(descriptor, entrants, cause.format(descriptor.text))
        groups = [part for parts in stage for part in parts]
    first = 1
    for group in groups:
        for number in group:
            if not first <= ranks[number] < first + len(group):
                cause = f"#{number} has rank {ranks[number]}, with {first - 1} ahead by the list"
                return _Fault(listed[0], (number,), cause)
        first += len(group)
    return None


def _wrong_values(
    ranking: Ranking, ledger: Ledger, descriptor: Descriptor, place: int
) -> Iterator[tuple[tuple[int, ...], str]]:
    """An undefined value may be printed as 0. What only orders a group has no value to compare."""
    for number, _, values in ranking if descriptor.tiebreak.measure else ():
        if values:
            given, due = values[place], value_of(ledger, number, descriptor)
            if abs(Fraction(given or 0) - (due or 0)) > ROUNDING:
                yield (number,), f"{{}} of #{number} is {decimal(due)}, not {decimal(given)}"


def _wrong_order(
    ranks: dict[int, int], stage: list[list[Group]]
) -> Iterator[tuple[tuple[int, ...], str]]:
    for parts in stage:
        for upper, lower in pairwise(parts):
            ahead, behind = max(upper, key=ranks.__getitem__), min(lower, key=ranks.__getitem__)
            if ranks[ahead] >= ranks[behind]:
                given = f"the engine ranks them {ranks[ahead]} and {ranks[behind]}"
                yield (ahead, behind), f"{{}} puts #{ahead} ahead of #{behind}, and {given}"


def _explaining_reading(ranking: Ranking, table: Standings) -> Reading | None:
    """The first of the fewest readings that together give these standings."""
    for reading, listed in _restatements(table):
        if _first_fault(ranking, table.ledger, listed) is None:
            return reading
    return None


def other_rankings(table: Standings) -> Iterator[tuple[Reading, dict[int, int]]]:
    """The different ranks that the known readings give."""
    seen = [ranks_of(final_groups(table.ledger, table.tiebreaks))]
    for reading, listed in _restatements(table):
        if (ranks := ranks_of(final_groups(table.ledger, listed))) not in seen:
            seen.append(ranks)
            yield reading, ranks


def _restatements(table: Standings) -> Iterator[tuple[Reading, Sequence[Descriptor]]]:
    """The list under each set of readings that touch it, fewest first, with the set's first."""
    known = readings_of(table.event)
    possible = [each for each in known if each.restated(table.tiebreaks) != [*table.tiebreaks]]
    for size in range(1, len(possible) + 1):
        for readings in combinations(possible, size):
            listed: Sequence[Descriptor] = table.tiebreaks
            for reading in readings:
                listed = reading.restated(listed)
            yield readings[0], listed
