"""The absolute criteria, C1 to C5: who may meet, who may take the bye, what can be completed."""

from __future__ import annotations

from copy import copy
from math import gcd

from trfkit.matching.graphs import classes, mask_of, members
from trfkit.matching.needs import NO_NEEDS, Needs, needs_of
from trfkit.matching.pairable import is_pairable
from trfkit.model.points import Points
from trfkit.model.result import BLACK, WHITE
from trfkit.pairing.boards import no_pairing
from trfkit.pairing.dutch.criteria import Edition
from trfkit.pairing.position import Card, Position


def may_take_bye(card: Card, edition: Edition) -> bool:
    """C2."""
    unplayed_wins = card.unplayed_wins if edition.any_unplayed_win_bars_bye else card.forfeit_wins
    return not card.byes and not unplayed_wins


def is_topscorer(card: Card, position: Position) -> bool:
    """Art. 1.8: before the final round, above half of the points that could have been won."""
    return position.is_last_round and 2 * card.score > (position.round - 1) * position.scoring.win


class Field:
    """Those who take part in a round, as a graph of who may meet. Raises NoPairingError.

    Players are the indices of their cards. With an odd number the bye is one more vertex, whose
    neighbours are those who may take it.
    """

    def __init__(self, position: Position, edition: Edition) -> None:
        self.position, self.edition = position, edition
        self.cards = cards = position.cards
        self.bye = len(cards)
        self.bye_bit = (position.present.bit_count() % 2) << self.bye
        self.bye_score: Points | None = None
        barred = position.barred()
        self._most_barred = max(map(int.bit_count, barred), default=0)
        self._completions: dict[int, bool] = {}
        self._needs: dict[int, Needs] = {}

        groups: dict[Points, int] = {}
        residents: dict[Points, list[int]] = {}
        absolute = {WHITE: 0, BLACK: 0}
        present = position.taking_part()
        last_round = position.is_last_round
        for card in present:
            score = card.score
            if score in groups:
                groups[score] |= card.bit
                residents[score].append(card.index)
            else:
                groups[score], residents[score] = card.bit, [card.index]
            if card.preference.absolute and not (last_round and is_topscorer(card, position)):
                absolute[card.preference.absolute] |= card.bit
        self.residents, self.scores = residents, sorted(groups, reverse=True)
        self.groups = [groups[score] for score in self.scores]
        self.step = gcd(*groups) or 1  # every score difference is a multiple of it
        self._absolute = absolute[WHITE], absolute[BLACK]

        # C1, then C3.
        self.adjacent = adjacent = [position.present & ~others for others in barred]
        for same_colour in self._absolute:
            for player in members(same_colour):
                adjacent[player] &= ~same_colour
        adjacent.append(0)
        takers = sum(c.bit for c in present if may_take_bye(c, edition)) if len(present) % 2 else 0
        self._offer_bye(takers)

    def can_complete(self, players: int) -> bool:
        """C4: whether these players can all be paired, with the bye if their number is odd."""
        known = self._completions.get(players)
        if known is None:
            size = players.bit_count()
            if size % 2 and not players & self.adjacent[self.bye]:
                known = False
            elif size >= 2 * self._most_barred and self._is_dense(players, size):
                known = True
            else:
                known = is_pairable(self.adjacent, players | (size % 2) << self.bye)
            self._completions[players] = known
        return known

    def can_complete_with(self, downfloaters: int, lower: int) -> bool:
        """C4 for some downfloaters and the players below, whose needs may be known already."""
        needs = self._needs.get(lower)
        if needs and needs.plainly_met_by(downfloaters):
            return True
        return self.can_complete(downfloaters | lower)

    def needs(self, lower: int) -> Needs:
        """What these players, and the bye if there is one, need of the downfloaters above them."""
        if lower not in self._needs:
            self._needs[lower] = needs_of(self.adjacent, lower | self.bye_bit)
        return self._needs[lower]

    def known_needs(self, lower: int) -> Needs:
        """Those needs if they have been worked out, or else none."""
        return self._needs.get(lower, NO_NEEDS)

    def _is_dense(self, players: int, size: int) -> bool:
        """Dirac: if everyone can meet half of a set, it has a complete pairing."""
        white, black = self._absolute
        same_colour = max((players & white).bit_count(), (players & black).bit_count())
        return self._most_barred + same_colour <= size // 2

    def _offer_bye(self, takers: int) -> None:
        """C5: only to the lowest score at which the whole round can be completed."""
        offers = [takers]
        if takers and self.edition.bye_to_lowest_score:
            offers = [takers & group for group in reversed(self.groups) if takers & group]
        for offer in offers:
            self._connect(self.bye, offer)
            if self.can_complete(self.position.present):
                if offer and self.edition.bye_to_lowest_score:
                    self.bye_score = self.cards[offer.bit_length() - 1].score
                return
        raise no_pairing(self.position)

    def _connect(self, vertex: int, neighbours: int) -> None:
        for other in members(self.adjacent[vertex] ^ neighbours):
            self.adjacent[other] ^= 1 << vertex
        self.adjacent[vertex] = neighbours
        self._completions, self._needs = {}, {}

    def with_neighbours(self, changes: dict[int, int]) -> Field:
        """A field in which some players have other possible opponents, to ask "what if".

        Two of them who are to meet must each name the other.
        """
        changed = copy(self)
        others = ~mask_of(changes)
        changed.adjacent = adjacent = [row & others for row in self.adjacent]
        changed._most_barred = len(self.cards)
        changed._completions, changed._needs = {}, {}
        for player, neighbours in changes.items():
            adjacent[player] = neighbours
        for neighbours, players in classes(changes, changes.__getitem__).items():
            for other in members(neighbours & others):
                adjacent[other] |= players
        return changed
