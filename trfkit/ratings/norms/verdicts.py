"""Who meets the requirements of which norm, who narrowly does not, and who still can."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import combinations

from trfkit import text
from trfkit.model.dates import began_before
from trfkit.model.finding import Finding
from trfkit.model.player import Player
from trfkit.model.points import HALF, POINT
from trfkit.model.result import PLAYED, RATED
from trfkit.model.tournament import Tournament
from trfkit.ratings.norms.circumstances import TEXT_BEGINS, USUAL_GAMES, Circumstances
from trfkit.ratings.norms.prospects import Need, Prospect, over_all_games
from trfkit.ratings.norms.record import Record, record_of, scoreless_unrated
from trfkit.ratings.norms.requirements import (
    TITLES,
    Shortfall,
    Tally,
    Title,
    federation_of,
    score_needed,
    title_of,
)
from trfkit.ratings.norms.search import Choice, best_choice
from trfkit.ratings.rules import clocks_of, warning

_LONGEST_NORM = 13  # art. 1.7
_NEAR_AVERAGE = 25  # an average this far below the least is a narrow miss
_NEAR_LEVEL = 150  # a candidate is rated, or performs, no further below the title than this
_MOST_UNSETTLED = 6


@dataclass(frozen=True)
class Norm:
    """A player's result, measured against one title. Only FIDE can say that it is a norm.

    `tally` has the games used, or all of them if the requirements are not `met`; it is None
    without a game. `concessions` and `exemption` are articles of B.01. `length` is the number of
    games that it counts as, towards the 27 of a title.
    """

    player: Player
    title: str
    met: bool
    tally: Tally | None
    concessions: tuple[str, ...] = ()
    exemption: str = ""
    shortfalls: tuple[Shortfall, ...] = ()
    prospect: Prospect | None = None
    conditions: tuple[str, ...] = ()
    length: int = 0


@dataclass(frozen=True)
class Norms:
    """The norms that are met, then those within reach, then the narrow misses.

    `conditions` are what every norm needs and a file cannot tell. They change no verdict.
    """

    event: Tournament = field(repr=False)
    circumstances: Circumstances
    norms: tuple[Norm, ...]
    conditions: tuple[str, ...]
    findings: tuple[Finding, ...]


def norms(circumstances: Circumstances, only: Player | None = None) -> Norms:
    """For the titles that each player lacks; for `only` one player, every title and every miss."""
    event, scoreless = circumstances.event, scoreless_unrated(circumstances)
    clocks = clocks_of(event)
    is_standard = not clocks or clocks[0].pace == "standard"
    found, unsexed = [], []
    held = {title_of(player) for player in event.players}
    possible = [title for title in TITLES if is_standard and held.intersection(title.qualifying)]
    for player in [only] if only else event.players if possible else ():
        candidate = _Candidate(player, record_of(player, circumstances), scoreless, circumstances)
        for title in TITLES if only else possible:
            if title_of(player) in title.qualifying and not only:
                continue
            if not title.for_women or _is_woman(player):
                norm = candidate.verdict(title)
                if only or candidate.is_worth_listing(norm, title):
                    found.append(norm)
            elif not player.sex and not player.title and candidate.verdict(title).met:
                unsexed.append(player.number)
    found.sort(key=lambda norm: (not norm.met, norm.prospect is None))
    doubts = tuple(_doubts(circumstances, sorted(set(unsexed))))
    conditions = tuple(circumstances.conditions())
    if not all(scoreless.values()):
        conditions += ("Each unrated player scores against a rated one, to be counted (1.4.2b).",)
    return Norms(event, circumstances, tuple(found), conditions, doubts)


def _is_woman(player: Player) -> bool:
    return player.sex.lower() in ("w", "f") or title_of(player).startswith("W")


@dataclass(frozen=True)
class _Candidate:
    player: Player
    record: Record
    scoreless: Mapping[int, bool]  # as `scoreless_unrated` gives them
    circumstances: Circumstances

    @property
    def exemption(self) -> str:
        return self.circumstances.exemption_for(self.player)

    @property
    def counted(self) -> Record:
        return self.record.without([number for number, final in self.scoreless.items() if final])

    def verdict(self, title: Title) -> Norm:
        games, bars = self.counted.games, self.circumstances.bars
        tally = Tally(title, federation_of(self.player), games) if games else None
        norm = Norm(self.player, title.name, False, tally)
        for exemption in dict.fromkeys(["", self.exemption]):
            if choice := self.certain_choice(self.counted, title, bool(exemption)):
                if bars:
                    return replace(norm, tally=choice.tally, shortfalls=bars)
                return self.met(choice, exemption)
        if self.counted.games_left and not bars and (prospect := self.prospect(title)):
            return replace(norm, prospect=prospect, exemption=self.exemption)
        return replace(norm, shortfalls=(*bars, *self.shortfalls(tally)))

    def certain_choice(self, record: Record, title: Title, exempt: bool) -> Choice | None:
        """A choice of games, if there is one whichever of the unrated stay without a point."""
        met = {game.opponent.number for game in record.games if not game.opponent.rating}
        unsettled = [no for no in met if no in self.scoreless and not self.scores_here(record, no)]
        if len(unsettled) > _MOST_UNSETTLED:
            return None
        choice, own = None, federation_of(self.player)
        for count in range(len(unsettled), -1, -1):
            for numbers in combinations(unsettled, count):
                choice = best_choice(
                    record.without(numbers), title, own, exempt, self.circumstances
                )
                if choice is None:
                    return None
        return choice

    def scores_here(self, record: Record, opponent: int) -> bool:
        """Whether a supposed result gives an unrated opponent points against a rated player."""
        against = (game for game in record.games if game.opponent.number == opponent)
        return bool(self.player.rating) and any(game.score < POINT for game in against)

    def met(self, choice: Choice, exemption: str) -> Norm:
        tally, concessions = choice
        conditions = tuple(self.conditions(choice, exemption))
        games = len(tally.games)
        if self.circumstances.championship != "team":
            games = max(games, USUAL_GAMES)
        spare = (tally.score - (tally.score_needed or 0)) // POINT  # art. 1.4.1d
        return Norm(
            self.player,
            tally.title.name,
            True,
            tally,
            concessions,
            exemption,
            conditions=conditions,
            length=min(games + spare, _LONGEST_NORM),
        )

    def prospect(self, title: Title) -> Prospect | None:
        """The exact result if the next game can settle it; else the score over all games left."""
        record, exempt = self.counted, bool(self.exemption)
        if record.coming:
            needed = None
            for score in POINT, HALF, 0:
                if not self.certain_choice(record.after_next(score), title, exempt):
                    break
                needed = score
            if needed is not None:
                return Prospect(1, (Need(needed),), (record.coming[0].opponent,))
            if record.games_left == 1:
                return None
        return over_all_games(self.player, record, title, exempt, self.circumstances)

    def shortfalls(self, tally: Tally | None) -> Iterator[Shortfall]:
        record, fewest = self.counted, self.circumstances.fewest_games
        if record.games_left:
            left = text.count(record.games_left, "game")
            yield Shortfall("1.4", f"out of reach with the {left} left all counted")
            return
        played = len(record.games)
        if played < min(fewest, USUAL_GAMES - record.free_point):
            yield Shortfall(
                "1.4.1", f"has {text.count(played, 'game')} to count, and needed {fewest}"
            )
        if tally:
            yield from tally.performance_shortfalls()
            yield from tally.mix_shortfalls(bool(self.exemption))

    def is_worth_listing(self, norm: Norm, title: Title) -> bool:
        """Met, within a candidate's reach, or missed by half a point, a game or an opponent."""
        tally = norm.tally
        if norm.met or (norm.shortfalls and norm.shortfalls == self.circumstances.bars):
            return True
        if norm.prospect:
            level = max(self.player.rating, tally.performance if tally else 0)
            return norm.prospect.games == 1 or level >= title.performance - _NEAR_LEVEL
        if tally is None or self.counted.games_left or self.circumstances.bars:
            return False
        games = len(tally.games)
        if games < self.circumstances.fewest_games - 1 or len(norm.shortfalls) > 2:
            return False
        needed = score_needed(title, max(tally.average, title.average), games) or 0
        return tally.average >= title.average - _NEAR_AVERAGE and tally.score >= needed - HALF

    def conditions(self, choice: Choice, exemption: str) -> Iterator[str]:
        """What this norm needs beyond the event's conditions."""
        games = choice.tally.games
        if "1.4.1c" in choice.concessions:
            yield "No other norm of the application has only 8 games (1.4.1c)."
        if "1.4.1f" in choice.concessions and self.circumstances.fixed_pairings:
            yield "FIDE lets wins be ignored in a round robin; one notice of its says otherwise."
        if exemption:
            yield "Another norm of the application has no exemption (1.4.3e)."
        if any(self.player.cell(game.round).result in PLAYED - RATED for game in games):
            yield "The games entered as not rated (W, D, L) were really played (1.4.2c)."
        flagless = [game for game in games if not federation_of(game.opponent)]
        if flagless and not exemption:
            rounds = text.rounds([game.round for game in flagless])
            yield f"The mix holds with the true federations of the opponents in {rounds} (1.4.4)."


def _doubts(circumstances: Circumstances, unsexed: list[int]) -> Iterator[Finding]:
    event = circumstances.event
    if began_before(event, TEXT_BEGINS):
        message = "the event is judged by the title regulations of 2024, though it began earlier"
        yield warning(event, "older-rules", message)
    if unsexed:
        numbers = text.first_few(unsexed)
        message = f"no sex is given for some who would meet a women's norm: {numbers}"
        finding = warning(event, "norm-data", message, "Add it to their lines.")
        yield replace(finding, players=tuple(unsexed))
    if not any(player.title for player in event.players) or circumstances.bars:
        return
    if not all(player.federation for player in event.players):
        message = "players without a federation count for none in the mix of opponents"
        yield warning(event, "norm-data", message, "Add it to their lines.")
    if not event.total_rounds and 0 < circumstances.rounds < circumstances.fewest_games:
        message = f"the number of rounds is not given, and is taken to be {circumstances.rounds}"
        yield warning(event, "rounds-assumed", message, "If more are to come, give it.", "rounds")
