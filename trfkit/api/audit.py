"""The rating officer's whole job: what each report needs before it can be rated."""

import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass
from itertools import takewhile
from typing import TypeAlias

from trfkit import event_file
from trfkit.api.audit_across import findings_across
from trfkit.api.audit_file import AuditJob, FileAudit
from trfkit.api.batch import find_reports
from trfkit.api.lint import ListFile, search_list
from trfkit.batch.pool import BatchFile, run_batch
from trfkit.linter.gravity import Need
from trfkit.linter.rules import chosen_rules
from trfkit.model.finding import Finding
from trfkit.model.tournament import Tournament

__all__ = ["Audit", "FileAudit", "Need", "audit"]

Report: TypeAlias = str | os.PathLike[str] | Tournament


@dataclass(frozen=True)
class Audit:
    """The files, the gravest first. `across` has what only several files together show.

    Its messages name the files without the `folder` that they all are in.
    """

    files: tuple[FileAudit, ...]
    across: tuple[Finding, ...] = ()
    with_list: bool = False
    folder: str = ""

    def needing(self, need: Need) -> list[FileAudit]:
        """The files with this need."""
        return [file for file in self.files if file.need == need]

    @property
    def exit_code(self) -> int:
        """1 if a file needs more than cosmetics, and 3 or more if one is invalid."""
        return max((file.exit_code for file in self.files), default=0)


def audit(
    reports: Report | Iterable[Report] | Mapping[str, bytes],
    rating_list: ListFile | None = None,
    *,
    ignore: Iterable[str] = (),
    encoding: str | None = None,
    jobs: int | None = 1,
    progress: Callable[[], None] | None = None,
) -> Audit:
    """Lint, check and rank reports, look for norms, and compare them with FIDE's list.

    `reports` are files, folders or events, or the contents of files by name. `ignore` names rules
    of `lint`. `progress` is called after each file.
    """
    codes, files = chosen_rules((), ignore), _files(reports)
    job = AuditJob(codes, encoding, search_list(rating_list, files, encoding, jobs))
    audited = []
    with closing(run_batch(job, files, jobs=jobs)) as outcomes:
        for outcome in outcomes:
            audited.append(outcome)
            if progress:
                progress()
    folder = _common_folder([file.name for file in files])
    across, by_file = findings_across([identity for _, identity in audited], folder)
    whole = [file.with_findings(more) for (file, _), more in zip(audited, by_file)]
    whole.sort(key=lambda file: file.gravity)
    return Audit(tuple(whole), tuple(across), rating_list is not None, folder)


def _common_folder(names: list[str]) -> str:
    """With its separator at the end; empty if there is none."""
    folders = zip(*(name.split(os.sep)[:-1] for name in names))
    return "".join(parts[0] + os.sep for parts in takewhile(lambda p: len(set(p)) == 1, folders))


def _files(reports: Report | Iterable[Report] | Mapping[str, bytes]) -> list[BatchFile]:
    if isinstance(reports, Mapping):
        return [BatchFile(name, content) for name, content in reports.items()]
    if isinstance(reports, (str, os.PathLike, Tournament)):
        reports = [reports]
    files, seen = [], set()
    for report in reports:
        if isinstance(report, Tournament):
            files.append(BatchFile(report.file or report.name, event_file.dumps(report)))
            continue
        for name in find_reports([os.fspath(report)]):
            if os.path.realpath(name) not in seen:  # a file named twice was not sent twice
                seen.add(os.path.realpath(name))
                files.append(BatchFile.of(name))
    return files
