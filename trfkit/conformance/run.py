"""A whole run: its events in order, a checkpoint from which it can go on, and the shrinking."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field, fields
from functools import partial
from pathlib import Path
from time import monotonic

import msgspec

from trfkit import __version__
from trfkit.batch.pool import run_batch
from trfkit.conformance.shrink import shrink
from trfkit.conformance.tally import Group, Tally
from trfkit.conformance.trial import Trial
from trfkit.explain.deciding import criteria_of
from trfkit.files import read_bytes, replace_file, unwritable
from trfkit.generator.plan import system_of
from trfkit.model.errors import InvalidInputError, UsageError

CHECKPOINT = "run.json"
SHRINK_CALLS = 3_000
_CHECKPOINT_SECONDS = 2
_LARGEST_CHECKPOINT = 2**30


@dataclass(frozen=True)
class Checkpoint:
    """What a run has found, and the `terms` under which alone it may go on."""

    seed: int
    terms: dict[str, str]
    tally: Tally = field(default_factory=Tally)

    @classmethod
    def read(cls, folder: Path) -> "Checkpoint | None":
        """The checkpoint in a folder, if it has one."""
        path = folder / CHECKPOINT
        if not path.is_file():
            return None
        try:
            return msgspec.json.decode(read_bytes(path, _LARGEST_CHECKPOINT), type=cls)
        except msgspec.DecodeError as error:
            cause = f"this is not the checkpoint of a run: {error}"
            raise InvalidInputError(cause, "Choose another --out.", str(path)) from None


@dataclass(frozen=True)
class Conclusion:
    """A finished run. `groups` are the largest first. `criteria` has the unused ones too."""

    trial: Trial
    tally: Tally
    system: str
    groups: tuple[Group, ...]
    criteria: dict[str, int]

    @property
    def discrepancies(self) -> int:
        """How many there are in all directions."""
        return sum(group.count for group in self.groups)

    @property
    def common_irregularities(self) -> list[str]:
        """What is left in the shrunk case of every group: the likely cause of them all."""
        left = [group.irregularities for group in self.groups]
        return [name for name in left[0] if all(name in each for each in left)] if left else []


@dataclass
class Run:
    """With a `folder`, the tally is saved there every few seconds, and when the run is stopped."""

    trial: Trial
    folder: Path | None = None
    jobs: int | None = None
    scheduler: str | None = None
    tally: Tally = field(default_factory=Tally)

    def __post_init__(self) -> None:
        for direction in self.trial.directions:
            if not getattr(self.trial.engine, direction):
                raise UsageError(
                    f"no command line is known for this engine's {direction}",
                    "Name a program that has one with --program.",
                )

    def resume(self, checkpoint: Checkpoint) -> None:
        """Take over the tally of an earlier run with the same terms."""
        for name, now in _terms(self.trial).items():
            if (then := checkpoint.terms.get(name)) != now:
                raise UsageError(
                    f"the run to resume differs in its {name}: it had {then}, not {now}",
                    "Give the options with which it was started, or another --out.",
                )
        self.tally = checkpoint.tally

    def examine(
        self, events: int, on_event: Callable[[], None] = lambda: None, fail_fast: bool = False
    ) -> None:
        """Go on until this many events are done; with `fail_fast`, at most until one differs."""
        numbers = range(self.tally.done + 1, events + 1)
        batch = run_batch(self.trial, numbers, jobs=self.jobs, scheduler=self.scheduler)
        saved = 0.0
        try:
            with closing(batch):
                for event in batch:
                    self.tally = self.tally.plus(event)
                    on_event()
                    if fail_fast and any(examined.cases for examined in event):
                        break
                    if monotonic() > saved + _CHECKPOINT_SECONDS:
                        self._save()
                        saved = monotonic()
        finally:
            self._save()

    def conclude(
        self, calls: int = SHRINK_CALLS, on_group: Callable[[], None] = lambda: None
    ) -> Conclusion:
        """Shrink a case of each group. The groups share this many calls of the engine."""
        order = self.trial.directions
        groups = sorted(
            self.tally.groups.values(), key=lambda g: (order.index(g.direction), -g.count, g.name)
        )
        if groups and calls:
            job = partial(shrink, self.trial, -(-calls // len(groups)))
            batch = run_batch(job, tuple(groups), jobs=self.jobs, scheduler=self.scheduler)
            with closing(batch):
                for place, group in enumerate(batch):
                    groups[place] = group
                    on_group()
        system = system_of(self.trial.settings)
        unused = dict.fromkeys(criteria_of(system) if self.trial.count_criteria else (), 0)
        criteria = unused | self.tally.criteria
        return Conclusion(self.trial, self.tally, system.name, tuple(groups), criteria)

    def _save(self) -> None:
        if self.folder and self.tally.done:
            checkpoint = Checkpoint(self.trial.seed, _terms(self.trial), self.tally)
            save(self.folder / CHECKPOINT, msgspec.json.encode(checkpoint))


def save(path: Path, content: bytes) -> None:
    """Write one of a run's files, and the folders above it."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise unwritable(path.parent, error) from None
    replace_file(path, content)


def _terms(trial: Trial) -> dict[str, str]:
    """All that decides what a run finds. The time limit may change, as the machine may."""
    terms = {
        "version of trfkit": __version__,
        "seed": trial.seed,
        "engine": list(trial.engine.pairer),
        "direction": " and ".join(trial.directions),
        "dialect": trial.dialect,
        "counting of criteria": trial.count_criteria,
    }
    for setting in fields(trial.settings):
        terms[setting.name.replace("_", " ")] = getattr(trial.settings, setting.name)
    return {name: str(value) for name, value in terms.items()}
