"""A study: several scenarios, each played a number of times, and their averages."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from operator import attrgetter
from random import Random
from statistics import fmean
from typing import NamedTuple

from trfkit.batch.pool import run_batch
from trfkit.generator.plan import draw_plan, system_of
from trfkit.generator.play import generate
from trfkit.generator.run import dialect_for, write_event
from trfkit.generator.settings import Settings, Span
from trfkit.model.errors import LimitError
from trfkit.pairing import registry
from trfkit.simulation.measures import Measures, Record, measure, records
from trfkit.simulation.statistics import Estimate, mean_estimate, share_estimate
from trfkit.standings.ranking import default_tiebreaks, standings, with_ranks
from trfkit.trf import dumps

MAX_RUNS = 100_000
MOST_RUNS_LISTED = 60  # one by one, in a report for people


class Scenario(NamedTuple):
    """One system, one size and one number of rounds."""

    system: str
    players: int
    rounds: int
    settings: Settings

    def __str__(self) -> str:
        return f"{self.system} {self.players}x{self.rounds}"

    def file(self, run: int) -> str:
        """The name under which a run's event is kept."""
        return f"{self.system}-{self.players}x{self.rounds}-{run:03}.trf"


class Played(NamedTuple):
    """One run of a scenario, numbered from 1. The `ranking` is kept only on request."""

    run: int
    redraws: int
    measures: Measures
    ranking: tuple[Record, ...]


class Metric(NamedTuple):
    """Something to average over runs. A `share` is shown as a percentage."""

    key: str
    label: str
    value: Callable[[Measures], float]
    estimate: Callable[[Sequence[float]], Estimate] = mean_estimate
    share: bool = False


def _bounded(least: float) -> Callable[[Sequence[float]], Estimate]:
    return lambda values: mean_estimate(values, least, 1)


METRICS = (
    Metric("sole_winner", "Sole winner", attrgetter("sole_winner"), share_estimate, True),
    Metric("strongest_wins", "Strongest wins", attrgetter("strongest_wins"), share_estimate, True),
    Metric("rank_correlation", "Rank correlation", attrgetter("rank_correlation"), _bounded(-1)),
    Metric("never_lost", "Never lost", attrgetter("never_lost")),
    Metric("won_every_game", "Won every game", attrgetter("won_every_game")),
    Metric("score_difference", "Mean score gap", attrgetter("score_difference.mean")),
    Metric("floats", "Unequal scores", attrgetter("floats"), _bounded(0), True),
    Metric("colour_difference", "Mean colour gap", attrgetter("colour_difference.mean")),
    Metric("wishes_granted", "Wishes granted", attrgetter("wishes_granted"), _bounded(0), True),
)


@dataclass(frozen=True)
class Series:
    """All runs of one scenario."""

    scenario: Scenario
    runs: tuple[Played, ...]

    @cached_property
    def estimates(self) -> dict[str, Estimate]:
        """Each metric's mean and interval, by key."""
        return {m.key: m.estimate([float(v) for v in self.each(m.value)]) for m in METRICS}

    def each(self, value: Callable[[Measures], float]) -> list[float]:
        """A value of every run."""
        return [value(run.measures) for run in self.runs]

    def pooled(self, counts: Callable[[Measures], Counter[int]]) -> Counter[int]:
        """The sum of a tally over the runs."""
        return sum((counts(run.measures) for run in self.runs), Counter())

    def by_round(self, values: Callable[[Measures], Sequence[int]]) -> list[float]:
        """The mean over the runs, for each round."""
        return [fmean(column) for column in zip(*(values(run.measures) for run in self.runs))]


@dataclass(frozen=True)
class Study:
    """The outcome of `simulate`."""

    seed: int
    series: tuple[Series, ...]

    def runs(self) -> Iterator[tuple[Scenario, Played]]:
        """Every run, scenario by scenario."""
        return ((series.scenario, run) for series in self.series for run in series.runs)


def scenarios(
    base: Settings, systems: Sequence[str], fields: Sequence[int], rounds: Sequence[int] = ()
) -> list[Scenario]:
    """Every combination. Beside a Swiss, a round robin keeps its own number of rounds."""
    found = {}
    any_swiss = not all(registry.get(name).round_robin for name in systems)
    for players, name in product(fields, systems):
        settings = replace(base, system=name, players=Span.of(players), rounds=None)
        fixed = any_swiss and system_of(settings).round_robin
        for wanted in [None] if fixed or not rounds else map(Span.of, rounds):
            plan = draw_plan(replace(settings, rounds=wanted), Random(0))
            key = plan.system.name, players, plan.rounds
            found[key] = Scenario(*key, replace(settings, rounds=Span.of(plan.rounds)))
    return list(found.values())


@dataclass(frozen=True)
class Simulation:
    """With a `folder`, each event is kept there. With `rankings`, so is each player's record.

    Run k of a scenario is event k of the generator for the same seed and settings.
    """

    scenarios: tuple[Scenario, ...]
    runs: int
    seed: int
    rankings: bool = True
    folder: str | None = None
    overwrite: bool = False

    def __post_init__(self) -> None:
        if (total := self.runs * len(self.scenarios)) > MAX_RUNS:
            raise LimitError(f"{total:,} runs are past the limit of {MAX_RUNS:,}")

    def study(self, jobs: int | None = None, advance: Callable[[], None] = lambda: None) -> Study:
        """Play every run, calling `advance` after each."""
        played: list[list[Played]] = [[] for _ in self.scenarios]
        with closing(run_batch(self._play, self._tasks(), jobs=jobs)) as batch:
            for (place, _), run in zip(self._tasks(), batch):
                played[place].append(run)
                advance()
        return Study(self.seed, tuple(map(Series, self.scenarios, map(tuple, played))))

    def files(self) -> Iterator[str]:
        """The names of the events' files."""
        return (self.scenarios[place].file(run) for place, run in self._tasks())

    def _tasks(self) -> Iterator[tuple[int, int]]:
        return product(range(len(self.scenarios)), range(1, self.runs + 1))

    def _play(self, task: tuple[int, int]) -> Played:
        scenario, run = self.scenarios[task[0]], task[1]
        event, redraws = generate(scenario.settings, self.seed, run)
        system = registry.resolve(event, options=dict(scenario.settings.options))
        stated = event.tiebreaks or default_tiebreaks(event, system)
        event = replace(event, tiebreaks=(*(item for item in stated if item != "TPN"), "TPN"))
        if self.folder is not None:
            content = dumps(with_ranks(event, system), dialect_for(scenario.settings))
            write_event(os.path.join(self.folder, scenario.file(run)), content, self.overwrite)
        table = standings(event, system=system)
        ranking = records(table, system) if self.rankings else ()
        return Played(run, redraws, measure(table, system), ranking)
