"""Whether the ranks that a file states follow from its own list of tie-breaks."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from trfkit import text
from trfkit.model.finding import Finding, Severity
from trfkit.model.tournament import Tournament
from trfkit.pairing.system import System
from trfkit.standings import editions, regulations
from trfkit.standings.descriptors import Descriptor
from trfkit.standings.ledger import Ledger
from trfkit.standings.order import final_groups, stages, value_of
from trfkit.standings.ranking import last_round_with_results
from trfkit.standings.terms import decimal

KIND = "standings"


class _Reading(NamedTuple):
    """A way to rank. `departure` says how it differs from the rules, if it does."""

    ledger: Ledger
    listed: Sequence[Descriptor]
    departure: str = ""


def rank_findings(event: Tournament, system: System | str | None = None) -> list[Finding]:
    """An error for each wrong rank, and a warning for what cannot be verified.

    A file without record 202 or 212 gets none. An undated one may follow either edition, and one
    with a round in progress may state the ranks from before that round.
    """
    if not event.tiebreaks:
        return []
    known = regulations.system_of(event, system)
    rounds = last_round_with_results(regulations.as_ranked(event, known))
    holders = event.teams if event.is_team_event else event.players
    stated = {holder.number: holder.rank or 0 for holder in holders}
    if not rounds or not any(stated.values()):
        return [_unverified(event, "the file states no ranks to verify")] if rounds else []
    descriptors = regulations.stated_tiebreaks(event, forgiving=True)
    warnings = [
        _unverified(event, f"ranks are verified only up to {each.text}, which cannot be computed")
        for each in descriptors
        if not each.computable
    ]
    misfits = []
    for ledger, listed, departure in _readings(event, known, descriptors, rounds):
        wrong = dict(_misplaced(ledger, listed, stated))
        if not wrong:
            return [*_departures(event, departure), *warnings[:1]]
        if not departure:
            misfits.append((ledger, listed, wrong))
    ledger, listed, wrong = min(misfits, key=lambda misfit: len(misfit[2]))
    return [*_errors(event, ledger, listed, stated, wrong), *warnings[:1]]


def _unverified(event: Tournament, message: str) -> Finding:
    return Finding("rank-unverified", Severity.WARNING, message, file=event.file, kind=KIND)


def _departures(event: Tournament, departure: str) -> Iterator[Finding]:
    if departure:
        remedy = "Most programs rank in this way. See whether the event's rules allow it."
        message = f"the ranks {departure}"
        yield Finding("rank-reading", Severity.WARNING, message, remedy, event.file, kind=KIND)


def _readings(
    event: Tournament, system: System | None, stated: Sequence[Descriptor], rounds: int
) -> Iterator[_Reading]:
    """The ways in which the ranks may have come about: first the right ones, then the usual."""
    last = regulations.as_ranked(event, system).column(rounds)
    in_progress = rounds > 1 and any(cell.pending for cell in last)
    usual = []
    for round in [rounds, rounds - 1] if in_progress else [rounds]:
        for edition in editions.possible_editions(event):
            ledger = regulations.ledger_of(event, system, round, edition)
            listed = regulations.as_meant(stated, ledger)
            yield _Reading(ledger, listed)
            if ledger.with_every_game:
                who = text.listed([*map(ledger.named, ledger.left_early)])
                departure = f"count the games of {who}, who left early; C.05 art. 6.6 does not"
                usual.append(_Reading(ledger.with_every_game, listed, departure))
            if edition == editions.VIRTUAL_OPPONENT:
                departure = "follow a later C.07 than that of the event's date"
                usual.append(_Reading(replace(ledger, edition=editions.DUMMY), listed, departure))
            if listed != tuple(stated):
                usual.append(_Reading(ledger, stated, "follow FIDE's SB, not that of US Chess"))
    yield from usual


def _misplaced(
    ledger: Ledger, listed: Sequence[Descriptor], stated: Mapping[int, int]
) -> Iterator[tuple[int, range]]:
    """Each entrant with a wrong rank, and the ranks open to it.

    Art. 4.2 lets a tie stand or be drawn by lot, so a group may share its ranks out in any order,
    as long as each rank counts those who are ahead. One who left early may have any rank below
    the others, or none.
    """
    counted = len(ledger.entries) - len(ledger.left_early)
    for number in ledger.left_early:
        if 0 < stated[number] <= counted:
            yield number, range(counted + 1, len(ledger.entries) + 1)
    first = 1
    for group in final_groups(ledger, listed):
        if first > counted:
            break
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
    remedy = f"The standings by {editions.cited(ledger.edition)} show every value."
    setting = f"standings: edition={ledger.edition}"
    for number, allowed in wrong.items():
        right = str(allowed.start) if len(allowed) == 1 else f"{allowed.start} to {allowed[-1]}"
        has = f"has rank {stated[number]}" if stated[number] else "has no rank"
        message = f"{ledger.named(number)} {has}, but the tie-breaks give {right}"
        if stated[number] in allowed:
            message = f"{ledger.named(number)} {has}, which does not fit the tie for {right}"
        rival = holder_of.get(allowed.start, number)
        for descriptor, step in () if number in ledger.left_early else zip(descriptors, steps):
            if step[number] != step[rival]:
                ahead = step[number] < step[rival]
                message += _comparison(ledger, descriptor, number, rival, ahead)
                break
        finding = Finding(
            "rank", Severity.ERROR, message, remedy, event.file, kind=KIND, setting=setting
        )
        yield finding if ledger.teams else event.locate(replace(finding, players=(number,)))


def _comparison(ledger: Ledger, descriptor: Descriptor, own: int, rival: int, ahead: bool) -> str:
    words = f": {'ahead of' if ahead else 'behind'} {ledger.named(rival)} on {descriptor.text}"
    if not descriptor.tiebreak.measure:
        return words
    values = (decimal(value_of(ledger, number, descriptor)) for number in (own, rival))
    return f"{words}, {' against '.join(values)}"
