"""Why this round, why this player's board, and why not against somebody else."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property

from trfkit.explain.narrators import narrator_for
from trfkit.explain.obstacle import obstacle
from trfkit.explain.picture import RoundPicture
from trfkit.explain.published import Published, as_recorded, judge_extract
from trfkit.explain.reason import Explanation, ObstacleError, Reason, Topic
from trfkit.explain.recorded import as_compared, opponents, prescribed_boards, recorded_round
from trfkit.explain.verdict import judge
from trfkit.explain.words import in_full, who
from trfkit.model.errors import NoPairingError, UsageError
from trfkit.model.finding import Finding
from trfkit.model.result import Board, Result
from trfkit.model.tournament import Tournament
from trfkit.pairing import registry
from trfkit.pairing.boards import in_board_order, no_pairing
from trfkit.pairing.position import Card, Position
from trfkit.pairing.replay import position_before
from trfkit.pairing.rounds import prepare_round
from trfkit.pairing.system import System
from trfkit.text import figure, sentence, some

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
    ) -> None:
        self.view, self.position = view, position
        self.warnings: tuple[Finding, ...] = ()
        self.name, self.system = system.name, system.for_round(position)
        self.prescribed = prescribed_boards(position, system)
        self.narrator = narrator_for(position, system)
        self.published = self.extract = False  # `recorded` is what was published; only a part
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
        published: Published | None = None,
    ) -> "Answers":
        """Raises NoPairingError if the round has no legal pairing; ObstacleError if it can say why.

        By default the round is the next one, or the last if that is in play or ends the event.
        `published` boards take the place of those that the file has, if it has any.
        """
        system, doubts, other_editions = registry.choose(event, name, options)
        view = system.entrants(event)
        round = _current_round(view, system) if round is None else round
        assumed: tuple[Finding, ...] = ()
        if 1 <= round <= view.rounds_paired:
            position = position_before(view, round)
        else:
            position, assumed = prepare_round(event, system, round)
        whole = published and published.is_whole(position)
        if published and whole:
            view, of_the_field = as_recorded(view, position, published)
            assumed = (*assumed, *of_the_field)
        if round <= view.rounds_paired:
            readings = cls._readings(view, [system, *other_editions], round)
            answers = next(readings)
            if answers.differs:
                answers = next((other for other in readings if not other.differs), answers)
        else:
            answers = cls(view, system, position)
        if published:
            answers._compare(published, bool(whole))
        # The doubt says which edition was assumed; a recorded round may have shown another.
        answers.warnings = (*doubts, *assumed) if answers.name == system.name else assumed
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

    def _compare(self, published: Published, whole: bool) -> None:
        self.published, self.extract = True, not whole
        if not whole:
            self.recorded, self.due = list(published.boards), self.prescribed

    @property
    def differs(self) -> bool:
        """Whether the file has this round, and has it otherwise."""
        return self.recorded is not None and set(self.recorded) != set(self.due or ())

    def round(self) -> Explanation:
        """Bracket by bracket; or, of published boards, whether they are right."""
        if self.published:
            return self._protest()
        boards = self.prescribed or []
        reasons = list(self.narrator.round_reasons(boards))
        noun = "team" if self.system.teams else "player"
        return self._explanation(f"{some(len(opponents(boards)), noun)} to pair", reasons)

    def picture(self) -> RoundPicture:
        """The round, for drawing."""
        return RoundPicture(
            self.name,
            self.position.round,
            tuple(self.narrator.groups(self.prescribed or [])),
            self._moved,
            tuple(self._verdicts) if self._moved else (),
            self.warnings,
        )

    def player(self, number: int) -> Explanation:
        """The group, the float or the bye, the opponent and the colour."""
        card = self._card(number)
        reasons = self._reasons_of(card)
        for board in self._other_boards(number):
            reasons += self._against(board, number)
        if self.published and not self._other_boards(number):
            reasons.append(self._as_published(card))
        return self._explanation(self._board_of(card), reasons, number)

    def recorded_reasons(self, number: int) -> list[Reason] | None:
        """The reasons for a player's recorded board; None if the system gives another."""
        return None if number in self._moved else self._reasons_of(self._card(number))

    def versus(self, number: int, other_number: int) -> Explanation:
        """The rule that forbids a game, or the criterion on which it would lose."""
        card, other = self._card(number), self._card(other_number)
        if card is other:
            raise UsageError(f"{who(card)} is named twice", "Give two different players.")
        reasons = [self._why_not(card, other)]
        return self._explanation(self._board_of(card), reasons, number, other_number)

    def _reasons_of(self, card: Card) -> list[Reason]:
        if card.number not in self._opponents:
            return [self._absence(card, Topic.PAIRING)]
        return list(self.narrator.player_reasons(self.prescribed or [], card))

    def _protest(self) -> Explanation:
        others, total = self._other_boards(), len(self.recorded or ())
        source = "what trfkit would pair" if self.system.discretionary else "what the rules give"
        if not others:
            which = "the published board is" if total == 1 else f"all {total} published boards are"
            return self._explanation(f"{which} {source}", [])
        # The highest difference is the cause, and those below may only follow from it.
        first = in_board_order(others, self.position)[0]
        moved = {side for board in others for side in board if side}
        due = tuple(board for board in self.prescribed or () if moved & set(board))
        heading = f"{source.capitalize()}:"
        reasons = [*self._against(first, first.white), Reason(Topic.PAIRING, heading, boards=due)]
        differ = "differs" if len(others) == 1 else "differ"
        summary = (
            f"of {some(total, 'published board')}, {figure(len(others))} {differ} from {source}"
        )
        return self._explanation(summary, reasons)

    def _other_boards(self, player: int | None = None) -> list[Board]:
        """Those that are recorded or published, and not prescribed: all, or one player's."""
        due = set(self.due or ())
        others = (board for board in self.recorded or () if board not in due)
        return [board for board in others if player is None or player in board]

    def _against(self, board: Board, player: int) -> list[Reason]:
        """Why the rules do not have this game, if it is more than a bye or a matter of colours."""
        other = board.black if player == board.white else board.white
        if not other or self._opponents.get(player) == other:
            return []
        return [self._why_not(self._card(player), self._card(other))]

    def _as_published(self, card: Card) -> Reason:
        if any(card.number in board for board in self.recorded or ()):
            message = "That is the board that was published."
        else:
            message = f"{who(card)} is on none of the published boards given."
        return Reason(Topic.PAIRING, message, players=(card.number,))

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
    def _moved(self) -> frozenset[int]:
        return frozenset(opponents(self._other_boards()))

    @cached_property
    def _verdicts(self) -> list[Finding]:
        if self.extract:
            return list(
                judge_extract(self.position, self.system, self.recorded or (), self.due or ())
            )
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

    def _why_not(self, card: Card, other: Card) -> Reason:
        for each in card, other:
            if each.number not in self._opponents:
                return self._absence(each, Topic.VERSUS)
        if self._opponents[card.number] == other.number:
            rule, message = "", "These two are paired with each other."
        else:
            rule, message = self.narrator.why_not_meet(card, other)
        return Reason(Topic.VERSUS, message, rule, (card.number, other.number))

    def _explanation(
        self,
        summary: str,
        reasons: list[Reason],
        player: int | None = None,
        versus: int | None = None,
    ) -> Explanation:
        boards = tuple(b for b in self.prescribed or () if player is None or player in b)
        recorded = tuple(self._other_boards(player))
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
            self.published,
        )


def _current_round(view: Tournament, system: System) -> int:
    last = view.rounds_paired
    total = system.fixed_rounds(len(view.players)) or view.total_rounds
    in_play = last and any(cell.pending for cell in view.column(last))
    return last if in_play or (total and last >= total) else last + 1
