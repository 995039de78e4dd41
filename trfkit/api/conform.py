"""Testing another program."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from math import inf
from pathlib import Path
from typing import Any, TypedDict, Unpack

from trfkit.api.generate import GeneratorSettings, new_seed, settings_of
from trfkit.conformance.command_line import mentions, split
from trfkit.conformance.engine import Engine, reading_command
from trfkit.conformance.folder import earlier_run, keep_cases
from trfkit.conformance.presets import PRESETS
from trfkit.conformance.presets import Preset as KnownProgram
from trfkit.conformance.program import Program
from trfkit.conformance.run import SHRINK_CALLS, Conclusion, Run
from trfkit.conformance.service import Function, Lines
from trfkit.conformance.tally import FIDE_EVENTS, Direction
from trfkit.conformance.trial import Trial
from trfkit.generator.plan import system_of
from trfkit.generator.progress import Progress, no_progress
from trfkit.generator.run import dialect_for
from trfkit.generator.settings import Preset, Settings
from trfkit.model.errors import UsageError
from trfkit.model.finding import Finding, Severity
from trfkit.text import count, listed

__all__ = ["PROGRAMS", "SHRINKING", "SHRINK_CALLS", "Commands", "Conclusion", "conform"]

PROGRAMS = tuple(PRESETS)
SHRINKING = "Shrinking"  # the stage, as `progress` is told
USUAL_EVENTS = 100

# A command, or a function that takes a request of the protocol `lines` and returns the answer.
Subject = str | Callable[[dict[str, Any]], object] | None

# The standard preset lacks these, and engines often get them wrong.
_RARE_ABSENCES = {"full_byes": 0.01, "withdrawals": 0.05, "late_entries": 0.05}
_BOTH = Direction.GENERATOR, Direction.CHECKER
_OF_WHOLE_REPORTS = {Direction.STANDINGS, Direction.FILES}


class Commands(TypedDict, total=False):
    """How to reach a program, besides by `engine`."""

    program: str | None
    protocol: str
    checker: str | None
    generator: str | None
    standings: str | None
    timeout: float | None


def conform(
    engine: Subject = None,
    *,
    program: str | None = None,
    protocol: str = "files",
    checker: str | None = None,
    generator: str | None = None,
    standings: str | None = None,
    timeout: float | None = None,
    direction: str | None = None,
    dossier: bool = False,
    engine_version: str = "",
    events: int | None = None,
    seed: int | None = None,
    dialect: str | None = None,
    folder: str | Path | None = None,
    resume: bool = False,
    overwrite: bool = False,
    shrink_calls: int = SHRINK_CALLS,
    fail_fast: bool = False,
    criteria: bool = True,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = no_progress,
    **settings: Unpack[GeneratorSettings],
) -> Conclusion:
    """Test a program on generated events, and shrink its failures, as `trfkit conform` does.

    `engine` is a command, or a function that answers the requests of the protocol `lines`.
    `folder` keeps the cases, and the progress from which a stopped run can be resumed.
    """
    if events is not None and events < 1:
        raise UsageError("a run needs at least one event")
    events = events or (FIDE_EVENTS if dossier else USUAL_EVENTS)
    place = None if folder is None else Path(folder)
    chosen, known = settings_of(**settings), known_program(program)
    if known and chosen.system.lower() == Settings.system:
        chosen = replace(chosen, system=known.system)
    commands = Commands(
        program=program,
        protocol=protocol,
        checker=checker,
        generator=generator,
        standings=standings,
        timeout=timeout,
    )
    subject = program_of(engine, system_of(chosen).name, **commands)
    if dossier and isinstance(subject, Engine) and not standings and not known:
        subject = replace(subject, ranker=())  # one command cannot both pair and rank
    directions = _directions(direction, subject, commands, dossier)
    preset_is_open = not settings.get("preset") and not settings.get("config")
    if preset_is_open and (dossier or _OF_WHOLE_REPORTS.intersection(directions)):
        chosen = replace(chosen, preset=Preset.FIDE)
    chosen = _with_what_is_rare(chosen, directions)
    earlier = earlier_run(place, resume, overwrite)
    if seed is None:
        seed = earlier.seed if earlier else new_seed()
    written = dialect_for(chosen, dialect or (known and known.dialect) or None)
    trial = Trial(
        subject,
        chosen,
        seed,
        written,
        directions,
        criteria,
        dossier,
        known.omitted if known else (),
    )
    in_this_process = isinstance(subject, Function)
    run = Run(trial, place, 1 if in_this_process else jobs, None if in_this_process else scheduler)
    if earlier:
        run.resume(earlier)
    with closing(subject):
        conclusion = _carried_out(run, events, fail_fast, shrink_calls, progress)
    if place:
        keep_cases(conclusion.groups, place)
    return replace(
        conclusion,
        version=engine_version or (subject.version() if dossier else ""),
        findings=(*conclusion.findings, *_gaps(trial), *_limits(known, trial)),
    )


def known_program(name: str | None) -> KnownProgram | None:
    """The command lines of a well-known program."""
    if name is not None and name.lower() not in PRESETS:
        known = ", ".join(PRESETS)
        raise UsageError(f"the program '{name}' is not known", f"Choose one of: {known}.")
    return None if name is None else PRESETS[name.lower()]


def program_of(engine: Subject, system: str, **commands: Unpack[Commands]) -> Program:
    """The program under test. A command for one of its parts overrides any other."""
    timeout, protocol = commands.get("timeout"), commands.get("protocol", "files")
    checker, generator = commands.get("checker"), commands.get("generator")
    standings, known = commands.get("standings"), known_program(commands.get("program"))
    if timeout is not None and not 0 < timeout < inf:
        raise UsageError("the timeout must be a number of seconds above 0")
    if protocol not in ("files", "lines"):
        raise UsageError(f"there is no protocol '{protocol}'", "Choose files or lines.")
    if callable(engine) or protocol == "lines":
        if known or checker or generator or standings or not engine:
            cause = "an engine that answers requests does every job itself"
            raise UsageError(cause, "Give that engine, and no other command.", setting="engine")
        return Function(engine) if callable(engine) else Lines(split(engine), timeout)
    if known:
        subject = Engine.of_preset(known, engine, system)
    elif engine is not None:
        words = reading_command(engine)
        subject = Engine(pairer=words, ranker=words, rewriter=words, lists=False)
    elif checker or generator or standings:
        subject = Engine(lists=False)
    else:
        remedy = 'Give its command: "PROGRAM {trf}".'
        raise UsageError("there is no engine to test", remedy, setting="engine")
    if checker:
        subject = replace(subject, checker=reading_command(checker, "checker"), lists=False)
    if standings:
        subject = replace(subject, ranker=reading_command(standings))
    if generator:
        subject = replace(subject, generator=split(generator))
        if not mentions(subject.generator, "seed") and not mentions(subject.generator, "out"):
            cause = "the generator's command has neither {out} nor {seed}"
            raise UsageError(cause, 'Write it as "PROGRAM ... {out} {seed}".')
    return replace(subject, timeout=timeout)


def _directions(
    names: str | None, subject: Program, commands: Commands, dossier: bool
) -> tuple[Direction, ...]:
    """Those named; else, for a dossier, all of FIDE's that the program has; else its commands'."""
    if names is None and dossier:
        pairings = Direction.CHECKER if subject.command(Direction.CHECKER) else Direction.PAIRER
        wanted = Direction.GENERATOR, pairings, Direction.STANDINGS
        return tuple(each for each in wanted if subject.command(each))
    if names is None:
        given = [each for each in (*_BOTH, Direction.STANDINGS) if commands.get(each)]
        return tuple(given) or (Direction.PAIRER,)
    return directions_named(names)


def directions_named(names: str) -> tuple[Direction, ...]:
    """From a list with commas. `both` stands for FIDE's two."""
    directions: list[Direction] = []
    for name in names.lower().replace(",", " ").split() or [names]:
        if name not in (*Direction, "both"):
            known = ", ".join(Direction)
            raise UsageError(f"there is no direction '{name}'", f"Choose from: {known}, both.")
        directions += _BOTH if name == "both" else [Direction(name)]
    return tuple(dict.fromkeys(directions))


def _with_what_is_rare(settings: Settings, directions: tuple[Direction, ...]) -> Settings:
    """So that even a short run has it."""
    if system_of(settings).round_robin:
        return settings
    rare: dict[str, Any] = dict(_RARE_ABSENCES) if settings.preset is Preset.STANDARD else {}
    if Direction.FILES in directions and settings.preset is Preset.FIDE:
        rare["forbidden_pairs"] = 1
    return replace(settings, **{key: rare[key] for key in rare if getattr(settings, key) is None})


def _carried_out(
    run: Run, events: int, fail_fast: bool, shrink_calls: int, progress: Progress
) -> Conclusion:
    try:
        with progress("Events", max(0, events - run.tally.done)) as advance:
            run.examine(events, advance, fail_fast)
        faults = sum(group.fide_class != "reading" for group in run.tally.groups.values())
        with progress(SHRINKING, faults if shrink_calls else 0) as advance:
            return run.conclude(shrink_calls, advance)
    except KeyboardInterrupt as stop:
        stop.add_note(f"Stopped after {count(run.tally.done, 'event')} of seed {run.trial.seed}.")
        raise


def _gaps(trial: Trial) -> list[Finding]:
    """So that a part of FIDE's test is not handed in as the whole."""
    missing = [each for each in (*_BOTH, Direction.STANDINGS) if each not in trial.directions]
    if not trial.dossier or not missing:
        return []
    message = f"this is a part of FIDE's test: it leaves out the program's {listed(missing)}"
    return [Finding("partial-dossier", Severity.WARNING, message)]


def _limits(known: KnownProgram | None, trial: Trial) -> list[Finding]:
    """FIDE's test is in TRF26, so say why a known program gets something else."""
    if not known or trial.settings.preset is not Preset.FIDE or trial.dialect != known.dialect:
        return []
    message = f"the program gets the dialect {known.dialect}, not plain TRF26: {known.limits}"
    return [Finding("dialect", Severity.WARNING, message)]
