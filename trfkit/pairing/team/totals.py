"""The match points and game points that record 310 states for each team."""

from dataclasses import replace

from trfkit.model.finding import Finding, Severity
from trfkit.model.points import format_points
from trfkit.model.tournament import Tournament
from trfkit.pairing.team.matches import team_view, with_stated

_MOST_TIMES_A_WIN = 3  # for a round, under a scoring that the file does not declare


def with_team_totals(event: Tournament) -> Tournament:
    """The event with both totals of each team as its results give them. TRF26 requires them."""
    if not (event.is_team_event and event.teams):
        return event
    match_points, game_points = team_view(event, "MP").points(), team_view(event, "GP").points()
    teams = (
        replace(team, match_points=match_points[team.number], game_points=game_points[team.number])
        for team in event.teams
    )
    return with_stated(event, teams)


def total_findings(event: Tournament) -> list[Finding]:
    """A warning for each stated total that the results do not give; an error if no scoring could.

    A total may lack a round in progress or a penalty, and may include a bye of the coming round.
    """
    if not (event.is_team_event and event.teams):
        return []
    findings = []
    for view, score in (team_view(event, "MP"), "match"), (team_view(event, "GP"), "game"):
        last, right = view.rounds_paired, view.points()
        readings = [right, view.points(last + 1), replace(view, adjustments=()).points()]
        in_progress = any(cell.pending for cell in event.column(last))
        earlier = view.points(last - 1)
        for team in view.players:
            stated, number = team.stated_points, team.number
            if stated is None or any(stated == reading[number] for reading in readings):
                continue
            if in_progress and 0 <= stated - earlier[number] <= view.scoring.win:
                continue
            message = (
                f"team {number} has {format_points(stated)} {score} points in record 310, "
                f"but the results add up to {format_points(right[number])}; the results count"
            )
            remedy = "Look for a bye or a scoring record that is missing, or correct the total."
            is_impossible = stated > _MOST_TIMES_A_WIN * view.scoring.win * (last + 1)
            severity = Severity.ERROR if is_impossible else Severity.WARNING
            findings.append(Finding("team-total", severity, message, remedy, event.file))
    return findings
