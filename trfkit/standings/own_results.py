"""Tie-breaks that look at an entrant's own results only (C.07 art. 7)."""

from collections.abc import Callable
from fractions import Fraction

from trfkit.model.points import HALF, POINT
from trfkit.model.result import BLACK, WINS
from trfkit.standings.ledger import Entry, Ledger
from trfkit.standings.terms import Modifiers, Term, Working, added_up


def score(ledger: Ledger, number: int, modifiers: Modifiers) -> Working:
    """The points of all rounds, with any bonus or penalty."""
    terms = [Term(entry.round, entry.opponent, entry.points) for entry in ledger.entries[number]]
    if bonus := ledger.event.bonus(number, ledger.rounds):
        terms.append(Term(0, 0, bonus, note="bonuses and penalties"))
    return added_up(terms)


def _count(ledger: Ledger, number: int, counts: Callable[[Entry], bool]) -> Working:
    row = ledger.entries[number]
    return added_up([Term(e.round, e.opponent, POINT if counts(e) else 0) for e in row])


def wins(ledger: Ledger, number: int, modifiers: Modifiers) -> Working:
    """Art. 7.1: rounds worth a win, played or not."""
    if ledger.teams:  # a match is won with fewer game points than it offers
        ledger = ledger.on("MP")
    return _count(ledger, number, lambda entry: entry.result in WINS or entry.points == ledger.win)


def games_won(ledger: Ledger, number: int, modifiers: Modifiers) -> Working:
    """Art. 7.2."""
    return _count(ledger, number, lambda entry: entry.result in WINS)


def games_with_black(ledger: Ledger, number: int, modifiers: Modifiers) -> Working:
    """Art. 7.3."""
    return _count(ledger, number, lambda entry: entry.played and entry.colour is BLACK)


def wins_with_black(ledger: Ledger, number: int, modifiers: Modifiers) -> Working:
    """Art. 7.4."""
    return _count(ledger, number, lambda entry: entry.result in WINS and entry.colour is BLACK)


def running_scores(ledger: Ledger, number: int) -> list[Term]:
    """The score after each round."""
    terms, total = [], 0
    for entry in ledger.entries[number]:
        total += entry.points
        bonus = ledger.event.bonus(number, entry.round) if ledger.event.adjustments else 0
        terms.append(Term(entry.round, entry.opponent, total + bonus))
    return terms


def progressive_scores(ledger: Ledger, number: int, modifiers: Modifiers) -> Working:
    """Art. 7.5. A cut takes the first rounds (art. 14.1)."""
    terms = running_scores(ledger, number)
    first = modifiers.low_cuts
    return added_up([term._replace(cut=True) for term in terms[:first]] + terms[first:])


def rounds_elected_to_play(ledger: Ledger, number: int, modifiers: Modifiers) -> Working:
    """Art. 7.6: all rounds but the voluntary unplayed ones."""
    return _count(ledger, number, lambda entry: not entry.voluntary)


def standard_points(ledger: Ledger, number: int, modifiers: Modifiers) -> Working:
    """Art. 7.7: 1 for more points than the opponent, a half for as many.

    Without a game, the points are compared with those of a draw.
    """
    terms = []
    for entry in ledger.entries[number]:
        rival = ledger.entries[entry.opponent][entry.round - 1].points if entry.opponent else 0
        par = rival if entry.played else ledger.draw
        if entry.points > par or (entry.forfeited and entry.points > rival):
            worth = POINT
        else:
            worth = HALF if entry.points == par and not entry.pending else 0
        terms.append(Term(entry.round, entry.opponent, worth))
    return added_up(terms)


def pairing_number(ledger: Ledger, number: int, modifiers: Modifiers) -> Working:
    """Art. 7.8."""
    return Working(Fraction(number))
