"""From a tournament to its positions: the one before a given round, or each in turn."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from trfkit.model.result import BLACK, EMPTY, OPPOSITE, WHITE, Board, Cell, Colour, Result, board_of
from trfkit.model.tournament import Tournament
from trfkit.model.virtual import accelerations_of
from trfkit.pairing.position import Card, Position


def inferred_initial_colour(event: Tournament) -> Colour | None:
    """The initial colour that the first round with colours implies, by art. 5.2.5."""
    arrived: set[int] = set()
    for round in range(1, event.rounds_paired + 1):
        cells = event.column(round)
        arrived.update(place for place, cell in enumerate(cells) if cell.paired)
        for ahead, place in enumerate(sorted(arrived)):
            colour = cells[place].colour
            if colour and cells[place].opponent:
                return OPPOSITE[colour] if ahead % 2 else colour
    return None


def first_position(event: Tournament) -> Position:
    """The position before round 1, with everyone present."""
    team_of = {member: team.name for team in event.teams for member in team.members}
    position = Position(
        (
            Card(p.number, p.name, event.rating_of(p), p.title, team_of.get(p.number, ""))
            for p in event.players
        ),
        total_rounds=event.total_rounds,
        scoring=event.scoring,
        initial_colour=event.initial_colour or inferred_initial_colour(event) or WHITE,
        forbidden=event.forbidden,
        accelerations=accelerations_of(event),
    )
    _add_bonuses(position, event)
    return position


def position_before(event: Tournament, round: int) -> Position:
    """The position for a recorded round, or for the next one.

    In a recorded round, those with an opponent or the bye take part. In the next, those for whom
    nothing is entered.
    """
    known = event.as_known_in(round)
    position = first_position(known)
    for past in range(1, round):
        position.advance(known.column(past))
        _add_bonuses(position, known)
    cells = event.column(round)
    if round <= event.rounds_paired:
        position.present = _paired(position, cells)
    else:
        position.present = sum(c.bit for c, cell in zip(position.cards, cells) if cell == EMPTY)
        position.arrived |= _paired(position, cells)
    return position


def replay(event: Tournament) -> Iterator[tuple[Position, list[Board]]]:
    """Each recorded round's position, with the boards recorded for it.

    The position is one object that advances, so use it before asking for the next.
    """
    if event.total_rounds is None:
        event = replace(event, total_rounds=event.rounds_paired)
    position = first_position(event)
    for round in range(1, event.rounds_paired + 1):
        cells = event.column(round)
        if any(fix.round < round <= fix.last_round for fix in event.corrections):
            yield position_before(event, round), recorded_boards(position, cells)
        else:
            position.present = _paired(position, cells)
            yield position, recorded_boards(position, cells)
        position.advance(cells)
        _add_bonuses(position, event)


def recorded_boards(position: Position, cells: Sequence[Cell]) -> list[Board]:
    """A round's games and byes, by White's number. A pair without colours has the lower first."""
    boards = []
    for card, (opponent, colour, result, _, _) in zip(position.cards, cells):
        if not opponent:
            if result is Result.PAIRING_BYE:
                boards.append(Board(card.number, 0))
        elif colour is WHITE:
            boards.append(board_of(card.number, opponent))
        elif colour is None:
            other = cells[position.by_number[opponent].index].colour
            if other is BLACK or (other is None and card.number < opponent):
                boards.append(Board(card.number, opponent))
    return boards


def _paired(position: Position, cells: Sequence[Cell]) -> int:
    present = position.everyone
    for card, cell in zip(position.cards, cells):
        if not cell.opponent and cell.result is not Result.PAIRING_BYE:
            present ^= card.bit
    return present


def _add_bonuses(position: Position, event: Tournament) -> None:
    """Credit the bonuses and penalties of the round just over."""
    over = position.round - 1
    if any(not item.result and item.round == over for item in event.adjustments):
        for card in position.cards:
            card.points += event.bonus(card.number, over) - event.bonus(card.number, over - 1)
        position.rescore()
