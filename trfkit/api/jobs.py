"""A job on a whole event, asked for in JSON and in the caller's own IDs."""

from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Struct

from trfkit.api.json_event import event_from_data
from trfkit.json_event.ids import Ids, ids_of
from trfkit.model.errors import InvalidInputError, UsageError
from trfkit.model.finding import Finding
from trfkit.model.tournament import Tournament

_Id = int | str
_IdsByNumber = Mapping[int, _Id]


class _Job(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag_field="job"):
    event: Annotated[dict[str, Any], Meta(description="See the schema 'event'.")]


class _OnRound(_Job, frozen=True, kw_only=True):
    round: Annotated[int, Meta(ge=1)] | None = None


class Pair(_OnRound, frozen=True, kw_only=True, tag="pair"):
    """Pair the next round, or a given one again."""


class Check(_OnRound, frozen=True, kw_only=True, tag="check"):
    """Check every round, or one."""


class Explain(_OnRound, frozen=True, kw_only=True, tag="explain"):
    """Why a round is paired so; or one `player`; or why that player is not `versus` another."""

    player: _Id | None = None
    versus: _Id | None = None


class Standings(_OnRound, frozen=True, kw_only=True, tag="standings"):
    """The standings after the last round, or a given one."""

    tiebreaks: str | list[str] | None = None
    categories: list[str] = []


class Ratings(_Job, frozen=True, kw_only=True, tag="ratings"):
    """Rating changes. Without `k`, each player's is estimated."""

    k: int | None = None


Job = Pair | Check | Explain | Standings | Ratings


class Done(NamedTuple):
    """A job's result, the IDs for its starting numbers, and the doubts about the event."""

    result: object
    ids: Ids
    doubts: tuple[Finding, ...]


def do_job(request: object) -> Done:
    """Do what a request asks for. It is made of plain dicts and lists."""
    job = _parsed(request)
    event = event_from_data(job.event)
    ids = ids_of(event)
    try:
        result = _result(job, event, ids.entrants)
    except UsageError as error:  # a wrong value in a request is bad input, as in a snapshot
        raise InvalidInputError(error.findings) from None
    if isinstance(job, Ratings):  # only players have ratings, in a team event too
        ids = ids._replace(entrants=ids.players)
    return Done(result, ids, event.source.findings if event.source else ())


def _parsed(request: object) -> Job:
    try:
        job: Job = msgspec.convert(request, Job)
    except msgspec.ValidationError as error:
        cause = f"the request is not valid: {error}".replace("`$.", "`").replace("`", "'")
        raise InvalidInputError(cause, "Compare it with the schema 'json-job'.") from None
    return job


def _result(job: Job, event: Tournament, ids: _IdsByNumber) -> object:
    match job:
        case Pair():
            from trfkit.api.pairing import pair

            return pair(event, round=job.round)
        case Check():
            from trfkit.api.check import check

            return check(event, round=job.round)
        case Explain():
            from trfkit.api.explain import explain_pairing

            player, versus = _number(job.player, ids), _number(job.versus, ids)
            return explain_pairing(event, round=job.round, player=player, versus=versus)
        case Ratings():
            from trfkit.api.ratings import ratings_of

            return ratings_of(event, k=job.k)
        case Standings():
            from trfkit.api.standings import standings_of

            return standings_of(event, job.tiebreaks, round=job.round, categories=job.categories)


def _number(id: _Id | None, ids: _IdsByNumber) -> int | None:
    number = next((number for number, known in ids.items() if known == id), None)
    if id is not None and number is None:
        raise InvalidInputError(f"nobody in the event has the id {id!r}", "Correct it.")
    return number
