"""Writing an event as a TRF, and converting one to another dialect or encoding."""

import os
from typing import NamedTuple

from trfkit import event_file
from trfkit.event_file import JSON, dumps
from trfkit.files import replace_file
from trfkit.model.errors import InvalidInputError
from trfkit.model.finding import Finding, Severity
from trfkit.model.team import Team
from trfkit.model.tournament import Tournament
from trfkit.pairing.team.totals import total_findings, with_team_totals
from trfkit.trf.writing import writer
from trfkit.trf.writing.dialects import DIALECTS

__all__ = ["DIALECT_NAMES", "Conversion", "convert", "dumps", "write"]

DIALECT_NAMES = (*DIALECTS, JSON)


class Conversion(NamedTuple):
    """The content of the new file, and a finding for each thing that it lacks."""

    data: bytes
    findings: tuple[Finding, ...]


def write(event: Tournament, path: str | os.PathLike[str], dialect: str | None = None) -> None:
    """Write an event as `dumps` does, or as JSON to a .json file. The write is atomic."""
    replace_file(path, dumps(event, dialect or event_file.dialect_for(os.fspath(path), event)))


def convert(
    event: Tournament, dialect: str, encoding: str | None = None, *, strict: bool = False
) -> Conversion:
    """A clean file in a dialect: trf16, trf26, javafo, bbp, gacrux, xx or json.

    It is in UTF-8 by default, but a TRF keeps a code page that was only guessed, so that a wrong
    guess loses no letter. With `strict`, a conversion that would lose something raises
    InvalidInputError.
    """
    if dialect == JSON:
        data, losses = dumps(event, JSON, encoding), [] if encoding else _guessed_letters(event)
    else:
        complete, wrong_totals = _with_totals(event, dialect)
        data, losses = writer.convert(complete, dialect, encoding)
        losses += wrong_totals
    if strict and losses:
        cause = "nothing was written, because the conversion would lose something"
        remedy = "Mend that in the file, choose another dialect, or allow the loss."
        refusal = Finding(InvalidInputError.rule, Severity.ERROR, cause, remedy, event.file)
        raise InvalidInputError([*losses, refusal])
    return Conversion(data, tuple(losses))


def _guessed_letters(event: Tournament) -> list[Finding]:
    if not writer.guessed_encoding(event):
        return []
    message = "JSON is in UTF-8, so it has the names as they were guessed"
    remedy = "If they are misspelt, name the file's encoding and convert it again."
    finding = Finding(
        "encoding", Severity.WARNING, message, remedy, event.file, setting="input_encoding"
    )
    return [finding]


def _with_totals(event: Tournament, dialect: str) -> tuple[Tournament, list[Finding]]:
    """Both totals of record 310 are mandatory. Record 013 has no room for them."""
    is_plain = all(team == Team(team.number, team.name, team.members) for team in event.teams)
    if is_plain and dialect in DIALECTS and "013" in DIALECTS[dialect].preferred:
        return event, []
    try:
        return with_team_totals(event), total_findings(event)
    except InvalidInputError as error:
        message = f"the teams' totals cannot be worked out: {error.findings[0].message}"
        return event, [Finding("team-total", Severity.WARNING, message, file=event.file)]
