"""The program under test, however it is reached: by commands, as a server or as a function."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Generic, TypeVar

from trfkit.conformance.answers import Objection, Ranking
from trfkit.conformance.tally import Direction
from trfkit.generator.plan import Plan
from trfkit.model.result import Board

Answer = TypeVar("Answer")

# No right answer comes near this, and to take apart a longer one would need far more memory.
_LONGEST_ANSWER = 2**20
_MORE_FOR_A_GAME = 200


@dataclass(frozen=True, slots=True)
class Said(Generic[Answer]):
    """An answer, and the end of what the program wrote to standard error meanwhile."""

    answer: Answer
    stderr: str = ""


@dataclass(frozen=True, slots=True)
class Effort:
    """The size of a job: the players of the event, and the rounds to pair or to check."""

    players: int
    rounds: int = 1

    @property
    def seconds(self) -> int:
        """The time that a call gets, unless another limit is set."""
        return self.rounds * (10 + self.players**2 // 1000)

    @property
    def longest_answer(self) -> int:
        """In bytes."""
        return _LONGEST_ANSWER + _MORE_FOR_A_GAME * self.players * self.rounds


class Program(ABC):
    """A method for each direction. Each raises Failure if there is no usable answer."""

    @abstractmethod
    def command(self, direction: Direction) -> tuple[str, ...]:
        """The words by which the program is called for a direction; none if it has no such part."""

    @abstractmethod
    def pair(self, trf: bytes, effort: Effort) -> Said[list[Board]]:
        """The next round's boards; none if the program finds no legal pairing."""

    @abstractmethod
    def check(self, trf: bytes, effort: Effort) -> Said[list[Objection] | bool]:
        """What its checker says of each round, or only whether it accepts the event."""

    @abstractmethod
    def generate(self, plan: Plan, seed: int) -> Said[bytes | None]:
        """An event from its generator.

        If that runs out of legal pairings, the rounds that it wrote count; None if it wrote none.
        """

    @abstractmethod
    def rank(self, trf: bytes, effort: Effort) -> Said[Ranking]:
        """The standings of a finished event."""

    @abstractmethod
    def rewrite(self, trf: bytes, effort: Effort) -> Said[bytes]:
        """The file as the program writes it after reading it."""

    @property
    def identity(self) -> list[str]:
        """What must be the same for a stopped run to go on."""
        return list(self.command(Direction.PAIRER))

    @property
    def checks_ranks(self) -> bool:
        """Whether its checker is expected to object to a wrong rank."""
        return True

    @property
    def repeatable(self) -> bool:
        """Whether `command`, with a file in place of `{trf}`, repeats a call."""
        return False

    def version(self) -> str:
        """What the program says of itself, if a way to ask it is known."""
        return ""

    def close(self) -> None:  # noqa: B027 (most programs keep nothing running)
        """End what was kept running between calls."""
