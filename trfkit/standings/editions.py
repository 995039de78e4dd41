"""The editions of C.07 that give different values, and which of them an event falls under."""

from datetime import date

from trfkit.model.dates import began_before
from trfkit.model.errors import UsageError
from trfkit.model.tournament import Tournament

CAPPED_DUMMY = 2026
DUMMY = 2024
VIRTUAL_OPPONENT = 2022  # stands for every text before September 2023
EDITIONS = CAPPED_DUMMY, DUMMY, VIRTUAL_OPPONENT

_CAP_BEGINS = date(2026, 3, 1)
_TEXT_OF_2024_BEGINS = date(2024, 8, 1)
_DUMMY_FOR_ALL_BEGINS = date(2024, 4, 1)  # until then, only FIDE's own events had to use it
_DUMMY_BEGINS = date(2023, 9, 1)


def edition_of(event: Tournament, given: int | str | None = None) -> int:
    """The edition asked for, else the one in force when the event began, else the newest."""
    if given is None:
        return possible_editions(event)[0]
    if str(given) not in map(str, EDITIONS):
        remedy = f"Choose one of: {', '.join(map(str, EDITIONS))}."
        raise UsageError(f"there is no edition '{given}' of the tie-breaks", remedy)
    return int(given)


def possible_editions(event: Tournament) -> list[int]:
    """Those that the event's dates leave open, newest first."""
    if began_before(event, _DUMMY_BEGINS):
        return [VIRTUAL_OPPONENT]
    if began_before(event, _DUMMY_FOR_ALL_BEGINS):
        return [DUMMY, VIRTUAL_OPPONENT]
    before_cap = began_before(event, _CAP_BEGINS)
    if before_cap is None:
        return [CAPPED_DUMMY, DUMMY]
    return [DUMMY] if before_cap else [CAPPED_DUMMY]


def between_texts(event: Tournament) -> bool:
    """Whether the event began under the texts of September 2023 to July 2024, which we lack."""
    return edition_of(event) == DUMMY and bool(began_before(event, _TEXT_OF_2024_BEGINS))


def cited(edition: int) -> str:
    """An edition as a sentence names it."""
    return "C.07 before September 2023" if edition == VIRTUAL_OPPONENT else f"C.07 of {edition}"
