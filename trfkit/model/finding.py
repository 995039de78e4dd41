"""The one type in which the reader, the linter and the checker say what they found."""

from dataclasses import dataclass
from enum import StrEnum


class Severity(StrEnum):
    """An error stops or fails the job; a warning is shown; a note is listed only on request."""

    ERROR = "error"
    WARNING = "warning"
    NOTE = "note"


@dataclass(frozen=True, slots=True)
class Finding:
    """One thing found, with its place and what to do about it.

    `rule` is a stable code: a criterion such as `C1`, or a name such as `colour-clash`.
    `kind` classes a verdict on a round. `text` is the line as the file has it.

    The remedy names no flag. `setting` names the argument that it speaks of, for a front end to
    word: `rounds`, with a value `system=dutch-2017`, or of another job `event set: rounds`.
    """

    rule: str
    severity: Severity
    message: str
    remedy: str = ""
    file: str = ""
    line: int | None = None
    text: str = ""
    round: int | None = None
    players: tuple[int, ...] = ()
    kind: str = ""
    setting: str = ""

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part)
        return f"{place}: {self.message}" if place else self.message
