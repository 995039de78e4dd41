"""What can be said of a round whatever the system: score groups, absolute rules, colours so far.

Each family of systems has a subclass that says more. `narrators.py` lists them.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from trfkit.explain import kinds
from trfkit.explain.colours import wish
from trfkit.explain.legality import bye_bar, pair_bars
from trfkit.explain.picture import Group, Halves, Seating
from trfkit.explain.reason import Reason, Topic
from trfkit.explain.recorded import opponents
from trfkit.explain.words import names, numbers, points, score_of, who
from trfkit.model.finding import Finding
from trfkit.model.points import Points, short_points
from trfkit.model.result import Board
from trfkit.pairing.position import Card, Position, rank_key
from trfkit.pairing.system import System
from trfkit.text import ordinal, some

# What decides a bracket whose first candidate no criterion sets aside.
FIRST_CANDIDATE = "order"
FIRST_CANDIDATE_STANDS = {FIRST_CANDIDATE: "the first candidate in the order stands"}


class Narrator:
    """Tells one round of one system. `boards` and `prescribed` are always the system's own."""

    def __init__(self, position: Position, system: System) -> None:
        self.position, self.system = position, system

    def round_reasons(self, boards: Sequence[Board]) -> Iterator[Reason]:
        """The boards, by the higher score on each."""
        cards = self.position.by_number
        for score, group in self._by_top_score(boards):
            seated = [cards[side] for board in group for side in board if side]
            lower = [card for card in seated if card.score < score]
            residents = some(len(seated) - len(lower), "player")
            message = f"{short_points(score)}-point group: {residents}"
            message += f", and from below {names(lower)}." if lower else "."
            yield Reason(Topic.BRACKET, message, "", numbers(seated), group)

    def groups(self, boards: Sequence[Board]) -> Iterator[Group]:
        """The round for drawing: each board under its higher score, which is on the left."""
        cards, seating = self.position.by_number, Seating(boards)
        for score, group in self._by_top_score(boards):
            pairs = [sorted((cards[no] for no in board if no), key=rank_key) for board in group]
            left, right = [pair[0] for pair in pairs], [pair[1] for pair in pairs if pair[1:]]
            right.sort(key=rank_key)
            halves = Halves(
                "Players", seating.of(left, False), "Opponents", seating.of(right, False)
            )
            yield Group(f"{short_points(score)}-point group", "", [halves])

    def player_reasons(self, boards: Sequence[Board], card: Card) -> Iterator[Reason]:
        """The facts behind one entrant's board."""
        yield group_reason(self.position, card)
        if opponent := self.position.by_number.get(opponents(boards)[card.number]):
            pair = card.number, opponent.number
            yield Reason(Topic.OPPONENT, self._opponent(card, opponent), players=pair)
            yield Reason(Topic.COLOUR, f"{wish(card)}; {wish(opponent)}.", players=pair)
        else:
            yield Reason(Topic.BYE, self._bye(card), players=(card.number,))

    def why_not_meet(self, card: Card, other: Card) -> tuple[str, str]:
        """The rule against a game between two who take part, if one can be named, and why."""
        if bars := pair_bars(self.position, self.system, card, other):
            because = ", and ".join(f"{bar.reason} ({bar.rule})" for bar in bars)
            return bars[0].rule, f"They may not meet: {because}."
        gap = abs(card.score - other.score)
        scores = f"their scores differ by {points(gap)}" if gap else "they have the same score"
        preference = f"{self.system.name} prefers other pairs"
        return "", f"No absolute rule keeps them apart, and {scores}; {preference}."

    def differences(self, recorded: Sequence[Board], prescribed: Sequence[Board]) -> list[Finding]:
        """The verdict on a legal round that is not the prescribed one."""
        kind, rule, clause = self._difference(recorded, prescribed, self.system.name)
        return [self._verdict(kind, rule, clause, recorded, prescribed)]

    @staticmethod
    def criteria(system: System) -> dict[str, str]:
        """Every key that `deciding_criteria` can count, in order, each with a few words."""
        return {}

    def deciding_criteria(self) -> Counter[str]:
        """How often each rule decided a bracket. Raises NoPairingError."""
        return Counter()

    def _by_top_score(self, boards: Sequence[Board]) -> Iterator[tuple[Points, tuple[Board, ...]]]:
        def top_score(board: Board) -> Points:
            return max(self.position.by_number[side].score for side in board if side)

        for score, group in groupby(sorted(boards, key=top_score, reverse=True), top_score):
            yield score, tuple(group)

    def _opponent(self, card: Card, opponent: Card) -> str:
        if card.score == opponent.score:
            return " ".join([f"{who(opponent)} has the same score.", *virtual_points(opponent)])
        message = f"{who(opponent)} has {score_of(opponent)}."
        rivals = [c for c in self.position.taking_part() if c.score == card.score and c is not card]
        if barred := [c for c in rivals if pair_bars(self.position, self.system, card, c)]:
            message += f" In the group, {who(card)} may not meet {names(barred)}."
        return message

    def _bye(self, card: Card) -> str:
        message = f"The number to pair is odd, and {who(card)} is left over."
        lower = [c for c in self.position.taking_part() if c.score <= card.score and c is not card]
        if barred := [other for other in lower if bye_bar(self.position, self.system, other)]:
            rule = self.system.bye_rule
            message += f" With no higher a score, {names(barred)} may not have it ({rule})."
        return message

    def _difference(
        self, recorded: Sequence[Board], prescribed: Sequence[Board], source: str
    ) -> tuple[str, str, str]:
        """The kind, the rule and a clause. `source` is what gives the prescribed boards."""
        cards, boards = self.position.by_number, _not_among(recorded, prescribed)
        got, due = opponents(recorded), opponents(prescribed)
        if got == due:
            whites = names(cards[board.black] for board in boards)
            return kinds.COLOUR, "colours", f"the right pairs, but {source} gives White to {whites}"

        def name(number: int | None) -> str:
            return who(cards[number]) if number else "nobody"

        clause = f"legal, but not the pairing that {source} gives, on {some(len(boards), 'board')}"
        if first := next((number for number in due if got.get(number) != due[number]), None):
            clause += f": {name(first)} is due to meet {name(due[first])}"
            clause += f", and has {name(got.get(first))}"
        return kinds.OTHER, "pairs", clause

    def _verdict(
        self,
        kind: str,
        rule: str,
        clause: str,
        recorded: Sequence[Board],
        prescribed: Sequence[Board],
    ) -> Finding:
        round = self.position.round
        players = [side for board in _not_among(recorded, prescribed) for side in board]
        kind = kinds.DISCRETION if self.system.discretionary else kind
        return kinds.verdict(kind, rule, round, f"Round {round}: {clause}.", players)


def group_reason(position: Position, card: Card) -> Reason:
    """A player's score, and place among those who share it."""
    group = [other for other in position.taking_part() if other.score == card.score]
    place = f"{ordinal(group.index(card) + 1)} of the {len(group)}"
    if len(group) == 1:
        place = "the only one"
    message = f"{who(card)} has {score_of(card)}, and is {place} with that score."
    return Reason(Topic.GROUP, message, players=(card.number,))


def virtual_points(card: Card) -> list[str]:
    """A sentence if an entrant is paired by another score than the standings show."""
    if card.score == card.points:
        return []
    return [
        f"{who(card)} has {points(card.points)}, but is paired as if on "
        f"{short_points(card.score)}: the event is accelerated, which adds virtual points."
    ]


def _not_among(boards: Sequence[Board], others: Sequence[Board]) -> list[Board]:
    known = set(others)
    return [board for board in boards if board not in known]
