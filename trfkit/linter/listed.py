"""Rules that compare the players with FIDE's rating list, if one is given."""

import re
from collections.abc import Iterator

from trfkit.linter.report import Fault, Report, of_player
from trfkit.model.dates import year_of
from trfkit.model.player import Player
from trfkit.sheets.rating_list import ListedPlayer, RatingType
from trfkit.text import listed, words_of

_MOST_SUGGESTED = 3


def same_name(first: str, second: str) -> bool:
    """Whether two spellings can be one person's name.

    Each word of the shorter must be in the longer, in any order, perhaps cut short or an initial.
    """
    fewer, more = sorted((_sounds(first), _sounds(second)), key=len)
    if not fewer or "".join(_sounds(first)) == "".join(_sounds(second)):
        return True
    whole = [word for word in fewer if word in more and len(word) > 1]
    others = [word for word in more if word not in whole]
    return bool(whole) and all(
        any(word.startswith(other) or other.startswith(word) for other in others)
        for word in fewer
        if word not in whole
    )


def _sounds(name: str) -> list[str]:
    """FIDE's list has `Mueller` for `Müller`, and `Aakesson` for `Åkesson`."""
    return [re.sub("(?<=[aou])e|(?<=a)a", "", word) for word in words_of(name)]


def _by_id(report: Report) -> Iterator[tuple[Player, ListedPlayer | None]]:
    if report.rating_list:
        for player in report.event.players:
            if player.fide_id.isdigit():
                yield player, report.rating_list.by_id.get(player.fide_id.lstrip("0"))


def identified(report: Report) -> Iterator[tuple[Player, ListedPlayer]]:
    """The players whose ID and name the list confirms."""
    for player, entry in _by_id(report):
        if entry and same_name(player.name, entry.name):
            yield player, entry


def likely_id(report: Report, player: Player) -> str:
    """The end of a message that suggests an ID; empty if the list has nobody who fits."""
    namesakes = report.rating_list.named(player.name) if report.rating_list else ()
    year = year_of(player.birth_date)
    fitting = [each for each in namesakes if not year or each.birth_year in (0, year)]
    fitting = [each for each in fitting if each.federation == player.federation] or fitting
    fitting = [
        e for e in fitting if player.rating and player.rating in e.ratings.values()
    ] or fitting
    if len(fitting) > _MOST_SUGGESTED:
        return f"; {len(fitting)} players in the list have this name"
    ids = [f"{each.fide_id} ({_particulars(each)})" for each in fitting]
    return f"; it may be {listed(ids, 'or')}" if ids else ""


def _particulars(entry: ListedPlayer) -> str:
    born = f"born {entry.birth_year}" if entry.birth_year else ""
    return ", ".join(filter(None, [entry.name, entry.federation, born]))


def unknown_fide_id(report: Report) -> Iterator[Fault]:
    """Each FIDE ID is in the list. A list for one speed need not have an unrated player."""
    has_everybody = report.rating_list and report.rating_list.combined
    for player, entry in _by_id(report):
        if not entry and (has_everybody or (player.rating and _is_right_list(report))):
            complaint = f"has the FIDE ID {player.fide_id}, which is not in the list"
            yield of_player(player, complaint + likely_id(report, player))


def other_name(report: Report) -> Iterator[Fault]:
    """The list has the player's name for that ID, give or take accents, order and initials."""
    for player, entry in _by_id(report):
        if entry and not same_name(player.name, entry.name):
            complaint = f"has the FIDE ID {player.fide_id}, which belongs to {entry.name}"
            yield of_player(player, complaint + likely_id(report, player))


def _is_right_list(report: Report) -> bool:
    speed = report.rating_list.speed if report.rating_list else None
    return not speed or not report.pace or speed == report.pace


def other_speed(report: Report) -> Iterator[Fault]:
    """The list is for another speed than the event, so ratings were not compared."""
    if report.rating_list and not _is_right_list(report):
        yield Fault(f"the event is {report.pace}, and the list is for {report.rating_list.speed}")


def listed_ratings(report: Report, entry: ListedPlayer) -> list[int]:
    """The rating for the event's speed; each of the three if the file does not tell it."""
    speeds = [RatingType(report.pace)] if report.pace else RatingType
    return [entry.rating(speed) for speed in speeds]


def other_rating(report: Report) -> Iterator[Fault]:
    """A rating is the list's, for the event's speed. Give the list of the event's first day."""
    for player, entry in identified(report) if _is_right_list(report) else ():
        ratings = listed_ratings(report, entry)
        if player.rating not in ratings:
            yield _differs(player, "the rating", player.rating, ratings[0])


def other_title(report: Report) -> Iterator[Fault]:
    """A title is one that the list has for the player."""
    for player, entry in identified(report):
        titles = [title for title in (entry.title, entry.womens_title) if title] or [""]
        if player.title not in titles:
            yield _differs(player, "the title", player.title, titles[0])


def other_federation(report: Report) -> Iterator[Fault]:
    """A federation that is stated is the list's."""
    for player, entry in identified(report):
        if player.federation and entry.federation not in ("", player.federation):
            yield _differs(player, "the federation", player.federation, entry.federation)


def other_birth_year(report: Report) -> Iterator[Fault]:
    """A year of birth that is stated is the list's. If not, the ID may be a namesake's."""
    for player, entry in identified(report):
        year = year_of(player.birth_date)
        if year and entry.birth_year not in (0, year):
            yield _differs(player, "the year of birth", year, entry.birth_year)


def _differs(player: Player, what: str, stated: object, in_list: object) -> Fault:
    own = f"{what} {stated}" if stated else what.replace("the", "no", 1)
    return of_player(player, f"has {own}, and the list has {in_list or 'none'}")
