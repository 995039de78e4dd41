"""Innocent reasons for differing rounds. One is offered only if a replay with it has none left."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from trfkit.checker import amendments, hypotheses
from trfkit.checker.comparison import mismatches, reproduces
from trfkit.checker.hypotheses import Case, Hypothesis
from trfkit.checker.report import BY_HAND, OLDER_RULES, CheckReport, Difference
from trfkit.event.notes import hand_note_opening
from trfkit.model.dates import is_before
from trfkit.model.finding import Finding, Severity
from trfkit.model.tournament import Tournament
from trfkit.pairing import registry
from trfkit.pairing.system import System
from trfkit.text import rounds

CAUSE = "cause"
# Work is counted in entrants paired, not in seconds, so that every machine gives one answer.
BUDGET = 12_000
REPLAYS_ALLOWED = 5


def diagnosed(
    report: CheckReport,
    event: Tournament,
    system: System,
    other_editions: Sequence[System] = (),
    *,
    whole: bool = True,
) -> CheckReport:
    """The report with its possible causes. It is not `whole` if it covers one round only."""
    noted = tuple(_changes_by_hand(event, report.differing_rounds))
    if {cause.round for cause in noted} == set(report.differing_rounds):
        return replace(report, causes=noted)
    view = system.entrants(event)
    found = [each for each in report.differences if each.fault]
    cases = [_case(event, view, system, found if whole else None)]
    warnings = (*report.warnings, *_older_than_the_rules(event, system))
    edition_open = bool(other_editions)
    for edition in other_editions:
        earlier = _case(event, view, edition)
        if 0 < len(earlier.differing) < len(cases[0].differing):
            warnings += (_closer_edition(earlier),)
        cases = sorted([*cases, earlier], key=lambda case: len(case.differing))
    causes = _Search(view).causes([case for case in cases if case.differing], edition_open)
    return replace(report, causes=noted + causes, warnings=warnings)


class _Search:
    """Tries hypotheses until the budget is spent."""

    def __init__(self, view: Tournament) -> None:
        self.entrants = len(view.players)
        self.last_round = view.rounds_paired
        self.left = BUDGET + REPLAYS_ALLOWED * self.entrants * self.last_round

    def causes(self, cases: Sequence[Case], edition_open: bool) -> tuple[Finding, ...]:
        """Every setting that fits; failing that, the first amendment to the record that does."""
        for kinds in hypotheses.SETTINGS, hypotheses.COMBINED, amendments.AMENDMENTS:
            for case in cases:
                fitting = chain.from_iterable(self._first_fit(case, kind(case)) for kind in kinds)
                found = list(islice(fitting, None if kinds is hypotheses.SETTINGS else 1))
                if found:
                    return tuple(_finding(case, each, edition_open) for each in found)
        return ()

    def _first_fit(self, case: Case, candidates: Iterable[Hypothesis]) -> Iterator[Hypothesis]:
        for hypothesis in candidates:
            if self.left <= 0:
                return
            if self._fits(case, hypothesis):
                yield hypothesis
                return

    def _fits(self, case: Case, hypothesis: Hypothesis) -> bool:
        # Nearly every wrong guess fails on the first round that differs.
        covered = hypothesis.rounds or range(1, self.last_round + 1)
        try:
            system = hypothesis.system or case.system
            view = system.entrants(hypothesis.event)
            for round in sorted(covered, key=lambda round: round not in case.differing):
                self.left -= self.entrants
                if not reproduces(view, system, [round]):
                    return False
        except Exception:  # a guess may be nonsense to its system, and must not cost the report
            return False
        return True


def _case(
    event: Tournament, view: Tournament, system: System, found: Sequence[Difference] | None = None
) -> Case:
    if found is None:
        found = [
            Difference.between(position, recorded, prescribed, broken)
            for position, recorded, prescribed, broken in mismatches(view, system)
        ]
    suspects = [side for board in found[0].recorded for side in board if side] if found else []
    return Case(event, system, tuple(each.round for each in found), tuple(suspects))


def _finding(case: Case, hypothesis: Hypothesis, edition_open: bool) -> Finding:
    by = f" by {case.system.name}" if edition_open and not hypothesis.system else ""
    return Finding(
        hypothesis.rule,
        Severity.NOTE,
        f"Possible cause: {hypothesis.wording}. Replayed that way{by}, no round differs.",
        hypothesis.remedy,
        case.event.file,
        round=hypothesis.round,
        players=hypothesis.players,
        setting=hypothesis.setting,
        kind=CAUSE,
    )


def _changes_by_hand(event: Tournament, differing: Sequence[int]) -> Iterator[Finding]:
    """What the arbiter has noted needs no guess, and no replay."""
    for round in differing:
        for note in event.notes:
            if note.startswith(hand_note_opening(round)):
                message = f"The file notes a change: {note.removesuffix('.')}."
                yield Finding(
                    BY_HAND, Severity.NOTE, message, "", event.file, round=round, kind=CAUSE
                )


def _older_than_the_rules(event: Tournament, system: System) -> Iterator[Finding]:
    """An older edition cannot be replayed, so it is a warning and no cause."""
    oldest = [system, *registry.editions(system.family)][-1]
    first_day = oldest.in_force_since
    if first_day and is_before(event.start_date, first_day):
        yield Finding(
            OLDER_RULES,
            Severity.WARNING,
            f"the event is older than the rules of {oldest.name}, which date from {first_day.year}",
            "It may follow an earlier edition, which trfkit does not have.",
            event.file,
        )


def _closer_edition(earlier: Case) -> Finding:
    return Finding(
        "edition",
        Severity.WARNING,
        f"the file does not settle the edition; by {earlier.system.name} the differences are "
        f"fewer: {rounds(earlier.differing)}",
        "If the event was played under that edition, name it.",
        earlier.event.file,
        setting=f"system={earlier.system.name}",
    )
