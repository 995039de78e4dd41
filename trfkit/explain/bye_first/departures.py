"""Where a legal pairing first departs from the prescribed one, and on what it loses there."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from trfkit.explain import kinds
from trfkit.explain.bye_first.trace import Trace
from trfkit.explain.legality import pair_bars
from trfkit.explain.recorded import opponents
from trfkit.explain.words import points, who
from trfkit.matching.graphs import Mates
from trfkit.model.errors import NoPairingError
from trfkit.model.finding import Finding
from trfkit.model.result import Board
from trfkit.pairing.bye_first.procedure import Bracket
from trfkit.pairing.bye_first.stages import Stage, UpfloaterStage
from trfkit.pairing.position import Card


class Departure(NamedTuple):
    """`clause` is a sentence without its capital and its full stop."""

    kind: str
    rule: str
    clause: str
    players: Sequence[int]


def verdicts(trace: Trace, recorded: Sequence[Board], prescribed: Sequence[Board]) -> list[Finding]:
    """On a legal round of the same entrants: its first other choice, or else its other colours."""
    round = trace.position.round
    first = _departure(trace, recorded, "this pairing")
    found = [first] if first else _other_colours(trace, set(recorded), prescribed)
    return [
        kinds.verdict(kind, rule, round, f"Round {round}: {clause}.", players)
        for kind, rule, clause, players in found
    ]


def why_not_meet(trace: Trace, card: Card, other: Card) -> tuple[str, str]:
    """The rule that forbids a pair, or on which the best round with that pair loses."""
    opening = f"Not against {who(other)}"
    for bar in pair_bars(trace.position, trace.system, card, other):
        return bar.rule, f"{opening}: {bar.reason} ({bar.rule})."
    forced = trace.system.round(trace.position)
    forced.adjacent = [row & ~card.bit & ~other.bit for row in forced.adjacent]
    forced.adjacent[card.index], forced.adjacent[other.index] = other.bit, card.bit
    try:
        boards = forced.boards()
    except NoPairingError:
        rule = forced.completion_rule
        return rule, f"{opening}: the others could then not all be paired ({rule})."
    found = _departure(trace, boards, "the best round in which they meet")
    return (found.rule, f"{opening}: {found.clause}.") if found else ("", "These two do meet.")


def _departure(trace: Trace, boards: Sequence[Board], subject: str) -> Departure | None:
    cards = trace.position.by_number
    mates: Mates = {}
    for number, opponent in opponents(boards).items():
        if opponent:
            mates[cards[number].index] = cards[opponent].index
        elif trace.bye and cards[number] is not trace.bye:
            return _other_bye(trace, cards[number], trace.bye, subject)
    for bracket in trace.brackets:
        for stage in bracket.stages:
            if stage.choice(mates) != stage.choice(trace.mates):
                return _other_choice(trace, bracket, stage, mates, subject)
    return None


def _other_bye(trace: Trace, given: Card, due: Card, subject: str) -> Departure:
    rule = next(rule for rule in trace.round.bye_rules() if rule.key(given) != rule.key(due))
    article = trace.round.bye_article
    clause = (
        f"{subject} gives the bye to {who(given)}. It is due to {who(due)}, "
        f"who of the two has {rule.text} (art. {article})"
    )
    return Departure(kinds.WORSE, article, clause, (given.number, due.number))


def _other_choice(
    trace: Trace, bracket: Bracket, stage: Stage, mates: Mates, subject: str
) -> Departure:
    given, due = stage.choice(mates), stage.choice(trace.mates)
    extra, missing = trace.told(given - due), trace.told(due - given)
    if isinstance(stage, UpfloaterStage):
        what = f"brings up {trace.told(given)}, where the rules bring up {trace.told(due)}"
    else:
        what = f"pairs {extra}, where the rules pair {missing}"
    clause = f"in the bracket of {points(bracket.score)}, {subject} {what}"
    involved = [trace.cards[index].number for item in sorted(given ^ due) for index in item]
    if loss := trace.loss(stage, mates):
        clause += f". That is worse on {loss}"
        return Departure(kinds.WORSE, loss.criterion.code, clause, involved)
    article, order = stage.order
    clause += f". That is as good, but comes later: {order} (art. {article})"
    return Departure(kinds.ORDER, article, clause, involved)


def _other_colours(
    trace: Trace, recorded: set[Board], prescribed: Sequence[Board]
) -> Iterator[Departure]:
    """One verdict for each rule that is broken, told by its first board."""
    cards = trace.position.by_number
    by_rule: dict[str, list[Board]] = {}
    for board in prescribed:
        if board not in recorded:
            _, rule = trace.round.colours(cards[board.white], cards[board.black])
            by_rule.setdefault(rule.text, []).append(board)
    for boards in by_rule.values():
        white, black = (cards[number] for number in boards[0])
        article, why = trace.colour_reason(white, black)
        what = f"{who(black)} has White against {who(white)}"
        if len(boards) > 1:
            what = f"colours are reversed on {len(boards)} boards. On the first, {what}"
        clause = f"the right pairs, but {what}. {why.removesuffix('.')}"
        yield Departure(kinds.COLOUR, article, clause, [side for board in boards for side in board])
