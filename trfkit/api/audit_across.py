"""What only several reports together show: an event sent twice, and one ID under two names."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from hashlib import blake2b
from typing import NamedTuple

from trfkit.linter.listed import same_name
from trfkit.model.finding import Finding, Severity
from trfkit.model.player import Player
from trfkit.model.tournament import Tournament
from trfkit.text import count, listed, words_of

_SHARE_OF_THE_SAME = 0.75  # of the shorter report's games; the rest may have been corrected
_FEWEST_GAMES = 3  # fewer can coincide


class Identity(NamedTuple):
    """What is kept of a report, to compare it with the others. `names` are by FIDE ID."""

    file: str
    games: frozenset[bytes] = frozenset()
    names: tuple[tuple[str, int, str], ...] = ()


def identity_of(event: Tournament, file: str) -> Identity:
    """A game goes by its round, its players' names and ratings, and its result.

    So an event is known again under another title, with other numbers, or with IDs added.
    """
    labels = {player.number: _label(player) for player in event.players}
    games = (
        repr((round, label, labels[cell.opponent], cell.result.value))
        for player in event.players
        for round, cell in enumerate(player.cells, 1)
        if cell.played and cell.opponent in labels
        if (label := labels[player.number]) < labels[cell.opponent]
    )
    names = (
        (p.fide_id.lstrip("0"), p.number, p.name) for p in event.players if p.fide_id.isdigit()
    )
    digests = frozenset(blake2b(game.encode(), digest_size=8).digest() for game in games)
    return Identity(file, digests, tuple(names))


def _label(player: Player) -> str:
    return f"{' '.join(sorted(words_of(player.name)))} {player.rating}"


def findings_across(
    reports: Sequence[Identity], folder: str
) -> tuple[list[Finding], list[list[Finding]]]:
    """The findings for the whole folder, and the same as each report has them."""
    files = [report.file.removeprefix(folder) for report in reports]
    overall: list[Finding] = []
    by_report: list[list[Finding]] = [[] for _ in reports]
    for group in _same_events(reports):
        remedy = "Rate one of them only."
        message = f"{listed([files[at] for at in group])} hold the same event"
        overall.append(Finding("same-event", Severity.WARNING, message, remedy))
        for at in group:
            first, *others = (files[other] for other in group if other != at)
            more = f" and {count(len(others), 'other file')}" if others else ""
            message = f"the same event is in {first}{more}"
            by_report[at].append(replace(overall[-1], message=message, file=reports[at].file))
    for fide_id, one, other in _ids_under_two_names(reports):
        uses = one, other
        where = [f"{name} in {files[at]}" for at, _, name in uses]
        message = f"the FIDE ID {fide_id} is {where[0]}, and {where[1]}"
        remedy = "Look the ID up in FIDE's list."
        overall.append(Finding("id-under-two-names", Severity.WARNING, message, remedy))
        for (at, number, name), elsewhere in zip(uses, reversed(where)):
            message = f"{name} ({number}) has the FIDE ID {fide_id}, as has {elsewhere}"
            own = replace(overall[-1], message=message, file=reports[at].file, players=(number,))
            by_report[at].append(own)
    return overall, by_report


def _same_events(reports: Sequence[Identity]) -> list[list[int]]:
    """Groups of reports, by their places. Each game is remembered with the first that has it."""
    group_of_game: dict[bytes, int] = {}
    groups: dict[int, list[int]] = {}
    for at, report in enumerate(reports):
        known = Counter(group_of_game[game] for game in report.games if game in group_of_game)
        group, shared = known.most_common(1)[0] if known else (at, 0)
        shorter = min(len(report.games), len(reports[group].games))
        if shared < max(_FEWEST_GAMES, _SHARE_OF_THE_SAME * shorter):
            group = at
        groups.setdefault(group, []).append(at)
        for game in report.games:
            group_of_game.setdefault(game, group)
    return [members for members in groups.values() if len(members) > 1]


class _Use(NamedTuple):
    report: int
    number: int
    name: str


def _ids_under_two_names(reports: Sequence[Identity]) -> Iterator[tuple[str, _Use, _Use]]:
    """Each further name of an ID, with its first. Within one file that is a rule of `lint`."""
    uses: dict[str, list[_Use]] = {}
    for at, report in enumerate(reports):
        for fide_id, number, name in report.names:
            earlier = uses.setdefault(fide_id, [])
            if not any(name == use.name or same_name(name, use.name) for use in earlier):
                earlier.append(_Use(at, number, name))
                if earlier[0].report != at:
                    yield fide_id, earlier[0], earlier[-1]
