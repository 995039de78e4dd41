"""What would be lost if a result were saved under the name of an existing file."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from trfkit.files import read_bytes
from trfkit.model.errors import TrfkitError, UsageError
from trfkit.model.result import WHITE
from trfkit.text import decode, words_of

# A player's record, or the JSON form. A damaged event is worth keeping too, so it is not parsed.
_EVENT = re.compile(r'(?:^|[\r\n])001[ \t]+\d|"format"\s*:\s*"trfkit-event')
# Unlike the `Score` of a table of standings.
_GAME_RESULT = re.compile(r"[0-2½+=-][^a-z]*[-:/].*|=|win|loss|draw|no-?show|adjourned", re.I)
_SHEET_ENDINGS = ".csv", ".tsv", ".txt", ".xlsx"


def refuse_loss(path: Path, event_files: Iterable[str]) -> None:
    """Refuse a file that holds an event, or a result that none of these events has."""
    if _holds_event(path):
        cause, remedy = "this file holds an event", "Give another name, or replace it."
    elif path.suffix.lower() in _SHEET_ENDINGS and _holds_new_results(path, event_files):
        cause = "this sheet has results that the event lacks"
        remedy = "Enter them, give another name, or replace it."
    else:
        return
    raise UsageError(cause, remedy, str(path), setting="force")


def _holds_event(path: Path) -> bool:
    try:
        return bool(_EVENT.search(decode(read_bytes(path)).text))
    except TrfkitError:
        return False


def _holds_new_results(path: Path, event_files: Iterable[str]) -> bool:
    from trfkit.api.reading import read
    from trfkit.api.sheets import read_results
    from trfkit.event.guards import rounds_paired
    from trfkit.event.sheet_results import results_on

    try:
        sheet = read_results(path)
    except TrfkitError:
        return False
    # The dashes under a table's headings would read as a double forfeit.
    games = (row for row in sheet.rows if words_of(" ".join([row.board, *row.seats.values()])))
    if not any(_GAME_RESULT.fullmatch(row.result) and _is_outcome(row.result) for row in games):
        return False
    for file in filter(os.path.isfile, event_files):
        with suppress(TrfkitError):
            event = read(file)
            for round in range(rounds_paired(event), 0, -1):
                with suppress(TrfkitError):
                    if all(game.outcome == got for game, got in results_on(sheet, event, round)):
                        return False
    return True


def _is_outcome(text: str) -> bool:
    from trfkit.event.outcomes import match_outcomes, parse_outcome

    try:
        parse_outcome(text, WHITE)
    except UsageError:
        return bool(match_outcomes(text))
    return True
