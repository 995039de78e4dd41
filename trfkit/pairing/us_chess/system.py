"""The US Chess Swiss as a system of the registry."""

from collections.abc import Mapping
from copy import copy
from typing import Self

from trfkit.model.errors import InvalidInputError, UsageError
from trfkit.model.result import Board, Result
from trfkit.model.tournament import Tournament
from trfkit.pairing.position import Card, Position
from trfkit.pairing.system import System
from trfkit.pairing.us_chess.engine import Round, pair_field
from trfkit.pairing.us_chess.field import Field
from trfkit.pairing.us_chess.variations import Variations


class USChess(System):
    """One of the pairings that the rules allow, and always the same one."""

    name = "us-chess"
    title = "US Chess Swiss"
    rulebook = "USCF"
    narrator = "us_chess"
    tiebreak_rules = "US Chess"
    default_tiebreaks = ("PTS", "OTHER_MMED", "OTHER_SOLK", "OTHER_CUM", "OTHER_OCUM")
    keeps_team_mates_apart = True  # rule 28N
    discretionary = True
    needs_cells = True  # colours are compared round by round, gaps included
    rematch_rule = "27A1"
    bye_rule = "28L3"
    bye_barred_after = ("bye", "forfeit-win", "unplayed-win")

    variations = Variations()
    # A file does not say when a half-point bye was asked for, so only the next round can tell.
    _next_round = 0
    _booked: frozenset[int] = frozenset()

    def pair(self, position: Position) -> list[Board]:
        return self.steps(position).boards

    def steps(self, position: Position) -> Round:
        """The round, with how it came about."""
        field = Field(position, self.variations)
        may_take_bye = sum(1 << seat.rank for seat in field.seats if self.may_take_bye(seat.card))
        return pair_field(field, may_take_bye, self.booked(position))

    def booked(self, position: Position) -> frozenset[int]:
        """The numbers of those known to have a half-point bye in a later round."""
        return self._booked if position.round == self._next_round else frozenset()

    def may_take_bye(self, card: Card) -> bool:
        """Rule 28L3: nobody who has had a full-point bye or a forfeit win."""
        return super().may_take_bye(card) and not card.forfeit_wins

    def with_options(self, options: Mapping[str, object]) -> Self:
        return self._with(self.variations.changed(options))

    def for_event(self, tournament: Tournament) -> Self:
        try:
            system = self._with(Variations.stated_in(tournament.description))
        except UsageError as error:
            cause = f"record 092: {error}"
            raise InvalidInputError(cause, "Correct the record.", tournament.file) from None
        past = tournament.rounds_paired
        asked = [b for b in tournament.requested_byes if b.round > past]
        system._next_round = past + 1
        system._booked = frozenset(
            [bye.number for bye in asked if bye.result is Result.HALF_BYE]
            + [
                p.number
                for p in tournament.players
                if any(c.result is Result.HALF_BYE for c in p.cells[past:])
            ]
        )
        return system

    def _with(self, variations: Variations) -> Self:
        system = copy(self)
        system.variations = variations
        system.title = USChess.title
        if variations.wording:
            system.title += f" ({variations.wording})"
        return system


US_CHESS = USChess()
