"""What a candidate needs in the games that are left."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from trfkit import text
from trfkit.model.player import Player
from trfkit.model.points import HALF, POINT, Points
from trfkit.ratings.norms.circumstances import USUAL_GAMES, Circumstances
from trfkit.ratings.norms.record import Record
from trfkit.ratings.norms.requirements import (
    FEWEST_FEDERATIONS,
    TITLE_HOLDERS,
    UNRATED,
    Tally,
    Title,
    federation_of,
    fewest_qualifying,
    fewest_title_holders,
    most_from,
    score_needed,
    title_of,
)

_HIGHEST_AVERAGE = 3000


class Need(NamedTuple):
    """Points that are enough, if the opponents not yet known average this much."""

    points: Points
    average: int | None = None


class Prospect(NamedTuple):
    """Any one of the `needs`, in the next `games` games, meets the requirements.

    `opponents` are those already known, and `mix` says what the others must be.
    """

    games: int
    needs: tuple[Need, ...]
    opponents: tuple[Player, ...]
    mix: tuple[str, ...] = ()


def over_all_games(
    player: Player, record: Record, title: Title, exempt: bool, circumstances: Circumstances
) -> Prospect | None:
    """With every game counted. None if the field has no opponents who would make it possible."""
    known = Tally(title, federation_of(player), (*record.games, *record.coming))
    length = len(known.games) + record.unpaired
    if length < min(circumstances.fewest_games, USUAL_GAMES - record.free_point):
        return None
    opponents = tuple(game.opponent for game in record.coming)
    most = POINT * record.games_left
    if not record.unpaired:
        needed = known.score_needed
        if needed is None or needed - known.score > most or any(known.mix_shortfalls(exempt)):
            return None
        return Prospect(record.games_left, (Need(max(needed - known.score, 0)),), opponents)
    met = {player.number, *(cell.opponent for cell in player.cells)}
    unmet = [each for each in circumstances.event.players if each.number not in met]
    mix = list(_mix_to_come(known, record.unpaired, unmet, exempt))
    strongest = sorted(each.rating for each in unmet)[-record.unpaired :]
    needs = [
        need
        for need in _needs(known, record.unpaired, most)
        if (need.average or 0) * record.unpaired <= sum(strongest)
    ]
    if not needs or not all(possible for _, possible in mix):
        return None
    return Prospect(record.games_left, tuple(needs), opponents, tuple(words for words, _ in mix))


def _needs(known: Tally, unpaired: int, most: Points) -> Iterator[Need]:
    """For each score, lowest first, the least average that the coming opponents must have."""
    title, length = known.title, len(known.games) + unpaired
    rating_sum = known.rating_sum if known.games else 0
    previous = None
    for points in range(0, most + 1, HALF):
        overall = _least_average(title, known.score + points, length)
        if overall is not None:
            least_sum = overall * length - length // 2  # a half rounds upward
            average = max(-((rating_sum - least_sum) // unpaired), UNRATED)
            if average != previous:
                yield Need(points, average)
            previous = average


def _least_average(title: Title, score: Points, games: int) -> int | None:
    def enough(average: int) -> bool:
        needed = score_needed(title, average, games)
        return needed is not None and needed <= score

    averages = range(title.average, _HIGHEST_AVERAGE)
    place = bisect_left(averages, True, key=enough)
    return averages[place] if place < len(averages) else None


def _mix_to_come(
    known: Tally, unpaired: int, unmet: Sequence[Player], exempt: bool
) -> Iterator[tuple[str, bool]]:
    """What the opponents not yet known must be, and whether the field has such players."""
    length, qualifying = len(known.games) + unpaired, known.title.qualifying
    for titles, least, kind in (
        (TITLE_HOLDERS, fewest_title_holders(length), "a title above CM"),
        (qualifying, fewest_qualifying(length), f"the title {text.listed(qualifying, 'or')}"),
    ):
        if (lacking := least - known.holders(titles)) > 0:
            available = sum(title_of(each) in titles for each in unmet)
            yield f"{lacking} with {kind}", lacking <= min(unpaired, available)
    if exempt:
        return
    federations = known.federations
    if (lacking := FEWEST_FEDERATIONS - len(federations.keys() - {known.own})) > 0:
        further = {*map(federation_of, unmet)} - {"", known.own, *federations}
        words = text.count(lacking, "further foreign federation")
        yield words, lacking <= min(unpaired, len(further))
    for name in sorted({*federations, *map(federation_of, unmet)} - {""}):
        room = most_from(name, known.own, length) - federations[name]
        from_there = sum(federation_of(each) == name for each in unmet)
        if room < min(unpaired, from_there):
            possible = room >= 0 and room + len(unmet) - from_there >= unpaired
            yield f"at most {room} from {name}", possible
