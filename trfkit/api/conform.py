"""Testing another program."""

from dataclasses import replace
from math import inf
from pathlib import Path
from typing import Unpack

from trfkit.api.generate import GeneratorSettings, new_seed, settings_of
from trfkit.conformance.engine import Engine
from trfkit.conformance.folder import earlier_run, keep_cases
from trfkit.conformance.presets import PRESETS
from trfkit.conformance.run import SHRINK_CALLS, Conclusion, Run
from trfkit.conformance.tally import Direction
from trfkit.conformance.trial import Trial
from trfkit.generator.plan import system_of
from trfkit.generator.progress import Progress, no_progress
from trfkit.generator.run import dialect_for
from trfkit.generator.settings import Preset, Settings
from trfkit.model.errors import UsageError
from trfkit.text import count

__all__ = ["PROGRAMS", "SHRINKING", "SHRINK_CALLS", "Conclusion", "conform"]

PROGRAMS = tuple(PRESETS)
SHRINKING = "Shrinking"  # the stage, as `progress` is told

# The standard preset lacks these, and engines often get them wrong.
_RARE_ABSENCES = {"full_byes": 0.01, "withdrawals": 0.05, "late_entries": 0.05}


def conform(
    engine: str | None = None,
    *,
    program: str | None = None,
    direction: str = "pairer",
    events: int = 100,
    seed: int | None = None,
    dialect: str | None = None,
    folder: Path | None = None,
    resume: bool = False,
    overwrite: bool = False,
    timeout: float | None = None,
    shrink_calls: int = SHRINK_CALLS,
    fail_fast: bool = False,
    criteria: bool = True,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = no_progress,
    **settings: Unpack[GeneratorSettings],
) -> Conclusion:
    """Test a program on generated events, and shrink its failures, as `trfkit conform` does.

    `folder` keeps the cases, and the progress from which a stopped run can be resumed.
    """
    chosen = _with_every_absence(settings_of(**settings))
    if timeout is not None and not 0 < timeout < inf:
        raise UsageError("the timeout must be a number of seconds above 0")
    earlier = earlier_run(folder, resume, overwrite)
    if seed is None:
        seed = earlier.seed if earlier else new_seed()
    trial = _trial(engine, program, chosen, seed, dialect, timeout)
    trial = replace(trial, directions=_directions(direction), count_criteria=criteria)
    run = Run(trial, folder, jobs, scheduler)
    if earlier:
        run.resume(earlier)
    try:
        with progress("Events", max(0, events - run.tally.done)) as advance:
            run.examine(events, advance, fail_fast)
        with progress(SHRINKING, len(run.tally.groups) if shrink_calls else 0) as advance:
            conclusion = run.conclude(shrink_calls, advance)
    except KeyboardInterrupt as stop:
        stop.add_note(f"Stopped after {count(run.tally.done, 'event')} of seed {seed}.")
        raise
    if folder:
        keep_cases(conclusion.groups, folder)
    return conclusion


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
            remedy = 'Give its command: "PROGRAM {trf}".'
            raise UsageError("there is no engine to test", remedy, setting="engine")
        engine = Engine.of_command(command, timeout)
        return Trial(engine, settings, seed, dialect_for(settings, dialect))
    if (preset := PRESETS.get(program.lower())) is None:
        known = ", ".join(PRESETS)
        raise UsageError(f"the program '{program}' is not known", f"Choose one of: {known}.")
    if settings.system.lower() == Settings.system:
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
