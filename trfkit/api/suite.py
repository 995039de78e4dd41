"""The conformance suite: writing it out, and running it on a program."""

import os
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Unpack

from trfkit.api.conform import Commands, Subject, directions_named, known_program, program_of
from trfkit.batch.pool import run_batch
from trfkit.conformance.command_line import joined
from trfkit.conformance.folder import save_all
from trfkit.conformance.presets import Preset as KnownProgram
from trfkit.conformance.suite import (
    FULL_DIALECTS,
    Examiner,
    Manifest,
    Scorecard,
    SuiteCase,
    manifest,
    suite_files,
)
from trfkit.conformance.tally import Direction
from trfkit.generator.progress import Progress, no_progress
from trfkit.generator.run import already_there
from trfkit.model.errors import UsageError
from trfkit.pairing import registry
from trfkit.trf.writing.dialects import DIALECTS

__all__ = ["Scorecard", "conform_suite", "write_suite"]

_EVERY_SYSTEM = "all"


def write_suite(folder: Path, dialect: str = "trf26", overwrite: bool = False) -> Manifest:
    """Write the cases, their answers, the manifest and the README."""
    files = {folder / name: content for name, content in suite_files(_dialect(dialect))}
    for path in files:
        if not overwrite and os.path.lexists(path):
            raise already_there(str(path))
    save_all(files)
    return manifest()


def conform_suite(
    engine: Subject = None,
    *,
    system: str | None = None,
    direction: str | None = None,
    dialect: str | None = None,
    jobs: int | None = None,
    progress: Progress = no_progress,
    **commands: Unpack[Commands],
) -> Scorecard:
    """Put the suite's cases to a program, as `trfkit conform --suite` does.

    It pairs those of `system`, which may be a list or `all`. It ranks if `direction` says so, or
    if it has a command for `standings`. A known program gets all the cases that it can take.
    """
    known, suite = known_program(commands.get("program")), manifest()
    systems = _systems(system, known, suite)
    programs = {name: program_of(engine, name, **commands) for name in systems}
    first = programs[systems[0]]
    directions = _directions(
        direction,
        bool(engine or known),
        bool(commands.get("standings") or (known and known.ranker)),
    )
    for each in directions:
        if not first.command(each):
            raise UsageError(f"no command line is known for this engine's {each}", setting="engine")
    written = _dialect(
        dialect or (known.dialect if known else "xx" if first.repeatable else "trf26")
    )

    def is_given(case: SuiteCase) -> bool:
        if case.direction not in directions:
            return False
        if case.direction is Direction.STANDINGS:  # a program without team systems ranks no teams
            return not registry.get(case.system).teams or any(
                registry.get(n).teams for n in systems
            )
        return case.system in systems and (written in FULL_DIALECTS or not case.is_about_the_file)

    given = [case for case in suite.cases if is_given(case)]
    examiner = Examiner(
        {case.system: programs.get(case.system, first) for case in given},
        written,
        known.omitted if known else (),
    )
    with ExitStack() as stack:
        stack.enter_context(closing(first))
        advance = stack.enter_context(progress("Cases", len(given)))
        marks = []
        for mark in stack.enter_context(
            closing(run_batch(examiner, given, jobs=jobs if first.repeatable else 1))
        ):
            marks.append(mark)
            advance()
    left_out = tuple(case for case in suite.cases if not is_given(case))
    return Scorecard(suite.version, joined(first.command(directions[0])), tuple(marks), left_out)


def _dialect(name: str) -> str:
    usable = [each for each in DIALECTS if each != "trf16"]  # it has no round count
    if name.lower() not in usable:
        raise UsageError(
            f"the suite has no dialect '{name}'", f"Choose one of: {', '.join(usable)}."
        )
    return name.lower()


def _systems(names: str | None, known: KnownProgram | None, suite: Manifest) -> list[str]:
    covered = list(dict.fromkeys(case.system for case in suite.cases))
    if names is None and known:
        others = [
            each for each in covered if each in known.switches and not registry.get(each).family
        ]
        return [known.system, *others]
    if names and names.lower() == _EVERY_SYSTEM:
        return [each for each in covered if not known or each in known.switches]
    systems = [registry.get(name.strip()).name for name in (names or registry.DEFAULT).split(",")]
    for name in systems:
        if name not in covered:
            remedy = f"Choose from: {', '.join(covered)}, or {_EVERY_SYSTEM}."
            raise UsageError(f"the suite has no cases for {name}", remedy, setting="system")
    return systems


def _directions(names: str | None, pairs: bool, ranks: bool) -> tuple[Direction, ...]:
    usual = {Direction.PAIRER: pairs or not ranks, Direction.STANDINGS: ranks}
    if names is None:
        return tuple(each for each in usual if usual[each])
    if not usual.keys() >= set(directions := directions_named(names)):
        raise UsageError("the suite tests only the directions pairer and standings")
    return directions
