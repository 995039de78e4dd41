"""What a study shows, in sentences that are computed from its data."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from trfkit.simulation.measures import Measures
from trfkit.simulation.study import METRICS, Metric, Series, Study
from trfkit.text import count

ENOUGH_RUNS = 30


class Section(NamedTuple):
    """The findings under one heading."""

    heading: str
    sentences: tuple[str, ...]


def findings(study: Study) -> list[Section]:
    """Empty sections are left out."""
    sections = (
        Section("Winners", tuple(map(_winners, study.series))),
        Section("Pairings", tuple(_pairings(study.series))),
        Section("Comparison", tuple(_comparisons(study.series))),
        Section("How far to trust this", tuple(_caveats(study.series))),
    )
    return [section for section in sections if section.sentences]


def shown(metric: Metric, value: float) -> str:
    """A metric's value as the reports print it."""
    return f"{value:.0%}" if metric.share else f"{value:.2f}"


def _winners(series: Series) -> str:
    scenario, estimates, runs = series.scenario, series.estimates, len(series.runs)
    alone = sum(series.each(attrgetter("sole_winner")))
    unbeaten = sum(run.measures.never_lost > 1 for run in series.runs)
    perfect = sum(run.measures.won_every_game > 1 for run in series.runs)
    return (
        f"{scenario}: one player led alone on points in {alone} of {_runs(runs)}, and the "
        f"strongest came first in {estimates['strongest_wins'].mean:.0%}. Several players never "
        f"lost in {_runs(unbeaten)}, and several won every game in {_runs(perfect)}. Ranks follow "
        f"ratings with a correlation of {estimates['rank_correlation'].mean:.2f}."
    )


def _pairings(everything: Sequence[Series]) -> Iterator[str]:
    for system, group in groupby(sorted(everything, key=_system), _system):
        runs = [run.measures for series in group for run in series.runs]

        def most(value: Callable[[Measures], float], runs: list[Measures] = runs) -> float:
            return max(map(value, runs))

        meetings = most(attrgetter("max_meetings"))
        met = "no two players met twice" if meetings < 2 else f"two players met {meetings} times"
        boards = sum(run.score_differences.total() for run in runs)
        level = sum(run.score_differences[0] for run in runs)
        balanced = sum(run.colour_differences[0] + run.colour_differences[1] for run in runs)
        yield (
            f"{system}: {met}, and the most byes for one player was "
            f"{most(attrgetter('byes.max')):g}. Scores were equal on {level / boards:.0%} of "
            f"{boards:,} boards; the widest gap was {most(attrgetter('score_difference.max')):g}. "
            f"Blacks and Whites ended within one of each other for {balanced:,} of "
            f"{sum(run.players for run in runs):,} players, and at most "
            f"{most(attrgetter('colour_difference.max')):g} apart; the longest run of one colour "
            f"was {most(attrgetter('longest_colour_run'))}."
        )


def _comparisons(everything: Sequence[Series]) -> Iterator[str]:
    """Each scenario against the first of its size."""
    firsts: dict[int, Series] = {}
    for series in everything:
        base = firsts.setdefault(series.scenario.players, series)
        if base is not series:
            apart = [text for metric in METRICS if (text := _difference(metric, series, base))]
            verdict = "; ".join(apart) or "these runs show no clear difference"
            yield f"{series.scenario} against {base.scenario}: {verdict}."


def _difference(metric: Metric, series: Series, base: Series) -> str:
    """Only intervals that do not overlap count as a difference."""
    own, other = series.estimates[metric.key], base.estimates[metric.key]
    if not own.is_above(other) and not other.is_above(own):
        return ""
    return f"{metric.label.lower()} {shown(metric, own.mean)} against {shown(metric, other.mean)}"


def _caveats(everything: Sequence[Series]) -> Iterator[str]:
    runs = len(everything[0].runs)
    if runs < ENOUGH_RUNS:
        yield (
            f"With {_runs(runs)} of each, the figures are examples and not rates. "
            "400 runs give a share to within 5 percentage points."
        )
    for series in everything:
        if redraws := sum(run.redraws for run in series.runs):
            yield (
                f"{series.scenario}: {redraws:,} of {redraws + runs:,} attempts ran out of legal "
                "pairings. The figures describe only the events that finished."
            )


def _system(series: Series) -> str:
    return series.scenario.system


def _runs(number: int) -> str:
    return count(number, "run")
