"""`trfkit simulate`."""

import os
from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from trfkit.cli import options
from trfkit.cli.console import emit, emit_document, progress, say
from trfkit.cli.generator_flags import generator_flags, parse_numbers
from trfkit.generator.play import new_seed
from trfkit.generator.run import already_there, make_folder
from trfkit.generator.settings import Preset, Settings
from trfkit.model.errors import UsageError, missing_extra
from trfkit.reports.data import json_line
from trfkit.reports.simulation import MOST_RUNS_LISTED, study_csv, study_json, study_text
from trfkit.simulation.study import Simulation, Study, scenarios

STANDARD_FIELDS = 10, 50, 100


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"
    CSV = "csv"
    HTML = "html"

    @property
    def file(self) -> str:
        return f"report.{'txt' if self is Format.TABLE else self}"


class Results(StrEnum):
    RATINGS = "ratings"
    EVEN = "even"
    NO_DRAWS = "no-draws"


@partial(
    generator_flags, without=("players", "rounds", "system", "preset", "config", "config_style")
)
def command(
    settings: Settings,
    players: Annotated[
        str | None,
        typer.Option("--players", metavar="N,...", help="Sizes of the field. Default: 10,50,100."),
    ] = None,
    runs: Annotated[int, typer.Option("--runs", min=1, metavar="N", help="Runs of each.")] = 3,
    rounds: Annotated[
        str | None,
        typer.Option("--rounds", metavar="N,...", help="Default: log2 of the field, rounded up."),
    ] = None,
    system: Annotated[
        list[str] | None,
        typer.Option("--system", metavar="NAME,...", help="Systems to compare. Default: dutch."),
    ] = None,
    results: Annotated[
        Results,
        typer.Option("--results", help="By rating; as if all were equal; by rating with no draws."),
    ] = Results.RATINGS,
    seed: options.Seed = None,
    format: Annotated[Format, typer.Option("--format", help="Of the report.")] = Format.TABLE,
    out: Annotated[
        Path | None,
        typer.Option("--out", metavar="FOLDER", help="Keep the report and the events there."),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace files of the same name.")] = False,
    jobs: options.Jobs = None,
) -> None:
    """Play tournaments with the real engines, and measure what a system delivers.

    Every combination of system, size and round count is played. By default everyone plays every
    round. The report has colours, score gaps, byes, undefeated players and winners.

    ```
    trfkit simulate --players 100 --rounds 7,9 --runs 200
    trfkit simulate --system dutch,monrad --format html --out study
    ```
    """
    if format is Format.HTML and not find_spec("matplotlib"):
        raise missing_extra("--format html", "plots")
    chosen = scenarios(
        _with_results(settings, results),
        [name.strip() for names in system or ["dutch"] for name in names.split(",")],
        _fields(players, settings),
        () if rounds is None else parse_numbers(rounds, "--rounds"),
    )
    total = runs * len(chosen)
    simulation = Simulation(
        tuple(chosen),
        runs,
        new_seed() if seed is None else seed,
        rankings=format is Format.JSON or total <= MOST_RUNS_LISTED,
        folder=None if out is None else str(out),
        overwrite=force,
    )
    if out is not None:
        for name in () if force else (format.file, *simulation.files()):
            if os.path.lexists(out / name):
                raise already_there(str(out / name))
        make_folder(out, "")
    with progress("Playing", total) as advance:
        study = simulation.study(jobs, advance)
    _report(study, format, out)


def _with_results(settings: Settings, results: Results) -> Settings:
    if results is Results.NO_DRAWS:
        if settings.draws:
            raise UsageError("--results no-draws contradicts --draws", "Leave one of them out.")
        settings = replace(settings, draws=0)
    return replace(settings, preset=Preset.PLAIN, even_results=results is Results.EVEN)


def _fields(players: str | None, settings: Settings) -> tuple[int, ...]:
    if players is not None:
        return parse_numbers(players, "--players")
    listed = len(settings.ratings) // (settings.boards or 1)
    return (listed,) if listed else STANDARD_FIELDS


def _page(study: Study) -> str:
    from trfkit.reports.simulation_page import study_page

    return study_page(study)


_RENDERERS: dict[Format, Callable[[Study], str]] = {
    Format.TABLE: lambda study: study_text(study) + "\n",
    Format.JSON: lambda study: json_line(study_json(study)) + "\n",
    Format.CSV: study_csv,
    Format.HTML: _page,
}


def _report(study: Study, format: Format, out: Path | None) -> None:
    """The report is printed, and kept too. A page that is kept is shown as text."""
    report = _RENDERERS[format](study)
    if out is not None:
        emit_document(report, out / format.file)
        say(f"The report and the events are in {out}")
    if out is not None and format is Format.HTML:
        emit(study_text(study))
    else:
        emit_document(report)
