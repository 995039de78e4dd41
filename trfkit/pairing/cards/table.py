"""Between player cards and positions, in both directions."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from trfkit.model.acceleration import Acceleration
from trfkit.model.errors import InvalidInputError, LimitError
from trfkit.model.finding import Finding
from trfkit.model.limits import MAX_PLAYERS
from trfkit.model.points import Points, Scoring
from trfkit.model.result import EMPTY, Board, Cell, Colour, Result
from trfkit.model.tournament import Tournament
from trfkit.pairing.cards.player_card import Float, PastRound, PlayerCard, as_decimal, exact_points
from trfkit.pairing.colours import preference_of
from trfkit.pairing.dutch.criteria import EDITION_2026
from trfkit.pairing.dutch.system import Dutch
from trfkit.pairing.position import DOWN, LEVEL, UNPLAYED, UNPLAYED_SCORING, UP, Card, Position
from trfkit.pairing.replay import position_before, recorded_boards
from trfkit.pairing.rounds import prepare_round
from trfkit.pairing.system import System

_PLAYED_MARKS = {Float.DOWN: DOWN, Float.UP: UP, None: LEVEL}
_UNPLAYED_MARKS = {Float.DOWN: UNPLAYED_SCORING, Float.UP: UP, None: UNPLAYED}


@dataclass(frozen=True)
class CardTable:
    """Every entrant's card before a round, and the round's boards once it is paired.

    `event` is None for cards that were not taken from one. `findings` say what was assumed.
    """

    system: System
    position: Position
    boards: list[Board]
    cards: list[PlayerCard]
    event: Tournament | None = None
    findings: tuple[Finding, ...] = ()

    @property
    def round(self) -> int:
        """The round's number."""
        return self.position.round


def refuse_without_results(system: System, source: str) -> None:
    """A system that needs more than a snapshot holds is refused by name."""
    if system.needs_cells or system.teams:
        lacking = "teams and their matches" if system.teams else "each past game with its result"
        raise InvalidInputError(
            f"the system {system.name} needs {lacking}, which {source} cannot hold",
            "Pair it from a TRF file or a Tournament.",
        )


def float_mark(floated: Float | None, played: bool) -> str:
    """What `Card.floats` holds for a round of which only the float is known."""
    return (_PLAYED_MARKS if played else _UNPLAYED_MARKS)[floated]


def table_before(event: Tournament, system: System, round: int | None = None) -> CardTable:
    """The cards before a round: by default the next, or the one in play. At the end, after all."""
    view = system.entrants(event)
    last, total = view.rounds_paired, system.fixed_rounds(len(view.players)) or view.total_rounds
    if round is None and last:
        if any(cell.pending for cell in view.column(last)):
            round = last
        elif total and last >= total:
            final = position_before(replace(view, total_rounds=last), last + 1)
            return table_of(event, system, final)
    # What pairing has to assume, the initial colour and the round count, is not on a card.
    return table_of(event, system, prepare_round(event, system, round)[0])


def table_of(
    event: Tournament, system: System, position: Position, boards: Sequence[Board] = ()
) -> CardTable:
    """The cards of one of an event's positions. The boards are by default the recorded ones."""
    view = system.entrants(event)
    if not boards and position.round <= view.rounds_paired:
        boards = recorded_boards(position, view.column(position.round))
    current = _current_floats(position, system, boards)
    cards = [
        PlayerCard(
            card.name,
            card.rating,
            card.title,
            card.team,
            id=player.fide_id or None,
            number=card.number,
            score=as_decimal(card.points),
            virtual_points=as_decimal(card.score - card.points),
            rounds=tuple(_past_round(*past, system) for past in zip(card.cells, card.floats)),
            present=bool(position.present & card.bit),
            current_float=current.get(card.number),
        )
        for card, player in zip(position.cards, view.players)
    ]
    return CardTable(system, position, list(boards), cards, event)


def pair_table(
    cards: Iterable[PlayerCard],
    system: System,
    total_rounds: int | None,
    initial_colour: Colour,
    scoring: Scoring,
) -> CardTable:
    """Pair the round after the last one on the cards."""
    refuse_without_results(system, "player cards")
    table = sorted(cards, key=lambda card: card.number)
    _check(table, total_rounds)
    position = _position(table, total_rounds, initial_colour, scoring)
    boards = system.pair(position)
    current = _current_floats(position, system, boards)
    floated = [replace(card, current_float=current.get(card.number)) for card in table]
    return CardTable(system, position, boards, floated)


def cards_after(paired: CardTable, cells: Mapping[int, Cell]) -> list[PlayerCard]:
    """The cards one round on, from each player's cell by number. Without one, they were absent."""
    before = paired.position
    position = _position(paired.cards, before.total_rounds, before.initial_colour, before.scoring)
    position.advance([cells.get(card.number, EMPTY) for card in paired.cards])
    return [
        replace(
            card,
            score=as_decimal(kept.points),
            rounds=(*card.rounds, _past_round(kept.cells[-1], kept.floats[-1], paired.system)),
            current_float=None,
        )
        for card, kept in zip(paired.cards, position.cards)
    ]


def _float(mark: str, system: System) -> Float | None:
    """By the system's edition of the Dutch rules; for any other system, by the one in force."""
    edition = system.edition if isinstance(system, Dutch) else EDITION_2026
    return Float.DOWN if mark in edition.downfloat_marks else Float.UP if mark == UP else None


def _past_round(cell: Cell, mark: str, system: System) -> PastRound:
    if cell.played:
        return PastRound(cell.opponent, cell.colour, _float(mark, system))
    unplayed = Result.ZERO_BYE if cell.result is Result.BLANK else cell.result
    return PastRound(cell.opponent, None, _float(mark, system), unplayed)


def _current_floats(
    position: Position, system: System, boards: Sequence[Board]
) -> dict[int, Float | None]:
    floats: dict[int, Float | None] = {}
    for white, black in boards:
        if not black:
            allocated = system.bye_result is Result.PAIRING_BYE  # C.04.3 art. 1.4.3
            floats[white] = _float(UNPLAYED_SCORING if allocated else UNPLAYED, system)
        elif gap := position.by_number[white].score - position.by_number[black].score:
            higher, lower = (white, black) if gap > 0 else (black, white)
            floats[higher], floats[lower] = Float.DOWN, Float.UP
    return floats


def _check(table: Sequence[PlayerCard], total_rounds: int | None) -> None:
    if not table:
        raise InvalidInputError("there are no cards to pair")
    if table[-1].number > MAX_PLAYERS:
        raise LimitError(f"pairing number {table[-1].number} is past the limit of {MAX_PLAYERS}")
    by_number = {card.number: card for card in table}
    if table[0].number < 1 or len(by_number) < len(table):
        raise InvalidInputError("each card needs its own pairing number", "Use assign_numbers.")
    rounds = len(table[0].rounds)
    if total_rounds is not None and rounds >= total_rounds:
        raise InvalidInputError(f"the event is over: the cards hold {rounds} rounds already")
    for card in table:
        if len(card.rounds) != rounds:
            raise InvalidInputError(
                f"player {table[0].number} has {rounds} past rounds, "
                f"and player {card.number} has {len(card.rounds)}",
                "Enter Z for each round that a player missed.",
            )
    for card in table:
        _check_games(card, by_number)


def _check_games(card: PlayerCard, by_number: Mapping[int, PlayerCard]) -> None:
    """Both cards of a game must show it, with opposite colours. An opponent may have left."""
    for round, past in enumerate(card.rounds, 1):
        if past.colour and past.opponent in by_number:
            other = by_number[past.opponent].rounds[round - 1]
            if (other.opponent, other.colour) != (card.number, past.colour.opposite):
                raise InvalidInputError(
                    f"in round {round} player {card.number} has {past.colour.word} against "
                    f"player {past.opponent}, whose card does not agree",
                    "Compare the two rows with the pairing table.",
                )


def _position(
    table: Sequence[PlayerCard], total_rounds: int | None, initial_colour: Colour, scoring: Scoring
) -> Position:
    round = len(table[0].rounds) + 1
    position = Position(
        (_card(card, scoring) for card in table),
        round=round,
        total_rounds=total_rounds,
        scoring=scoring,
        initial_colour=initial_colour,
        accelerations=[
            Acceleration(_points(card, "virtual_points"), round, round, card.number, card.number)
            for card in table
            if card.virtual_points
        ],
        snapshot=True,
    )
    for card, kept in zip(table, position.cards):
        kept.met = position.mask(past.opponent for past in card.rounds if past.colour)
    position.present = position.mask(card.number for card in table if card.present)
    position.arrived = position.mask(card.number for card in table if _was_paired(card))
    return position


def _card(card: PlayerCard, scoring: Scoring) -> Card:
    kept = Card(card.number, card.name, card.rating, card.title, card.team)
    unplayed = [past.unplayed for past in card.rounds if past.unplayed]
    kept.points = _points(card, "score")
    kept.colours = card.played_colours
    kept.preference = preference_of(kept.colours)
    kept.floats = "".join(float_mark(past.floated, not past.unplayed) for past in card.rounds)
    kept.byes = unplayed.count(Result.PAIRING_BYE)
    kept.forfeit_wins = unplayed.count(Result.FORFEIT_WIN)
    kept.unplayed_wins = sum(scoring.table[None][result] >= scoring.win for result in unplayed)
    return kept


def _points(card: PlayerCard, field: str) -> Points:
    try:
        return exact_points(getattr(card, field))
    except ValueError as error:
        raise InvalidInputError(f"the {field} of player {card.number}: {error}") from None


def _was_paired(card: PlayerCard) -> bool:
    return any(past.opponent or past.unplayed is Result.PAIRING_BYE for past in card.rounds)
