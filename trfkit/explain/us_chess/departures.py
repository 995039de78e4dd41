"""How far a director's choice lies from trfkit's, in rating points."""

from collections.abc import Iterator, Sequence

from trfkit.explain.kinds import DISCRETION, verdict
from trfkit.explain.us_chess.switch_size import Opponents, opponents_in, switch_size
from trfkit.explain.words import numbers, points, who
from trfkit.model.finding import Finding
from trfkit.model.result import Board
from trfkit.pairing.us_chess.colours import conflict
from trfkit.pairing.us_chess.engine import Round
from trfkit.pairing.us_chess.field import Seat
from trfkit.text import listed, sentence, some

_BOARDS_NAMED = 3


def verdicts(round: Round, recorded: Sequence[Board], prescribed: Sequence[Board]) -> list[Finding]:
    """How a legal round departs from trfkit's: a finding for each set of boards that differ.

    None of them is a fault.
    """
    position = round.field.position
    seat_of = {seat.card.number: seat for seat in round.field.seats}

    def opponents(boards: Sequence[Board]) -> Opponents:
        games = opponents_in([seat_of[no] for no in board] for board in boards if board.black)
        return dict.fromkeys(round.field.seats) | games

    theirs, ours, boards = opponents(recorded), opponents(prescribed), set(recorded)
    found = [_other_opponents(round, chain, theirs, ours) for chain in _chains(theirs, ours)]
    for white, black, reason in round.games:
        if (black.card.number, white.card.number) in boards:
            message = (
                f"{who(black.card)} has White against {who(white.card)}; trfkit has it the other "
                f"way round, as {reason.text} (rule {reason.rule})."
            )
            found.append((reason.rule, [black, white], message))
    opening = f"Round {position.round}, the director's choice:"
    return [
        verdict(
            DISCRETION, rule, position.round, f"{opening} {text}", numbers(s.card for s in seats)
        )
        for rule, seats, text in found
    ]


def _chains(theirs: Opponents, ours: Opponents) -> Iterator[list[Seat]]:
    """The sets of players who have exchanged opponents among themselves."""
    seen: set[Seat] = set()
    for start in ours:
        if start not in seen and theirs[start] is not ours[start]:
            chain = [start]
            seen.add(start)
            for seat in chain:
                for other in theirs[seat], ours[seat]:
                    if other and other not in seen:
                        seen.add(other)
                        chain.append(other)
            yield sorted(chain, key=lambda seat: seat.rank)


def _pairs(chain: Sequence[Seat], opponents: Opponents) -> list[tuple[Seat, Seat]]:
    return [(a, b) for a in chain if (b := opponents[a]) and a.rank < b.rank]


def _other_opponents(
    round: Round, chain: list[Seat], theirs: Opponents, ours: Opponents
) -> tuple[str, list[Seat], str]:
    played, due = _pairs(chain, theirs), _pairs(chain, ours)
    byes = [[seat for seat in chain if not side[seat]] for side in (theirs, ours)]
    gaps = [
        sorted(a.score - b.score for a, b in pairs if a.score != b.score) for pairs in (played, due)
    ]
    rule = "28L2" if any(byes) else "27A2" if gaps[0] != gaps[1] else "29E5"
    lines = [f"{_boards(played, byes[0])} in place of trfkit's {_boards(due, byes[1])}."]
    if byes[0] and byes[1] and byes[0][0].rating and byes[1][0].rating:
        apart = abs(byes[0][0].rating - byes[1][0].rating)
        lines.append(f"The two with the bye are {apart} rating points apart.")
    elif played and due:
        lines.append(_size(round, played, ours))
    if gaps[0] != gaps[1]:
        sums = [points(sum(each)) for each in gaps]
        lines.append(f"The opponents' scores differ by {sums[0]} in all, against {sums[1]}.")
    missed = [
        sum(bool(conflict(a.history, b.history, True)) for a, b in pairs) for pairs in (played, due)
    ]
    if missed[0] != missed[1]:
        clause = (
            f"{some(missed[0], 'colour conflict')} on these boards, against {missed[1] or 'none'}"
        )
        lines.append(sentence(clause))
    return rule, chain, " ".join(lines)


def _boards(pairs: Sequence[tuple[Seat, Seat]], byes: Sequence[Seat]) -> str:
    shown = [f"{a.card.number}-{b.card.number}" for a, b in pairs[:_BOARDS_NAMED]]
    if len(pairs) > _BOARDS_NAMED:
        shown.append(f"{len(pairs) - _BOARDS_NAMED} more")
    return listed([*shown, *(f"the bye for {who(seat.card)}" for seat in byes)])


def _size(round: Round, played: Sequence[tuple[Seat, Seat]], ours: Opponents) -> str:
    size, natural = switch_size(played, ours), opponents_in(round.natural)
    if size is None:
        return "The switch moves unrated players, and so has no size (rule 29E5g)."
    text = f"The switch is {size} rating points"
    if all(natural.get(one) is other for one, other in played):
        return f"{text}; these boards are the natural pairing."
    away, rules = switch_size(played, natural), round.field.variations
    if away is not None and away != size:
        text += f" ({away} from the natural pairing)"
    if away is None or not rules.limits:
        return f"{text}."
    if any(not seat.rating for pair in played for seat in pair):
        return f"{text}; with an unrated player it has no limit (rule 29E5g)."
    if away <= rules.alternation_limit:
        return f"{text}, within the {rules.alternation_limit}-point limit."
    if away <= rules.equalisation_limit:
        return (
            f"{text}, which only the {rules.equalisation_limit}-point limit for equalising allows."
        )
    return f"{text}, beyond the {rules.equalisation_limit}-point limit."
