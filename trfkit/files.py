"""Reading, replacing and locking files, with trfkit's errors and limits."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from trfkit.model.errors import FileAccessError, LimitError
from trfkit.model.limits import MAX_FILE_BYTES

STDIN = "-"
PATIENCE = 60.0  # seconds to wait for a lock


def read_bytes(path: str | os.PathLike[str], limit: int = MAX_FILE_BYTES) -> bytes:
    """A file's content, or standard input's for `-`. Never reads far past the limit."""
    name = os.fspath(path)
    try:
        if name == STDIN:
            data = _read_up_to(sys.stdin.buffer, limit)
        else:
            with open(name, "rb") as stream:
                data = _read_up_to(stream, limit)
    except OSError as error:
        cause = f"cannot be read: {error.strerror or error}"
        raise FileAccessError(cause, "Check the name and the permissions.", name) from None
    if len(data) > limit:
        cause = f"the file is larger than the limit of {limit >> 20} MiB"
        raise LimitError(cause, "Check that it is the right file.", name)
    return data


def _read_up_to(stream: BinaryIO, limit: int) -> bytes:
    # A read allocates all that it asks for, so ask for little first.
    data = stream.read(1 << 16)
    return data + stream.read(limit) if len(data) == 1 << 16 else data


def replace_file(path: str | os.PathLike[str], data: bytes) -> None:
    """Write a file so that a crash leaves the old content or the new, whole."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            Path(path).write_bytes(data)  # a device or a pipe must not be replaced
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise unwritable(path, error) from None


@contextmanager
def locked(path: Path, patience: float = PATIENCE) -> Iterator[None]:
    """Wait until no other process holds the lock of this file, and hold it.

    The lock is the operating system's, on a hidden file beside it, and ends with its process.
    """
    from filelock import FileLock, Timeout

    real = Path(os.path.realpath(path))
    # Open to all, since arbiters with different accounts may share a folder.
    lock = FileLock(real.with_name(f".{real.name}.lock"), patience, mode=0o666)
    try:
        lock.acquire()
    except Timeout:
        cause = "another command is still changing this file"
        raise FileAccessError(cause, "Let it end, or stop it, and try again.", str(path)) from None
    except OSError as error:
        raise unwritable(path, error) from None
    try:
        yield
    finally:
        lock.release()


def unwritable(path: str | os.PathLike[str], error: OSError) -> FileAccessError:
    """The error for a file or a folder that the system refused to write."""
    return FileAccessError(
        f"cannot be written: {error.strerror or error}",
        "Check the folder, the permissions and the free space.",
        os.fspath(path),
    )


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.tmp")
    try:
        with open(draft, "xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        with suppress(FileNotFoundError):
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
