"""What a check found in one file, and in many."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from trfkit.explain.kinds import ILLEGAL
from trfkit.model.finding import Finding
from trfkit.model.result import Board
from trfkit.model.tournament import Tournament
from trfkit.pairing.boards import in_board_order
from trfkit.pairing.position import Position

OLDER_RULES = "older-rules"
MOST_THAT_EXPLAIN = 2  # boards made by hand in one round


class Status(StrEnum):
    """The outcome for a file, or for its standings."""

    CONFORMS = "conforms"
    DIFFERS = "differs"
    UNCHECKED = "unchecked"
    INVALID = "invalid"


@dataclass(frozen=True, slots=True)
class Difference:
    """The boards of a round that only the file has, those that only the rules have, and why.

    It is no `fault` where the system leaves the director a choice. `by_hand` has the fewest boards
    that, if made by hand, let the others follow under the report's account: none if the account
    suffices, and None if no three were found. `change` says that in words.
    """

    round: int
    recorded: tuple[Board, ...]
    prescribed: tuple[Board, ...]
    verdicts: tuple[Finding, ...]
    fault: bool = True
    by_hand: tuple[Board, ...] | None = None
    change: str = ""

    @property
    def is_illegal(self) -> bool:
        """Whether the round breaks an absolute rule."""
        return any(verdict.kind == ILLEGAL for verdict in self.verdicts)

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
class Cause:
    """A part of an account, and the differing rounds that it explains, wholly or in part.

    It is `noted` if the file itself tells it, and no replay was needed.
    """

    finding: Finding
    rounds: tuple[int, ...]
    noted: bool = False

    @property
    def rule(self) -> str:
        """The kind of cause, such as `acceleration`."""
        return self.finding.rule


@dataclass(frozen=True, slots=True)
class CheckReport:
    """The result of checking one event.

    `problems` say why a file is invalid or unchecked. Each of the `causes` clears every round, or
    is quoted from the file. The `account` is the one best story, which may leave boards made by
    hand, and `amended` is the event with its settings filled in. `names` has the entrants of the
    differing boards. `crosstable` is the event as the system sees it, kept only on request.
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
    account: tuple[Cause, ...] = ()
    search_complete: bool = True
    amended: Tournament | None = field(default=None, repr=False, compare=False)

    @property
    def differing_rounds(self) -> list[int]:
        """The rounds that do not follow the rules."""
        return [difference.round for difference in self.differences if difference.fault]

    @property
    def unexplained_rounds(self) -> list[int]:
        """The differing rounds that, under the account, need more than two boards made by hand."""
        return [
            each.round
            for each in self._without_cause()
            if each.by_hand is None or len(each.by_hand) > MOST_THAT_EXPLAIN
        ]

    @property
    def rounds_by_hand(self) -> list[int]:
        """The differing rounds that, under the account, need a board or two made by hand."""
        unexplained = self.unexplained_rounds
        return [each.round for each in self._without_cause() if each.round not in unexplained]

    def _without_cause(self) -> list[Difference]:
        """A change that the file itself notes is a cause, whatever its size."""
        noted = {round for cause in self.account if cause.noted for round in cause.rounds}
        return [
            each
            for each in self.differences
            if each.fault and each.by_hand != () and each.round not in noted
        ]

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
    rounds_by_hand: int = 0
    rounds_unexplained: int = 0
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
        self.rounds_differing += len(report.differing_rounds)
        self.rounds_by_hand += len(report.rounds_by_hand)
        self.rounds_unexplained += len(report.unexplained_rounds)
        for difference in report.differences:
            for verdict in difference.verdicts:
                self.verdicts[report.system or "", verdict.kind, verdict.rule] += 1
        for rule in dict.fromkeys(cause.rule for cause in report.account):
            self.causes[rule] += 1
