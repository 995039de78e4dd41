"""Running a program that may hang, flood its output or leave children behind."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from types import FrameType
from typing import Literal, NamedTuple

import psutil

from trfkit.model.errors import UsageError
from trfkit.model.limits import MAX_FILE_BYTES

MAX_OUTPUT_BYTES = MAX_FILE_BYTES
_TICK = 0.02  # seconds between two looks at the clock and at the output


class StartError(UsageError):
    """The engine's program cannot be started."""

    rule = "engine-start"


class Finished(NamedTuple):
    """How a program ended. `stopped` says why trfkit ended it; its output is then not kept."""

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
    process = _start(words, out, err)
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
        return Finished(code, b"", b"", stopped)
    return Finished(code, content(out), content(err))


def content(path: Path) -> bytes:
    """What a program wrote; nothing if it is not a file."""
    return path.read_bytes() if path.is_file() else b""


def _start(words: Sequence[str], out: Path, err: Path) -> "subprocess.Popen[bytes]":
    with out.open("wb") as stdout, err.open("wb") as stderr:
        try:
            return subprocess.Popen(
                words,
                stdin=subprocess.DEVNULL,
                stdout=stdout,
                stderr=stderr,
                start_new_session=True,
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
