"""The absolute rules, tested on the records alone, so that no engine vouches for itself."""

from collections.abc import Container, Iterable
from typing import NamedTuple

from trfkit.explain.kinds import ILLEGAL, verdict
from trfkit.explain.words import names, numbers, who
from trfkit.model.finding import Finding
from trfkit.model.result import FORFEITS, Board, Colour, Result
from trfkit.pairing.position import Card, Position
from trfkit.pairing.system import System
from trfkit.text import rounds, some

FORBIDDEN_PAIR = "forbidden-pair"
EXTRA_BYE = "extra-bye"

_LONGEST_HISTORY = 12
# The words of `System.bye_barred_after` that stand for one result each.
_BYE_GROUNDS = {
    "bye": (Result.PAIRING_BYE, "has already had the bye"),
    "forfeit-win": (Result.FORFEIT_WIN, "won by forfeit"),
    "full-bye": (Result.FULL_BYE, "had a full-point bye"),
}


class Bar(NamedTuple):
    """A rule that forbids a pair or a bye, and the facts that bring it into play.

    `reason` names those concerned; `predicate` is the same fact for after `who` or `they`.
    """

    rule: str
    reason: str
    predicate: str = ""


class Breach(NamedTuple):
    """A broken rule, and those who break it."""

    bar: Bar
    cards: tuple[Card, ...]


def broken_rules(position: Position, system: System, boards: Iterable[Board]) -> list[Finding]:
    """A verdict for each of the `breaches`."""
    return [_finding(position, *breach) for breach in breaches(position, system, boards)]


def breaches(position: Position, system: System, boards: Iterable[Board]) -> list[Breach]:
    """Every absolute rule that a round's boards break: rematches first."""
    system, cards, byes = system.for_round(position), position.by_number, []
    broken: list[Breach] = []
    for white, black in boards:
        if not black:
            byes.append(cards[white])
            continue
        a, b = cards[white], cards[black]
        wish = a.preference.absolute
        # Nearly every board is cleared here, which keeps a whole folder quick.
        if a.met & b.bit or (wish and wish is b.preference.absolute) or position.forbidden:
            broken += [Breach(bar, (a, b)) for bar in pair_bars(position, system, a, b)]
    if byes and not system.round_robin:
        broken += _broken_by_byes(position, system, byes)
    return sorted(broken, key=lambda breach: breach.bar.rule != system.rematch_rule)


def pair_bars(position: Position, system: System, a: Card, b: Card) -> list[Bar]:
    """The rules by which two entrants may not meet in this round."""
    bars = (test(position, system, a, b) for test in (_rematch, _forbidden, _same_absolute_colour))
    return [bar for bar in bars if bar]


def bye_bar(position: Position, system: System, card: Card) -> Bar | None:
    """C2: why an entrant may not have the pairing-allocated bye, if that is so."""
    if not system.bye_rule:
        return None
    grounds = system.bye_barred_after
    if grounds is not None and not position.snapshot:
        fact = _earlier_win_unplayed(position, card, grounds)
    elif system.may_take_bye(card):  # the system states no rule to test, or there are no cells
        fact = None
    else:
        fact = _earlier_win_unplayed(position, card, _BYE_GROUNDS)
        fact = fact or "has had a win's points without playing"
    return Bar(system.bye_rule, f"{who(card)} {fact}", fact) if fact else None


def needed_colour(position: Position, system: System, card: Card) -> Colour | None:
    """C3: the colour that an entrant must have. Art. 1.8: a topscorer need not."""
    played_for = (position.round - 1) * position.scoring.win
    exempt = system.topscorers_exempt and position.is_last_round and 2 * card.score > played_for
    return card.preference.absolute if system.colour_rule and not exempt else None


def colour_history(card: Card) -> str:
    """The last colours, with a dash for each round without a game: `W-BB`."""
    marks = "".join(cell.colour if cell.colour and cell.played else "-" for cell in card.cells)
    history = (marks or card.colours).upper()  # a snapshot has no cells
    if len(history) > _LONGEST_HISTORY:
        return f"...{history[-_LONGEST_HISTORY:]}"
    return history if card.colours else "no game"


def _earlier_win_unplayed(position: Position, card: Card, grounds: Container[str]) -> str | None:
    """What, of these grounds, an entrant's past rounds hold against a bye."""
    unplayed = [(round, cell) for round, cell in enumerate(card.cells, 1) if not cell.played]
    if not unplayed:
        return None
    worth_a_win = []
    if "unplayed-win" in grounds:
        scoring = position.scoring
        worth_a_win = [round for round, cell in unplayed if scoring.points(cell) >= scoring.win]
    for ground, (result, what) in _BYE_GROUNDS.items():
        when = [round for round, cell in unplayed if cell.result is result]
        if when := [round for round in when if ground in grounds or round in worth_a_win]:
            return f"{what} in {rounds(when)}"
    if worth_a_win:
        return f"had a win's points without playing in {rounds(worth_a_win)}"
    return None


def _rematch(position: Position, system: System, a: Card, b: Card) -> Bar | None:
    """C1. In a round robin, two entrants meet once in each cycle."""
    if not system.rematch_rule or not a.met & b.bit:
        return None
    first = _start_of_cycle(position, system) if system.round_robin else 1
    when = [
        round
        for round, cell in enumerate(a.cells, 1)
        if round >= first and cell.opponent == b.number and cell.result not in FORFEITS
    ]
    if a.cells and not when:
        return None
    met = f"have already met in {rounds(when)}" if when else "have already met"
    return Bar(system.rematch_rule, f"{who(a)} and {who(b)} {met}", met)


def _start_of_cycle(position: Position, system: System) -> int:
    length = system.cycle_length(len(position.cards))
    return position.round - (position.round - 1) % length if length else position.round


def _forbidden(position: Position, system: System, a: Card, b: Card) -> Bar | None:
    """A schedule cannot keep anybody apart."""
    if system.round_robin:
        return None
    for group in position.forbidden:
        in_force = group.first_round <= position.round <= (group.last_round or position.round)
        if in_force and a.number in group.numbers and b.number in group.numbers:
            reason = f"the event forbids {who(a)} and {who(b)} to meet"
            return Bar(FORBIDDEN_PAIR, reason, "are forbidden to meet in this event")
    return None


def _same_absolute_colour(position: Position, system: System, a: Card, b: Card) -> Bar | None:
    """C3."""
    wish = needed_colour(position, system, a)
    if not wish or wish is not needed_colour(position, system, b):
        return None
    need = f"must both have {wish.word}, after {colour_history(a)} and {colour_history(b)}"
    return Bar(system.colour_rule, f"{who(a)} and {who(b)} {need}", need)


def _broken_by_byes(position: Position, system: System, byes: list[Card]) -> list[Breach]:
    broken: list[Breach] = []
    for card in byes:
        bar = bye_bar(position, system, card)
        # A director who has no one else left gives a second bye.
        if bar and not (system.discretionary and _nobody_may_take_bye(position, system)):
            broken.append(Breach(Bar(bar.rule, f"{bar.reason}, and gets the bye now"), (card,)))
    if len(byes) > 1 and not system.discretionary:
        reason = f"a round has one pairing-allocated bye at most, and {some(len(byes), 'bye')}"
        broken.append(Breach(Bar(EXTRA_BYE, f"{reason} go to {names(byes)}"), tuple(byes)))
    return broken


def _nobody_may_take_bye(position: Position, system: System) -> bool:
    return all(bye_bar(position, system, card) for card in position.taking_part())


def _finding(position: Position, bar: Bar, involved: Iterable[Card]) -> Finding:
    message = f"Round {position.round}: illegal ({bar.rule}): {bar.reason}."
    return verdict(ILLEGAL, bar.rule, position.round, message, numbers(involved))
