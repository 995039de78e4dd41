"""An event's file: creating it, changing it under its lock, undoing, and the rating report."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from trfkit.api.convert import convert
from trfkit.event.history import Kind as Kind
from trfkit.event.status import require_final
from trfkit.event.store import Change as Change
from trfkit.event.store import Draft as Draft
from trfkit.event.store import changes as changes
from trfkit.event.store import create_all as create_all
from trfkit.event.store import editing as editing
from trfkit.event.store import undo as undo
from trfkit.model.finding import Finding
from trfkit.model.tournament import Tournament
from trfkit.pairing.team.totals import with_team_totals
from trfkit.standings.ranking import with_ranks

if TYPE_CHECKING:
    from trfkit.api.lint import LintReport


@dataclass(frozen=True)
class RatingReport:
    """The file to send, what its dialect could not hold, and what a rating officer would say."""

    data: bytes
    findings: tuple[Finding, ...]
    verdict: "LintReport"


def rating_report(
    event: Tournament, dialect: str = "trf26", *, name: str = "report", unfinished: bool = False
) -> RatingReport:
    """The event with its final ranks, as a file called `name`. No game may be open."""
    from trfkit.api.lint import lint

    require_final(event, unfinished)
    written = convert(with_ranks(with_team_totals(event)), dialect)
    verdict = lint(written.data, ignore=["unfinished-event"] if unfinished else [], name=name)
    return RatingReport(written.data, written.findings, verdict)
