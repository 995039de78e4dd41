"""A whole run: its events in order, a checkpoint from which it can go on, and the shrinking."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field, fields, replace
from functools import partial
from pathlib import Path
from time import monotonic

from trfkit import __version__
from trfkit.batch.pool import run_batch
from trfkit.conformance.causes import merged
from trfkit.conformance.folder import Checkpoint
from trfkit.conformance.shrink import shrink
from trfkit.conformance.tally import READING, Group, Tally, Totals, Verdict
from trfkit.conformance.trial import Trial
from trfkit.explain.deciding import criteria_of
from trfkit.generator.plan import system_of
from trfkit.generator.settings import Settings
from trfkit.model.errors import UsageError
from trfkit.model.finding import Finding, Severity

SHRINK_CALLS = 3_000
_CHECKPOINT_SECONDS = 2
_HOPELESS_EVENTS = 3  # in which every call fails, at the start
_VERSION = "version of trfkit"


@dataclass(frozen=True)
class Conclusion:
    """A finished run. `groups` are the largest first. `criteria` has the unused ones too.

    `version` is the engine's, if it is known. `findings` are about the run, not about a case.
    """

    trial: Trial = field(repr=False)
    tally: Tally = field(repr=False)
    system: str
    groups: tuple[Group, ...] = field(repr=False)
    criteria: dict[str, int] = field(repr=False)
    folder: Path | None = None
    findings: tuple[Finding, ...] = ()
    version: str = ""

    @property
    def faults(self) -> list[Group]:
        """The groups that are no differing readings."""
        return [group for group in self.groups if group.kind != READING]

    @property
    def conforms(self) -> bool:
        """Whether nothing differs but readings, however short the run."""
        return not self.faults

    @property
    def discrepancies(self) -> int:
        """How many there are in all directions, without the differing readings."""
        return sum(group.count for group in self.faults)

    @property
    def verdict(self) -> Verdict:
        """By FIDE's measure: `fail` if any direction fails, and `pass` only if all pass."""
        verdicts = {totals.verdict for totals in self.tally.totals.values()}
        if verdicts == {"pass"}:
            return "pass"
        return "fail" if "fail" in verdicts else "undecided"

    @property
    def common_irregularities(self) -> list[str]:
        """What is left in the shrunk case of every group: the likely cause of them all."""
        left = [group.irregularities for group in self.faults]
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
            if not self.trial.engine.command(direction):
                raise UsageError(
                    f"no command line is known for this engine's {direction}",
                    "Give that command, or name a known program that has one.",
                    setting="program",
                )

    def resume(self, checkpoint: Checkpoint) -> None:
        """Take over the tally of an earlier run with the same terms."""
        # A setting that an earlier version lacked had its default there.
        earlier = _terms(replace(self.trial, settings=Settings(), dossier=False)) | checkpoint.terms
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
            self._warn("other-version", cause, remedy)

    def examine(
        self, events: int, on_event: Callable[[], None] = lambda: None, fail_fast: bool = False
    ) -> None:
        """Go on until this many events are done; with `fail_fast`, at most until one differs.

        An engine that has failed every call of a direction is not asked for long.
        """
        numbers = range(self.tally.done + 1, events + 1)
        batch = run_batch(self.trial, numbers, jobs=self.jobs, scheduler=self.scheduler)
        saved = 0.0
        try:
            with closing(batch):
                for event in batch:
                    self.tally = self.tally.plus(event)
                    on_event()
                    totals = self.tally.totals.values()
                    if fail_fast and any(each.discrepancies for each in totals):
                        break
                    if self.tally.done < events and any(map(_is_hopeless, totals)):
                        self._warn(
                            "stopped-early",
                            f"stopped after {self.tally.done} events, in which every call failed",
                            "Try the engine's command by hand, on the case below.",
                        )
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
        if calls and (faults := sum(group.kind != READING for group in groups)):
            job = partial(shrink, self.trial, -(-calls // faults))
            batch = run_batch(job, tuple(groups), jobs=self.jobs, scheduler=self.scheduler)
            with closing(batch):
                for place, group in enumerate(batch):
                    groups[place] = group
                    if group.kind != READING:
                        on_group()
        system = system_of(self.trial.settings)
        counted = self.trial.count_criteria and any(t.rounds for t in self.tally.totals.values())
        unused = dict.fromkeys(criteria_of(system) if counted else (), 0)
        criteria = unused | self.tally.criteria
        return Conclusion(
            self.trial,
            self.tally,
            system.name,
            tuple(merged(groups, system)),
            criteria,
            self.folder,
            self.findings,
        )

    def _warn(self, rule: str, cause: str, remedy: str) -> None:
        self.findings += (Finding(rule, Severity.WARNING, cause, remedy),)

    def _save(self) -> None:
        if self.folder and self.tally.done:
            terms = _terms(self.trial) | {_VERSION: __version__}
            Checkpoint(self.trial.seed, terms, self.tally).write(self.folder)


def _is_hopeless(totals: Totals) -> bool:
    return totals.unanswered_events == totals.events >= _HOPELESS_EVENTS


def _terms(trial: Trial) -> dict[str, str]:
    """All that decides what a run finds. The time limit may change, as the machine may."""
    terms = {
        "seed": trial.seed,
        "engine": trial.engine.identity,
        "direction": " and ".join(trial.directions),
        "dialect": trial.dialect,
        "counting of criteria": trial.count_criteria,
        "dossier": trial.dossier,
    }
    for setting in fields(trial.settings):
        terms[setting.name.replace("_", " ")] = getattr(trial.settings, setting.name)
    return {name: str(value) for name, value in terms.items()}
