"""The graphs of a study, as SVG. The same study always gives the same bytes."""

import io
from collections import Counter
from collections.abc import Callable
from operator import attrgetter
from typing import NamedTuple

from matplotlib import colormaps, rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from trfkit.model.points import short_points
from trfkit.simulation.measures import Measures
from trfkit.simulation.study import METRICS, Study

_WIDTH = 9
_MOST_CLASSES = 6
_MARKERS = "osD^vP*X"


class Graph(NamedTuple):
    """`name` suits a file; `caption` says what is shown."""

    name: str
    caption: str
    svg: bytes


def graphs(study: Study) -> list[Graph]:
    """Every graph of the report."""
    with rc_context(
        {
            "svg.hashsalt": "trfkit",
            "svg.fonttype": "none",
            "axes.spines.top": False,
            "axes.spines.right": False,
            "legend.frameon": False,
        }
    ):
        return [
            _graph(
                "outcomes", "Who wins: means over the runs, with 95% intervals", _outcomes(study)
            ),
            _graph("undefeated", "Undefeated players after each round", _undefeated(study)),
            _graph(
                "score-gaps",
                "Boards by the score gap between the two players",
                _shares(
                    study, attrgetter("score_differences"), short_points, "Score gap", "boards"
                ),
            ),
            _graph(
                "colours",
                "Players by their final difference between Blacks and Whites",
                _shares(study, attrgetter("colour_differences"), str, "|B - W|", "players"),
            ),
        ]


def _graph(name: str, caption: str, figure: Figure) -> Graph:
    out = io.BytesIO()
    figure.savefig(out, format="svg", metadata={"Date": None, "Creator": None})
    return Graph(name, caption, out.getvalue())


def _with_a_row_each(study: Study, panels: int) -> tuple[Figure, list[Axes]]:
    rows = len(study.series)
    figure = Figure((_WIDTH, 1.3 + 0.38 * rows), layout="constrained")
    axes = list(figure.subplots(1, panels, sharey=True, squeeze=False)[0])
    axes[0].set_yticks(range(rows), [str(series.scenario) for series in study.series])
    axes[0].set_ylim(rows - 0.5, -0.5)
    return figure, axes


def _outcomes(study: Study) -> Figure:
    figure, panels = _with_a_row_each(study, 3)
    for axes, metric in zip(panels, METRICS):
        least = 0.0
        for row, series in enumerate(study.series):
            mean, low, high = series.estimates[metric.key]
            if low is not None and high is not None:
                axes.plot([low, high], [row, row], color="#7fa6cc", linewidth=3)
            axes.plot(mean, row, "o", color="#14406b")
            least = min(least, mean, low or 0)
        axes.set(xlabel=metric.label, xlim=(least - 0.05, 1.05))
        axes.grid(axis="x", alpha=0.3)
        if metric.share:
            axes.xaxis.set_major_formatter(PercentFormatter(1))
    return figure


def _undefeated(study: Study) -> Figure:
    figure = Figure((_WIDTH, max(3.4, 0.25 * len(study.series))), layout="constrained")
    panels = figure.subplots(1, 2, sharey=True)
    kinds = ("Never lost", "never_lost_by_round"), ("Won every game", "won_every_game_by_round")
    for axes, (title, key) in zip(panels, kinds):
        for place, series in enumerate(study.series):
            means = [series.scenario.players, *series.by_round(attrgetter(key))]
            marker = _MARKERS[place % len(_MARKERS)]
            axes.plot(means, marker=marker, markersize=4, label=str(series.scenario), clip_on=False)
        axes.axhline(1, color="grey", linestyle=":")
        axes.set_yscale("symlog", base=2, linthresh=1)
        axes.yaxis.set_major_formatter("{x:g}")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.set(title=title, xlabel="Rounds played")
    most = max(series.scenario.players for series in study.series)
    panels[0].set(ylabel="Players (mean; log scale)", ylim=(0, 1.2 * most))
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside right upper")
    return figure


def _shares(
    study: Study,
    tally: Callable[[Measures], Counter[int]],
    name: Callable[[int], str],
    title: str,
    things: str,
) -> Figure:
    """A stacked bar for each scenario. The largest values share the last class."""
    figure, (axes,) = _with_a_row_each(study, 1)
    tallies = [series.pooled(tally) for series in study.series]
    values = sorted({value for counts in tallies for value in counts})
    classes = [[value] for value in values[: _MOST_CLASSES - 1]] + [values[_MOST_CLASSES - 1 :]]
    starts = [0.0] * len(tallies)
    for place, held in enumerate(filter(None, classes)):
        shares = [sum(counts[value] for value in held) / counts.total() for counts in tallies]
        colour = colormaps["YlGnBu"](0.15 + 0.85 * place / (_MOST_CLASSES - 1))
        label = f"{name(held[0])}+" if len(held) > 1 else name(held[0])
        bars = axes.barh(range(len(tallies)), shares, left=starts, color=colour, label=label)
        texts = [f"{share:.0%}" if share >= 0.05 else "" for share in shares]
        axes.bar_label(bars, texts, label_type="center", color="white" if place > 2 else "black")
        starts = [start + share for start, share in zip(starts, shares)]
    axes.set(xlim=(0, 1), xlabel=f"Share of {things}")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(title=title, loc="outside upper center", ncols=_MOST_CLASSES)
    figure.set_figheight(figure.get_figheight() + 0.4)
    return figure
