"""Whether a result sheet can be replaced without loss."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress

from trfkit.api.reading import read
from trfkit.api.sheets import read_results
from trfkit.event.guards import rounds_paired
from trfkit.event.sheet_results import results_on
from trfkit.model.errors import TrfkitError

# Unlike the `Score` of a table of standings.
_GAME_RESULT = re.compile(r"[0-2½+=-][^a-z]*[-:/].*|=|win|loss|draw|no-?show|adjourned", re.I)


def holds_new_results(path: str | os.PathLike[str], events: Iterable[str]) -> bool:
    """Whether a file is a filled result sheet, and no round of these events' files has it all."""
    try:
        sheet = read_results(path)
    except TrfkitError:
        return False
    if not any(_GAME_RESULT.fullmatch(row.result) for row in sheet.rows):
        return False
    for file in filter(os.path.isfile, events):
        with suppress(TrfkitError):
            event = read(file)
            for round in range(rounds_paired(event), 0, -1):
                with suppress(TrfkitError):
                    if all(game.outcome == got for game, got in results_on(sheet, event, round)):
                        return False
    return True
