"""Who may meet whom, and how often, in a kind of event that has no pairing rules."""

from collections import Counter, defaultdict, deque
from collections.abc import Mapping, Sequence
from itertools import combinations, islice
from math import ceil
from typing import NamedTuple, TypeAlias

from trfkit.explain.words import called
from trfkit.model.finding import Finding, Severity
from trfkit.model.tournament import Tournament
from trfkit.text import count, rounds

MOST_UNMET = 20  # pairs that are named for meeting too seldom
_SEEDS = 8  # players from whom the sides are worked out

Pair: TypeAlias = tuple[int, int]
Meetings: TypeAlias = Mapping[Pair, list[int]]  # the rounds, for each pair that met


class Verified(NamedTuple):
    """What could be tested, as a clause, and the breaches of it."""

    what: str
    breaches: list[Finding]


def round_robin(view: Tournament, cycles: int | None) -> Verified:
    """Everyone meets everyone equally often."""
    pairs = list(combinations(sorted(view.by_number), 2))
    cycle = (len(view.players) - 1) | 1
    return _equally_often(view, pairs, cycle, cycles, "everyone meets everyone")


def scheveningen(event: Tournament, cycles: int | None) -> Verified:
    """Each player meets each of the other side, once in a cycle, and nobody of the own side."""
    meetings = _meetings(event)
    if len(event.teams) == 2:
        side, source = _team_of(event), "the team records"
    else:
        side, source = _sides_by_games(meetings), "the games"
    pairs = [(a, b) for a, b in combinations(sorted(side), 2) if side[a] != side[b]]
    cycle = max(Counter(side.values()).values(), default=1)
    across = _equally_often(event, pairs, cycle, cycles, "each player meets each of the other side")
    within = _within_a_side(event, meetings, side, "same-side", "are on the same side")
    return Verified(
        f"{across.what}, with the sides as {source} give them", within + across.breaches
    )


def schiller(event: Tournament) -> Verified:
    """Nobody meets a team-mate. Without team records there is nothing to test."""
    if not event.teams:
        return Verified("", [])
    found = _within_a_side(event, _meetings(event), _team_of(event), "team-mates", "are team-mates")
    return Verified("nobody meets a team-mate", found)


def double_swiss(view: Tournament) -> Verified:
    """Two players have one match at most: rounds 2k - 1 and 2k."""
    found = []
    for pair, when in _meetings(view).items():
        played = [round for round in when if view.by_number[pair[0]].cell(round).played]
        if len({(round + 1) // 2 for round in played}) > 1:
            fact = f"meet in more than one match, in {rounds(played)}"
            found.append(_breach(view, "meetings", pair, fact, played[-1]))
    return Verified("no two players have more than one match", found)


def _meetings(view: Tournament) -> Meetings:
    """A forfeit counts: the two were paired."""
    meetings = defaultdict(list)
    for player in view.players:
        for round, cell in enumerate(player.cells, 1):
            if cell.opponent > player.number:
                meetings[player.number, cell.opponent].append(round)
    return dict(meetings)


def _equally_often(
    view: Tournament, pairs: Sequence[Pair], cycle: int, cycles: int | None, who_meets: str
) -> Verified:
    """Until the event is over, a pair can only have met too often."""
    meetings, paired = _meetings(view), view.rounds_paired
    total = view.total_rounds or cycle * (cycles or ceil(paired / cycle))
    is_over = paired >= total
    if cycles is None and is_over and pairs:
        commonest = Counter(len(meetings.get(pair, ())) for pair in pairs).most_common(1)[0][0]
        cycles = commonest or 1
    due = cycles or ceil(total / cycle)

    def breach(pair: Pair) -> Finding:
        when = meetings.get(pair, [])
        fact = f"meet {_times(len(when))}, in {rounds(when)}" if when else "do not meet"
        last = when[-1] if len(when) > due else None
        return _breach(view, "meetings", pair, f"{fact}; they should meet {_times(due)}", last)

    found = [breach(pair) for pair in pairs if len(meetings.get(pair, ())) > due]
    if not is_over:
        return Verified(f"{who_meets} at most {_times(due)} so far", found)
    unmet = (pair for pair in pairs if len(meetings.get(pair, ())) < due)
    found += map(breach, islice(unmet, MOST_UNMET))
    if more := sum(1 for _ in unmet):
        message = f"{count(more, 'more pair')} should also have met more often"
        found.append(Finding("meetings", Severity.WARNING, message, file=view.file))
    return Verified(f"{who_meets} {_times(due)}", found)


def _within_a_side(
    event: Tournament, meetings: Meetings, side: Mapping[int, int], rule: str, fact: str
) -> list[Finding]:
    return [
        _breach(event, rule, (a, b), f"{fact}, and meet in round {round}", round)
        for (a, b), when in meetings.items()
        if a in side and side[a] == side.get(b)
        for round in when
    ]


def _team_of(event: Tournament) -> dict[int, int]:
    """Of those who were paired: a reserve need not meet anybody."""
    return {
        member: team.number
        for team in event.teams
        for member in team.members
        if member in event.by_number and any(c.opponent for c in event.by_number[member].cells)
    }


def _sides_by_games(meetings: Meetings) -> dict[int, int]:
    """The two sides that leave the fewest games within one, so that a wrong game stands out."""
    opponents = defaultdict[int, list[int]](list)
    for (a, b), when in meetings.items():
        opponents[a] += [b] * len(when)
        opponents[b] += [a] * len(when)

    def misfit(side: Mapping[int, int]) -> tuple[int, int]:
        within = sum(side[a] == side[b] for a in opponents for b in opponents[a])
        return within, abs(len(side) - 2 * sum(side.values()))

    splits = (_split_from(seed, opponents) for seed in sorted(opponents)[:_SEEDS])
    return min(splits, key=misfit, default={})


def _split_from(seed: int, opponents: Mapping[int, list[int]]) -> dict[int, int]:
    """Sides alternate outward from one player. Then whoever mostly met the own side changes."""
    side: dict[int, int] = {}
    for start in seed, *opponents:
        waiting = deque([] if start in side else [start])
        side.setdefault(start, 0)
        while waiting:
            player = waiting.popleft()
            for other in opponents[player]:
                if other not in side:
                    side[other] = 1 - side[player]
                    waiting.append(other)
    changed = True
    while changed:
        changed = False
        for player, met in opponents.items():
            if 2 * sum(side[other] == side[player] for other in met) > len(met):
                side[player], changed = 1 - side[player], True
    return side


def _times(amount: int) -> str:
    return {1: "once", 2: "twice"}.get(amount, f"{amount} times")


def _breach(view: Tournament, rule: str, pair: Pair, fact: str, round: int | None) -> Finding:
    both = " and ".join(called(number, view.by_number[number].name) for number in pair)
    return Finding(rule, Severity.WARNING, f"{both} {fact}", round=round, players=pair)
