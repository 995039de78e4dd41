"""Checking rating reports, and making the repairs that are safe."""

import os
from collections.abc import Generator, Iterable, Sequence, Set
from contextlib import closing
from dataclasses import dataclass, replace
from difflib import unified_diff
from functools import partial
from typing import TypeAlias

from trfkit import event_file
from trfkit.batch.pool import BatchFile, run_batch
from trfkit.files import STDIN, replace_file
from trfkit.linter.inspection import LintReport, LintTotals, inspect
from trfkit.linter.mending import mend
from trfkit.linter.rules import chosen_rules
from trfkit.model.errors import TrfkitError, UsageError
from trfkit.model.finding import Finding, Severity
from trfkit.model.tournament import Tournament
from trfkit.sheets.rating_list import RatingList, search
from trfkit.text import codec_name
from trfkit.trf.reading.reader import examine
from trfkit.trf.source import TrfSource
from trfkit.trf.writing.writer import as_saved

__all__ = ["LintReport", "LintTotals", "lint", "lint_files"]

ListFile: TypeAlias = str | os.PathLike[str] | bytes


def lint(
    event: Tournament | bytes,
    select: Iterable[str] = (),
    ignore: Iterable[str] = (),
    *,
    strict: bool = False,
    fix: bool = False,
    rating_list: ListFile | None = None,
    name: str = "",
    encoding: str | None = None,
) -> LintReport:
    """Check an event as a rating report; or the content of a file called `name`, even if invalid.

    `select` and `ignore` name rules, or groups of them. With `strict`, a warning fails it too.
    With `fix`, the report is on the file after the safe repairs, and holds its content.
    """
    job = _LintJob(chosen_rules(select, ignore), strict, encoding, fix)
    if isinstance(event, bytes):
        file = BatchFile(name, event)
        return replace(job, rating_list=search_list(rating_list, [file], encoding))(file)
    source = as_saved(event)
    found = None if rating_list is None else search(rating_list, *_ids_and_names(source))
    return replace(job, rating_list=found).report_on(source)


def lint_files(
    files: Sequence[str],
    select: Iterable[str] = (),
    ignore: Iterable[str] = (),
    *,
    strict: bool = False,
    fix: bool = False,
    diff: bool = False,
    rating_list: ListFile | None = None,
    encoding: str | None = None,
    jobs: int | None = None,
) -> Generator[LintReport, None, None]:
    """The report on each file, in order. Closing the iterator stops the work.

    `fix` saves the safe repairs in the files. `diff` only adds them to the reports.
    """
    codes, saves = chosen_rules(select, ignore), fix and not diff
    if saves and STDIN in files:
        remedy = "Name a file, or only show the repairs."
        raise UsageError("standard input cannot be repaired in place", remedy, setting="diff")
    batch = [BatchFile.of(name) for name in files]
    listed = search_list(rating_list, batch, encoding, jobs)
    job = _LintJob(codes, strict, encoding, fix or diff, saves, diff, listed)
    return run_batch(job, batch, jobs=jobs)


def examined(file: BatchFile, encoding: str | None) -> TrfSource:
    """As much of a file as can be read. An event in JSON is judged by the TRF that it makes."""
    data = file.read()
    if event_file.is_json(data):
        return as_saved(event_file.loads(data, file.name, encoding))
    return examine(data, file.name, encoding)


def search_list(
    rating_list: ListFile | None,
    files: Sequence[BatchFile],
    encoding: str | None,
    jobs: int | None = 1,
) -> RatingList | None:
    """The players of all these files, from one pass through the list."""
    if encoding:
        codec_name(encoding)  # a mistake in it is told once, and not for every file
    if rating_list is None:
        return None
    ids, names = set[str](), set[str]()
    with closing(run_batch(partial(_wanted, encoding=encoding), files, jobs=jobs)) as wanted:
        for some_ids, some_names in wanted:
            ids |= some_ids
            names |= some_names
    return search(rating_list, ids, names)


def _wanted(file: BatchFile, encoding: str | None) -> tuple[set[str], set[str]]:
    try:
        return _ids_and_names(examined(file, encoding))
    except TrfkitError:
        return set(), set()  # the report on the file will say why


def _ids_and_names(source: TrfSource) -> tuple[set[str], set[str]]:
    players = source.event.players
    return {player.fide_id for player in players}, {player.name for player in players}


@dataclass(frozen=True)
class _LintJob:
    codes: Set[str]
    strict: bool
    encoding: str | None
    repairs: bool = False
    saves: bool = False
    only_shows: bool = False
    rating_list: RatingList | None = None

    def __call__(self, file: BatchFile) -> LintReport:
        try:
            file = BatchFile(file.name, file.read())
            source = examined(file, self.encoding)
            if self.repairs and event_file.is_json(file.read()):
                report = replace(self, repairs=False).report_on(source)
                message, remedy = "only a TRF is repaired, and this is JSON", "Convert it first."
                refusal = Finding("not-repaired", Severity.WARNING, message, remedy, file.name)
                return replace(report, findings=(refusal, *report.findings))
            report = self.report_on(source)
            if self.saves and report.repairs and report.repaired:
                replace_file(file.name, report.repaired)
            return report
        except TrfkitError as error:
            return LintReport(file.name, error.findings, error.exit_code)

    def report_on(self, source: TrfSource) -> LintReport:
        if not self.repairs:
            return inspect(source, self.codes, self.strict, self.rating_list)
        mended, repairs = mend(source, self.codes, self.rating_list)
        judged = source if self.only_shows else mended
        report = inspect(judged, self.codes, self.strict, self.rating_list)
        old, new, name = source.text.lines, mended.text.lines, source.file
        diff = "\n".join(unified_diff(old, new, name, name, n=0, lineterm=""))
        return replace(report, repairs=repairs, repaired=mended.data, diff=diff)
