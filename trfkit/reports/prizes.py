"""Prize money, with the sums by which it is shared."""

from collections import Counter
from collections.abc import Iterator
from typing import TypedDict

from trfkit import text
from trfkit.model.points import as_number, format_points
from trfkit.reports.data import FindingJson, csv_text, findings_json
from trfkit.reports.document import (
    Block,
    Column,
    Heading,
    Items,
    Paragraph,
    Table,
    as_page,
    as_text,
)
from trfkit.reports.standings import heading, rules_used
from trfkit.standings.prize_money import Award, Pool, Prize, PrizeMoney, Sharing

_SHARING = {
    "equal": "Those who are level on points share their prizes equally.",
    "hort": "Hort system: of those who are level on points, each keeps half of the prize that the "
    "tie-breaks give, and the other halves are shared equally.",
    "none": "The tie-breaks decide, and only those whom they leave level share.",
}


class PrizeJson(TypedDict):
    """A prize that was offered."""

    category: str
    place: int
    amount: float


class AwardJson(TypedDict):
    """What a player gets. `prizes` are those pooled by the player's group."""

    rank: int
    no: int
    name: str
    points: float
    amount: float
    prizes: list[PrizeJson]


class PrizeMoneyJson(TypedDict):
    """Who gets how much. `paid` and the `unawarded` prizes add up to `offered`."""

    file: str
    name: str
    round: int
    sharing: Sharing
    awards: list[AwardJson]
    unawarded: list[PrizeJson]
    offered: float
    paid: float
    findings: list[FindingJson]


def as_table(money: PrizeMoney) -> str:
    """For the terminal."""
    return as_text(money.standings.event.name, list(blocks(money)))


def as_html(money: PrizeMoney) -> str:
    """One self-contained page."""
    return as_page(money.standings.event.name or "Prizes", list(blocks(money)), money.findings)


def as_csv(money: PrizeMoney) -> str:
    """A line for each winner."""
    rows = (
        [*_placing(award), _figure(award.amount), "; ".join(map(_named, pool.prizes))]
        for pool in money.pools
        for award in pool.awards
    )
    return csv_text(["rank", "no", "name", "points", "amount", "prizes"], rows)


def as_json(money: PrizeMoney) -> PrizeMoneyJson:
    """Amounts are in the currency's main unit."""
    return {
        "file": money.standings.event.file,
        "name": money.standings.event.name,
        "round": money.standings.round,
        "sharing": money.sharing,
        "awards": [
            {
                "rank": row.rank,
                "no": row.entrant.number,
                "name": row.entrant.name,
                "points": as_number(row.points),
                "amount": as_number(amount),
                "prizes": [_prize_json(prize) for prize in pool.prizes],
            }
            for pool in money.pools
            for row, amount in pool.awards
        ],
        "unawarded": [_prize_json(prize) for prize in money.unawarded],
        "offered": as_number(money.offered),
        "paid": as_number(money.paid),
        "findings": findings_json(money.findings),
    }


def _prize_json(prize: Prize) -> PrizeJson:
    return {"category": prize.category, "place": prize.place, "amount": as_number(prize.amount)}


def _placing(award: Award) -> list[object]:
    row = award.row
    return [row.rank, row.entrant.number, row.entrant.name, format_points(row.points)]


def _figure(cents: int) -> str:
    return f"{cents // 100}.{cents % 100:02}"


def _short(cents: int) -> str:
    return _figure(cents).removesuffix(".00")


def _named(prize: Prize) -> str:
    place = text.ordinal(prize.place)
    return place if prize.category.lower() == "all" else f"{place} {prize.category}"


def blocks(money: PrizeMoney) -> Iterator[Block]:
    """The winners, and the sum for each group that shares."""
    yield Heading(f"Prizes: {heading(money.standings).lower()}")
    yield Paragraph(f"One prize for each player. {_SHARING[money.sharing]}")
    columns = [Column("Rank", "num"), Column("No"), Column("Name", "name"), Column("Points")]
    rows = [
        [row.rank, row.entrant.number, row.entrant, format_points(row.points), _figure(amount), won]
        for pool in money.pools
        for won in [_named(pool.prizes[0]) if len(pool.awards) == 1 else "shared"]
        for row, amount in pool.awards
    ]
    yield Table([*columns, Column("Amount", "score"), Column("Prize", "text")], rows)
    if shared := [_sum(pool) for pool in money.pools if len(pool.awards) > 1]:
        yield Items(shared)
    total = f"Paid: {_figure(money.paid)} of {_figure(money.offered)} offered."
    if money.unawarded:
        rest = text.listed([f"{_named(each)} ({_short(each.amount)})" for each in money.unawarded])
        total += f" Nobody is left to take {rest}."
    yield Paragraph(total)
    yield Paragraph(rules_used(money.standings), quiet=True)


def _sum(pool: Pool) -> str:
    """`On 4 points: 2nd (300) + 1st U1800 (100) = 400, paid as 2 x 200.`"""
    taken = " + ".join(f"{_named(prize)} ({_short(prize.amount)})" for prize in pool.prizes)
    if len(pool.prizes) > 1:
        taken += f" = {_short(sum(prize.amount for prize in pool.prizes))}"
    counts = Counter(award.amount for award in pool.awards)
    shares = [f"{n} x {_short(cents)}" if n > 1 else _short(cents) for cents, n in counts.items()]
    points = format_points(pool.awards[0].row.points)
    return f"On {points} points: {taken}, paid as {' + '.join(shares)}."
