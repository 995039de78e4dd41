"""A player's rounds as the title regulations see them (B.01 art. 1.4.2)."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace

from trfkit.model.player import Player
from trfkit.model.points import Points
from trfkit.model.result import EMPTY, Result
from trfkit.ratings.norms.circumstances import USUAL_GAMES, Circumstances, is_open
from trfkit.ratings.norms.requirements import Game
from trfkit.ratings.tables import SCORES

_OUTSIDE_FIDE = "NON"


@dataclass(frozen=True)
class Record:
    """`games` were played, and `coming` ones have a known opponent; `unpaired` ones have none yet.

    `free_point` is a forfeit win or the pairing-allocated bye in an event of 9 rounds.
    `last_forfeit` is a forfeit win in the last round, as if it were a game lost.
    """

    games: tuple[Game, ...]
    coming: tuple[Game, ...] = ()
    unpaired: int = 0
    free_point: bool = False
    last_forfeit: Game | None = None

    @property
    def games_left(self) -> int:
        """How many are still to be played or finished."""
        return len(self.coming) + self.unpaired

    def after_next(self, score: Points) -> "Record":
        """As it would be with this result in the next game."""
        games = sorted([*self.games, self.coming[0]._replace(score=score)], key=lambda g: g.round)
        return replace(self, games=tuple(games), coming=self.coming[1:])

    def without(self, opponents: Collection[int]) -> "Record":
        """Without the games played against these starting numbers."""
        kept = tuple(game for game in self.games if game.opponent.number not in opponents)
        return replace(self, games=kept)


def record_of(player: Player, circumstances: Circumstances) -> Record:
    """Only games over the board count, and only against players of FIDE's federations."""
    event, last = circumstances.event, circumstances.rounds
    games, coming, last_forfeit = [], [], None
    for round, cell in enumerate(player.cells, 1):
        opponent = event.by_number.get(cell.opponent)
        if opponent is None or opponent.federation.upper() == _OUTSIDE_FIDE:
            continue
        if cell.result in SCORES:
            games.append(Game(round, opponent, SCORES[cell.result]))
        elif is_open(cell):
            coming.append(Game(round, opponent, 0))
        elif cell.result is Result.FORFEIT_WIN and round == last:
            last_forfeit = Game(round, opponent, 0)
    free = (
        [Result.FORFEIT_WIN]
        if circumstances.round_robin
        else [Result.FORFEIT_WIN, Result.PAIRING_BYE]
    )
    free_point = last == USUAL_GAMES and any(cell.result in free for cell in player.cells)
    rounds_ahead = _rounds_ahead(player, circumstances)
    if circumstances.round_robin and not event.is_team_event:
        unmet = _unmet(player, circumstances)
        coming += [Game(round, opponent, 0) for round, opponent in zip(rounds_ahead, unmet)]
        rounds_ahead = []
    return Record(tuple(games), tuple(coming), len(rounds_ahead), free_point, last_forfeit)


def _rounds_ahead(player: Player, circumstances: Circumstances) -> list[int]:
    event = circumstances.event
    byes = () if event.is_team_event else event.requested_byes
    away = {bye.round for bye in byes if bye.number == player.number}
    rounds = range(event.rounds_paired + 1, circumstances.rounds + 1)
    return [r for r in rounds if r not in away and player.cell(r) == EMPTY]


def _unmet(player: Player, circumstances: Circumstances) -> list[Player]:
    """The rest of a round robin's opponents, in no particular order."""
    others = [each for each in circumstances.event.players if each is not player]
    cycles = max(circumstances.rounds // max(len(others), 1), 1)
    met = Counter(cell.opponent for cell in player.cells)
    return [other for other in others for _ in range(cycles - met[other.number])]


def scoreless_unrated(circumstances: Circumstances) -> dict[int, bool]:
    """Art. 1.4.2b: in a round robin, the unrated who have scored nothing against rated players.

    True for those who have no game left in which to change that.
    """
    event, found = circumstances.event, {}
    for player in event.players if circumstances.round_robin else ():
        if not player.rating:
            record = record_of(player, circumstances)
            if not any(game.score for game in record.games if game.opponent.rating):
                chances = record.unpaired or any(game.opponent.rating for game in record.coming)
                found[player.number] = not chances
    return found
