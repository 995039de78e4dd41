"""Whether the rounds that were played are still those that the system gives.

Where they are not, the arbiter is warned, and a note in the file tells a later reader why.
"""

from collections.abc import Iterable

from trfkit.event import notes
from trfkit.event.guards import known_system, rounds_paired, with_warning
from trfkit.explain.legality import broken_rules
from trfkit.explain.recorded import as_compared, prescribed_boards, recorded_round
from trfkit.model.errors import TrfkitError
from trfkit.model.tournament import Tournament
from trfkit.text import rounds

_IMPORTED = "Imported and checked"


def noting_change(before: Tournament, after: Tournament, what: str) -> Tournament:
    """The changed event, with a warning and a note if the change makes played rounds differ."""
    if after == before:
        return after
    differing = _differing(after, range(1, rounds_paired(after) + 1)) or []
    earlier = _differing(before, differing) or []
    newly = [round for round in differing if round not in earlier]
    if not newly:
        return after
    message = f"with this change, {rounds(newly)} would have been paired otherwise"
    remedy = "The games stand. The file notes the change, and a check will name it as the cause."
    noted = notes.with_change_note(after, newly, what)
    return with_warning(noted, notes.CHANGED_SETTING, message, remedy)


def noting_import(event: Tournament, edited: Tournament) -> Tournament:
    """The first edit of another program's event, with the verdict on the rounds that it had."""
    is_ours = event.program.startswith("trfkit") or any(_IMPORTED in n for n in event.notes)
    if is_ours or not (system := known_system(event)):
        return edited
    played = range(1, rounds_paired(event) + 1)
    excused = {round for change in notes.noted_changes(event) for round in change.rounds}
    differing = _differing(event, (round for round in played if round not in excused))
    if differing is None:
        return edited
    if not differing:
        extent = f"after round {len(played)}" if played else "before round 1"
        return notes.with_note(edited, f"{_IMPORTED} {extent}: no difference from {system.name}")
    verdict = f"{system.name} pairs {rounds(differing)} otherwise"
    noted = notes.with_note(edited, f"{_IMPORTED} after round {len(played)}: {verdict}")
    message = f"this file comes from another program, and {verdict}"
    return with_warning(noted, "import-differs", message, "A check says how.", "check:")


def _differing(event: Tournament, which: Iterable[int]) -> list[int] | None:
    """None for an event that cannot be replayed, as when it lacks its number of rounds."""
    system = known_system(event)
    if system is None:
        return None
    differing = []
    try:
        view = system.entrants(event)
        for round in which:
            position, recorded = recorded_round(view, round)
            if system.discretionary:
                differs = bool(broken_rules(position, system, recorded))
            else:
                prescribed = prescribed_boards(position, system) or []
                recorded, prescribed = as_compared(view, position, system, recorded, prescribed)
                differs = set(recorded) != set(prescribed)
            if differs:
                differing.append(round)
    except TrfkitError:
        return None
    return differing
