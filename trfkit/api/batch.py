"""Many files at once: finding them, and running one job over them."""

from collections.abc import Callable, Generator, Iterable, Sequence
from typing import TypeVar

from trfkit.batch.pool import BatchFile, run_batch, trf_files
from trfkit.model.errors import InvalidInputError

Outcome = TypeVar("Outcome")


def find_reports(paths: Sequence[str]) -> list[str]:
    """The files named, and the TRF files in and below the folders named. There must be one."""
    files = list(trf_files(paths))
    if not files:
        raise InvalidInputError(
            f"there are no TRF files in {', '.join(paths)}",
            "A folder is searched for .trf, .txt and .tab reports; name any other file itself.",
        )
    return files


def over_files(
    job: Callable[[BatchFile], Outcome],
    files: Iterable[str],
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Generator[Outcome, None, None]:
    """The job's outcome for each file, in order. Closing the iterator stops the work."""
    items = (BatchFile.of(name, remote=bool(scheduler)) for name in files)
    return run_batch(job, items, jobs=jobs, scheduler=scheduler)
