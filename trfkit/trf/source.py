"""What is remembered of a file: its lines, what each one was, and what the reader found."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from trfkit.model.finding import Finding, Severity
from trfkit.model.tournament import Tournament
from trfkit.trf.text import FileText

_WARNINGS_OF_A_KIND = 3


class Record(NamedTuple):
    """A line that was understood. `text` is the line with its columns put right."""

    line: int
    code: str
    value: Any
    text: str


class TrfSource:
    """A file as it was read. It collects the findings while the reader is at work."""

    def __init__(self, file: str, data: bytes, text: FileText) -> None:
        self.file = file
        self.data = data
        self.text = text
        self.records: dict[str, list[Record]] = {}
        self.other_lines: list[int] = []  # kept, but with no place in the model
        self.every_finding: list[Finding] = []
        self.player_lines: dict[int, int] = {}
        self.event = Tournament()  # as read, to tell later what has changed

    def attached(self) -> Tournament:
        """The event, knowing its source."""
        # `replace` would work out `by_number` and the rest again, and cost a tenth of the reading.
        event = object.__new__(Tournament)
        vars(event).update(vars(self.event), source=self)
        return event

    def keep(self, line: int, code: str, value: object, text: str) -> None:
        """Add a record."""
        if isinstance(value, str) and not value.isascii():
            value = unicodedata.normalize("NFC", value)
        self.records.setdefault(code, []).append(Record(line, code, value, text))

    def all_of(self, *codes: str) -> Sequence[Record]:
        """The records with these codes, in the file's order."""
        if len(codes) == 1:
            return self.records.get(codes[0], ())
        return sorted(
            record for code in self.records.keys() & codes for record in self.records[code]
        )

    def report(
        self,
        rule: str,
        severity: Severity,
        message: str,
        remedy: str = "",
        line: int | None = None,
        round: int | None = None,
        players: tuple[int, ...] = (),
    ) -> None:
        """Add a finding, on this line or else on that of its first player."""
        finding = Finding(rule, severity, message, remedy, line=line, round=round, players=players)
        self.every_finding.append(self.locate(finding))

    def locate(self, finding: Finding) -> Finding:
        """The finding with the file, and the line and text of its first player, filled in."""
        line = finding.line
        if line is None and finding.players:
            line = self.player_lines.get(finding.players[0])
        text = self.text.lines[line - 1] if line else ""
        return replace(finding, file=self.file, line=line, text=finding.text or text)

    @property
    def findings(self) -> tuple[Finding, ...]:
        """By line. Of a warning that many lines earn, the first stands for the rest."""
        found = sorted(self.every_finding, key=lambda finding: finding.line or 0)
        counts = Counter(finding.rule for finding in found if finding.severity is Severity.WARNING)
        shown: set[str] = set()
        for place, finding in enumerate(found):
            if finding.severity is Severity.WARNING and counts[finding.rule] > _WARNINGS_OF_A_KIND:
                more = f"{finding.message} (and {counts[finding.rule] - 1:,} more like it)"
                found[place] = (
                    replace(finding, severity=Severity.NOTE)
                    if finding.rule in shown
                    else replace(finding, message=more)
                )
                shown.add(finding.rule)
        return tuple(found)
