"""What a run exercised: a rule that never decided anything has hardly been tested."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from trfkit.explain.deciding import deciding_criteria
from trfkit.explain.kinds import COLOUR
from trfkit.explain.recorded import prescribed_boards
from trfkit.explain.verdict import judge
from trfkit.model.result import Board
from trfkit.model.tournament import Tournament
from trfkit.pairing.replay import replay
from trfkit.pairing.system import System
from trfkit.standings.descriptors import Descriptor
from trfkit.standings.tiebreaks import BUCHHOLZ_FAMILY, INDIVIDUAL, TEAM

TIEBREAK_RULES = "C.07"


def criteria_deciding(view: Tournament, system: System, rounds: int) -> Counter[str]:
    """The brackets that each criterion decided in an event's first rounds."""
    criteria: Counter[str] = Counter()
    for position, _ in islice(replay(view), rounds):
        criteria.update(deciding_criteria(position, system))
    return criteria


def colour_rules_deciding(view: Tournament, system: System, rounds: int) -> Counter[str]:
    """The boards whose colours each article decided: the one that objects if they are reversed."""
    articles: Counter[str] = Counter()
    for position, _ in islice(replay(view), rounds):
        if system.for_round(position) is system and (due := prescribed_boards(position, system)):
            for place, (white, black) in enumerate(due):
                if black:
                    turned = [*due[:place], Board(black, white), *due[place + 1 :]]
                    verdicts = judge(position, system, turned, due)
                    articles.update(
                        f"{system.rulebook} {v.rule}" for v in verdicts if v.kind == COLOUR
                    )
    return articles


def articles_of(descriptor: Descriptor) -> Iterator[str]:
    """The articles that define a tie-break and its modifiers."""
    modifiers = descriptor.modifiers
    if descriptor.tiebreak.source.startswith(TIEBREAK_RULES):
        yield f"{TIEBREAK_RULES} {descriptor.tiebreak.article}"
    if modifiers.high_cuts:
        yield f"{TIEBREAK_RULES} {'14.3' if modifiers.high_cuts == 1 else '14.4'}"
    elif modifiers.low_cuts:
        yield f"{TIEBREAK_RULES} {'14.1' if modifiers.low_cuts == 1 else '14.2'}"
    if modifiers.limit:
        yield f"{TIEBREAK_RULES} 14.5"


def tiebreak_articles(system: System) -> list[str]:
    """The articles of all of FIDE's tie-breaks that suit an event of this system."""
    suited = [each for each in INDIVIDUAL if not system.round_robin or each not in BUCHHOLZ_FAMILY]
    if system.teams:
        suited = list(TEAM)
    return [f"{TIEBREAK_RULES} {each.article}" for each in suited if each.article]
