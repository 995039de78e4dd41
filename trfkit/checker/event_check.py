"""Check an event: replay every round, test the absolute rules, and verify the ranks.

What only a differing file needs is imported when one turns up, so that a folder stays quick.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain

from trfkit.checker.comparison import Departure, Mismatch, mismatches, reproduces
from trfkit.checker.report import CheckReport, Difference, Status
from trfkit.model.errors import InvalidInputError, TrfkitError, UsageError
from trfkit.model.finding import Finding, Severity
from trfkit.model.tournament import Tournament
from trfkit.pairing import registry
from trfkit.pairing.system import System

DIFFERENCE_FOUND = 1


def check(
    event: Tournament,
    system: str | None = None,
    *,
    round: int | None = None,
    options: Mapping[str, object] | None = None,
    diagnose: bool = True,
    crosstable: bool = False,
) -> CheckReport:
    """Compare the recorded rounds, or one of them, with those that the system prescribes.

    Without `diagnose`, a legal difference gets no verdict and no cause is looked for. With
    `crosstable`, the report keeps the games, for its page.
    """
    if round is not None and round < 1:
        raise UsageError(f"there is no round {round}", "Rounds are counted from 1.")
    try:
        chosen, doubts, other_editions = registry.choose(event, system, options)
    except registry.UnknownSystemError as error:
        from trfkit.checker.unchecked import check_without_system

        _require_round(event, round)
        report = check_without_system(event, error, round, named=bool(system))
        # A system that was asked for and does not fit the event says nothing of its ranks.
        return report if system else _with_standings(report, event, None, round)
    view = chosen.entrants(event)
    _require_round(view, round)
    if not view.rounds_paired:
        return _before_round_1(event, chosen, doubts)
    rounds = None if round is None else [round]
    found = mismatches(view, chosen, rounds)
    first = next(found, None)
    for edition in other_editions:
        if first and reproduces(view, edition, rounds):
            chosen, first = edition, None
    # The games settle an edition that the dates leave open, so that is no doubt here.
    doubts = tuple(doubt for doubt in doubts if doubt.rule != "edition-assumed" or first)
    report = CheckReport(
        event.file,
        Status.CONFORMS,
        chosen.name,
        1 if round else view.rounds_paired,
        warnings=(*(event.source.findings if event.source else ()), *doubts),
    )
    if crosstable:
        report = replace(report, crosstable=replace(view, name=event.name, source=None))
    if first:
        compared: dict[int, Departure | None] = dict.fromkeys(
            rounds or range(1, view.rounds_paired + 1)
        )
        differences = []
        for mismatch in chain([first], found):
            compared[mismatch.position.round] = Departure.of(mismatch, chosen)
            differences.append(_difference(view, chosen, mismatch, diagnose))
        report = _with_differences(report, view, differences)
        if report.differing_rounds and diagnose:
            from trfkit.checker.account import with_account

            report = with_account(report, event, chosen, compared, bool(other_editions))
    return _with_standings(report, event, chosen, round)


def stopped(file: str, error: Exception) -> CheckReport:
    """The report on a file whose check crashed, as in a plug-in's system. The others go on."""
    cause = f"the check stopped on an unexpected {type(error).__name__}: {error}"
    return refused(file, InvalidInputError(cause, "Please report this, with the file."))


def refused(file: str, error: TrfkitError) -> CheckReport:
    """The report on a file that cannot be read or replayed."""
    problems = tuple(replace(finding, file=finding.file or file) for finding in error.findings)
    return CheckReport(file, Status.INVALID, problems=problems, exit_code=error.exit_code)


def _before_round_1(event: Tournament, system: System, doubts: Sequence[Finding]) -> CheckReport:
    """A list of entries says nothing of the pairings, nor of the ranks."""
    message = "no round has been paired, so there is nothing to check"
    problem = Finding("no-rounds", Severity.WARNING, message, file=event.file)
    warnings = (*(event.source.findings if event.source else ()), *doubts)
    return CheckReport(
        event.file, Status.UNCHECKED, system.name, problems=(problem,), warnings=warnings
    )


def _require_round(event: Tournament, round: int | None) -> None:
    if round is not None and round > event.rounds_paired:
        last = event.rounds_paired
        ending = f"ends with round {last}" if last else "has no rounds"
        cause = f"round {round} is not recorded: the file {ending}"
        raise InvalidInputError(cause, "Name another round.", event.file, setting="round")


def _with_differences(
    report: CheckReport, view: Tournament, differences: Sequence[Difference]
) -> CheckReport:
    boards = [board for each in differences for board in each.recorded + each.prescribed]
    names = {side: view.by_number[side].name for board in boards for side in board if side}
    report = replace(report, differences=tuple(differences), names=names)
    if not report.differing_rounds:
        return report
    warnings = (*report.warnings, *_missing_results(view, report.differing_rounds[-1]))
    return replace(
        report,
        status=Status.DIFFERS,
        exit_code=DIFFERENCE_FOUND,
        warnings=warnings,
        search_complete=False,
    )


def _difference(view: Tournament, system: System, mismatch: Mismatch, diagnose: bool) -> Difference:
    position, recorded, prescribed, verdicts = mismatch
    fault = bool(verdicts) or not system.discretionary
    if diagnose:
        from trfkit.explain.verdict import judge

        verdicts = judge(position, system, recorded, prescribed)
    return Difference.between(position, recorded, prescribed, map(view.locate, verdicts), fault)


def _missing_results(view: Tournament, last_differing: int) -> list[Finding]:
    """A round cannot be replayed faithfully if an earlier one has games without results."""
    for round in range(1, last_differing):
        waiting = tuple(p.number for p in view.players if p.cell(round).pending)
        if waiting:
            finding = Finding(
                "missing-result",
                Severity.WARNING,
                f"round {round} has games without a result; later rounds count them as unplayed",
                "Enter the results and check again.",
                round=round,
                players=waiting,
            )
            return [view.locate(finding)]
    return []


def _with_standings(
    report: CheckReport, event: Tournament, system: System | None, round: int | None
) -> CheckReport:
    """Teams' totals, and the ranks where the file has a tie-break list; neither for one round."""
    if round is not None:
        return report
    of_totals, of_ranks = [], []
    if event.teams and system:
        from trfkit.pairing.team.totals import total_findings

        of_totals = total_findings(event)
    if event.tiebreaks:
        from trfkit.standings.stated_ranks import rank_findings

        of_ranks = list(rank_findings(event, system))
    findings = (*of_totals, *of_ranks)
    wrong = tuple(finding for finding in findings if finding.severity is Severity.ERROR)
    doubts = tuple(finding for finding in findings if finding.severity is not Severity.ERROR)
    report = replace(report, rank_findings=wrong, warnings=report.warnings + doubts)
    if wrong:
        differs = Status.DIFFERS
        return replace(report, status=differs, standings=differs, exit_code=DIFFERENCE_FOUND)
    is_verified = event.tiebreaks and not of_ranks
    return replace(report, standings=Status.CONFORMS) if is_verified else report
