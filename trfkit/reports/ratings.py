"""Rating changes and first ratings, as a table, CSV, JSON or a page."""

from collections.abc import Iterator
from typing import Literal, TypedDict

from trfkit.model.points import POINT, as_number, short_points
from trfkit.model.result import Result
from trfkit.ratings.changes import Game, PlayerRating, Ratings
from trfkit.ratings.k_factor import LARGEST_PRODUCT, K
from trfkit.ratings.rules import Pace
from trfkit.reports.data import FindingJson, csv_text, findings_json
from trfkit.reports.document import Block, Column, Heading, Paragraph, Table, as_page, as_text

_ESTIMATED = (
    "* K is estimated from rating, title and year of birth. It is 40 for anyone with under 30 "
    "rated games, and lower for some who were once rated higher. FIDE's list has the true K."
)
_ALONE = (
    "The new rating holds if this is the only event of the month: FIDE adds up all of them, and "
    "rounds once. A first rating pools the games of 26 months."
)


class GameJson(TypedDict):
    """A round with an opponent. It is rated unless `left_out` gives a reason.

    `difference` is the one that counts after the 400-point rule.
    """

    round: int
    opponent: int
    opponent_rating: int | None
    score: float | None
    difference: int | None
    expected: float | None
    change: float | None
    left_out: str | None


class PlayerJson(TypedDict):
    """A player's figures over the rated games. `change` is not rounded.

    An unrated player has no `rating`, `k` or `change`. `first_rating` is what these games alone
    give, and `lacks` says why it would not be published yet.
    """

    no: int
    name: str
    rating: int | None
    games: int
    score: float
    expected: float | None
    k: int | None
    k_from: Literal["given", "list", "estimated"] | None
    change: float | None
    new_rating: int | None
    average: int | None
    performance: int | None
    first_rating: int | None
    lacks: str | None
    rounds: list[GameJson]


class RatingsJson(TypedDict):
    """What an event does to FIDE ratings. `rules` is the date of the last change that applies."""

    file: str
    name: str
    rating_type: Pace
    rules: str
    players: list[PlayerJson]
    findings: list[FindingJson]


def as_table(ratings: Ratings) -> str:
    """For the terminal."""
    return as_text(ratings.event.name, list(blocks(ratings)))


def as_html(ratings: Ratings) -> str:
    """One self-contained page."""
    return as_page(ratings.event.name or "Ratings", list(blocks(ratings)), ratings.findings)


def as_csv(ratings: Ratings) -> str:
    """A line for each player; for one player in detail, a line for each round."""
    if ratings.in_detail:
        (each,) = ratings.players
        header = ["no", "round", "opponent", "opponent_name", "opponent_rating", "score"]
        header += ["difference", "expected", "k", "change", "left_out"]
        return csv_text(header, (_game_line(each, game) for game in each.rounds))
    header = ["no", "name", "rating", "games", "score", "expected", "k", "k_from", "change"]
    header += ["new_rating", "average", "performance", "first_rating", "lacks"]
    return csv_text(header, map(_player_line, ratings.players))


def as_json(ratings: Ratings) -> RatingsJson:
    """Every player with every round."""
    return {
        "file": ratings.event.file,
        "name": ratings.event.name,
        "rating_type": ratings.rules.pace,
        "rules": ratings.rules.since.isoformat(),
        "players": [_player_json(each) for each in ratings.players],
        "findings": findings_json(ratings.findings),
    }


def two_places(hundredths: int | None, plus: str = "") -> str | None:
    """`-2.50`; with `plus`, `+3.70`."""
    if hundredths is None:
        return None
    whole, part = divmod(abs(hundredths), POINT)
    sign = "-" if hundredths < 0 else plus if hundredths else ""
    return f"{sign}{whole}.{part:02}"


def blocks(ratings: Ratings) -> Iterator[Block]:
    """The tables of the rated and the unrated, with their notes."""
    yield Heading(f"FIDE {ratings.rules.pace} ratings after round {ratings.event.rounds_paired}")
    rated = [each for each in ratings.players if each.k]
    if rated:
        columns = [Column("No", "num"), Column("Name", "name")]
        columns += map(Column, ("Rtg", "Games", "Score", "Exp.", "K"))
        columns += [Column("Change", "score"), Column("New"), Column("Perf")]
        yield Table(columns, [_rated_row(each) for each in rated])
    if unrated := [each for each in ratings.players if each.first]:
        columns = [Column("No", "num"), Column("Unrated", "name"), Column("Games"), Column("Score")]
        columns += [Column("Rating", "score"), Column("Lacks", "text")]
        yield Table(columns, [_unrated_row(each) for each in unrated])
    if ratings.in_detail:
        yield _game_by_game(ratings.players[0])
    factors = [each.k for each in rated if each.k]
    if any(k.origin == "estimated" for k in factors):
        yield Paragraph(_ESTIMATED, quiet=True)
    if any(k.value < k.uncut for k in factors):
        yield Paragraph(f"K is cut where K times the games would pass {LARGEST_PRODUCT}.", True)
    yield Paragraph(_ALONE, quiet=True)


def _marked(k: K | None) -> str | None:
    return k and (f"{k.value}*" if k.origin == "estimated" else str(k.value))


def _rated_row(each: PlayerRating) -> list[object]:
    return [
        each.player.number,
        each.player,
        each.rating,
        len(each.games),
        short_points(each.score),
        two_places(each.expected),
        _marked(each.k),
        two_places(each.change, "+"),
        each.new_rating,
        each.performance,
    ]


def _unrated_row(each: PlayerRating) -> list[object]:
    rating, lacks = each.first or (None, "")
    shown = f"({rating})" if rating and lacks else rating
    return [
        each.player.number,
        each.player,
        len(each.games),
        short_points(each.score),
        shown,
        lacks,
    ]


def _game_by_game(each: PlayerRating) -> Table:
    columns = [Column("Rd", "num"), Column("Opponent", "name"), Column("Rtg")]
    columns += [Column("Result", "score"), Column("Diff."), Column("Exp."), Column("Change")]
    rows: list[list[object]] = [
        [
            game.round,
            game.opponent,
            game.opponent_rating or None,
            "*" if game.result is Result.BLANK else game.result.value,
            None if game.difference is None else f"{game.difference:+}",
            two_places(game.expected),
            two_places(_change_in(each, game), "+"),
        ]
        for game in each.rounds
    ]
    remarks = [_remark(each, game) for game in each.rounds]
    if not any(remarks):
        return Table(columns, rows)
    return Table([*columns, Column("Note", "text")], [[*r, n] for r, n in zip(rows, remarks)])


def _remark(each: PlayerRating, game: Game) -> str:
    is_capped = game.difference not in (None, each.rating - game.opponent_rating)
    return "400-point rule" if is_capped else game.left_out


def _change_in(each: PlayerRating, game: Game) -> int | None:
    if each.k is None or game.expected is None:
        return None
    return each.k.value * (game.score - game.expected)


def _player_line(each: PlayerRating) -> list[object]:
    return [
        each.player.number,
        each.player.name,
        each.rating or None,
        len(each.games),
        short_points(each.score),
        two_places(each.expected),
        each.k and each.k.value,
        each.k and each.k.origin,
        two_places(each.change),
        each.new_rating,
        each.average,
        each.performance,
        *(each.first or (None, None)),
    ]


def _game_line(each: PlayerRating, game: Game) -> list[object]:
    return [
        each.player.number,
        game.round,
        game.opponent.number,
        game.opponent.name,
        game.opponent_rating or None,
        None if game.left_out else short_points(game.score),
        game.difference,
        two_places(game.expected),
        each.k and each.k.value,
        two_places(_change_in(each, game)),
        game.left_out,
    ]


def _number(hundredths: int | None) -> float | None:
    return None if hundredths is None else as_number(hundredths)


def _player_json(each: PlayerRating) -> PlayerJson:
    return {
        "no": each.player.number,
        "name": each.player.name,
        "rating": each.rating or None,
        "games": len(each.games),
        "score": as_number(each.score),
        "expected": _number(each.expected),
        "k": each.k.value if each.k else None,
        "k_from": each.k.origin if each.k else None,
        "change": _number(each.change),
        "new_rating": each.new_rating,
        "average": each.average,
        "performance": each.performance,
        "first_rating": each.first.rating if each.first else None,
        "lacks": (each.first.lacks or None) if each.first else None,
        "rounds": [
            {
                "round": game.round,
                "opponent": game.opponent.number,
                "opponent_rating": game.opponent_rating or None,
                "score": None if game.left_out else as_number(game.score),
                "difference": game.difference,
                "expected": _number(game.expected),
                "change": _number(_change_in(each, game)),
                "left_out": game.left_out or None,
            }
            for game in each.rounds
        ],
    }
