"""The two editions as systems of the registry."""

from collections.abc import Mapping

from trfkit.model.errors import UsageError
from trfkit.model.result import Board
from trfkit.pairing.dutch import engine, plain
from trfkit.pairing.dutch.criteria import EDITION_2017, EDITION_2026, Edition
from trfkit.pairing.dutch.field import Field, may_take_bye
from trfkit.pairing.dutch.quick import route as quick
from trfkit.pairing.position import Card, Position
from trfkit.pairing.system import System

ROUTES: dict[object, engine.Route] = {"quick": quick.best_candidate, "plain": plain.best_candidate}


class Dutch(System):
    """C.04.3. The option `route` chooses between two ways to the same answer."""

    colour_rule = "C3"
    topscorers_exempt = True

    def __init__(self, edition: Edition, route: engine.Route = quick.best_candidate) -> None:
        self.edition, self.route = edition, route
        self.name = f"dutch-{edition.year}"
        self.title = f"Swiss, Dutch {edition.year}"
        self.code = f"FIDE_DUTCH_{edition.year}"

    def pair(self, position: Position) -> list[Board]:
        return engine.boards(Field(position, self.edition), self.route)

    def may_take_bye(self, card: Card) -> bool:
        return may_take_bye(card, self.edition)

    def with_options(self, options: Mapping[str, object]) -> System:
        others = dict(options)
        route = str(others.pop("route", "quick"))
        super().with_options(others)
        if route not in ROUTES:
            raise UsageError(f"there is no route '{route}'", "Choose quick or plain.")
        return Dutch(self.edition, ROUTES[route])


DUTCH_2026 = Dutch(EDITION_2026)
DUTCH_2017 = Dutch(EDITION_2017)
