"""Pairing from player cards."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from trfkit.api.arguments import colour_named, require_one_each
from trfkit.model.errors import UsageError
from trfkit.model.points import STANDARD, Scoring
from trfkit.model.result import BLACK, WHITE, Cell, Colour
from trfkit.model.tournament import Tournament
from trfkit.pairing import registry
from trfkit.pairing.acceleration import accelerated
from trfkit.pairing.cards.player_card import PlayerCard
from trfkit.pairing.cards.table import CardTable, cards_after, pair_table, table_before, table_of
from trfkit.pairing.rounds import PairedRound


def cards_of(
    source: Tournament | PairedRound, system: str | None = None, *, round: int | None = None
) -> list[PlayerCard]:
    """Each entrant's card before the next round or a given one, or for what `pair` returned.

    In a round that is recorded or paired, the cards have their `current_float`.
    """
    if isinstance(source, PairedRound):
        if system is not None or round is not None:
            raise UsageError("a paired round has its system and its number already")
        return table_of(source.event, source.system, source.position, source.boards).cards
    return pairing_table(source, system, round=round).cards


def pairing_table(
    event: Tournament,
    system: str | None = None,
    *,
    round: int | None = None,
    options: Mapping[str, object] | None = None,
    acceleration: str | None = None,
) -> CardTable:
    """The cards before a round, as a result to render.

    By default that is the next round, or the one in play. A finished event is shown whole.
    """
    if acceleration is not None:
        event = accelerated(event, registry.resolve(event, system, options), acceleration)
    chosen, doubts, _ = registry.choose(event, system, options)
    table = table_before(event, chosen, round)
    return replace(table, findings=(*doubts, *table.findings))


def pair_cards(
    cards: Iterable[PlayerCard],
    system: str = "dutch",
    *,
    total_rounds: int,
    initial_colour: Colour | str = WHITE,
    scoring: Scoring = STANDARD,
    options: Mapping[str, object] | None = None,
) -> CardTable:
    """Pair the round after the last one on the cards, without the results of past games."""
    chosen = registry.get(system).with_options(options or {})
    return pair_table(cards, chosen, total_rounds, colour_named(initial_colour), scoring)


def advance_cards(table: CardTable, results: Sequence[str]) -> list[PlayerCard]:
    """The cards for the next round, from a result for each game of this one, in board order."""
    from trfkit.event.outcomes import OPEN, parse_outcome

    games = [board for board in table.boards if board.black]
    require_one_each(results, len(games))
    cells = {no: Cell(0, None, table.system.bye_result) for no, black in table.boards if not black}
    for (white, black), outcome in zip(games, map(parse_outcome, results)):
        if outcome == OPEN:
            raise UsageError(f"the game of players {white} and {black} needs a result")
        cells[white] = Cell(black, WHITE, outcome.white)
        cells[black] = Cell(white, BLACK, outcome.black)
    return cards_after(table, cells)
