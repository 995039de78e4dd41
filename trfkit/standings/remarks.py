"""What the reader of a table should know: warnings about it, and footnotes to its rows."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from trfkit import text
from trfkit.model.dates import possible_dates
from trfkit.model.finding import Finding, Severity
from trfkit.model.points import short_points
from trfkit.model.tournament import Adjustment, Tournament
from trfkit.standings import editions
from trfkit.standings.adjustments import noted_reasons, signed
from trfkit.standings.descriptors import Descriptor
from trfkit.standings.ledger import Ledger
from trfkit.standings.tiebreaks import BUCHHOLZ_FAMILY, POINTS, RATING_FAMILY, US_CHESS
from trfkit.standings.withdrawals import early_leavers, withdrawals


class Footnote(NamedTuple):
    """A remark on the rows of these starting numbers, each of which carries the mark."""

    mark: str
    rule: str
    text: str
    numbers: tuple[int, ...]


def footnotes(ledger: Ledger) -> Iterator[Footnote]:
    """Open games, withdrawals, and points that did not come from a result."""
    waiting = [no for no, row in ledger.entries.items() if any(entry.open for entry in row)]
    if waiting:
        remark = "A game has no result yet. An adjourned one counts as a draw until it has."
        yield Footnote("*", "open-game", remark, tuple(waiting))
    for number, completed in ledger.left_early.items():
        remark = (
            f"{ledger.named(number)} left after {completed.games} of {completed.scheduled} games. "
            f"With under half completed, those results count for nobody ({_leaving_rule(ledger)})."
        )
        yield Footnote("x", "left-early", remark, (number,))
    if withdrawn := [number for number in withdrawals(ledger) if number not in ledger.left_early]:
        yield Footnote("w", "withdrawn", "Withdrawn.", tuple(withdrawn))
    for score in (ledger.teams.primary, ledger.teams.secondary) if ledger.teams else ("",):
        for adjustment in ledger.on(score).event.adjustments:
            if adjustment.points and not adjustment.result and adjustment.round <= ledger.rounds:
                yield _bonus_footnote(ledger, adjustment, score)
    late = (fix for fix in ledger.event.corrections if fix.for_rating_only)
    if corrected := sorted({fix.number for fix in late if fix.round <= ledger.rounds}):
        remark = "A result was corrected for rating only. The one first entered counts here."
        yield Footnote("r", "rating-only", remark, tuple(corrected))


def _leaving_rule(ledger: Ledger) -> str:
    return "US Chess rule 30B" if ledger.follows_us_chess else "C.05 art. 6.6"


def _bonus_footnote(ledger: Ledger, adjustment: Adjustment, score: str) -> Footnote:
    mark, rule = ("b", "bonus") if adjustment.points > 0 else ("p", "penalty")
    numbers = tuple(number for number in ledger.entries if adjustment.covers(number))
    who = text.listed([*map(ledger.named, numbers)]) if adjustment.numbers else "everyone"
    when = f" in round {adjustment.round}" if adjustment.round else ""
    size = f"{short_points(abs(adjustment.points))} {score}".rstrip()
    remark = f"Includes a {rule} of {size}{when} for {who}"
    if len(numbers) == 1:
        name, amount = ledger.event.by_number[numbers[0]].name, signed(adjustment.points, score)
        if reasons := noted_reasons(ledger.event, adjustment.round, amount, name):
            remark += f": {'; '.join(reasons).rstrip('.')}"
    return Footnote(mark, rule, f"{remark}.", numbers)


def _warning(rule: str, message: str, remedy: str = "", setting: str = "") -> Finding:
    return Finding(rule, Severity.WARNING, message, remedy, setting=setting)


def result_doubts(ledger: Ledger) -> Iterator[Finding]:
    """Results that are missing, and results that are not counted."""
    if open_rounds := [e.round for row in ledger.entries.values() for e in row if e.open]:
        first, games = min(open_rounds), len(open_rounds) // 2
        missing = f"{games} results are" if games > 1 else "1 result is"
        message = f"the standings are provisional: {missing} missing"
        if first > 1:
            remedy = f"The last complete round is {first - 1}."
            yield _warning("provisional", message, remedy, f"round={first - 1}")
        else:
            yield _warning("provisional", message)
    for number in ledger.left_early:
        message = f"{ledger.named(number)} left early, and is not counted ({_leaving_rule(ledger)})"
        remedy = "If the event's rules say otherwise, count every game."
        yield _warning("left-early", message, remedy, "count-all-games")
    for number, completed in early_leavers(ledger).items() if ledger.teams else ():
        message = (
            f"{ledger.named(number)} left after {completed.games} of {completed.scheduled} "
            "matches, which still count: C.05 art. 6.6 speaks of players only"
        )
        yield _warning("team-left-early", message, "See what the league's own rules say.")


def tiebreak_doubts(ledger: Ledger, listed: Sequence[Descriptor]) -> Iterator[Finding]:
    """Tie-breaks that cannot or must not be used in this event."""
    for each in listed:
        if not each.computable:
            message = f"{each.text} cannot be computed, so the ties that reach it are left standing"
            yield _warning("own-tiebreak", message)
        elif each.tiebreak in RATING_FAMILY and ledger.has_unrated and not each.modifiers.unrated:
            message = f"{each.text} is dropped, because some players are unrated (C.07 art. 10)"
            yield _warning("unrated", message, f"To give them a rating, write {each.text}/U1400.")
        elif (
            each.tiebreak in BUCHHOLZ_FAMILY
            and ledger.round_robin
            and ledger.edition >= editions.CAPPED_DUMMY
        ):
            message = f"{each.text} is not allowed in a round robin (C.07 art. 8)"
            yield _warning("round-robin-buchholz", message, "Use SB or KS in its place.")


def edition_doubts(event: Tournament, listed: Sequence[Descriptor]) -> Iterator[Finding]:
    """Where the edition was taken from a date that does not settle it."""
    if all(each.tiebreak is POINTS or each.tiebreak in US_CHESS for each in listed):
        return
    taken, *others = editions.possible_editions(event)
    if editions.between_texts(event):
        message = (
            f"the event began before {editions.cited(taken)} came into force in August 2024, so "
            "its published tie-breaks may differ from these"
        )
        if others:
            remedy = "Until March 2024 most events still had the virtual opponent."
            yield _warning("older-rules", message, remedy, f"edition={others[0]}")
        else:
            yield _warning("older-rules", message, "The cut of SB, and EDE, were worded otherwise.")
    elif others and possible_dates(event.start_date):
        message = f"the date {event.start_date} has two readings; assumed {editions.cited(taken)}"
        remedy = "Write the date as YYYY/MM/DD, or name the edition of the tie-breaks."
        yield _warning("tiebreak-edition-assumed", message, remedy, f"edition={others[0]}")
