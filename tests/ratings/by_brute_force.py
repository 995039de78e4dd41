"""B.01 art. 1.4, read literally. It shares no code with the package."""

from fractions import Fraction
from itertools import combinations
from math import floor

# Performance, average, floor, and the titles that qualify.
TITLES = {
    "GM": (2600, 2380, 2200, "GM"),
    "IM": (2450, 2230, 2050, "GM IM"),
    "WGM": (2400, 2180, 2000, "GM IM WGM"),
    "WIM": (2250, 2030, 1850, "GM IM WGM WIM"),
}
DP = """0 7 14 21 29 36 43 50 57 65 72 80 87 95 102 110 117 125 133 141 149 158 166 175 184 193 202
211 220 230 240 251 262 273 284 296 309 322 336 351 366 383 401 422 444 470 501 538 589 677 800"""


def passes(games, title, exempt):
    """`games` are (rating, title, federation, score) of a player from FRA."""
    least, average, lowest, qualifying = TITLES[title]
    n = len(games)
    ratings = sorted(int(game[0]) or 1400 for game in games)
    ratings[0] = max(ratings[0], lowest)
    mean = floor(Fraction(sum(ratings), n) + Fraction(1, 2))
    percent = floor(100 * sum(Fraction(game[3]) for game in games) / n + Fraction(1, 2))
    dp = int(DP.split()[abs(percent - 50)]) * (1 if percent >= 50 else -1)
    titles = [game[1] for game in games]
    flags = [game[2] for game in games if game[2] != "FID"]
    mixed = (
        len(set(flags) - {"FRA"}) >= 2
        and 5 * flags.count("FRA") <= 3 * n
        and all(3 * flags.count(flag) <= 2 * n for flag in flags)
    )
    return (
        mean >= average
        and percent >= 35
        and mean + dp >= least
        and 2 * sum(held not in ("", "CM", "WCM") for held in titles) >= n
        and 3 * sum(held in qualifying.split() for held in titles) >= max(n, 9)
        and (exempt or mixed)
    )


def longest(text, title, exempt):
    """The most games of any choice that passes in a finished Swiss, or 0."""
    rounds = [tuple(game.split("/")) for game in text.split()]
    played = [game for game in rounds if game[-1] in ("1", "0.5", "0")]
    free = any(game[-1] in "+U" for game in rounds)
    if len(rounds) == 9 and len(played) == 8 and free and passes(played, title, exempt):
        return 8
    attempts = [[played[:end] for end in range(9, len(played) + 1)]]
    if rounds[-1][-1] == "+":
        attempts.append([[*played, (*rounds[-1][:3], "0")]])
    for starts in attempts:
        lengths = [
            len(games) - count
            for games in starts
            for count in range(len(games) - 8)
            for dropped in combinations([i for i, g in enumerate(games) if g[3] == "1"], count)
            if passes([game for i, game in enumerate(games) if i not in dropped], title, exempt)
        ]
        if lengths:
            return max(lengths)
    return 0
