"""What would be lost if a result were saved under the name of an existing file."""

import os
import re

from trfkit.files import read_bytes
from trfkit.model.errors import TrfkitError
from trfkit.text import decode

# A player's record, or the JSON form. A damaged event is worth keeping too, so it is not parsed.
_EVENT = re.compile(r'(?:^|[\r\n])001[ \t]+\d|"format"\s*:\s*"trfkit-event')


def holds_event(path: str | os.PathLike[str]) -> bool:
    """Whether a file is an event's, whatever its name."""
    try:
        return bool(_EVENT.search(decode(read_bytes(path)).text))
    except TrfkitError:
        return False
