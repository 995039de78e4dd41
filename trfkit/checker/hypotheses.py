"""Settings with which an event may have been paired, though its file does not say so."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from trfkit.explain.words import points
from trfkit.model.acceleration import Acceleration, baku
from trfkit.model.declaration import Declaration
from trfkit.model.errors import TrfkitError
from trfkit.model.player import Player
from trfkit.model.points import HALF, POINT, Scoring, short_points
from trfkit.model.result import EMPTY, WHITE, Result
from trfkit.model.tournament import Tournament
from trfkit.pairing import registry
from trfkit.pairing.replay import inferred_initial_colour
from trfkit.pairing.system import System
from trfkit.text import listed, rounds
from trfkit.trf.totals import column_totals

_WIN_DRAW_LOSS = (POINT, HALF, 0), (200, 100, 0), (300, 100, 0), (300, 200, 100)
_FEWEST_FOR_ONE_ROUND = 5  # among fewer, any mistake may look like a round of a table
_ROUNDS_CANCELLED = 4  # at most, where the round count bears on every round


class Case(NamedTuple):
    """An event with the rounds that differ. `suspects` sit at the first one's differing boards."""

    event: Tournament
    system: System
    differing: tuple[int, ...]
    suspects: tuple[int, ...]


class Hypothesis(NamedTuple):
    """The event as it may have been paired: by another `system`, or in some `rounds` only."""

    rule: str
    wording: str
    remedy: str
    event: Tournament
    system: System | None = None
    rounds: range | None = None
    round: int | None = None
    players: tuple[int, ...] = ()
    setting: str = ""


Kind: TypeAlias = Callable[[Case], Iterator[Hypothesis]]


def other_edition(case: Case) -> Iterator[Hypothesis]:
    """An earlier or a later edition of the same rules."""
    for edition in registry.editions(case.system.family):
        if edition.name != case.system.name:
            wording = f"the event may have been paired by another edition, {edition.name}"
            yield from _by_system(case, edition.name, "other-edition", wording)


def other_swiss(case: Case) -> Iterator[Hypothesis]:
    """Two Swiss systems often agree on all but one round, so one round is no evidence."""
    if len(case.differing) < 2:
        return
    for other in _rivals(case.system):
        same_family = other.family and other.family == case.system.family
        if not (other.round_robin or other.discretionary or other.informal or same_family):
            wording = f"the event may have been paired by another system, {other.name}"
            yield from _by_system(case, other.name, "other-system", wording)


def round_robin(case: Case) -> Iterator[Hypothesis]:
    """A schedule by starting numbers, or Berger's by numbers that were drawn by lot."""
    if len(case.differing) < 2 and len(case.event.players) < _FEWEST_FOR_ONE_ROUND:
        return
    for other in _rivals(case.system):
        if other.round_robin:
            wording = f"the event may be a round robin, by the {other.name} tables"
            yield from _by_system(case, other.name, "round-robin", wording)
    if not case.system.teams:
        for seats in _berger_seatings(case.event):
            order = " ".join(str(player.number) for player in seats)
            wording = f"the event may be a Berger round robin, with lots drawn in the order {order}"
            seated = case._replace(event=replace(case.event, players=seats, pair_by_position=True))
            for hypothesis in _by_system(seated, "berger", "round-robin", wording):
                yield hypothesis._replace(remedy="Number the players by their lots.", setting="")


def acceleration(case: Case) -> Iterator[Hypothesis]:
    """Virtual points that the file does not declare, or declared ones that were not used."""
    event = case.event
    if case.system.round_robin or case.differing[0] > 2:
        return
    if event.accelerations or Declaration.of(event).baku:
        wording = "the acceleration that the file declares may not have been used"
        plain = replace(event, accelerations=(), **Declaration.of(event).without_baku()._asdict())
        yield Hypothesis("acceleration", wording, "Remove it from the file.", plain)
    remedy = "Declare it with 250 or XXA records."
    for what, spans in _usual_accelerations(case.system.entrants(event)):
        if case.system.teams:
            spans = tuple(replace(span, points=0, match_points=span.points) for span in spans)
        wording = f"the event may have had an undeclared acceleration, {what}"
        yield Hypothesis("acceleration", wording, remedy, replace(event, accelerations=spans))


def initial_colour(case: Case) -> Iterator[Hypothesis]:
    """The colour drawn for round 1."""
    view = case.system.entrants(case.event)
    other = (view.initial_colour or inferred_initial_colour(view) or WHITE).opposite
    yield Hypothesis(
        "initial-colour",
        f"the initial colour may have been {other.word}",
        "Give that colour, or correct record 152 or XXC.",
        replace(case.event, initial_colour=other),
        setting=f"initial_colour={other.word.lower()}",
    )


def bye_value(case: Case) -> Iterator[Hypothesis]:
    """A win, a draw or nothing for the pairing-allocated bye."""
    event, scoring = case.event, case.event.scoring
    before = case.differing[0] - 1
    had = (cell.result for player in event.players for cell in player.cells[:before])
    if Result.PAIRING_BYE in had and not case.system.teams:
        for value in sorted({scoring.win, scoring.draw, scoring.loss} - {scoring.pairing_bye}):
            yield Hypothesis(
                "bye-value",
                f"the bye value may have been {points(value)}, not "
                + short_points(scoring.pairing_bye),
                "Declare it in record 162, XXS or BBU.",
                replace(event, scoring=replace(scoring, pairing_bye=value)),
            )


def scoring_of_totals(case: Case) -> Iterator[Hypothesis]:
    """Another usual scoring system, if it gives every total in the points column."""
    event = case.event
    stated = {player.number: player.stated_points for player in event.players}
    if None in stated.values() or column_totals(event) == stated:
        return
    for win, draw, loss in _WIN_DRAW_LOSS:
        for bye in dict.fromkeys([win, draw, POINT]):
            rescored = replace(event, scoring=Scoring.of(win, draw, loss, bye=bye))
            if win != event.scoring.win and column_totals(rescored) == stated:
                values = "-".join(map(short_points, (win, draw, loss)))
                wording = f"games may have been scored {values}, with {points(bye)} for the bye"
                remedy = "The points column says so too. Declare it in record 162 or XXS."
                yield Hypothesis("scoring", wording, remedy, rescored)
                return


def round_count(case: Case) -> Iterator[Hypothesis]:
    """It decides which round is the last, and how long Baku's acceleration lasts."""
    event = case.event
    paired = case.system.entrants(event).rounds_paired
    assumed = event.total_rounds or paired
    bears_on_all = case.system.needs_total_rounds or Declaration.of(event).baku
    if bears_on_all or case.differing == (paired,):
        for total in range(paired, paired + 1 + (_ROUNDS_CANCELLED if bears_on_all else 1)):
            if total != assumed:
                more = " or more" if total > paired and not bears_on_all else ""
                yield Hypothesis(
                    "round-count",
                    f"the round count may have been {total}{more}, not {assumed}",
                    "Give that count, or correct record 142 or XXR.",
                    replace(event, total_rounds=total),
                    setting=f"rounds={total}",
                )


def with_initial_colour_as_played(case: Case) -> Iterator[Hypothesis]:
    """A program that writes one setting wrongly often writes the initial colour wrongly too."""
    view = case.system.entrants(case.event)
    played = inferred_initial_colour(view)
    if played and view.initial_colour is played.opposite:
        recoloured = case._replace(event=replace(case.event, initial_colour=played))
        for kind in other_edition, acceleration:
            for hypothesis in kind(recoloured):
                wording = (
                    f"{hypothesis.wording}, and the initial colour may have been {played.word}"
                )
                yield hypothesis._replace(wording=wording)


SETTINGS: tuple[Kind, ...] = (
    other_edition,
    round_robin,
    initial_colour,
    scoring_of_totals,
    bye_value,
    round_count,
    acceleration,
)
# Tried only if no single setting fits.
COMBINED: tuple[Kind, ...] = (with_initial_colour_as_played, other_swiss)


def _by_system(case: Case, name: str, rule: str, wording: str) -> Iterator[Hypothesis]:
    try:
        system = registry.get(name).for_event(case.event)
    except TrfkitError:
        return
    yield Hypothesis(
        rule, wording, "Name that system.", case.event, system, setting=f"system={name}"
    )


def _rivals(system: System) -> list[System]:
    """The other systems for the same kind of entrants."""
    others = (registry.get(name) for name in registry.names() if name != system.name)
    return [other for other in others if other.teams == system.teams]


def _berger_seatings(event: Tournament) -> Iterator[tuple[Player, ...]]:
    """The last seat meets, or the rest goes to, seats 1, h + 1, 2, h + 2 ... of 2h."""
    players = event.players
    cycle = (len(players) - 1) | 1
    if event.rounds_paired < cycle or len(players) < 3:
        return
    in_turn = [*range(1, cycle + 1, 2), *range(2, cycle + 1, 2)]
    if len(players) % 2:
        resting = [[p for p in players if not p.cell(round).opponent] for round in in_turn]
        seatings = [[player for some in resting for player in some]]
    else:
        seatings = [
            [*(event.by_number.get(last.cell(round).opponent, last) for round in in_turn), last]
            for last in players
        ]
    for seats in seatings:
        if len(seats) == len({player.number for player in seats}) == len(players):
            yield tuple(seats)


def _usual_accelerations(view: Tournament) -> Iterator[tuple[str, tuple[Acceleration, ...]]]:
    """Baku, then the older custom: the upper half for a round or two."""
    win, total = view.scoring.win, view.total_rounds or view.rounds_paired
    at_start = [p.number for p, cell in zip(view.players, view.column(1)) if cell != EMPTY]
    if len(at_start) < 4:
        return
    method = baku(at_start, total, win)
    yield "the Baku method", method
    by_baku = [span.points for span in method for _ in range(span.first_round, span.last_round + 1)]
    schedules = dict.fromkeys([tuple(by_baku), (win, win), (win,), (win, win, win // 2)])
    for last in _ends_of_upper_group(view, at_start, method[0].last_number):
        for schedule in schedules:
            values = listed([short_points(value) for value in schedule])
            when = rounds(range(1, len(schedule) + 1))
            yield (
                f"with virtual points of {values} in {when} for numbers 1 to {last}",
                tuple(Acceleration(v, r, r, 1, last) for r, v in enumerate(schedule, 1)),
            )


def _ends_of_upper_group(view: Tournament, at_start: Sequence[int], by_baku: int) -> list[int]:
    """As round 1 suggests, where the top player meets the middle of the group; then by halves."""
    paired = [player for player in view.players if player.cell(1).opponent]
    order = [player.number for player in paired]
    ends = [by_baku, at_start[len(at_start) // 2 - 1], at_start[(len(at_start) - 1) // 2]]
    size = 2 * order.index(paired[0].cell(1).opponent) if paired else 0
    if 0 < size < len(order):
        ends.insert(0, order[size - 1])
    return list(dict.fromkeys(ends))
