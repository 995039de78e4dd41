"""A Dask cluster as the executor of a batch. Dask gives a lost worker's chunks to the others."""

from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from typing import Any

from trfkit import __version__
from trfkit.model.errors import FileAccessError, UsageError, missing_extra

CONNECT_SECONDS = 10
FIRST_WORKER_SECONDS = 60


@contextmanager
def cluster_executor(address: str) -> Iterator[tuple[Executor, Callable[[], int]]]:
    """An executor on the cluster, and a function that counts its threads as they come and go."""
    try:
        import distributed
        from distributed.comm.core import CommClosedError
    except ImportError:
        raise missing_extra("running on a cluster", "cluster") from None

    with _connect(distributed, address) as client:
        _check_workers(client, address)
        try:
            yield client.get_executor(pure=False), lambda: _threads(client, address)
        except (CancelledError, distributed.KilledWorker, CommClosedError):
            raise _lost(address) from None


def _connect(distributed: Any, address: str) -> Any:
    try:
        return distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (ValueError, TypeError) as error:
        cause = f"'{address}' is not a scheduler's address: {error}"
        raise UsageError(cause, "Write it as tcp://HOST:PORT.") from None
    except OSError:
        cause = f"no scheduler answers at {address}"
        raise FileAccessError(cause, "Start one with 'dask scheduler'.") from None


def _check_workers(client: Any, address: str) -> None:
    """Another version might give other results, so every worker must have this one."""

    def installed_version() -> str:  # nested, so that it is sent whole and needs no trfkit there
        try:
            import trfkit
        except ImportError:
            return ""
        return trfkit.__version__

    try:
        client.wait_for_workers(1, timeout=FIRST_WORKER_SECONDS)
    except TimeoutError:
        cause = f"the cluster at {address} has no workers"
        raise FileAccessError(cause, f"Start some with 'dask worker {address}'.") from None
    for worker, version in client.run(installed_version, on_error="ignore").items():
        if version != __version__:
            has = f"trfkit {version}" if version else "no trfkit"
            raise UsageError(f"the worker {worker} has {has}", f"Install {__version__} there.")


def _threads(client: Any, address: str) -> int:
    if client.status != "running":
        raise _lost(address)
    return max(1, sum(client.nthreads().values()))


def _lost(address: str) -> FileAccessError:
    cause = f"the cluster at {address} stopped, or its workers keep dying"
    return FileAccessError(cause, "See the logs of the scheduler and of the workers.")
