"""One function over many items: on every core or on a cluster, in order, in flat memory."""

from __future__ import annotations

import os
import re
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain, islice
from time import perf_counter
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from trfkit.files import STDIN, read_bytes
from trfkit.model.errors import LimitError, TrfkitError

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

TRF_SUFFIXES = (".trf", ".trfx", ".trf06", ".trf16", ".trf26")
_TEXT_SUFFIXES = (".txt", ".tab")  # some managers export a report under these
_PLAYER_RECORD = rb"[\r\n]001 [ 0-9]{4} "

_SECONDS_ALONE = 0.05  # a job that ends sooner is not worth a pool
_CHUNK_SECONDS = 0.05
_CLUSTER_CHUNK_SECONDS = 0.25
_LARGEST_CHUNK = 200
_CHUNKS_A_WORKER = 4
_MOST_PROCESSES = 61 if sys.platform == "win32" else 256


def run_batch(
    function: Callable[[Item], Outcome],
    items: Iterable[Item],
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Generator[Outcome, None, None]:
    """Like `map`, in `jobs` processes or on the Dask cluster at the address `scheduler`.

    The function, the items and the outcomes must be picklable. Closing the iterator stops the
    work: a local worker gets KeyboardInterrupt, so that its `finally` clauses run.
    """
    pending = iter(items)
    if scheduler:
        from trfkit.batch.cluster import cluster_executor

        with cluster_executor(scheduler) as (executor, threads):
            task = partial(_run_chunk, function)
            yield from _in_order(executor, task, pending, threads, _CLUSTER_CHUNK_SECONDS)
        return
    if jobs is None:
        deadline = perf_counter() + _SECONDS_ALONE
        for item in pending:
            yield function(item)
            if perf_counter() > deadline:
                break
    first = list(islice(pending, min(jobs or core_count(), _MOST_PROCESSES)))
    pending = chain(first, pending)
    if len(first) < 2:
        yield from map(function, pending)
        return
    with _local_executor(len(first)) as executor:
        task = partial(_Worker.run, function)
        yield from _in_order(executor, task, pending, lambda: len(first), _CHUNK_SECONDS)


def core_count() -> int:
    """The cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def trf_files(paths: Iterable[str | os.PathLike[str]]) -> Iterator[str]:
    """Each path that is no folder, and the TRF files in and below each folder, by name.

    What cannot be opened is passed on, so that whoever reads it reports that.
    """
    for path in (os.fspath(each) for each in paths):
        if path == STDIN or not os.path.isdir(path):
            yield path
            continue
        files, folders = [], []
        try:
            with os.scandir(path) as entries:
                for entry in entries:
                    if entry.name.startswith("."):
                        continue
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
                    elif _is_trf(entry):
                        files.append(entry.name)
        except OSError:
            yield path
        yield from (os.path.join(path, name) for name in sorted(files))
        yield from trf_files(sorted(folders))


def _is_trf(entry: os.DirEntry[str]) -> bool:
    """By its name; or a text file with a player's record near the top."""
    name = entry.name.lower()
    if name.endswith(TRF_SUFFIXES):
        return not entry.is_dir()
    if name.endswith(_TEXT_SUFFIXES) and entry.is_file():
        with suppress(OSError), open(entry, "rb") as stream:
            start = stream.read(1 << 14).replace(b"\0", b"")  # in case it is UTF-16
            return bool(re.search(_PLAYER_RECORD, b"\n" + start))
    if name.endswith(".json") and entry.is_file():
        with suppress(OSError), open(entry, "rb") as stream:
            return b'"trfkit-event-' in stream.read(1 << 14)
    return False


class BatchFile(NamedTuple):
    """A file as an item of a batch. It carries its content if a worker could not reach it."""

    name: str
    content: bytes | TrfkitError | None = None

    @classmethod
    def of(cls, name: str, remote: bool = False) -> BatchFile:
        """Standard input is read now, and so is any file for a `remote` worker."""
        if not remote and name != STDIN:
            return cls(name)
        try:
            return cls(name, read_bytes(name))
        except TrfkitError as error:
            return cls(name, error)

    def read(self) -> bytes:
        """The content, or the error that reading it gave."""
        if isinstance(self.content, TrfkitError):
            raise self.content
        return read_bytes(self.name) if self.content is None else self.content


class _Chunk(NamedTuple):
    outcomes: list[Any]
    seconds: float
    error: Exception | None = None


def _run_chunk(function: Callable[[Item], object], items: list[Item]) -> _Chunk:
    start, outcomes = perf_counter(), []
    try:
        for item in items:
            outcomes.append(function(item))
    except TrfkitError as error:
        return _Chunk(outcomes, 0, error)
    return _Chunk(outcomes, perf_counter() - start)


def _in_order(
    executor: Executor,
    task: Callable[[list[Item]], _Chunk],
    items: Iterator[Item],
    workers: Callable[[], int],
    chunk_seconds: float,
) -> Iterator[Any]:
    """Keep a few chunks ahead of the reader, each sized from how long the last one took."""
    running: deque[Future[_Chunk]] = deque()
    size = 1
    while True:
        room = _CHUNKS_A_WORKER * workers()
        while len(running) < room and (some := list(islice(items, size))):
            running.append(executor.submit(task, some))
        if not running:
            return
        chunk = running.popleft().result()
        yield from chunk.outcomes
        if chunk.error:
            raise chunk.error
        fitting = int(chunk_seconds * len(chunk.outcomes) / (chunk.seconds + 1e-6))
        size = max(1, min(fitting, 4 * size, _LARGEST_CHUNK))


@contextmanager
def _local_executor(processes: int) -> Iterator[Executor]:
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    # A forked worker starts at once, and knows the systems that were registered by a call.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    others = set(multiprocessing.active_children())
    executor = ProcessPoolExecutor(processes, context, _Worker.start)
    try:
        yield executor
    except BrokenExecutor:
        cause = "a worker process was stopped, perhaps for lack of memory"
        raise LimitError(cause, "Run it again in fewer processes.", setting="jobs") from None
    except BaseException:
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        raise
    finally:
        executor.shutdown(cancel_futures=True)


class _Worker:
    """A local worker. Told to stop, it drops its work but lives on until the pool is shut down:
    to die halfway through sending a result would hang the pool."""

    busy = False
    stopped = False

    @classmethod
    def start(cls) -> None:
        import threading

        signal.signal(signal.SIGINT, cls._stop)
        signal.signal(signal.SIGTERM, cls._stop)
        threading.Thread(target=cls._follow_parent, daemon=True).start()

    @classmethod
    def run(cls, function: Callable[[Item], object], items: list[Item]) -> _Chunk:
        try:
            cls.busy = True
            if cls.stopped:
                raise KeyboardInterrupt
            return _run_chunk(function, items)
        finally:
            cls.busy = False

    @classmethod
    def _stop(cls, number: int, frame: object) -> None:
        first, cls.stopped = not cls.stopped, True
        if first and cls.busy:
            raise KeyboardInterrupt

    @staticmethod
    def _follow_parent() -> None:
        """If the parent is killed, nobody will shut the pool down."""
        import multiprocessing
        import time

        if parent := multiprocessing.parent_process():
            parent.join()
            os.kill(os.getpid(), signal.SIGTERM)
            time.sleep(0.5)
            os._exit(1)
