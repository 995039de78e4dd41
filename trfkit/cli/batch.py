"""The flag that sends a batch to a cluster."""

from typing import Annotated

import typer

Scheduler = Annotated[
    str | None,
    typer.Option(
        "--scheduler",
        metavar="ADDRESS",
        help="Run on the Dask cluster at this address, such as tcp://HOST:8786.",
    ),
]
