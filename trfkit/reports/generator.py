"""The summary of a run of the generator."""

from dataclasses import dataclass, field

from trfkit.checker.report import Status, Totals
from trfkit.generator.run import Made, Run
from trfkit.reports.terminal import wrap
from trfkit.text import count


@dataclass
class RunSummary:
    """The sum of a run's events, in memory that does not grow with their number."""

    run: Run
    system: str
    first: int
    events: int = 0
    rounds: int = 0
    redraws: int = 0
    totals: Totals = field(default_factory=Totals)

    def add(self, made: Made) -> None:
        """Count one more event."""
        self.events += 1
        self.rounds += made.rounds
        self.redraws += made.redraws
        if made.report:
            self.totals.add(made.report)

    def text(self) -> str:
        """What was written, and whether it conforms."""
        lines = [
            f"Wrote {count(self.events, 'event')} ({self.system}, {count(self.rounds, 'round')}) "
            f"to {self.run.folder}",
            f"Drawn again for lack of a legal pairing: {count(self.redraws, 'time')}.",
            self._conformance() if self.run.check else "Not checked.",
        ]
        return "\n".join(wrap(line, "", "  ") for line in lines)

    def json(self) -> dict[str, object]:
        """The same for a program. `check` is null if there was none."""
        totals = self.totals
        check = {status.value: totals.statuses[status] for status in Status} | {
            "rounds_checked": totals.rounds_checked,
            "rounds_differing": totals.rounds_differing,
        }
        return {
            "system": self.system,
            "seed": self.run.seed,
            "folder": self.run.folder,
            "dialect": self.run.dialect,
            "first": self.first,
            "events": self.events,
            "rounds": self.rounds,
            "redraws": self.redraws,
            "check": check if self.run.check else None,
        }

    def _conformance(self) -> str:
        totals = self.totals
        conforming = totals.statuses[Status.CONFORMS]
        return (
            f"Read back and checked: {conforming:,} of {count(totals.files, 'file')} "
            f"conform{'s' * (conforming == 1)}; {totals.rounds_differing:,} of "
            f"{count(totals.rounds_checked, 'round')} differ{'s' * (totals.rounds_differing == 1)}."
        )
