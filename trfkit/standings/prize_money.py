"""Prize money: one prize for each player, shared among those who are level. Sums are in cents.

From the top down, those who are level take the largest prizes that they can, one each. They share
them as equally as is possible without anybody getting money that is not open to them.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations, groupby
from typing import Literal, NamedTuple, TypeAlias, get_args

from trfkit.model.errors import LimitError, UsageError
from trfkit.model.finding import Finding, Severity
from trfkit.standings.prizes import with_prize_lists
from trfkit.standings.ranking import Row, Standings
from trfkit.standings.withdrawals import withdrawals

Sharing: TypeAlias = Literal["equal", "hort", "none"]
SHARINGS: tuple[Sharing, ...] = get_args(Sharing)

MOST_PRIZES = 500
_MOST_CLASSES_IN_A_TIE = 12
_AMOUNT = re.compile(r"[$€£]?(0|[1-9][0-9]{0,11})(?:\.([0-9]{1,2}))?[$€£]?")


class Prize(NamedTuple):
    """A place in a category, with the starting numbers that it is open to."""

    category: str
    place: int
    amount: int
    open_to: frozenset[int]


class Award(NamedTuple):
    """What a player gets."""

    row: Row
    amount: int


class Pool(NamedTuple):
    """The prizes that a group of level players took, and how they are shared."""

    prizes: tuple[Prize, ...]
    awards: tuple[Award, ...]


@dataclass(frozen=True)
class PrizeMoney:
    """The pools from the top down. What is `paid` and `unawarded` adds up to what is `offered`."""

    standings: Standings = field(repr=False)
    sharing: Sharing
    pools: tuple[Pool, ...]
    unawarded: tuple[Prize, ...]
    offered: int
    findings: tuple[Finding, ...]

    @property
    def awards(self) -> list[Award]:
        """Everyone who gets money, pool by pool."""
        return [award for pool in self.pools for award in pool.awards]

    @property
    def paid(self) -> int:
        """The sum of the awards."""
        return sum(award.amount for award in self.awards)


def prize_money(
    standings: Standings,
    offered: Mapping[str, Sequence[object]],
    sharing: str = "equal",
    excluded: Iterable[int] = (),
) -> PrizeMoney:
    """Share out the amounts of each category. Of equal prizes, the one listed first goes first."""
    if sharing not in SHARINGS:
        remedy = f"Choose one of: {', '.join(SHARINGS)}."
        raise UsageError(f"there is no way to share called '{sharing}'", remedy)
    prizes = list(_prizes(standings, offered, frozenset(excluded)))
    left, pools = sorted(prizes, key=lambda prize: -prize.amount), []
    by_points = sharing != "none"
    for _, level in groupby(standings.counted, lambda row: row.points if by_points else row.rank):
        rows = list(level)
        taken, shares = _by_hort(rows, left) if sharing == "hort" else _equally(rows, left)
        pools += _pools(rows, taken, shares)
        left = [prize for prize in left if prize not in taken]
    findings = (*with_prize_lists(standings, list(offered)).findings, *_doubts(standings, pools))
    total = sum(prize.amount for prize in prizes)
    return PrizeMoney(standings, sharing, tuple(pools), tuple(left), total, findings)


def _prizes(
    standings: Standings, offered: Mapping[str, Sequence[object]], excluded: frozenset[int]
) -> Iterator[Prize]:
    if not offered or not all(offered.values()):
        raise UsageError("a prize is needed", "Give amounts, such as 500, 300 and 200.")
    if sum(map(len, offered.values())) > MOST_PRIZES:
        raise LimitError(f"the number of prizes is past the limit of {MOST_PRIZES}")
    for category, texts in offered.items():
        amounts = [_cents(category, str(text)) for text in texts]
        if amounts != sorted(amounts, reverse=True):
            remedy = "Give them from first place down, with no commas inside an amount."
            raise UsageError(f"a prize of '{category}' is larger than the one before it", remedy)
        for each in with_prize_lists(standings, [category]).prizes:
            members = frozenset(row.entrant.number for _, row in each.places) - excluded
            for place, amount in enumerate(amounts, 1):
                yield Prize(each.category, place, amount, members)


def _cents(category: str, text: str) -> int:
    found = _AMOUNT.fullmatch(text.strip())
    cents = int(found[1]) * 100 + int((found[2] or "").ljust(2, "0")) if found else 0
    if not cents:
        remedy = "Write 1500 or 12.50, with nothing between the thousands."
        raise UsageError(f"'{text}' in '{category}' is not an amount", remedy)
    return cents


def _largest(players: frozenset[int], prizes: Sequence[Prize]) -> list[Prize]:
    """The most that these players can take, one prize each, from prizes listed largest first."""
    holds: dict[int, Prize] = {}

    def hand_over(prize: Prize, asked: set[int]) -> bool:
        """To a player without one, or to one whose prize another can take instead."""
        for player in sorted(prize.open_to & players, key=holds.__contains__):
            if player not in asked:
                asked.add(player)
                if player not in holds or hand_over(holds[player], asked):
                    holds[player] = prize
                    return True
        return False

    return [prize for prize in prizes if len(holds) < len(players) and hand_over(prize, set())]


def _equally(
    rows: Sequence[Row], prizes: Sequence[Prize]
) -> tuple[list[Prize], dict[int, Fraction]]:
    players = frozenset(row.entrant.number for row in rows)
    taken = _largest(players, prizes)
    return taken, _equal_shares(players, taken)


def _equal_shares(players: frozenset[int], pool: Sequence[Prize]) -> dict[int, Fraction]:
    """Those who could take least for each head are paid just that, and the rest share the rest.

    With 100 open to A and B, and 120 to B alone, A gets 100 and B 120. With 80 to B, both get 90.
    """
    classes = {prize.open_to & players for prize in pool} - {players}
    if len(classes) > _MOST_CLASSES_IN_A_TIE:
        raise LimitError(f"a tie has prizes of more than {_MOST_CLASSES_IN_A_TIE} categories")
    outsiders = {
        players.difference(*some)
        for count in range(len(classes) + 1)
        for some in combinations(classes, count)
    }
    shares: dict[int, Fraction] = {}
    while len(shares) < len(players):
        paid = sum(shares.values(), Fraction())
        for_each = {
            group: (sum(p.amount for p in _largest(group.union(shares), pool)) - paid) / len(group)
            for group in {each.difference(shares) for each in outsiders}
            if group
        }
        poorest = min(for_each, key=for_each.__getitem__)
        shares |= dict.fromkeys(poorest, for_each[poorest])
    return shares


def _by_hort(
    rows: Sequence[Row], prizes: Sequence[Prize]
) -> tuple[list[Prize], dict[int, Fraction]]:
    """Half of the prize that the tie-breaks give, and an equal share of the other halves."""
    taken: list[Prize] = []
    by_place: dict[int, Fraction] = {}
    for _, tied in groupby(rows, lambda row: row.rank):
        more, shares = _equally(list(tied), [prize for prize in prizes if prize not in taken])
        taken += more
        by_place |= shares
    taken.sort(key=lambda prize: -prize.amount)
    equal = _equal_shares(frozenset(by_place), taken)
    return taken, {number: (by_place[number] + equal[number]) / 2 for number in by_place}


def _pools(
    rows: Sequence[Row], taken: Sequence[Prize], shares: Mapping[int, Fraction]
) -> list[Pool]:
    """Prizes that no player of the group has in common are shared apart."""
    parts: list[frozenset[int]] = []
    for prize in taken:
        players = prize.open_to.intersection(shares)
        joined = players.union(*(part for part in parts if part & players))
        parts = [joined, *(part for part in parts if not part & players)]
    pools = [
        Pool(
            tuple(prize for prize in taken if prize.open_to & part),
            _in_cents([row for row in rows if row.entrant.number in part], shares),
        )
        for part in parts
    ]
    return sorted(pools, key=lambda pool: pool.awards[0].row.rank)


def _in_cents(rows: Sequence[Row], shares: Mapping[int, Fraction]) -> tuple[Award, ...]:
    """Odd cents go to the largest remainders, and among equal ones to the better rank."""
    cents = {row.entrant.number: int(shares[row.entrant.number]) for row in rows}
    odd = int(sum(shares[number] for number in cents)) - sum(cents.values())
    for number in sorted(cents, key=lambda number: -(shares[number] % 1))[:odd]:
        cents[number] += 1
    awards = (Award(row, cents[row.entrant.number]) for row in rows)
    return tuple(award for award in awards if award.amount)


def _doubts(standings: Standings, pools: Sequence[Pool]) -> Iterator[Finding]:
    file, ledger = standings.event.file, standings.ledger
    total = ledger.event.total_rounds
    if total and standings.round < total:
        message = f"the event is not over: these prizes follow round {standings.round} of {total}"
        yield Finding("unfinished-event", Severity.WARNING, message, file=file)
    gone = withdrawals(ledger)
    for number in (award.row.entrant.number for pool in pools for award in pool.awards):
        if number in gone:
            message = f"{ledger.named(number)} wins money, and has withdrawn"
            remedy = "If the event's rules forbid that, exclude the player."
            yield Finding(
                "prize-withdrawn",
                Severity.WARNING,
                message,
                remedy,
                file,
                players=(number,),
                setting=f"exclude={number}",
            )
