"""From a request to a position."""

from collections.abc import Sequence
from itertools import zip_longest

from trfkit.model.acceleration import baku
from trfkit.model.points import POINT, Points, Scoring
from trfkit.model.result import Colour
from trfkit.pairing.cards.player_card import Float, exact_points
from trfkit.pairing.cards.table import float_mark
from trfkit.pairing.colours import preference_of
from trfkit.pairing.position import LEVEL, Card, Position
from trfkit.pairing.seeding import seeding_key
from trfkit.pairing.system import System
from trfkit.stateless.request import Entrant, Request, RequestError, refuse_repeats

_FLOATS = {"up": Float.UP, "down": Float.DOWN}


def snapshot(request: Request, system: System) -> tuple[Position, dict[int, int]]:
    """The position, and the caller's id for each pairing number."""
    players = request.players
    numbers = _pairing_numbers(players, system)
    cards = {
        player.id: _card(number, player, request, system)
        for number, player in zip(numbers, players)
    }
    for place, player in enumerate(players):
        if player.score is not None:
            cards[player.id].points = _points(player.score, f"players[{place}].score")
        elif request.round_number > 1 and not system.round_robin:
            raise RequestError(f"'players[{place}].score' is missing", "Give the points so far.")
    # Whoever is absent today was still in the list at the start, so count by pairing number.
    at_start = range(1, max(numbers, default=0) + 1)
    position = Position(
        sorted(cards.values(), key=lambda card: card.number),
        round=request.round_number,
        total_rounds=request.total_rounds,
        scoring=Scoring.of(bye=_points(request.bye_value, "bye_value")),
        initial_colour=Colour(request.initial_color[0]),
        accelerations=baku(at_start, request.total_rounds, POINT) if request.accelerated else (),
        snapshot=True,
    )
    for one, other in request.previous_pairings:
        if one in cards and other in cards:
            cards[one].met |= cards[other].bit
            cards[other].met |= cards[one].bit
    return position, {card.number: id for id, card in cards.items()}


def _pairing_numbers(players: Sequence[Entrant], system: System) -> list[int]:
    """As given. If nobody has one, by rating, title and name. The casual Swiss goes by id."""
    if system.informal:
        return _places([(-(player.rating or 0), player.id) for player in players])
    if not any(player.starting_number for player in players):
        return _places([(*_seeding_key(player), player.id) for player in players])
    given = []
    for place, player in enumerate(players):
        if player.starting_number is None:
            raise RequestError(
                f"'players[{place}].starting_number' is missing",
                "Give one to every player, or to none.",
            )
        given.append(player.starting_number)
    refuse_repeats("starting_number", given)
    return [number + 1 for number in given] if 0 in given else given


def _seeding_key(player: Entrant) -> tuple[int, int, str]:
    return seeding_key(round(player.rating or 0), player.title or "", player.name or "")


def _places(keys: Sequence[tuple[float | str, ...]]) -> list[int]:
    place_of = {key: place for place, key in enumerate(sorted(keys), 1)}
    return [place_of[key] for key in keys]


def _card(number: int, player: Entrant, request: Request, system: System) -> Card:
    rating = round(player.rating or 0)
    card = Card(number, player.name or "", rating, player.title or "", player.team or "")
    card.colours = "".join(colour[0] for colour in player.color_hist if colour != "none")
    card.preference = preference_of(card.colours)
    card.floats = _floats(player, request.round_number - 1)
    card.byes = player.bye_count
    if not system.informal:
        # FIDE's systems know no allowance: only a bye that uses it up bars the next.
        card.byes = max(0, player.bye_count + 1 - request.max_byes_per_player)
    card.forfeit_wins = player.forfeit_win_count
    card.unplayed_wins = card.byes + card.forfeit_wins
    return card


def _floats(player: Entrant, rounds: int) -> str:
    """One mark for each past round. A short history is taken to end with the last round."""
    colours = player.color_hist if len(player.color_hist) == rounds else ()
    backwards = zip_longest(reversed(player.float_history), reversed(colours))
    marks = [float_mark(_FLOATS.get(word or ""), colour != "none") for word, colour in backwards]
    return "".join(reversed(marks[:rounds])).rjust(rounds, LEVEL)


def _points(value: float, key: str) -> Points:
    try:
        return exact_points(value)
    except ValueError as error:
        raise RequestError(f"'{key}': {error}") from None
