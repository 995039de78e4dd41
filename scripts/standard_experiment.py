"""Run the standard experiment again, and rewrite its part of docs/guarantees.md and its graphs."""

import re
import textwrap
from collections.abc import Iterator
from pathlib import Path

from trfkit.generator.settings import Preset, Settings
from trfkit.reports.plots import graphs
from trfkit.reports.simulation import Table, run_tables, summary_tables
from trfkit.simulation.findings import findings
from trfkit.simulation.study import Simulation, Study, scenarios

DOCS = Path(__file__).resolve().parent.parent / "docs"
FIELDS = 10, 50, 100
SEED = 1
START, END = "<!-- computed: start -->", "<!-- computed: end -->"


def play(systems: list[str], runs: int) -> Study:
    chosen = scenarios(Settings(preset=Preset.PLAIN), systems, FIELDS)
    return Simulation(tuple(chosen), runs, SEED, rankings=False).study()


def markdown(table: Table) -> str:
    rule = ["---", *["--:"] * (len(table.header) - 1)]
    lines = (f"| {' | '.join(map(str, row))} |" for row in (table.header, rule, *table.rows))
    return "\n".join(lines)


def bullets(sentences: list[str]) -> str:
    lines = (textwrap.fill(f"- {each}", 100, subsequent_indent="  ") for each in sentences)
    return "\n".join(lines)


def runs_in_one_table(study: Study) -> Table:
    counts, *spreads = run_tables(study)
    header = "Event", "Run", "Meetings", "Never lost", "Won all", "Colour gap", "Score gap", "Byes"
    rows = [
        (*row[:2], *row[4:], *("/".join(map(str, spread[2:])) for spread in others))
        for row, *others in zip(counts.rows, *(table.rows for table in spreads))
    ]
    return Table("", header, rows)


def sentences(study: Study, *headings: str) -> list[str]:
    return [each for part in findings(study) if part.heading in headings for each in part.sentences]


def conclusions(study: Study) -> Iterator[str]:
    runs = [run.measures for _, run in study.runs()]
    claims = {
        "1, as never lost": lambda run: run.never_lost <= 1,
        "1, as won every game": lambda run: run.won_every_game <= 1,
        "2": lambda run: run.max_meetings <= 1,
        "3": lambda run: run.byes.max <= 1,
        "4": lambda run: run.longest_colour_run <= 1,
        "5": lambda run: run.colour_difference.max <= 1,
        "7": lambda run: run.score_difference.max == 0,
    }
    held = (f"claim {claim}, in {sum(map(holds, runs))}" for claim, holds in claims.items())
    yield f"The claims held in this many of the {len(runs)} runs: {'; '.join(held)}."


def blocks(standard: Study, larger: Study) -> Iterator[str]:
    yield "Each spread is minimum/maximum/mean/standard deviation."
    yield markdown(runs_in_one_table(standard))
    yield from (f"![{g.caption}](images/experiment-{g.name}.svg)" for g in graphs(standard))
    yield "### Analysis"
    yield bullets(sentences(standard, "Pairings") + list(conclusions(standard)))
    runs = len(larger.series[0].runs)
    yield f"Three runs are too few for rates. Here are {runs} of each, with 95% intervals:"
    yield from map(markdown, summary_tables(larger, len(larger.series)))


def main() -> None:
    standard, larger = play(["dutch"], 3), play(["dutch", "monrad"], 200)
    (DOCS / "images").mkdir(exist_ok=True)
    for graph in graphs(standard):
        (DOCS / "images" / f"experiment-{graph.name}.svg").write_bytes(graph.svg)
    page = DOCS / "guarantees.md"
    computed = "\n\n".join([START, *blocks(standard, larger), END])
    text = re.sub(f"{START}.*{END}", lambda _: computed, page.read_text("utf-8"), flags=re.DOTALL)
    page.write_text(text, "utf-8")


if __name__ == "__main__":
    main()
