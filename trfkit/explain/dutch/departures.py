"""Why a legal Dutch round is not the prescribed one."""

from collections.abc import Sequence

from trfkit.explain.colours import colour_reason
from trfkit.explain.dutch.alternatives import LOWEST_BYE
from trfkit.explain.dutch.sequence import why_later
from trfkit.explain.dutch.trace import Trace, both_ways
from trfkit.explain.dutch.wording import amount, bracket_name, counted
from trfkit.explain.kinds import COLOUR, ORDER, WORSE, verdict
from trfkit.explain.words import numbers, points, who
from trfkit.model.finding import Finding
from trfkit.model.result import Board
from trfkit.pairing.dutch.system import Dutch
from trfkit.pairing.position import Position

_MOST_COLOUR_VERDICTS = 4  # for one rule; more are told as one


def other_pairs(trace: Trace, recorded: Sequence[Board]) -> list[Finding]:
    """C5, which is settled before any bracket; else the first bracket that differs."""
    cards, round, lowest = trace.position.by_number, trace.position.round, trace.field.bye_score
    for card in (cards[white] for white, black in recorded if not black):
        if lowest is not None and card.score > lowest:
            message = (
                f"Round {round}: legal, but worse on {LOWEST_BYE} (the score of the player who "
                f"gets the bye). {who(card)} has {points(card.score)}; the prescribed pairing "
                f"gives it to a player with {points(lowest)}."
            )
            return [verdict(WORSE, LOWEST_BYE, round, message, [card.number])]
    pairs = ((cards[white].index, cards[black].index) for white, black in recorded if black)
    loss = trace.first_loss(both_ways(pairs))
    if not loss:
        return []
    moved = sorted(set(loss.other.pairs) ^ set(loss.step.chosen.pairs))
    others = trace.of(player for pair in moved for player in pair)
    place = f"Round {round}, {bracket_name(trace, loss.step)}"
    if not loss.values:
        article, fact, _, involved = why_later(trace, loss)
        message = (
            f"{place}: legal, and as good on every criterion, but later in the order "
            f"(art. {article}): {fact}."
        )
        return [verdict(ORDER, article, round, message, numbers([*involved, *others]))]
    theirs, ours = loss.values
    name, text = theirs.criterion.name, theirs.criterion.text
    own, best = counted(trace, theirs, loss.other, recorded), counted(trace, ours, loss.step.chosen)
    message = (
        f"{place}: legal, but worse on {name} ({text}). This pairing has {amount(theirs, own)}; "
        f"the prescribed pairing has {amount(ours, best)}."
    )
    return [verdict(WORSE, name, round, message, numbers([*own, *others]))]


def other_colours(
    position: Position, system: Dutch, recorded: Sequence[Board], prescribed: Sequence[Board]
) -> list[Finding]:
    """On the right pairs: the rule that gives each reversed board its colours."""
    cards, round, played = position.by_number, position.round, set(recorded)
    by_rule: dict[str, list[tuple[Board, str]]] = {}
    for board in prescribed:
        if board not in played:
            pair = cards[board.white], cards[board.black]
            rule, why = colour_reason(position, *pair, system.edition)
            by_rule.setdefault(rule, []).append((board, why))
    found = []
    for rule, boards in by_rule.items():
        together = [boards] if len(boards) > _MOST_COLOUR_VERDICTS else [[one] for one in boards]
        for group in together:
            (white, black), why = group[0]
            what = f"{who(cards[black])} has White against {who(cards[white])}"
            if len(group) > 1:
                what = f"colours are reversed on {len(group)} boards. On the first, {what}"
            message = f"Round {round}: the right pairs, but {what}. {why}"
            players = [side for board, _ in group for side in board]
            found.append(verdict(COLOUR, rule, round, message, players))
    return found
