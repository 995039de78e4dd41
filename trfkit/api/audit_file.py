"""The audit of one report: its lint, its pairings, its standings and its norms."""

import math
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from trfkit.api.audit_across import Identity, identity_of
from trfkit.api.lint import examined
from trfkit.api.norms import norms_of
from trfkit.api.standings import standings_of
from trfkit.batch.pool import BatchFile
from trfkit.checker.event_check import check, refused, stopped
from trfkit.checker.report import OLDER_RULES, CheckReport, Status
from trfkit.explain.kinds import ILLEGAL
from trfkit.linter.gravity import Issue, Need, issues_of
from trfkit.linter.inspection import inspect
from trfkit.model.errors import LimitError, TrfkitError
from trfkit.model.finding import Finding, Severity
from trfkit.model.points import Points
from trfkit.model.tournament import Tournament
from trfkit.ratings.norms.verdicts import Norm
from trfkit.sheets.rating_list import RatingList

_PLACES = 3
_PAIRING_RULES = "illegal-pairing", "not-replayed", "other-pairing", "explained-pairing"


class Place(NamedTuple):
    """A player or a team at the top of the standings."""

    rank: int
    number: int
    name: str
    points: Points


@dataclass(frozen=True)
class FileAudit:
    """One report. `pairings` is None, and `leaders` empty, if the file is invalid."""

    file: str
    findings: tuple[Finding, ...]
    refusal: int = 0  # the exit code of a file that cannot be read
    name: str = ""
    players: int = 0
    rounds: int = 0
    pairings: CheckReport | None = None
    leaders: tuple[Place, ...] = ()
    norms: tuple[Norm, ...] = ()  # those whose requirements are met

    @cached_property
    def issues(self) -> list[Issue]:
        """The findings, folded rule by rule, the gravest first."""
        return issues_of(self.findings)

    @property
    def need(self) -> Need:
        """That of the gravest issue."""
        return self.issues[0].need if self.issues else Need.FINE

    @property
    def pairing_issues(self) -> list[Issue]:
        """Those of the issues that the replay of the rounds found."""
        return [issue for issue in self.issues if issue.rule in _PAIRING_RULES]

    @property
    def gravity(self) -> tuple[int, int, float]:
        """A sort key: by the gravest issue, and among files that share it, by their pairings."""
        gravest = self.issues[0].gravity if self.issues else 0
        of_pairings = min((issue.gravity for issue in self.pairing_issues), default=math.inf)
        return list(Need).index(self.need), gravest, of_pairings

    @property
    def exit_code(self) -> int:
        """1 if it needs more than cosmetics, and 3 or more if it is invalid."""
        return self.refusal or int(self.need in (Need.CANNOT_BE_RATED, Need.ASK_THE_ORGANISER))

    def with_findings(self, more: Iterable[Finding]) -> "FileAudit":
        """A copy with what was found by comparing it with other files."""
        return replace(self, findings=(*self.findings, *more))


@dataclass(frozen=True)
class AuditJob:
    """The settings of a run. Called with a file, it gives an audit whatever the file holds."""

    codes: Set[str]
    encoding: str | None
    rating_list: RatingList | None

    def __call__(self, file: BatchFile) -> tuple[FileAudit, Identity]:
        try:
            source = examined(file, self.encoding)
        except TrfkitError as error:
            return FileAudit(file.name, error.findings, error.exit_code), Identity(file.name)
        event, linted = source.attached(), inspect(source, self.codes, False, self.rating_list)
        counts = len(event.players), event.rounds_paired
        audit = FileAudit(file.name, linted.findings, 0, event.name, *counts)
        if linted.status == "invalid":
            return replace(audit, refusal=linted.exit_code), identity_of(event, file.name)
        checked = _checked(event)
        audit = replace(audit, pairings=checked, leaders=_leaders(event), norms=_norms(event))
        return audit.with_findings(_pairing_findings(checked)), identity_of(event, file.name)


def _checked(event: Tournament) -> CheckReport:
    try:
        return replace(check(event), amended=None)  # a whole event is too much to keep for each
    except TrfkitError as error:
        return refused(event.file, error)
    except Exception as error:
        return stopped(event.file, error)


def _leaders(event: Tournament) -> tuple[Place, ...]:
    if not event.rounds_paired:
        return ()
    try:
        rows = standings_of(event).rows[:_PLACES]
    except TrfkitError:
        return ()  # a list of tie-breaks that makes no sense, which lint reports
    return tuple(Place(row.rank, row.entrant.number, row.entrant.name, row.points) for row in rows)


def _norms(event: Tournament) -> tuple[Norm, ...]:
    try:
        return tuple(norm for norm in norms_of(event).norms if norm.met)
    except LimitError:
        return ()  # no event of so many rounds gives norms


def _pairing_findings(report: CheckReport) -> Iterator[Finding]:
    """One for each round that differs. None bars a rating, so each is a warning."""

    def finding(rule: str, message: str, remedy: str, round: int | None = None) -> Finding:
        return Finding(rule, Severity.WARNING, message, remedy, report.file, round=round)

    if report.status is Status.INVALID:
        for problem in report.problems:
            message = f"the rounds cannot be replayed: {problem.message}"
            yield finding("not-replayed", message, problem.remedy)
    is_old = any(warning.rule == OLDER_RULES for warning in report.warnings)
    open_rounds = {*report.unexplained_rounds, *report.rounds_by_hand}
    for difference in (each for each in report.differences if each.fault):
        round = difference.round
        differs = f"round {round} is not paired as the rules prescribe"
        if difference.is_illegal and difference.by_hand != ():
            verdict = next(each for each in difference.verdicts if each.kind == ILLEGAL)
            yield finding("illegal-pairing", verdict.message, "Say why it was paired so.", round)
        elif round in open_rounds and not is_old:
            yield finding("other-pairing", differs, "Say how the pairing was made.", round)
        else:
            causes = [cause.finding.message for cause in report.account if round in cause.rounds]
            reason = causes[0] if causes else "The event is older than those rules."
            yield finding("explained-pairing", f"{differs}. {reason}", "", round)
