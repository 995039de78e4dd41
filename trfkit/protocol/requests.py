"""One JSON request in, one line of JSON out."""

from collections.abc import Iterator, Sequence
from typing import BinaryIO, NamedTuple

import msgspec

from trfkit.api.snapshot import pair_snapshot
from trfkit.model.errors import InvalidInputError, LimitError, TrfkitError
from trfkit.model.finding import Finding, Severity
from trfkit.model.limits import MAX_FILE_BYTES
from trfkit.reports.data import error_json, json_line
from trfkit.text import decode


class Reply(NamedTuple):
    """A line of JSON, the warnings that it has no place for, and the exit code."""

    line: str
    warnings: Sequence[Finding] = ()
    exit_code: int = 0


def reply(data: bytes) -> Reply:
    """The answer to one request. A refusal is raised."""
    if len(data) > MAX_FILE_BYTES:
        raise LimitError(f"the request is larger than the limit of {MAX_FILE_BYTES >> 20} MiB")
    request = _value_of(data)
    if isinstance(request, dict) and ("job" in request or "event" in request):
        from trfkit.api.jobs import do_job
        from trfkit.protocol.answers import answer

        return Reply(json_line(answer(do_job(request))))
    if isinstance(request, dict) and _is_event(request):
        remedy = """Send it as {"job": "pair", "event": ...}, or with another job."""
        message = "this is an event, and no request"
        raise InvalidInputError([Finding("invalid-request", Severity.ERROR, message, remedy)])
    rows, findings = pair_snapshot(request)
    return Reply(json_line(rows), findings)


def replies(stream: BinaryIO) -> Iterator[Reply]:
    """The answer to each line, as soon as it is there. A refusal is an answer too."""
    for line in _request_lines(stream):
        try:
            yield reply(line)
        except TrfkitError as error:
            yield Reply(json_line(error_json(error)), exit_code=error.exit_code)


def _is_event(request: dict[str, object]) -> bool:
    return "round_number" not in request and ("format" in request or "rounds" in request)


def _value_of(data: bytes) -> object:
    decoded = decode(data)
    if decoded.guessed:
        raise _unreadable("it is not in Unicode")
    try:
        return msgspec.json.decode(decoded.text)
    except RecursionError:
        raise _unreadable("it is nested too deeply") from None
    except (msgspec.MsgspecError, UnicodeError) as error:
        raise _unreadable(str(error) if decoded.text.strip() else "it is empty") from None


def _unreadable(cause: str) -> InvalidInputError:
    message = f"the request cannot be read: {cause}"
    remedy = "Send one JSON object, in UTF-8, or ask for one request a line."
    fault = Finding("invalid-request", Severity.ERROR, message, remedy, setting="lines")
    return InvalidInputError([fault])


def _request_lines(stream: BinaryIO) -> Iterator[bytes]:
    """The lines that are not blank. Of one that is past the limit, only the start is kept."""
    while line := stream.readline(MAX_FILE_BYTES + 1):
        rest = line
        while len(line) > MAX_FILE_BYTES and rest and not rest.endswith(b"\n"):
            rest = stream.readline(1 << 20)
        if line.strip():
            yield line
