"""Starting an event, changing its settings, and seeing where it stands.

An edit returns a new event, whose `findings` say what it doubted.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from trfkit.api.arguments import colour_named
from trfkit.event import settings, start
from trfkit.event.details import Details as Details
from trfkit.event.details import first_day, with_details
from trfkit.event.details import missing_details as missing_details
from trfkit.event.guards import system_of, with_warning
from trfkit.event.start import Order as Order
from trfkit.event.status import EventStatus as EventStatus
from trfkit.event.status import Step as Step
from trfkit.event.status import status_of
from trfkit.model.dates import parse_date
from trfkit.model.declaration import Declaration
from trfkit.model.errors import UsageError
from trfkit.model.points import STANDARD, Scoring
from trfkit.model.result import Colour
from trfkit.model.tournament import Tournament
from trfkit.pairing.registry import DEFAULT as DEFAULT
from trfkit.sheets.entry import Entry
from trfkit.text import one_line


def new_event(
    entries: Iterable[Entry],
    *,
    rounds: int | None = None,
    name: str = "",
    system: str = DEFAULT,
    options: Mapping[str, object] | None = None,
    order: str | None = None,
    initial_colour: Colour | str | None = None,
    scoring: Scoring = STANDARD,
    baku: bool = False,
    start_date: str = "",
    seed: int | None = None,
    tiebreaks: str | Sequence[str] | None = None,
    round_dates: str | None = None,
) -> Tournament:
    """An event before round 1, with its entrants numbered as the system's rules require.

    `order` (`rating`, `list` or `lot`) overrides that. A round robin needs no `rounds`. Without an
    `initial_colour` (`white` or `black`) it is drawn by lot, and `seed` makes the lots repeatable.
    `round_dates` is as `2026-03-07x3,2026-03-08x2`. Without `tiebreaks`, the system's are written.
    """
    event = start.new_event(
        map(require_entry, entries),
        rounds=rounds,
        system=system,
        options=options,
        order=order,
        initial_colour=None if initial_colour is None else colour_named(initial_colour),
        scoring=scoring,
        baku=baku,
        start_date=first_day(start_date, round_dates),
        seed=seed,
    )
    if start_date and not parse_date(start_date):
        message = f"'{start_date}' is not a clear date"
        event = with_warning(event, "unclear-date", message, "Write it as 2026-03-07.")
    if tiebreaks is not None and not isinstance(tiebreaks, str):
        tiebreaks = ",".join(tiebreaks)
    details = Details(
        start_date=start_date if parse_date(start_date) else None,
        round_dates=round_dates,
        tiebreaks=tiebreaks,
    )
    return with_details(replace(event, name=one_line(name)), details)


def change_settings(
    event: Tournament,
    details: Details,
    *,
    rounds: int | None = None,
    system: str | None = None,
    options: Mapping[str, object] | None = None,
    baku: bool | None = None,
    scoring: Scoring | None = None,
    initial_colour: Colour | None = None,
) -> Tournament:
    """The event with these details and settings. None leaves one as it is."""
    if system or options or baku is not None:
        accelerated = Declaration.of(event).baku if baku is None else baku
        event = settings.with_system(event, system or system_of(event).name, options, accelerated)
    if rounds:
        event = settings.with_rounds(event, rounds)
    if initial_colour:
        event = settings.with_initial_colour(event, initial_colour)
    if scoring:
        event = settings.with_scoring(event, scoring)
    return with_details(event, details)


def event_status(event: Tournament) -> EventStatus:
    """Where an event stands: open games, byes and withdrawals to come, and the `next` step."""
    return status_of(to_edit(event))


def usual_order(event: Tournament) -> Order:
    """How the event's system numbers its entrants, unless another order is asked for."""
    return Order(system_of(event).numbering)


def to_edit(event: Tournament) -> Tournament:
    """A caller's event, without the findings of the edit before."""
    if not isinstance(event, Tournament):
        raise UsageError("an event is needed here", "To open a file, call trfkit.read first.")
    return replace(event, findings=()) if event.findings else event


def require_entry(entry: Entry) -> Entry:
    """A caller's entry, if it is one."""
    if not isinstance(entry, Entry):
        remedy = "Write trfkit.Entry(name, rating), or trfkit.Entry(**details)."
        raise UsageError(f"an entry must be an Entry, not a {type(entry).__name__}", remedy)
    return entry
