"""The virtual points that an event declares: by explicit records, or by naming a method."""

from trfkit.model.acceleration import Acceleration, baku
from trfkit.model.declaration import Declaration
from trfkit.model.errors import InvalidInputError
from trfkit.model.result import EMPTY
from trfkit.model.tournament import Tournament


def declares_baku(event: Tournament) -> bool:
    """Whether 192, or else 092, names the Baku method."""
    return Declaration.of(event).baku


def accelerations_of(event: Tournament) -> tuple[Acceleration, ...]:
    """The virtual points in force. Explicit records override a method that is only named."""
    if event.accelerations or not declares_baku(event):
        return event.accelerations
    scoring, file = event.scoring, event.file
    if event.total_rounds is None:
        cause = "Baku acceleration is declared, and it depends on the number of rounds"
        raise InvalidInputError(cause, "Give it, or add record 142.", file, setting="rounds")
    if scoring.win != 2 * scoring.draw or scoring.loss:
        cause = "Baku acceleration needs a win to be worth two draws, and a loss nothing"
        raise InvalidInputError(cause, "Give the virtual points in 250 or XXA records.", file)
    # Only an empty first cell tells a late entry from a player who was absent.
    at_start = [
        player.number
        for player, cell in zip(event.players, event.column(1))
        if cell != EMPTY or not event.rounds_paired
    ]
    return baku(at_start, event.total_rounds, scoring.win)
