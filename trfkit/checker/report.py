"""What a check found in one file, and in many."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from trfkit.model.finding import Finding
from trfkit.model.result import Board
from trfkit.model.tournament import Tournament
from trfkit.pairing.boards import in_board_order
from trfkit.pairing.position import Position

BY_HAND = "by-hand"  # the one cause that is quoted from the file, not found by a replay
OLDER_RULES = "older-rules"


class Status(StrEnum):
    """The outcome for a file, or for its standings."""

    CONFORMS = "conforms"
    DIFFERS = "differs"
    UNCHECKED = "unchecked"
    INVALID = "invalid"


@dataclass(frozen=True, slots=True)
class Difference:
    """The boards of a round that only the file has, those that only the rules have, and why.

    It is no `fault` where the system leaves the director a choice.
    """

    round: int
    recorded: tuple[Board, ...]
    prescribed: tuple[Board, ...]
    verdicts: tuple[Finding, ...]
    fault: bool = True

    @classmethod
    def between(
        cls,
        position: Position,
        recorded: Sequence[Board],
        prescribed: Sequence[Board] | None,
        verdicts: Iterable[Finding],
        fault: bool = True,
    ) -> "Difference":
        """From two whole rounds. With none prescribed, the boards of the verdicts are shown."""
        verdicts = tuple(verdicts)
        if prescribed is None:
            named = {number for verdict in verdicts for number in verdict.players}
            shown, prescribed = (
                [board for board in recorded if named.issuperset({*board} - {0})],
                [],
            )
        else:
            shared = set(recorded) & set(prescribed)
            shown = [board for board in recorded if board not in shared]
            prescribed = [board for board in prescribed if board not in shared]
        ordered = tuple(in_board_order(shown, position))
        return cls(position.round, ordered, tuple(prescribed), verdicts, fault)


@dataclass(frozen=True, slots=True)
class CheckReport:
    """The result of checking one event.

    `problems` say why a file is invalid or unchecked. `causes` are innocent reasons for the
    differences. `names` has the entrants of the differing boards. `crosstable` is the event as the
    system sees it, kept only on request.
    """

    file: str
    status: Status
    system: str | None = None
    rounds_checked: int = 0
    differences: tuple[Difference, ...] = ()
    standings: Status = Status.UNCHECKED
    rank_findings: tuple[Finding, ...] = ()
    problems: tuple[Finding, ...] = ()
    causes: tuple[Finding, ...] = ()
    warnings: tuple[Finding, ...] = ()
    names: Mapping[int, str] = field(default_factory=dict)
    exit_code: int = 0
    crosstable: Tournament | None = field(default=None, repr=False, compare=False)

    @property
    def differing_rounds(self) -> list[int]:
        """The rounds that do not follow the rules."""
        return [difference.round for difference in self.differences if difference.fault]

    @property
    def findings(self) -> list[Finding]:
        """The problems, the verdict on each round, and the ranks that are wrong."""
        verdicts = [verdict for difference in self.differences for verdict in difference.verdicts]
        return [*self.problems, *verdicts, *self.rank_findings]


@dataclass
class Totals:
    """The sum of many reports, in memory that does not grow with their number."""

    statuses: Counter[Status] = field(default_factory=Counter)
    systems: Counter[str] = field(default_factory=Counter)
    standings: Counter[Status] = field(default_factory=Counter)
    verdicts: Counter[tuple[str, str, str]] = field(default_factory=Counter)  # system, kind, rule
    causes: Counter[str] = field(default_factory=Counter)
    rounds_checked: int = 0
    rounds_differing: int = 0
    exit_code: int = 0

    @property
    def files(self) -> int:
        """How many reports were added."""
        return self.statuses.total()

    def add(self, report: CheckReport) -> None:
        """Count one more report."""
        self.statuses[report.status] += 1
        self.standings[report.standings] += 1
        self.rounds_checked += report.rounds_checked
        self.exit_code = max(self.exit_code, report.exit_code)
        if report.system:
            self.systems[report.system] += 1
        for difference in report.differences:
            self.rounds_differing += difference.fault
            for verdict in difference.verdicts:
                self.verdicts[report.system or "", verdict.kind, verdict.rule] += 1
        for rule in dict.fromkeys(cause.rule for cause in report.causes):
            self.causes[rule] += 1
