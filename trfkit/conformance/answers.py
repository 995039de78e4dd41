"""What outside programs print: pairs, standings, and a checker's list of differences."""

import re
import signal
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from trfkit.model.result import Board

_COUNT = re.compile(r"[0-9]{1,9}")
_PAIR = re.compile(r"([0-9]{1,9})\s+([0-9]{1,9})")
_ROUND = re.compile(r"Round #([0-9]{1,9})\b")
_LISTED_PAIR = re.compile(r"\b(?:([0-9]{1,9}) +-|PAB:) +([0-9]{1,9})\b")
_SECOND_COLUMN = 20
_QUOTED = 60
_QUOTED_ERROR = 160
_FIGURE = re.compile(r"[+-]?[0-9]{1,12}(\.[0-9]{0,20})?([eE][+-]?[0-9]{1,2})?")
_UNDEFINED = "", "-", "none", "null", "nan", "n/a"


class Failure(Exception):
    """The engine gave no usable answer. `rule` is `hang`, `crash`, `flood` or `nonsense`."""

    def __init__(self, rule: str, message: str, stderr: str = "") -> None:
        super().__init__(message)
        self.rule, self.message, self.stderr = rule, message, stderr

    @classmethod
    def of_stop(cls, reason: str, timeout: float, stderr: str) -> "Failure":
        """For a call that trfkit had to end."""
        if reason == "hang":
            cause = f"the engine timed out after {timeout:g} seconds, and was stopped"
            return cls(reason, cause, stderr)
        return cls(reason, "the engine wrote more output than is allowed, and was stopped", stderr)

    @classmethod
    def of_exit(cls, code: int, stderr: str, stdout: str = "") -> "Failure":
        """For a program that ended without an answer. A negative code is a signal."""
        how = f"crashed or gave up: it ended with exit code {code}"
        if code < 0:
            name = signal.strsignal(-code) or "unknown"
            how = f"crashed: it was ended by signal {-code} ({name.lower()})"
        return cls("crash", f"the engine {how}{last_words(stderr, stdout)}", stderr)


def last_words(stderr: str, stdout: str) -> str:
    """The end of a message, with the last line that a program printed."""
    said = stderr.strip() or stdout.strip()
    return f"; its last line was {quote(said.splitlines()[-1], _QUOTED_ERROR)}" if said else ""


def quote(text: str, length: int = _QUOTED) -> str:
    """The start of a line that a program printed, fit to stand in any message."""
    return ascii(f"{text[:length]}..." if len(text) > length else text)


def read_pairs(text: str) -> list[Board]:
    """A count, then a `white black` line for each pair. The bye is `id 0`, or `0 id`."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if not lines:
        raise Failure("nonsense", "the engine's answer is empty")
    if not _COUNT.fullmatch(lines[0]):
        cause = f"the engine's answer begins with {quote(lines[0])}, not with the number of pairs"
        raise Failure("nonsense", cause)
    boards = []
    for line in lines[1:]:
        pair = _PAIR.fullmatch(line)
        if not pair:
            cause = f"the engine's answer has the line {quote(line)}, which is not two numbers"
            raise Failure("nonsense", cause)
        boards.append(_board(pair))
    if len(boards) != int(lines[0]):
        cause = f"the engine's answer announces {int(lines[0])} pairs and lists {len(boards)}"
        raise Failure("nonsense", cause)
    return boards


class Placing(NamedTuple):
    """An entrant's line in a program's standings. A value of None is undefined."""

    number: int
    rank: int
    values: tuple[Fraction | None, ...] = ()


Ranking = list[Placing]


def read_ranking(text: str) -> Ranking:
    """A line for each entrant: the starting number, the rank, and perhaps the values.

    Blanks, tabs, commas or semicolons part them. A heading, or a count, may come first.
    """
    lines = [line.strip(" ") for line in text.splitlines() if line.strip()]
    rows = [re.split(r" *[\t,;] *| +", line) for line in lines]
    if rows and (len(rows[0]) == 1 or not _COUNT.fullmatch(rows[0][0])) and len(rows) > 1:
        del rows[0], lines[0]
    if not rows:
        raise Failure("nonsense", "the engine's answer is empty")
    ranking = []
    for line, row in zip(lines, rows):
        try:
            number, rank, *values = row
            ranking.append(Placing(int(number), int(rank), tuple(map(value_of, values))))
        except ValueError:
            cause = (
                f"the engine's answer has the line {quote(line)}, not a number, a rank and values"
            )
            raise Failure("nonsense", cause) from None
    return ranking


def value_of(text: str) -> Fraction | None:
    """A tie-break's value as a program prints it. Raises ValueError."""
    if text.lower() in _UNDEFINED:
        return None
    if not _FIGURE.fullmatch(text):
        raise ValueError(text)
    return Fraction(text)


@dataclass
class Objection:
    """What a checker says of one round: the pairs that it wants, and those that it does not."""

    wanted: list[Board] = field(default_factory=list)
    unwanted: list[Board] = field(default_factory=list)
    unpairable: bool = False

    def applied_to(self, recorded: Sequence[Board]) -> list[Board]:
        """The checker's own pairing of the round; empty if it finds none."""
        if self.unpairable:
            return []
        unwanted = set(self.unwanted)
        return [board for board in recorded if board not in unwanted] + self.wanted


def read_listing(text: str, rounds: int) -> list[Objection]:
    """A checker's report as JaVaFo, bbpPairings and Gacrux lay it out, one entry for each round.

    Silence is not agreement: a report that does not name every round is nonsense.
    """
    listed: dict[int, Objection] = {}
    current = Objection()
    for line in text.splitlines():
        if heading := _ROUND.search(line):
            current = listed.setdefault(int(heading[1]), Objection())
        elif "No valid pairing" in line:
            current.unpairable = True
        else:
            for pair in _LISTED_PAIR.finditer(line):
                side = current.wanted if pair.start() < _SECOND_COLUMN else current.unwanted
                side.append(_board(pair))
    for round in range(1, rounds + 1):
        if round not in listed:
            last = quote(text.strip().rpartition("\n")[2].strip())
            cause = f"the checker's report leaves out round {round}; its last line is {last}"
            raise Failure("nonsense", cause)
    return [listed[round] for round in range(1, rounds + 1)]


def _board(pair: re.Match[str]) -> Board:
    white, black = int(pair[1] or 0), int(pair[2])
    return Board(white, black) if white else Board(black, 0)
