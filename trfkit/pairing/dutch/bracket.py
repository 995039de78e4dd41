"""A bracket, a candidate for it, and what that candidate does to each player."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from trfkit.matching.graphs import mask_of, members
from trfkit.model.points import POINT, Points
from trfkit.pairing.dutch.criteria import Effect, denied_preference
from trfkit.pairing.dutch.field import Field


class Bracket(NamedTuple):
    """Players are card indices, and sets of them are masks."""

    players: list[int]  # by rank, so the moved-down players (MDPs) come first
    mdp_count: int
    score: Points  # the residents'; in a collapsed bracket, the lowest
    following: int  # the next score group, if the next bracket is to be looked at
    below: int  # everyone under that
    must_complete: bool  # whether C4 binds the choice


class Candidate(NamedTuple):
    """Pairs have the higher-ranked player first. Both lists are by rank."""

    pairs: list[tuple[int, int]]
    downfloaters: list[int]


def candidate_in(bracket: Bracket, mates: Mapping[int, int]) -> Candidate:
    """The part of a pairing that lies in a bracket. MDPs never meet each other there."""
    rank = {player: place for place, player in enumerate(bracket.players)}
    candidate = Candidate([], [])
    for player, place in rank.items():
        other = rank.get(mates.get(player, -1))
        if other is None or max(place, other) < bracket.mdp_count:
            candidate.downfloaters.append(player)
        elif place < other:
            candidate.pairs.append((player, mates[player]))
    return candidate


def looks_to_the_end(bracket: Bracket) -> bool:
    """Whether completion counts: always under C4, and in 2017 if the next group is the last."""
    return bracket.must_complete or (bracket.following != 0 and not bracket.below)


def completes(field: Field, bracket: Bracket, downfloaters: Sequence[int]) -> bool:
    """C4, where it binds the choice."""
    lower = bracket.following | bracket.below
    return not bracket.must_complete or field.can_complete_with(mask_of(downfloaters), lower)


def inner_graph(field: Field, players: int, residents: int) -> dict[int, int]:
    """Who may meet whom in a bracket. An MDP meets only residents."""
    return {
        player: field.adjacent[player] & (players if residents >> player & 1 else residents)
        for player in members(players)
    }


def decides_bye(field: Field, bracket: Bracket, downfloaters: int) -> bool:
    """C9 applies: there is one downfloater, and nobody further down has the score for the bye."""
    return downfloaters == 1 and field.bye_score is not None and field.bye_score >= bracket.score


def unplayed_games(field: Field, player: int) -> int:
    """Rounds so far, less games played."""
    return field.position.round - 1 - len(field.cards[player].colours)


def effect_in_pair(field: Field, player: int, opponent: int, denied: bool) -> Effect:
    """What a pair does to one of its players."""
    card = field.cards[player]
    difference = card.score - field.cards[opponent].score
    last, before = field.edition.past_floats(card.floats)
    return Effect(
        difference, False, difference > 0, last, before, card.preference if denied else None
    )


def effect_of_floating(field: Field, bracket: Bracket, player: int, gets_bye: bool) -> Effect:
    """What it does to a player to be left unpaired in the bracket."""
    card = field.cards[player]
    above = card.score - bracket.score
    last, before = field.edition.past_floats(card.floats)
    unplayed = unplayed_games(field, player) if gets_bye else 0
    return Effect(above + POINT, True, above > 0, last, before, None, unplayed)


def effects_of_pair(field: Field, higher: int, lower: int) -> tuple[Effect, Effect]:
    """Both effects. Of two equal preferences, the lower-ranked player's is charged."""
    wishes = field.cards[lower].preference, field.cards[higher].preference
    denied = denied_preference(*wishes)
    lower_loses = denied is wishes[0]
    return (
        effect_in_pair(field, higher, lower, denied is not None and not lower_loses),
        effect_in_pair(field, lower, higher, lower_loses),
    )


def effects(field: Field, bracket: Bracket, candidate: Candidate) -> Iterator[tuple[int, Effect]]:
    """Each player of the bracket, with what the candidate does to them."""
    for pair in candidate.pairs:
        yield from zip(pair, effects_of_pair(field, *pair))
    gets_bye = decides_bye(field, bracket, len(candidate.downfloaters))
    for player in candidate.downfloaters:
        yield player, effect_of_floating(field, bracket, player, gets_bye)
