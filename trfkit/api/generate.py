"""Generating random events."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from trfkit.model.errors import UsageError
from trfkit.model.tournament import Tournament

if TYPE_CHECKING:
    pass


def generate(
    players: int,
    rounds: int | None = None,
    *,
    system: str = "dutch",
    options: Mapping[str, object] | None = None,
    preset: str = "standard",
    seed: int | None = None,
    index: int = 1,
) -> Tournament:
    """A whole random event: number `index` of the run that `trfkit rtg` makes with this seed.

    Without `seed` each call is new. `preset` is `standard`, `plain`, `random` or `corners`.
    """
    from trfkit.generator import play
    from trfkit.generator.settings import Preset, Settings, Span

    if preset not in tuple(Preset):
        raise UsageError(f"there is no preset '{preset}'", f"Choose one of: {', '.join(Preset)}.")
    settings = Settings(
        players=Span.of(players),
        rounds=None if rounds is None else Span.of(rounds),
        system=system,
        options=tuple((options or {}).items()),
        preset=Preset(preset),
    )
    return play.generate(settings, play.new_seed() if seed is None else seed, index).event
