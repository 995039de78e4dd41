"""Tie-breaks that only teams have (C.07 art. 12 and 13)."""

from collections.abc import Callable
from itertools import accumulate
from typing import TypeAlias

from trfkit.model.points import POINT
from trfkit.standings.direct_encounter import one_pass, repeatedly, split_by
from trfkit.standings.ledger import Ledger, Measure, TeamLedgers
from trfkit.standings.opponents import buchholz, weighted_scores
from trfkit.standings.own_results import score
from trfkit.standings.terms import Group, Modifiers, Term, Working, added_up, decimal, exact

Split: TypeAlias = Callable[[Ledger, Group, Modifiers], list[Group]]


def _teams(ledger: Ledger) -> TeamLedgers:
    assert ledger.teams, "team tie-breaks are refused in an individual event"
    return ledger.teams


def board_count(ledger: Ledger, number: int, modifiers: Modifiers) -> Working:
    """Art. 12.1: each board's game points, times its number."""
    boards = enumerate(_teams(ledger).board_points[number], 1)
    return added_up([Term(0, 0, points, POINT * at, f"board {at}") for at, points in boards])


def by_board_count(ledger: Ledger, group: Group, modifiers: Modifiers) -> list[Group]:
    """Art. 12.1: the lower count wins, and only between teams with equal game points."""
    if len({ledger.on("GP").scores[number] for number in group}) > 1:
        return [group]
    counts = {number: board_count(ledger, number, modifiers).value or 0 for number in group}
    return split_by(group, counts)[::-1]


def top_board_results(ledger: Ledger, group: Group, modifiers: Modifiers) -> list[Group]:
    """Art. 12.2: board 1; if level, board 2, and so on."""
    boards = _teams(ledger).board_points
    return split_by(group, {number: tuple(boards[number]) for number in group})


def bottom_board_elimination(ledger: Ledger, group: Group, modifiers: Modifiers) -> list[Group]:
    """Art. 12.3: all boards but the last; if level, but the last two, and so on."""
    boards = _teams(ledger).board_points
    sums = {number: tuple(accumulate(boards[number][:-1]))[::-1] for number in group}
    return split_by(group, sums)


def secondary_score(ledger: Ledger, number: int, modifiers: Modifiers) -> Working:
    """Art. 13.1."""
    return score(ledger.on(_teams(ledger).secondary), number, modifiers)


def extended_sonneborn_berger(opponents: str, scored: str) -> Measure:
    """Art. 13.2: the opponents' `MP` or `GP`, times the `MP` or `GP` scored against them."""

    def measure(ledger: Ledger, number: int, modifiers: Modifiers) -> Working:
        return weighted_scores(ledger.on(opponents), ledger.on(scored), number, modifiers)

    return measure


def extended_direct_encounter(*board_rules: Split) -> Split:
    """Art. 13.3: on the primary score, else the secondary; for two teams level on both, boards."""

    def split(ledger: Ledger, group: Group, modifiers: Modifiers) -> list[Group]:
        teams = _teams(ledger)
        both = ledger.on(teams.primary), ledger.on(teams.secondary)

        def step(tied: Group) -> list[Group]:
            rules: list[tuple[Split, Ledger]] = [(one_pass, each) for each in both]
            if len(tied) == 2 and all(
                each.scores[tied[0]] == each.scores[tied[1]] for each in both
            ):
                rules += [(rule, ledger) for rule in board_rules]
            attempts = (rule(each, tied, modifiers) for rule, each in rules)
            return next((parts for parts in attempts if len(parts) > 1), [tied])

        return repeatedly(step, group)

    return split


def scores_and_schedule_strength(ledger: Ledger, number: int, modifiers: Modifiers) -> Working:
    """Art. 13.4: the secondary score, plus Buchholz on the primary over a normalising factor."""
    teams = _teams(ledger)
    primary, secondary = ledger.on(teams.primary), ledger.on(teams.secondary)
    rounds = primary.most_pairings if ledger.round_robin else ledger.rounds
    # The rules do not provide for a factor of 0, which a very short event would give.
    divisor = modifiers.divisor or max(primary.win * rounds // max(secondary.win, 1), 1)
    schedule, own = buchholz(primary, number, modifiers), exact(secondary.scores[number])
    remark = f"The sum is divided by {divisor} and added to the team's {decimal(own)}"
    value = own + (schedule.value or exact(0)) / divisor
    return Working(value, schedule.terms, remark=f"{remark} {teams.secondary}.")
