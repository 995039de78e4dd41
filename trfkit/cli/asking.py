"""Asking which player a name means, where there is somebody to ask."""

import sys
from collections.abc import Sequence

from trfkit.model.player import Player
from trfkit.reports.terminal import safe, table


def at_terminal() -> bool:
    """Whether a question would be seen, and could be answered."""
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stderr.isatty()


def ask_which(text: str, candidates: Sequence[Player]) -> Player | None:
    """A `choose` for `find_player`. None without a terminal, or after an empty answer."""
    if not at_terminal():
        return None
    rows = [(p.number, p.name, p.rating or "", p.federation, p.birth_date) for p in candidates]
    print(f"'{safe(text)}' fits {len(candidates)} players:", file=sys.stderr)
    print(table(("No", "Name", "Rating", "Fed", "Born"), rows, "><><<"), file=sys.stderr)
    by_number = {str(player.number): player for player in candidates}
    while True:
        print("Which number (Enter for none)? ", end="", file=sys.stderr, flush=True)
        answer = sys.stdin.readline().strip()
        if not answer or answer in by_number:
            return by_number.get(answer)
