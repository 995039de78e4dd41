"""What is remembered of an event that came as JSON, and how it is refused."""

from dataclasses import replace
from typing import NamedTuple

from trfkit.model.errors import InvalidInputError
from trfkit.model.finding import Finding

SEE_SCHEMA = "Compare it with the schema 'event'."


class EventError(InvalidInputError):
    """The JSON is no valid event. The message names the key."""

    rule = "invalid-event"


class JsonSource(NamedTuple):
    """JSON has keys and no lines, so a finding can only be given its file."""

    file: str
    findings: tuple[Finding, ...] = ()

    def locate(self, finding: Finding) -> Finding:
        """The finding with the file."""
        return replace(finding, file=self.file)
