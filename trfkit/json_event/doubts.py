"""Signs that a valid event is not the one that was meant."""

from collections import Counter
from collections.abc import Iterator

from trfkit.model.finding import Finding, Severity
from trfkit.model.tournament import RANKING_METHODS, Tournament
from trfkit.text import count


def doubts(event: Tournament) -> Iterator[Finding]:
    """The warnings for an event that came as JSON."""
    total, paired = event.total_rounds, event.rounds_paired
    if total and paired > total:
        message = f"the event has {total} rounds, but {paired} are paired"
        yield _doubt("round-count", message, "Correct 'total_rounds'.")
    if not event.scoring.win >= event.scoring.draw >= event.scoring.loss:
        message = "a draw is worth more than a win, or less than a loss"
        yield _doubt("odd-scoring", message, "Correct 'scoring'.")
    if event.ranking_method and event.ranking_method.upper() not in RANKING_METHODS:
        message = "'ranking_method' is none of FIDE's, so FIDE's rating alone counts"
        yield _doubt("ranking-method", message, f"Give one of {', '.join(RANKING_METHODS)}.")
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
    asked = Counter((bye.number, bye.round) for bye in dict.fromkeys(event.requested_byes))
    for number, round in (key for key, times in asked.items() if times > 1):
        message = f"entrant {number} has different requested byes for round {round}"
        yield _doubt("two-byes", message, "Keep one.")
    yield from _without_effect(event)
    yield from _line_up_doubts(event)


def seeding_doubts(event: Tournament) -> Iterator[Finding]:
    """The warnings for an event whose starting numbers were left to trfkit."""
    unused = [
        player.number
        for player in event.players
        if not event.rating_of(player) and (player.rating or any(r.rating for r in player.national))
    ]
    if unused:
        message = f"the ranking method leaves {count(len(unused), 'rated player')} unrated"
        remedy = "The 'ranking_method' FIDON takes FIDE's rating, or else the national one."
        yield _doubt("rating-unused", message, remedy, *unused)


def _without_effect(event: Tournament) -> Iterator[Finding]:
    total = event.total_rounds
    for item in event.adjustments:
        if total and item.round > total:
            message = f"an item of 'adjustments' is for round {item.round} of {total}"
            yield _doubt("no-such-round", message, "Correct its 'round'.")
    if any(g.last_round is not None and g.last_round < g.first_round for g in event.forbidden):
        message = "a group of 'forbidden' ends before it begins, and keeps nobody apart"
        yield _doubt("empty-range", message, "Correct its rounds.")
    if any(
        span.last_round < span.first_round or span.last_number < span.first_number
        for span in event.accelerations
    ):
        message = "a range of 'virtual_points' ends before it begins, and gives none"
        yield _doubt("empty-range", message, "Correct its rounds or its numbers.")


def _line_up_doubts(event: Tournament) -> Iterator[Finding]:
    members, boards = {team.number: team.members for team in event.teams}, len(event.board_colours)
    for line_up in event.line_ups:
        whose = f"the line-up of team {line_up.team} for round {line_up.round}"
        seated = Counter(filter(None, line_up.players))
        for number, times in seated.items():
            if number not in members[line_up.team]:
                message = f"{whose} has player {number}, who is not in that team"
                yield _doubt("line-up", message, "Correct 'line_ups'.", number)
            elif times > 1:
                message = f"{whose} has player {number} on two boards"
                yield _doubt("line-up", message, "Correct 'line_ups'.", number)
        if boards and any(line_up.players[boards:]):
            message = f"{whose} has more players than the {count(boards, 'board')} of a match"
            yield _doubt("line-up", message, "Correct 'line_ups' or 'board_colours'.")


def _doubt(rule: str, message: str, remedy: str, *players: int) -> Finding:
    return Finding(rule, Severity.WARNING, message, remedy, players=players)
