"""Starting an event, changing its settings, and seeing where it stands.

An edit returns a new event, whose `findings` say what it doubted.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from random import Random

from trfkit.api.arguments import colour_named
from trfkit.event import settings, start
from trfkit.event.details import Details as Details
from trfkit.event.details import first_day, with_details
from trfkit.event.details import missing_details as missing_details
from trfkit.event.guards import rounds_paired, system_of, with_warning
from trfkit.event.national import METHODS as METHODS
from trfkit.event.national import with_ranking, with_unused_ratings
from trfkit.event.numbering import Order as Order
from trfkit.event.numbering import in_order, is_seeded
from trfkit.event.played_rounds import noting_change
from trfkit.event.status import EventStatus as EventStatus
from trfkit.event.status import Step as Step
from trfkit.event.status import status_of
from trfkit.model.acceleration import BAKU, Method
from trfkit.model.dates import parse_date
from trfkit.model.declaration import Declaration
from trfkit.model.errors import UsageError
from trfkit.model.points import STANDARD, Scoring
from trfkit.model.result import Colour
from trfkit.model.team import MatchScoring
from trfkit.model.tournament import Tournament
from trfkit.pairing.acceleration import method_named
from trfkit.pairing.registry import DEFAULT as DEFAULT
from trfkit.sheets.entry import UNNAMED_FEDERATION, Entry
from trfkit.sheets.entry_list import EntryList
from trfkit.text import listed, one_line


def new_event(
    entries: Iterable[Entry] | EntryList,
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
    acceleration: str | None = None,
    ranking_method: str | None = None,
    rating_federation: str | None = None,
    federation: str | None = None,
    boards: int | None = None,
    match_points: Scoring | None = None,
) -> Tournament:
    """An event before round 1, with its entrants numbered as the system's rules require.

    `order` (`rating`, `list`, `lot` or `varma`) overrides that. A round robin needs no `rounds`.
    Without an `initial_colour` (`white` or `black`) it is drawn by lot; `seed` repeats the lots.
    `round_dates` is as `2026-03-07x3,2026-03-08x2`. Without `tiebreaks`, the system's are written.
    `ranking_method` is record 172's, for national ratings; an EntryList may tell it, and whose they
    are. Under a team system the teams meet on so many `boards`, each in the order of its entries.
    """
    if isinstance(entries, EntryList):
        ranking_method = ranking_method or entries.ranking_method
        rating_federation = rating_federation or entries.rating_federation
        entries = entries.entries
    event = start.new_event(
        [require_entry(entry) for entry in entries],
        rounds=rounds,
        system=system,
        options=options,
        order=order,
        initial_colour=None if initial_colour is None else colour_named(initial_colour),
        scoring=scoring,
        acceleration=_method(acceleration, baku, None),
        start_date=first_day(start_date, round_dates),
        seed=seed,
        boards=boards,
        match_scoring=_for_matches(match_points),
        ranking_method=ranking_method,
        rating_federation=rating_federation,
        federation=federation,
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
    acceleration: str | None = None,
    match_points: Scoring | None = None,
    ranking_method: str | None = None,
    rating_federation: str | None = None,
    first_board: int | None = None,
) -> Tournament:
    """The event with these details and settings. None leaves one as it is."""
    changed, what = event, []
    if system or options or acceleration or baku is not None:
        method = _method(acceleration, baku, Declaration.of(event).acceleration)
        changed = settings.with_system(changed, system or system_of(event).name, options, method)
        what.append(f"the system became {system_of(changed).title or system}")
    if rounds:
        changed = settings.with_rounds(changed, rounds)
        what.append(f"the number of rounds became {rounds}")
    if initial_colour:
        changed = settings.with_initial_colour(changed, initial_colour)
        what.append(f"the initial colour became {initial_colour.word}")
    if scoring or match_points:
        changed = settings.with_scoring(changed, scoring, _for_matches(match_points))
    if first_board:
        changed = settings.with_first_board(changed, first_board)
    changed = with_details(changed, details)
    unnamed = event.rating_federation == UNNAMED_FEDERATION
    if ranking_method or rating_federation or (details.federation and unnamed):
        changed = with_ranking(changed, ranking_method, rating_federation)
    if ranking_method:
        changed = with_unused_ratings(changed, list(changed.players))
        what.append(f"the ranking method became {changed.ranking_method}")
        if not rounds_paired(event) and is_seeded(event):
            changed = in_order(changed, Order.RATING, Random())
    return noting_change(event, changed, listed(what)) if what else changed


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


def _method(acceleration: str | None, baku: bool | None, current: Method | None) -> Method | None:
    if acceleration is None:
        return current if baku is None else BAKU if baku else None
    method = method_named(acceleration)
    if baku and method != BAKU:
        raise UsageError("two accelerations are asked for", "Give only one.")
    return method


def _for_matches(points: Scoring | None) -> MatchScoring | None:
    return MatchScoring(points.win, points.draw, points.loss) if points else None
