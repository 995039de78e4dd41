"""Changes that may have been made to the record after a round was paired."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from trfkit.checker.hypothesis import Case, Hypothesis, Span
from trfkit.explain.recorded import opponents, prescribed_boards, recorded_round
from trfkit.explain.words import called
from trfkit.model.player import Player
from trfkit.model.points import Points
from trfkit.model.result import BLACK, FORFEITS, WHITE, Board, Cell, Result
from trfkit.model.tournament import Correction, Tournament

# In a small field, some other result fits a mistake by chance.
_SMALL_FIELD = 16
_PRICE = 9
_PRICE_IN_SMALL_FIELD = 15
_PRICE_OF_A_LONG_SHOT = 20

_MOST_RESULTS = 16
_MOST_ABSENT = 6  # in one round
_GAMES = {
    (Result.WIN, Result.LOSS): "1-0",
    (Result.DRAW, Result.DRAW): "a draw",
    (Result.LOSS, Result.WIN): "0-1",
}
_FORFEITS = {
    (Result.FORFEIT_WIN, Result.FORFEIT_LOSS): "+/-",
    (Result.FORFEIT_LOSS, Result.FORFEIT_WIN): "-/+",
    (Result.FORFEIT_LOSS, Result.FORFEIT_LOSS): "-/-",
}
_WINS_WITHOUT_OPPONENT = (Result.FORFEIT_WIN, Result.FULL_BYE)


class _OldResult(NamedTuple):
    round: int
    white: Player
    black: Player
    results: tuple[Result, Result]
    words: str

    def recorded_in(self, event: Tournament, rounds: range) -> Tournament:
        """The event with the note that these rounds were paired on this result."""
        sides = zip((self.white, self.black), self.results)
        fixes = (Correction(self.round, side.number, was, rounds[-1]) for side, was in sides)
        return replace(event, corrections=(*event.corrections, *fixes))


class _Evidence(NamedTuple):
    """A true old result brings its players' scores nearer to their later opponents', for as long as
    it stood. And in the very next round, both players sit at boards that differ."""

    narrowing: Points
    at_differing_boards: int


def corrected_result(case: Case) -> Iterator[Hypothesis]:
    """One game with another result, for the next round or for several."""
    if not case.pairs_players or case.system.round_robin:
        return
    scores = {round: case.setup(round).event.points(round - 1) for round in case.hopeful}
    candidates = [(_evidence(case, scores, old), old) for old in _other_results(case)]
    candidates.sort(key=lambda candidate: candidate[0], reverse=True)
    for evidence, old in candidates[:_MOST_RESULTS]:
        shows_at_once = evidence.narrowing > 0 and evidence.at_differing_boards == 2
        yield _paired_on(case, old, _price(case) if shows_at_once else _PRICE_OF_A_LONG_SHOT)


def taken_out(case: Case) -> Iterator[Hypothesis]:
    """A player who was paired and then struck from the round.

    The opponent then got the bye, or met the player who had it, or was given the point.
    """
    if not case.pairs_players or case.system.round_robin:
        return
    for round in case.hopeful:
        players = case.event.players
        absent = [player for player in players if not player.cell(round).paired]
        winners = [p for p in absent if p.cell(round).result in _WINS_WITHOUT_OPPONENT]
        expected = [p for p in absent if round == 1 or p.cell(round - 1).paired]
        for player in [each for each in expected if each not in winners][:_MOST_ABSENT]:
            for also in (), *([winner.number] for winner in winners[:_MOST_ABSENT]):
                yield from _if_present(case, round, player.number, *also)


def _if_present(case: Case, round: int, number: int, *also: int) -> Iterator[Hypothesis]:
    _, system, view = case.setup(round)
    position, recorded = recorded_round(view, round)
    position.present |= position.mask([number, *also])
    case.replays.budget.spend(case.replays.entrants)
    due = prescribed_boards(position, system) or []
    meets, met = opponents(due), opponents(recorded)
    other = meets.get(number)
    if not other or (also and other not in also):
        return
    waiting = next((board.white for board in due if not board.black), 0)
    if not also and met[other] != waiting:
        return
    cells = {waiting: Cell(0, None, Result.PAIRING_BYE)} if waiting and not also else {}
    white, black = (number, other) if Board(number, other) in due else (other, number)
    cells |= {white: Cell(black, WHITE, Result.BLANK), black: Cell(white, BLACK, Result.BLANK)}
    name = {each: called(each, view.by_number[each].name) for each in cells}
    then = f"met {name[waiting]}, who had the bye" if waiting in cells else "had no game"
    yield Hypothesis(
        "taken-out",
        f"{name[number]} may have been paired with {name[other]} and then taken out, "
        f"so that {name[other]} {then}",
        "Ask the arbiter.",
        _price(case),
        lambda event: event.with_cells(round, cells),
        rounds=range(round, round + 1),
        round=round,
        players=(number, other),
    )


def _price(case: Case) -> int:
    return _PRICE_IN_SMALL_FIELD if case.replays.entrants < _SMALL_FIELD else _PRICE


def _paired_on(case: Case, old: _OldResult, price: int) -> Hypothesis:
    later = case.replays.rounds[old.round :]
    game = " - ".join(called(player.number, player.name) for player in (old.white, old.black))
    return Hypothesis(
        "corrected-result",
        f"the result of {game} in round {old.round} may have been corrected later, "
        f"and stood as {old.words}",
        "Ask the arbiter.",
        price,
        lambda event: old.recorded_in(event, later),
        rounds=later,
        span=Span.UNTIL,
        record=old.recorded_in,
        round=old.round,
        players=(old.white.number, old.black.number),
    )


def _other_results(case: Case) -> Iterator[_OldResult]:
    """For each game of a player who sits at a differing board in one of the next three rounds."""
    event = case.event
    for round in reversed(case.replays.rounds):
        soon = [case.departures[later] for later in case.hopeful if round < later <= round + 3]
        suspects = {side for each in soon for board in each.recorded for side in board}
        for white in event.players if suspects else ():
            opponent, colour, result, _, _ = white.cell(round)
            if not opponent or colour is BLACK or (not colour and opponent < white.number):
                continue
            if white.number in suspects or opponent in suspects:
                black = event.by_number[opponent]
                possible = (_GAMES if colour else {}) | (_FORFEITS if result in FORFEITS else {})
                for results, words in possible.items():
                    if results != (result, black.cell(round).result):
                        yield _OldResult(round, white, black, results, words)


def _evidence(case: Case, scores: dict[int, dict[int, Points]], old: _OldResult) -> _Evidence:
    worth = case.event.scoring.points
    shifts = [
        (side, worth(side.cell(old.round)._replace(result=was)) - worth(side.cell(old.round)))
        for side, was in zip((old.white, old.black), old.results)
    ]
    by_round = []
    for round in (round for round in scores if round > old.round):
        narrowing = 0
        for side, shift in shifts:
            if opponent := side.cell(round).opponent:
                gap = scores[round][side.number] - scores[round][opponent]
                narrowing += abs(gap) - abs(gap + shift)
        by_round.append(narrowing)
    following = case.departures.get(old.round + 1)
    boards = following.recorded if following else ()
    seated = sum(side.number in board for side, _ in shifts for board in boards)
    return _Evidence(max(accumulate(by_round)), seated)
