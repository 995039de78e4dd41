"""The initial order of the players (C.04.2 art. 2.2)."""

from trfkit.model.player import TITLES
from trfkit.text import fold


def seeding_key(rating: int, title: str, name: str) -> tuple[int, int, str]:
    """By rating, then title, then name, with accents and case set aside."""
    return -rating, TITLES.index(title) if title in TITLES else len(TITLES), fold(name)
