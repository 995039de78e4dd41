"""The tables of the round robins. Each gives any round of one cycle directly.

A table takes the number of players and a round, and gives (White, Black) by seat, from board 1.
In an odd field the seat after the last is a dummy, whose opponent rests.
"""

from typing import TypeAlias

Pairs: TypeAlias = list[tuple[int, int]]

_CRENSHAW = {
    4: ([(1, 4), (2, 3)], [(3, 1), (4, 2)], [(1, 2), (3, 4)]),
    6: (
        [(3, 6), (5, 4), (1, 2)],
        [(2, 6), (4, 1), (3, 5)],
        [(6, 5), (1, 3), (4, 2)],
        [(6, 4), (5, 1), (2, 3)],
        [(1, 6), (2, 5), (3, 4)],
    ),
}


def seats(players: int) -> int:
    """The number of players, rounded up to even."""
    return players + players % 2


def cycle_length(players: int) -> int:
    """The rounds in which everyone meets everyone once."""
    return max(seats(players) - 1, 1)


def berger(players: int, round: int) -> Pairs:
    """C.05 Annex 1. One player meets the last seat, and the others pair off around that player."""
    last, length = seats(players), cycle_length(players)
    pivot = (round + 1) // 2 if round % 2 else (round + last) // 2
    return [
        (pivot, last) if round % 2 else (last, pivot),
        *(
            ((pivot + k - 1) % length + 1, (pivot - k - 1) % length + 1)
            for k in range(1, last // 2)
        ),
    ]


def rutsch(players: int, round: int) -> Pairs:
    """The carousel: everyone but seat 1 moves one seat on, and White is on alternate sides.

    In an odd field seat 1 is empty, and player p starts in seat p + 1.
    """
    last, length, odd = seats(players), cycle_length(players), players % 2
    moving = [(seat - round - 1) % length + 2 - odd for seat in range(2, last + 1)]
    row = [last if odd else 1, *moving]
    pairs = []
    for board in range(1, last // 2 + 1):
        near, far = row[board - 1], row[-board]
        near_has_white = (round if board == 1 else board) % 2
        pairs.append((near, far) if near_has_white else (far, near))
    return pairs


def crenshaw(players: int, round: int) -> Pairs:
    """US Chess rule 30: tables of its own up to six players, then Berger's read from the bottom."""
    last = seats(players)
    return _CRENSHAW[last][round - 1][:] if last in _CRENSHAW else berger(players, last - round)
