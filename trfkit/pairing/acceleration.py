"""Giving an event an acceleration, and the doubts about the one that it has."""

from dataclasses import replace

from trfkit.model.acceleration import PROGRESSIVE, Method
from trfkit.model.declaration import Declaration
from trfkit.model.errors import UsageError
from trfkit.model.finding import Finding, Severity
from trfkit.model.tournament import Tournament
from trfkit.model.virtual import possible_cuts, spans_by
from trfkit.pairing.system import System


def method_named(text: str) -> Method | None:
    """A method from a form such as `haley:10`. The word `none` is no method."""
    return None if text.strip().lower() == "none" else Method.parse(text)


def accelerated(event: Tournament, system: System, method: Method | str | None) -> Tournament:
    """The event with explicit virtual points by a method, in place of any that it has."""
    if isinstance(method, str):
        method = method_named(method)
    plain = replace(event, accelerations=(), **Declaration.of(event).without_baku()._asdict())
    if method is None:
        return plain
    if not system.accelerable:
        cause = f"{system.title or system.name} cannot be accelerated"
        raise UsageError(cause, "That is for a Swiss; for teams, one paired by match points.")
    view = system.entrants(plain)
    for doubt in _empty_group(view, method):
        raise UsageError(doubt.message, doubt.remedy, doubt.file)
    return replace(plain, accelerations=tuple(map(system.as_recorded, spans_by(view, method))))


def acceleration_doubts(event: Tournament, system: System) -> tuple[Finding, ...]:
    """Warnings that the virtual points are not, or may not be, what the file means."""
    if system.round_robin:
        return ()
    if event.accelerations:
        return _without_effect(event, system)
    method = Declaration.of(event).acceleration
    if method is None or not system.accelerable:
        return ()
    if method.cuts:
        return _empty_group(system.entrants(event), method)
    return () if method.name == PROGRESSIVE else _group_inferred(system.entrants(event))


def _empty_group(view: Tournament, method: Method) -> tuple[Finding, ...]:
    last = max((player.number for player in view.players), default=0)
    if not method.cuts or method.cuts[-1] < last:
        return ()
    message = f"a cut after number {method.cuts[-1]} leaves nobody in the lowest group"
    remedy = f"The last starting number is {last}."
    return (Finding("acceleration-cut", Severity.WARNING, message, remedy, view.file),)


def _without_effect(event: Tournament, system: System) -> tuple[Finding, ...]:
    """TRF26's own example of record 250 has a team event's match points in the other column."""
    by_match_points = system.teams and system.primary == "MP"
    if any(span.match_points if by_match_points else span.points for span in event.accelerations):
        return ()
    method = Declaration.of(event).acceleration
    if not method and not any(span.match_points or span.points for span in event.accelerations):
        return ()
    score, columns = ("match points", "5-8") if by_match_points else ("game points", "10-13")
    message = f"record 250 gives no virtual {score}, so the event is not accelerated"
    if method:
        message += f": it overrides the {method.words} that is declared"
    remedy = f"Write the virtual {score} in columns {columns}, or remove the 250 records."
    return (Finding("acceleration-off", Severity.WARNING, message, remedy, event.file),)


def _group_inferred(view: Tournament) -> tuple[Finding, ...]:
    cuts = possible_cuts(view)
    if len(cuts) < 2:
        return ()
    message = (
        f"group A of the acceleration was inferred from round 1 as numbers 1 to {cuts[0]}: the "
        "file does not say which of those who missed that round were late entries"
    )
    remedy = "Give the virtual points in 250 or XXA records."
    return (Finding("group-a-inferred", Severity.WARNING, message, remedy, view.file),)
