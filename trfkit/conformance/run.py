"""A whole run: its events in order, a checkpoint from which it can go on, and the shrinking."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field, fields, replace
from functools import partial
from pathlib import Path
from time import monotonic

from trfkit import __version__
from trfkit.batch.pool import run_batch
from trfkit.conformance.folder import Checkpoint
from trfkit.conformance.shrink import shrink
from trfkit.conformance.tally import Group, Tally
from trfkit.conformance.trial import Trial
from trfkit.explain.deciding import criteria_of
from trfkit.generator.plan import system_of
from trfkit.generator.settings import Settings
from trfkit.model.errors import UsageError
from trfkit.model.finding import Finding, Severity

SHRINK_CALLS = 3_000
_CHECKPOINT_SECONDS = 2
_VERSION = "version of trfkit"


@dataclass(frozen=True)
class Conclusion:
    """A finished run. `groups` are the largest first. `criteria` has the unused ones too."""

    trial: Trial
    tally: Tally
    system: str
    groups: tuple[Group, ...]
    criteria: dict[str, int]
    folder: Path | None = None
    findings: tuple[Finding, ...] = ()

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
    findings: tuple[Finding, ...] = ()

    def __post_init__(self) -> None:
        for direction in self.trial.directions:
            if not getattr(self.trial.engine, direction):
                raise UsageError(
                    f"no command line is known for this engine's {direction}",
                    "Name a known program that has one.",
                    setting="program",
                )

    def resume(self, checkpoint: Checkpoint) -> None:
        """Take over the tally of an earlier run with the same terms."""
        # A setting that an earlier version lacked had its default there.
        earlier = _terms(replace(self.trial, settings=Settings())) | checkpoint.terms
        for name, now in _terms(self.trial).items():
            if (then := earlier[name]) != now:
                raise UsageError(
                    f"the run to resume differs in its {name}: it had {then}, not {now}",
                    "Give the options with which it was started, or another folder.",
                )
        self.tally = checkpoint.tally
        if (version := checkpoint.terms.get(_VERSION)) != __version__:
            cause = f"the first {self.tally.done:,} events were judged by trfkit {version}"
            remedy = "For a result by one version, start the run again."
            self.findings = (Finding("other-version", Severity.WARNING, cause, remedy),)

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
        return Conclusion(
            self.trial, self.tally, system.name, tuple(groups), criteria, self.folder, self.findings
        )

    def _save(self) -> None:
        if self.folder and self.tally.done:
            terms = _terms(self.trial) | {_VERSION: __version__}
            Checkpoint(self.trial.seed, terms, self.tally).write(self.folder)


def _terms(trial: Trial) -> dict[str, str]:
    """All that decides what a run finds. The time limit may change, as the machine may."""
    terms = {
        "seed": trial.seed,
        "engine": list(trial.engine.pairer),
        "direction": " and ".join(trial.directions),
        "dialect": trial.dialect,
        "counting of criteria": trial.count_criteria,
    }
    for setting in fields(trial.settings):
        terms[setting.name.replace("_", " ")] = getattr(trial.settings, setting.name)
    return {name: str(value) for name, value in terms.items()}
