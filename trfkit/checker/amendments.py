"""Changes that may have been made to the record after rounds were paired.

Either kind can be made to fit almost any one round, so neither is tried for fewer than two.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, permutations
from typing import NamedTuple

from trfkit.checker.hypotheses import Case, Hypothesis, Kind
from trfkit.explain.words import called
from trfkit.model.player import Player
from trfkit.model.points import Points
from trfkit.model.result import BLACK, EMPTY, FORFEITS, Cell, Result
from trfkit.model.tournament import Correction, Tournament
from trfkit.pairing.seeding import seeding_key
from trfkit.text import rounds

FEWEST_ROUNDS = 2
_MOST_SUSPECTS = 12
_LEVEL_ROUNDS = 3  # a changed score can leave so many rounds paired as before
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
_RENUMBER = "Ask the arbiter for the list as it stood."


class _OldResult(NamedTuple):
    round: int
    white: Player
    black: Player
    results: tuple[Result, Result]
    words: str


def reseeded(case: Case) -> Iterator[Hypothesis]:
    """The whole list in another order: by rating, or with the late entries at its end."""
    if not _may_be_amended(case):
        return
    players, last = case.event.players, case.event.rounds_paired
    orders = (
        ("by rating", sorted(players, key=lambda p: -p.rating)),
        ("by rating", sorted(players, key=lambda p: seeding_key(p.rating, p.title, p.name))),
        ("of entry, with the late entries last", sorted(players, key=_round_of_entry)),
    )
    tried = [list(players)]
    for how, order in orders:
        if order not in tried:
            tried.append(order)
            hypothesis = _renumbered(case, order, f"with the players in order {how}")
            yield hypothesis
            yield hypothesis._replace(rounds=range(case.differing[0], last + 1))


def corrected_result(case: Case) -> Iterator[Hypothesis]:
    """One game with another result, used for the rounds up to the last that differs."""
    if not _may_be_amended(case):
        return
    event, last = case.event, case.differing[-1]
    for old in _likeliest_first(case, list(_other_results(case))):
        pair = old.white.number, old.black.number
        fixes = (Correction(old.round, no, was, last) for no, was in zip(pair, old.results))
        game = " - ".join(called(player.number, player.name) for player in (old.white, old.black))
        paired_on_it = range(old.round + 1, last + 1)
        yield Hypothesis(
            "corrected-result",
            f"the result of {game} in round {old.round} may have been corrected later, "
            f"and stood as {old.words} for the pairing of {rounds(paired_on_it)}",
            "Ask the arbiter.",
            replace(event, corrections=(*event.corrections, *fixes)),
            rounds=paired_on_it,
            round=old.round,
            players=pair,
        )


def one_number_changed(case: Case) -> Iterator[Hypothesis]:
    """Two players who changed places, or one who moved, among those who are paired differently."""
    if not _may_be_amended(case):
        return
    players = case.event.players
    places = [place for place, player in enumerate(players) if player.number in case.suspects]
    if len(places) > _MOST_SUSPECTS:  # a move shifts everyone between, so look at both ends
        places = places[: _MOST_SUSPECTS // 2] + places[-_MOST_SUSPECTS // 2 :]
    for a, b in combinations(places, 2):
        order = list(players)
        order[a], order[b] = order[b], order[a]
        both = " and ".join(called(order[at].number, order[at].name) for at in (b, a))
        yield _renumbered(case, order, f"with {both} in each other's places", order[b], order[a])
    for old, new in permutations(places, 2):
        if abs(old - new) > 1:
            order = list(players)
            order.insert(new, moved := order.pop(old))
            how = f"with {called(moved.number, moved.name)} in place {new + 1} of the list"
            yield _renumbered(case, order, how, moved)


AMENDMENTS: tuple[Kind, ...] = (reseeded, corrected_result, one_number_changed)


def _may_be_amended(case: Case) -> bool:
    return len(case.differing) >= FEWEST_ROUNDS and not case.system.teams


def _round_of_entry(player: Player) -> int:
    absent = (EMPTY, Cell(0, None, Result.ZERO_BYE))
    return next((at for at, cell in enumerate(player.cells) if cell not in absent), 1 << 30)


def _renumbered(case: Case, order: Sequence[Player], how: str, *moved: Player) -> Hypothesis:
    return Hypothesis(
        "renumbering",
        f"starting numbers may have been reassigned, and {rounds(case.differing)} paired {how}",
        _RENUMBER,
        replace(case.event, players=tuple(order), pair_by_position=True),
        rounds=range(1, case.differing[-1] + 1),
        players=tuple(player.number for player in moved),
    )


def _other_results(case: Case) -> Iterator[_OldResult]:
    event, first = case.event, case.differing[0]
    if case.system.round_robin:
        return
    for round in range(first - 1, max(0, first - 1 - _LEVEL_ROUNDS), -1):
        for white in event.players:
            opponent, colour, result, _, _ = white.cell(round)
            if not opponent or colour is BLACK or (not colour and opponent < white.number):
                continue
            black = event.by_number[opponent]
            possible = (_GAMES if colour else {}) | (_FORFEITS if result in FORFEITS else {})
            for results, words in possible.items():
                if results != (result, black.cell(round).result):
                    yield _OldResult(round, white, black, results, words)


def _likeliest_first(case: Case, candidates: list[_OldResult]) -> list[_OldResult]:
    """The true old result brings its players' scores nearer to their next opponents'."""
    event = case.event
    before = {round: event.points(round - 1) for round in case.differing[:_LEVEL_ROUNDS]}

    def widening(old: _OldResult) -> tuple[Points, int]:
        sides = zip((old.white, old.black), old.results)
        gaps = sum(_gap_change(event, before, old.round, *side) for side in sides)
        return gaps, -sum(player.number in case.suspects for player in (old.white, old.black))

    return sorted(candidates, key=widening)


def _gap_change(
    event: Tournament, before: dict[int, dict[int, Points]], round: int, player: Player, was: Result
) -> Points:
    cell = player.cell(round)
    shift = event.scoring.points(cell._replace(result=was)) - event.scoring.points(cell)
    gaps = (
        scores[player.number] - scores[player.cell(later).opponent]
        for later, scores in before.items()
        if player.cell(later).opponent
    )
    return sum(abs(gap + shift) - abs(gap) for gap in gaps)
