"""For each article of the conformance suite, a way to break trfkit on it.

The suite's cases are chosen so that the broken program fails them, and a test holds that.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from typing import Any
from unittest.mock import patch

from trfkit.explain.recorded import prescribed_boards
from trfkit.explain.verdict import judge
from trfkit.matching.charges import Criterion
from trfkit.model.result import BLACK, WHITE, Board
from trfkit.model.tournament import Tournament
from trfkit.pairing import boards, colours, registry
from trfkit.pairing.bye_first.procedure import Round
from trfkit.pairing.double_swiss import system as double_swiss
from trfkit.pairing.dutch import engine
from trfkit.pairing.dutch import field as dutch_field
from trfkit.pairing.position import DOWN, Position
from trfkit.pairing.replay import position_before
from trfkit.pairing.team import colours as team_colours
from trfkit.rulebook.articles import article
from trfkit.standings import direct_encounter, terms
from trfkit.standings.ledger import Ledger
from trfkit.standings.ranking import standings
from trfkit.standings.tiebreaks import INDIVIDUAL, POINTS, TEAM, TIEBREAKS
from trfkit.trf import loads

Patch = Callable[[], AbstractContextManager[object]]


@dataclass(frozen=True)
class Fault:
    """`handle` is the rule as a verdict names it, or a tie-break's descriptor.

    The program is broken by a `patch`, by a `misreading` of the file, or else it `strays`: it takes
    a legal pairing that is wrong by that rule, if there is one. `settings` are the generator's, for
    the search. A case must also tell a tie-break from its `rivals`.
    """

    system: str
    article: str
    handle: str
    patch: Patch = nullcontext
    misreading: Callable[[str], str] = str
    strays: bool = False
    settings: Mapping[str, Any] = field(default_factory=dict)
    rivals: Sequence[str] = ()

    @property
    def job(self) -> str:
        return "standings" if self.article.startswith("C.07") else "pair"

    @property
    def name(self) -> str:
        """That of its case."""
        text, _, number = self.article.partition(" ")
        folder = {"C.07": "tiebreaks", "TRF26": "trf26"}.get(text, self.system)
        words = f"{number} {self.handle}" if folder == "tiebreaks" else self.handle
        return f"{folder}/{re.sub(r'[^A-Za-z0-9.]+', '-', words.replace('+', 'plus'))}"

    def __call__(self, request: dict[str, Any]) -> dict[str, Any]:
        """The broken program, as a function that answers requests."""
        with self.patch():
            event = loads(self.misreading(request["trf"]))
            if request["job"] == "standings":
                return {"standings": [[r.entrant.number, r.rank] for r in standings(event).rows]}
            return {"pairs": self.pair(event)}

    def pair(self, event: Tournament) -> list[Board]:
        system = registry.resolve(event)
        view = system.entrants(event)
        position = position_before(view, view.rounds_paired + 1)
        due = prescribed_boards(position, system) or []
        if self.strays and due and len(due) <= 4:
            for other in _pairings([card.number for card in position.taking_part()]):
                if [v.rule for v in judge(position, system, other, due)[:1]] == [self.handle]:
                    return other
        return due


def _pairings(numbers: list[int]) -> Iterator[list[Board]]:
    if len(numbers) % 2:
        numbers = [*numbers, 0]
    if not numbers:
        yield []
    for other in numbers[1:]:
        for rest in _pairings([number for number in numbers[1:] if number != other]):
            yield [Board(numbers[0], other), *rest]


def _fault(system: str, handle: str, how: Patch = nullcontext, **more: Any) -> Fault:
    cited = article(registry.get(system).rulebook, handle)
    assert cited, (system, handle)
    return Fault(system, cited.citation, handle, how, **more)


def _patched(owner: object, name: str, value: object) -> Patch:
    return partial(patch.object, owner, name, value)


def _skipped(decide: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *arguments: None


def _inverted(decide: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *arguments: {WHITE: BLACK, BLACK: WHITE}.get(decide(*arguments))


def _without(pattern: str, stand_in: str = "") -> Callable[[str], str]:
    return partial(re.sub, f"(?m){pattern}", stand_in)


def _record_dropped(code: str) -> Callable[[str], str]:
    return _without(rf"^{code} .*\n")


@contextmanager
def _everyone_a_topscorer() -> Iterator[None]:
    with (
        patch.object(Position, "is_last_round", True),
        patch.object(dutch_field, "is_topscorer", lambda *_: True),
    ):
        yield


def _absolute_criteria(name: str) -> Iterator[Fault]:
    yield _fault(name, "C1", _patched(Position, "barred", lambda p: [c.bit for c in p.cards]))
    if registry.get(name).family:
        yield _fault(name, "C2", _patched(dutch_field, "may_take_bye", lambda *_: True))
        yield _fault(name, "C3", _everyone_a_topscorer)
        return
    yield _fault(name, "C2", _patched(type(registry.get(name)), "may_take_bye", lambda *_: True))
    if registry.get(name).colour_rule:
        yield _fault(name, "C3", _patched(Round, "colours_are_absolute", False))


def _dutch_colour_rule(place: int) -> Patch:
    """Skipped; but the first and the last are inverted, since others would stand in for them."""
    rules = list(colours.COLOUR_RULES)
    spoil = _inverted if place in (0, len(rules) - 1) else _skipped
    rules[place] = rules[place]._replace(decide=spoil(rules[place].decide))

    @contextmanager
    def broken() -> Iterator[None]:
        with (
            patch.object(colours.allocate, "__defaults__", (rules,)),
            patch.multiple(
                boards,
                grant_both=rules[0].decide,
                grant_stronger=rules[1].decide,
                _LATER_RULES=rules[2:],
                _BY_PREFERENCES={},
            ),
        ):
            yield

    return broken


def _dutch(name: str) -> Iterator[Fault]:
    system: Any = registry.get(name)
    edition, bracket = system.edition, engine.Bracket

    def altered(**changes: Any) -> Patch:
        return _patched(system, "edition", replace(edition, **changes))

    def short_sighted(*parts: Any) -> Any:
        made = bracket(*parts)
        return made._replace(must_complete=not made.following)

    yield from _absolute_criteria(name)
    if edition.collapses:
        yield _fault(name, "C4", _patched(dutch_field.Field, "can_complete", lambda *_: True))
    else:
        yield _fault(name, "C4", _patched(engine, "Bracket", short_sighted))
    if edition.bye_to_lowest_score:
        yield _fault(name, "C5", altered(bye_to_lowest_score=False))
    for broken in edition.criteria:
        criteria = [
            each._replace(charge=lambda effect: 0) if each is broken else each
            for each in edition.criteria
            if each.charge or each is not broken
        ]
        if broken is edition.criteria[0]:  # the next one implies it, so to ignore it does no harm
            yield _fault(name, broken.name, strays=True)
        else:
            yield _fault(name, broken.name, altered(criteria=tuple(criteria)))
    for order in edition.transposition_article, edition.exchange_article, edition.mdp_article:
        yield _fault(name, order, strays=True)
    for place, number in enumerate(edition.colour_articles):
        yield _fault(name, number, _dutch_colour_rule(place))
    unplayed, topscorers = ("A.4", "A.7") if edition.collapses else ("1.4.3", "1.8")
    yield _fault(name, unplayed, altered(downfloat_marks=DOWN))
    yield _fault(name, topscorers, _patched(dutch_field, "is_topscorer", lambda *_: False))


def _criteria_ignored(*codes: str) -> Patch:
    make = Criterion.__new__

    def without_charges(kind: Any, own: str, text: str, charges: Any, *rest: Any) -> Criterion:
        return make(kind, own, text, [] if own in codes else charges, *rest)

    return _patched(Criterion, "__new__", staticmethod(without_charges))


def _table_altered(module: object, table: str, place: int, spoil: Any) -> Patch:
    rows = list(getattr(module, table))
    rows[place] = *rows[place][:-1], spoil(rows[place][-1])
    return _patched(module, table, tuple(rows))


def _other_swiss(name: str, criteria: str, by_order: str) -> Iterator[Fault]:
    yield from _absolute_criteria(name)
    for code in criteria.split():
        settings = {"options": {"colours": "b"}} if (name, code) == ("team-swiss", "C9") else {}
        # Burstein's C7 is C5 and C6 of the next bracket.
        ignored = (code, "C7") if (name, code) == ("burstein", "C6") else (code,)
        yield _fault(name, code, _criteria_ignored(*ignored), settings=settings)
    for handle in by_order.split():
        yield _fault(name, handle, strays=True)


def _pairing_faults() -> Iterator[Fault]:
    yield from _dutch("dutch-2026")
    forfeits = _without(r"(?<=\d [wb] )[+-]", lambda sign: "1" if sign[0] == "+" else "0")  # type: ignore[arg-type]
    yield Fault("dutch-2026", "C.04.2 3.4", "forfeits", misreading=forfeits)
    unaccelerated = _without(r"^250 .*\n|_BAKU|, Baku acceleration")
    yield Fault(
        "dutch-2026", "C.04.7 1.4", "baku", misreading=unaccelerated, settings={"baku": True}
    )
    yield from _dutch("dutch-2017")
    yield from _other_swiss("dubov", "C5 C6 C7 C10", "3.1 4.2 4.3-4.4")
    yield from _other_swiss("burstein", "C5 C6 C7 C8", "3.1 4.3")
    for name in "dubov", "burstein":
        for place in range(len(colours.COLOUR_RULES)):
            number = f"5.2.{place + 2 if place < 4 else 1}"
            yield _fault(name, number, _dutch_colour_rule(place))
    yield from _other_swiss("team-swiss", "C4 C5 C6 C7 C8 C9 C10", "3.4 3.5 3.6")
    for place, (number, _, _) in enumerate(team_colours._RULES):
        settings = {"options": {"colours": "b"}} if number in ("4.3.4", "4.3.7") else {}
        broken = _table_altered(team_colours, "_RULES", place, _inverted)
        yield _fault("team-swiss", number, broken, settings=settings)
    yield from _other_swiss("double-swiss", "C4 C5 C6 C7 C8", "3.4 3.6")
    yield _fault("double-swiss", "4.3.1", misreading=_other_initial_colour)
    for place, (rule, _) in enumerate(double_swiss.COLOUR_RULES):
        broken = _table_altered(double_swiss, "COLOUR_RULES", place, _inverted)
        yield _fault("double-swiss", rule.article, broken)
    for name in "berger", "team-berger":
        yield Fault(name, "C.05 Annex 1", "table", _patched(Fault, "pair", _with_colours_reversed))


def _other_initial_colour(text: str) -> str:
    return re.sub("(?m)^152 (.)", lambda line: "152 B" if line[1] == "W" else "152 W", text)


def _with_colours_reversed(fault: Fault, event: Tournament, pair: Any = Fault.pair) -> list[Board]:
    return [Board(black, white) for white, black in pair(fault, event) if black]


def _tiebreak_ignored(name: str) -> Patch:
    @contextmanager
    def broken() -> Iterator[None]:
        values = {
            "measure": lambda *_: terms.Working(Fraction(0)),
            "split": lambda ledger, group, modifiers: [group],
        }
        fields = vars(TIEBREAKS[name.upper()])  # frozen, and kept by the descriptors' cache
        with patch.dict(fields, {key: values[key] for key in values if fields[key]}):
            yield

    return broken


_RIVALS = {
    "WIN": "WON", "WON": "WIN BWG", "BPG": "BWG", "BWG": "WON BPG", "STD": "WIN", "BH": "SB FB",
    "FB": "BH", "AOB": "BH", "SB": "BH", "KS": "SB", "TPR": "ARO", "PTP": "TPR", "APRO": "ARO TPR",
    "APPO": "APRO", "RTNG": "ARO", "BC": "TBR", "TBR": "BBE", "BBE": "TBR", "EMMSB": "EMGSB EGMSB",
    "EMGSB": "EMMSB EGGSB", "EGMSB": "EMMSB EGGSB", "EGGSB": "EMGSB EGMSB", "EDE": "DE",
    "EDEBT": "EDE", "EDEBB": "EDE", "EDET": "EDE", "EDEB": "EDE", "SSSC": "MPvGP",
}  # fmt: skip
_UNPLAYED = {"forfeits": 0.2, "half_byes": 0.1, "zero_byes": 0.1}
_SEARCHES: Mapping[str, Mapping[str, Any]] = {
    "WIN": _UNPLAYED,
    "WON": _UNPLAYED,
    "REP": _UNPLAYED,
    "STD": {"scoring_text": "3,1,0"},
}
# Each with its article, and the descriptors that a program might take it for.
_MODIFIED = (
    ("14.1", "BH/C1", "BH BH/M1"), ("14.1", "ARO/C1", "ARO"), ("14.1", "PS/C1", "PS"),
    ("14.1", "SB/C1", "SB"), ("14.1", "FB/C1", "FB BH/C1"), ("14.1", "EMMSB/C1", "EMMSB"),
    ("14.2", "BH/C2", "BH/C1 BH/M1"), ("14.3", "BH/M1", "BH/C1 BH BH/C2"),
    ("14.3", "ARO/M1", "ARO/C1"), ("14.4", "BH/M2", "BH/M1 BH/C2"), ("14.5", "KS/L+1", "KS"),
    ("14.5", "KS/L-1", "KS"), ("6.1.1", "DE/P", "DE"), ("8.1", "BH/P", "BH"), ("9.1", "SB/P", "SB"),
    ("8.2", "AOB/F", "AOB"), ("7.8", "TPN/R", "TPN"), ("10.6", "RTNG/R", "RTNG"),
    ("13", "BH:GP", "BH"), ("13.4", "SSSC/K1", "SSSC"),
)  # fmt: skip


def _system_for(descriptor: str) -> str:
    tiebreak = TIEBREAKS[re.split("[:/]", descriptor)[0].upper()]
    if tiebreak in TEAM or ":" in descriptor:
        return "team-swiss"
    return "berger" if tiebreak.name == "KS" else "dutch-2026"


def _tiebreak_faults() -> Iterator[Fault]:
    for each in *INDIVIDUAL, *TEAM:
        if each is not POINTS:
            name, cited = each.name, article("C.07", each.article)
            assert cited
            more = {"settings": _SEARCHES.get(name, {}), "rivals": _RIVALS.get(name, "").split()}
            yield Fault(_system_for(name), cited.citation, name, _tiebreak_ignored(name), **more)  # type: ignore[arg-type]
    for number, text, rivals in _MODIFIED:
        plain = _without(re.escape(text), rivals.split()[0])
        settings = _UNPLAYED if text.endswith("/P") else {}
        more = {"misreading": plain, "settings": settings, "rivals": rivals.split()}
        yield Fault(_system_for(text), f"C.07 {number}", text, **more)  # type: ignore[arg-type]

    def only_if_all_met(ledger: Ledger, group: list[int], modifiers: Any) -> Any:
        unmet = any(row.unmet for row in encounters(ledger, group, modifiers).values())
        return [group] if unmet else one_pass(ledger, group, modifiers)

    encounters, one_pass = direct_encounter.encounters, direct_encounter.one_pass
    once = _patched(direct_encounter, "repeatedly", lambda split, group: split(group))
    yield Fault("berger", "C.07 6.2", "DE", once)
    yield Fault(
        "dutch-2026", "C.07 6.3", "DE", _patched(direct_encounter, "one_pass", only_if_all_met)
    )
    as_swiss = _without("^192 .*ROUNDROBIN.*", "192 FIDE_DUTCH")
    yield Fault("berger", "C.07 15.2", "DE", misreading=as_swiss, settings={"forfeits": 0.3})
    unplayed = partial(Fault, "dutch-2026", settings=_UNPLAYED)
    yield unplayed(
        "C.07 16.3", "BH", _patched(Ledger, "adjusted", property(lambda own: own.scores))
    )
    yield unplayed("C.07 16.4", "BH", misreading=_without("^202 BH", "202 BH/V2024"))
    yield unplayed(
        "C.07 16.5", "BH/C1", _patched(terms, "_least_significant", lambda left: left[0])
    )


def _file_faults() -> Iterator[Fault]:
    def fault(code: str, handle: str, misreading: Callable[[str], str], **settings: Any) -> Fault:
        return Fault(
            "dutch-2026", f"TRF26 {code}", handle, misreading=misreading, settings=settings
        )

    yield fault("142", "142", _record_dropped("142"))
    yield fault("152", "152", _other_initial_colour)
    yield fault("162", "162", _record_dropped("162"), scoring_text="3,1,0")
    yield fault("240", "240", _record_dropped("240"), half_byes=0.2)
    yield fault("250", "250", _record_dropped("250"), acceleration="haley")
    yield fault("260", "260", _record_dropped("260"), forbidden_pairs=2)
    as_forfeits = _without(r"(?<=\d [wb] )[WL]", lambda m: "+" if m[0] == "W" else "-")  # type: ignore[arg-type]
    yield fault("results", "unrated-games", as_forfeits, unrated_games=0.5, draws=0)


FAULTS = (*_pairing_faults(), *_tiebreak_faults(), *_file_faults())
