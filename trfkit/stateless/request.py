"""The request of the stateless contract: its shape, and the faults that a shape cannot show."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Annotated, Literal, NamedTuple, TypeAlias, get_args

import msgspec
from msgspec import Meta, Struct

from trfkit.model.errors import InvalidInputError, LimitError
from trfkit.model.limits import MAX_PLAYERS, MAX_ROUNDS

_Count: TypeAlias = Annotated[int, Meta(ge=0, le=MAX_ROUNDS)]
_Round: TypeAlias = Annotated[int, Meta(ge=1)]
_Points: TypeAlias = Annotated[float, Meta(ge=-1e6, le=1e6)]
_Colour: TypeAlias = Literal["white", "black"]
_PastColour: TypeAlias = Literal["white", "black", "none"]
_PastFloat: TypeAlias = Literal["up", "down", "none"]
_ByeType: TypeAlias = Literal["U", "F", "H", "Z"]


class Entrant(Struct, frozen=True):
    """A player to pair now. Any other key is the caller's own, and is ignored."""

    id: int
    name: str | None = None
    rating: Annotated[float, Meta(ge=0, le=1e6)] | None = None
    title: str | None = None
    team: str | None = None
    score: _Points | None = None
    starting_number: Annotated[int, Meta(ge=0, le=MAX_PLAYERS)] | None = None
    color_hist: tuple[_PastColour, ...] = ()
    float_history: tuple[_PastFloat, ...] = ()
    bye_count: _Count = 0
    forfeit_win_count: _Count = 0


class Request(Struct, frozen=True, kw_only=True):
    """A snapshot of an event before one round. Any other key is an option of the system."""

    system: str = "dutch"
    players: list[Entrant]
    previous_pairings: list[tuple[int, int]] = []
    round_number: _Round
    total_rounds: _Round
    initial_color: _Colour = "white"
    accelerated: bool = False
    bye_type: _ByeType | None = None
    bye_value: _Points = 1.0
    max_byes_per_player: _Count = 1


CORE_KEYS = frozenset({"system", "players", "previous_pairings", "round_number", "total_rounds"})
SEE_SCHEMA = "Compare the request with the schema 'json-request'."
_WORDS = {
    "color_hist": _PastColour,
    "float_history": _PastFloat,
    "initial_color": _Colour,
    "bye_type": _ByeType,
}


class Parsed(NamedTuple):
    """A request; its keys beyond the five of every request; and all keys that its players have."""

    request: Request
    options: dict[str, object]
    player_keys: set[object]


class RequestError(InvalidInputError):
    """The request is malformed. The message names the key."""

    rule = "invalid-request"


def parse(value: object) -> Parsed:
    """Validate a request that is made of plain dicts, lists and sets."""
    try:
        request = _convert(value)
    except msgspec.ValidationError as error:
        raise RequestError(
            f"the request is not valid: {error}".replace("`$.", "`").replace("`", "'"),
            _remedy(str(error)),
        ) from None
    assert isinstance(value, Mapping)
    _check_limits(request)
    _check_consistency(request)
    options = {key: value[key] for key in value if key not in CORE_KEYS}
    return Parsed(request, options, set().union(*value["players"]))


def _remedy(error: str) -> str:
    """msgspec names a wrong word, but not the right ones."""
    for key, words in _WORDS.items():
        if error.startswith("Invalid enum value") and key in error.rpartition(" - at ")[2]:
            return f"Choose one of: {', '.join(get_args(words))}."
    return SEE_SCHEMA


def _convert(value: object) -> Request:
    try:
        return msgspec.convert(value, Request)
    except msgspec.ValidationError:
        return msgspec.convert(_with_whole_numbers(value), Request)


def _with_whole_numbers(value: object, depth: int = 3) -> object:
    """JSON Schema counts 1.0 as an integer, and data frames write it so; msgspec does not."""
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return int(value)
    if depth and isinstance(value, Mapping):
        return {key: _with_whole_numbers(item, depth - 1) for key, item in value.items()}
    if depth and isinstance(value, list):
        return [_with_whole_numbers(item, depth - 1) for item in value]
    return value


def _check_limits(request: Request) -> None:
    if len(request.players) > MAX_PLAYERS:
        raise LimitError(f"'players' has more than the limit of {MAX_PLAYERS:,}")
    if request.total_rounds > MAX_ROUNDS:
        raise LimitError(f"'total_rounds' is past the limit of {MAX_ROUNDS}")


def _check_consistency(request: Request) -> None:
    if request.round_number > request.total_rounds:
        raise RequestError(
            f"'round_number' is {request.round_number}, "
            f"and 'total_rounds' only {request.total_rounds}"
        )
    refuse_repeats("id", (player.id for player in request.players))
    for place, (one, other) in enumerate(request.previous_pairings):
        if one == other:
            raise RequestError(
                f"'previous_pairings[{place}]' pairs id {one} with itself",
                "List played games only. A bye goes into 'bye_count'.",
            )


def refuse_repeats(key: str, values: Iterable[Hashable]) -> None:
    """No two players may have the same value for this key."""
    first: dict[Hashable, int] = {}
    for place, value in enumerate(values):
        if first.setdefault(value, place) != place:
            raise RequestError(
                f"'players[{first[value]}].{key}' and 'players[{place}].{key}' are both {value}",
                f"Give each player their own '{key}'.",
            )
