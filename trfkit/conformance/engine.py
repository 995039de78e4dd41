"""An outside program, asked to pair a round, to check an event or to generate one."""

import os
import re
import shlex
import signal
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from trfkit.conformance import process
from trfkit.conformance.answers import Failure, Objection, quote, read_listing, read_pairs
from trfkit.conformance.presets import Preset
from trfkit.model.errors import UsageError
from trfkit.model.result import Board

# How bbpPairings, JaVaFo, py4swiss and Gacrux's generator say that a round cannot be paired.
_NO_PAIRING = re.compile(
    "(?i)no valid pairing exists|pairing impossible|round can not be paired|NoLegalPairing"
)
_PLACEHOLDER = re.compile(r"\{([a-z]+)\}")
_QUOTED_ERROR = 160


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
                'Write it as "PROGRAM ... {trf}", or name a known command line with --program.',
            )
        return cls(words, timeout=timeout)

    @classmethod
    def of_preset(
        cls, preset: Preset, program: str | None, system: str, timeout: float | None = None
    ) -> "Engine":
        """A program with a well-known command line. `program` is the words that start it."""
        start = _split(preset.program if program is None else program)
        if _mentions(start, "trf"):
            cause = "with --program, --engine gives only the words that start the program"
            raise UsageError(cause, f'For example: --engine "{preset.program}".')
        switch = preset.switches.get(system)
        if switch is None:
            cause = f"that program's command line has no word for the system {system}"
            raise UsageError(cause, "Leave out --program, and give the whole command to --engine.")
        pairer, checker, generator = (
            (*start, *line.replace("{system}", switch).split()) if line else ()
            for line in (preset.pairer, preset.checker, preset.generator)
        )
        return cls(pairer, checker, generator, preset.config, timeout)

    def pair(self, trf: bytes, players: int) -> list[Board]:
        """The next round's boards; none if the engine finds no legal pairing. Raises Failure."""
        with _scratch(trf) as files:
            finished = self._call(self.pairer, files, players)
            if finished.code >= 0 and _finds_no_pairing(finished):
                return []
            _require_success(finished)
            if not _mentions(self.pairer, "out"):
                return read_pairs(finished.out)
            return read_pairs(process.read_text(_written(files["out"], finished)))

    def check(self, trf: bytes, players: int, rounds: int) -> list[Objection]:
        """What the engine's checker says of each round. Raises Failure."""
        with _scratch(trf) as files:
            finished = self._call(self.checker, files, players, rounds)
        _require_success(finished)
        return read_listing(finished.out, rounds)

    def generate(self, config: str, seed: int, players: int, rounds: int) -> bytes | None:
        """An event from the engine's generator. Raises Failure.

        If it runs out of legal pairings, the rounds that it wrote count; None if it wrote none.
        """
        with _scratch(b"") as files:
            Path(files["config"]).write_text(config)
            out = str(Path(files["out"]).with_name("generated.trf"))
            numbers = {"seed": str(seed), "players": str(players), "rounds": str(rounds)}
            finished = self._call(self.generator, files | numbers | {"out": out}, players, rounds)
            if not _finds_no_pairing(finished):
                _require_success(finished)
            elif "001" not in process.read_text(Path(out)):
                return None
            return _written(out, finished).read_bytes()

    def _call(
        self, command: Sequence[str], values: Mapping[str, str], players: int, rounds: int = 1
    ) -> process.Finished:
        folder = Path(values["trf"]).parent
        timeout = self.timeout or rounds * (10 + players * players // 1000)
        finished = process.run(filled(command, values), folder, timeout)
        if finished.stopped == "hang":
            cause = f"the engine timed out after {timeout:g} seconds, and was stopped"
            raise Failure("hang", cause)
        if finished.stopped == "flood":
            limit = process.MAX_OUTPUT_BYTES >> 20
            cause = f"the engine wrote more than {limit} MiB of output, and was stopped"
            raise Failure("flood", cause)
        # The folder's name is random, and a report should depend on the seed alone.
        out, err = (text.replace(f"{folder}{os.sep}", "") for text in (finished.out, finished.err))
        return finished._replace(out=out, err=err)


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


@contextmanager
def _scratch(trf: bytes) -> Iterator[dict[str, str]]:
    """A new folder for each call, so that an old answer can never be taken for a new one."""
    with TemporaryDirectory(prefix="trfkit-", ignore_cleanup_errors=True) as folder:
        names = {"trf": "event.trf", "out": "answer.txt", "config": "settings.txt"}
        files = {key: os.path.join(folder, name) for key, name in names.items()}
        Path(files["trf"]).write_bytes(trf)
        yield files


def _finds_no_pairing(finished: process.Finished) -> bool:
    """JaVaFo's generator says so on standard output, and then fails."""
    return bool(_NO_PAIRING.search(finished.err + finished.out * bool(finished.code)))


def _require_success(finished: process.Finished) -> None:
    if finished.code < 0:
        name = signal.strsignal(-finished.code) or "unknown"
        how = f"was ended by signal {-finished.code} ({name.lower()})"
        raise Failure("crash", f"the engine crashed: it {how}{_last_words(finished)}")
    if finished.code:
        how = f"ended with exit code {finished.code}"
        raise Failure("crash", f"the engine crashed or gave up: it {how}{_last_words(finished)}")


def _written(out: str, finished: process.Finished) -> Path:
    if not os.path.isfile(out):
        raise Failure("nonsense", f"the engine wrote no file at {{out}}{_last_words(finished)}")
    return Path(out)


def _last_words(finished: process.Finished) -> str:
    said = finished.err.strip() or finished.out.strip()
    return f"; its last line was {quote(said.splitlines()[-1], _QUOTED_ERROR)}" if said else ""
