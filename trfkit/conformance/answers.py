"""What outside programs print: the common `pairs` format, and a checker's list of differences."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from trfkit.model.result import Board

_COUNT = re.compile(r"[0-9]{1,9}")
_PAIR = re.compile(r"([0-9]{1,9})\s+([0-9]{1,9})")
_ROUND = re.compile(r"Round #([0-9]{1,9})\b")
_LISTED_PAIR = re.compile(r"\b(?:([0-9]{1,9}) +-|PAB:) +([0-9]{1,9})\b")
_SECOND_COLUMN = 20
_QUOTED = 60


class Failure(Exception):
    """The engine gave no usable answer. `rule` is `hang`, `crash`, `flood` or `nonsense`."""

    def __init__(self, rule: str, message: str) -> None:
        super().__init__(message)
        self.rule, self.message = rule, message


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
