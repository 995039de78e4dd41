"""What `convert` does beyond a dialect: dates in FIDE's form, and an account of lost text."""

from bisect import bisect_left
from dataclasses import fields, is_dataclass, replace
from itertools import pairwise
from typing import Any

from trfkit.model.dates import with_fide_dates
from trfkit.model.finding import Finding, Severity
from trfkit.model.points import format_points
from trfkit.text import count
from trfkit.trf.grammar import layout
from trfkit.trf.source import TrfSource
from trfkit.trf.text import UTF8, respell
from trfkit.trf.totals import column_totals, odd_totals
from trfkit.trf.writing.dialects import DIALECTS, Draft


def tidy(draft: Draft, encoding: str) -> None:
    """Finish a draft for a clean file in an encoding."""
    draft.event = with_fide_dates(draft.event)
    if not encoding.startswith("utf"):
        _respell(draft, encoding)
    in_bytes = DIALECTS[draft.dialect].columns_in_bytes and encoding.startswith(UTF8)
    _report_long_names(draft, in_bytes)
    _report_other_lines(draft)
    _report_changed_totals(draft)
    _follow_the_totals(draft)


def _respell(draft: Draft, encoding: str) -> None:
    def respelt(value: Any) -> Any:
        if type(value) is str:
            text = respell(value, encoding)
            if text != value:
                message = f"{encoding} lacks a letter of '{value}': written as '{text}'"
                draft.findings.append(
                    Finding("respelt", Severity.WARNING, message, "Choose utf-8.")
                )
            return text
        if type(value) is tuple:
            return tuple(map(respelt, value))
        if is_dataclass(value) and not isinstance(value, type):
            names = (field.name for field in fields(value) if field.name != "cells")
            return replace(value, **{name: respelt(getattr(value, name)) for name in names})
        return value

    draft.event = respelt(draft.event)


def _report_long_names(draft: Draft, in_bytes: bool) -> None:
    named = [
        *((layout("player").span("NAME"), player.name) for player in draft.event.players),
        *((layout("team").span("TEAM_NAME"), team.name) for team in draft.event.teams),
    ]
    for span, name in named:
        if len(name.encode(errors="replace") if in_bytes else name) > span.stop - span.start:
            draft.lose(f"the whole of the name '{name}'", "cut short")


def _report_other_lines(draft: Draft) -> None:
    source = draft.event.source
    if isinstance(source, TrfSource) and source.other_lines:
        lines, first = len(source.other_lines), min(source.other_lines)
        others = f"and {lines - 1:,} more like it are" if lines > 1 else "is"
        message = f"this line {others} left out: nothing is taken from it"
        finding = Finding("not-carried-over", Severity.WARNING, message, line=first)
        draft.findings.append(source.locate(finding))


def _report_changed_totals(draft: Draft) -> None:
    """A total that the results do not give may be the only trace of a bye or a bonus."""
    source = draft.event.source
    if not isinstance(source, TrfSource):
        return
    stated = {player.number: player.stated_points for player in draft.event.players}
    for player, total in odd_totals(source.event):
        if (points := stated.get(player.number)) is not None:
            message = (
                f"the {format_points(points)} points stated for player {player.number} are "
                f"written as {format_points(total)}, which the results give"
            )
            finding = Finding("total-changed", Severity.WARNING, message, players=(player.number,))
            draft.findings.append(replace(source.locate(finding), text=""))


def _follow_the_totals(draft: Draft) -> None:
    """Ranks that went by the stated totals must not contradict the ones that are written."""
    event = draft.event
    if event.tiebreaks or event.is_team_event or not any(odd_totals(event)):
        return
    totals = column_totals(event)
    order = {player.number: (-totals[player.number], player.rank or 0) for player in event.players}
    by_rank = sorted(order.values(), key=lambda key: key[1])
    if not by_rank[0][1] or all(
        ahead == behind or (ahead < behind and ahead[1] != behind[1])
        for ahead, behind in pairwise(by_rank)
    ):
        return
    by_totals = sorted(order.values())
    players = [replace(p, rank=bisect_left(by_totals, order[p.number]) + 1) for p in event.players]
    moved = [new.number for old, new in zip(event.players, players) if old.rank != new.rank]
    message = f"{count(len(moved), 'rank')} changed, to follow the totals that the results give"
    draft.findings.append(Finding("rank-changed", Severity.WARNING, message, players=tuple(moved)))
    draft.change(players=tuple(players))
