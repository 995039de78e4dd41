"""Changing who takes part: late entries, entries made by mistake, details, forbidden pairs."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from trfkit.event.guards import refusal, require_round, system_of, with_warning
from trfkit.event.notes import renumbered_notes, with_note
from trfkit.event.players import label
from trfkit.event.settings import with_rounds
from trfkit.event.team_mates import with_teams
from trfkit.model.errors import LimitError, UsageError
from trfkit.model.limits import MAX_PLAYERS
from trfkit.model.player import Player
from trfkit.model.result import Cell, Result
from trfkit.model.tournament import Forbidden, Tournament
from trfkit.model.virtual import accelerations_of
from trfkit.sheets.entry import NAME_CUT, NAME_WIDTH, Entry, is_name, require_distinct_ids, seed_of
from trfkit.text import one_line, words_of

NUMBERS_FINAL_FROM_ROUND = 4  # C.04.2: numbers are not reassigned once it is paired


def add_player(
    event: Tournament, entry: Entry, missed: Result = Result.ZERO_BYE, number: int | None = None
) -> tuple[Tournament, int]:
    """The event with a late entry, who has the bye `missed` in every round so far; and its number.

    The players behind it move down by one. Nobody passes anybody, and an entrant who was not
    paired counts for no rule, so the rounds already played still conform.
    """
    system = system_of(event)
    if system.round_robin and event.rounds_paired:
        raise refusal(event, "a round robin takes no entries once it has begun")
    if event.rounds_paired:
        event = replace(event, accelerations=accelerations_of(event))
    end = max(event.by_number, default=0) + 1
    if end > MAX_PLAYERS:
        raise LimitError(f"the event has the limit of {MAX_PLAYERS:,} players", file=event.file)
    player = replace(entry.numbered(end), cells=(Cell(0, None, missed),) * event.rounds_paired)
    require_distinct_ids((*(p for p in event.players if p.fide_id == player.fide_id), player))
    place = _place_of(event, player, number)
    if place < len(event.players) and not event.pair_by_position:
        player = replace(player, number=event.players[place].number)
        event = _shifted(event, player.number, +1)
    grown = replace(event, players=(*event.players[:place], player, *event.players[place:]))
    if event.rounds_paired:
        grown = with_note(grown, f"Late entry after round {event.rounds_paired}: {player.name}")
    grown = _with_name_doubts(grown, player, entry.name)
    return _with_schedule(with_teams(grown, {player.number: entry.team}), event), player.number


def remove_player(event: Tournament, number: int) -> Tournament:
    """The event without an entrant who was never paired. Those behind move up by one."""
    player = event.by_number[number]
    if system_of(event).round_robin and event.rounds_paired:
        raise refusal(event, "a round robin keeps its players once it has begun", *_WITHDRAW)
    if any(cell.paired for cell in player.cells):
        raise refusal(event, f"{label(player)} has been paired, and stays in the file", *_WITHDRAW)
    if event.rounds_paired >= NUMBERS_FINAL_FROM_ROUND and number != max(event.by_number):
        raise refusal(event, _FINAL, *_WITHDRAW)
    if len(event.players) <= 2:
        raise refusal(event, "an event needs at least two entries")
    if event.rounds_paired:
        event = replace(event, accelerations=accelerations_of(event))
    return _with_schedule(_shifted(with_teams(event, {number: ""}), number, -1), event)


def edit_player(
    event: Tournament, number: int, details: Mapping[str, Any]
) -> tuple[Tournament, int]:
    """The event with other values for some of an Entry's fields; and that player's number.

    Before round 1 a list in rating order stays so. Later the number is kept, since rounds were
    paired on it.
    """
    old = event.by_number[number]
    valid = replace(Entry("-"), **details).numbered(number)
    new = replace(old, **{field: getattr(valid, field) for field in details if field != "team"})
    if "team" in details:
        event = with_teams(event, {number: details["team"]})
    others = [player for player in event.players if player is not old]
    require_distinct_ids((*(p for p in others if p.fide_id == new.fide_id), new))
    players = tuple(new if player is old else player for player in event.players)
    changed = replace(event, players=players)
    if "name" in details:
        changed = _with_name_doubts(changed, new, details["name"])
    if event.rounds_paired and new.rating != old.rating:
        text = f"Rating of {new.name} changed from {old.rating} to {new.rating}"
        return with_note(changed, f"{text} after round {event.rounds_paired}"), number
    if event.rounds_paired or event.is_team_event or not _is_seeded(event):
        return changed, number
    numbers = dict(zip((p.number for p in sorted(players, key=seed_of)), event.by_number))
    return renumber(changed, numbers), numbers[number]


def forbid(event: Tournament, numbers: Iterable[int], last: int | None = None) -> Tournament:
    """The event in which no two of these players meet, from the next round to `last` or the end."""
    group, first = tuple(sorted(set(numbers))), event.rounds_paired + 1
    if len(group) < 2:
        raise UsageError("it takes two different players to be kept apart")
    if system_of(event).round_robin:
        raise refusal(event, "in a round robin everybody meets everybody")
    require_round(event, first)
    if last is not None and last < first:
        raise refusal(event, f"round {last} is paired already")
    record = Forbidden(group, first, last)
    return replace(event, forbidden=tuple(dict.fromkeys((*event.forbidden, record))))


def allow(event: Tournament, numbers: Iterable[int]) -> Tournament:
    """The event in which players who were kept apart may meet, from the next round on."""
    wanted, done = set(numbers), event.rounds_paired
    lifted = [
        group
        for group in event.forbidden
        if set(group.numbers) == wanted and (group.last_round or done + 1) > done
    ]
    if not lifted:
        cause = "no record keeps exactly these players apart"
        raise refusal(
            event, cause, "The event's status lists those that there are.", "event status:"
        )
    forbidden = [
        replace(group, last_round=done) if group in lifted else group
        for group in event.forbidden
        if group not in lifted or group.first_round <= done
    ]
    return replace(event, forbidden=tuple(forbidden))


def renumber(event: Tournament, numbers: Mapping[int, int]) -> Tournament:
    """The event with new numbers in every record that names a player. Whoever has none is dropped.

    Virtual points are for ranges of numbers, and are the caller's to adjust.
    """

    def each(old: Sequence[int]) -> tuple[int, ...]:
        return tuple(numbers[number] for number in old if number in numbers)

    def moved(player: Player) -> Player:
        cells = (cell._replace(opponent=numbers.get(cell.opponent, 0)) for cell in player.cells)
        return replace(player, number=numbers[player.number], cells=tuple(cells))

    players = [moved(player) for player in event.players if player.number in numbers]
    if not event.pair_by_position:
        players.sort(key=lambda player: player.number)
    byes, fixes = event.requested_byes, event.corrections
    return replace(
        event,
        players=tuple(players),
        requested_byes=tuple(
            replace(bye, number=numbers[bye.number]) for bye in byes if bye.number in numbers
        ),
        corrections=tuple(
            replace(fix, number=numbers[fix.number]) for fix in fixes if fix.number in numbers
        ),
        forbidden=tuple(
            replace(group, numbers=each(group.numbers))
            for group in event.forbidden
            if len(each(group.numbers)) > 1
        ),
        adjustments=tuple(
            replace(item, numbers=each(item.numbers))
            for item in event.adjustments
            if each(item.numbers) or not item.numbers
        ),
        teams=tuple(replace(team, members=each(team.members)) for team in event.teams),
        notes=renumbered_notes(event.notes, numbers),
    )


_WITHDRAW = "Withdraw the player.", "event withdraw:"
_FINAL = f"starting numbers are final once round {NUMBERS_FINAL_FROM_ROUND} is paired"


def _with_name_doubts(event: Tournament, player: Player, given: str) -> Tournament:
    if not is_name(given):
        event = with_warning(event, "name-missing", f"'{given}' is not a name", "Correct it.")
    if len(one_line(given)) > NAME_WIDTH:
        event = with_warning(event, NAME_CUT, f"the name is cut to a TRF's {NAME_WIDTH} letters")
    words = sorted(words_of(player.name))
    for other in event.players:
        if other.number != player.number and sorted(words_of(other.name)) == words:
            message, remedy = f"{label(other)} has the same name", "If they are one, remove one."
            event = with_warning(event, "same-name", message, remedy, "event remove:")
    return event


def _place_of(event: Tournament, player: Player, number: int | None) -> int:
    """How many players stay ahead of a new one."""
    final = event.rounds_paired >= NUMBERS_FINAL_FROM_ROUND
    if number is not None and number != player.number:
        if final:
            raise refusal(event, _FINAL, "Give no number.")
        if number not in event.by_number:
            raise UsageError(f"the new player's number must be from 1 to {player.number}")
        return list(event.by_number).index(number)
    if number or final or system_of(event).numbering == "lot":
        return len(event.players)
    return sum(seed_of(other) <= seed_of(player) for other in event.players)


def _shifted(event: Tournament, number: int, step: int) -> Tournament:
    """Open a gap at a number (+1), or drop its player and close the gap (-1).

    C.04.7: the last player of Baku's group A stays the same person.
    """
    numbers = {
        n: n + step if n >= number else n for n in event.by_number if n != number or step > 0
    }
    spans = (
        replace(
            span,
            first_number=span.first_number + (step if span.first_number > number else 0),
            last_number=span.last_number + (step if span.last_number >= number else 0),
        )
        for span in event.accelerations
    )
    kept = tuple(span for span in spans if span.first_number <= span.last_number)
    return replace(renumber(event, numbers), accelerations=kept)


def _is_seeded(event: Tournament) -> bool:
    keys = [seed_of(player) for player in event.players]
    by_rating = system_of(event).numbering == "rating"
    return by_rating and not event.pair_by_position and keys == sorted(keys)


def _with_schedule(changed: Tournament, before: Tournament) -> Tournament:
    """A round robin's length follows the size of its field."""
    rounds = system_of(before).fixed_rounds(len(changed.players))
    if rounds is None:
        return changed
    # Without a stated number of cycles, too many rounds would be taken for a second one.
    return with_rounds(replace(changed, total_rounds=min(rounds, before.total_rounds or 1)), rounds)
