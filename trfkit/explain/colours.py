"""Why a pair has its colours: the rule of art. 5.2 that decided, with its facts."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from trfkit.explain.legality import colour_history
from trfkit.explain.words import who
from trfkit.model.result import WHITE, Colour
from trfkit.pairing import colours
from trfkit.pairing.colours import Strength
from trfkit.pairing.position import Card, Position, rank_key
from trfkit.text import ordinal, some

if TYPE_CHECKING:
    from trfkit.pairing.dutch.criteria import Edition

_HOW_MUCH = {Strength.MILD: "mildly", Strength.STRONG: "strongly", Strength.ABSOLUTE: "absolutely"}


def colour_reason(position: Position, a: Card, b: Card, edition: "Edition") -> tuple[str, str]:
    """The article as this edition numbers it, and the sentences."""
    higher, lower = sorted((a, b), key=rank_key)
    colour, rule = colours.allocate(higher, lower, position)
    facts = _FACTS[rule.decide](position, higher, lower)
    article = edition.colour_articles[colours.COLOUR_RULES.index(rule)]
    white = higher if colour is WHITE else lower
    return article, f"{facts} So {who(white)} has White: {rule.text} (art. {article})."


def wish(card: Card) -> str:
    """`Aho (3) has had WBW, and strongly prefers Black`."""
    return wish_of(card, card.preference.colour, card.preference.strength)


def wish_of(card: Card, colour: Colour | None, strength: Strength) -> str:
    """The same, for a system with its own idea of a preference."""
    past = f"has had {colour_history(card)}" if card.colours else "has not played"
    wanted = f"{_HOW_MUCH[strength]} prefers {colour.word}" if colour else "prefers neither colour"
    return f"{who(card)} {past}, and {wanted}"


def _both_wishes(position: Position, higher: Card, lower: Card) -> str:
    facts = f"{wish(higher)}; {wish(lower)}."
    if any(0 < len(card.colours) < position.round - 1 for card in (higher, lower)):
        facts += " Rounds without a game (-) are skipped."
    return facts


def _stronger(position: Position, higher: Card, lower: Card) -> str:
    facts = _both_wishes(position, higher, lower)
    if higher.preference.strength is lower.preference.strength:
        differences = f"{higher.preference.difference:+} and {lower.preference.difference:+}"
        facts += f" Whites less Blacks, they stand at {differences}, and the wider gap is stronger."
    return facts


def _last_difference(position: Position, higher: Card, lower: Card) -> str:
    in_step = enumerate(zip(reversed(higher.colours), reversed(lower.colours)), 1)
    back, own = next((back, Colour(own)) for back, (own, other) in in_step if own != other)
    return (
        f"{_both_wishes(position, higher, lower)} Their colours last differed "
        f"{some(back, 'game')} ago, when {who(higher)} had {own.word}."
    )


def _higher_ranked(position: Position, higher: Card, lower: Card) -> str:
    by = "score" if higher.score > lower.score else "starting number"
    return (
        f"{_both_wishes(position, higher, lower)} Counting back through the games that each "
        f"has played, their colours never differ. {who(higher)} ranks higher, by {by}."
    )


def _initial(position: Position, higher: Card, lower: Card) -> str:
    place = ((position.arrived | position.present) & (higher.bit - 1)).bit_count() + 1
    return (
        f"Neither has played. The higher-ranked, {who(higher)}, is {ordinal(place)} in the list of "
        f"those paired so far, and odd places have the initial colour, "
        f"{position.initial_colour.word}."
    )


_FACTS: dict[object, Callable[[Position, Card, Card], str]] = {
    colours.grant_both: _both_wishes,
    colours.grant_stronger: _stronger,
    colours.alternate_from_last_difference: _last_difference,
    colours.grant_higher_ranked: _higher_ranked,
    colours.by_initial_colour: _initial,
}
