"""The two tables of the FIDE Rating Regulations, art. 8.1. Scores are in hundredths."""

from bisect import bisect_left

from trfkit.model.points import HALF, POINT, Points
from trfkit.model.result import DRAWS, LOSSES, WINS

# A game is worth 1, a half or 0, whatever the event's scoring (art. 8.3.2).
SCORES = dict.fromkeys(WINS, POINT) | dict.fromkeys(DRAWS, HALF) | dict.fromkeys(LOSSES, 0)

# Art. 8.1.1: the rating difference for a score of 0.50, 0.51, ... 1.00.
_DIFFERENCES = (
    0, 7, 14, 21, 29, 36, 43, 50, 57, 65,
    72, 80, 87, 95, 102, 110, 117, 125, 133, 141,
    149, 158, 166, 175, 184, 193, 202, 211, 220, 230,
    240, 251, 262, 273, 284, 296, 309, 322, 336, 351,
    366, 383, 401, 422, 444, 470, 501, 538, 589, 677,
    800,
)  # fmt: skip

# Art. 8.1.2: the largest difference at which 0.50, 0.51, ... 0.99 is expected.
_LARGEST = (
    3, 10, 17, 25, 32, 39, 46, 53, 61, 68,
    76, 83, 91, 98, 106, 113, 121, 129, 137, 145,
    153, 162, 170, 179, 188, 197, 206, 215, 225, 235,
    245, 256, 267, 278, 290, 302, 315, 328, 344, 357,
    374, 391, 411, 432, 456, 484, 517, 559, 619, 735,
)  # fmt: skip


def expected_score(difference: int) -> int:
    """What a player scores, in hundredths, when rated this much above the opponent. Uncapped."""
    step = bisect_left(_LARGEST, abs(difference))
    return 50 + step if difference >= 0 else 50 - step


def rating_difference(score: int) -> int:
    """How far above the opponents a score of 0 to 100 hundredths puts a player."""
    return _DIFFERENCES[score - 50] if score >= 50 else -_DIFFERENCES[50 - score]


def nearest(total: int, count: int) -> int:
    """A mean as a whole number, a half going upward."""
    return (2 * total + count) // (2 * count)


def performance(average: int, score: Points, games: int) -> int:
    """The opponents' average, plus the difference for the score as a whole percentage."""
    return average + rating_difference(nearest(score, games))
