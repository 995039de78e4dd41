"""The rounds of an event's JSON, as a row of cells for each player."""

from collections.abc import Callable, Iterator, Sequence

from trfkit.json_event import shape
from trfkit.json_event.source import EventError
from trfkit.model.result import BLACK, EMPTY, FORFEITS, PLAYED, WHITE, Cell, Result

Finder = Callable[[int | str, str], int]  # from an id, and its key, to the starting number

_AS_UNRATED = str.maketrans("1=0", "WDL")
_WINS = frozenset("1W+")
_SCORING = _WINS | frozenset("=D")


def cells_by_player(rounds: Sequence[shape.Round], number_of: Finder) -> dict[int, list[Cell]]:
    """By starting number. A row ends with the player's last game or bye."""
    rows: dict[int, list[Cell]] = {}
    for index, round in enumerate(rounds):
        seen: dict[int, str] = {}
        for key, number, cell in _entries(round, f"rounds[{index}]", number_of):
            if number in seen:
                cause = f"'{seen[number]}' and '{key}' name the same player"
                raise EventError(cause, "A player has one game or one bye in a round.")
            seen[number] = key
            row = rows.setdefault(number, [])
            row += [*[EMPTY] * (index - len(row)), cell]
    return rows


def _entries(round: shape.Round, key: str, number_of: Finder) -> Iterator[tuple[str, int, Cell]]:
    for place, game in enumerate(round.games):
        at = f"{key}.games[{place}]"
        white = 0 if game.white is None else number_of(game.white, f"{at}.white")
        black = 0 if game.black is None else number_of(game.black, f"{at}.black")
        first, second = _results(game, at)
        if white:
            yield f"{at}.white", white, Cell(black, WHITE if game.colours else None, first)
        if black:
            yield f"{at}.black", black, Cell(white, BLACK if game.colours else None, second)
    for place, bye in enumerate(round.byes):
        at = f"{key}.byes[{place}]"
        if bye.bye not in "UFHZ+-":
            raise EventError(f"'{at}.bye' is '{bye.bye}'", "Choose one of: U, F, H, Z.")
        yield f"{at}.player", number_of(bye.player, f"{at}.player"), Cell(0, None, Result(bye.bye))


def _results(game: shape.Game, key: str) -> tuple[Result, Result]:
    stated = shape.RESULTS[game.result] if isinstance(game.result, str) else game.result
    letters = "".join(stated or "  ")
    first, second = map(Result, letters if game.rated else letters.translate(_AS_UNRATED))
    if game.white is None or game.black is None:
        if first in PLAYED or second in PLAYED or game.result is None or game.white == game.black:
            cause = f"'{key}' has an empty seat, and is no forfeit"
            raise EventError(cause, "Give it the result +/- or -/+. A bye goes into 'byes'.")
    elif not _can_be_one_game(first, second):
        raise EventError(f"'{key}.result' is no result of one game", "Correct it.")
    elif not game.colours and first in PLAYED:
        raise EventError(f"'{key}' was played, and has no colours", "Leave out 'colours'.")
    return first, second


def _can_be_one_game(first: Result, second: Result) -> bool:
    both = {first, second}
    if both & _WINS and both <= _SCORING:
        return False
    return both <= PLAYED or both <= FORFEITS or both == {Result.BLANK}
