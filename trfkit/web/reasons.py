"""Why: a round's picture, one player's board, and the rule behind a number."""

from trfkit.api.explain import Halves, explain_pairing, round_picture, system_of_round
from trfkit.api.rules import cited_article, rules
from trfkit.api.systems import system_of
from trfkit.model.tournament import Tournament
from trfkit.reports.rules import SOURCES, STATES, label
from trfkit.text import fold
from trfkit.web.address import Address
from trfkit.web.opened import Opened
from trfkit.web.rendering import Shown


def picture(opened: Opened, at: Address) -> Shown:
    """By default the last round that was paired."""
    _, rounds = _entrants_and_rounds(opened, at)
    round = at.number("round") or max(opened.checked(at).rounds_checked, 1)
    drawn = round_picture(opened.event(at), opened.system_for(at, round), round=round)
    return Shown(
        "picture",
        picture=drawn,
        rounds=rounds,
        places_in=_places_in,
        lines_in=_lines_in,
        differing=opened.checked(at).differing_rounds,
    )


def why(opened: Opened, at: Address) -> Shown:
    """A player's board in a round, and with `versus` why not another opponent."""
    event, player, versus = opened.event(at), at.number("player"), at.number("versus")
    entrants, rounds = _entrants_and_rounds(opened, at)
    round = at.number("round") or max(entrants.rounds_paired, 1)
    system = opened.system_for(at, round)
    others = sorted((p for p in entrants.players if p.number != player), key=lambda p: fold(p.name))
    return Shown(
        "why",
        explanation=explain_pairing(event, system, round=round, player=player, versus=versus),
        rounds=rounds,
        others=others,
    )


def rule(opened: Opened, at: Address) -> Shown:
    """The article behind a citation, in the rules that paired the round."""
    cited, system, round = at.get("rule") or "", at.get("system"), at.number("round")
    own = None
    if system and round:
        system = system_of_round(opened.event(at), system, round)
        own = cited_article(system, cited.removeprefix("art. ").removeprefix("rule "))
    articles = [own] if own else rules(cited, system).articles
    titles = {text.name: text.title for text in rules().texts}
    return Shown(
        "rule", articles=articles, titles=titles, label=label, states=STATES, sources=SOURCES
    )


def _entrants_and_rounds(opened: Opened, at: Address) -> tuple[Tournament, range]:
    """The rounds that were paired, and the next if the event goes on."""
    event = opened.event(at)
    entrants = system_of(event, at.get("system")).entrants(event)
    paired = entrants.rounds_paired
    return entrants, range(1, paired + 1 + (paired < (entrants.total_rounds or paired + 1)))


def _places_in(halves: Halves) -> dict[int, tuple[int, float]]:
    """Where each entrant stands in a drawing that is 1 wide, and has 1 of height for each row."""
    sides = enumerate((halves.left, halves.right))
    return {seat.number: (x, row + 0.5) for x, seats in sides for row, seat in enumerate(seats)}


def _lines_in(halves: Halves) -> str:
    """An SVG path with a curve for each game: across, or an arc within one half."""
    places, curves = _places_in(halves), []
    for seat in (*halves.left, *halves.right):
        if seat.opponent in places and seat.number < seat.opponent:
            (x, y), (to_x, to_y) = places[seat.number], places[seat.opponent]
            curves.append(f"M{x} {y}C.5 {y} .5 {to_y} {to_x} {to_y}")
    return "".join(curves)
