"""The Dubov, Burstein, team and Double-Swiss rules read literally, by trying every possibility.

Nothing here uses trfkit's cards, matchings or colour rules: a history is plain lists of cells.
"""

import random
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations

import pytest

from tests.pairing.helpers import all_pairings, pair_or_none
from trfkit.model.acceleration import Acceleration
from trfkit.model.result import BLACK, WHITE, Cell, Result
from trfkit.model.tournament import Forbidden
from trfkit.pairing.position import Card, Position

OTHER = {"w": "b", "b": "w"}
WORTH = {"1": 100, "=": 50, "0": 0, "+": 100, "-": 0, "U": 100, "F": 100, "H": 50, "Z": 0}


def articles(text, *handles):
    """The mark of a test that holds these articles of one text."""
    return pytest.mark.article(*(f"{text} {handle}" for handle in " ".join(handles).split()))


@dataclass
class History:
    rounds: int
    ratings: dict
    cells: dict
    initial: str
    forbidden: tuple
    accelerated: int  # the first so many have a virtual point in rounds 1 and 2
    present: tuple = ()

    @property
    def round(self):
        return len(self.cells[1]) + 1

    def points(self, p, round=None):
        cells = self.cells[p][: (round or self.round) - 1]
        return sum(WORTH[c.result] if c.points is None else c.points for c in cells)

    def score(self, p, round=None):
        return self.points(p, round) + 100 * (p <= self.accelerated and (round or self.round) <= 2)

    def games(self, p):
        return [(r, c) for r, c in enumerate(self.cells[p], 1) if c.result in "1=0"]

    def colours(self, p):
        return "".join(c.colour for _, c in self.games(p))

    def difference(self, p):
        return self.colours(p).count("w") - self.colours(p).count("b")

    def gaps(self, p):
        return {r: self.score(c.opponent, r) - self.score(p, r) for r, c in self.games(p)}

    def position(self):
        position = Position(
            [Card(p, f"P{p}", rating) for p, rating in self.ratings.items()],
            total_rounds=self.rounds,
            initial_colour=WHITE if self.initial == "w" else BLACK,
            forbidden=[Forbidden(self.forbidden)],
            accelerations=[Acceleration(100, 1, 2, 1, self.accelerated)],
        )
        for column in zip(*self.cells.values()):
            position.advance(column)
        position.present = position.mask(self.present)
        return position


def histories(seed, system, sizes=(4, 11)):
    """An event, before each of its rounds.

    The system under test plays it on, or else chance does: that piles up the floats and the
    uneven colours on which the last criteria turn.
    """
    rng = random.Random(seed)
    players = range(1, rng.randint(*sizes) + 1)
    history = History(
        rounds=rng.randint(3, min(len(players), 9)),
        ratings={p: 2400 - 37 * p - rng.randrange(30) for p in players},
        cells={p: [] for p in players},
        initial=rng.choice("wb"),
        forbidden=tuple(rng.sample(players, rng.choice([0, 0, 2, 3]))),
        accelerated=rng.choice([0, 0, len(players) // 2]),
    )
    draws, absences = rng.choice([0.1, 0.4, 0.8]), rng.choice([0, 0.05, 0.2])
    by_chance = rng.random() < 0.6
    for _ in range(history.rounds):
        history.present = tuple(p for p in players if rng.random() >= absences)
        yield history
        drawn = [*rng.sample(history.present, len(history.present)), 0]
        boards = (
            zip(drawn[::2], drawn[1::2]) if by_chance else pair_or_none(system, history.position())
        )
        if boards is None:
            return
        column = {p: Cell(0, None, Result(rng.choice("ZZZHHF"))) for p in players}
        for white, black in boards:
            results = "==" if rng.random() < draws else rng.choice(5 * ["10", "01"] + ["+-"])
            column[white] = Cell(black, WHITE, Result(results[0]), None, rng.randrange(3))
            column[black] = Cell(white, BLACK, Result(results[1]), None, rng.randrange(3))
            if not black:
                column[white] = Cell(0, None, Result.PAIRING_BYE)
        for p in players:
            history.cells[p].append(column[p])


class Reading:
    def __init__(self, history):
        self.h = history
        self.score = cache(history.score)
        self.compatible = cache(self.compatible)
        self.pairable = cache(self.pairable)
        self.preference = cache(self.preference)

    def preference(self, p):
        colours, difference = self.h.colours(p), self.h.difference(p)
        if not colours:
            return None, 0
        if abs(difference) > 1:
            return "w" if difference < 0 else "b", 3
        if colours[-2:] in ("ww", "bb"):
            return OTHER[colours[-1]], 3
        return ("w" if difference < 0 else "b", 2) if difference else (OTHER[colours[-1]], 1)

    def have_met(self, a, b):
        return {a, b} <= set(self.h.forbidden) or any(c.opponent == b for _, c in self.h.games(a))

    def compatible(self, a, b):
        absolute = self.preference(a) == self.preference(b) and self.preference(a)[1] == 3
        return not absolute and not self.have_met(a, b)

    def pairings(self, players):
        return all_pairings(sorted(players), self.compatible)

    def pairable(self, players):
        return next(self.pairings(players), None) is not None

    def clashes(self, pairs):
        wishes = [(self.preference(a)[0], self.preference(b)[0]) for a, b in pairs]
        return sum(one is not None and one == other for one, other in wishes)

    def last_bye_key(self, p):
        return -p

    def boards(self):
        """The round as a set of (white, black), or None if it cannot be paired."""
        left, boards = frozenset(self.h.present), set()
        if len(left) % 2:
            allowed = [
                p
                for p in left
                if not any(c.result in "U+F" for c in self.h.cells[p]) and self.pairable(left - {p})
            ]
            if not allowed:
                return None
            bye = min(
                allowed, key=lambda p: (self.score(p), -len(self.h.games(p)), self.last_bye_key(p))
            )
            left, boards = left - {bye}, {(bye, 0)}
        if not self.pairable(left):
            return None
        for pair in self.pairs(left):
            a, b = sorted(pair, key=self.rank)
            boards.add((a, b) if self.colour(a, b) == "w" else (b, a))
        return boards

    def rank(self, p):
        return -self.score(p), p

    def alternation(self, a, b):
        walked = zip(self.h.colours(a)[::-1], self.h.colours(b)[::-1])
        return next((theirs for own, theirs in walked if own != theirs), None)

    def colour(self, a, b):
        (wish, strength), (their_wish, their_strength) = self.preference(a), self.preference(b)
        if not self.h.colours(a) and not self.h.colours(b):
            arrived = [
                p
                for p, cells in self.h.cells.items()
                if p in self.h.present or any(c.opponent or c.result == "U" for c in cells)
            ]
            return OTHER[self.h.initial] if arrived.index(a) % 2 else self.h.initial
        if wish != their_wish:
            return wish or OTHER[their_wish]
        if strength != their_strength:
            return wish if strength > their_strength else OTHER[wish]
        return self.alternation(a, b) or wish


class Upfloating(Reading):
    def allowed_sets(self, residents, lower, size):
        return [
            chosen
            for chosen in map(frozenset, combinations(lower, size))
            if self.pairable(residents | chosen) and self.pairable(lower - chosen)
        ]

    def pairs(self, left):
        while left:
            top = max(map(self.score, left))
            residents = frozenset(p for p in left if self.score(p) == top)
            lower = left - residents
            sets = next(filter(None, (self.allowed_sets(residents, lower, n) for n in range(99))))
            chosen = min(
                sets,
                key=lambda chosen: (
                    [-score for score in sorted(map(self.score, chosen))],
                    self.set_key(residents, chosen, lower),
                    sorted((-self.score(p), p) for p in chosen),
                ),
            )
            yield from self.bracket(residents, chosen)
            left = lower - chosen


class Dubov(Upfloating):
    def preference(self, p):
        return super().preference(p) if self.h.colours(p) else ("b", 1)

    def aro(self, p):
        ratings = [self.h.ratings[c.opponent] for _, c in self.h.games(p)]
        return int(Fraction(sum(ratings), len(ratings)) + Fraction(1, 2)) if ratings else 0

    def set_key(self, residents, chosen, lower):
        colours = min(map(self.clashes, self.pairings(residents | chosen)))
        if self.h.round == self.h.rounds:
            return colours
        counts = [sum(gap > 0 for gap in self.h.gaps(p).values()) for p in chosen]
        worn = [count for count in counts if count >= 2 + self.h.rounds // 5]
        again = sum(self.h.gaps(p).get(self.h.round - 1, 0) > 0 for p in chosen)
        return colours, len(worn), sum(worn), again

    def transposition(self, g1, g2):
        g1 = sorted(g1, key=lambda p: (self.aro(p), p))
        tries = (list(zip(g1, order)) for order in permutations(sorted(g2)))
        return next((t for t in tries if all(self.compatible(*pair) for pair in t)), None)

    def bracket(self, residents, chosen):
        everyone = sorted(residents | chosen)
        g1 = [p for p in everyone if self.preference(p)[0] == "w"]
        if not any(map(self.h.colours, everyone)):
            g1 = everyone[: len(everyone) // 2]
        g2 = [p for p in everyone if p not in g1]
        g1.sort(key=self.aro)
        small, large = (g2, g1) if len(g2) < len(g1) else (g1, g2)
        p = min(
            sum(a in small and b in small for a, b in pairs)
            for pairs in self.pairings(residents | chosen)
        )
        for out in combinations(from_the_middle(small), p):
            for back in combinations(from_the_middle(large), p + (len(large) - len(small)) // 2):
                moved = {*out, *back}
                if pairs := self.transposition(set(g1) ^ moved, set(g2) ^ moved):
                    return pairs
        raise AssertionError


def from_the_middle(players):
    if not players:
        return []
    middle = len(players) // 2 - (len(players) % 2 == 0)
    return [players[middle], *from_the_middle(players[:middle] + players[middle + 1 :])]


class Team(Upfloating):
    def __init__(self, history, kind, secondary):
        super().__init__(history)
        self.kind, self.secondary = kind, secondary

    def preference(self, p):
        colours, cd = self.h.colours(p), self.h.difference(p)
        if self.kind != "none":
            if cd < -1 or (cd in (0, -1) and colours.endswith("bb")):
                return "w", 2
            if cd > 1 or (cd in (0, 1) and colours.endswith("ww")):
                return "b", 2
        if self.kind == "b":
            if cd:
                return {-1: "w", 1: "b"}[cd], 1
            if colours and self.h.round != self.h.rounds:
                return OTHER[colours[-1]], 1
        return None, 0

    def floated(self, p):
        return self.h.round <= self.h.rounds - 2 and bool(self.h.gaps(p).get(self.h.round - 1))

    def set_key(self, residents, chosen, lower):
        top = self.score(min(residents))
        following = max((s for s in map(self.score, self.h.present) if s < top), default=None)
        group = frozenset(p for p in lower - chosen if self.score(p) == following)
        passes = not group or self.allowed_sets(group, lower - chosen - group, len(group) % 2)
        return not passes, sum(map(self.floated, chosen))

    def bracket(self, residents, chosen):
        def key(pairs):
            strong = [
                (a, b) for a, b in pairs if self.preference(a)[1] == self.preference(b)[1] == 2
            ]
            return (
                self.clashes(pairs),
                self.clashes(strong) if self.kind == "b" else 0,
                sum(b in chosen and self.floated(a) for p in pairs for a, b in (p, p[::-1])),
                [a for a, _ in pairs] + [b for _, b in pairs],
            )

        return min(self.pairings(residents | chosen), key=key)

    def rank(self, p):
        return -self.h.points(p), -sum(c.secondary for c in self.h.cells[p]) * self.secondary, p

    def colour(self, a, b):
        (wish, strength), (their_wish, their_strength) = self.preference(a), self.preference(b)
        own, theirs = self.h.colours(a), self.h.colours(b)
        if not own and not theirs:
            return self.h.initial if a % 2 else OTHER[self.h.initial]
        if wish != their_wish:
            return wish or OTHER[their_wish]
        if strength != their_strength:
            return wish if strength > their_strength else OTHER[wish]
        if self.h.difference(a) != self.h.difference(b):
            return "w" if self.h.difference(a) < self.h.difference(b) else "b"
        return self.alternation(a, b) or wish or (OTHER[own[-1]] if own else theirs[-1])


class Double(Team):
    """Here a game stands for a match, and its `secondary` for the games really played."""

    def __init__(self, history):
        super().__init__(history, "none", False)

    def floated(self, p):
        return self.h.round < self.h.rounds and bool(self.h.gaps(p).get(self.h.round - 1))

    def rank(self, p):
        return -self.score(p), p

    def colour(self, a, b):
        own, theirs = ([c.colour for _, c in self.h.games(p) if c.secondary] for p in (a, b))
        if not own and not theirs:
            return self.h.initial if a % 2 else OTHER[self.h.initial]
        if own.count("w") != theirs.count("w"):
            return "w" if own.count("w") < theirs.count("w") else "b"
        for mine, other in zip(own[::-1], theirs[::-1]):
            if mine != other:
                return OTHER[mine]
        return OTHER[own[-1]] if own else theirs[-1]


class Burstein(Reading):
    def rank(self, p):
        def value(cell):
            if cell.result not in "1=0":
                return self.h.points(p)
            letters = "".join(c.result for c in self.h.cells[cell.opponent])
            return self.h.points(cell.opponent) + 50 * (len(letters) - len(letters.rstrip("Z")))

        cells = self.h.cells[p]
        return -sum(map(value, cells)), -sum(value(c) * WORTH[c.result] for c in cells), p

    def last_bye_key(self, p):
        return [-part for part in self.rank(p)]

    def floater_sets(self, bracket, lower):
        """The allowed sets of floaters that are best by C5 and C6, with those two values."""
        sets = {
            out: (len(out), sorted(map(self.score, out), reverse=True))
            for size in range(len(bracket) + 1)
            for out in map(frozenset, combinations(bracket, size))
            if self.pairable(bracket - out) and self.pairable(out | lower)
        }
        best = min(sets.values())
        return [out for out in sets if sets[out] == best], best

    def split(self, players):
        top = frozenset(p for p in players if self.score(p) == max(map(self.score, players)))
        return top, players - top

    def pairs(self, left):
        floaters = frozenset()
        while left:
            group, left = self.split(left)
            floaters, pairs = self.bracket(group | floaters, left)
            yield from pairs

    def bracket(self, bracket, lower):
        ranked = sorted(bracket, key=self.rank)
        following, beyond = self.split(lower)

        def key(candidate):
            out, pairs = candidate
            opponent = {a: ranked.index(b) + 1 for p in pairs for a, b in (p, p[::-1])}
            outlook = self.floater_sets(out | following, beyond)[1]
            return outlook, self.clashes(pairs), [-opponent.get(p, 0) for p in ranked]

        sets, _ = self.floater_sets(bracket, lower)
        return min(((out, p) for out in sets for p in self.pairings(bracket - out)), key=key)
