"""`trfkit json`."""

import json
import sys
from io import BytesIO
from typing import Annotated, BinaryIO

import typer

from trfkit.cli.console import emit, say, show_findings
from trfkit.files import STDIN, read_bytes
from trfkit.model.errors import UsageError


def command(
    file: Annotated[
        str, typer.Argument(metavar="[FILE]", help="The request, or - for standard input.")
    ] = STDIN,
    lines: Annotated[
        bool, typer.Option("--lines", help="Answer one request a line, until the input ends.")
    ] = False,
    schema: Annotated[
        str | None,
        typer.Option(
            "--schema",
            metavar="NAME",
            help="Print a JSON Schema instead: event, json-job, json-request, or a command's name.",
        ),
    ] = None,
) -> None:
    """Answer a site's JSON request: pair, rank, explain, check or rate an event.

    The request is `{"job": "pair", "event": ...}`, on standard input or in a file; `--schema event`
    describes the event. The answer uses your own IDs. A request without a `job` is a snapshot of
    the players, from which one round is paired.

    With `--lines`, a bad request gets a line with the key `error`, and the next is served.

    ```
    trfkit json < request.json
    ```
    """
    if schema is not None:
        from trfkit.reports.schemas import json_schema

        emit(json.dumps(json_schema(schema), indent=2))
        return
    if file == STDIN and sys.stdin is None:
        raise UsageError("standard input is closed", "Run: trfkit json < request.json")
    if file == STDIN and sys.stdin.isatty():
        say("Waiting for a request on standard input; see 'trfkit json --help'.")
    if lines:
        raise typer.Exit(_serve(sys.stdin.buffer if file == STDIN else BytesIO(read_bytes(file))))
    from trfkit.protocol.requests import reply

    answer = reply(read_bytes(file))
    show_findings(answer.warnings)
    emit(answer.line)


def _serve(stream: BinaryIO) -> int:
    """Returns the highest exit code of any line."""
    from trfkit.protocol.requests import replies

    worst = 0
    for answer in replies(stream):
        show_findings(answer.warnings)
        emit(answer.line)
        sys.stdout.flush()
        worst = max(worst, answer.exit_code)
    return worst
