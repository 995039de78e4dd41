"""Team round robins by the Berger tables. A team's colour is that of its first board."""

from trfkit.model.tournament import Tournament
from trfkit.pairing.round_robin.system import Berger
from trfkit.pairing.team.matches import team_view


class TeamBerger(Berger):
    """The Berger tables, with the teams seated in order of number."""

    name = "team-berger"
    words = "Berger team round robin"
    teams = True

    def entrants(self, tournament: Tournament) -> Tournament:
        return team_view(tournament, self.primary) if tournament.teams else tournament


TEAM_BERGER = TeamBerger()
