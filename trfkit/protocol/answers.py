"""The answer to a job: the JSON that the command prints, in the caller's own IDs."""

from collections.abc import Mapping
from typing import Any

from trfkit.api.jobs import Done
from trfkit.api.json_event import PairedRound, rounds_to_store
from trfkit.reports.data import findings_json
from trfkit.reports.formats import as_data

_IdsByNumber = Mapping[int, int | str]

# The keys whose values are starting numbers.
_NUMBERS = {"white", "black", "opponent", "player", "versus", "players"}
# In a team event, what is below these keys speaks of players, not of teams.
_OF_PLAYERS = {"games", "event_warnings"}


def answer(done: Done) -> dict[str, Any]:
    """`event_warnings` are the doubts about the event itself, whatever the job.

    A pairing also has `new_rounds`, which the caller appends to its event's `rounds`.
    """
    data = as_data(done.result) | {"event_warnings": findings_json(done.doubts)}
    answered: dict[str, Any] = _in_ids(data, done.ids.entrants, done.ids.players)
    if isinstance(done.result, PairedRound):
        answered["new_rounds"] = rounds_to_store(done.result)
    return answered


def _in_ids(data: Any, ids: _IdsByNumber, player_ids: _IdsByNumber, key: str = "") -> Any:
    """JSON with an ID in place of each starting number. A `no` stays, with an `id` beside it."""
    if isinstance(data, list):
        return [_in_ids(item, ids, player_ids, key) for item in data]
    if not isinstance(data, dict):
        return ids.get(data) if key in _NUMBERS and type(data) is int else data
    own = {"id": ids.get(data["no"])} if "no" in data else {}
    return own | {
        key: _in_ids(value, player_ids if key in _OF_PLAYERS else ids, player_ids, key)
        for key, value in data.items()
    }
