"""An explanation: sentences, each with the rule and the players that it rests on."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from trfkit.model.errors import NoPairingError
from trfkit.model.finding import Finding
from trfkit.model.result import Board


class Topic(StrEnum):
    """The question that a reason answers."""

    GROUP = "group"
    FLOAT = "float"
    OPPONENT = "opponent"
    COLOUR = "colour"
    BYE = "bye"
    VERSUS = "versus"
    BRACKET = "bracket"
    PAIRING = "pairing"  # several of these at once
    TIEBREAK = "tiebreak"
    OBSTACLE = "obstacle"
    RELAXATION = "relaxation"


class Reason(NamedTuple):
    """A few sentences to read aloud. `rule` decided the matter, if any one did.

    `players` are those whom the reason is about, the subject first. A bracket has its `boards`.
    """

    topic: Topic
    message: str
    rule: str = ""
    players: tuple[int, ...] = ()
    boards: tuple[Board, ...] = ()


@dataclass(frozen=True, slots=True)
class Explanation:
    """Why the rules give these `boards`: all of a round's, or one player's.

    Where the file has other boards, `recorded` holds them and `verdicts` judge them. They
    are `published` ones, if the caller gave such boards.
    """

    system: str | None  # none for a tie-break in a system that trfkit lacks
    round: int
    headline: str
    boards: tuple[Board, ...]
    reasons: tuple[Reason, ...]
    names: dict[int, str]
    player: int | None = None
    versus: int | None = None
    recorded: tuple[Board, ...] = ()
    verdicts: tuple[Finding, ...] = ()
    warnings: tuple[Finding, ...] = ()
    file: str = ""
    published: bool = False

    def __str__(self) -> str:
        lines = [self.headline, *(reason.message for reason in self.reasons)]
        return "\n".join(lines + [verdict.message for verdict in self.verdicts])


class ObstacleError(NoPairingError):
    """The round asked about has no legal pairing. `explanation` says why."""

    explanation: Explanation
