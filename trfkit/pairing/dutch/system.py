"""The two editions as systems of the registry."""

from collections.abc import Mapping
from copy import copy
from datetime import date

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

    family = "dutch"
    narrator = "dutch"
    colour_rule = "C3"
    topscorers_exempt = True

    def __init__(
        self,
        edition: Edition,
        route: engine.Route = quick.best_candidate,
        *,
        in_force_since: date | None = None,
        rulebook: str = "C.04.3",
        float_rules: tuple[str, str] = ("C14", "C16"),
    ) -> None:
        self.edition, self.route = edition, route
        self.name = f"dutch-{edition.year}"
        self.title = f"Swiss, Dutch {edition.year}"
        self.code = f"FIDE_DUTCH_{edition.year}"
        self.in_force_since = in_force_since or date(edition.year, 1, 1)
        self.rulebook, self.float_rules = rulebook, float_rules
        any_win = edition.any_unplayed_win_bars_bye
        self.bye_barred_after = ("bye", "unplayed-win" if any_win else "forfeit-win")

    def pair(self, position: Position) -> list[Board]:
        return engine.boards(Field(position, self.edition), self.route)

    def may_take_bye(self, card: Card) -> bool:
        return may_take_bye(card, self.edition)

    def past_floats(self, card: Card) -> tuple[str, str]:
        return self.edition.past_floats(card.floats)

    def with_options(self, options: Mapping[str, object]) -> System:
        others = dict(options)
        route = str(others.pop("route", "quick"))
        super().with_options(others)
        if route not in ROUTES:
            raise UsageError(f"there is no route '{route}'", "Choose quick or plain.")
        system = copy(self)
        system.route = ROUTES[route]
        return system


DUTCH_2026 = Dutch(EDITION_2026, in_force_since=date(2026, 2, 1))
DUTCH_2017 = Dutch(
    EDITION_2017,
    in_force_since=date(2017, 7, 1),
    rulebook="C.04.3-2017",
    float_rules=("C12", "C14"),
)
