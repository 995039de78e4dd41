"""The virtual points that an event declares: by explicit records, or by naming a method."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from trfkit.model.acceleration import (
    BAKU,
    PROGRESSIVE,
    Acceleration,
    Method,
    progressive_points,
    spans_of_round,
    virtual_points,
)
from trfkit.model.declaration import Declaration
from trfkit.model.errors import InvalidInputError
from trfkit.model.tournament import Tournament


def accelerations_of(event: Tournament) -> tuple[Acceleration, ...]:
    """The virtual points in force. Explicit records override a method that is only named.

    The progressive method depends on results, so it adds each round that the records lack.
    """
    method = Declaration.of(event).acceleration
    if method is None or (event.accelerations and method.name != PROGRESSIVE):
        return event.accelerations
    return _by_method(event, method, event.accelerations)


def spans_by(event: Tournament, method: Method) -> tuple[Acceleration, ...]:
    """What a method gives, whatever the event declares, at least up to the next round."""
    return _by_method(event, method, ())


def possible_cuts(event: Tournament) -> list[int]:
    """Who may be the last of Baku's group A (C.04.7 art. 1.2), the likeliest first.

    The group is cut from the list at the start, and a file cannot tell a late entry from one who
    was in that list and missed round 1. So the boards of round 1 have to tell.
    """
    everyone = [player.number for player in event.players]
    cells = event.column(1)
    paired = [number for number, cell in zip(everyone, cells) if cell.paired]
    if not event.rounds_paired or len(paired) in (0, len(everyone)):
        return list(BAKU.cut(everyone).cuts)
    games = {(number, cell.opponent) for number, cell in zip(everyone, cells) if cell.opponent}
    seated = [number for number, cell in zip(everyone, cells) if cell.opponent]
    usual = *BAKU.cut(everyone).cuts, *BAKU.cut(paired).cuts
    cuts = dict.fromkeys((*usual, *_cuts_of_any_list(everyone, set(paired))))
    return sorted(cuts, key=lambda cut: -_games_explained(seated, games, cut))


def _by_method(
    event: Tournament, method: Method, recorded: Sequence[Acceleration]
) -> tuple[Acceleration, ...]:
    scoring, total, file = event.scoring, event.total_rounds, event.file
    if total is None:
        cause = f"{method.words} is declared, and it depends on the number of rounds"
        raise InvalidInputError(cause, "Give it, or add record 142.", file, setting="rounds")
    if method.name == BAKU.name and (scoring.win != 2 * scoring.draw or scoring.loss):
        cause = "Baku acceleration needs a win to be worth two draws, and a loss nothing"
        raise InvalidInputError(cause, "Give the virtual points in 250 or XXA records.", file)
    if method.name != PROGRESSIVE and not method.cuts:
        method = method._replace(cuts=tuple(possible_cuts(event)[:1]))
    numbers = [player.number for player in event.players]
    known = tuple(recorded) or method.spans(numbers, total, scoring.win)
    return _progressive(event, total, known) if method.name == PROGRESSIVE else known


def _progressive(
    event: Tournament, total: int, known: Sequence[Acceleration]
) -> tuple[Acceleration, ...]:
    """Round 1 shows the groups. What is recorded for a round that is not paired may be stale."""
    paired = max(event.rounds_paired, 1)
    spans = [
        replace(span, last_round=min(span.last_round, paired))
        for span in known
        if span.first_round <= paired
    ]
    at_start = {number: row[0] for number, row in virtual_points(spans).items()}
    first_missing = max((span.last_round for span in spans), default=1) + 1
    for round in range(first_missing, event.rounds_paired + 2):
        points = {
            number: progressive_points(
                at_start.get(number, 0), scored, round, total, event.scoring.win
            )
            for number, scored in event.as_known_in(round).points(round - 1).items()
        }
        spans += spans_of_round(round, points)
    return tuple(spans)


def _cuts_of_any_list(everyone: Sequence[int], paired: set[int]) -> Iterator[int]:
    """The last of group A in each list that has those paired in round 1 and some of the others."""
    paired_above = 0
    for place, number in enumerate(everyone, 1):
        smallest_a = paired_above + 1
        paired_above += number in paired
        smallest_b, largest_b = len(paired) - paired_above, len(everyone) - place
        # Group A is even, and group B is as large, or smaller by up to three.
        least, most = max(smallest_a, smallest_b), min(place, largest_b + 3)
        if least + least % 2 <= most:
            yield number


def _games_explained(seated: Sequence[int], games: set[tuple[int, int]], cut: int) -> int:
    """How many games of round 1 are upper half against lower half within the groups of a cut."""
    size = sum(number <= cut for number in seated)
    # The last of an odd group A floats down, or else the first of group B floats up.
    readings = [(size - 1, size + 1), (size + 1,)] if size % 2 else [(size,)]

    def explained(ends: Sequence[int]) -> int:
        brackets = (seated[start:end] for start, end in pairwise((0, *ends, len(seated))))
        return sum(game in games for each in brackets for game in zip(each, each[len(each) // 2 :]))

    return max(map(explained, readings))
