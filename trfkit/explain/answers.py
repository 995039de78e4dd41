"""Why this round, why this player's board, and why not against somebody else."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property

from trfkit.explain.narrators import narrator_for
from trfkit.explain.obstacle import obstacle
from trfkit.explain.reason import Explanation, ObstacleError, Reason, Topic
from trfkit.explain.recorded import as_compared, opponents, prescribed_boards, recorded_round
from trfkit.explain.verdict import judge
from trfkit.explain.words import in_full, who
from trfkit.model.errors import NoPairingError, UsageError
from trfkit.model.finding import Finding
from trfkit.model.result import Board, Result
from trfkit.model.tournament import Tournament
from trfkit.pairing import registry
from trfkit.pairing.boards import no_pairing
from trfkit.pairing.position import Card, Position
from trfkit.pairing.rounds import prepare_round
from trfkit.pairing.system import System
from trfkit.text import sentence, some

_ABSENCES = {
    Result.FULL_BYE: "has a full-point bye",
    Result.HALF_BYE: "has a half-point bye",
    Result.ZERO_BYE: "is entered as absent",
    Result.PAIRING_BYE: "has been given the bye beforehand",
}


class Answers:
    """One round, paired once, for any number of questions."""

    def __init__(
        self,
        view: Tournament,
        system: System,
        position: Position,
        recorded: list[Board] | None = None,
        warnings: tuple[Finding, ...] = (),
    ) -> None:
        self.view, self.position, self.warnings = view, position, warnings
        self.name, self.system = system.name, system.for_round(position)
        self.prescribed = prescribed_boards(position, system)
        self.narrator = narrator_for(position, system)
        self.recorded, self.due = recorded, self.prescribed
        if recorded is not None and self.prescribed is not None:
            self.recorded, self.due = as_compared(view, position, system, recorded, self.prescribed)

    @classmethod
    def of(
        cls,
        event: Tournament,
        name: str | None = None,
        round: int | None = None,
        options: Mapping[str, object] | None = None,
    ) -> "Answers":
        """Raises NoPairingError if the round has no legal pairing; ObstacleError if it can say why.

        By default the round is the next one, or the last if that is in play or ends the event.
        """
        system, doubts, other_editions = registry.choose(event, name, options)
        view = system.entrants(event)
        round = _current_round(view, system) if round is None else round
        if 1 <= round <= view.rounds_paired:
            readings = cls._readings(view, [system, *other_editions], round)
            answers = next(readings)
            if answers.differs:
                answers = next((other for other in readings if not other.differs), answers)
        else:
            position, assumed = prepare_round(event, system, round)
            answers = cls(view, system, position, None, assumed)
        # The doubt says which edition was assumed; a recorded round may have shown another.
        if answers.name == system.name:
            answers.warnings = (*doubts, *answers.warnings)
        if answers.prescribed is None:
            raise answers._no_pairing()
        return answers

    @classmethod
    def _readings(cls, view: Tournament, systems: list[System], round: int) -> Iterator["Answers"]:
        """A recorded round, under each reading of what the file leaves open."""
        totals = [view.total_rounds or view.rounds_paired]
        if view.total_rounds is None and round == view.rounds_paired:
            totals.append(round + 1)
        for total in totals:
            for system in systems:
                yield cls(view, system, *recorded_round(replace(view, total_rounds=total), round))

    @property
    def differs(self) -> bool:
        """Whether the file has this round, and has it otherwise."""
        return self.recorded is not None and set(self.recorded) != set(self.due or ())

    def round(self) -> Explanation:
        """Bracket by bracket."""
        boards = self.prescribed or []
        reasons = list(self.narrator.round_reasons(boards))
        noun = "team" if self.system.teams else "player"
        return self._explanation(f"{some(len(opponents(boards)), noun)} to pair", reasons)

    def player(self, number: int) -> Explanation:
        """The group, the float or the bye, the opponent and the colour."""
        card = self._card(number)
        if number not in self._opponents:
            reasons = [self._absence(card, Topic.PAIRING)]
        else:
            reasons = list(self.narrator.player_reasons(self.prescribed or [], card))
        return self._explanation(self._board_of(card), reasons, number)

    def versus(self, number: int, other_number: int) -> Explanation:
        """The rule that forbids a game, or the criterion on which it would lose."""
        card, other = self._card(number), self._card(other_number)
        if card is other:
            raise UsageError(f"{who(card)} is named twice", "Give two different players.")
        absent = [each for each in (card, other) if each.number not in self._opponents]
        if absent:
            reason = self._absence(absent[0], Topic.VERSUS)
        else:
            rule, message = self._why_not(card, other)
            reason = Reason(Topic.VERSUS, message, rule, (number, other_number))
        return self._explanation(self._board_of(card), [reason], number, other_number)

    def _no_pairing(self) -> NoPairingError:
        file, round = self.view.file, self.position.round
        found = obstacle(self.position, self.system)
        findings = [replace(f, file=file) for f in (*no_pairing(self.position).findings, *found)]
        if not found:
            return NoPairingError(findings)
        stuck, way_out = found
        reasons = (
            Reason(Topic.OBSTACLE, f"The obstacle: {stuck.message}.", players=stuck.players),
            Reason(Topic.RELAXATION, sentence(way_out.message), players=way_out.players),
        )
        headline = f"Round {round} ({self.name}): no legal pairing exists."
        error = ObstacleError(findings)
        error.explanation = Explanation(
            self.name, round, headline, (), reasons, {}, warnings=self.warnings, file=file
        )
        return error

    @cached_property
    def _opponents(self) -> dict[int, int]:
        return opponents(self.prescribed or ())

    @cached_property
    def _verdicts(self) -> list[Finding]:
        return judge(self.position, self.system, self.recorded or (), self.due)

    def _card(self, number: int) -> Card:
        if number not in self.position.by_number:
            noun = "team" if self.system.teams else "player"
            raise UsageError(f"no {noun} has the number {number}", file=self.view.file)
        return self.position.by_number[number]

    def _board_of(self, card: Card) -> str:
        cards = self.position.by_number
        for white, black in self.prescribed or ():
            if card.number == black:
                return f"{in_full(card)} has Black against {in_full(cards[white])}"
            if card.number == white and black:
                return f"{in_full(card)} has White against {in_full(cards[black])}"
            if card.number == white:
                bye = self.system.bye_result is Result.PAIRING_BYE
                return f"{in_full(card)} {'has the bye' if bye else 'rests'}"
        return f"{in_full(card)} is not paired"

    def _absence(self, card: Card, topic: Topic) -> Reason:
        result = self.view.column(self.position.round)[card.index].result
        why = _ABSENCES.get(result, "has no entry")
        message = f"{who(card)} {why} for this round, and takes no part in the pairing."
        return Reason(topic, message, players=(card.number,))

    def _why_not(self, card: Card, other: Card) -> tuple[str, str]:
        if self._opponents[card.number] == other.number:
            return "", "These two are paired with each other."
        return self.narrator.why_not_meet(card, other)

    def _explanation(
        self,
        summary: str,
        reasons: list[Reason],
        player: int | None = None,
        versus: int | None = None,
    ) -> Explanation:
        def concerns(board: Board) -> bool:
            return player is None or player in board

        boards = tuple(filter(concerns, self.prescribed or ()))
        due = set(self.due or ())
        recorded = tuple(b for b in self.recorded or () if b not in due and concerns(b))
        cards, round = self.position.by_number, self.position.round
        if recorded and player:
            authority = "trfkit's choice" if self.system.discretionary else "the rules"
            summary = f"by {authority}, {summary}"
        return Explanation(
            self.name,
            round,
            f"Round {round} ({self.name}): {summary}.",
            boards,
            tuple(reasons),
            {side: cards[side].name for board in boards + recorded for side in board if side},
            player,
            versus,
            recorded,
            tuple(self._verdicts) if recorded else (),
            self.warnings,
            self.view.file,
        )


def _current_round(view: Tournament, system: System) -> int:
    last = view.rounds_paired
    total = system.fixed_rounds(len(view.players)) or view.total_rounds
    in_play = last and any(cell.pending for cell in view.column(last))
    return last if in_play or (total and last >= total) else last + 1
