"""Checking rating reports."""

from collections.abc import Generator, Iterable, Set
from dataclasses import dataclass

from trfkit import event_file
from trfkit.api.batch import over_files
from trfkit.batch.pool import BatchFile
from trfkit.linter.inspection import LintReport, LintTotals, inspect
from trfkit.linter.rules import chosen_rules
from trfkit.model.errors import TrfkitError
from trfkit.model.tournament import Tournament
from trfkit.trf.reading.reader import examine
from trfkit.trf.writing.writer import as_saved

__all__ = ["LintReport", "LintTotals", "lint", "lint_files"]


def lint(
    event: Tournament | bytes,
    select: Iterable[str] = (),
    ignore: Iterable[str] = (),
    *,
    strict: bool = False,
    name: str = "",
    encoding: str | None = None,
) -> LintReport:
    """Check an event as a rating report; or the content of a file called `name`, even if invalid.

    `select` and `ignore` name rules, or groups of them. With `strict`, a warning fails it too.
    """
    job = _LintJob(chosen_rules(select, ignore), strict, encoding)
    if isinstance(event, bytes):
        return job(BatchFile(name, event))
    return inspect(as_saved(event), job.codes, strict)


def lint_files(
    files: Iterable[str],
    select: Iterable[str] = (),
    ignore: Iterable[str] = (),
    *,
    strict: bool = False,
    encoding: str | None = None,
    jobs: int | None = None,
) -> Generator[LintReport, None, None]:
    """The report on each file, in order. Closing the iterator stops the work."""
    return over_files(_LintJob(chosen_rules(select, ignore), strict, encoding), files, jobs=jobs)


@dataclass(frozen=True)
class _LintJob:
    codes: Set[str]
    strict: bool
    encoding: str | None

    def __call__(self, file: BatchFile) -> LintReport:
        try:
            data = file.read()
            if event_file.is_json(data):
                source = as_saved(event_file.loads(data, file.name, self.encoding))
            else:
                source = examine(data, file.name, self.encoding)
            return inspect(source, self.codes, self.strict)
        except TrfkitError as error:
            return LintReport(file.name, error.findings, error.exit_code)
