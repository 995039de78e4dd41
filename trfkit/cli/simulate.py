"""`trfkit simulate`."""

import os
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any

import typer

from trfkit.api.simulate import Results, already_there, simulate
from trfkit.cli import options
from trfkit.cli.console import progress, say
from trfkit.cli.formats import format_flag, format_for, show
from trfkit.cli.generator_flags import generator_flags, parse_numbers
from trfkit.model.errors import missing_extra
from trfkit.reports.formats import HTML, JSON, TABLE


@partial(
    generator_flags,
    without=("players", "rounds", "system", "preset", "config", "config_style", "input_encoding"),
)
def command(
    settings: dict[str, Any],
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
    format: Annotated[str | None, format_flag("simulate", "Of the report.")] = None,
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
    form = format_for("simulate", format)
    if form is HTML and not find_spec("matplotlib"):
        raise missing_extra("--format html", "plots")
    report = out and out / f"report.{'txt' if form is TABLE else form}"
    if report and not force and os.path.lexists(report):
        raise already_there(str(report))
    study = simulate(
        () if players is None else parse_numbers(players, "--players"),
        () if rounds is None else parse_numbers(rounds, "--rounds"),
        systems=[name.strip() for names in system or ["dutch"] for name in names.split(",")],
        runs=runs,
        results=results,
        seed=seed,
        every_ranking=form is JSON,
        folder=out,
        overwrite=force,
        jobs=jobs,
        progress=progress,
        **settings,
    )
    if report:
        show(study, form, report)
        say(f"The report and the events are in {out}")
    show(study, TABLE if report and form is HTML else form)  # a page that is kept is shown as text
