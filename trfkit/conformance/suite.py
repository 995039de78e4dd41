"""The conformance suite: small cases with fixed answers, each decided by one article.

The cases are data, so the suite tests trfkit as it tests any other program.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Literal

import msgspec

from trfkit.conformance.answers import Failure, Ranking, read_pairs, read_ranking
from trfkit.conformance.presets import without_records
from trfkit.conformance.program import Effort, Program
from trfkit.conformance.ranking import ROUNDING
from trfkit.conformance.tally import Direction
from trfkit.model.result import Board
from trfkit.standings.terms import decimal
from trfkit.text import decode
from trfkit.trf import dumps, loads

MANIFEST = "manifest.json"
FORMAT_RULES = "TRF26"  # the text of the cases that are about the file itself
FULL_DIALECTS = "trf26", "gacrux"  # those that hold all of it
_EFFORT = Effort(players=50)


@dataclass(frozen=True)
class SuiteCase:
    """A row of the manifest. An `invalid` file is one that a pairer must refuse."""

    name: str
    job: Literal["pair", "standings", "invalid"]
    system: str
    article: str
    about: str
    file: str
    expected: str
    confirmed_by: tuple[str, ...] = ()
    contradicted_by: tuple[str, ...] = ()

    @property
    def folder(self) -> str:
        """A system's name, `tiebreaks` or `trf26`."""
        return self.name.partition("/")[0]

    @property
    def direction(self) -> Direction:
        """The part of a program that gets the case."""
        return Direction.STANDINGS if self.job == "standings" else Direction.PAIRER

    @property
    def is_about_the_file(self) -> bool:
        """Such a case is never restated in another dialect."""
        return self.article.startswith(FORMAT_RULES)

    def content(self, dialect: str) -> bytes:
        """The file. A dialect that cannot hold teams or tie-breaks does not get them restated."""
        data = _folder().joinpath(self.file).read_bytes()
        if dialect == "trf26" or self.is_about_the_file:
            return data
        event = loads(data)
        is_plain = self.job == "pair" and not event.is_team_event
        return dumps(event, dialect) if is_plain or dialect in FULL_DIALECTS else data

    @property
    def answer(self) -> str:
        """The expected answer, as its file has it."""
        return decode(_folder().joinpath(self.expected).read_bytes()).text


@dataclass(frozen=True)
class Manifest:
    """`version` changes whenever a case is added or changed."""

    version: str
    cases: tuple[SuiteCase, ...]


@dataclass(frozen=True)
class Mark:
    """How a program did on a case. It passed if there is no `fault`."""

    case: SuiteCase
    fault: str = ""
    stderr: str = ""


@dataclass(frozen=True)
class Scorecard:
    """A program's marks in the suite. `left_out` are the cases that it was not given."""

    version: str
    engine: str
    marks: tuple[Mark, ...]
    left_out: tuple[SuiteCase, ...] = ()

    @property
    def failures(self) -> list[Mark]:
        """The cases that it got wrong."""
        return [mark for mark in self.marks if mark.fault]

    @property
    def conforms(self) -> bool:
        """Whether it passed every case that it was given."""
        return not self.failures

    def by_article(self) -> dict[str, tuple[int, int]]:
        """For each article, the cases passed and the cases given."""
        given = Counter(mark.case.article for mark in self.marks)
        failed = Counter(mark.case.article for mark in self.failures)
        return {article: (cases - failed[article], cases) for article, cases in given.items()}


@dataclass(frozen=True)
class Examiner:
    """Called with a case, it marks it. `programs` has the one to call for each system."""

    programs: Mapping[str, Program]
    dialect: str
    omitted: tuple[str, ...] = ()

    def __call__(self, case: SuiteCase) -> Mark:
        trf = without_records(case.content(self.dialect), self.omitted)
        return marked(case, self.programs[case.system], trf, case.answer)


@cache
def manifest() -> Manifest:
    """The suite's cases, in the order of the rules."""
    return msgspec.json.decode(_folder().joinpath(MANIFEST).read_bytes(), type=Manifest)


def suite_files(dialect: str) -> Iterator[tuple[str, bytes]]:
    """Every file of the suite, by its path."""
    for name in "README.md", MANIFEST:
        yield name, _folder().joinpath(name).read_bytes()
    for case in manifest().cases:
        yield case.file, case.content(dialect)
        yield case.expected, case.answer.encode()


def marked(case: SuiteCase, program: Program, trf: bytes, expected: str) -> Mark:
    """Put a file to a program, and compare."""
    try:
        if case.job == "standings":
            ranked = program.rank(trf, _EFFORT)
            return Mark(case, next(ranking_faults(ranked.answer, expected), ""), ranked.stderr)
        paired = program.pair(trf, _EFFORT)
    except Failure as failure:
        refused = case.job == "invalid" and failure.rule in ("crash", "nonsense")
        return Mark(case, "" if refused else failure.message, failure.stderr)
    if case.job == "invalid":
        return Mark(case, "it pairs a file that it should refuse", paired.stderr)
    due = read_pairs(expected)
    # Who is left out has the bye, and a round robin's tables need not list it.
    if sorted(filter(all, paired.answer)) == sorted(filter(all, due)) and set(paired.answer) <= set(
        due
    ):
        return Mark(case)
    return Mark(case, f"it gives {_listed(paired.answer)}, not {_listed(due)}", paired.stderr)


def ranking_faults(ranking: Ranking, expected: str) -> Iterator[str]:
    """Those who share a rank may have their ranks in any order. A value `-` is not compared."""
    due = {row.number: row for row in read_ranking(expected)}
    if sorted(row.number for row in ranking) != sorted(due):
        yield "its standings do not have one line for each entrant"
        return
    sharing = Counter(row.rank for row in due.values())
    for number, rank, values in ranking:
        right = due[number]
        # From the end, since the points may be left out.
        for given, value in zip(reversed(values), reversed(right.values)):
            if value is not None and abs((given or 0) - value) > ROUNDING:
                yield f"#{number} has the value {decimal(given)}, not {decimal(value)}"
        if not right.rank <= rank < right.rank + sharing[right.rank]:
            yield f"#{number} has rank {rank}, not {right.rank}"


def _listed(boards: Sequence[Board]) -> str:
    return " ".join(f"{white}-{black}" for white, black in boards[:20]) or "no pairing"


def _folder() -> Traversable:
    return files(__package__) / "suite_files"
