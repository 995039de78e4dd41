"""The shape of an event as JSON. It validates what is read, and gives the schema.

Wherever a player or a team is named, it is by `id`, or by `no` if it has no `id`. An *entrant* is a
team in a team event, and otherwise a player.
"""

from typing import Annotated, Final, Literal, TypeAlias

from msgspec import Meta, Struct

from trfkit.model.limits import MAX_PLAYERS, MAX_ROUNDS

FORMAT: Final = "trfkit-event-1"

Id: TypeAlias = int | Annotated[str, Meta(min_length=1, max_length=200)]
Number: TypeAlias = Annotated[int, Meta(ge=1, le=MAX_PLAYERS)]
RoundNumber: TypeAlias = Annotated[int, Meta(ge=1, le=MAX_ROUNDS)]
Rating: TypeAlias = Annotated[int, Meta(ge=0, le=9999)]
Score: TypeAlias = Annotated[float, Meta(ge=-9999, le=9999)]
Side: TypeAlias = Literal["white", "black"]
Letter: TypeAlias = Literal["1", "=", "0", "W", "D", "L", "+", "-", "U", "F", "H", "Z", "?", " "]

# White's and Black's TRF letters.
RESULTS = {
    "1-0": "10",
    "0-1": "01",
    "1/2-1/2": "==",
    "1/2-0": "=0",
    "0-1/2": "0=",
    "0-0": "00",
    "+/-": "+-",
    "-/+": "-+",
    "-/-": "--",
    "adjourned": "??",
}
Outcome: TypeAlias = Literal[
    "1-0", "0-1", "1/2-1/2", "1/2-0", "0-1/2", "0-0", "+/-", "-/+", "-/-", "adjourned"
]


class _Part(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class NationalRating(_Part, frozen=True):
    """A player as a federation's own list has them. `grade` is a national title or class."""

    federation: str
    rating: Rating = 0
    grade: str = ""
    name: str = ""
    sex: str = ""
    region: str = ""
    member_id: str = ""
    birth_date: str = ""


class Player(_Part, frozen=True):
    """`id` is your own, and `no` the starting number: give it to every player, or to none.

    `rating` is FIDE's. `rank` and `points` are only what a report states: the games decide.
    """

    id: Id | None = None
    no: Number | None = None
    name: str = ""
    rating: Rating | None = None
    title: str | None = None
    sex: Literal["m", "w", ""] | None = None
    federation: str | None = None
    fide_id: str | int | None = None
    birth_date: str | None = None
    club: str | None = None
    national: tuple[NationalRating, ...] = ()
    rank: int | None = None
    points: Score | None = None


class Team(_Part, frozen=True):
    """`players` are in board order, reserves last. Scores and rank are only as stated."""

    id: Id | None = None
    no: Number | None = None
    name: str = ""
    players: tuple[Id, ...] = ()
    nickname: str = ""
    strength: Annotated[int, Meta(ge=0)] = 0
    match_points: Score | None = None
    game_points: Score | None = None
    rank: int | None = None


class Game(_Part, frozen=True):
    """Without a `result` the game is in progress. A side is null for an empty seat of a match.

    A result that has no name is given as White's and Black's TRF letters. `colours` is false for
    a forfeit that was recorded without any.
    """

    white: Id | None
    black: Id | None
    result: Outcome | tuple[Letter, Letter] | None = None
    rated: bool = True
    colours: bool = True


class Bye(_Part, frozen=True):
    """U is the pairing-allocated bye. F, H and Z are worth a win, a draw and nothing."""

    player: Id
    bye: Letter


class Round(_Part, frozen=True):
    """The order of the games has no meaning. Whoever is in neither list was absent."""

    games: tuple[Game, ...] = ()
    byes: tuple[Bye, ...] = ()


class RequestedBye(_Part, frozen=True):
    """An entrant who is not to be paired in a round."""

    entrant: Id
    round: RoundNumber
    bye: Literal["F", "H", "Z"] = "H"


class Forbidden(_Part, frozen=True):
    """No two of these entrants may meet. Without `last_round`, to the end."""

    entrants: tuple[Id, ...]
    first_round: RoundNumber = 1
    last_round: RoundNumber | None = None


class VirtualPoints(_Part, frozen=True):
    """For a range of starting numbers in a range of rounds. Of two, the later one wins."""

    points: Score
    first_round: RoundNumber
    last_round: RoundNumber
    first_no: Number
    last_no: Number
    match_points: Score = 0


class Adjustment(_Part, frozen=True):
    """A bonus or a penalty; with `result`, that result's value. By default for everyone."""

    points: Score
    entrants: tuple[Id, ...] = ()
    round: RoundNumber | None = None
    result: Letter | None = None
    match_points: Score = 0


class Correction(_Part, frozen=True):
    """A player's result in `round` was `old` when the rounds up to `last_round` were paired.

    Without `last_round` the correction is for rating only: `old` holds for pairings and ranks.
    """

    player: Id
    round: RoundNumber
    old: Letter
    last_round: RoundNumber = MAX_ROUNDS


class Scoring(_Part, frozen=True):
    """What results are worth. A value left out follows from the first three, as in TRF26."""

    win: Score | None = None
    draw: Score | None = None
    loss: Score | None = None
    black_win: Score | None = None
    black_draw: Score | None = None
    black_loss: Score | None = None
    forfeit_win: Score | None = None
    forfeit_loss: Score | None = None
    pairing_bye: Score | None = None
    full_bye: Score | None = None
    half_bye: Score | None = None
    zero_bye: Score | None = None
    adjourned: Score | None = None


class MatchScoring(_Part, frozen=True):
    """Match points."""

    win: Score = 2
    draw: Score = 1
    loss: Score = 0


class TeamByes(_Part, frozen=True):
    """What a team's pairing-allocated bye is worth, and who had it in each round."""

    match_points: Score | None = None
    game_points: Score | None = None
    teams: tuple[Id | None, ...] = ()


class LineUp(_Part, frozen=True):
    """Who sits on each board, where that departs from the team's order."""

    round: RoundNumber
    team: Id
    players: tuple[Id | None, ...]
    opponent: Id | None = None


class ForfeitedMatch(_Part, frozen=True):
    """A match that was not played. Without a `winner`, both teams lost it."""

    round: RoundNumber
    white: Id
    black: Id
    winner: Side | None = None


class Event(_Part, frozen=True, kw_only=True):
    """A tournament. Only `players` is required.

    `system` takes `options` and an `acceleration`. In their place, `code` and `description` are
    TRF's records 192 and 092 as a report has them. `tiebreaks` is the whole order, PTS included.
    """

    format: Literal["trfkit-event-1"] | None = None
    name: str = ""
    city: str = ""
    federation: str = ""
    start_date: str = ""
    end_date: str = ""
    round_dates: tuple[str, ...] = ()
    chief_arbiter: str = ""
    deputy_arbiters: tuple[str, ...] = ()
    time_control: str = ""
    time_code: str = ""
    program: str = ""
    system: str | None = None
    options: dict[str, bool | int | str] = {}
    acceleration: str | None = None
    code: str = ""
    description: str = ""
    total_rounds: RoundNumber | None = None
    initial_colour: Side | None = None
    pair_by_position: bool = False
    first_board: Number = 1
    scoring: Scoring | None = None
    tiebreaks: tuple[str, ...] = ()
    rating_federation: str = ""
    ranking_method: str = ""
    players: tuple[Player, ...]
    teams: tuple[Team, ...] = ()
    board_colours: tuple[Side, ...] = ()
    match_scoring: MatchScoring | None = None
    rounds: tuple[Round, ...] = ()
    requested_byes: tuple[RequestedBye, ...] = ()
    forbidden: tuple[Forbidden, ...] = ()
    virtual_points: tuple[VirtualPoints, ...] = ()
    adjustments: tuple[Adjustment, ...] = ()
    corrections: tuple[Correction, ...] = ()
    team_byes: TeamByes | None = None
    line_ups: tuple[LineUp, ...] = ()
    forfeited_matches: tuple[ForfeitedMatch, ...] = ()
    notes: tuple[str, ...] = ()


SAME_AS_IN_MODEL = (
    "name", "city", "federation", "start_date", "end_date", "round_dates", "chief_arbiter",
    "deputy_arbiters", "time_control", "time_code", "program", "code", "description",
    "total_rounds", "pair_by_position", "first_board", "tiebreaks", "rating_federation",
    "ranking_method", "notes",
)  # fmt: skip
