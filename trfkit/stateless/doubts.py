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
