"""Finding a player by number or by name. A name that fits two players is never a guess."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeAlias

from trfkit.model.errors import UsageError
from trfkit.model.finding import Finding, Severity
from trfkit.model.player import Player
from trfkit.model.tournament import Tournament
from trfkit.text import words_of

# Given what was typed and the players whom it fits, says which one is meant; None if it cannot.
Chooser: TypeAlias = Callable[[str, Sequence[Player]], Player | None]

_LISTED = 10


class AmbiguousPlayerError(UsageError):
    """A name fits several players. `candidates` has them all."""

    rule = "ambiguous-player"
    text = ""
    candidates: tuple[Player, ...] = ()


def label(player: Player) -> str:
    """`Lindqvist, Maja (3)`."""
    return f"{player.name} ({player.number})" if player.name else f"number {player.number}"


def find_player(
    event: Tournament, name_or_number: str | int, choose: Chooser | None = None
) -> Player:
    """The player with this starting number, FIDE ID or name.

    A name may be given in part and in any order: `lind`, `Maja Lindqvist`. If it fits several
    players, `choose` is asked; without an answer, AmbiguousPlayerError lists them.
    """
    return _find(event, name_or_number, choose, "player")


def find_team(
    event: Tournament, name_or_number: str | int, choose: Chooser | None = None
) -> Player:
    """The team with this number or name, in the form of a player."""
    if not event.is_team_event:
        raise UsageError("this is not a team event", "Name a player.", event.file)
    teams = tuple(Player(team.number, team.name, team.strength) for team in event.teams)
    return _find(replace(event, players=teams), name_or_number, choose, "team")


def find_member(
    event: Tournament, team: int, name_or_number: str | int, choose: Chooser | None = None
) -> Player:
    """A player of one team. Those of other teams do not make a name ambiguous."""
    members = next(each.members for each in event.teams if each.number == team)
    squad = replace(event, players=tuple(event.by_number[member] for member in members))
    return _find(squad, name_or_number, choose, "team member")


def find_entrant(
    event: Tournament, name_or_number: str | int, choose: Chooser | None = None
) -> Player:
    """One of those who are paired: a player or, in a team event, a team."""
    return (find_team if event.is_team_event else find_player)(event, name_or_number, choose)


def _find(
    event: Tournament, name_or_number: str | int, choose: Chooser | None, noun: str
) -> Player:
    text = str(name_or_number).strip()
    number = re.fullmatch(r"#?([0-9]{1,12})", text)
    found = _by_number(event, int(number[1])) if number else _by_name(event, text)
    if len(found) == 1:
        return found[0]
    if not found:
        raise _unknown(event, text, bool(number), noun)
    chosen = choose(text, found) if choose else None
    if chosen is None:
        raise _ambiguous(event, text, found, noun)
    return chosen


def _by_number(event: Tournament, number: int) -> list[Player]:
    if number in event.by_number:
        return [event.by_number[number]]
    return [player for player in event.players if number and player.fide_id == str(number)]


def _by_name(event: Tournament, text: str) -> list[Player]:
    """The closest kind of match decides, so that `Berg` can be told from `Bergman`."""
    wanted = words_of(text)
    names = [(player, words_of(player.name)) for player in event.players]
    tests: tuple[Callable[[list[str]], bool], ...] = (
        lambda words: words == wanted,
        lambda words: _each_has_its_word(wanted, words, str.__eq__),
        lambda words: _each_has_its_word(wanted, words, str.startswith),
    )
    for fits in tests if wanted else ():
        if found := [player for player, words in names if fits(words)]:
            return found
    return [player for player in event.players if text and player.name == text]


def _each_has_its_word(
    wanted: list[str], words: list[str], fits: Callable[[str, str], bool]
) -> bool:
    left = words[:]
    for part in sorted(wanted, key=len, reverse=True):
        word = next((word for word in left if fits(word, part)), None)
        if word is None:
            return False
        left.remove(word)
    return True


def _unknown(event: Tournament, text: str, is_number: bool, noun: str) -> UsageError:
    if is_number:
        cause = f"no {noun} has the number {text.lstrip('#')}"
        return UsageError(cause, "Give the name instead.", event.file)
    from difflib import get_close_matches

    spellings = {
        spelling: player
        for player in event.players
        for spelling in (*words_of(player.name), " ".join(words_of(player.name)))
    }
    close = get_close_matches(" ".join(words_of(text)), spellings, 3, 0.7)
    guesses = " or ".join(dict.fromkeys(label(spellings[spelling]) for spelling in close))
    remedy = f"Did you mean {guesses}?" if guesses else "Give part of a name, or a starting number."
    return UsageError(f"no {noun} is called '{text}'", remedy, event.file)


def _ambiguous(
    event: Tournament, text: str, found: list[Player], noun: str
) -> AmbiguousPlayerError:
    listed = "; ".join(map(label, found[:_LISTED]))
    if len(found) > _LISTED:
        listed += "; ..."
    finding = Finding(
        AmbiguousPlayerError.rule,
        Severity.ERROR,
        f"'{text}' fits {len(found)} {noun}s: {listed}",
        f"Give more of the name, or the starting number, as in '#{found[0].number}'.",
        event.file,
        players=tuple(player.number for player in found),
    )
    error = AmbiguousPlayerError([finding])
    error.text, error.candidates = text, tuple(found)
    return error
