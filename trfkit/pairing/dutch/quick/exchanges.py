"""Art. 4.3 in a large remainder, without a cost for each player.

Go down the remainder, and put each player into S1 who can still meet somebody lower. If no
candidate has more of its S1 among the first n players, for any n, then no other S1 has so small a
sum, and it is the first exchange. That nearly always holds, and a few counts prove it.
"""

from trfkit.matching.graphs import mask_of
from trfkit.matching.optimal import BestMatchings


def with_highest_s1(
    matchings: BestMatchings, remainder: list[int], pair_count: int
) -> BestMatchings | None:
    """The candidates with that S1, or None if it is not proved the first."""
    narrowed, everyone = matchings.copy(), mask_of(remainder)
    lower, s1 = everyone, 0
    passed_over = 0  # those who could not join S1
    to_prove: list[tuple[int, int]] = []
    for place, player in enumerate(remainder):
        lower ^= 1 << player
        if narrowed.prefer(player, lower):
            s1 |= 1 << player
            if s1.bit_count() == pair_count:
                break
        elif not passed_over >> player & 1:
            later = remainder[place + 1 :]
            passed_over |= 1 << player
            passed_over |= mask_of(p for p in later if not narrowed.options(p) & everyone & ~s1)
            to_prove.append((everyone & ~s1 & ~passed_over, pair_count - s1.bit_count()))
    if all(_fewest_pairs_in(matchings, others) == pairs for others, pairs in to_prove):
        return narrowed
    return None


def _fewest_pairs_in(matchings: BestMatchings, players: int) -> int:
    """Every pair that lies outside a set of the highest players puts a lower one into S1."""
    trial = matchings.copy()
    trial.minimise((~players, players), ((0, 0), (0, 1)))
    return sum(players >> a & players >> b & 1 for a, b in trial.mates.items()) // 2
