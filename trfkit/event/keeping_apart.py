"""Forbidden pairs: entrants who must not meet, by name or by what they have in common."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from enum import StrEnum

from trfkit.event.guards import (
    columns_of,
    entrants,
    field_size,
    refusal,
    require_round,
    rounds_paired,
    system_of,
    with_warning,
)
from trfkit.event.notes import with_note
from trfkit.model.errors import UsageError
from trfkit.model.player import Player
from trfkit.model.tournament import Forbidden, Tournament
from trfkit.text import listed, words_of


class Bond(StrEnum):
    """What players may have in common."""

    CLUB = "club"
    FEDERATION = "federation"
    FAMILY = "family"


def groups_by(event: Tournament, bond: Bond, name: str | None = None) -> list[list[int]]:
    """The players of each club, federation or family that has several; or of the one named.

    A family is a surname: what stands before the comma, or else the last word.
    """
    if event.is_team_event:
        raise refusal(event, "in a team event it is teams that are kept apart", "Name them.")
    groups: defaultdict[str, list[int]] = defaultdict(list)
    for player in event.players:
        if key := " ".join(words_of(_bond_of(player, bond))):
            groups[key].append(player.number)
    several = {key: group for key, group in groups.items() if len(group) > 1}
    if not several:
        raise refusal(event, f"no two players are of one {bond}")
    if name is None:
        return list(several.values())
    wanted = " ".join(words_of(name))
    fitting = [wanted] if wanted in groups else [key for key in groups if key.startswith(wanted)]
    if len(fitting) != 1 or fitting[0] not in several:
        known = (_bond_of(event.by_number[group[0]], bond) for group in several.values())
        cause = f"'{name}' does not name one {bond} with several players"
        raise UsageError(cause, f"There are: {'; '.join(known)}.", event.file)
    return [several[fitting[0]]]


def forbid(event: Tournament, numbers: Iterable[int], last: int | None = None) -> Tournament:
    """The event in which no two of these meet, from the next round to `last` or the end."""
    group, first = tuple(sorted(set(numbers))), rounds_paired(event) + 1
    if len(group) < 2:
        raise UsageError("it takes two different players to be kept apart")
    if system_of(event).round_robin:
        raise refusal(event, "in a round robin everybody meets everybody")
    require_round(event, first)
    if last is not None and last < first:
        raise refusal(event, f"round {last} is paired already")
    record = Forbidden(group, columns_of(event, first)[0], last and columns_of(event, last)[-1])
    event = replace(event, forbidden=tuple(dict.fromkeys((*event.forbidden, record))))
    if 2 * len(group) > field_size(event) + 1:
        message = f"{len(group)} of {field_size(event)} may not meet, so no round can be paired"
        event = with_warning(event, "too-many-apart", message, "Lift it.", "event forbid: lift")
    if first > 1:
        field = entrants(event).by_number
        names = listed([field[number].name for number in group])
        event = with_note(event, f"Kept apart after round {first - 1} was paired: {names}")
        message = "FIDE wants forbidden pairs to be set before round 1; the file notes this one"
        event = with_warning(event, "late-prohibition", message)
    return event


def allow(event: Tournament, numbers: Iterable[int]) -> Tournament:
    """The event in which entrants who were kept apart may meet, from the next round on."""
    wanted, done = set(numbers), event.rounds_paired
    lifted = [
        group
        for group in event.forbidden
        if set(group.numbers) == wanted and (group.last_round or done + 1) > done
    ]
    if not lifted:
        cause = "no record keeps exactly these players apart"
        remedy = "The event's status lists those that there are."
        raise refusal(event, cause, remedy, "event status:")
    forbidden = [
        replace(group, last_round=done) if group in lifted else group
        for group in event.forbidden
        if group not in lifted or group.first_round <= done
    ]
    return replace(event, forbidden=tuple(forbidden))


def with_group_doubts(event: Tournament, number: int) -> Tournament:
    """The event, with a warning if those who share a player's bond are kept apart without them."""
    player = event.by_number[number]
    standing = [
        set(group.numbers)
        for group in event.forbidden
        if not group.last_round or group.last_round > event.rounds_paired
    ]
    for bond in Bond if standing and not event.is_team_event else ():
        key = words_of(_bond_of(player, bond))
        alike = {p.number for p in event.players if key and words_of(_bond_of(p, bond)) == key}
        # Two brothers who are kept apart do not stand for their whole federation.
        theirs = [group for group in standing if group <= alike and 2 * len(group) >= len(alike)]
        if theirs and not any(number in group for group in theirs):
            name = _bond_of(player, bond)
            message = f"others of the {bond} {name} are kept apart, but {player.name} is not"
            remedy = f"If that is not meant, keep the whole {bond} apart."
            event = with_warning(event, "not-kept-apart", message, remedy, f"event forbid: {bond}")
    return event


def _bond_of(player: Player, bond: Bond) -> str:
    if bond is Bond.FAMILY:
        surname, comma, _ = player.name.partition(",")
        return surname if comma else player.name.rpartition(" ")[2]
    return player.club if bond is Bond.CLUB else player.federation
