"""The check of one file, as a worker of a batch runs it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from trfkit.batch.pool import BatchFile
from trfkit.checker.event_check import check, refused, stopped
from trfkit.checker.report import CheckReport
from trfkit.event_file import loads
from trfkit.model.errors import InvalidInputError, TrfkitError
from trfkit.model.result import Colour
from trfkit.model.tournament import Tournament


@dataclass(frozen=True)
class CheckJob:
    """The settings of a run. Called with a file, it gives a report whatever the file holds."""

    system: str | None = None
    options: Mapping[str, object] | None = None
    round: int | None = None
    total_rounds: int | None = None
    initial_colour: Colour | None = None
    encoding: str | None = None
    crosstable: bool = False

    def __call__(self, file: BatchFile) -> CheckReport:
        try:
            return self._check(loads(file.read(), file.name, self.encoding), file.name)
        except TrfkitError as error:
            return refused(file.name, error)
        except Exception as error:
            return stopped(file.name, error)

    def _check(self, event: Tournament, name: str) -> CheckReport:
        if self.total_rounds:
            paired = event.rounds_paired
            if self.total_rounds < paired:
                cause = f"the round count given is {self.total_rounds}, but {paired} are paired"
                remedy = "Give the number of rounds of the whole event."
                raise InvalidInputError(cause, remedy, setting="rounds")
            event = replace(event, total_rounds=self.total_rounds)
        if self.initial_colour:
            event = replace(event, initial_colour=self.initial_colour)
        report = check(
            event,
            self.system,
            round=self.round,
            options=self.options,
            crosstable=self.crosstable,
        )
        return report if report.file == name else replace(report, file=name)
