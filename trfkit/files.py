"""Reading, replacing and locking files, with trfkit's errors and limits."""

import os
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO, TypeAlias

from trfkit.model.errors import FileAccessError, LimitError
from trfkit.model.limits import MAX_FILE_BYTES

# Not pathlib, whose import would take a twentieth of the time of `trfkit-engine`.
AnyPath: TypeAlias = str | os.PathLike[str]

STDIN = "-"
PATIENCE = 60.0  # seconds to wait for a lock
_PAUSES = 0.05, 0.1, 0.2, 0.4, 0.8, 1.6  # seconds between the tries to replace a file that is open


def read_bytes(path: AnyPath, limit: int = MAX_FILE_BYTES) -> bytes:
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


def replace_file(path: AnyPath, data: bytes, like: AnyPath | None = None) -> None:
    """Write a file so that a crash leaves the old content or the new, whole.

    It keeps its permissions and its owner, or takes those of the file that it is to be `like`.
    """
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            with open(path, "wb") as stream:  # a device or a pipe must not be replaced
                stream.write(data)
        else:
            _replace(os.path.realpath(path), data, like)
    except OSError as error:
        raise unwritable(path, error) from None


def make_folder(path: AnyPath, like: AnyPath) -> None:
    """A folder, unless it exists, that is open to just those who may read or write a file."""
    try:
        if not os.path.isdir(path):
            os.mkdir(path, 0o700)
            _adopt(path, os.stat(like))
    except OSError as error:
        raise unwritable(path, error) from None


@contextmanager
def locked(path: AnyPath, patience: float = PATIENCE) -> Iterator[None]:
    """Wait until no other process holds the lock of this file, and hold it.

    The lock is the operating system's, on a hidden file beside it, and ends with its process.
    """
    from filelock import FileLock, Timeout

    # Open to all, since arbiters with different accounts may share a folder.
    lock = FileLock(_hidden_beside(os.path.realpath(path), "lock"), patience, mode=0o666)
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


def unwritable(path: AnyPath, error: OSError) -> FileAccessError:
    """The error for a file or a folder that the system refused to write."""
    return FileAccessError(
        f"cannot be written: {error.strerror or error}",
        "Check the folder, the permissions and the free space.",
        os.fspath(path),
    )


def _hidden_beside(path: str, ending: str) -> str:
    folder, name = os.path.split(path)
    return os.path.join(folder, f".{name}.{ending}")


def _replace(target: str, data: bytes, like: AnyPath | None) -> None:
    draft = _hidden_beside(target, f"{os.urandom(4).hex()}.tmp")
    try:
        with open(draft, "xb") as stream:
            with suppress(FileNotFoundError):  # before the data, which may be private
                _adopt(draft, os.stat(like or target))
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        _rename(draft, target)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(draft)


def _adopt(path: AnyPath, model: os.stat_result) -> None:
    """Give a path a file's permissions and, as far as this user may, its group and its owner."""
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(path, -1, model.st_gid)
            os.chown(path, model.st_uid, -1)
    mode = stat.S_IMODE(model.st_mode)
    readers_may_enter = (mode & 0o444) >> 2
    os.chmod(path, mode | readers_may_enter if os.path.isdir(path) else mode)


def _rename(draft: str, target: str) -> None:
    """Windows refuses while another program, such as a virus scanner, has either file open."""
    for pause in _PAUSES if sys.platform == "win32" else ():
        try:
            os.replace(draft, target)
            return
        except PermissionError:
            time.sleep(pause)
    os.replace(draft, target)
