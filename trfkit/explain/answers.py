"""Why this round, why this player's board, and why not against somebody else."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property

from trfkit.explain import general
from trfkit.explain.dutch import alternatives
from trfkit.explain.dutch.player import player_reasons
from trfkit.explain.dutch.round import round_reasons
from trfkit.explain.dutch.trace import Trace
from trfkit.explain.narrators import narrator_for
from trfkit.explain.obstacle import obstacle
from trfkit.explain.reason import Explanation, Reason, Topic
from trfkit.explain.recorded import as_compared, opponents, prescribed_boards, recorded_round
from trfkit.explain.verdict import judge
from trfkit.explain.words import in_full, who
from trfkit.model.errors import NoPairingError, UsageError
from trfkit.model.finding import Finding
from trfkit.model.result import Board, Result
from trfkit.model.tournament import Tournament
from trfkit.pairing import registry
from trfkit.pairing.boards import no_pairing
from trfkit.pairing.dutch.system import Dutch
from trfkit.pairing.position import Card, Position
from trfkit.pairing.round_robin.quads import Quads
from trfkit.pairing.rounds import prepare_round
from trfkit.pairing.system import System
from trfkit.text import some

_ABSENCES = {
    Result.FULL_BYE: "has a full-point bye",
    Result.HALF_BYE: "has a half-point bye",
    Result.ZERO_BYE: "is entered as absent",
    Result.PAIRING_BYE: "has been given the bye beforehand",
}


def explain(
    event: Tournament,
    system: str | None = None,
    *,
    round: int | None = None,
    player: int | None = None,
    versus: int | None = None,
    options: Mapping[str, object] | None = None,
) -> Explanation:
    """Explain a round; or one `player`'s board in it; or why that is not a game `versus` another.

    Players are starting numbers; in a team event, the teams'. By default the round is the next
    one, or the last one paired if that is still in play or ends the event.
    """
    if versus is not None and player is None:
        raise UsageError("'versus' needs a player", "Give --player too.")
    answers = Answers.of(event, system, round, options)
    if player is None:
        return answers.round()
    return answers.player(player) if versus is None else answers.versus(player, versus)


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
        """Raises NoPairingError, with the obstacle, if the round has no legal pairing."""
        system = registry.resolve(event, name, options)
        view = system.entrants(event)
        round = _current_round(view, system) if round is None else round
        if 1 <= round <= view.rounds_paired:
            systems = [system]
            if registry.edition_is_open(event, name):
                systems.append(registry.resolve(event, "dutch-2017", options))
            readings = cls._readings(view, systems, round)
            answers = next(readings)
            if answers.differs:
                answers = next((other for other in readings if not other.differs), answers)
        else:
            position, warnings = prepare_round(event, system, round)
            answers = cls(view, system, position, None, warnings)
        if answers.prescribed is None:
            position = answers.position
            findings = [*no_pairing(position).findings, *obstacle(position, system)]
            raise NoPairingError(replace(finding, file=event.file) for finding in findings)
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
        if self._trace:
            quads = [board for board in boards if not self._trace_of(board.white)]
            reasons = [*general.round_reasons(self.position, self.system, quads)] if quads else []
            reasons += round_reasons(self._trace)
        elif narrator := narrator_for(self.system):
            lines = narrator.explain_round(self.position, self.system)
            reasons = [Reason(Topic.PAIRING, line) for line in lines]
            reasons.append(Reason(Topic.PAIRING, "The boards:", boards=tuple(boards)))
        else:
            reasons = [*general.round_reasons(self.position, self.system, boards)]
        noun = "team" if self.system.teams else "player"
        return self._explanation(f"{some(len(opponents(boards)), noun)} to pair", reasons)

    def player(self, number: int) -> Explanation:
        """The group, the float or the bye, the opponent and the colour."""
        card = self._card(number)
        if number not in self._opponents:
            reasons = [self._absence(card, Topic.PAIRING)]
        elif trace := self._trace_of(number):
            reasons = [*player_reasons(trace, card)]
        elif narrator := narrator_for(self.system):
            lines = narrator.explain_player(self.position, self.system, number)
            reasons = [Reason(Topic.PAIRING, line, players=(number,)) for line in lines]
        else:
            boards = self.prescribed or []
            reasons = [*general.player_reasons(self.position, self.system, boards, card)]
        return self._explanation(self._lot(card), reasons, number)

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
        return self._explanation(self._lot(card), [reason], number, other_number)

    @cached_property
    def _trace(self) -> Trace | None:
        """The brackets of a Dutch round, or of the Swiss section under the quads."""
        position, system = self.position, self.system
        if isinstance(system, Quads) and (swiss := system.swiss_round(position)):
            position, system = swiss
        return Trace(position, system) if isinstance(system, Dutch) and position.present else None

    def _trace_of(self, *numbers: int) -> Trace | None:
        """The trace, if all of these players are in it."""
        trace = self._trace
        return (
            trace if trace and not self.position.mask(numbers) & ~trace.position.present else None
        )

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

    def _lot(self, card: Card) -> str:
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
        if trace := self._trace_of(card.number, other.number):
            rule, clause, _ = alternatives.why_not_meet(trace, card.index, other.index)
            return rule, f"Why not against {in_full(other)}? Because {clause}."
        if narrator := narrator_for(self.system):
            return narrator.why_not_meet(self.position, self.system, card, other)
        return general.why_not_meet(self.position, self.system, card, other)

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
        authority = "by trfkit's choice, " if self.system.discretionary else "by the rules, "
        by_rules = authority * bool(recorded and player)
        return Explanation(
            self.name,
            round,
            f"Round {round} ({self.name}): {by_rules}{summary}.",
            boards,
            tuple(reasons),
            {side: cards[side].name for board in boards + recorded for side in board if side},
            player,
            versus,
            recorded,
            tuple(self._verdicts) if recorded else (),
            self.warnings,
        )


def _current_round(view: Tournament, system: System) -> int:
    last = view.rounds_paired
    total = system.fixed_rounds(len(view.players)) or view.total_rounds
    in_play = last and any(cell.pending for cell in view.column(last))
    return last if in_play or (total and last >= total) else last + 1
