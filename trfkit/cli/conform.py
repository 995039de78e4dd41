"""`trfkit conform`."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Annotated

import typer

from trfkit.api.conform import PROGRAMS, SHRINK_CALLS, SHRINKING, Commands, conform
from trfkit.api.generate import GeneratorSettings
from trfkit.cli import options
from trfkit.cli.batch import Scheduler
from trfkit.cli.console import progress, say
from trfkit.cli.formats import format_flag, format_for, show
from trfkit.cli.generator_flags import generator_flags
from trfkit.model.errors import UsageError
from trfkit.reports.conform_files import save_reports
from trfkit.text import count


@generator_flags
def command(
    settings: GeneratorSettings,
    engine: Annotated[
        str | None,
        typer.Option(
            "--engine",
            metavar="COMMAND",
            help="The command, with {trf} and perhaps {out}. Run without a shell. "
            "With --program, only the words that start the program.",
        ),
    ] = None,
    program: Annotated[
        str | None,
        typer.Option(
            "--program", metavar="NAME", help=f"A known command line: {', '.join(PROGRAMS)}."
        ),
    ] = None,
    protocol: Annotated[
        str,
        typer.Option(
            "--protocol",
            metavar="NAME",
            help="files: a call for each question. lines: one process, a JSON request a line.",
        ),
    ] = "files",
    checker: Annotated[
        str | None,
        typer.Option(
            "--checker", metavar="COMMAND", help="Gets {trf}, and exits with 0 to accept."
        ),
    ] = None,
    generator: Annotated[
        str | None,
        typer.Option(
            "--generator",
            metavar="COMMAND",
            help="Writes an event to {out}. It may take {seed}, {players} and {rounds}.",
        ),
    ] = None,
    standings: Annotated[
        str | None,
        typer.Option(
            "--standings",
            metavar="COMMAND",
            help="Gets {trf}, and prints for each player: number, rank, perhaps the values.",
        ),
    ] = None,
    direction: Annotated[
        str | None,
        typer.Option(
            "--direction",
            metavar="NAME,...",
            help="pairer (the default), standings, files, checker, generator, or both of the last "
            "two, as FIDE does.",
        ),
    ] = None,
    dossier: Annotated[
        bool, typer.Option("--dossier", help="FIDE's whole volume test, as one document in --out.")
    ] = False,
    suite: Annotated[
        bool,
        typer.Option("--suite", help="Run the fixed cases of 'trfkit suite', for a scorecard."),
    ] = False,
    engine_version: Annotated[
        str, typer.Option("--engine-version", metavar="TEXT", help="To stand in the report.")
    ] = "",
    events: Annotated[
        int | None,
        typer.Option(
            "-n", "--events", min=1, metavar="N", help="Default: 100; for a dossier, 50,000."
        ),
    ] = None,
    seed: options.Seed = None,
    dialect: Annotated[
        str | None,
        typer.Option(
            "--dialect", metavar="NAME", help="The files' dialect. Default: xx, or the program's."
        ),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option("--out", metavar="FOLDER", help="Keep the cases, reports and progress here."),
    ] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Go on with the run in --out.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace the run in --out.")] = False,
    format: Annotated[str | None, format_flag("conform", "Of the report.")] = None,
    timeout: Annotated[
        float | None,
        typer.Option(
            "--timeout",
            metavar="SECONDS",
            help="For one call. Default: 10 a round, and more in large events.",
        ),
    ] = None,
    shrink_calls: Annotated[
        int,
        typer.Option(
            "--shrink-calls", min=0, metavar="N", help="Calls of the engine to spend on shrinking."
        ),
    ] = SHRINK_CALLS,
    fail_fast: Annotated[
        bool, typer.Option("--fail-fast", help="Stop after the first event that differs.")
    ] = False,
    criteria: Annotated[
        bool,
        typer.Option("--criteria/--no-criteria", help="Count what decides each bracket."),
    ] = True,
    jobs: options.Jobs = None,
    scheduler: Scheduler = None,
) -> None:
    """Test another pairing program on generated events, and shrink its failures.

    The engine pairs each round and answers with a count and 'white black' lines, in {out} if its
    command has that, else on standard output. Pairs and colours are compared. Like discrepancies
    are grouped, and one of each group is shrunk. Exits with 1 if anything differs.

    ```
    trfkit conform --engine "./pairer {trf} {out}" --players 8-40 --out run
    ```
    """

    def announced(stage: str, steps: int) -> AbstractContextManager[Callable[[], None]]:
        if stage == SHRINKING and steps:  # it can take longer than the run did
            cases, calls = count(steps, "case"), count(shrink_calls, "call")
            say(f"Shrinking {cases}, in at most {calls} of the engine.")
        return progress(stage, steps or 1)

    commands = Commands(
        program=program,
        protocol=protocol,
        checker=checker,
        generator=generator,
        standings=standings,
        timeout=timeout,
    )
    if suite:
        from trfkit.api.suite import conform_suite

        of_a_run = checker, generator, dossier, events, seed, out, resume, scheduler
        if any(of_a_run) or any(value for name, value in settings.items() if name != "system"):
            remedy = "Leave out the flags of generated events, and --out."
            raise UsageError("the suite has fixed cases, for a pairer and for standings", remedy)
        system = settings.get("system")
        card = conform_suite(
            engine,
            system=system,
            direction=direction,
            dialect=dialect,
            jobs=jobs,
            progress=progress,
            **commands,
        )
        show(card, format_for("conform-suite", format))
        raise typer.Exit(0 if card.conforms else 1)
    if dossier and out is None and format is None:
        raise UsageError("a dossier needs a place", "Give --out FOLDER, or --format html.")
    try:
        conclusion = conform(
            engine,
            direction=direction,
            dossier=dossier,
            engine_version=engine_version,
            events=events,
            seed=seed,
            dialect=dialect,
            folder=out,
            resume=resume,
            overwrite=force,
            shrink_calls=shrink_calls,
            fail_fast=fail_fast,
            criteria=criteria,
            jobs=jobs,
            scheduler=scheduler,
            progress=announced,
            **commands,
            **settings,
        )
    except KeyboardInterrupt as stop:
        stop.add_note("Add --resume to go on." if out else "With --out a run can be resumed.")
        raise
    save_reports(conclusion)
    show(conclusion, format_for("conform", format))
    raise typer.Exit(0 if conclusion.conforms else 1)
