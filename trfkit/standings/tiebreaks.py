"""The table of tie-breaks, which parsing, ranking and explanations all read."""

from dataclasses import dataclass

from trfkit.standings import opponents, own_results, ratings, teams, us_chess
from trfkit.standings.direct_encounter import direct_encounter
from trfkit.standings.ledger import Measure
from trfkit.standings.teams import Split


@dataclass(frozen=True)
class Tiebreak:
    """A `measure` gives each entrant a value; a `split` orders a tied group as a whole.

    `modifiers` holds the letters that may follow the name. A tie-break with neither function is
    an organiser's own, which cannot be computed.
    """

    name: str
    article: str
    title: str
    measure: Measure | None = None
    modifiers: str = ""
    split: Split | None = None
    lower_first: bool = False

    def __reduce__(self) -> tuple[object, ...]:
        """A row of the table is pickled by its name, and so comes back as the same object."""
        if TIEBREAKS.get(self.name.upper()) is self:
            return _named, (self.name,)
        return Tiebreak, (self.name, self.article, self.title)

    @property
    def source(self) -> str:
        """Where it is defined, as a sentence cites it."""
        if not self.article:
            return ""
        return f"US Chess rule {self.article}" if self in US_CHESS else f"C.07 art. {self.article}"


POINTS = Tiebreak("PTS", "", "points", own_results.score)

# fmt: off
BUCHHOLZ_FAMILY = (
    Tiebreak("BH", "8.1", "Buchholz", opponents.buchholz, "CMPF"),
    Tiebreak("AOB", "8.2", "average of opponents' Buchholz",
             opponents.average_of_opponents_buchholz, "F"),
    Tiebreak("FB", "8.3", "Fore Buchholz", opponents.fore_buchholz, "CMP"),
)
RATING_FAMILY = (
    Tiebreak("ARO", "10.1", "average rating of opponents",
             ratings.average_rating_of_opponents, "CMU"),
    Tiebreak("TPR", "10.2", "tournament performance rating", ratings.tournament_performance, "U"),
    Tiebreak("PTP", "10.3", "perfect tournament performance",
             ratings.perfect_tournament_performance, "U"),
    Tiebreak("APRO", "10.4", "average performance rating of opponents",
             ratings.average_performance, "U"),
    Tiebreak("APPO", "10.5", "average perfect performance of opponents",
             ratings.average_perfect_performance, "U"),
    Tiebreak("RTNG", "10.6", "rating", ratings.own_rating, "RU"),
)
INDIVIDUAL = (
    POINTS,
    Tiebreak("DE", "6", "direct encounter", None, "P", direct_encounter),
    Tiebreak("WIN", "7.1", "number of wins", own_results.wins),
    Tiebreak("WON", "7.2", "games won", own_results.games_won),
    Tiebreak("BPG", "7.3", "games played with Black", own_results.games_with_black),
    Tiebreak("BWG", "7.4", "games won with Black", own_results.wins_with_black),
    Tiebreak("PS", "7.5", "progressive scores", own_results.progressive_scores, "C"),
    Tiebreak("REP", "7.6", "rounds elected to play", own_results.rounds_elected_to_play),
    Tiebreak("STD", "7.7", "standard points", own_results.standard_points),
    Tiebreak("TPN", "7.8", "tournament pairing number", own_results.pairing_number, "R",
             lower_first=True),
    *BUCHHOLZ_FAMILY,
    Tiebreak("SB", "9.1", "Sonneborn-Berger", opponents.sonneborn_berger, "CP"),
    Tiebreak("KS", "9.2", "Koya system", opponents.koya, "L"),
    *RATING_FAMILY,
)

_BC, _TBR, _BBE = teams.by_board_count, teams.top_board_results, teams.bottom_board_elimination
_ESB, _EDE = teams.extended_sonneborn_berger, teams.extended_direct_encounter
TEAM = (
    Tiebreak("BC", "12.1", "board count", teams.board_count, "", _BC, lower_first=True),
    Tiebreak("TBR", "12.2", "top board results", None, "", _TBR),
    Tiebreak("BBE", "12.3", "bottom board elimination", None, "", _BBE),
    Tiebreak("MPvGP", "13.1", "the secondary score", teams.secondary_score),
    Tiebreak("EMMSB", "13.2", "extended Sonneborn-Berger, MP x MP", _ESB("MP", "MP"), "CP"),
    Tiebreak("EMGSB", "13.2", "extended Sonneborn-Berger, MP x GP", _ESB("MP", "GP"), "CP"),
    Tiebreak("EGMSB", "13.2", "extended Sonneborn-Berger, GP x MP", _ESB("GP", "MP"), "CP"),
    Tiebreak("EGGSB", "13.2", "extended Sonneborn-Berger, GP x GP", _ESB("GP", "GP"), "CP"),
    Tiebreak("EDE", "13.3", "extended direct encounter", None, "P", _EDE()),
    Tiebreak("EDEBT", "13.3.2", "EDE, then BC and TBR", None, "P", _EDE(_BC, _TBR)),
    Tiebreak("EDEBB", "13.3.2", "EDE, then BC and BBE", None, "P", _EDE(_BC, _BBE)),
    Tiebreak("EDET", "13.3.2", "EDE, then TBR", None, "P", _EDE(_TBR)),
    Tiebreak("EDEB", "13.3.2", "EDE, then BBE", None, "P", _EDE(_BBE)),
    Tiebreak("SSSC", "13.4", "scores and schedule strength combination",
             teams.scores_and_schedule_strength, "FPK"),
)
# fmt: on

US_SONNEBORN_BERGER = Tiebreak(
    "USSB", "34E", "US Chess Sonneborn-Berger", us_chess.sonneborn_berger, "C"
)
US_CHESS = (
    Tiebreak("MMED", "34E1", "Modified Median", us_chess.modified_median),
    Tiebreak("SOLK", "34E2", "Solkoff", us_chess.solkoff),
    Tiebreak("CUM", "34E3", "Cumulative", us_chess.cumulative),
    Tiebreak("KASH", "34E7", "Kashdan", us_chess.kashdan),
    Tiebreak("OCUM", "34E9", "Cumulative of Opposition", us_chess.cumulative_of_opposition),
    US_SONNEBORN_BERGER,
)

TIEBREAKS = {tiebreak.name.upper(): tiebreak for tiebreak in (*INDIVIDUAL, *TEAM, *US_CHESS)}


def _named(name: str) -> Tiebreak:
    return TIEBREAKS[name.upper()]
