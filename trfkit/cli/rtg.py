"""`trfkit rtg`."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Annotated

import typer

from trfkit.api.generate import GeneratorSettings, Made, generate_files, new_seed
from trfkit.cli import options
from trfkit.cli.batch import Scheduler
from trfkit.cli.console import progress, say, show_findings
from trfkit.cli.formats import format_flag, format_for, show
from trfkit.cli.generator_flags import generator_flags
from trfkit.reports.formats import TABLE


@generator_flags
def command(
    settings: GeneratorSettings,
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
    format: Annotated[str | None, format_flag("rtg", "Of the summary.")] = None,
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
    form = format_for("rtg", format)
    seed = new_seed() if seed is None else seed

    def announced(stage: str, steps: int) -> AbstractContextManager[Callable[[], None]]:
        if form is TABLE:
            print(f"Seed: {seed}", flush=True)
        return progress(stage, steps)

    summary = generate_files(
        events,
        seed=seed,
        first=first,
        folder=out,
        overwrite=force,
        dialect=dialect,
        check=check,
        jobs=jobs,
        scheduler=scheduler,
        progress=announced,
        on_event=_show_failure,
        **settings,
    )
    show(summary, form)
    raise typer.Exit(summary.totals.exit_code)


def _show_failure(made: Made) -> None:
    if made.report and made.report.status != "conforms":
        from trfkit.reports.check import outcome

        say(f"{made.file}: {outcome(made.report)}")
        show_findings(made.report.findings[:3])
