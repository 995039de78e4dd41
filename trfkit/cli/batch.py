"""The flag that sends a batch to a cluster, and progress in a batch of one."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Annotated

import typer

from trfkit.cli.console import progress

_SLOW_SECONDS = 1.0

Scheduler = Annotated[
    str | None,
    typer.Option(
        "--scheduler",
        metavar="ADDRESS",
        help="Run on the Dask cluster at this address, such as tcp://HOST:8786.",
    ),
]


@contextmanager
def progress_if_slow(label: str) -> Iterator[Callable[[], None]]:
    """A bar without an end, which appears only once the work has taken a while."""
    started = time.monotonic()
    with ExitStack() as stack:
        bar = cache(lambda: stack.enter_context(progress(label, None)))

        def advance() -> None:
            if time.monotonic() - started > _SLOW_SECONDS:
                bar()()

        yield advance
