"""Running a program that may hang, flood its output or leave children behind."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing.util import Finalize
from pathlib import Path
from tempfile import TemporaryDirectory
from types import FrameType
from typing import IO, Literal, NamedTuple

import psutil

from trfkit.model.errors import InvalidInputError, UsageError
from trfkit.model.limits import MAX_FILE_BYTES
from trfkit.text import decode

MAX_OUTPUT_BYTES = MAX_FILE_BYTES
_KEPT_OF_A_STREAM = 4_000  # bytes, from its end
_TICK = 0.02  # seconds between two looks at the clock and at the output


class StartError(UsageError):
    """The engine's program cannot be started."""

    rule = "engine-start"


class Finished(NamedTuple):
    """How a program ended. `stopped` says why trfkit ended it. `err` is only that stream's end."""

    code: int
    out: bytes
    err: bytes
    stopped: Literal["hang", "flood"] | None = None


def run(words: Sequence[str], folder: Path, timeout: float) -> Finished:
    """Run a command without a shell, and end whatever it started.

    Its two streams go to files in `folder`, so that no pipe can fill or be held open. All files
    in that folder count towards the limit on output.
    """
    out, err = folder / "stdout", folder / "stderr"
    with out.open("wb") as stdout, err.open("wb") as stderr:
        process = _start(words, subprocess.DEVNULL, stdout, stderr)
    watchdog = _Watchdog(process, folder, timeout)
    try:
        with _ended_with_us(process):
            watchdog.start()
            code = process.wait()
    finally:
        watchdog.dismissed.set()
        _end(process)
        process.wait()
    watchdog.join()
    stopped = watchdog.reason or ("flood" if _is_flooded(folder) else None)
    if stopped:
        return Finished(code, b"", _tail(err), stopped)
    return Finished(code, out.read_bytes(), _tail(err))


class Server:
    """A program that stays, and answers each line on its standard input with one line."""

    def __init__(self, words: Sequence[str]) -> None:
        scratch = TemporaryDirectory(prefix="trfkit-", ignore_cleanup_errors=True)
        self._err = Path(scratch.name, "stderr")
        with self._err.open("ab") as stderr:
            self._process = _start(words, subprocess.PIPE, subprocess.PIPE, stderr)
        # Unlike a function given to atexit, this also runs when a worker of a pool ends.
        self.close = Finalize(self, _dismiss, (self._process, scratch), exitpriority=0)

    def ask(self, request: bytes, timeout: float, longest: int) -> Finished:
        """The answer, with the errors since the last one. If it is empty, the program has ended."""
        process, answer = self._process, b""
        assert process.stdin and process.stdout
        watchdog = _Watchdog(process, self._err.parent, timeout)
        try:
            with _ended_with_us(process), suppress(OSError):  # such as a pipe that it has closed
                watchdog.start()
                process.stdin.write(request + b"\n")
                process.stdin.flush()
                answer = process.stdout.readline(longest + 1)
            code = 0 if answer else process.wait()
        finally:
            watchdog.dismissed.set()
        errors = _tail(self._err)
        if errors:
            os.truncate(self._err, 0)
        stopped = watchdog.reason or ("flood" if len(answer) > longest else None)
        return Finished(code, b"" if stopped else answer, errors, stopped)


def end_of(stream: bytes) -> str:
    """The last lines that a program wrote, whatever the bytes."""
    end = stream[-_KEPT_OF_A_STREAM:]
    try:
        return decode(end).text if end else ""
    except InvalidInputError:
        return repr(end)


def _tail(path: Path) -> bytes:
    with path.open("rb") as stream:
        stream.seek(max(0, stream.seek(0, os.SEEK_END) - _KEPT_OF_A_STREAM))
        return stream.read(_KEPT_OF_A_STREAM)


def _dismiss(process: "subprocess.Popen[bytes]", scratch: "TemporaryDirectory[str]") -> None:
    _end(process)
    with suppress(OSError), process:  # closes its pipes, and waits
        pass
    scratch.cleanup()


def _start(
    words: Sequence[str], stdin: int, stdout: int | IO[bytes], stderr: IO[bytes]
) -> "subprocess.Popen[bytes]":
    try:
        return subprocess.Popen(
            words, stdin=stdin, stdout=stdout, stderr=stderr, start_new_session=True
        )
    except OSError as error:
        raise StartError(
            f"the engine '{words[0]}' cannot be started: {error.strerror or error}",
            "Check the path and the permissions. The command is run without a shell.",
        ) from None


class _Watchdog(threading.Thread):
    def __init__(self, process: "subprocess.Popen[bytes]", folder: Path, timeout: float) -> None:
        super().__init__(daemon=True)
        self.process, self.folder = process, folder
        self.deadline = time.monotonic() + timeout
        self.dismissed = threading.Event()
        self.reason: Literal["hang", "flood"] | None = None

    def run(self) -> None:
        while not self.reason and not self.dismissed.wait(_TICK):
            if _is_flooded(self.folder):
                self.reason = "flood"
            elif time.monotonic() > self.deadline:
                self.reason = "hang"
        if self.reason:
            _end(self.process)


def _is_flooded(folder: Path) -> bool:
    size = 0
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            with suppress(OSError):
                size += entry.stat().st_size
    return size > MAX_OUTPUT_BYTES


def _end(process: "subprocess.Popen[bytes]") -> None:
    """Kill the program with its descendants, and the orphans that are left in its process group."""
    family = []
    if process.returncode is None:
        with suppress(psutil.Error):
            program = psutil.Process(process.pid)
            family = [program, *program.children(recursive=True)]
    for member in family:
        with suppress(psutil.Error):
            member.kill()
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)


@contextmanager
def _ended_with_us(process: "subprocess.Popen[bytes]") -> Iterator[None]:
    """The program has a session of its own, so a signal that ends trfkit would not reach it."""

    def pass_on(number: int, frame: FrameType | None) -> None:
        _end(process)
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    fatal = []
    if sys.platform != "win32" and threading.current_thread() is threading.main_thread():
        ending = signal.SIGTERM, signal.SIGHUP, signal.SIGINT
        fatal = [number for number in ending if signal.getsignal(number) is signal.SIG_DFL]
    for number in fatal:
        signal.signal(number, pass_on)
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)
