"""The first try: walk the transpositions in order, up to one with the best conceivable cost.

Counting gives that cost. Every MDP is paired, at most one resident floats, nobody repeats a float
who need not, and only as many miss their colour as outnumber the others. A candidate that reaches
it, with none before it that could, is the answer. Where none is found soon, nothing is claimed.
"""

from trfkit.model.result import BLACK, WHITE, Colour
from trfkit.pairing.colours import Preference
from trfkit.pairing.dutch.bracket import Bracket, Candidate, completes, decides_bye, unplayed_games
from trfkit.pairing.dutch.costs import CostTable, cost_table
from trfkit.pairing.dutch.field import Field
from trfkit.pairing.dutch.quick.look_ahead import ideal_look_ahead, look_ahead

_BUDGET = 40  # steps back, before an exact method takes over


def ideal_candidate(field: Field, bracket: Bracket) -> Candidate | None:
    """The first of the best candidates, if it is ideal and needs no exchange."""
    players, mdp_count = bracket.players, bracket.mdp_count
    if 2 * mdp_count > len(players) or field.cards[players[mdp_count]].score > bracket.score:
        return None
    candidate = _Walk(field, bracket).first()
    if not candidate:
        return None
    floating = candidate.downfloaters
    if not floating:
        return candidate if completes(field, bracket, floating) else None
    ideal = look_ahead(field, bracket, floating) == ideal_look_ahead(field, bracket, floating)
    return candidate if ideal else None


class _Walk:
    """`spare` counts, for a colour, the boards that may do without a player who wants it."""

    def __init__(self, field: Field, bracket: Bracket) -> None:
        self.field, self.bracket, self.table = field, bracket, cost_table(field, bracket)
        self.cards = cards = [field.cards[player] for player in bracket.players]
        wishes: dict[Preference, int] = {}
        wanting: dict[Colour | None, int] = {WHITE: 0, BLACK: 0, None: 0}
        for card in cards:
            wishes[card.preference] = wishes.get(card.preference, 0) | card.bit
        for wish, group in wishes.items():
            wanting[wish.colour] |= group
        self.white, self.black = wanting[WHITE], wanting[BLACK]
        boards = (len(cards) + 1) // 2  # the downfloater counts as one
        self.spare = boards - self.white.bit_count(), boards - self.black.bit_count()
        surplus = WHITE if self.spare[0] < 0 else BLACK if self.spare[1] < 0 else None
        self.suits = _cheapest_opponents(self.table, wishes, surplus)
        self.may_float = self._cheapest_downfloaters() if len(cards) % 2 else 0
        if surplus:
            self.may_float &= wanting[surplus]

    def _cheapest_downfloaters(self) -> int:
        field, bracket, floating = self.field, self.bracket, self.table.floating
        residents, least = self.cards[bracket.mdp_count :], floating[0, "", 0]
        found = sum([card.bit for card in residents if floating[0, card.floats[-2:], 0] == least])
        if decides_bye(field, bracket, 1):
            found &= sum([c.bit for c in residents if not unplayed_games(field, c.index)])
        return found if bracket.following | bracket.below else found & field.adjacent[field.bye]

    def first(self) -> Candidate | None:
        cards, mdp_count, adjacent = self.cards, self.bracket.mdp_count, self.field.adjacent
        white, black, suits, may_float = self.white, self.black, self.suits, self.may_float
        if len(cards) % 2 and not may_float:
            return None
        upper, left = cards[:mdp_count], sum([card.bit for card in cards[mdp_count:]])
        spare_white, spare_black = self.spare
        pairs: list[tuple[int, int]] = []
        trail: list[tuple[int, int, int, int]] = []
        untried, budget = -1, _BUDGET
        while len(pairs) < len(cards) // 2:
            if len(pairs) == len(upper) == mdp_count:
                remainder = [card for card in cards[mdp_count:] if card.bit & left]
                upper += remainder[: len(remainder) // 2]
                left &= -remainder[len(remainder) // 2].bit  # S2
            card = upper[len(pairs)]
            choice = untried & left & adjacent[card.index] & suits[card.preference]
            if spare_white <= 0 and not card.bit & white:
                choice &= white
            if spare_black <= 0 and not card.bit & black:
                choice &= black
            if (left & may_float).bit_count() == 1:
                choice &= ~may_float
            if len(pairs) < mdp_count:
                choice = self._without_repeated_upfloat(card.score, choice)
            if choice and (not may_float or left & may_float):
                bit = choice & -choice
                trail.append((choice ^ bit, left, spare_white, spare_black))
                pairs.append((card.index, bit.bit_length() - 1))
                untried, left = -1, left ^ bit
                spare_white -= not (card.bit | bit) & white
                spare_black -= not (card.bit | bit) & black
            elif len(pairs) <= mdp_count or not (budget := budget - 1):
                return None  # an exchange might do, and it comes before the MDPs' next opponents
            else:
                pairs.pop()
                untried, left, spare_white, spare_black = trail.pop()
        return Candidate(pairs, [left.bit_length() - 1] if left else [])

    def _without_repeated_upfloat(self, score: int, choice: int) -> int:
        """Drop opponents from the front, up to the first whom this upfloat costs nothing."""
        cards, gap = self.field.cards, self.bracket.score - score
        while choice:
            bit = choice & -choice
            if not self.table.paired[gap, cards[bit.bit_length() - 1].floats[-2:]]:
                break
            choice ^= bit
        return choice


def _cheapest_opponents(
    table: CostTable, wishes: dict[Preference, int], surplus: Colour | None
) -> dict[Preference, int]:
    """For each preference, those with whom it costs nothing, or the least if some clash must be."""
    colours = table.colours
    clashing = [wish for wish in wishes if wish.colour is surplus] if surplus else []
    least = min([colours[one][other] for one in clashing for other in clashing], default=0)
    suits = {}
    for wish in wishes:
        costs, allowed = colours[wish], least if wish.colour is surplus else 0
        suits[wish] = sum([group for other, group in wishes.items() if costs[other] <= allowed])
    return suits
