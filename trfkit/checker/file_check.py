"""The check of one file, as a worker of a batch runs it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from trfkit.batch.pool import BatchFile
from trfkit.checker.event_check import check, refused
from trfkit.checker.report import CheckReport, Status
from trfkit.model.errors import InvalidInputError, TrfkitError
from trfkit.model.result import Colour
from trfkit.model.tournament import Tournament
from trfkit.pairing import registry
from trfkit.trf import loads


@dataclass(frozen=True)
class CheckJob:
    """The settings of a run. Called with a file, it gives a report whatever the file holds."""

    system: str | None = None
    options: Mapping[str, object] | None = None
    round: int | None = None
    total_rounds: int | None = None
    initial_colour: Colour | None = None
    crosstables: bool = False

    def __call__(self, file: BatchFile) -> CheckReport:
        try:
            return self._check(loads(file.read(), file.name), file.name)
        except TrfkitError as error:
            return refused(file.name, error)
        except Exception as error:  # as from a system that a plug-in adds: the others go on
            cause = f"the check stopped on an unexpected {type(error).__name__}: {error}"
            return refused(
                file.name, InvalidInputError(cause, "Please report this, with the file.")
            )

    def _check(self, event: Tournament, name: str) -> CheckReport:
        if self.total_rounds:
            if self.total_rounds < event.rounds_paired:
                cause = f"--rounds is {self.total_rounds}, but {event.rounds_paired} are paired"
                raise InvalidInputError(cause, "Give the number of rounds of the whole event.")
            event = replace(event, total_rounds=self.total_rounds)
        if self.initial_colour:
            event = replace(event, initial_colour=self.initial_colour)
        report = check(event, self.system, round=self.round, options=self.options)
        if report.file != name:
            report = replace(report, file=name)
        if self.crosstables and report.status is not Status.UNCHECKED:
            report = replace(report, crosstable=self._crosstable(event, report))
        return report

    def _crosstable(self, event: Tournament, report: CheckReport) -> Tournament | None:
        if report.system is None:
            return None if event.is_team_event else replace(event, source=None)
        view = registry.resolve(event, report.system, self.options).entrants(event)
        return replace(view, name=event.name, source=None)
