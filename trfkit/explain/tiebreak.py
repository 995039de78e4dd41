"""A tie-break's value, term by term, from the same functions that rank."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from trfkit.explain.reason import Explanation, Reason, Topic
from trfkit.explain.words import called
from trfkit.model.errors import UsageError
from trfkit.model.points import POINT, short_points
from trfkit.model.result import DRAWS, LOSSES, WINS, Result
from trfkit.model.tournament import Tournament
from trfkit.pairing.system import System
from trfkit.standings.descriptors import Descriptor, items_of, parse
from trfkit.standings.direct_encounter import encounters
from trfkit.standings.ledger import Ledger
from trfkit.standings.order import final_groups, ranks_of, split, working_of
from trfkit.standings.ranking import Standings, standings
from trfkit.standings.regulations import as_meant, written
from trfkit.standings.terms import Group, Term, Working, decimal, exact, mean_of
from trfkit.standings.tiebreaks import POINTS, US_CHESS

_HAPPENED = {
    **dict.fromkeys(WINS, "beat"),
    **dict.fromkeys(DRAWS, "drew with"),
    **dict.fromkeys(LOSSES, "lost to"),
    Result.FORFEIT_WIN: "won by forfeit against",
    Result.FORFEIT_LOSS: "lost by forfeit to",
    Result.ADJOURNED: "adjourned against",
    Result.BLANK: "no result yet against",
    Result.PAIRING_BYE: "pairing-allocated bye",
    Result.FULL_BYE: "full-point bye",
    Result.HALF_BYE: "half-point bye",
    Result.ZERO_BYE: "did not play",
}


def explain_tiebreak(
    event: Tournament,
    number: int,
    descriptor: str,
    *,
    tiebreaks: str | Iterable[str] | None = None,
    edition: int | str | None = None,
    round: int | None = None,
    system: System | str | None = None,
) -> Explanation:
    """A player's value, or in a team event a team's, with a reason for each line of the sum.

    `tiebreaks`, by default the event's list, says who is still tied when DE is reached.
    """
    items = items_of(descriptor)
    if len(items) != 1:
        raise UsageError(f"'{descriptor}' is not one tie-break", "Name one, such as BH/C1.")
    asked = parse(items[0], event.is_team_event)
    if not asked.computable:
        raise UsageError(f"{asked.text} is the organiser's own rule, and cannot be computed")
    listed = tiebreaks if asked.tiebreak.split else POINTS.name
    table = standings(event, listed, edition=edition, round=round, system=system)
    ledger = table.ledger
    (asked,) = as_meant([asked], ledger)
    if number not in ledger.entries:
        raise UsageError(f"there is no {'team' if ledger.teams else 'player'} {number}")
    return _explanations(table, asked, [number])[0]


def tiebreak_sums(table: Standings) -> dict[int, list[Explanation]]:
    """For every entrant, how each tie-break of the standings adds up."""
    sums: dict[int, list[Explanation]] = {number: [] for number in table.ledger.entries}
    for asked in table.tiebreaks:
        if asked.computable and asked.tiebreak is not POINTS:
            for own, explanation in zip(sums.values(), _explanations(table, asked, list(sums))):
                own.append(explanation)
    return sums


def _explanations(table: Standings, asked: Descriptor, numbers: list[int]) -> list[Explanation]:
    ledger, explanations = table.ledger, []
    before = _before(asked, table.tiebreaks)
    tied = final_groups(ledger, before) if asked.tiebreak.split else []
    group_of = {number: group for group in tied for number in group}
    for number in numbers:
        lines: list[str] = []
        if asked.tiebreak.measure:
            lines += _sum(ledger, number, asked, working_of(ledger, number, asked))
        if asked.tiebreak.split:
            lines += _within_group(ledger, number, asked, before, group_of[number])
        reasons = tuple(Reason(Topic.TIEBREAK, line, asked.text, (number,)) for line in lines)
        heading = _heading(ledger, number, asked)
        explanations.append(
            Explanation(table.system, ledger.rounds, heading, (), reasons, {}, number)
        )
    return explanations


def _named(ledger: Ledger, number: int) -> str:
    name = ledger.event.by_number[number].name
    return called(number, name) if name else f"{'team' if ledger.teams else 'player'} {number}"


def _heading(ledger: Ledger, number: int, asked: Descriptor) -> str:
    tiebreak = asked.tiebreak
    edition = asked.modifiers.edition or ledger.edition
    source = tiebreak.source if tiebreak in US_CHESS else f"{tiebreak.source}, {edition} edition"
    rule = f"{tiebreak.title} ({source})" if tiebreak.source else tiebreak.title
    return f"{asked.text} of {_named(ledger, number)} after round {ledger.rounds}: {rule}."


def _sum(ledger: Ledger, number: int, asked: Descriptor, working: Working) -> Iterator[str]:
    yield from (f"  {_term(ledger, number, term)}" for term in working.terms)
    kept = [term for term in working.terms if not term.cut]
    if kept:
        parts = [Fraction(term.contribution, POINT * POINT) for term in kept]
        added = " + ".join(map(decimal, parts)).replace("+ -", "- ")
        if working.averaged:
            yield f"({added}) / {len(kept)} = {decimal(mean_of(kept))}"
        elif len(kept) > 1:
            yield f"{added} = {decimal(sum(parts, Fraction()))}"
    if working.remark:
        yield working.remark
    if working.value is not None:
        yield f"{asked.text} is {decimal(working.value)}."
    else:
        yield f"{asked.text} is undefined{'' if working.remark else ': no game is left to count'}."


def _term(ledger: Ledger, number: int, term: Term) -> str:
    figure = short_points(term.amount)
    if term.weight is not None:
        product = decimal(Fraction(term.contribution, POINT * POINT))
        figure += f" x {short_points(term.weight)} = {product}"
    if not term.round:
        return f"{term.note.capitalize()}: {figure}"
    entry, recorded = ledger.entries[number][term.round - 1], ledger.with_every_game
    if recorded and recorded.entries[number][term.round - 1] != entry:
        return f"Round {term.round}, not counted because a player left early: {figure}"
    happened = _HAPPENED[entry.result]
    if term.opponent:
        happened += f" {_named(ledger, term.opponent)}"
    note = f" ({term.note})" if term.note else ""
    if term.cut:
        note += ", cut as a voluntary unplayed round" if term.voluntary else ", cut"
    return f"Round {term.round}, {happened}: {figure}{note}"


def _before(asked: Descriptor, listed: Sequence[Descriptor]) -> Sequence[Descriptor]:
    names = [each.tiebreak.name for each in listed]
    name = asked.tiebreak.name
    return listed[: names.index(name)] if name in names else [parse(POINTS.name)]


def _within_group(
    ledger: Ledger, number: int, asked: Descriptor, before: Sequence[Descriptor], group: Group
) -> Iterator[str]:
    after = f" after {written(before)}" if before else ""
    if len(group) == 1:
        yield f"Nobody is tied with {_named(ledger, number)}{after}, so it does not apply."
        return
    parts = split(ledger, group, asked)
    yield f"{len(group)} are tied{after}:"
    facts = _group_facts(ledger, group, asked)
    for member, place in ranks_of(parts).items():
        yield f"  {place}. {_named(ledger, member)}: {facts[member]}"
    if len(parts) == 1:
        yield f"{asked.text} does not separate them."
    else:
        place = ranks_of(parts)[number]
        yield f"{asked.text}, applied again to any who stay level, gives place {place} among them."


def _group_facts(ledger: Ledger, group: Group, asked: Descriptor) -> dict[int, str]:
    facts: dict[int, list[str]] = {member: [] for member in group}
    teams, name = ledger.teams, asked.tiebreak.name
    scores = [asked.modifiers.score] if name == "DE" else []
    if teams and name.startswith("EDE"):
        scores = [teams.primary, teams.secondary]
    for score in scores:
        for member, row in encounters(ledger.on(score), group, asked.modifiers).items():
            fact = f"{decimal(row.total / POINT)} {score}".strip() + " against the others"
            if row.unmet:
                fact += f", {decimal(row.best / POINT)} at best with the {row.unmet} not met"
            facts[member].append(fact)
    if teams and name not in ("DE", "EDE"):
        for member in group:
            boards = ", ".join(decimal(exact(points)) for points in teams.board_points[member])
            facts[member].append(f"by board {boards}")
    return {member: "; ".join(known) for member, known in facts.items()}
