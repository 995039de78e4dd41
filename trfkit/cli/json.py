"""`trfkit json`: pair a round from a snapshot of the players."""

import json
import sys
from collections.abc import Iterator
from io import BytesIO
from typing import Annotated, BinaryIO

import typer

from trfkit.cli.console import emit, say, show_findings
from trfkit.files import STDIN, read_bytes
from trfkit.model.errors import LimitError, TrfkitError, UsageError
from trfkit.model.limits import MAX_FILE_BYTES
from trfkit.reports.data import finding_json, json_line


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
            help="Print a JSON Schema instead: json-request, json-error, or a command's name.",
        ),
    ] = None,
) -> None:
    """Pair a round from a JSON request, on standard input or in a file.

    The request has `players`, `previous_pairings`, `round_number`, `total_rounds` and, if it is
    not Dutch, `system`. The answer lists the boards by the players' own ids.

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
    emit(_answer(read_bytes(file)))


def _answer(data: bytes) -> str:
    from trfkit.stateless.contract import answer
    from trfkit.stateless.request import decode

    if len(data) > MAX_FILE_BYTES:
        raise LimitError(f"the request is larger than the limit of {MAX_FILE_BYTES >> 20} MiB")
    rows, findings = answer(decode(data))
    show_findings(findings)
    return json_line(rows)


def _serve(stream: BinaryIO) -> int:
    """Answer each line as soon as it is there. Returns the highest exit code."""
    worst = 0
    for line in _request_lines(stream):
        try:
            emit(_answer(line))
        except TrfkitError as error:
            findings = [finding_json(finding) for finding in error.findings]
            emit(
                json_line({"error": str(error), "exit_code": error.exit_code, "findings": findings})
            )
            worst = max(worst, error.exit_code)
        sys.stdout.flush()
    return worst


def _request_lines(stream: BinaryIO) -> Iterator[bytes]:
    """The lines that are not blank. Of one that is past the limit, only the start is kept."""
    while line := stream.readline(MAX_FILE_BYTES + 1):
        rest = line
        while len(line) > MAX_FILE_BYTES and rest and not rest.endswith(b"\n"):
            rest = stream.readline(1 << 20)
        if line.strip():
            yield line
