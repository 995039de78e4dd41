"""When a line that fits its columns is not to be trusted."""

from trfkit.trf.grammar import Layout, Parsed
from trfkit.trf.players import POINTS

BY_WORDS = "fields-by-words"  # the repair of a line that is not in its columns at all
NAME_FIELDS = {
    "player": "NAME", "national_rating": "NAME", "team": "TEAM_NAME", "old_team": "TEAM_NAME",
}  # fmt: skip


def is_doubtful(layout: Layout, line: str, parsed: Parsed) -> bool:
    """Whether a line that fits the columns may yet have slipped by whole fields."""
    fields = parsed[0]
    if layout.rule == "player" and "." not in fields[POINTS] and "," not in fields[POINTS]:
        return True
    if line.isascii() or layout.rule not in NAME_FIELDS:
        return False
    return "  " in line[layout.span(NAME_FIELDS[layout.rule])].strip()
