"""Signs that a valid event is not the one that was meant."""

from collections import Counter
from collections.abc import Iterator

from trfkit.model.finding import Finding, Severity
from trfkit.model.tournament import Tournament


def doubts(event: Tournament) -> Iterator[Finding]:
    """The warnings for an event that came as JSON."""
    total, paired = event.total_rounds, event.rounds_paired
    if total and paired > total:
        message = f"the event has {total} rounds, but {paired} are paired"
        yield _doubt("round-count", message, "Correct 'total_rounds'.")
    if not event.scoring.win >= event.scoring.draw >= event.scoring.loss:
        message = "a draw is worth more than a win, or less than a loss"
        yield _doubt("odd-scoring", message, "Correct 'scoring'.")
    if any(len(set(group.numbers)) < 2 for group in event.forbidden):
        message = "a group of 'forbidden' has fewer than two entrants, and keeps nobody apart"
        yield _doubt("forbidden-alone", message, "Add the others.")
    seats = Counter(member for team in event.teams for member in team.members)
    for number in (number for number, times in seats.items() if times > 1):
        message = f"player {number} is listed more than once in 'teams'"
        yield _doubt("two-teams", message, "List each player once, in one team.", number)
    for bye in event.requested_byes:
        requested = f"a bye is requested for round {bye.round}"
        if total and bye.round > total:
            yield _doubt("no-such-round", f"{requested} of {total}", "Correct its 'round'.")
        elif not event.is_team_event and event.by_number[bye.number].cell(bye.round).opponent:
            message = f"{requested}, in which player {bye.number} has a game; the game counts"
            yield _doubt("bye-and-game", message, "Remove the bye.", bye.number)


def _doubt(rule: str, message: str, remedy: str, *players: int) -> Finding:
    return Finding(rule, Severity.WARNING, message, remedy, players=players)
