"""A US Chess pairing in words, from the steps that the engine took."""

from collections.abc import Iterator

from trfkit.explain.us_chess.switch_size import opponents_in, switch_size
from trfkit.explain.words import names, points, who
from trfkit.pairing.position import Card
from trfkit.pairing.us_chess import switches
from trfkit.pairing.us_chess.colours import due_colour
from trfkit.pairing.us_chess.engine import Game, Round, had_half_point_bye
from trfkit.pairing.us_chess.field import Field, Seat
from trfkit.pairing.us_chess.switches import Switch
from trfkit.pairing.us_chess.system import USChess
from trfkit.text import some

_PURPOSES = {
    switches.BARRED: "to part players who may not meet (rule 27A1)",
    switches.TEAM_MATES: "to keep team-mates apart (rule 28N1)",
    switches.THIRD_IN_A_ROW: "to avoid one colour three times running (rule 29E5f)",
    switches.EQUALISATION: "to equalise colours (rule 29E5b)",
    switches.ALTERNATION: "to alternate colours (rule 29E5a)",
}


def _rated(seat: Seat) -> str:
    return f"{who(seat.card)}, {f'rated {seat.rating}' if seat.rating else 'unrated'}"


def of_player(round: Round, system: USChess, card: Card) -> list[str]:
    """A player's group, opponent and colour."""
    field = round.field
    seat = next(seat for seat in field.seats if seat.card is card)
    group = [other for other in field.seats if other.score == seat.score]
    accelerated = seat.score != card.points
    added = ", with the point added for acceleration (rule 28R1)" if accelerated else ""
    lines = [
        f"{_rated(seat)}, is number {group.index(seat) + 1} of {len(group)} by rating in the group "
        f"on {points(seat.score)}{added}."
    ]
    if seat is round.bye:
        return [*lines, *_bye(round, system)]
    game = next(game for game in round.games if seat in game[:2])
    return [*lines, *_opponent(round, seat, game), *_colours(game)]


def of_round(round: Round, system: USChess) -> list[str]:
    """Group by group: who drops, the switches, and the colours that are missed."""
    lines = []
    for group in round.field.groups:
        seats = round.field.seats_in(group)
        score = seats[0].score
        lines.append(f"Group on {points(score)}: {some(len(seats), 'player')}.")
        steps = [_switch(round.field, each) for each in round.switches if each.one.score == score]
        for game in round.games:
            higher, lower = sorted(game[:2], key=lambda seat: seat.rank)
            if higher.score == score != lower.score:
                steps.append(f"{who(higher.card)} drops to meet {who(lower.card)} (rule 29D).")
        given = {seat: "wb"[side] for game in round.games for side, seat in enumerate(game[:2])}
        missing = [
            s.card for s in seats if s in given and due_colour(s.history) not in (None, given[s])
        ]
        if missing:
            steps.append(f"The due colour cannot be given to {names(missing)}.")
        if round.bye and round.bye.score == score:
            steps += _bye(round, system)
        lines += [f"  {step}" for step in steps or ["Upper half meets lower half (rule 29C1)."]]
    return lines


def _bye(round: Round, system: USChess) -> Iterator[str]:
    assert round.bye
    bye, booked = round.bye, system.booked(round.field.position)
    yield (
        f"{who(bye.card)} gets the bye, which goes to the lowest-rated rated player of the lowest "
        "group who may have it (rule 28L2)."
    )
    switched = next((each for each in round.switches if each.other is bye), None)
    passed: dict[str, list[Seat]] = {}
    for seat in round.field.seats[bye.rank + 1 :]:
        if switched and seat is switched.one:
            reason = "for the sake of colours (rule 28L2a)"
        elif not system.may_take_bye(seat.card):
            reason = "for an earlier bye or forfeit win (rule 28L3)"
        elif seat.score == bye.score and had_half_point_bye(seat, booked) > had_half_point_bye(
            bye, booked
        ):
            reason = "for a half-point bye, taken or booked (rule 28L4)"
        elif seat.score == bye.score and bye.rating and not seat.rating:
            reason = "as unrated (rule 28L2)"
        elif switched and seat.rank < switched.one.rank:
            reason = "for the sake of colours (rule 28L2a)"
        else:
            reason = "because the others could not then be paired (rule 27A1)"
        passed.setdefault(reason, []).append(seat)
    for reason, seats in passed.items():
        yield f"Passed over {reason}: {names(seat.card for seat in seats)}."


def _opponent(round: Round, seat: Seat, game: Game) -> Iterator[str]:
    opponent = game.black if game.white is seat else game.white
    first = opponents_in(round.halves).get(seat)
    if first and first.score == seat.score:
        yield f"Upper half against lower half gives {_rated(first)} (rule 29C1)."
        if switches.bar_cost(round.field, seat, first):
            yield _why_apart(round.field, seat, first)[1]
    elif first:
        higher, lower = sorted((seat, first), key=lambda each: each.rank)
        yield (
            f"Somebody must leave the group on {points(higher.score)}, so {who(higher.card)} "
            f"drops to {who(lower.card)}, on {points(lower.score)}: the nearest to the bottom of "
            "one group and the top of the other who may meet and leave the rest pairable "
            "(rule 29D)."
        )
    if first is not opponent:
        touched = {seat, first, opponent}
        made = [each for each in round.switches if {each.one, each.other} & touched]
        yield from (_switch(round.field, each) for each in made)
        if not made:
            yield "The group is rearranged to part players who may not meet (rule 27A1)."
        yield f"So the opponent is {_rated(opponent)}."


def _why_apart(field: Field, seat: Seat, other: Seat) -> tuple[str, str]:
    if seat.card.met & other.card.bit:
        return "27A1", "They have met (rule 27A1)."
    if field.legal[seat.rank] >> other.rank & 1:
        return "28N1", "They are team-mates (rule 28N1)."
    return "28T", "They are a forbidden pair (rule 28T)."


def _switch(field: Field, switch: Switch) -> str:
    kind = "a transposition" if switch.transposition else "an interchange"
    limit = switches.limit_for(field, switch.flaw)
    if (
        not switch.one.rating
        or not switch.other.rating
        or (limit is not None and switch.size > limit)
    ):
        size = "with an unrated player, which has no limit (rule 29E5g)"
    else:
        size = f"of {switch.size} rating points"
        if limit is not None:
            size += f", within {limit}"
    pair = f"{who(switch.one.card)} and {who(switch.other.card)}"
    return f"{pair} change places {_PURPOSES[switch.flaw]}: {kind} {size}."


def _colours(game: Game) -> Iterator[str]:
    def due(seat: Seat) -> str:
        colour, history = due_colour(seat.history), seat.history.upper().replace("X", "x")
        return f"{who(seat.card)} {f'{history}, due {colour.word}' if colour else 'none'}"

    white, black, reason = game
    if white.history:
        yield f"Colours so far: {due(white)}; {due(black)}."
    yield (
        f"{who(white.card)} has White against {who(black.card)}: {reason.text} "
        f"(rule {reason.rule})."
    )


def why_not_meet(round: Round, card: Card, other: Card) -> tuple[str, str]:
    """The rule that speaks against a pair who both take part, and a sentence."""
    field = round.field
    one, two = (next(s for s in field.seats if s.card is each) for each in (card, other))
    if switches.bar_cost(field, one, two):
        return _why_apart(field, one, two)
    if one.score != two.score:
        gap = points(abs(one.score - two.score))
        return "27A2", (
            f"Their scores differ by {gap}. Equal scores meet where they can (rule 27A2), and "
            "a drop is from the bottom of one group to the top of the next (rule 29D1)."
        )
    natural = opponents_in(round.natural)
    if natural.get(one) is two:
        return "29E5", "They are the natural pairing, but a switch does better (rule 29E5)."
    size = switch_size([(one, two)], natural)
    needs = "a switch" if size is None else f"a switch of {size} rating points"
    return "29E5", (
        f"They may meet, but that takes {needs} from the natural pairing, which a director "
        "makes only to part players or, within the limits, to improve colours (rule 29E5)."
    )
