"""Signs that a valid request is not the one that was meant. The round is paired all the same."""

from collections.abc import Iterator

from trfkit.model.finding import Finding, Severity
from trfkit.pairing.system import System
from trfkit.stateless.request import Parsed, Request

MISSING_FLOATS = Finding(
    "missing-float-history",
    Severity.WARNING,
    "games have been played, and every 'float_history' is empty",
    "The round is paired as if nobody had floated, so it may not be FIDE's pairing.",
)

# A player's other keys are the caller's own, so only these slips can be told from them.
_SLIPS = {
    "color_hist": {"colorhist", "colourhist", "colorhistory", "colourhistory", "colors", "colours"},
    "float_history": {"floathistory", "floathist", "floats"},
    "starting_number": {"startingnumber", "startnumber", "pairingnumber"},
    "bye_count": {"byecount", "byes"},
    "forfeit_win_count": {"forfeitwincount", "forfeitwins"},
}


def doubts(parsed: Parsed, system: System) -> Iterator[Finding]:
    """The warnings for a request."""
    yield from _misspelt_keys(parsed.player_keys)
    if _lacks_floats(parsed.request, system):
        yield MISSING_FLOATS
    if not system.round_robin:
        yield from _history_too_long(parsed.request)
        yield from _missing_history(parsed.request)
        yield from _impossible_scores(parsed.request)


def _misspelt_keys(given: set[object]) -> Iterator[Finding]:
    for key in sorted(map(str, given)):
        for meant, slips in _SLIPS.items():
            if meant not in given and key.lower().replace("_", "") in slips:
                cause = f"the players' key '{key}' is ignored, and none has '{meant}'"
                yield Finding("ignored-key", Severity.WARNING, cause, f"Name it '{meant}'.")


def _lacks_floats(request: Request, system: System) -> bool:
    played = request.previous_pairings or any(player.color_hist for player in request.players)
    return (
        bool(system.float_rules)
        and request.round_number > 1
        and bool(played)
        and not any(player.float_history for player in request.players)
    )


def _history_too_long(request: Request) -> Iterator[Finding]:
    for place, player in enumerate(request.players):
        if len(player.color_hist) >= request.round_number:
            yield Finding(
                "long-history",
                Severity.WARNING,
                f"'players[{place}].color_hist' reaches round {len(player.color_hist)}, "
                f"and 'round_number' is {request.round_number}",
                "'round_number' is the round to pair, counted from 1.",
            )
            return


def _missing_history(request: Request) -> Iterator[Finding]:
    """Colours show that games were played, and so do the pairs; one without the other is a slip."""
    if request.round_number == 1 or len(request.players) < 2:
        return
    coloured = any(set(player.color_hist) - {"none"} for player in request.players)
    stated = any(player.color_hist for player in request.players)
    scored = any(p.score and not (p.bye_count or p.forfeit_win_count) for p in request.players)
    if not request.previous_pairings and (coloured or (scored and not stated)):
        message = "games have been played, and 'previous_pairings' is empty"
        remedy = "List the games played, or some may be repeated."
        yield Finding("missing-pairings", Severity.WARNING, message, remedy)
    ids = {id for pair in request.previous_pairings for id in pair}
    if not stated and (scored or any(player.id in ids for player in request.players)):
        message = "games have been played, and every 'color_hist' is empty"
        remedy = "Give the colours, or the round is paired as if nobody had had one."
        yield Finding("missing-colours", Severity.WARNING, message, remedy)


def _impossible_scores(request: Request) -> Iterator[Finding]:
    most = (request.round_number - 1) * max(1, request.bye_value)
    for place, player in enumerate(request.players):
        if player.score is not None and not 0 <= player.score <= most:
            yield Finding(
                "impossible-score",
                Severity.WARNING,
                f"'players[{place}].score' is {player.score:g} before round {request.round_number}",
                "A snapshot takes a win to be worth 1. For other scoring, send the whole event.",
            )
            return
