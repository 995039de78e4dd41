"""The tie-breaks of US Chess (Official Rules of Chess, rule 34E)."""

from trfkit.model.points import POINT, short_points
from trfkit.model.result import LOSSES, WINS
from trfkit.standings.ledger import Ledger
from trfkit.standings.own_results import running_scores
from trfkit.standings.terms import Modifiers, Term, Working, added_up, cut

_DOUBLE_CUT_FROM = 9  # rounds


def _opponents_scores(ledger: Ledger, number: int) -> list[Term]:
    """Rule 34E1: an opponent's unplayed round is a draw, and one's own an opponent with 0."""
    terms = []
    for entry in ledger.entries[number]:
        if entry.played or entry.pending or (ledger.round_robin and entry.opponent):
            amount = ledger.unplayed_as_draws[entry.opponent]
            real = ledger.scores[entry.opponent]
            note = "" if amount == real else f"adjusted from {short_points(real)}"
            terms.append(Term(entry.round, entry.opponent, amount, note=note))
        else:
            terms.append(Term(entry.round, entry.opponent, 0, note="unplayed"))
    return terms


def modified_median(ledger: Ledger, number: int, modifiers: Modifiers) -> Working:
    """Rule 34E1: a plus score drops the lowest opponent, a minus the highest, an even both."""
    cuts = 2 if ledger.rounds >= _DOUBLE_CUT_FROM else 1
    above_half = 2 * ledger.scores[number] - ledger.win * ledger.rounds
    terms = _opponents_scores(ledger, number)
    if above_half > 0:
        return added_up(cut(terms, low=cuts), "The player has a plus score.")
    if above_half < 0:
        return added_up(cut(terms, low=0, high=cuts), "The player has a minus score.")
    return added_up(cut(terms, low=cuts, high=cuts), "The player has an even score.")


def solkoff(ledger: Ledger, number: int, modifiers: Modifiers) -> Working:
    """Rule 34E2."""
    return added_up(_opponents_scores(ledger, number))


def cumulative(ledger: Ledger, number: int, modifiers: Modifiers) -> Working:
    """Rule 34E3: the running scores, less the points that came without a game."""
    unearned = [
        Term(entry.round, entry.opponent, -entry.points, note="points without a game")
        for entry in ledger.entries[number]
        if entry.points and not entry.played
    ]
    return added_up(running_scores(ledger, number) + unearned)


def sonneborn_berger(ledger: Ledger, number: int, modifiers: Modifiers) -> Working:
    """Rule 34E: each opponent's score times the points made against them, with no dummy."""
    row = ledger.entries[number]
    terms = [t._replace(weight=row[t.round - 1].points) for t in _opponents_scores(ledger, number)]
    return added_up(cut(terms, modifiers.low_cuts))


def kashdan(ledger: Ledger, number: int, modifiers: Modifiers) -> Working:
    """Rule 34E7: 4 for a game won, 2 for a draw, 1 for a loss."""
    terms = [
        Term(game.round, game.opponent, POINT * worth)
        for game in ledger.games(number)
        for worth in [4 if game.result in WINS else 1 if game.result in LOSSES else 2]
    ]
    return added_up(terms)


def cumulative_of_opposition(ledger: Ledger, number: int, modifiers: Modifiers) -> Working:
    """Rule 34E9. An unplayed round adds nothing."""
    terms = [
        Term(game.round, game.opponent, int(POINT * (value or 0)))
        for game in ledger.games(number)
        for value in [ledger.value(cumulative, game.opponent, modifiers)]
    ]
    return added_up(terms)
