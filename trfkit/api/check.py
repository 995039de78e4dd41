"""Checking an event, or many files, against the rules."""

from collections.abc import Generator, Iterable, Mapping

from trfkit.api.batch import over_files
from trfkit.checker.event_check import check as check
from trfkit.checker.file_check import CheckJob
from trfkit.checker.report import CheckReport as CheckReport
from trfkit.checker.report import Status as Status
from trfkit.checker.report import Totals as Totals
from trfkit.model.result import Colour
from trfkit.pairing import registry
from trfkit.text import codec_name


def check_files(
    files: Iterable[str],
    system: str | None = None,
    *,
    round: int | None = None,
    options: Mapping[str, object] | None = None,
    rounds: int | None = None,
    initial_colour: Colour | None = None,
    encoding: str | None = None,
    crosstable: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Generator[CheckReport, None, None]:
    """A report on each file, in order, whatever it holds. Closing the iterator stops the work.

    `rounds` and `initial_colour` override what the files say.
    """
    # A mistake in the arguments is told once, and not for every file.
    if system:
        registry.get(system).with_options(options or {})
    if encoding:
        codec_name(encoding)
    job = CheckJob(system, options, round, rounds, initial_colour, encoding, crosstable)
    return over_files(job, files, jobs=jobs, scheduler=scheduler)
