"""An outside program, asked to pair a round, to check an event or to generate one."""

import os
import re
import shlex
import signal
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from trfkit.conformance import process
from trfkit.conformance.answers import Failure, Objection, quote, read_listing, read_pairs
from trfkit.conformance.presets import Preset
from trfkit.model.errors import InvalidInputError, UsageError
from trfkit.model.result import Board
from trfkit.text import decode

# How bbpPairings, JaVaFo, py4swiss and Gacrux's generator say that a round cannot be paired.
_NO_PAIRING = re.compile(
    "(?i)no valid pairing exists|pairing impossible|round can not be paired|NoLegalPairing"
)
_PLACEHOLDER = re.compile(r"\{([a-z]+)\}")
_QUOTED_ERROR = 160
_KEPT_OF_A_STREAM = 4_000  # bytes, from its end
# No right answer comes near this, and to take apart a longer one would need far more memory.
_LONGEST_ANSWER = 2**20
_MORE_FOR_A_GAME = 200


class Reply(NamedTuple):
    """How a call ended. `said` and `err` are the ends of standard output and standard error.

    `answer` is the file at `{out}`, if the command has that, and None if there is no such file;
    or else standard output.
    """

    code: int
    said: str
    err: str
    answer: bytes | None


@dataclass(frozen=True, slots=True)
class Engine:
    """The commands of a program, in words with placeholders. `config` is as in a Preset.

    `timeout` is the seconds allowed for one call; by default they grow with the work.
    """

    pairer: tuple[str, ...]
    checker: tuple[str, ...] = ()
    generator: tuple[str, ...] = ()
    config: str = ""
    timeout: float | None = None

    @classmethod
    def of_command(cls, command: str, timeout: float | None = None) -> "Engine":
        """A pairer, from a command with `{trf}` and perhaps `{out}`."""
        words = _split(command)
        if not _mentions(words[1:], "trf"):
            raise UsageError(
                "the engine's command has no {trf}, so it would not get the event",
                'Write it as "PROGRAM ... {trf}", or name a known program.',
                setting="program",
            )
        return cls(words, timeout=timeout)

    @classmethod
    def of_preset(
        cls, preset: Preset, program: str | None, system: str, timeout: float | None = None
    ) -> "Engine":
        """A program with a well-known command line. `program` is the words that start it."""
        start = _split(preset.program if program is None else program)
        if _mentions(start, "trf"):
            cause = "for a known program, give only the words that start it"
            raise UsageError(cause, f'For example: "{preset.program}".')
        switch = preset.switches.get(system)
        if switch is None:
            cause = f"that program's command line has no word for the system {system}"
            raise UsageError(cause, "Give the whole command in place of the program's name.")
        pairer, checker, generator = (
            (*start, *line.replace("{system}", switch).split()) if line else ()
            for line in (preset.pairer, preset.checker, preset.generator)
        )
        return cls(pairer, checker, generator, preset.config, timeout)

    def pair(self, trf: bytes, players: int) -> list[Board]:
        """The next round's boards; none if the engine finds no legal pairing. Raises Failure."""
        reply = self._call(self.pairer, {"trf": trf}, players)
        if reply.code >= 0 and _finds_no_pairing(reply):
            return []
        return read_pairs(_text(_answer(reply)))

    def check(self, trf: bytes, players: int, rounds: int) -> list[Objection]:
        """What the engine's checker says of each round. Raises Failure."""
        reply = self._call(self.checker, {"trf": trf}, players, rounds)
        return read_listing(_text(_answer(reply)), rounds)

    def generate(self, config: str, seed: int, players: int, rounds: int) -> bytes | None:
        """An event from the engine's generator. Raises Failure.

        If it runs out of legal pairings, the rounds that it wrote count; None if it wrote none.
        """
        numbers = {"seed": str(seed), "players": str(players), "rounds": str(rounds)}
        command = filled(self.generator, numbers)
        reply = self._call(command, {"config": config.encode()}, players, rounds, "generated.trf")
        if not _finds_no_pairing(reply):
            return _answer(reply)
        return reply.answer if b"001" in (reply.answer or b"") else None

    def _call(
        self,
        command: Sequence[str],
        inputs: Mapping[str, bytes],
        players: int,
        rounds: int = 1,
        out: str = "answer.txt",
    ) -> Reply:
        """A new folder for each call, so that an old answer can never be taken for a new one."""
        timeout = self.timeout or rounds * (10 + players * players // 1000)
        with TemporaryDirectory(prefix="trfkit-", ignore_cleanup_errors=True) as folder:
            names = {"trf": "event.trf", "config": "settings.txt", "out": out}
            files = {key: os.path.join(folder, name) for key, name in names.items()}
            for key in "trf", "config":
                Path(files[key]).write_bytes(inputs.get(key, b""))
            finished = process.run(filled(command, files), Path(folder), timeout)
            answer: bytes | None = finished.out
            if _mentions(command, "out"):
                written = Path(files["out"])
                answer = written.read_bytes() if written.is_file() else None
        if finished.stopped == "hang":
            cause = f"the engine timed out after {timeout:g} seconds, and was stopped"
            raise Failure("hang", cause)
        if finished.stopped == "flood":
            limit = process.MAX_OUTPUT_BYTES >> 20
            cause = f"the engine wrote more than {limit} MiB of output, and was stopped"
            raise Failure("flood", cause)
        if answer and len(answer) > _LONGEST_ANSWER + _MORE_FOR_A_GAME * players * rounds:
            cause = f"the engine's answer has {len(answer):,} bytes, far more than a right one"
            raise Failure("flood", cause)
        # The folder's name is random, and a report should depend on the seed alone.
        said, err = (_end_of(s).replace(folder + os.sep, "") for s in (finished.out, finished.err))
        return Reply(finished.code, said, err, answer)


def filled(command: Sequence[str], values: Mapping[str, str]) -> list[str]:
    """A command with its placeholders replaced. Other braces are left as they are."""
    return [_PLACEHOLDER.sub(lambda name: values.get(name[1], name[0]), word) for word in command]


def _split(command: str) -> tuple[str, ...]:
    try:
        words = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
    except ValueError as error:
        cause = f"the engine's command cannot be split into words: {str(error).lower()}"
        raise UsageError(cause) from None
    if not words:
        raise UsageError("the engine's command is empty")
    return tuple(words)


def _mentions(words: Sequence[str], placeholder: str) -> bool:
    return any(f"{{{placeholder}}}" in word for word in words)


def _text(answer: bytes) -> str:
    try:
        return decode(answer).text
    except InvalidInputError:
        raise Failure("nonsense", f"the engine's answer is not text: {answer[:40]!r}") from None


def _end_of(stream: bytes) -> str:
    end = stream[-_KEPT_OF_A_STREAM:]
    try:
        return decode(end).text if end else ""
    except InvalidInputError:
        return "\n".join(repr(line)[2:-1] for line in end.splitlines())


def _finds_no_pairing(reply: Reply) -> bool:
    """JaVaFo's generator says so on standard output, and then fails."""
    return bool(_NO_PAIRING.search(reply.err + reply.said if reply.code else reply.err))


def _answer(reply: Reply) -> bytes:
    """The answer of a call that ended well."""
    if reply.code < 0:
        name = signal.strsignal(-reply.code) or "unknown"
        how = f"was ended by signal {-reply.code} ({name.lower()})"
        raise Failure("crash", f"the engine crashed: it {how}{_last_words(reply)}")
    if reply.code:
        how = f"ended with exit code {reply.code}"
        raise Failure("crash", f"the engine crashed or gave up: it {how}{_last_words(reply)}")
    if reply.answer is None:
        raise Failure("nonsense", f"the engine wrote no file at {{out}}{_last_words(reply)}")
    return reply.answer


def _last_words(reply: Reply) -> str:
    said = reply.err.strip() or reply.said.strip()
    return f"; its last line was {quote(said.splitlines()[-1], _QUOTED_ERROR)}" if said else ""
