"""`trfkit conform`."""

from contextlib import suppress
from dataclasses import replace
from enum import StrEnum
from math import inf
from pathlib import Path
from typing import Annotated

import typer

from trfkit.cli import options
from trfkit.cli.batch import Scheduler
from trfkit.cli.console import emit, emit_document, progress, say
from trfkit.cli.generator_flags import generator_flags
from trfkit.conformance.engine import Engine
from trfkit.conformance.presets import PRESETS
from trfkit.conformance.run import (
    CHECKPOINT,
    SHRINK_CALLS,
    Checkpoint,
    Conclusion,
    Run,
    save,
)
from trfkit.conformance.tally import Direction
from trfkit.conformance.trial import Trial
from trfkit.generator.plan import system_of
from trfkit.generator.play import new_seed
from trfkit.generator.run import dialect_for
from trfkit.generator.settings import Preset, Settings
from trfkit.model.errors import UsageError
from trfkit.reports import conform, conform_files
from trfkit.reports.data import json_line
from trfkit.text import count

# The standard preset lacks these, and engines often get them wrong.
_RARE_ABSENCES = {"full_byes": 0.01, "withdrawals": 0.05, "late_entries": 0.05}


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"
    HTML = "html"
    JUNIT = "junit"


@generator_flags
def command(
    settings: Settings,
    engine: Annotated[
        str | None,
        typer.Option(
            "--engine",
            metavar="COMMAND",
            help="The pairer's command, with {trf} and perhaps {out}. Run without a shell. "
            "With --program, only the words that start the program.",
        ),
    ] = None,
    program: Annotated[
        str | None,
        typer.Option(
            "--program", metavar="NAME", help=f"A known command line: {', '.join(PRESETS)}."
        ),
    ] = None,
    direction: Annotated[
        str,
        typer.Option(
            "--direction",
            metavar="NAME",
            help="Test its pairer, checker or generator; or both of the last two, as FIDE does.",
        ),
    ] = Direction.PAIRER.value,
    events: Annotated[
        int, typer.Option("-n", "--events", min=1, metavar="N", help="How many events.")
    ] = 100,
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
    format: Annotated[
        Format,
        typer.Option("--format", metavar="NAME", help="The report: table, json, html or junit."),
    ] = Format.TABLE,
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
    if timeout is not None and not 0 < timeout < inf:
        raise UsageError("--timeout needs a number of seconds above 0")
    earlier = _earlier_run(out, resume, force)
    if seed is None:
        seed = earlier.seed if earlier else new_seed()
    trial = _trial(engine, program, _with_every_absence(settings), seed, dialect, timeout)
    trial = replace(trial, directions=_directions(direction), count_criteria=criteria)
    run = Run(trial, out, jobs, scheduler)
    if earlier:
        run.resume(earlier)
    try:
        with progress("Events", max(0, events - run.tally.done)) as advance:
            run.examine(events, advance, fail_fast)
        conclusion = _shrunk(run, shrink_calls)
    except KeyboardInterrupt:
        again = "add --resume to go on" if out else "with --out a run can be resumed"
        say(f"Stopped after {count(run.tally.done, 'event')} of seed {seed}; {again}.")
        raise
    if out:
        _replace_files(out, dict(conform_files.folder_files(conclusion, out)))
    if format is Format.TABLE:
        emit(conform.report_text(conclusion, out))
    elif format is Format.JSON:
        emit(json_line(conform.report_json(conclusion, out)))
    else:
        render = conform_files.report_html if format is Format.HTML else conform_files.report_junit
        emit_document(render(conclusion, out))
    raise typer.Exit(1 if conclusion.groups else 0)


def _shrunk(run: Run, calls: int) -> Conclusion:
    """Shrinking can take longer than the run did, so say that it has begun."""
    groups = len(run.tally.groups)
    if not groups or not calls:
        return run.conclude(calls)
    say(f"Shrinking {count(groups, 'case')}, in at most {count(calls, 'call')} of the engine.")
    with progress("Shrinking", groups if groups > 1 else None) as advance:
        return run.conclude(calls, advance)


def _trial(
    command: str | None,
    program: str | None,
    settings: Settings,
    seed: int,
    dialect: str | None,
    timeout: float | None,
) -> Trial:
    if program is None:
        if command is None:
            raise UsageError("there is no engine to test", 'Give --engine "COMMAND {trf}".')
        engine = Engine.of_command(command, timeout)
        return Trial(engine, settings, seed, dialect_for(settings, dialect))
    if (preset := PRESETS.get(program.lower())) is None:
        known = ", ".join(PRESETS)
        raise UsageError(f"the program '{program}' is not known", f"Choose one of: {known}.")
    if settings.system.lower() == "dutch":
        settings = replace(settings, system=preset.system)
    engine = Engine.of_preset(preset, command, system_of(settings).name, timeout)
    return Trial(engine, settings, seed, dialect_for(settings, dialect or preset.dialect))


def _with_every_absence(settings: Settings) -> Settings:
    if settings.preset is not Preset.STANDARD or system_of(settings).round_robin:
        return settings
    unset = {name: rate for name, rate in _RARE_ABSENCES.items() if getattr(settings, name) is None}
    return replace(settings, **unset)  # type: ignore[arg-type]


def _directions(name: str) -> tuple[Direction, ...]:
    if name == "both":
        return Direction.GENERATOR, Direction.CHECKER
    if name not in tuple(Direction):
        known = ", ".join(Direction)
        raise UsageError(f"there is no direction '{name}'", f"Choose one of: {known}, both.")
    return (Direction(name),)


def _earlier_run(folder: Path | None, resume: bool, force: bool) -> Checkpoint | None:
    """The run to go on with. One that was stopped before its first event starts afresh."""
    if resume and (force or not folder):
        raise UsageError("--resume needs --out, and does not go with --force")
    if not folder or force:
        return None
    if resume and (checkpoint := Checkpoint.read(folder)):
        return checkpoint
    if conform_files.files_of_a_run(folder):
        remedy = "Give --resume to go on with it, --force to replace it, or another --out."
        raise UsageError("this folder already holds a run's files", remedy, str(folder))
    return None


def _replace_files(folder: Path, files: dict[Path, bytes]) -> None:
    """Cases of an earlier run go, so that the folder shows only what fails now."""
    for path, content in files.items():
        save(path, content)
    for path in set(conform_files.files_of_a_run(folder)) - {*files, folder / CHECKPOINT}:
        with suppress(OSError):
            path.unlink()
            path.parent.rmdir()
