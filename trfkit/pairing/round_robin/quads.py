"""Quads (US Chess rule 30G): the list is cut into sections of four, from the top.

If players are left over, the lowest five to seven play a Swiss of three rounds.
"""

from collections.abc import Container
from copy import copy
from typing import Self

from trfkit.model.errors import UsageError
from trfkit.model.result import Board, Result
from trfkit.model.tournament import Tournament
from trfkit.pairing import registry
from trfkit.pairing.position import Position
from trfkit.pairing.round_robin import tables
from trfkit.pairing.round_robin.system import RoundRobin
from trfkit.pairing.system import Section, SwissRound

SIZE = 4
ROUNDS = 3


def swiss_section(entrants: int) -> range:
    """The seats that do not fit into a quad, with the four above them. Three players are a quad."""
    left_over = entrants % SIZE if entrants > SIZE else 0
    return range(entrants - SIZE - left_over + 1, entrants + 1) if left_over else range(0)


class Quads(RoundRobin):
    """The schedule holds the quads. The Swiss section depends on results, so only `pair` has it."""

    name = "quads"
    words = "Quads"
    numbering = "rating"  # the quads are cut from the rating order

    def cycle_length(self, entrants: int) -> int:
        return tables.cycle_length(min(entrants, SIZE))

    def table(self, players: int, round: int) -> tables.Pairs:
        swiss = swiss_section(players)
        if swiss and self.cycles > 1:
            raise UsageError(
                f"the lowest {len(swiss)} players play a Swiss, which cannot be repeated in cycles",
                f"Play one cycle, or have a multiple of {SIZE} players.",
            )
        quad = tables.crenshaw(min(players, SIZE), round)
        tops = range(0, players - len(swiss), SIZE)
        return [(above + white, above + black) for above in tops for white, black in quad]

    def unscheduled(self, entrants: int) -> range:
        return swiss_section(entrants)

    def remarks(self, entrants: int, rounds: Container[int]) -> list[str]:
        lines = []
        if self.fixed_rounds(entrants) == ROUNDS and ROUNDS in rounds:
            lines.append(f"In round {ROUNDS} each board of a quad draws its colours by lot.")
        if swiss := swiss_section(entrants):
            lines.append(
                f"Players {swiss[0]} to {swiss[-1]} play a Swiss of {ROUNDS} rounds, which has no "
                "schedule. 'trfkit pair' pairs it together with the quads."
            )
        return lines

    def pair(self, position: Position) -> list[Board]:
        swiss = self.swiss_round(position)
        return super().pair(position) + (swiss.system.pair(swiss.position) if swiss else [])

    def swiss_round(self, position: Position) -> SwissRound | None:
        """The round of the Swiss section alone, if there is one.

        Like any small Swiss, it may be left without a legal pairing by withdrawals and forfeits.
        """
        seats = swiss_section(len(position.cards))
        if not seats or position.round > ROUNDS:
            return None
        section = copy(position)
        mask = sum(position.cards[seat - 1].bit for seat in seats)
        section.present &= mask
        section.arrived &= mask
        section.total_rounds = ROUNDS
        return SwissRound(section, registry.get("dutch-2026"))

    def sections(self, entrants: int) -> list[Section]:
        swiss = swiss_section(entrants)
        seats = range(1, entrants + 1 - len(swiss))
        quads = [
            Section(f"Quad {number}", seats[above : above + SIZE], round_robin=True)
            for number, above in enumerate(range(0, len(seats), SIZE), 1)
        ]
        return [*quads, Section("Swiss", swiss, round_robin=False)] if swiss else quads

    def colours_by_lot(self, position: Position, board: Board) -> bool:
        """Rule 30G: in the last round of a quad, each board draws its colours."""
        seat = position.by_number[board.white].index + 1
        in_quad = seat not in swiss_section(len(position.cards))
        return in_quad and self.cycles == 1 and position.round == ROUNDS

    def for_event(self, tournament: Tournament) -> Self:
        system = super().for_event(tournament)
        if swiss_section(len(tournament.players)):
            system.bye_result = Result.PAIRING_BYE
        return system


QUADS = Quads()
