"""`trfkit rtg`."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from trfkit.checker.report import CheckReport, Status
from trfkit.cli import options
from trfkit.cli.batch import Scheduler
from trfkit.cli.console import emit, progress, say, show_findings
from trfkit.cli.generator_flags import generator_flags
from trfkit.generator.plan import system_of
from trfkit.generator.play import new_seed
from trfkit.generator.run import Run, dialect_for, make_folder
from trfkit.generator.settings import Settings
from trfkit.model.errors import LimitError
from trfkit.reports.data import json_line
from trfkit.reports.generator import RunSummary
from trfkit.text import count

MAX_EVENTS = 10**9


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"


@generator_flags
def command(
    settings: Settings,
    events: Annotated[
        int, typer.Option("-n", "--events", min=1, metavar="N", help="How many events.")
    ] = 1,
    seed: options.Seed = None,
    first: Annotated[
        int,
        typer.Option("--first", min=1, metavar="K", help="Start at event K of the seed's run."),
    ] = 1,
    out: Annotated[
        Path | None,
        typer.Option("--out", metavar="FOLDER", help="Where to write. Default: a new folder."),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace files of the same name.")] = False,
    dialect: Annotated[
        str | None,
        typer.Option(
            "--dialect",
            metavar="NAME",
            help="xx (the default; for teams trf26), trf16, trf26, bbp, javafo or gacrux.",
        ),
    ] = None,
    check: Annotated[
        bool, typer.Option("--check/--no-check", help="Read each file back and check it.")
    ] = True,
    format: Annotated[Format, typer.Option("--format", help="Of the summary.")] = Format.TABLE,
    jobs: options.Jobs = None,
    scheduler: Scheduler = None,
) -> None:
    """Generate random events that follow the rules, one TRF file each.

    Results follow FIDE's rating table. By default there are 20 players and 9 rounds, with draws,
    forfeits and requested byes. The same seed and settings give the same files.

    ```
    trfkit rtg --players 20 --rounds 9 -n 5000
    trfkit rtg --players 8-40 --preset random -n 100 --seed 7 --out mixed
    ```
    """
    if first + events > MAX_EVENTS + 1:
        raise LimitError(f"a run has at most {MAX_EVENTS:,} events")
    seed = new_seed() if seed is None else seed
    dialect = dialect_for(settings, dialect)
    with _folder(out, f"rtg-{seed}") as folder:
        run = Run(settings, seed, str(folder), dialect, check, force)
        summary = RunSummary(run, system_of(settings).name, first)
        if format is Format.TABLE:
            print(f"Seed: {seed}", flush=True)
        try:
            _generate(run, range(first, first + events), jobs, scheduler, summary)
        except KeyboardInterrupt:
            say(f"Stopped. At least {count(summary.events, 'event')} of seed {seed} in {folder}.")
            raise
    emit(json_line(summary.json()) if format is Format.JSON else summary.text())
    raise typer.Exit(summary.totals.exit_code)


@contextmanager
def _folder(out: Path | None, stem: str) -> Iterator[Path]:
    """A run that fails before its first event leaves no empty folder behind."""
    new = out is None or not out.exists()
    folder = make_folder(out, stem)
    try:
        yield folder
    finally:
        if new:
            with suppress(OSError):
                folder.rmdir()


def _generate(
    run: Run, indices: range, jobs: int | None, scheduler: str | None, summary: RunSummary
) -> None:
    with (
        closing(run.events(indices, jobs, scheduler)) as batch,
        progress("Generating", len(indices)) as advance,
    ):
        for made in batch:
            summary.add(made)
            if made.report and made.report.status is not Status.CONFORMS:
                _show_failure(made.report)
            advance()


def _show_failure(report: CheckReport) -> None:
    from trfkit.reports.check import outcome

    say(f"{report.file}: {outcome(report)}")
    show_findings(report.findings[:3])
