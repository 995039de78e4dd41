"""Checks of a caller's arguments that several use cases share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from trfkit.model.errors import UsageError
from trfkit.model.result import Colour

if TYPE_CHECKING:
    pass


def colour_named(word: str) -> Colour:
    for colour in Colour:
        if str(word).lower() in (colour.value, colour.name.lower()):
            return colour
    raise UsageError(f"'{word}' is not a colour", "Choose one of: white, black.")


def require_one_each(results: Sequence[str], games: int) -> None:
    if isinstance(results, str):
        raise UsageError("the results must be a list", "Give one for each game, in board order.")
    if len(results) != games:
        cause = f"the number of results is {len(results)}, and that of games {games}"
        raise UsageError(cause, "Give one for each game, in board order, and none for the bye.")
