"""The reasons that can be given whatever the system: groups, schedule, colours so far, the bye."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from trfkit.explain.colour import wish
from trfkit.explain.kinds import SCHEDULE
from trfkit.explain.legality import bye_bar, pair_bars
from trfkit.explain.reason import Reason, Topic
from trfkit.explain.recorded import opponents
from trfkit.explain.words import names, numbers, points, who
from trfkit.model.points import short_points
from trfkit.model.result import Board
from trfkit.pairing.position import Card, Position
from trfkit.pairing.round_robin.system import RoundRobin
from trfkit.pairing.system import System
from trfkit.text import ordinal, rounds, sentence, some


def group_reason(position: Position, card: Card) -> Reason:
    """A player's score, and place among those who share it."""
    group = [other for other in position.taking_part() if other.score == card.score]
    score = points(card.score)
    if card.score != card.points:
        score += f" for the pairing, {short_points(card.score - card.points)} of them virtual"
    place = f"is {ordinal(group.index(card) + 1)} of the {len(group)}" * (len(group) > 1)
    message = f"{who(card)} has {score}, and {place or 'is the only one'} with that score."
    return Reason(Topic.GROUP, message, players=(card.number,))


def player_reasons(
    position: Position, system: System, boards: Sequence[Board], card: Card
) -> Iterator[Reason]:
    """The facts behind one entrant's board."""
    opponent = position.by_number.get(opponents(boards).get(card.number, 0))
    if system.round_robin:
        what = f"meets seat {opponent.index + 1}" if opponent else "rests"
        message = (
            f"Results play no part. {who(card)} has seat {card.index + 1}, which {what} in round "
            f"{position.round} of the {system.name} table{', with these colours' * bool(opponent)}."
        )
        yield Reason(Topic.PAIRING, message, SCHEDULE, (card.number,))
        return
    yield group_reason(position, card)
    if opponent:
        pair = card.number, opponent.number
        yield Reason(Topic.OPPONENT, _opponent(position, system, card, opponent), players=pair)
        yield Reason(Topic.COLOUR, f"{wish(card)}; {wish(opponent)}.", players=pair)
    else:
        yield Reason(Topic.BYE, _bye(position, system, card), players=(card.number,))


def round_reasons(position: Position, system: System, boards: Sequence[Board]) -> Iterator[Reason]:
    """The boards by the higher score on each."""
    cards = position.by_number
    if system.round_robin:
        message = f"These are the boards of round {position.round} in the {system.name} table."
        yield Reason(Topic.PAIRING, message, SCHEDULE, boards=tuple(boards))
        return

    def top_score(board: Board) -> int:
        return max(cards[side].score for side in board if side)

    for score, found in groupby(sorted(boards, key=top_score, reverse=True), top_score):
        group = tuple(found)
        seated = [cards[side] for board in group for side in board if side]
        lower = [card for card in seated if card.score < score]
        message = f"{short_points(score)}-point group: {some(len(seated) - len(lower), 'player')}"
        message += f", and from below {names(lower)}." if lower else "."
        yield Reason(Topic.BRACKET, message, "", numbers(seated), group)


def why_not_meet(position: Position, system: System, card: Card, other: Card) -> tuple[str, str]:
    """The rule, if one can be named, and a sentence."""
    if isinstance(system, RoundRobin):
        return SCHEDULE, _scheduled(position, system, card, other)
    if bars := pair_bars(position, system, card, other):
        because = ", and ".join(f"{bar.reason} ({bar.rule})" for bar in bars)
        return bars[0].rule, f"They may not meet: {because}."
    gap = abs(card.score - other.score)
    scores = f"their scores differ by {points(gap)}" if gap else "they have the same score"
    return (
        "",
        f"No absolute rule keeps them apart, and {scores}; {system.name} prefers other pairs.",
    )


def _scheduled(position: Position, system: RoundRobin, card: Card, other: Card) -> str:
    size, seats = len(position.cards), {card.index + 1, other.index + 1}
    when = [
        round
        for round in range(1, system.fixed_rounds(size) + 1)
        if any(seats == set(board) for board in system.schedule(size, round))
    ]
    return sentence(
        f"the {system.name} table "
        + (f"has their game in {rounds(when)}" if when else "never pairs them")
    )


def _opponent(position: Position, system: System, card: Card, opponent: Card) -> str:
    if card.score == opponent.score:
        return f"{who(opponent)} has the same score."
    group = [c for c in position.taking_part() if c.score == card.score and c is not card]
    barred = [other for other in group if pair_bars(position, system, card, other)]
    message = f"{who(opponent)} has {points(opponent.score)}."
    return message + (f" In the group, {who(card)} may not meet {names(barred)}." if barred else "")


def _bye(position: Position, system: System, card: Card) -> str:
    message = f"The number to pair is odd, and {who(card)} is left over."
    lower = [other for other in position.taking_part() if other.score <= card.score]
    barred = [other for other in lower if other is not card and bye_bar(system, other)]
    if barred:
        message += f" With no higher a score, {names(barred)} may not have it ({system.bye_rule})."
    return message
