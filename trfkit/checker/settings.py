"""Systems and settings by which an event may have been paired, though its file does not say so."""

from collections.abc import Iterator
from dataclasses import replace

from trfkit.checker.hypothesis import Case, Hypothesis, in_order, with_settings
from trfkit.explain.words import points
from trfkit.model.declaration import Declaration
from trfkit.model.errors import TrfkitError
from trfkit.model.player import Player
from trfkit.model.points import short_points
from trfkit.model.result import WHITE, Result
from trfkit.model.tournament import Tournament
from trfkit.pairing import registry
from trfkit.pairing.replay import inferred_initial_colour
from trfkit.pairing.system import System
from trfkit.trf import totals

OTHER_EDITION = "other-edition"

# A setting has few values, so it assumes less than a board made by hand does.
_SETTING_PRICE = 6
_RARE_SETTING_PRICE = 8
_LOTS_PRICE = 11
_OTHER_SWISS_PRICE = 15  # two Swiss systems often agree on all but one round

_FEWEST_FOR_ONE_ROUND = 5  # among fewer, any mistake may look like a round of a table
_ROUNDS_CANCELLED = 4  # at most, where the round count bears on every round


def is_from_lichess(event: Tournament) -> bool:
    """Lichess names itself as the place, the federation and the arbiter."""
    named = event.city, event.federation, event.chief_arbiter, event.program
    return any("lichess" in text.lower() for text in named)


def other_edition(case: Case) -> Iterator[Hypothesis]:
    """An earlier or a later edition of the same rules: programs are updated late."""
    editions = registry.editions(case.system.family) if case.hopeful else []
    for edition in editions:
        if edition.name != case.system.name and not case.assumes(OTHER_EDITION):
            wording = f"the event may have been paired by another edition, {edition.name}"
            if edition is editions[-1] and is_from_lichess(case.event):
                wording = f"the event may have been paired by {edition.name}, as Lichess does"
            for each in _by_system(case, edition, OTHER_EDITION, wording, _SETTING_PRICE):
                yield replace(each, probes=case.hopeful)


def other_swiss(case: Case) -> Iterator[Hypothesis]:
    """Another system of those that prescribe a round."""
    if len(case.differing) < 2:
        return
    for other in _rivals(case):
        same_family = other.family and other.family == case.system.family
        if not (other.round_robin or other.discretionary or other.informal or same_family):
            wording = f"the event may have been paired by another system, {other.name}"
            yield from _by_system(case, other, "other-system", wording, _OTHER_SWISS_PRICE)


def round_robin(case: Case) -> Iterator[Hypothesis]:
    """A schedule by starting numbers, or Berger's by numbers that were drawn by lot."""
    if len(case.differing) < 2 and len(case.event.players) < _FEWEST_FOR_ONE_ROUND:
        return
    for other in _rivals(case):
        if other.round_robin:
            wording = f"the event may be a round robin, by the {other.name} tables"
            yield from _by_system(case, other, "round-robin", wording, _RARE_SETTING_PRICE)
    if not case.pairs_players or case.story:
        return
    berger = registry.get("berger")
    for seats in _berger_seatings(case.event):
        numbers = [player.number for player in seats]
        order = " ".join(map(str, numbers))
        wording = f"the event may be a Berger round robin, with lots drawn in the order {order}"
        for each in _by_system(case, berger, "round-robin", wording, _LOTS_PRICE):
            remedy = "Number the players by their lots."
            yield replace(each, amend=in_order(numbers), remedy=remedy, setting="")


def initial_colour(case: Case) -> Iterator[Hypothesis]:
    """The colour drawn for round 1."""
    other = (case.view.initial_colour or inferred_initial_colour(case.view) or WHITE).opposite
    yield Hypothesis(
        "initial-colour",
        f"the initial colour may have been {other.word}",
        "Give that colour, or correct record 152 or XXC.",
        _SETTING_PRICE,
        with_settings(initial_colour=other),
        setting=f"initial_colour={other.word.lower()}",
    )


def bye_value(case: Case) -> Iterator[Hypothesis]:
    """A win, a draw or nothing for the pairing-allocated bye."""
    event, scoring = case.event, case.event.scoring
    with_bye = (
        round
        for round in case.replays.rounds
        if any(cell.result is Result.PAIRING_BYE for cell in event.column(round))
    )
    first_bye = next(with_bye, None)
    probes = [round for round in case.hopeful if first_bye and round > first_bye][:3]
    if not probes or not case.pairs_players:
        return
    for value in sorted({scoring.win, scoring.draw, scoring.loss} - {scoring.pairing_bye}):
        yield Hypothesis(
            "bye-value",
            f"the bye value may have been {points(value)}, not {short_points(scoring.pairing_bye)}",
            "Declare it in record 162, XXS or BBU.",
            _RARE_SETTING_PRICE,
            with_settings(scoring=replace(scoring, pairing_bye=value)),
            probes=probes,
        )


def scoring_of_totals(case: Case) -> Iterator[Hypothesis]:
    """Another usual scoring system, if it gives every total in the points column."""
    if scoring := totals.scoring_of_totals(case.event):
        values = "-".join(map(short_points, (scoring.win, scoring.draw, scoring.loss)))
        yield Hypothesis(
            "scoring",
            f"games may have been scored {values}, with {points(scoring.pairing_bye)} for the bye",
            "The points column says so too. Declare it in record 162 or XXS.",
            _SETTING_PRICE,
            with_settings(scoring=scoring),
            probes=case.differing,
        )


def round_count(case: Case) -> Iterator[Hypothesis]:
    """It decides which round is the last, and how long Baku's acceleration lasts."""
    paired = len(case.replays.rounds)
    assumed = case.view.total_rounds or paired
    bears_on_all = case.system.needs_total_rounds or Declaration.of(case.event).baku
    probes = [round for round in case.hopeful if bears_on_all or round == paired]
    longest = paired + (_ROUNDS_CANCELLED if bears_on_all else 1)
    for total in range(paired, longest + 1):
        if probes and total != assumed:
            more = " or more" if total > paired and not bears_on_all else ""
            yield Hypothesis(
                "round-count",
                f"the round count may have been {total}{more}, not {assumed}",
                "Give that count, or correct record 142 or XXR.",
                _RARE_SETTING_PRICE,
                with_settings(total_rounds=total * case.system.games_per_round),
                probes=probes,
                setting=f"rounds={total}",
            )


def _by_system(
    case: Case, system: System, rule: str, wording: str, price: int
) -> Iterator[Hypothesis]:
    try:
        fitted = system.for_event(case.event)
    except TrfkitError:
        return
    setting = f"system={system.name}"
    yield Hypothesis(rule, wording, "Name that system.", price, system=fitted, setting=setting)


def _rivals(case: Case) -> Iterator[System]:
    """The other systems for the same kind of entrants, unless the story has chosen one."""
    if any(hypothesis.system for hypothesis in case.story):
        return
    own = case.system
    for name in registry.names():
        try:
            other = registry.get(name)
        except TrfkitError:  # a plug-in that cannot be loaded
            continue
        alike = (other.teams, other.games_per_round) == (own.teams, own.games_per_round)
        if alike and name != own.name:
            yield other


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
