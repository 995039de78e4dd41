"""Which files of a check need a second look, the most urgent first."""

from enum import Enum

from trfkit.checker.report import OLDER_RULES, CheckReport, Status
from trfkit.model.finding import Severity


class Concern(Enum):
    """What is gravest about a file. The value heads its list."""

    INVALID = "Invalid"
    ILLEGAL = "An absolute rule is broken"
    UNEXPLAINED = "Not paired as prescribed, and some rounds stay unexplained"
    RANKS = "The standings do not follow from the results"
    FEW_BOARDS = "Not paired as prescribed, but a board or two made by hand would explain it"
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
    # A replay clears even an illegal round, such as a second cycle's. An arbiter's note does not.
    if any(each.is_illegal and each.by_hand != () for each in report.differences):
        return Concern.ILLEGAL
    old = any(warning.rule == OLDER_RULES for warning in report.warnings)
    if report.unexplained_rounds and not old:
        return Concern.UNEXPLAINED
    if report.rank_findings:
        return Concern.RANKS
    if report.rounds_by_hand or report.unexplained_rounds:
        return Concern.OLD if old else Concern.FEW_BOARDS
    return Concern.EXPLAINED if report.differing_rounds else Concern.UNCHECKED


def warned_of(report: CheckReport) -> list[str]:
    """The rules of the warnings that call for a second look, each once."""
    rules = (found.rule for found in report.warnings if found.severity is Severity.WARNING)
    return [rule for rule in dict.fromkeys(rules) if rule != OLDER_RULES]


def urgency(report: CheckReport) -> tuple[int, int, int]:
    """A sort key: the gravest concern first, and within it the most that stays unexplained."""
    gravity = [*Concern, None].index(concern(report))
    return gravity, -len(report.unexplained_rounds), -len(report.rounds_by_hand)
