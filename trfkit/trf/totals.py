"""The points column: what the writer puts there, and what the reader accepts."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from trfkit.model.finding import Severity
from trfkit.model.limits import MAX_PLAYERS
from trfkit.model.player import Player
from trfkit.model.points import HALF, POINT, Points, Scoring, format_points, short_points
from trfkit.model.result import EMPTY
from trfkit.model.tournament import Tournament
from trfkit.trf.grammar import layout
from trfkit.trf.source import TrfSource

_USUAL_SCORING = (POINT, HALF, 0), (200, 100, 0), (300, 100, 0), (300, 150, 0), (300, 200, 100)


def column_totals(event: Tournament) -> dict[int, Points]:
    """What the points column should say: every cell, and the 240 byes of rounds already paired."""
    scoring, paired = event.scoring, event.rounds_paired
    if event.adjustments or event.requested_byes:
        totals, start = event.points(), paired
    else:
        totals, start = dict.fromkeys(event.by_number, 0), 0
    worth, absence = scoring.worth.__getitem__, scoring.zero_bye
    for player in event.players:
        totals[player.number] += sum(map(worth, player.cells[start:] if start else player.cells))
        if absence:  # an empty cell is an absence in a round that was paired, and in no other
            totals[player.number] += absence * (
                max(paired - max(len(player.cells), start), 0) - player.cells[paired:].count(EMPTY)
            )
    return totals


def check_totals(event: Tournament, source: TrfSource) -> None:
    """A stated total that no known way of counting gives earns a warning. The cells decide."""
    odd = list(odd_totals(event))
    if not odd:
        return
    if scoring := scoring_of_totals(event):
        message = (
            f"the points column follows {_in_words(scoring)}, but no record says so; "
            f"the results are counted {_in_words(event.scoring)}"
        )
        remedy = f"If the column is right, declare its system: {_record_162(scoring)}"
        line = source.player_lines[odd[0][0].number]
        source.report("undeclared-scoring", Severity.WARNING, message, remedy, line)
        return
    for player, total in odd:
        message = (
            f"player {player.number} has {format_points(player.stated_points or 0)} points, but "
            f"the results add up to {format_points(total)}; the results count"
        )
        remedy = "Look for a bye or a scoring record that is missing, or correct the total."
        source.report("points-total", Severity.WARNING, message, remedy, players=(player.number,))


def scoring_of_totals(event: Tournament) -> Scoring | None:
    """Another usual scoring system that gives every stated total, if the event's own does not.

    One odd total is no evidence: it is more likely a slip.
    """
    if len(list(islice(odd_totals(event), 2))) < 2:
        return None
    own = event.scoring
    for win, draw, loss in _USUAL_SCORING:
        for bye in dict.fromkeys([win, draw, POINT]):
            scoring = Scoring.of(win, draw, loss, bye=bye)
            is_other = (win, draw, loss) != (own.win, own.draw, own.loss)
            if is_other and not any(odd_totals(replace(event, scoring=scoring))):
                return scoring
    return None


def odd_totals(event: Tournament) -> Iterator[tuple[Player, Points]]:
    """Each player whose stated total no known way of counting gives, with the right one."""
    totals = column_totals(event)
    odd = [p for p in event.players if p.stated_points not in (None, totals[p.number])]
    if not odd:
        return
    paired = event.rounds_paired
    in_play = any(cell.pending for cell in event.column(paired))
    past, coming = event.points(), event.points(paired + 1)
    virtual = _virtual_points_in(event, paired + 1)
    ranked = event.as_ranked().points() if event.corrections else past
    for player in odd:
        number, cells = player.number, player.cells
        last = player.cell(paired)
        accepted = {
            past[number],
            coming[number],
            ranked[number],
            past[number] - event.bonus(number, paired),
            past[number] + virtual[number],
            sum(event.scoring.points(cell) for cell in cells if cell != EMPTY),
        }
        if in_play and not last.opponent:
            accepted.add(past[number] - event.scoring.points(last))
        if event.is_team_event:
            accepted.add(sum(event.scoring.points(cell) for cell in cells if cell.opponent))
        if player.stated_points not in accepted:
            yield player, totals[number]


def _in_words(scoring: Scoring) -> str:
    return "-".join(map(short_points, (scoring.win, scoring.draw, scoring.loss)))


def _record_162(scoring: Scoring) -> str:
    values = scoring.win, scoring.draw, scoring.loss, scoring.pairing_bye
    items = zip("WDLP", map(format_points, values))
    return layout("scoring_columns").write("162", items=items).rstrip()


def _virtual_points_in(event: Tournament, round: int) -> list[Points]:
    """By starting number. Some programs add them to the total."""
    points = [0] * (MAX_PLAYERS + 1)
    for span in event.accelerations:
        if span.first_round <= round <= span.last_round:
            count = span.last_number + 1 - span.first_number
            points[span.first_number : span.last_number + 1] = [span.points] * count
    return points
