"""Tie-breaks made of the opponents' scores (C.07 art. 8 and 9), with the rules of art. 16."""

from fractions import Fraction

from trfkit.model.points import HALF, POINT, Points, short_points
from trfkit.standings.editions import CAPPED_DUMMY, VIRTUAL_OPPONENT
from trfkit.standings.ledger import Entry, Ledger
from trfkit.standings.terms import Modifiers, Term, Working, added_up, cut, decimal, mean_of


def elements(ledger: Ledger, number: int, modifiers: Modifiers) -> list[Term]:
    """The opponent's score for each round. In a Swiss, an unplayed round has a dummy opponent."""
    edition = modifiers.edition or ledger.edition
    adjusted, scores = ledger.adjusted_by(edition), ledger.scores
    forfeits_count = modifiers.forfeits or ledger.round_robin  # art. 15.2
    terms = []
    for entry in ledger.entries[number]:
        opponent = entry.opponent
        if opponent and (forfeits_count or not entry.forfeited):
            real = scores[opponent]
            note = "" if adjusted[opponent] == real else f"adjusted from {short_points(real)}"
            terms.append(Term(entry.round, opponent, adjusted[opponent], None, note))
        elif ledger.round_robin:
            continue
        elif edition == VIRTUAL_OPPONENT:
            amount = virtual_opponent(ledger, number, entry)
            terms.append(Term(entry.round, opponent, amount, None, "virtual opponent"))
        else:
            amount, note = _dummy(ledger, number, entry, edition)
            terms.append(Term(entry.round, opponent, amount, None, note, entry.voluntary))
    return terms


def virtual_opponent(ledger: Ledger, number: int, entry: Entry) -> Points:
    """Before September 2023: level before the round, the opposite result in it, and then draws."""
    before = sum(earlier.points for earlier in ledger.entries[number][: entry.round - 1])
    return before + (ledger.win - entry.points) + ledger.draw * (ledger.rounds - entry.round)


def _dummy(ledger: Ledger, number: int, entry: Entry, edition: int) -> tuple[Points, str]:
    """Art. 16.4: the dummy has the player's own score, which the 2026 edition caps."""
    own = ledger.scores[number]
    if entry.opponent:
        cap, note = ledger.adjusted[entry.opponent], "dummy, capped at the opponent's score"
    else:
        cap, note = ledger.draw * ledger.rounds, "dummy, capped at a draw in every round"
    return (cap, note) if edition >= CAPPED_DUMMY and cap < own else (own, "dummy with own score")


def buchholz(ledger: Ledger, number: int, modifiers: Modifiers) -> Working:
    """Art. 8.1: the opponents' scores, added up."""
    source = ledger.fore if modifiers.fore else ledger
    terms = cut(elements(source, number, modifiers), modifiers.low_cuts, modifiers.high_cuts)
    return added_up(terms, "" if source is ledger else "The last round's games count as drawn.")


def fore_buchholz(ledger: Ledger, number: int, modifiers: Modifiers) -> Working:
    """Art. 8.3: Buchholz as if the last round's games were all drawn."""
    return buchholz(ledger, number, modifiers._replace(fore=True))


def average_of_opponents_buchholz(ledger: Ledger, number: int, modifiers: Modifiers) -> Working:
    """Art. 8.2, over the games played, and not rounded."""
    terms = [
        Term(game.round, game.opponent, int(POINT * (value or 0)))
        for game in ledger.games(number)
        for value in [ledger.value(buchholz, game.opponent, modifiers)]
    ]
    return Working(mean_of(terms), terms, averaged=True)


def weighted_scores(scores: Ledger, results: Ledger, number: int, modifiers: Modifiers) -> Working:
    """Each opponent's score in one ledger, times the points made against them in another."""
    row = results.entries[number]
    terms = [
        Term(round, opponent, amount, row[round - 1].points, note, voluntary)
        for round, opponent, amount, _, note, voluntary, _ in elements(scores, number, modifiers)
    ]
    return added_up(cut(terms, modifiers.low_cuts))


def sonneborn_berger(ledger: Ledger, number: int, modifiers: Modifiers) -> Working:
    """Art. 9.1."""
    return weighted_scores(ledger, ledger, number, modifiers)


def koya(ledger: Ledger, number: int, modifiers: Modifiers) -> Working:
    """Art. 9.2: the points against those with half the greatest possible score or more."""
    rounds = ledger.most_pairings if ledger.round_robin else ledger.rounds
    twice_limit = ledger.win * rounds + 2 * HALF * modifiers.limit
    terms = [
        Term(entry.round, entry.opponent, entry.points, None, f"opponent has {short_points(score)}")
        for entry in ledger.entries[number]
        if entry.opponent and 2 * (score := ledger.scores[entry.opponent]) >= twice_limit
    ]
    limit = decimal(Fraction(twice_limit, 2 * POINT))
    return added_up(terms, f"Only opponents with a score of {limit} or more count.")
