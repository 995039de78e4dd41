"""A program that answers requests: one long-lived process with a JSON line each, or a function.

A request has its `job`, and the event both as `trf` and as data. The answer is one object.
"""

import json
import os
import threading
import traceback
from abc import abstractmethod
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec

from trfkit.conformance.answers import Failure, Objection, Placing, Ranking, quote, value_of
from trfkit.conformance.process import Server, end_of
from trfkit.conformance.program import Effort, Program, Said
from trfkit.conformance.tally import Direction
from trfkit.generator.plan import Plan
from trfkit.json_event.writing import as_data
from trfkit.model.errors import TrfkitError
from trfkit.model.result import Board
from trfkit.pairing import registry
from trfkit.text import decode
from trfkit.trf import loads

Request = dict[str, Any]
_Value = TypeVar("_Value")

_servers: dict[tuple[int, int, tuple[str, ...]], Server] = {}  # by process, thread and command


class Service(Program):
    """The jobs are `pair`, `standings`, `check`, `generate` and `rewrite`."""

    @abstractmethod
    def _exchange(self, request: Request, effort: Effort) -> Said[object]:
        """The answer to one request."""

    def pair(self, trf: bytes, effort: Effort) -> Said[list[Board]]:
        said = self._ask(_about("pair", trf), effort, "pairs", list[tuple[int, int | None]])
        boards = [Board(w, b or 0) if w else Board(b or 0, 0) for w, b in said.answer]
        return Said(boards, said.stderr)

    def check(self, trf: bytes, effort: Effort) -> Said[list[Objection] | bool]:
        said = self._ask(_about("check", trf), effort, "accepted", bool)
        return Said(said.answer, said.stderr)

    def generate(self, plan: Plan, seed: int) -> Said[bytes | None]:
        request = {
            "job": "generate",
            "seed": seed,
            "players": plan.entrants,
            "rounds": plan.rounds,
            "system": plan.system.name,
            "tiebreaks": list(plan.tiebreaks),
        }
        effort = Effort(plan.entrants * plan.boards, plan.rounds)
        said: Said[str | None] = self._ask(request, effort, "trf", str | None)  # type: ignore[arg-type]
        return Said(None if said.answer is None else _encoded(said.answer), said.stderr)

    def rank(self, trf: bytes, effort: Effort) -> Said[Ranking]:
        said = self._ask(_about("standings", trf), effort, "standings", list[list[Any]])
        try:
            rows = [
                Placing(int(str(number)), int(str(rank)), tuple(value_of(str(v)) for v in values))
                for number, rank, *values in said.answer
            ]
        except ValueError:
            cause = "a row of the engine's standings is not a starting number, a rank and values"
            raise Failure("nonsense", cause, said.stderr) from None
        return Said(rows, said.stderr)

    def rewrite(self, trf: bytes, effort: Effort) -> Said[bytes]:
        said = self._ask(_about("rewrite", trf), effort, "trf", str)
        return Said(_encoded(said.answer), said.stderr)

    def _ask(self, request: Request, effort: Effort, key: str, shape: type[_Value]) -> Said[_Value]:
        said = self._exchange(request, effort)
        answer = said.answer if isinstance(said.answer, dict) else {}
        if answer.get("error"):
            cause = f"the engine gave up: {quote(str(answer['error']), 160)}"
            raise Failure("crash", cause, said.stderr)
        if key not in answer:
            cause = f"the engine's answer {quote(str(said.answer))} is no object with '{key}'"
            raise Failure("nonsense", cause, said.stderr)
        try:
            return Said(msgspec.convert(answer[key], shape), said.stderr)
        except msgspec.ValidationError as error:
            cause = f"'{key}' in the engine's answer has the wrong shape: {error}"
            raise Failure("nonsense", cause, said.stderr) from None


@dataclass(frozen=True)
class Lines(Service):
    """A command that is started once in each worker, and again after a crash or a hang."""

    words: tuple[str, ...]
    timeout: float | None = None

    def command(self, direction: Direction) -> tuple[str, ...]:
        return self.words

    def close(self) -> None:
        if server := _servers.pop(self._key, None):
            server.close()

    @property
    def _key(self) -> tuple[int, int, tuple[str, ...]]:
        return os.getpid(), threading.get_ident(), self.words

    def _exchange(self, request: Request, effort: Effort) -> Said[object]:
        if self._key not in _servers:
            _servers[self._key] = Server(self.words)
        timeout, line = self.timeout or effort.seconds, json.dumps(request).encode()
        finished = _servers[self._key].ask(line, timeout, effort.longest_answer)
        stderr = end_of(finished.err)
        try:
            if finished.stopped:
                raise Failure.of_stop(finished.stopped, timeout, stderr)
            if not finished.out:
                raise Failure.of_exit(finished.code, stderr)
            try:
                return Said(json.loads(finished.out), stderr)
            except (ValueError, RecursionError):
                cause = f"the engine's answer {quote(end_of(finished.out[:80]))} is not JSON"
                raise Failure("nonsense", cause, stderr) from None
        except Failure:
            self.close()  # its next line might still belong to this request
            raise


@dataclass(frozen=True)
class Function(Service):
    """A function of the caller's, run in this process. It has no time limit."""

    function: Callable[[Request], object]

    def command(self, direction: Direction) -> tuple[str, ...]:
        return (getattr(self.function, "__name__", type(self.function).__name__),)

    def _exchange(self, request: Request, effort: Effort) -> Said[object]:
        try:
            return Said(self.function(request))
        except Exception as error:
            cause = f"the engine crashed: it raised {quote(repr(error), 160)}"
            raise Failure("crash", cause, traceback.format_exc()) from None


def _about(job: str, trf: bytes) -> Request:
    """A file that is invalid on purpose, as some of the suite's are, has no data."""
    request: Request = {"job": job, "trf": decode(trf).text, "system": None, "event": None}
    with suppress(TrfkitError):
        event = loads(trf)
        request |= {"system": registry.resolve(event).name, "event": as_data(event)}
    return request


def _encoded(text: str) -> bytes:
    return text.encode(errors="replace")
