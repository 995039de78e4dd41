"""Why a round has no legal pairing, and the smallest relaxation that would allow one.

The players, and the bye if their number is odd, are the vertices of a graph whose edges are the
legal pairs. Its Gallai-Edmonds decomposition is the obstacle: groups of odd size, each of which
must send somebody out, and too few outsiders to receive them.
"""

from collections.abc import Iterator, Mapping
from itertools import combinations

from trfkit.explain.legality import Bar, bye_bar, needed_colour, pair_bars
from trfkit.explain.words import names, numbers, who
from trfkit.matching.graphs import components, members, neighbours
from trfkit.matching.pairable import maximum_matching, structure_of
from trfkit.model.finding import Finding, Severity
from trfkit.model.result import Colour
from trfkit.pairing.position import Card, Position
from trfkit.pairing.system import System
from trfkit.text import listed, some

_MOST_NAMED = 12
_MOST_EXCEPTIONS_NAMED = 6
_MOST_TRIALS = 200  # of milder exceptions; past it, any that will do are taken


def obstacle(position: Position, system: System) -> list[Finding]:
    """The obstacle, then the relaxation. Nothing if the absolute rules allow a pairing."""
    if swiss := system.swiss_round(position):
        position, system = swiss
    if system.round_robin:
        return []
    graph = _Graph(position, system.for_round(position), position.present)
    if not graph.unmatched(graph.vertices):
        return []
    groups = graph.odd_groups()
    return [_obstacle(graph, groups), _relaxation(graph, groups)]


def shortage(
    position: Position, system: System, players: int, only: Mapping[int, int] | None = None
) -> str:
    """Why these players cannot all be paired, in a clause; nothing if they can.

    `only` narrows whom some of them may meet, by their cards' indices.
    """
    graph = _Graph(position, system, players)
    for player, allowed in (only or {}).items():
        for other in members(graph.adjacent[player] & ~allowed & players):
            graph.adjacent[player] ^= 1 << other
            graph.adjacent[other] ^= 1 << player
    if not graph.unmatched(graph.vertices):
        return ""
    if players.bit_count() == 2 and (bars := graph.bars(*members(players))):
        return f"{bars[0].reason} ({bars[0].rule})"
    if graph.bye and not graph.adjacent[graph.bye_vertex]:
        return f"their number is odd, and none of them may have the bye ({system.bye_rule})"
    return _obstacle(graph, graph.odd_groups()).message


class _Graph:
    """Vertex i is card i; the last one is the bye."""

    def __init__(self, position: Position, system: System, players: int) -> None:
        self.position, self.system = position, system
        self.bye_vertex = len(position.cards)
        self.bye = (players.bit_count() % 2) << self.bye_vertex
        self.vertices = players | self.bye
        self.barred = position.barred()
        self.needs = [needed_colour(position, system, card) for card in position.cards]
        alike = {
            colour: sum(
                card.bit for card, need in zip(position.cards, self.needs) if need is colour
            )
            for colour in Colour
        }
        takers = sum(
            card.bit for card in position.cards_in(players) if not bye_bar(position, system, card)
        )
        self.adjacent = [
            players & ~barred & ~(alike[need] if need else 0)
            | (self.bye if card.bit & takers else 0)
            for card, barred, need in zip(position.cards, self.barred, self.needs)
        ]
        self.adjacent.append(takers if self.bye else 0)

    def gravity(self, edge: tuple[int, int]) -> tuple[int, int]:
        """From mild to grave: colours, the bye, a forbidden pair, a rematch. Then the score gap."""
        a, b = edge
        card = self.position.cards[a]
        if b == self.bye_vertex:
            return 2, card.score
        other = self.position.cards[b]
        apart = 8 if card.met & other.bit else 4 if self.barred[a] & other.bit else 0
        clash = self.needs[a] is not None and self.needs[a] is self.needs[b]
        return apart + clash, abs(card.score - other.score)

    def bars(self, a: int, b: int) -> list[Bar]:
        """The rules against an edge, given with its smaller vertex first."""
        cards = self.position.cards
        if b != self.bye_vertex:
            return pair_bars(self.position, self.system, cards[a], cards[b])
        bar = bye_bar(self.position, self.system, cards[a])
        return [bar] if bar else []

    def cards(self, mask: int) -> list[Card]:
        return list(self.position.cards_in(mask & ~self.bye))

    def unmatched(self, mask: int) -> list[int]:
        """Those whom one largest matching leaves out."""
        mate = maximum_matching(self.adjacent, mask)
        return [vertex for vertex in members(mask) if vertex not in mate]

    def odd_groups(self) -> list[int]:
        """The connected groups of those whom some largest matching leaves out."""
        return list(components(self.adjacent, structure_of(self.adjacent, self.vertices).spare))


def _obstacle(graph: _Graph, groups: list[int]) -> Finding:
    if graph.bye and not graph.adjacent[graph.bye_vertex]:
        rule, shown = graph.system.bye_rule, [graph.vertices]
        message = f"the number to pair is odd, and nobody may have the bye ({rule})"
    else:
        # There are two groups too many at least, so the least telling one can go unsaid.
        least = max(groups, key=lambda group: (group & graph.bye, group.bit_count()))
        spare = least & graph.bye or least.bit_count() > 1
        shown = [group for group in groups if group != least or not spare]
        message = _too_few_opponents(graph, shown)
    return _finding(graph, "obstacle", message, graph.cards(sum(shown)))


def _too_few_opponents(graph: _Graph, groups: list[int]) -> str:
    outside = neighbours(graph.adjacent, sum(groups)) & ~sum(groups)
    rivals = graph.cards(outside)
    alone = graph.cards(sum(group for group in groups if group.bit_count() == 1))
    circles = [names(graph.cards(group), _MOST_NAMED) for group in groups if group.bit_count() > 1]
    only = f"only {names(rivals, _MOST_NAMED)}" if rivals else "nobody"
    if not circles:
        message = f"{names(alone, _MOST_NAMED)} may meet {only}"
    elif len(groups) == 1:
        message = f"{circles[0]} are an odd number, and may meet only each other"
    else:
        message = "; ".join(f"{circle} are an odd number" for circle in circles)
        message += f". Whoever is left over, and {names(alone)}," if alone else ". Those left over"
        message += f" may meet {only}"
    if outside & graph.bye:
        message += ", and there is only one bye"
    elif graph.bye:
        message += ", and may not have the bye"
    if rivals:
        message += f": {some(len(groups), 'player')} for {some(outside.bit_count(), 'place')}"
    return message


def _relaxation(graph: _Graph, groups: list[int]) -> Finding:
    edges = list(_fewest_exceptions(graph, groups))
    cards = graph.position.cards
    steps = []
    for a, b in edges[:_MOST_EXCEPTIONS_NAMED]:
        what = "have the bye" if b == graph.bye_vertex else f"meet {who(cards[b])}"
        rules = listed([bar.rule for bar in graph.bars(a, b)])
        steps.append(f"let {who(cards[a])} {what}, against {rules}")
    if len(edges) > len(steps):
        steps.append(f"and {len(edges) - len(steps)} more")
    message = f"the smallest relaxation is {some(len(edges), 'exception')}: {'; '.join(steps)}"
    involved = [cards[vertex] for edge in edges for vertex in edge if vertex != graph.bye_vertex]
    return _finding(graph, "relaxation", message, involved)


def _fewest_exceptions(graph: _Graph, groups: list[int]) -> Iterator[tuple[int, int]]:
    """An exception pairs two more at best. Of those that do, the mildest are taken first."""
    left = graph.vertices
    over = graph.unmatched(left)
    trials = _MOST_TRIALS
    for a, b in _mildest_first(graph, groups):
        pair = 1 << a | 1 << b
        if not over or not trials:
            break
        if left & pair == pair:
            then_over = graph.unmatched(left ^ pair)
            if len(then_over) < len(over):
                left, over = left ^ pair, then_over
                yield a, b
            else:
                trials -= 1
    yield from zip(over[::2], over[1::2])


def _mildest_first(graph: _Graph, groups: list[int]) -> list[tuple[int, int]]:
    edges = [
        (min(a, b), max(a, b))
        for one, other in combinations(groups, 2)
        for a in members(one)
        for b in members(other)
    ]
    return sorted(edges, key=graph.gravity)


def _finding(graph: _Graph, rule: str, message: str, involved: list[Card]) -> Finding:
    # An error, not a note: this is part of the refusal, and is always shown with it.
    return Finding(
        rule, Severity.ERROR, message, round=graph.position.round, players=numbers(involved)
    )
