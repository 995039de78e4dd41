"""A round from the bye to the colours, with the steps kept for explanations."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from trfkit.matching.pairable import is_pairable, maximum_matching, structure_of
from trfkit.model.result import WHITE, Board, Colour, Result
from trfkit.pairing.boards import no_pairing
from trfkit.pairing.us_chess import colours
from trfkit.pairing.us_chess.field import Field, Seat
from trfkit.pairing.us_chess.groups import Pair, natural_pairing
from trfkit.pairing.us_chess.switches import (
    TEAM_MATES,
    Switch,
    Switchboard,
    bar_cost,
    full_cost,
    gravest,
    limit_for,
)


class Game(NamedTuple):
    """A board, and the rule that gave its colours."""

    white: Seat
    black: Seat
    reason: colours.Reason


@dataclass(frozen=True)
class Round:
    """`halves` is upper half against lower half, and `natural` that with rematches removed."""

    field: Field
    games: Sequence[Game]
    bye: Seat | None
    halves: Sequence[Pair]
    natural: Sequence[Pair]
    switches: Sequence[Switch]

    @property
    def boards(self) -> list[Board]:
        """In order, the bye last."""
        boards = [Board(game.white.card.number, game.black.card.number) for game in self.games]
        return [*boards, Board(self.bye.card.number, 0)] if self.bye else boards


def pair_field(field: Field, may_take_bye: int, booked: Collection[int] = ()) -> Round:
    """Pair a round. `booked` has the numbers of those with a half-point bye still to come."""
    bye = _bye(field, may_take_bye, booked)
    playing = field.everyone ^ (1 << bye.rank if bye else 0)
    field.keep_team_mates_apart(playing)
    groups = list(natural_pairing(field, playing))
    pairs = [pair for group in groups for pair in group]
    halves = [pair[:] for pair in pairs]
    switches = [switch for group in groups for switch in _remove_rematches(field, group)]
    natural = [pair[:] for pair in pairs]
    switches += _improve_colours(field, pairs)
    if bye and (switch := _bye_for_colour(field, pairs, bye, may_take_bye, booked)):
        bye, switches = switch.other, [*switches, switch]
    return Round(field, list(_with_colours(field, pairs)), bye, halves, natural, switches)


def had_half_point_bye(seat: Seat, booked: Collection[int]) -> bool:
    """Rule 28L4: taken, or asked for."""
    taken = any(cell.result is Result.HALF_BYE for cell in seat.card.cells)
    return taken or seat.card.number in booked


def _claim_to_play(seat: Seat, booked: Collection[int]) -> tuple[int, bool, bool]:
    return seat.score, had_half_point_bye(seat, booked), not seat.rating


def _bye(field: Field, may_take_bye: int, booked: Collection[int]) -> Seat | None:
    """Rule 28L2: the lowest-rated rated player of the lowest group who leaves the rest pairable."""
    over = structure_of(field.legal, field.everyone)
    candidates = field.seats_in(over.spare & may_take_bye)
    if over.left_over > 1 or (over.left_over and not candidates):
        raise no_pairing(field.position)
    return min(reversed(candidates), key=lambda seat: _claim_to_play(seat, booked), default=None)


def _remove_rematches(field: Field, group: list[Pair]) -> list[Switch]:
    """Rule 29C2: by the smallest switches; where single ones fail, by a chain of them."""
    own = [pair for pair in group if pair[0].score == pair[1].score]
    if not any(bar_cost(field, *pair) for pair in own):
        return []
    switches = Switchboard(field, own[0][0].score, own, bar_cost).look_ahead()
    pool = sum(1 << seat.rank for pair in own for seat in pair)
    graph = field.strangers if is_pairable(field.strangers, pool) else field.allowed
    kept = {
        a.rank: b.rank for pair in own for a, b in (pair, pair[::-1]) if graph[a.rank] >> b.rank & 1
    }
    if len(kept) < pool.bit_count():
        mates = sorted(maximum_matching(graph, pool, kept).items())
        for pair, ranks in zip(own, [ranks for ranks in mates if ranks[0] < ranks[1]]):
            pair[:] = (field.seats[rank] for rank in ranks)
    return switches


def _improve_colours(field: Field, pairs: Sequence[Pair]) -> list[Switch]:
    """Group by group from the top. A dropped player's board belongs to both groups."""
    switches = []
    for score in dict.fromkeys(seat.score for seat in field.seats):
        boards = [pair for pair in pairs if score in (pair[0].score, pair[1].score)]
        if not any(full_cost(field, *pair) for pair in boards):
            continue
        if field.variations.method == "top-down":
            switches += Switchboard(field, score, boards, full_cost).top_down()
        else:
            visited = {pair[1].score for pair in boards} - {score}
            below = [pair for pair in pairs if pair[0].score in visited]
            switches += Switchboard(field, score, boards, full_cost, below).look_ahead()
    return switches


def _bye_for_colour(
    field: Field, pairs: Sequence[Pair], bye: Seat, may_take_bye: int, booked: Collection[int]
) -> Switch | None:
    """Variation 28L2a: one with no better claim to play gets the bye, if that mends a board."""
    if not field.variations.bye_for_colour:
        return None
    options = []
    for board, pair in enumerate(pairs):
        for side, seat in enumerate(pair):
            gain = full_cost(field, *pair) - full_cost(field, bye, pair[1 - side])
            as_due = _claim_to_play(seat, booked) == _claim_to_play(bye, booked)
            if 0 < 2 * gain < TEAM_MATES and as_due and may_take_bye >> seat.rank & 1:
                size, limit = abs(seat.rating - bye.rating), limit_for(field, gravest(gain))
                if limit is None or size <= limit:
                    options.append((-gain, size, -seat.rank, board, side))
    if not options:
        return None
    loss, size, _, board, side = min(options)
    instead, pairs[board][side] = pairs[board][side], bye
    return Switch(bye, instead, True, size, gravest(-loss))


def _with_colours(field: Field, pairs: Sequence[Pair]) -> Iterator[Game]:
    """The boards in order of score and rank, with their colours (rules 29E2 to 29E4)."""
    position, rules = field.position, field.variations
    ranked = [sorted(pair, key=lambda seat: seat.rank) for pair in pairs]
    ranked.sort(key=lambda pair: (-pair[0].score, -pair[1].score, pair[0].rank))
    # Later pairs of newcomers go on where the boards of round 1 left off.
    tosses = sum(1 for card in position.cards if card.cells and card.cells[0].opponent) // 2
    turns: Counter[int] = Counter()
    for higher, lower in ranked:
        due = colours.due_colour(higher.history)
        decided = colours.by_histories(higher.history, lower.history, rules.colour_history)
        if not decided and due:
            decided = _by_rank(field, higher, due, turns[higher.score])
            turns[higher.score] += 1
        elif not decided:
            first = position.initial_colour
            decided = first.opposite if tosses % 2 else first, colours.BY_TOSS
            tosses += 1
        colour, reason = decided
        yield Game(higher, lower, reason) if colour is WHITE else Game(lower, higher, reason)


def _by_rank(field: Field, higher: Seat, due: Colour, turn: int) -> tuple[Colour, colours.Reason]:
    """Rule 29E4, step 5, and its variations."""
    position, variation = field.position, field.variations.due_colour
    if variation == "in-turn":
        return due.opposite if turn % 2 else due, colours.BY_TURN
    minus = 2 * higher.card.points < position.scoring.win * (position.round - 1)
    if variation == "lower-if-minus" and minus:
        return due.opposite, colours.BY_MINUS_SCORE
    return due, colours.BY_RANK
