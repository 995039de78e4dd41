"""Who has left the event, and what that does to the standings of a round robin (C.05 art. 6.6)."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from trfkit.model.declaration import Structure
from trfkit.model.result import Cell, Result
from trfkit.standings.ledger import Completed, Entry, Ledger

_ABSENCES = Result.ZERO_BYE, Result.BLANK
_BETWEEN_SIDES = Structure.SCHEVENINGEN, Structure.SCHILLER


def withdrawals(ledger: Ledger) -> dict[int, int]:
    """Each entrant who has left by now, with the first round missed.

    A file has no mark for it: it shows only absences and forfeits up to the last round.
    """
    if ledger.structure is Structure.KNOCKOUT:  # whoever is absent there has lost
        return {}
    event, last = ledger.event, _last_round(ledger)
    columns = [event.entered(round) for round in range(1, last + 1)]
    in_progress = any(cell.pending for cell in event.column(event.rounds_paired))
    up_to_date = ledger.rounds >= event.rounds_paired - (1 if in_progress else 0)
    found = {}
    for number, cells in zip(event.by_number, zip(*columns)):
        since = last + 1
        while since > 1 and _stays_away(ledger, cells[since - 2], since - 1):
            since -= 1
        if (since <= ledger.rounds or up_to_date) and _shows_leaving(ledger, cells[since - 1 :]):
            found[number] = since
    return found


def _last_round(ledger: Ledger) -> int:
    event, entrants = ledger.event, len(ledger.entries)
    scheduled = ledger.system.fixed_rounds(entrants) if ledger.system else None
    if not scheduled and ledger.round_robin:
        scheduled = entrants - 1
    return max(event.total_rounds or scheduled or 0, event.rounds_paired)


def _stays_away(ledger: Ledger, cell: Cell, round: int) -> bool:
    if cell.opponent or round > ledger.event.rounds_paired:
        return cell.result in (Result.FORFEIT_LOSS, Result.ZERO_BYE)
    if ledger.round_robin:  # programs write the round of rest in many ways
        return cell.result is not Result.FORFEIT_WIN
    return cell.result in (*_ABSENCES, Result.FORFEIT_LOSS)


def _shows_leaving(ledger: Ledger, missed: Sequence[Cell]) -> bool:
    """One forfeit at the end proves nothing, nor does a round of rest."""
    if ledger.round_robin:
        rests = len(ledger.entries) % 2 and any(not cell.opponent for cell in missed)
        return len(missed) > (2 if rests else 1)
    if len(missed) == 1:
        return missed[0].result in _ABSENCES and ledger.event.total_rounds is not None
    return bool(missed)


def early_leavers(ledger: Ledger) -> dict[int, Completed]:
    """Those who left a round robin with under half of their games completed."""
    fields = _round_robins(ledger)
    if not fields:
        return {}
    gone, leavers = withdrawals(ledger), {}
    for field in fields:
        scheduled = _cycles(ledger, field) * (len(field) - 1)
        for number in filter(gone.__contains__, field):
            cells = ledger.event.by_number[number].cells
            completed = sum(cell.played or cell.result is Result.FORFEIT_WIN for cell in cells)
            if 2 * completed < scheduled:
                leavers[number] = Completed(completed, scheduled, gone[number])
    return leavers


def _round_robins(ledger: Ledger) -> list[list[int]]:
    """The groups in which each plays each. Two who play a match are not one."""
    numbers, system = list(ledger.entries), ledger.system
    if not ledger.round_robin or len(numbers) < 3 or ledger.structure in _BETWEEN_SIDES:
        return []
    if sections := system.sections(len(numbers)) if system else []:
        return [[numbers[seat - 1] for seat in s.seats] for s in sections if s.round_robin]
    return [numbers]


def _cycles(ledger: Ledger, field: Sequence[int]) -> int:
    rounds_in_cycle = len(field) if len(field) % 2 else len(field) - 1
    return max(_last_round(ledger) // rounds_in_cycle, 1)


def without_early_leavers(ledger: Ledger) -> Ledger:
    """C.05 art. 6.6: neither such a player's results nor the points scored against them count."""
    leavers = early_leavers(ledger)
    if not leavers:
        return ledger
    entries = dict(ledger.entries)
    for field in _round_robins(ledger):
        gone = {number: leavers[number] for number in field if number in leavers}
        meetings = _cycles(ledger, field) * len(gone)
        for number in field if gone else ():
            row = entries[number]
            struck = row if number in gone else list(_against(row, gone, meetings))
            entries[number] = [_as_rest(entry) if entry in struck else entry for entry in row]
    return replace(ledger, entries=entries, left_early=leavers, with_every_game=ledger)


def _against(row: Sequence[Entry], gone: Mapping[int, Completed], meetings: int) -> Iterator[Entry]:
    """The rounds against those who left, some of which a file may show as byes."""
    named = [entry for entry in row if entry.opponent in gone]
    first = min(completed.left_before for completed in gone.values())
    byes = [entry for entry in row[first - 1 :] if entry.points and not entry.opponent]
    yield from named
    yield from byes[: max(meetings - len(named), 0)]


def _as_rest(entry: Entry) -> Entry:
    return Entry(entry.round, 0, None, Result.ZERO_BYE, 0)
