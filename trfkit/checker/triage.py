"""Which files of a check need a second look, the most urgent first."""

from enum import Enum

from trfkit.checker.report import BY_HAND, OLDER_RULES, CheckReport, Status
from trfkit.explain.kinds import ILLEGAL
from trfkit.model.finding import Severity


class Concern(Enum):
    """What is gravest about a file. The value heads its list."""

    INVALID = "Invalid"
    ILLEGAL = "An absolute rule is broken"
    UNEXPLAINED = "Not paired as prescribed, and no cause was found"
    RANKS = "The ranks do not follow the tie-breaks"
    EXPLAINED = "Not paired as prescribed, but there is a possible cause"
    OLD = "Not paired as prescribed, but older than the rules that trfkit has"
    UNCHECKED = "The pairings could not be checked"
    WARNED = "Paired as prescribed, with warnings"


def concern(report: CheckReport) -> Concern | None:
    """None for a file that conforms without a warning."""
    if report.status is Status.INVALID:
        return Concern.INVALID
    if report.status is Status.CONFORMS:
        return Concern.WARNED if warned_of(report) else None
    # A cause that was replayed clears every round, even an illegal one. A note clears its own.
    replayed = any(cause.rule != BY_HAND for cause in report.causes)
    noted = {cause.round for cause in report.causes}
    explained = replayed or noted.issuperset(report.differing_rounds)
    old = any(warning.rule == OLDER_RULES for warning in report.warnings)
    if not replayed and any(finding.kind == ILLEGAL for finding in report.findings):
        return Concern.ILLEGAL
    if not explained and not old:
        return Concern.UNEXPLAINED
    if report.rank_findings:
        return Concern.RANKS
    if report.differing_rounds:
        return Concern.EXPLAINED if explained else Concern.OLD
    return Concern.UNCHECKED


def warned_of(report: CheckReport) -> list[str]:
    """The rules of the warnings that call for a second look, each once."""
    rules = (found.rule for found in report.warnings if found.severity is Severity.WARNING)
    return [rule for rule in dict.fromkeys(rules) if rule != OLDER_RULES]


def urgency(report: CheckReport) -> int:
    """A sort key that puts the gravest concern first, and files that conform last."""
    return [*Concern, None].index(concern(report))
