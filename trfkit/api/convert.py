"""Writing an event as a TRF, and converting one to another dialect or encoding."""

from typing import NamedTuple

from trfkit.model.errors import InvalidInputError
from trfkit.model.finding import Finding, Severity
from trfkit.model.team import Team
from trfkit.model.tournament import Tournament
from trfkit.pairing.team.totals import total_findings, with_team_totals
from trfkit.trf.writing import writer
from trfkit.trf.writing.dialects import DIALECTS
from trfkit.trf.writing.writer import dumps, write

__all__ = ["DIALECT_NAMES", "Conversion", "convert", "dumps", "write"]

DIALECT_NAMES = tuple(DIALECTS)


class Conversion(NamedTuple):
    """The content of the new file, and a finding for each thing that it lacks."""

    data: bytes
    findings: tuple[Finding, ...]


def convert(
    event: Tournament, dialect: str, encoding: str | None = None, *, strict: bool = False
) -> Conversion:
    """A clean file in a dialect: trf16, trf26, javafo, bbp, gacrux or xx. By default in UTF-8.

    With `strict`, a conversion that would lose something raises InvalidInputError.
    """
    complete = _with_totals(event, dialect)
    data, losses = writer.convert(complete, dialect, encoding)
    if complete is not event:
        losses += total_findings(event)
    if strict and losses:
        cause = "nothing was written, because the conversion would lose something"
        remedy = "Mend that in the file, choose another dialect, or allow the loss."
        refusal = Finding(InvalidInputError.rule, Severity.ERROR, cause, remedy, event.file)
        raise InvalidInputError([*losses, refusal])
    return Conversion(data, tuple(losses))


def _with_totals(event: Tournament, dialect: str) -> Tournament:
    """Both totals of record 310 are mandatory. Record 013 has no room for them."""
    is_numbered = any(team != Team(team.number, team.name, team.members) for team in event.teams)
    prefers_013 = dialect in DIALECTS and "013" in DIALECTS[dialect].preferred
    return event if prefers_013 and not is_numbered else with_team_totals(event)
