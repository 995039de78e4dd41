"""A study as text, JSON, CSV and a page."""

from base64 import b64encode
from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple, TypedDict, cast

from trfkit.model.points import as_number
from trfkit.reports.data import csv_text, defined_as
from trfkit.reports.terminal import table, wrap
from trfkit.simulation.findings import findings, shown
from trfkit.simulation.statistics import Estimate, Spread
from trfkit.simulation.study import (
    METRICS,
    MOST_RUNS_LISTED,
    Metric,
    Played,
    Scenario,
    Series,
    Study,
)
from trfkit.text import count

_SPREADS = {
    "colour_difference": "|Blacks - Whites| at the end",
    "score_difference": "Score gap to the opponent when paired",
    "byes": "Byes",
}
_PLAIN_VALUES = (
    *("max_meetings", "never_lost", "won_every_game", "longest_colour_run", "wishes_granted"),
    *("floats", "sole_winner", "strongest_wins", "rank_correlation"),
)
_SIDE_BY_SIDE = 3
_SIDE_BY_SIDE_ON_A_PAGE = 6


class Table(NamedTuple):
    """Its first column is text, and the others are numbers."""

    title: str
    header: tuple[str, ...]
    rows: list[tuple[object, ...]]


@defined_as("spread")
class SpreadJson(TypedDict):
    """`sd` is that of the population."""

    min: float
    max: float
    mean: float
    sd: float


@defined_as("estimate")
class EstimateJson(TypedDict):
    """A mean over runs and its 95% interval; one run has none."""

    mean: float
    low: float | None
    high: float | None


class RecordJson(TypedDict):
    """A player's event. `colours` has `w`, `b` or, if no game was played, `-` for each round."""

    rank: int
    no: int
    name: str
    rating: int
    points: float
    wins: int
    draws: int
    losses: int
    byes: int
    colours: str


class ScenarioJson(TypedDict):
    system: str
    players: int
    rounds: int


class PlayedJson(ScenarioJson):
    """One run. `file` is the event's name in the folder, if the events are kept.

    `floats` is the share of boards with unequal scores. `strongest_wins` is 1/k if the strongest
    shares first place among k. `score_difference` is over every round of every player that had an
    opponent, and `mean_score_difference` over each player's own mean gap.
    """

    run: int
    file: str
    redraws: int
    max_meetings: int
    never_lost: int
    won_every_game: int
    longest_colour_run: int
    wishes_granted: float
    floats: float
    sole_winner: bool
    strongest_wins: float
    rank_correlation: float
    colour_difference: SpreadJson
    score_difference: SpreadJson
    mean_score_difference: SpreadJson
    byes: SpreadJson
    ranking: list[RecordJson]


class SeriesJson(ScenarioJson):
    """All runs of one scenario."""

    runs: int
    sole_winner: EstimateJson
    strongest_wins: EstimateJson
    rank_correlation: EstimateJson
    never_lost: EstimateJson
    won_every_game: EstimateJson
    score_difference: EstimateJson
    floats: EstimateJson
    colour_difference: EstimateJson
    wishes_granted: EstimateJson


class StudyJson(TypedDict):
    """Every run with its final ranking, each scenario's estimates, and the findings."""

    seed: int
    runs: list[PlayedJson]
    summaries: list[SeriesJson]
    findings: list[str]


def introduction(study: Study) -> str:
    """What was played."""
    runs = count(len(study.series[0].runs), "run")
    return f"Seed {study.seed}; {runs} of each event, named by system and players x rounds."


def run_tables(study: Study) -> list[Table]:
    """A row for each run, if there are few enough to read."""
    runs = list(study.runs())
    if len(runs) > MOST_RUNS_LISTED:
        return []
    counts = attrgetter("players", "rounds", "max_meetings", "never_lost", "won_every_game")
    header = "Event", "Run", "Players", "Rounds", "Meetings", "Never lost", "Won all"
    rows = [(scenario, run.run, *counts(run.measures)) for scenario, run in runs]
    return [Table("Runs (meetings: the most games between two players)", header, rows)] + [
        Table(
            title,
            ("Event", "Run", "Min", "Max", "Mean", "SD"),
            [(s, run.run, *_cells(getattr(run.measures, key))) for s, run in runs],
        )
        for key, title in _SPREADS.items()
    ]


def summary_tables(study: Study, most_columns: int) -> Iterator[Table]:
    """The scenarios side by side, a few at a time."""
    for start in range(0, len(study.series), most_columns):
        some = study.series[start : start + most_columns]
        sizes = ("Players x rounds", *(f"{s.scenario.players} x {s.scenario.rounds}" for s in some))
        means = [(m.label, *(_interval(m, s.estimates[m.key]) for s in some)) for m in METRICS]
        extremes = [
            (label, *(f"{max(s.each(attrgetter(path))):g}" for s in some))
            for label, path in (
                ("Widest score gap", "score_difference.max"),
                ("Widest colour gap", "colour_difference.max"),
                ("Most meetings", "max_meetings"),
                ("Most byes", "byes.max"),
            )
        ]
        header = ("System", *(s.scenario.system for s in some))
        yield Table("Over all runs (95% intervals in brackets)", header, [sizes, *means, *extremes])


def as_table(study: Study) -> str:
    """The tables, then the findings."""
    blocks = [wrap(introduction(study))]
    for title, header, rows in *run_tables(study), *summary_tables(study, _SIDE_BY_SIDE):
        blocks.append(f"{title}\n{table(header, rows, '<' + '>' * (len(header) - 1))}")
    for heading, sentences in findings(study):
        blocks.append("\n".join([heading, *(wrap(each, "- ", "  ") for each in sentences)]))
    return "\n\n".join(blocks)


def as_json(study: Study) -> StudyJson:
    """Every run with its final ranking, each scenario's estimates, and the findings."""
    return {
        "seed": study.seed,
        "runs": [_run_json(scenario, run) for scenario, run in study.runs()],
        "summaries": [_series_json(series) for series in study.series],
        "findings": [sentence for section in findings(study) for sentence in section.sentences],
    }


def as_csv(study: Study) -> str:
    """A row for each run."""
    spreads = [f"{key}.{part}" for key in _SPREADS for part in Spread._fields]
    paths = ["players", "rounds", *_PLAIN_VALUES, *spreads]
    values = attrgetter(*paths)
    return csv_text(
        ["system", "seed", "run", "redraws", *(path.replace(".", "_") for path in paths)],
        (
            [s.system, study.seed, run.run, run.redraws, *map(_number, values(run.measures))]
            for s, run in study.runs()
        ),
    )


def as_html(study: Study) -> str:
    """One self-contained page: findings, graphs, tables and, for a few runs, the rankings."""
    from trfkit.reports.html import page
    from trfkit.reports.plots import graphs

    by_run = run_tables(study)
    return page(
        "simulation.html",
        "Simulated tournaments",
        introduction=introduction(study),
        sections=findings(study),
        graphs=[(graph.caption, b64encode(graph.svg).decode()) for graph in graphs(study)],
        tables=[*summary_tables(study, _SIDE_BY_SIDE_ON_A_PAGE), *by_run],
        rankings=[(scenario, run) for scenario, run in study.runs() if run.ranking and by_run],
    )


def _number(value: float) -> str:
    return f"{value:.6f}".rstrip("0").rstrip(".")


def _cells(spread: Spread) -> tuple[str, ...]:
    return f"{spread.min:g}", f"{spread.max:g}", f"{spread.mean:.2f}", f"{spread.sd:.2f}"


def _interval(metric: Metric, estimate: Estimate) -> str:
    mean, low, high = estimate
    if low is None or high is None:
        return shown(metric, mean)
    ends = (shown(metric, end).rstrip("%") for end in (low, high))
    return f"{shown(metric, mean)} [{', '.join(ends)}]"


def _scenario_json(scenario: Scenario) -> dict[str, object]:
    return {"system": scenario.system, "players": scenario.players, "rounds": scenario.rounds}


def _series_json(series: Series) -> SeriesJson:
    estimates = {key: estimate._asdict() for key, estimate in series.estimates.items()}
    return cast(
        SeriesJson, _scenario_json(series.scenario) | {"runs": len(series.runs)} | estimates
    )


def _run_json(scenario: Scenario, run: Played) -> PlayedJson:
    measures = run.measures
    return cast(
        PlayedJson,
        _scenario_json(scenario)
        | {"run": run.run, "file": scenario.file(run.run), "redraws": run.redraws}
        | {key: getattr(measures, key) for key in _PLAIN_VALUES}
        | {key: getattr(measures, key)._asdict() for key in (*_SPREADS, "mean_score_difference")}
        | {"ranking": [r._asdict() | {"points": as_number(r.points)} for r in run.ranking]},
    )
