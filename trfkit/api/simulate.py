"""Playing many events, to measure what a system delivers."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Unpack

from trfkit.api.generate import EventSettings, new_seed, settings_of
from trfkit.generator.progress import Progress, no_progress
from trfkit.generator.run import already_there, make_folder
from trfkit.generator.settings import Preset, Settings
from trfkit.model.errors import UsageError
from trfkit.simulation.study import MOST_RUNS_LISTED, Simulation, Study, scenarios

__all__ = ["Results", "Study", "already_there", "simulate"]

STANDARD_FIELDS = 10, 50, 100


class Results(StrEnum):
    """By rating; as if all were equal; by rating with no draws."""

    RATINGS = "ratings"
    EVEN = "even"
    NO_DRAWS = "no-draws"


def simulate(
    players: Sequence[int] = (),
    rounds: Sequence[int] = (),
    *,
    systems: Sequence[str] = ("dutch",),
    options: Mapping[str, object] | None = None,
    runs: int = 3,
    results: Results = Results.RATINGS,
    seed: int | None = None,
    every_ranking: bool = False,
    folder: Path | None = None,
    overwrite: bool = False,
    jobs: int | None = None,
    progress: Progress = no_progress,
    **settings: Unpack[EventSettings],
) -> Study:
    """Play every combination of system, size and round count `runs` times.

    The events are kept in `folder`. Final rankings are kept only for a few runs, unless
    `every_ranking` asks for all.
    """
    base = _with_results(settings_of(options=options, **settings), results)
    listed = len(base.ratings) // (base.boards or 1)
    chosen = scenarios(base, systems, players or ((listed,) if listed else STANDARD_FIELDS), rounds)
    total = runs * len(chosen)
    simulation = Simulation(
        tuple(chosen),
        runs,
        new_seed() if seed is None else seed,
        rankings=every_ranking or total <= MOST_RUNS_LISTED,
        folder=None if folder is None else str(folder),
        overwrite=overwrite,
    )
    if folder is not None:
        for name in simulation.files():
            if not overwrite and os.path.lexists(folder / name):
                raise already_there(str(folder / name))
        make_folder(folder, "")
    with progress("Playing", total) as advance:
        return simulation.study(jobs, advance)


def _with_results(settings: Settings, results: Results) -> Settings:
    if results is Results.NO_DRAWS:
        if settings.draws:
            raise UsageError("no-draws contradicts a rate of draws", "Leave one of them out.")
        settings = replace(settings, draws=0)
    return replace(settings, preset=Preset.PLAIN, even_results=results is Results.EVEN)
