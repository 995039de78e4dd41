"""The verdict on a round that is not the prescribed one."""

from collections.abc import Sequence
from dataclasses import replace

from trfkit.explain import kinds
from trfkit.explain.colour import colour_reason
from trfkit.explain.dutch.trace import Trace
from trfkit.explain.dutch.verdict import other_pairs
from trfkit.explain.kinds import SCHEDULE, verdict
from trfkit.explain.legality import broken_rules
from trfkit.explain.narrators import narrator_for
from trfkit.explain.recorded import opponents
from trfkit.explain.words import names, who
from trfkit.model.finding import Finding
from trfkit.model.result import Board
from trfkit.pairing.dutch.system import Dutch
from trfkit.pairing.position import Position
from trfkit.pairing.system import System
from trfkit.text import some

_MOST_COLOUR_VERDICTS = 4  # for one rule; more are told as one


def judge(
    position: Position,
    system: System,
    recorded: Sequence[Board],
    prescribed: Sequence[Board] | None,
) -> list[Finding]:
    """Findings of the gravest kind that applies; none if the two rounds are the same.

    `prescribed` is None if the round has no legal pairing.
    """
    system = system.for_round(position)
    broken = broken_rules(position, system, recorded)
    if prescribed is None:
        return _without_pairing(position, system, broken)
    if broken or set(recorded) == set(prescribed):
        return broken
    same_pairs = opponents(recorded) == opponents(prescribed)
    found: list[Finding] = []
    if isinstance(system, Dutch):
        if same_pairs:
            return _dutch_colours(position, system, recorded, prescribed)
        if set(opponents(recorded)) == set(opponents(prescribed)):
            found = other_pairs(Trace(position, system), recorded)
    elif narrator := narrator_for(system):
        found = narrator.differences(position, system, recorded, prescribed)
    return found or [_in_general(position, system, recorded, prescribed, same_pairs)]


def _without_pairing(position: Position, system: System, broken: list[Finding]) -> list[Finding]:
    round = position.round
    if round > (system.fixed_rounds(len(position.cards)) or round):
        message = f"Round {round}: illegal: the schedule of {system.name} has no such round."
        return [*broken, verdict(kinds.ILLEGAL, SCHEDULE, round, message, ())]
    remark = "No legal pairing exists for this round, so it is the chief arbiter's to decide."
    if not broken:
        return [verdict(kinds.ILLEGAL, "no-pairing", round, f"Round {round}: {remark}", ())]
    return [*broken[:-1], replace(broken[-1], message=f"{broken[-1].message} {remark}")]


def _dutch_colours(
    position: Position, system: Dutch, recorded: Sequence[Board], prescribed: Sequence[Board]
) -> list[Finding]:
    cards, round, played = position.by_number, position.round, set(recorded)
    by_rule: dict[str, list[tuple[Board, str]]] = {}
    for board in prescribed:
        if board not in played:
            pair = cards[board.white], cards[board.black]
            rule, why = colour_reason(position, *pair, system.edition.year)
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
            found.append(verdict(kinds.COLOUR, rule, round, message, players))
    return found


def _in_general(
    position: Position,
    system: System,
    recorded: Sequence[Board],
    prescribed: Sequence[Board],
    same_pairs: bool,
) -> Finding:
    """What can be said without knowing a system's criteria."""
    cards, round, due = position.by_number, position.round, set(prescribed)
    boards = [board for board in recorded if board not in due]
    players = [side for board in boards for side in board]
    source = f"the {system.name} table" if system.round_robin else system.name
    if same_pairs:
        kind, rule = kinds.COLOUR, SCHEDULE if system.round_robin else "colours"
        whites = names(cards[board.black] for board in boards)
        what = f"the right pairs, but {source} gives White to {whites}"
    else:
        kind, rule = (kinds.ORDER, SCHEDULE) if system.round_robin else (kinds.OTHER, "pairs")
        what = f"legal, but not the pairing that {source} gives, on {some(len(boards), 'board')}"
        what += _first_departure(position, recorded, prescribed)
    kind = kinds.DISCRETION if system.discretionary else kind
    return verdict(kind, rule, round, f"Round {round}: {what}.", players)


def _first_departure(
    position: Position, recorded: Sequence[Board], prescribed: Sequence[Board]
) -> str:
    def meets(opponent: int | None) -> str:
        return who(position.by_number[opponent]) if opponent else "nobody"

    got = opponents(recorded)
    for player, due in opponents(prescribed).items():
        if got.get(player) != due:
            return (
                f": {meets(player)} is due to meet {meets(due)}, and has {meets(got.get(player))}"
            )
    return ""
