"""A run of the generator: events written to a folder, read back and checked."""

from __future__ import annotations

import os
import re
from collections.abc import Generator
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from random import Random
from typing import NamedTuple

from trfkit.batch.pool import BatchFile, run_batch
from trfkit.checker.report import CheckReport, Totals
from trfkit.files import replace_file, unwritable
from trfkit.generator.plan import draw_plan, system_of
from trfkit.generator.play import generate
from trfkit.generator.settings import Preset, Settings
from trfkit.model.errors import UsageError
from trfkit.model.points import STANDARD
from trfkit.trf import dumps
from trfkit.trf.writing.dialects import DIALECTS

_NAME = re.compile(r"event-([0-9]{6,})\.trf")


class Made(NamedTuple):
    """One event of a run. `content` is there only until the file is written."""

    file: str
    rounds: int
    redraws: int
    report: CheckReport | None
    content: bytes = b""


@dataclass(frozen=True)
class Run:
    """Called with an event's index, it makes that event. A `remote` worker writes nothing."""

    settings: Settings
    seed: int
    folder: str
    dialect: str = "xx"
    check: bool = True
    overwrite: bool = False
    remote: bool = False

    def __call__(self, index: int) -> Made:
        event, redraws = generate(self.settings, self.seed, index)
        path = os.path.join(self.folder, f"event-{index:06}.trf")
        content = dumps(event, self.dialect)
        if not self.remote:
            write_event(path, content, self.overwrite)
        report = None
        if self.check:
            from trfkit.checker.file_check import CheckJob

            job = CheckJob(options=dict(self.settings.options))
            report = job(BatchFile(path, content if self.remote else None))
        rounds = (event.total_rounds or 0) // system_of(self.settings).games_per_round
        return Made(path, rounds, redraws, report, content if self.remote else b"")

    def events(
        self, indices: range, jobs: int | None = None, scheduler: str | None = None
    ) -> Generator[Made, None, None]:
        """Write these events, and report on each in order."""
        if not self.overwrite:
            self._refuse_overwriting(indices)
        job = replace(self, remote=bool(scheduler))
        with closing(run_batch(job, indices, jobs=jobs, scheduler=scheduler)) as batch:
            for made in batch:
                if job.remote:
                    write_event(made.file, made.content, self.overwrite)
                yield made

    def _refuse_overwriting(self, indices: range) -> None:
        with suppress(FileNotFoundError), os.scandir(self.folder) as entries:
            for entry in entries:
                if (match := _NAME.fullmatch(entry.name)) and int(match[1]) in indices:
                    raise already_there(entry.path)


@dataclass
class RunSummary:
    """The sum of a run's events, in memory that does not grow with their number."""

    run: Run
    system: str
    first: int
    events: int = 0
    rounds: int = 0
    redraws: int = 0
    totals: Totals = field(default_factory=Totals)

    def add(self, made: Made) -> None:
        """Count one more event."""
        self.events += 1
        self.rounds += made.rounds
        self.redraws += made.redraws
        if made.report:
            self.totals.add(made.report)


def dialect_for(settings: Settings, wanted: str | None = None) -> str:
    """The dialect to write. One that would lose what the pairings depend on is refused."""
    plan = draw_plan(settings, Random(0))
    usual = "trf26" if settings.preset is Preset.FIDE else plan.system.dialect
    dialect = wanted.lower() if wanted else usual
    if dialect not in DIALECTS:
        raise UsageError(
            f"there is no dialect '{wanted}'", f"Choose one of: {', '.join(DIALECTS)}."
        )
    if plan.system.teams and dialect in ("trf16", "bbp", "javafo"):
        raise UsageError(f"{dialect} cannot hold a team event", "Choose trf26 or gacrux.")
    accelerated = settings.acceleration or settings.baku
    pinned = None not in (settings.scoring, accelerated, settings.forbidden_pairs)
    varies = settings.preset in (Preset.RANDOM, Preset.CORNERS, Preset.FIDE) and not pinned
    if dialect == "trf16" and (
        varies or plan.acceleration or plan.forbidden_pairs or plan.scoring != STANDARD
    ):
        raise UsageError(
            "trf16 cannot hold acceleration, forbidden pairs or other scoring",
            "Choose another dialect, or set: no Baku, 0 forbidden pairs and the scoring 1,0.5,0.",
        )
    return dialect


def make_folder(wanted: Path | None, stem: str) -> Path:
    """The folder asked for, or else a new one whose name begins with `stem`."""
    folder = wanted or Path(stem)
    try:
        if wanted:
            wanted.mkdir(parents=True, exist_ok=True)
            return wanted
        for attempt in count(2):
            with suppress(FileExistsError):
                folder.mkdir()
                break
            folder = Path(f"{stem}-{attempt}")
    except OSError as error:
        raise unwritable(folder, error) from None
    return folder


def write_event(path: str, content: bytes, overwrite: bool = False) -> None:
    """Write a file whole or not at all. A new one is not synced: it can be made again."""
    if overwrite and os.path.exists(path):
        replace_file(path, content)
        return
    try:
        with open(path, "xb") as stream:
            stream.write(content)
    except FileExistsError:
        raise already_there(path) from None
    except BaseException as error:
        with suppress(OSError):
            os.unlink(path)
        if isinstance(error, OSError):
            raise unwritable(path, error) from None
        raise


def already_there(path: str) -> UsageError:
    """The error for a file that would be overwritten."""
    remedy = "Choose another folder, or have it replaced."
    return UsageError("this file exists already", remedy, path, setting="force")
