"""Rules on the players' particulars and on their starting order."""

import re
from collections.abc import Callable, Hashable, Iterator
from itertools import pairwise

from trfkit.linter.listed import likely_id
from trfkit.linter.report import Fault, Report, lacks, of_player, who
from trfkit.model.dates import possible_dates, year_of
from trfkit.model.player import TITLES, Player
from trfkit.pairing.seeding import seeding_key

_CEILING = 2950
_AGES = range(3, 111)
_LAST_RENUMBERED_ROUND = 4


def missing_fide_id(report: Report) -> Iterator[Fault]:
    """Every player has a FIDE ID."""
    for player in report.event.players:
        if not player.fide_id:
            yield of_player(player, f"has no FIDE ID{likely_id(report, player)}")


def invalid_fide_id(report: Report) -> Iterator[Fault]:
    """A FIDE ID is a number."""
    for player in report.event.players:
        if not re.fullmatch("[0-9]*", player.fide_id):
            yield of_player(player, f"has the FIDE ID '{player.fide_id}', which is not a number")


def _repeats(report: Report, key: Callable[[Player], Hashable], what: str) -> Iterator[Fault]:
    first: dict[Hashable, Player] = {}
    for player in report.event.players:
        if (value := key(player)) and (other := first.setdefault(value, player)) is not player:
            message = f"{who(player)} has the same {what} as {who(other)}"
            yield Fault(message, players=(player.number, other.number))


def duplicate_fide_id(report: Report) -> Iterator[Fault]:
    """No two players have one FIDE ID."""
    return _repeats(report, lambda player: player.fide_id.lstrip("0"), "FIDE ID")


def duplicate_player(report: Report) -> Iterator[Fault]:
    """Two lines with the same name and birth date are probably one player."""
    return _repeats(
        report, lambda p: p.name and (p.name.casefold(), p.birth_date), "name and birth date"
    )


def has_fides_name(name: str) -> bool:
    """Whether a name has the form `Lastname, Firstname`."""
    return bool(re.fullmatch(r"[^,]+, ?[^, ].*", name))


def name(report: Report) -> Iterator[Fault]:
    """A name has the form `Lastname, Firstname`."""
    for player in report.event.players:
        if not player.name:
            yield lacks(player, "name")
        elif not has_fides_name(player.name):
            yield of_player(player, "has a name that is not in the form 'Lastname, Firstname'")


def sex(report: Report) -> Iterator[Fault]:
    """The sex is `m` or `w`."""
    return (of_player(p, "has neither m nor w as sex") for p in report.event.players if not p.sex)


def title(report: Report) -> Iterator[Fault]:
    """A title is one of FIDE's eight, and only a woman has a women's title."""
    for player in report.event.players:
        if player.title and player.title not in TITLES:
            yield of_player(player, f"has the title '{player.title}', which is not FIDE's")
        elif player.title.startswith("W") and player.sex == "m":
            yield of_player(player, f"has the women's title {player.title} and the sex m")


def rating(report: Report) -> Iterator[Fault]:
    """A rating is at least 1400 (1000 before March 2024), and below 2950."""
    floor = report.rules.lowest_rating
    for player in report.event.players:
        if player.rating and not floor <= player.rating < _CEILING:
            yield of_player(player, f"has the rating {player.rating}, which FIDE does not publish")


def federation(report: Report) -> Iterator[Fault]:
    """A player's federation is a code of three letters."""
    for player in report.event.players:
        if not player.federation:
            yield lacks(player, "federation")
        elif not re.fullmatch("[A-Z]{3}", player.federation):
            yield of_player(player, f"has the federation '{player.federation}', which is no code")


def has_fides_birth_date(player: Player) -> bool:
    """Whether a birth date is `YYYY/MM/DD`, `YYYY/00/00` or a year."""
    text = player.birth_date
    if re.fullmatch("[0-9]{4}(/00/00)?", text):
        return bool(year_of(text))
    return bool(re.fullmatch("[0-9]{4}/[0-9]{2}/[0-9]{2}", text) and possible_dates(text))


def birth_date(report: Report) -> Iterator[Fault]:
    """A birth date is `YYYY/MM/DD` or a year, and gives an age from 3 to 110."""
    this_year = year_of(report.event.start_date)
    for player in report.event.players:
        text, year = player.birth_date, year_of(player.birth_date)
        if not text.strip(" ./0-"):
            yield lacks(player, "birth date")
        elif not year or not has_fides_birth_date(player):
            yield of_player(player, f"has the birth date '{text}', which is not a YYYY/MM/DD")
        elif this_year and this_year - year not in _AGES:
            yield of_player(player, f"was born in {year}, and the event is in {this_year}")


def numbering(report: Report) -> Iterator[Fault]:
    """Starting numbers run from 1, without a gap."""
    by_number = report.event.by_number
    for before, number in pairwise([0, *sorted(by_number)]):
        if number != before + 1:
            yield of_player(by_number[number], f"follows a gap: nobody has the number {number - 1}")


def seeding_order(report: Report) -> Iterator[Fault]:
    """A Swiss is numbered by rating, title and name (C.04.2), unless it announced another order."""
    event, system = report.event, report.system
    own_order = event.ranking_method == "OTHER" or event.pair_by_position
    if own_order or event.is_team_event or system is None or system.round_robin:
        return
    # An entry after round 4 belongs in its place (C.04.2 2.4), but many programs put it last.
    early = [
        player
        for player in event.players
        if any(cell.paired for cell in player.cells[:_LAST_RENUMBERED_ROUND])
        or event.rounds_paired < _LAST_RENUMBERED_ROUND
    ]
    for ahead, behind in pairwise(early):
        keys = zip(*(seeding_key(event.rating_of(p), p.title, p.name) for p in (ahead, behind)))
        for (first, second), what in zip(keys, ("rating", "title", "name")):
            if first > second:
                message = f"{who(behind)} belongs ahead of {who(ahead)} by {what}"
                if what == "rating":
                    ratings = (event.rating_of(player) or "none" for player in (behind, ahead))
                    message += ": {} against {}".format(*ratings)
                yield Fault(message, players=(behind.number, ahead.number))
            if first != second:
                break
