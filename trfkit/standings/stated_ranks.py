"""Whether the ranks that a file states follow from its own list of tie-breaks."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from trfkit.model.dates import began_before
from trfkit.model.finding import Finding, Severity
from trfkit.model.tournament import Tournament
from trfkit.pairing.system import System
from trfkit.standings import regulations
from trfkit.standings.descriptors import Descriptor
from trfkit.standings.ledger import Ledger
from trfkit.standings.order import final_groups, stages, value_of
from trfkit.standings.ranking import last_round_with_results
from trfkit.standings.terms import Group, decimal

KIND = "standings"


def rank_findings(event: Tournament, system: System | str | None = None) -> list[Finding]:
    """An error for each wrong rank, and a warning for what cannot be verified.

    A file without record 202 or 212 gets none. An undated one may follow either edition, and one
    with a round in progress may state the ranks from before that round.
    """
    if not event.tiebreaks:
        return []
    rounds = last_round_with_results(event)
    holders = event.teams if event.is_team_event else event.players
    stated = {holder.number: holder.rank or 0 for holder in holders}
    if not rounds or not any(stated.values()):
        return [_unverified(event, "the file states no ranks to verify")] if rounds else []
    known = regulations.system_of(event, system)
    descriptors = regulations.stated_tiebreaks(event, forgiving=True)
    warnings = [
        _unverified(event, f"ranks are verified only up to {each.text}, which cannot be computed")
        for each in descriptors
        if not each.computable
    ]
    readings = []
    for round, edition in _readings(event, rounds):
        ledger = regulations.ledger_of(event, known, round, edition)
        wrong = dict(_misplaced(final_groups(ledger, descriptors), stated))
        if not wrong:
            return warnings[:1]
        readings.append((ledger, wrong))
    ledger, wrong = min(readings, key=lambda reading: len(reading[1]))
    return [*_errors(event, ledger, descriptors, stated, wrong), *warnings[:1]]


def _unverified(event: Tournament, message: str) -> Finding:
    return Finding("rank-unverified", Severity.WARNING, message, file=event.file, kind=KIND)


def _readings(event: Tournament, rounds: int) -> list[tuple[int, int]]:
    dated = began_before(event, regulations.EDITION_2026_BEGINS) is not None
    editions = [regulations.edition_of(event)] if dated else regulations.EDITIONS
    in_progress = rounds > 1 and any(cell.pending for cell in event.column(rounds))
    counted = [rounds, rounds - 1] if in_progress else [rounds]
    return [(round, edition) for round in counted for edition in editions]


def _misplaced(groups: Sequence[Group], stated: Mapping[int, int]) -> Iterator[tuple[int, range]]:
    """Each entrant with a wrong rank, and the ranks open to it.

    Art. 4.2 lets a tie stand or be drawn by lot, so a group may share its ranks out in any order,
    as long as each rank counts those who are ahead.
    """
    first = 1
    for group in groups:
        allowed = range(first, first + len(group))
        wrong = [number for number in group if stated[number] not in allowed]
        if not wrong:
            due, shared = first, Counter(stated[number] for number in group)
            for rank in sorted(shared):
                wrong += [number for number in group if stated[number] == rank != due]
                due += shared[rank]
        yield from ((number, allowed) for number in wrong)
        first = allowed.stop


def _errors(
    event: Tournament,
    ledger: Ledger,
    descriptors: Sequence[Descriptor],
    stated: Mapping[int, int],
    wrong: Mapping[int, range],
) -> Iterator[Finding]:
    holder_of = {rank: number for number, rank in stated.items()}
    steps = [
        {number: place for parts in stage for place, part in enumerate(parts) for number in part}
        for stage in stages(ledger, descriptors)
    ]
    remedy = f"The standings by C.07 of {ledger.edition} show every value."
    for number, allowed in wrong.items():
        right = str(allowed.start) if len(allowed) == 1 else f"{allowed.start} to {allowed[-1]}"
        has = f"has rank {stated[number]}" if stated[number] else "has no rank"
        message = f"{_named(ledger, number)} {has}, but the tie-breaks give {right}"
        if stated[number] in allowed:
            message = f"{_named(ledger, number)} {has}, which does not fit the tie for {right}"
        rival = holder_of.get(allowed.start, number)
        for descriptor, step in zip(descriptors, steps):
            if step[number] != step[rival]:
                ahead = step[number] < step[rival]
                message += _comparison(ledger, descriptor, number, rival, ahead)
                break
        finding = Finding("rank", Severity.ERROR, message, remedy, event.file, kind=KIND)
        yield finding if ledger.teams else event.locate(replace(finding, players=(number,)))


def _named(ledger: Ledger, number: int) -> str:
    name = ledger.event.by_number[number].name
    return f"{name} ({number})" if name else f"{'team' if ledger.teams else 'player'} {number}"


def _comparison(ledger: Ledger, descriptor: Descriptor, own: int, rival: int, ahead: bool) -> str:
    text = f": {'ahead of' if ahead else 'behind'} {_named(ledger, rival)} on {descriptor.text}"
    if not descriptor.tiebreak.measure:
        return text
    values = (decimal(value_of(ledger, number, descriptor)) for number in (own, rival))
    return f"{text}, {' against '.join(values)}"
