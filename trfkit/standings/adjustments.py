"""A penalty or a bonus in words. Record 299 has no room for its reason, so a note holds that."""

from trfkit.model.points import Points, short_points
from trfkit.model.tournament import Tournament


def signed(points: Points, unit: str = "") -> str:
    """`-0.5`, or `+2 GP`."""
    return f"{'+' if points > 0 else ''}{short_points(points)} {unit}".rstrip()


def in_words(points: Points, match_points: Points, teams: bool) -> str:
    """`-0.5`, or for a team `-1 MP and +2 GP`."""
    amounts = ((match_points, "MP"), (points, "GP")) if teams else ((points, ""),)
    return " and ".join(signed(amount, unit) for amount, unit in amounts if amount)


def reason_note(round: int, amounts: str, name: str, reason: str) -> str:
    """The note that says why an entrant got these points."""
    return f"Round {round}, {amounts} for {name}: {reason}"


def noted_reasons(event: Tournament, round: int, amount: str, name: str) -> list[str]:
    """What such notes say of one `signed` amount."""
    opening = f"Round {round}, "
    parts = (
        note.removeprefix(opening).partition(f" for {name}: ")
        for note in event.notes
        if note.startswith(opening)
    )
    return [reason for amounts, _, reason in parts if reason and amount in amounts.split(" and ")]
