"""Virtual points that a file does not declare, and declared ones that were not used."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, combinations

from trfkit.checker.hypothesis import Case, Hypothesis
from trfkit.model.acceleration import BAKU, PROGRESSIVE, Acceleration, Method
from trfkit.model.declaration import Declaration
from trfkit.model.points import short_points
from trfkit.model.tournament import Tournament
from trfkit.pairing import registry
from trfkit.pairing.acceleration import accelerated
from trfkit.text import listed, rounds

ACCELERATION = "acceleration"

_PRICE = 8
_PRICE_OF_A_CUT = 4
_WITH_ONE_CUT = "haley", "soft-haley", BAKU.name
_HALF_WINS_BY_ROUND = (2,), (2, 2, 1), (2, 2, 2)  # older customs, which have no name
_MOST_CUTS = 10
_MOST_TIED = 4


def acceleration(case: Case) -> Iterator[Hypothesis]:
    """FIDE's method, and then any of the others with the cuts that round 1 shows."""
    event = case.event
    if not case.system.accelerable or case.differing[0] > 2 or case.assumes(ACCELERATION):
        return
    if event.accelerations or Declaration.of(event).acceleration:
        yield Hypothesis(
            ACCELERATION,
            "the acceleration that the file declares may not have been used",
            "Remove it from the file.",
            _PRICE,
            lambda event: accelerated(event, case.system, None),
        )
    yield _by_method(case, BAKU)
    valleys = _valleys(case.view)
    apart = [(a, b) for a, b in combinations(sorted(valleys), 2) if b - a > 2]
    for cuts in _best_in_round_1(case, [*((valley,) for valley in valleys), *apart]):
        if len(cuts) == 2:
            yield _by_method(case, Method(PROGRESSIVE, cuts))
        else:
            yield from (_by_method(case, Method(name, cuts)) for name in _WITH_ONE_CUT)
            yield from (_by_custom(case, cuts[0], schedule) for schedule in _HALF_WINS_BY_ROUND)


def _valleys(view: Tournament) -> list[int]:
    """The starting numbers after which a group may end: few games of round 1 reach across them,
    and more reach across places on either side."""
    numbers, cells = list(view.by_number), view.column(1)
    place = {number: at for at, number in enumerate(numbers)}
    paired = [at for at, cell in enumerate(cells) if cell.opponent]
    across = list(accumulate(1 if place[cells[at].opponent] > at else -1 for at in paired))
    highest_before = list(accumulate(across, max))
    highest_after = list(accumulate(reversed(across), max))[::-1]
    low = [
        (games, number)
        for k, games in enumerate(across[:-1])
        if games < min(highest_before[k], highest_after[k])
        if games <= min(across[max(0, k - 2) : k + 3]) + 1
        # Those who missed round 1 may belong to either group.
        for number in numbers[paired[k] : paired[k + 1]]
    ]
    return [number for _, number in sorted(low)[:_MOST_CUTS]]


def _best_in_round_1(case: Case, choices: Sequence[tuple[int, ...]]) -> list[tuple[int, ...]]:
    """Methods with the same cuts give the same round 1."""
    methods = {
        cuts: Method(PROGRESSIVE if len(cuts) == 2 else _WITH_ONE_CUT[0], cuts) for cuts in choices
    }
    misfits = {cuts: case.misfit_with(_by_method(case, each), 1) for cuts, each in methods.items()}
    least = min(misfits.values(), default=0)
    return [cuts for cuts in choices if misfits[cuts] == least][:_MOST_TIED]


def _by_method(case: Case, method: Method) -> Hypothesis:
    def amend(event: Tournament) -> Tournament:
        total = event.total_rounds or event.rounds_paired
        return accelerated(replace(event, total_rounds=total), case.system, method)

    return Hypothesis(
        ACCELERATION,
        f"the event may have had an undeclared {method.words}",
        "Declare it with 250 or XXA records.",
        _PRICE + _PRICE_OF_A_CUT * len(method.cuts),
        amend,
        record=lambda event, _: registry.declare(amend(event), case.system, method),
    )


def _by_custom(case: Case, cut: int, half_wins: Sequence[int]) -> Hypothesis:
    values = [halves * case.view.scoring.win // 2 for halves in half_wins]
    spans = tuple(
        case.system.as_recorded(Acceleration(value, round, round, 1, cut))
        for round, value in enumerate(values, 1)
    )
    return Hypothesis(
        ACCELERATION,
        "the event may have had an undeclared acceleration, with virtual points of "
        f"{listed([short_points(value) for value in values])} in "
        f"{rounds(range(1, len(values) + 1))} for numbers 1 to {cut}",
        "Declare it with 250 or XXA records.",
        _PRICE + _PRICE_OF_A_CUT,
        lambda event: replace(accelerated(event, case.system, None), accelerations=spans),
    )
