"""How grave each finding is, and how like findings fold into one line."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from trfkit.model.finding import Finding, Severity

MISSING = "missing"  # the kind of a finding on a detail that is absent, not wrong


class Need(StrEnum):
    """What a report needs, the gravest first."""

    CANNOT_BE_RATED = "cannot-be-rated"
    ASK_THE_ORGANISER = "ask-the-organiser"
    COSMETIC = "cosmetic"
    FINE = "fine"

    @property
    def words(self) -> str:
        """For a sentence."""
        return self.replace("-", " ")


class Issue(NamedTuple):
    """The findings of one rule in one file, with a line that stands for them all.

    `gravity` orders issues: 0 is the gravest.
    """

    rule: str
    need: Need
    gravity: int
    summary: str
    findings: tuple[Finding, ...]


# The gravest first, each with the words that follow the number of its findings. What would rate
# the wrong person, or games that cannot count, comes before what is merely absent.
_WORDS = {
    Need.CANNOT_BE_RATED: {
        "duplicate-fide-id": "players have the FIDE ID of another",
        "time-for-rating": "players are rated too high for this time control",
        "unrated-time": "faults in the time control",
        "unknown-fide-id": "FIDE IDs are not in the list",
        "invalid-fide-id": "FIDE IDs are not numbers",
        "open-game": "games have no result",
        "half-rated-game": "games are rated for one player only",
        "date-order": "dates are out of order",
        "invalid-date": "dates do not exist",
        "long-day": "days have too many rounds",
        "missing-fide-id": "players have no FIDE ID",
        "missing-record": "mandatory records are missing",
        "missing-scoring": "scoring systems are not stated",
        "missing-method": "ranking methods are not stated",
        "missing-rank": "players have no rank",
    },
    Need.ASK_THE_ORGANISER: {
        "same-event": "other files hold the same event",
        "other-name": "players have another name in the list",
        "id-under-two-names": "FIDE IDs have another name in another file",
        "duplicate-player": "players seem to have two lines",
        "missing-players": "counts show lost lines",
        "time-approval": "time controls need approval",
        "illegal-pairing": "rounds break an absolute rule",
        "not-replayed": "faults keep the rounds from being replayed",
        "several-byes": "rounds have several pairing-allocated byes",
        "undeclared-scoring": "scoring systems are not declared",
        "points-total": "totals do not match the results",
        "team-total": "teams' totals are missing or wrong",
        "bye-and-game": "players have both a bye and a game",
        "bye-and-absence": "players have both a bye and an absence",
        "unrated-match": "matches cannot be rated",
        "rating-gap": "games are not rated, for the gap in ratings",
        "unfinished-event": "rounds are lacking",
        "round-count": "round counts are wrong",
        "missing-time": "time controls are not stated",
        "rank": "ranks are wrong",
        "other-pairing": "rounds are not paired as prescribed",
        "other-rating": "players have another rating in the list",
        "other-title": "players have another title in the list",
        "other-federation": "players have another federation in the list",
        "other-birth-year": "players have another year of birth in the list",
        "missing-dates": "records of dates are missing",
        "two-teams": "players are in two teams",
        "match-points": "penalties are in the columns of match points",
    },
    Need.COSMETIC: {
        "explained-pairing": "rounds differ from the rules, with a likely cause",
        "seeding-order": "players are numbered out of order",
        "rating": "ratings are outside FIDE's range",
        "title": "titles are doubtful",
        "numbering": "gaps in the starting numbers",
        "old-bye": "byes are written as results",
        "name": "names are not 'Lastname, Firstname'",
        "federation": "federations are no codes",
        "birth-date": "birth dates are malformed or unlikely",
        "sex": "players have no sex stated",
        "date-format": "dates are not in FIDE's form",
        "undated-round": "rounds have no date",
        "missing-team-rank": "teams have no rank",
        "counts": "counts are wrong",
    },
}
_WHEN_MISSING = {
    "name": "players have no name",
    "federation": "players have no federation",
    "birth-date": "players have no birth date",
}
_GRAVITY = {
    rule: (gravity, need)
    for gravity, (need, rule) in enumerate(
        ((need, rule) for need, rules in _WORDS.items() for rule in rules), 1
    )
}


def issues_of(findings: Iterable[Finding]) -> list[Issue]:
    """The errors and warnings, folded rule by rule, the gravest first."""
    alike: dict[tuple[str, bool], list[Finding]] = {}
    for finding in findings:
        if finding.severity is not Severity.NOTE:
            alike.setdefault((finding.rule, finding.kind == MISSING), []).append(finding)
    return sorted(map(_folded, alike.values()), key=lambda issue: issue.gravity)


def _folded(findings: list[Finding]) -> Issue:
    first = findings[0]
    gravity, need = _gravity(first)
    words = _WHEN_MISSING[first.rule] if first.kind == MISSING else _WORDS[need].get(first.rule)
    if len(findings) == 1:
        summary = first.message
    elif words:
        summary = f"{len(findings):,} {words}"
    else:
        summary = f"{first.message} (and {len(findings) - 1:,} more like it)"
    return Issue(first.rule, need, gravity, summary, tuple(findings))


def _gravity(finding: Finding) -> tuple[int, Need]:
    """An error without a row is the reader's: the file cannot be read, or contradicts itself."""
    if finding.rule in _GRAVITY:
        return _GRAVITY[finding.rule]
    if finding.severity is Severity.ERROR:
        return 0, Need.CANNOT_BE_RATED
    return len(_GRAVITY) + 1, Need.COSMETIC
