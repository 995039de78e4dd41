"""What the arbiter decides: byes, virtual points, forbidden pairs and penalties."""

from collections.abc import Sequence
from itertools import groupby

from trfkit.model.acceleration import Acceleration, virtual_points
from trfkit.model.limits import MAX_ROUNDS
from trfkit.model.points import Points
from trfkit.model.result import Result
from trfkit.model.tournament import Adjustment, Forbidden, RequestedBye, Tournament
from trfkit.trf.grammar import layout
from trfkit.trf.kind import Fields, Kind, Named
from trfkit.trf.players import optional_points, whole_number
from trfkit.trf.records.fields import first_and_last, numbers, points_text, positive
from trfkit.trf.records.row import (
    BBP,
    JAVAFO,
    TRF16,
    Attributes,
    Codes,
    Fact,
    Row,
    agreed,
    one_each,
)
from trfkit.trf.source import TrfSource

# ---- 240 and XXZ


def _read_byes(fields: Fields, items: Fields) -> list[RequestedBye]:
    round, result = positive(fields[1], "round"), Result(fields[0].upper())
    return [RequestedBye(round, number, result) for number in numbers(items)]


def _byes(source: TrfSource) -> Attributes:
    """XXZ names no round, so its absences are added once the games are known."""
    return {"requested_byes": tuple(bye for byes in source.values(BYES_OF_ROUND) for bye in byes)}


def _bye_lines(event: Tournament, _: Codes) -> list[str]:
    groups: dict[tuple[str, int], list[int]] = {}
    for bye in event.requested_byes:
        groups.setdefault((bye.result.value, bye.round), []).append(bye.number)
    return [layout("byes").write(*key, items=entrants) for key, entrants in groups.items()]


BYES_OF_ROUND: Kind[list[RequestedBye]] = Kind(
    "240",
    "byes",
    _read_byes,
    "240 H   4    3   17",
    names=lambda byes: Named([bye.number for bye in byes]),
)
LEFT_OUT: Kind[tuple[int, ...]] = Kind(
    "XXZ", "numbers", lambda _, items: numbers(items), "XXZ 4 17", names=Named
)
BYES = Row(
    (BYES_OF_ROUND, LEFT_OUT),
    _byes,
    _bye_lines,
    (Fact("requested_byes", "byes asked for in later rounds", (TRF16, JAVAFO)),),
)

# ---- 250 and XXA


def _read_acceleration(fields: Fields, _: Fields) -> Acceleration:
    match_points, points = (optional_points(field) or 0 for field in fields[:2])
    rounds, entrants = first_and_last(fields[2:4], "round"), first_and_last(fields[4:], "number")
    return Acceleration(points, *rounds, *entrants, match_points)


def _read_virtual_points(fields: Fields, items: Fields) -> tuple[int, tuple[Points, ...]]:
    return positive(fields[0], "player"), tuple(optional_points(item) or 0 for item in items)


def _accelerations(source: TrfSource) -> Attributes:
    lines: dict[int, list[tuple[int, tuple[Points, ...]]]] = {}
    for line, (number, by_round), _ in source.of(VIRTUAL_POINTS):
        lines.setdefault(number, []).append((line, by_round))
    rows = {
        number: agreed(source, f"the virtual points of player {number}", stated) or ()
        for number, stated in lines.items()
    }
    return {"accelerations": source.values(ACCELERATION) or _as_ranges(rows)}


def _as_ranges(rows: dict[int, tuple[Points, ...]]) -> tuple[Acceleration, ...]:
    """XXA lines, with neighbours and rounds that are alike taken together."""
    ranges = []
    for (_, row), run in groupby(enumerate(sorted(rows)), lambda at: (at[1] - at[0], rows[at[1]])):
        group = [number for _, number in run]
        for points, span in groupby(enumerate(row, 1), lambda item: item[1]):
            rounds = [round for round, _ in span]
            if points:
                ranges.append(Acceleration(points, rounds[0], rounds[-1], group[0], group[-1]))
    return tuple(ranges)


def _acceleration_lines(event: Tournament, preferred: Codes) -> Sequence[str]:
    spans = event.accelerations
    if not spans:
        return []
    teams = {team.number for team in event.teams} if event.is_team_event else ()
    entrants = teams or event.by_number
    if "XXA" in preferred and "250" not in preferred and not teams:
        shape, rounds = layout("virtual_points"), event.total_rounds
        return [
            shape.write(number, items=map(points_text, row[:rounds]))
            for number, row in sorted(virtual_points(spans).items())
            if number in entrants
        ]
    lines = []
    for span in spans:
        # The ends of a range must be in the file, and a late change may have removed one.
        group = range(span.first_number, span.last_number + 1)
        first = next((number for number in group if number in entrants), 0)
        last = next((number for number in reversed(group) if number in entrants), 0)
        values = points_text(span.match_points or None), points_text(span.points)
        if first:
            ends = span.first_round, span.last_round, first, last
            lines.append(layout("acceleration").write(*values, *ends))
    return lines


ACCELERATION: Kind[Acceleration] = Kind(
    "250",
    "acceleration",
    _read_acceleration,
    "250       1.0   1   3    1   20",
    names=lambda span: Named(sorted({span.first_number, span.last_number})),
)
VIRTUAL_POINTS: Kind[tuple[int, tuple[Points, ...]]] = Kind(
    "XXA",
    "virtual_points",
    _read_virtual_points,
    "XXA    3  1.0  1.0  0.5",
    names=lambda row: Named(row[:1]),
)
ACCELERATIONS = Row(
    (ACCELERATION, VIRTUAL_POINTS),
    _accelerations,
    _acceleration_lines,
    (Fact("accelerations", "virtual points", (TRF16,)),),
)

# ---- 260 and XXP


def _read_forbidden(fields: Fields, items: Fields) -> Forbidden:
    first, last = first_and_last(fields, "round")
    open_ended = last == MAX_ROUNDS or not whole_number(fields[1])
    if not numbers(items):
        raise ValueError("it names nobody")
    return Forbidden(numbers(items), first, None if open_ended else last)


def _read_always_forbidden(_: Fields, items: Fields) -> Forbidden:
    return Forbidden(numbers(items))


def _forbidden(source: TrfSource) -> Attributes:
    return {"forbidden": tuple(group for group in source.values(*_BANS) if group.numbers)}


def _forbidden_lines(event: Tournament, preferred: Codes) -> list[str]:
    return [
        layout("numbers").write("XXP", items=group.numbers)
        if "XXP" in preferred and (group.first_round, group.last_round) == (1, None)
        else layout("forbidden").write(
            group.first_round, group.last_round or MAX_ROUNDS, items=group.numbers
        )
        for group in event.forbidden
    ]


def _its_entrants(ruling: Forbidden | Adjustment) -> Named:
    return Named(ruling.numbers)


_BANS = (
    Kind("260", "forbidden", _read_forbidden, "260   1   9    3    8", names=_its_entrants),
    Kind("XXP", "numbers", _read_always_forbidden, "XXP 3 8", names=_its_entrants),
)
FORBIDDEN = Row(
    _BANS, _forbidden, _forbidden_lines, (Fact("forbidden", "forbidden pairs", (TRF16,)),)
)

# ---- 299

_ADJUSTED = {"1": "W", "=": "D", "0": "L"}


def _read_adjustment(fields: Fields, items: Fields) -> Adjustment:
    letter, match_points, points, round = fields
    if letter.upper() not in " WDLFHZ+-":
        raise ValueError(f"'{letter}' is none of W, D, L, F, H, Z, + and -")
    return Adjustment(
        optional_points(points) or 0,
        whole_number(round),
        numbers(items),
        Result(letter.upper()) if letter.strip() else None,
        optional_points(match_points) or 0,
    )


def _adjustment_line(item: Adjustment) -> str:
    letter = item.result or " "
    return layout("adjustment").write(
        _ADJUSTED.get(letter, letter),
        points_text(item.match_points or None),
        points_text(item.points),
        item.round or "000",
        items=item.numbers,
    )


ADJUSTMENT = Kind(
    "299", "adjustment", _read_adjustment, "299          -0.5    4   17", names=_its_entrants
)
ADJUSTMENTS = one_each(
    ADJUSTMENT,
    _adjustment_line,
    Fact("adjustments", "bonuses, penalties and special values (299)", (TRF16, BBP, JAVAFO)),
)
