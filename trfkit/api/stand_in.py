"""Pairing, checking and generating on the terms of bbpPairings and JaVaFo, for their callers."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from trfkit.api.reading import read
from trfkit.model.declaration import Declaration
from trfkit.model.errors import InvalidInputError, NoPairingError
from trfkit.model.finding import Finding, Severity
from trfkit.model.result import Board
from trfkit.model.tournament import Tournament
from trfkit.model.virtual import accelerations_of
from trfkit.pairing import registry
from trfkit.pairing.position import Position
from trfkit.pairing.replay import replay
from trfkit.pairing.rounds import prepare_round
from trfkit.pairing.system import System

# The rules of bbpPairings 6 and of JaVaFo 2.2, whatever edition is in force.
_BBP_RULES, _JAVAFO_RULES = "dutch-2026", "dutch-2017"


class Terms(NamedTuple):
    """How the engine was called. JaVaFo's form names no system."""

    system: str = ""
    baku: bool = False

    @property
    def javafo(self) -> bool:
        """Whether the call has JaVaFo's form."""
        return not self.system


class Job(NamedTuple):
    """An event, and the system by which the program stood in for would pair it."""

    event: Tournament
    system: System

    @property
    def warnings(self) -> list[Finding]:
        """What the reader doubted."""
        findings = self.event.source.findings if self.event.source else ()
        return [finding for finding in findings if finding.severity is Severity.WARNING]


class Attempt(NamedTuple):
    """A round with its boards; or with none, and the reason."""

    position: Position
    boards: list[Board]
    failure: NoPairingError | None = None


class CheckedRound(NamedTuple):
    """Both lists are empty if the round is right. `prescribed` is None if no pairing exists."""

    round: int
    recorded: list[Board]
    prescribed: list[Board] | None


def open_job(file: str, terms: Terms) -> Job:
    """Read the event. Only the terms and record 192 choose its system."""
    event = read(file)
    if terms.baku:
        event = _with_baku(event)
    return Job(event, registry.resolve(event, _system_name(terms, event)))


def pair_next(job: Job) -> Attempt:
    """The next round. No person reads an engine's warnings, so a doubtful score is refused."""
    if job.event.total_rounds is None and not job.system.round_robin:
        cause = "the total number of rounds must be given"
        raise InvalidInputError(cause, "Add record 142 or XXR.", job.event.file)
    for finding in job.warnings:
        if finding.rule == "undeclared-scoring":
            raise InvalidInputError([replace(finding, severity=Severity.ERROR)])
    position, _ = prepare_round(job.event, job.system)
    try:
        return Attempt(position, job.system.pair(position))
    except NoPairingError as error:
        return Attempt(position, [], error)


def check_rounds(job: Job, only: int | None = None) -> list[CheckedRound]:
    """Every recorded round, or only one, beside the prescribed one."""
    from trfkit.checker.comparison import mismatches
    from trfkit.pairing.boards import in_board_order

    view = job.system.entrants(job.event)
    if only is not None and not 1 <= only <= view.rounds_paired:
        raise InvalidInputError(f"round {only} is not recorded", file=job.event.file)
    wanted = [only] if only else None
    rounds = {n: CheckedRound(n, [], []) for n in wanted or range(1, view.rounds_paired + 1)}
    for each in mismatches(view, job.system, wanted):
        round, recorded = each.position.round, in_board_order(each.recorded, each.position)
        rounds[round] = CheckedRound(round, recorded, each.prescribed)
    return list(rounds.values())


def pair_again(job: Job, only: int | None = None) -> Iterator[Attempt]:
    """Every recorded round, or only one, as the system pairs it."""
    from trfkit.explain.recorded import prescribed_boards

    for position, _ in replay(job.system.entrants(job.event)):
        if only in (None, position.round):
            yield Attempt(position, prescribed_boards(position, job.system) or [])


def generate_job(
    terms: Terms, seed: int | None, model_file: str = "", settings_file: str = ""
) -> tuple[Job, bytes]:
    """An event and its file, after a model event or the program's own settings.

    The event's name has the seed.
    """
    from trfkit.api.generate import Style, generate_like, new_seed
    from trfkit.trf import dumps

    seed = new_seed() if seed is None else seed
    style = Style.JAVAFO if terms.javafo else Style.BBP
    model = read(model_file) if model_file else None
    name = _system_name(terms, model or Tournament())
    event = generate_like(model or settings_file or None, style, name, terms.baku, seed)
    title, dialect = ("AutoTest", "javafo") if terms.javafo else ("AutoTest Tournament", "xx")
    event = replace(event, name=f"{title} {seed}")
    system = registry.resolve(event, name)
    return Job(event, system), dumps(event, "trf26" if system.teams else dialect)


def _system_name(terms: Terms, event: Tournament) -> str:
    if terms.system not in ("", registry.DEFAULT):
        return terms.system
    declared = registry.declared_by_code(event)
    editions = [edition.name for edition in registry.editions(registry.DEFAULT)]
    if declared and declared in editions:
        return declared
    if terms.javafo and declared != registry.DEFAULT and Declaration.of(event).has_fide_code:
        return registry.resolve(event).name
    return _JAVAFO_RULES if terms.javafo else _BBP_RULES


def _with_baku(event: Tournament) -> Tournament:
    """Past rounds keep the virtual points that the file records, if it records any."""
    total = event.total_rounds or event.rounds_paired or None
    named = replace(event, code="BAKU", accelerations=(), total_rounds=total)
    first = event.rounds_paired + 1 if event.accelerations else 1
    spans = [replace(s, first_round=max(first, s.first_round)) for s in accelerations_of(named)]
    return replace(event, accelerations=(*event.accelerations, *spans))
