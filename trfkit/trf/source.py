"""What is remembered of a file: its lines, what each one was, and what the reader found."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import TypeVar, cast

from trfkit.model.finding import Finding, Severity
from trfkit.model.tournament import Tournament
from trfkit.trf.kind import Kind, Record
from trfkit.trf.text import FileText

Value = TypeVar("Value")

_WARNINGS_OF_A_KIND = 3


class TrfSource:
    """A file as it was read. It collects the findings while the reader is at work."""

    def __init__(self, file: str, data: bytes, text: FileText) -> None:
        self.file = file
        self.data = data
        self.text = text
        self.records: dict[str, list[Record[object]]] = {}
        self.empty: dict[str, list[int]] = {}  # by code, the lines that have nothing else
        self.unreadable: dict[str, list[int]] = {}
        self.other_lines: list[int] = []  # kept, but with no place in the model
        self.every_finding: list[Finding] = []
        self.player_lines: dict[int, int] = {}
        self.event = Tournament()  # as read, to tell later what has changed
        self.from_json = False  # then the user has no such lines to look at

    def attached(self) -> Tournament:
        """The event, knowing its source."""
        # `replace` would work out `by_number` and the rest again, and cost a tenth of the reading.
        event = object.__new__(Tournament)
        vars(event).update(vars(self.event), source=self)
        return event

    def keep(self, line: int, kind: Kind[Value], value: Value, text: str) -> None:
        """Add a record."""
        self.records.setdefault(kind.code, []).append(Record(line, value, text))

    def of(self, *kinds: Kind[Value]) -> Sequence[Record[Value]]:
        """The records of these kinds, in the file's order."""
        if len(kinds) == 1:
            in_order = self.records.get(kinds[0].code, [])
        else:
            in_order = sorted(chain(*[self.records.get(kind.code, ()) for kind in kinds]))
        return cast("Sequence[Record[Value]]", in_order)  # `keep` files each under its kind

    def stated(self, *kinds: Kind[Value]) -> list[tuple[int, Value]]:
        """The line and the value of each such record that says something."""
        return [(record.line, record.value) for record in self.of(*kinds) if record.value]

    def values(self, *kinds: Kind[Value]) -> tuple[Value, ...]:
        """The value of each such record that says something."""
        return tuple(record.value for record in self.of(*kinds) if record.value)

    def text_of(self, code: str) -> str:
        """What the first record with this code says; empty if there is none."""
        return next((str(r.value) for r in self.records.get(code, ()) if r.value), "")

    def line_of(self, *codes: str) -> int | None:
        """The first line with one of these codes."""
        return min((self.records[c][0].line for c in codes if c in self.records), default=None)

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
