"""What `convert` does beyond a dialect: dates in FIDE's form, and an account of lost text."""

from dataclasses import fields, is_dataclass, replace
from typing import Any

from trfkit.model.dates import as_round_date, fide_date
from trfkit.model.finding import Finding, Severity
from trfkit.trf.grammar import layout
from trfkit.trf.source import TrfSource
from trfkit.trf.text import UTF8, respell
from trfkit.trf.writing.dialects import DIALECTS, Draft


def tidy(draft: Draft, encoding: str) -> None:
    """Finish a draft for a clean file in an encoding."""
    _fide_dates(draft)
    if not encoding.startswith("utf"):
        _respell(draft, encoding)
    in_bytes = DIALECTS[draft.dialect].columns_in_bytes and encoding.startswith(UTF8)
    _report_long_names(draft, in_bytes)
    _report_other_lines(draft)


def _fide_dates(draft: Draft) -> None:
    event = draft.event
    draft.change(
        start_date=fide_date(event.start_date),
        end_date=fide_date(event.end_date),
        round_dates=tuple(as_round_date(day, tidy=True) for day in event.round_dates),
        players=tuple(
            replace(player, birth_date=fide_date(player.birth_date))
            if player.birth_date
            else player
            for player in event.players
        ),
    )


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
        count, first = len(source.other_lines), min(source.other_lines)
        others = f"and {count - 1:,} more like it are" if count > 1 else "is"
        message = f"this line {others} left out: nothing is taken from it"
        finding = Finding("not-carried-over", Severity.WARNING, message, line=first)
        draft.findings.append(source.locate(finding))
