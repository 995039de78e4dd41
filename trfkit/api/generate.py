"""Generating random events: one in memory, or a folder of them."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, TypedDict, Unpack

from trfkit.generator import play
from trfkit.generator.config import Style, default_settings, read_settings, settings_like
from trfkit.generator.plan import system_of
from trfkit.generator.play import new_seed
from trfkit.generator.progress import Progress, no_progress
from trfkit.generator.run import Made, Run, RunSummary, dialect_for, make_folder
from trfkit.generator.settings import Preset, Settings, Span
from trfkit.model.errors import LimitError, UsageError
from trfkit.model.points import Scoring
from trfkit.model.tournament import Tournament
from trfkit.text import count

__all__ = [
    "EventSettings",
    "GeneratorSettings",
    "Made",
    "Preset",
    "RunSummary",
    "Span",
    "Style",
    "generate",
    "generate_files",
    "generate_like",
    "new_seed",
    "settings_of",
]

MAX_EVENTS = 10**9

Size = int | tuple[int, int]  # a number, or the least and the most


class EventSettings(TypedDict, total=False):
    """What can be set besides the size and the system. Each is named as the flag of `rtg` is.

    A rate is a chance from 0 to 1. For the byes, and for forfeit wins and losses, an `int` is a
    count for each event.

    `config` is a settings file of bbpPairings or JaVaFo.
    """

    config: str | os.PathLike[str] | None
    config_style: str | None
    config_encoding: str | None
    boards: int | None
    ratings: Sequence[int] | None
    rating_range: tuple[int, int] | None
    rating_step: int | None
    scoring: Scoring | None
    baku: bool | None
    acceleration: str | None
    forbidden_pairs: int | None
    tiebreaks: Sequence[str] | None
    draws: float | None
    forfeits: float | None
    forfeit_wins: float | None
    forfeit_losses: float | None
    unusual_results: float | None
    unrated_games: float | None
    half_byes: float | None
    zero_byes: float | None
    full_byes: float | None
    withdrawals: float | None
    late_entries: float | None


class GeneratorSettings(EventSettings, total=False):
    """All of the generator's settings."""

    players: Size | None
    rounds: Size | None
    system: str | None
    options: Mapping[str, object] | None
    preset: str | None


def generate(
    players: Size,
    rounds: Size | None = None,
    *,
    system: str = "dutch",
    options: Mapping[str, object] | None = None,
    preset: str = "standard",
    seed: int | None = None,
    index: int = 1,
    **settings: Unpack[EventSettings],
) -> Tournament:
    """A whole random event: number `index` of the run that `trfkit rtg` makes with this seed.

    Without `seed` each call is new. `preset` fills what is not set: see `trfkit rtg --help`.
    """
    unless_from_file = None if settings.get("config") and preset == Preset.STANDARD else preset
    chosen = settings_of(
        players=players,
        rounds=rounds,
        system=system,
        options=options,
        preset=unless_from_file,
        **settings,
    )
    return play.generate(chosen, new_seed() if seed is None else seed, index).event


def generate_like(
    source: Tournament | str | None, style: Style, system: str, baku: bool, seed: int
) -> Tournament:
    """An event as bbpPairings or JaVaFo makes one: from a model, a settings file or nothing."""
    if isinstance(source, Tournament):
        settings = settings_like(source)
    else:
        settings = read_settings(source, style) if source else default_settings(style)
    return play.generate(replace(settings, system=system, baku=baku), seed).event


def generate_files(
    events: int = 1,
    *,
    seed: int | None = None,
    first: int = 1,
    folder: Path | None = None,
    overwrite: bool = False,
    dialect: str | None = None,
    check: bool = True,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = no_progress,
    on_event: Callable[[Made], None] = lambda made: None,
    **settings: Unpack[GeneratorSettings],
) -> RunSummary:
    """Write events to a folder, by default a new one; then read each back and check it."""
    chosen = settings_of(**settings)
    if first + events > MAX_EVENTS + 1:
        raise LimitError(f"a run has at most {MAX_EVENTS:,} events")
    seed = new_seed() if seed is None else seed
    dialect = dialect_for(chosen, dialect)
    with _folder(folder, f"rtg-{seed}") as place:
        run = Run(chosen, seed, str(place), dialect, check, overwrite)
        summary = RunSummary(run, system_of(chosen).name, first)
        try:
            with (
                closing(run.events(range(first, first + events), jobs, scheduler)) as batch,
                progress("Generating", events) as advance,
            ):
                for made in batch:
                    summary.add(made)
                    on_event(made)
                    advance()
        except KeyboardInterrupt as stop:
            done = count(summary.events, "event")
            stop.add_note(f"Stopped. At least {done} of seed {seed} in {place}.")
            raise
    return summary


def settings_of(**settings: Unpack[GeneratorSettings]) -> Settings:
    """What is given overrides the settings file, which overrides the preset."""
    given: dict[str, Any] = {name: value for name, value in settings.items() if value is not None}
    for name in sorted(settings.keys() - GeneratorSettings.__optional_keys__):
        known = ", ".join(sorted(GeneratorSettings.__optional_keys__))
        raise UsageError(f"the generator has no setting '{name}'", f"Choose from: {known}.")
    config, style = given.pop("config", None), given.pop("config_style", None)
    encoding = given.pop("config_encoding", None)
    if style not in (None, *Style):
        raise UsageError(f"there is no style '{style}'", f"Choose one of: {', '.join(Style)}.")
    base = read_settings(config, style and Style(style), encoding) if config else Settings()
    if "acceleration" in given:
        base = replace(base, baku=None)
    if given.keys() & {"forfeit_wins", "forfeit_losses"}:
        base = replace(base, forfeits=None)
    if "ratings" in given:
        base = replace(base, players=None)  # the list sets the size, not the file
    for name in given.keys() & _CONVERSIONS:
        given[name] = _CONVERSIONS[name](given[name])
    return replace(base, **given)


def _tiebreaks(given: str | Sequence[str]) -> tuple[str, ...]:
    text = given if isinstance(given, str) else " ".join(given)
    return tuple(text.upper().replace(",", " ").split())


_CONVERSIONS: Mapping[str, Callable[[Any], object]] = {
    "players": Span.of,
    "rounds": Span.of,
    "rating_range": Span.of,
    "ratings": tuple,
    "options": lambda options: tuple(options.items()),
    "preset": Preset.named,
    "tiebreaks": _tiebreaks,
}


@contextmanager
def _folder(wanted: Path | None, stem: str) -> Iterator[Path]:
    """A run that fails before its first event leaves no empty folder behind."""
    new = wanted is None or not wanted.exists()
    folder = make_folder(wanted, stem)
    try:
        yield folder
    finally:
        if new:
            with suppress(OSError):
                folder.rmdir()
