"""A program that is started anew for each call, with the event in a file."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypeVar

from trfkit.conformance import process
from trfkit.conformance.answers import (
    Failure,
    Objection,
    Ranking,
    last_words,
    read_listing,
    read_pairs,
    read_ranking,
)
from trfkit.conformance.command_line import filled, mentions, split
from trfkit.conformance.presets import CONFIGS, Preset
from trfkit.conformance.program import Effort, Program, Said
from trfkit.conformance.tally import Direction
from trfkit.generator.plan import Plan
from trfkit.model.errors import InvalidInputError, UsageError
from trfkit.model.result import Board
from trfkit.text import decode

_Answer = TypeVar("_Answer")

# How bbpPairings, JaVaFo, py4swiss and Gacrux's generator say that a round cannot be paired.
_NO_PAIRING = re.compile(
    "(?i)no valid pairing exists|pairing impossible|round can not be paired|NoLegalPairing"
)
_FILES = {"trf": "event.trf", "config": "settings.txt"}


class _Reply(NamedTuple):
    """How a call ended. `said` and `err` are the ends of standard output and standard error.

    `answer` is the file at `{out}`, if the command has that, and None if there is no such file;
    or else standard output.
    """

    code: int
    said: str
    err: str
    answer: bytes | None


@dataclass(frozen=True, slots=True)
class Engine(Program):
    """The commands of a program, in words with placeholders. `config` is as in a Preset.

    `timeout` is the seconds allowed for one call; by default they grow with the work. A checker
    that `lists` prints its objections, as the well-known ones do; any other exits with 0 to accept.
    """

    pairer: tuple[str, ...] = ()
    checker: tuple[str, ...] = ()
    generator: tuple[str, ...] = ()
    ranker: tuple[str, ...] = ()
    rewriter: tuple[str, ...] = ()
    about: tuple[str, ...] = ()  # prints its version
    config: str = "bbp"
    lists: bool = True
    timeout: float | None = None

    @classmethod
    def of_preset(cls, preset: Preset, program: str | None, system: str) -> "Engine":
        """A program with a well-known command line. `program` is the words that start it."""
        start = split(preset.program if program is None else program)
        if mentions(start, "trf"):
            cause = "for a known program, give only the words that start it"
            raise UsageError(cause, f'For example: "{preset.program}".', setting="engine")
        switch = preset.switches.get(system)
        if switch is None:
            cause = f"that program's command line has no word for the system {system}"
            raise UsageError(cause, "Give the whole command in place of the program's name.")
        lines = preset.pairer, preset.checker, preset.generator, preset.ranker, preset.rewriter
        pairer, checker, generator, ranker, rewriter = (
            (*start, *line.replace("{system}", switch).split()) if line else () for line in lines
        )
        about = () if preset.about is None else (*start, *preset.about.split())
        return cls(pairer, checker, generator, ranker, rewriter, about, preset.config)

    def command(self, direction: Direction) -> tuple[str, ...]:
        return {
            Direction.PAIRER: self.pairer,
            Direction.CHECKER: self.checker,
            Direction.GENERATOR: self.generator,
            Direction.STANDINGS: self.ranker,
            Direction.FILES: self.rewriter,
        }[direction]

    @property
    def identity(self) -> list[str]:
        given = () if self.lists else (self.checker, self.generator, self.ranker)
        return [word for command in dict.fromkeys((self.pairer, *given)) for word in command]

    @property
    def checks_ranks(self) -> bool:
        return not self.lists

    @property
    def repeatable(self) -> bool:
        return True

    def version(self) -> str:
        with suppress(Failure):
            if self.about:
                reply = self._call(self.about, {}, Effort(0))
                return (reply.said + reply.err).strip().partition("\n")[0].strip()[:200]
        return ""

    def pair(self, trf: bytes, effort: Effort) -> Said[list[Board]]:
        reply = self._call(self.pairer, {"trf": trf}, effort)
        if reply.code >= 0 and _finds_no_pairing(reply):
            return Said([], reply.err)
        return _read(reply, read_pairs)

    def check(self, trf: bytes, effort: Effort) -> Said[list[Objection] | bool]:
        reply = self._call(self.checker, {"trf": trf}, effort)
        if self.lists:
            return _read(reply, lambda text: read_listing(text, effort.rounds))
        if reply.code < 0:
            raise Failure.of_exit(reply.code, reply.err)
        return Said(reply.code == 0, reply.err or reply.said)

    def generate(self, plan: Plan, seed: int) -> Said[bytes | None]:
        numbers = {"seed": str(seed), "players": str(plan.entrants), "rounds": str(plan.rounds)}
        config = CONFIGS[self.config](plan).encode()
        effort = Effort(plan.entrants * plan.boards, plan.rounds)
        reply = self._call(filled(self.generator, numbers), {"config": config}, effort, "out.trf")
        if not _finds_no_pairing(reply):
            return Said(_answer(reply), reply.err)
        return Said(reply.answer if b"001" in (reply.answer or b"") else None, reply.err)

    def rank(self, trf: bytes, effort: Effort) -> Said[Ranking]:
        return _read(self._call(self.ranker, {"trf": trf}, effort), read_ranking)

    def rewrite(self, trf: bytes, effort: Effort) -> Said[bytes]:
        reply = self._call(self.rewriter, {"trf": trf}, effort, "out.trf")
        return Said(_answer(reply), reply.err)

    def _call(
        self,
        command: Sequence[str],
        inputs: Mapping[str, bytes],
        effort: Effort,
        out: str = "answer.txt",
    ) -> _Reply:
        """A new folder for each call, so that an old answer can never be taken for a new one."""
        timeout = self.timeout or effort.seconds
        with TemporaryDirectory(prefix="trfkit-", ignore_cleanup_errors=True) as folder:
            files = {key: os.path.join(folder, name) for key, name in _FILES.items()}
            for key, path in files.items():
                if mentions(command, key):
                    Path(path).write_bytes(inputs.get(key, b""))
            written = Path(folder, out)
            words = filled(command, files | {"out": str(written)})
            finished = process.run(words, Path(folder), timeout)
            answer: bytes | None = finished.out
            if mentions(command, "out"):
                answer = (
                    written.read_bytes() if written.is_file() and not finished.stopped else None
                )
        # The folder's name is random, and a report should depend on the seed alone.
        said, err = (
            process.end_of(stream).replace(folder + os.sep, "")
            for stream in (finished.out, finished.err)
        )
        if finished.stopped:
            raise Failure.of_stop(finished.stopped, timeout, err)
        if answer and len(answer) > effort.longest_answer:
            cause = f"the engine's answer has {len(answer):,} bytes, far more than a right one"
            raise Failure("flood", cause, err)
        return _Reply(finished.code, said, err, answer)


def reading_command(command: str, part: str = "engine") -> tuple[str, ...]:
    """The words of a command that must get the event."""
    words = split(command)
    if not mentions(words[1:], "trf"):
        raise UsageError(
            f"the {part}'s command has no {{trf}}, so it would not get the event",
            'Write it as "PROGRAM ... {trf}", or name a known program.',
            setting="program",
        )
    return words


def _finds_no_pairing(reply: _Reply) -> bool:
    """JaVaFo's generator says so on standard output, and then fails."""
    return bool(_NO_PAIRING.search(reply.err + reply.said if reply.code else reply.err))


def _answer(reply: _Reply) -> bytes:
    """The answer of a call that ended well."""
    if reply.code:
        raise Failure.of_exit(reply.code, reply.err, reply.said)
    if reply.answer is None:
        cause = f"the engine wrote no file at {{out}}{last_words(reply.err, reply.said)}"
        raise Failure("nonsense", cause, reply.err)
    return reply.answer


def _read(reply: _Reply, reader: Callable[[str], _Answer]) -> Said[_Answer]:
    answer = _answer(reply)
    try:
        return Said(reader(decode(answer).text), reply.err)
    except InvalidInputError:
        raise Failure("nonsense", "the engine's answer is not text", reply.err) from None
    except Failure as failure:
        raise Failure(failure.rule, failure.message, reply.err) from None
