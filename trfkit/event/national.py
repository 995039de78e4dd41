"""National ratings beside FIDE's, and the method of record 172 by which they count."""

from collections import Counter
from dataclasses import replace

from trfkit.event.guards import with_warning
from trfkit.model.errors import UsageError
from trfkit.model.player import Player
from trfkit.model.tournament import Tournament
from trfkit.sheets import fields
from trfkit.sheets.entry import UNNAMED_FEDERATION
from trfkit.text import listed

METHODS = {
    "FIDE": "FIDE's rating alone",
    "NRO": "the national rating alone",
    "FIDON": "FIDE's rating, or else the national one",
    "NIDOF": "the national rating, or else FIDE's",
    "HBFN": "the higher of FIDE's rating and the national one",
    "LBFN": "the lower of FIDE's rating and the national one",
}
_NAMED = 5


def with_ranking(
    event: Tournament, method: str | None = None, federation: str | None = None
) -> Tournament:
    """The event with a record 172 if it has national ratings. None keeps or chooses a value."""
    if method and method.upper() not in METHODS:
        remedy = f"Choose one of: {', '.join(METHODS)}."
        raise UsageError(f"there is no ranking method '{method}'", remedy)
    if not (method or federation or any(player.national for player in event.players)):
        return event
    old, new = event.rating_federation or UNNAMED_FEDERATION, _federation(event, federation)

    def relabelled(player: Player) -> Player:
        own = (replace(r, federation=new) if r.federation == old else r for r in player.national)
        return replace(player, national=tuple(own))

    ranked = replace(
        event,
        players=tuple(map(relabelled, event.players)),
        rating_federation=new,
        ranking_method=(method or event.ranking_method or "FIDON").upper(),
    )
    if new == UNNAMED_FEDERATION and not event.rating_federation:
        message = f"nothing says whose the national ratings are, so they are filed under {new}"
        remedy, setting = "Name the federation.", "event set: rating_federation"
        ranked = with_warning(ranked, "rating-federation", message, remedy, setting)
    return ranked


def with_unused_ratings(event: Tournament, players: list[Player]) -> Tournament:
    """The event, with a warning if some of these players have a rating and count as unrated."""
    names = [
        player.name
        for player in players
        if not event.rating_of(player) and (player.rating or any(r.rating for r in player.national))
    ]
    if not names:
        return event
    if len(names) > _NAMED:
        names[_NAMED:] = [f"{len(names) - _NAMED} more"]
    counting = METHODS.get(event.ranking_method, METHODS["FIDE"])
    message = f"since {counting} counts, these are seeded as unrated: {listed(names)}"
    remedy = "Another method takes whichever rating there is."
    return with_warning(event, "rating-unused", message, remedy, "event set: ranking_method=FIDON")


def _federation(event: Tournament, given: str | None) -> str:
    """As named; else the event's own, or that of most who have a national rating."""
    try:
        named = fields.read_federation(given.strip()) if given else event.rating_federation
    except ValueError as error:
        raise UsageError(str(error), "Give a code such as SWE.") from None
    if named not in ("", UNNAMED_FEDERATION):
        return named
    theirs = Counter(p.federation for p in event.players if p.national and p.federation)
    commonest = max(theirs, key=theirs.__getitem__, default=UNNAMED_FEDERATION)
    return event.federation[:3].upper() if len(event.federation) == 3 else commonest
