"""The teams of a team event: their members in board order, reserves last."""

from collections.abc import Sequence
from dataclasses import replace

from trfkit.event.guards import refusal, with_warning
from trfkit.event.players import find_team
from trfkit.event.team_mates import teams_named
from trfkit.model.errors import InvalidInputError, UsageError
from trfkit.model.result import BLACK, WHITE
from trfkit.model.team import Team, TeamByes
from trfkit.model.tournament import Tournament
from trfkit.pairing.team.line_up import board_count
from trfkit.text import count, listed, words_of

MOST_BOARDS = 40


def with_squads(event: Tournament, names: Sequence[str], boards: int | None) -> Tournament:
    """A new event's players in teams, by the team's name of each. Colours alternate by board."""
    if without := [player.name for player, name in zip(event.players, names) if not words_of(name)]:
        raise InvalidInputError(f"{without[0]} has no team", "Give every entry one.")
    teams = teams_named(dict(zip(event.by_number, names)))
    if len(teams) < 2:
        raise InvalidInputError("a team event needs at least two teams")
    sizes = {len(team.members) for team in teams}
    if boards is None and len(sizes) > 1:
        cause = "the teams differ in size, so the number of boards is not clear"
        raise UsageError(cause, "Give it.", setting="boards")
    boards = boards or min(sizes)
    if not 1 <= boards <= MOST_BOARDS:
        raise UsageError(f"a match has from 1 to {MOST_BOARDS} boards", setting="boards")
    colours = tuple(BLACK if board % 2 else WHITE for board in range(boards))
    event = with_strengths(replace(event, teams=teams, board_colours=colours))
    if short := [team.name for team in teams if len(team.members) < boards]:
        message = f"there are fewer than {count(boards, 'player')} in {listed(short)}"
        return with_warning(event, "short-team", message, "An empty board is forfeited.")
    return event


def with_strengths(event: Tournament) -> Tournament:
    """The event in which each team's strength is the mean rating of its first line-up."""
    boards = board_count(event)

    def strength(team: Team) -> int:
        ratings = [event.rating_of(event.by_number[member]) for member in team.members[:boards]]
        rated = [rating for rating in ratings if rating]
        return (2 * sum(rated) + len(rated)) // (2 * len(rated)) if rated else 0

    return replace(event, teams=tuple(replace(t, strength=strength(t)) for t in event.teams))


def with_drawn_bye(event: Tournament) -> Tournament:
    """The event whose pairing-allocated bye is worth a drawn match (C.04.6 art. 1.4)."""
    scoring = event.scoring
    if scoring.pairing_bye == scoring.win:
        scoring = replace(scoring, pairing_bye=scoring.draw)
    had = event.team_byes.teams if event.team_byes else ()
    byes = TeamByes(event.match_scoring.draw, board_count(event) * scoring.pairing_bye, had)
    return replace(event, scoring=scoring, team_byes=byes)


def with_member(event: Tournament, number: int, name: str, is_new: bool = False) -> Tournament:
    """The event in which a player is the last of a team, or the first of a new one."""
    if not words_of(name):
        raise UsageError("in a team event every player has a team", "Name it.", setting="team")
    if is_new:
        last = max(each.number for each in event.teams)
        teams = (*event.teams, Team(last + 1, _free_name(event, name), (number,)))
    else:
        own = find_team(event, name).number
        teams = tuple(
            replace(team, members=(*team.members, number)) if team.number == own else team
            for team in event.teams
        )
    grown = replace(event, teams=teams)
    return grown if event.rounds_paired else with_strengths(grown)


def without_member(event: Tournament, number: int) -> Tournament:
    """The event in which a player who has not played is in no team and in no line-up."""
    for team in event.teams:
        if team.members == (number,):
            cause = f"that would leave {team.name} without a player"
            if event.rounds_paired:
                raise refusal(event, cause, "Withdraw the team.", "event withdraw:")
            raise refusal(event, cause, "Remove the team.", "event remove: team")
    for line_up in event.line_ups:
        if number in line_up.players:
            cause = f"the player is in a line-up for round {line_up.round}"
            raise refusal(event, cause, "Change that first.", "event lineup:")
    teams = (replace(t, members=tuple(m for m in t.members if m != number)) for t in event.teams)
    return replace(event, teams=tuple(teams))


def with_name(event: Tournament, number: int, name: str) -> Tournament:
    """The event in which a team has this name."""
    new = _free_name(event, name, number)
    teams = (replace(team, name=new) if team.number == number else team for team in event.teams)
    return replace(event, teams=tuple(teams))


def _free_name(event: Tournament, name: str, own: int = 0) -> str:
    """The name as a TRF has room for it, unless a team other than `own` has it."""
    if not words_of(name):
        raise UsageError(f"'{name}' is not a name for a team", "Give one with a letter or a digit.")
    (new,) = teams_named({0: name})
    for team in event.teams:
        if team.number != own and words_of(team.name) == words_of(new.name):
            raise refusal(event, f"there is a team '{team.name}' already")
    return new.name
