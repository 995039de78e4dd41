"""The ways to state a scoring system (162, XXS and the BB records), in both directions."""

import re
from collections.abc import Callable, Mapping

from trfkit.model.declaration import Declaration, per_game, per_match
from trfkit.model.finding import Severity
from trfkit.model.points import STANDARD, Points, Scoring, format_points, parse_points
from trfkit.model.tournament import Tournament
from trfkit.trf.grammar import layout
from trfkit.trf.kind import Fields, Kind
from trfkit.trf.records.row import Codes, Row
from trfkit.trf.source import TrfSource

# For each symbol, the values of `Scoring` that it sets. The first is the one that it is named for.
_WIN = ("win", "black_win", "forfeit_win", "full_bye")
_DRAW = ("draw", "black_draw", "half_bye")
_LOSS = ("loss", "black_loss")
_ABSENCE = ("zero_bye", "forfeit_loss")
_BYE = ("pairing_bye",)
FIDE_SYMBOLS = {"W": _WIN, "D": _DRAW, "L": _LOSS, "A": _ABSENCE, "P": _BYE, "X": ("adjourned",)}
SYMBOLS = FIDE_SYMBOLS | {"Z": _ABSENCE}  # as bbpPairings spells A
BB_SYMBOLS = {
    "BBW": _WIN, "BBD": _DRAW, "BBL": _LOSS,
    "BBZ": ("zero_bye",), "BBF": ("forfeit_loss",), "BBU": _BYE,
}  # fmt: skip
_XXS_VALUES = {
    "WW": "win", "BW": "black_win", "WD": "draw", "BD": "black_draw", "WL": "loss",
    "BL": "black_loss", "ZPB": "zero_bye", "HPB": "half_bye", "FPB": "full_bye",
    "PAB": "pairing_bye", "FW": "forfeit_win", "FL": "forfeit_loss",
}  # fmt: skip
XXS_SYMBOLS = {symbol: (value,) for symbol, value in _XXS_VALUES.items()} | {
    "W": _WIN, "D": _DRAW, "L": _LOSS,
}  # fmt: skip
# JaVaFo's generator writes no XXS. Its settings stand in place of the city, and end with the
# twelve values in the order above, each after two letters: ...WW3BW3WD1BD1WL0BL0ZP0HP1FP3PA3FW3FL0
_GENERATED = re.compile(
    "".join(rf"{symbol[:2]}(\d{{1,2}}|\d{{0,2}}\.\d{{1,2}})" for symbol in _XXS_VALUES) + "$",
    re.ASCII,
)


def implied_by(city: str) -> Scoring:
    """The scoring system of a file with this 022 and no scoring record."""
    match = _GENERATED.search(city)
    if not match:
        return STANDARD
    values = dict(zip(_XXS_VALUES.values(), map(parse_points, match.groups())))
    return _completed(values, bye_follows_win=False)


def values_of(
    symbols: Mapping[str, object],
) -> Callable[[Fields, Fields], list[tuple[str, Points]]]:
    """The reader of a record that gives points to some of these symbols."""

    def read(_: Fields, items: Fields) -> list[tuple[str, Points]]:
        for symbol in items[::2]:
            if symbol.upper() not in symbols:
                raise ValueError(f"'{symbol[:12]}' is none of {', '.join(symbols)}")
        pairs = zip(items[::2], items[1::2])
        return [(symbol.upper(), parse_points(amount.lstrip(" ="))) for symbol, amount in pairs]

    return read


def _read_one_value(fields: Fields, _: Fields) -> list[tuple[str, Points]]:
    return [(fields[0].upper(), parse_points(fields[1]))]


def _scoring(source: TrfSource) -> Scoring:
    scoring = _stated_scoring(source)
    if not Declaration(source.text_of("192"), source.text_of("092")).double_swiss:
        return scoring
    symbols = {symbol for _, items, _ in source.of(*_KINDS) for symbol, _ in items}
    return per_game(scoring, bye_is_stated=bool(symbols & {"P", "PAB", "BBU"}))


def _stated_scoring(source: TrfSource) -> Scoring:
    """The scoring system that the records state. Two that disagree are a fault."""
    records = source.of(*_KINDS)
    if not records:
        scoring = implied_by(source.text_of("022"))
        if scoring != STANDARD:
            message = "the scoring system is read from the settings of JaVaFo's generator"
            source.report("generator-scoring", Severity.NOTE, message, "", source.line_of("022"))
        return scoring
    # Within XXS a later item overrides an earlier one, so only the last ones can clash.
    by_xxs: dict[str, tuple[Points, int]] = {}
    stated: list[tuple[str, Points, int]] = []
    for line, items, text in records:
        for symbol, points in items:
            if text.startswith(_XXS.code):
                by_xxs |= dict.fromkeys(XXS_SYMBOLS[symbol], (points, line))
            else:
                stated += ((name, points, line) for name in (SYMBOLS | BB_SYMBOLS)[symbol])
    bye_follows_win = any(name == "win" for name, _, _ in stated)
    values: dict[str, tuple[Points, int]] = dict(by_xxs)
    clashes: dict[int, str] = {}
    for name, points, line in stated:
        known, other = values.setdefault(name, (points, line))
        if known != points:
            clashes.setdefault(
                line,
                f"this line makes a {name.replace('_', ' ')} worth {format_points(points)}, "
                f"and line {other} makes it worth {format_points(known)}",
            )
    for line, message in clashes.items():
        source.report("records-disagree", Severity.ERROR, message, "Keep the right one.", line)
    return _completed({name: points for name, (points, _) in values.items()}, bye_follows_win)


def _completed(values: dict[str, Points], bye_follows_win: bool) -> Scoring:
    if bye_follows_win:
        values.setdefault("pairing_bye", values["win"])
    values.setdefault("adjourned", values.get("draw", STANDARD.draw))
    return Scoring(**values)


def nearest(scoring: Scoring, symbols: Mapping[str, tuple[str, ...]]) -> Scoring:
    """What is left of a scoring system once it is written with these symbols."""
    values = {name: getattr(scoring, names[0]) for names in symbols.values() for name in names}
    return _completed(values, bye_follows_win=True)


def _scoring_lines(event: Tournament, preferred: Codes) -> list[str]:
    """The records for a scoring system: the preferred ones, if they can express it."""
    scoring = event.scoring
    if Declaration.of(event).double_swiss:
        scoring = per_match(scoring)
    elif scoring == STANDARD and implied_by(event.city) == STANDARD:
        return []
    if "XXS" not in preferred:
        with_bb = any(code in preferred for code in BB_SYMBOLS) and "162" not in preferred
        if with_bb and nearest(scoring, BB_SYMBOLS) == scoring:
            one_value = layout("one_value_columns")
            return [one_value.write(*item) for item in _items(scoring, BB_SYMBOLS)]
        if nearest(scoring, FIDE_SYMBOLS) == scoring:
            return [in_columns("162", _items(scoring, FIDE_SYMBOLS))]
    items = _items(scoring, {symbol: XXS_SYMBOLS[symbol] for symbol in _XXS_VALUES})
    lines = [layout("named_values").write(items=items)]
    if scoring.adjourned != scoring.draw:
        lines.append(in_columns("162", [("X", format_points(scoring.adjourned))]))
    return lines


def _items(scoring: Scoring, symbols: Mapping[str, tuple[str, ...]]) -> list[tuple[str, str]]:
    return [(key, format_points(getattr(scoring, names[0]))) for key, names in symbols.items()]


def in_columns(code: str, items: list[tuple[str, str]]) -> str:
    """Record 162 or 362, from its symbols and their values."""
    return layout("scoring_columns").write(code, items=items).rstrip()


_ONE_VALUE_KINDS = [Kind(code, "one_value", _read_one_value, f"{code}  1.0") for code in BB_SYMBOLS]
_XXS = Kind("XXS", "named_values", values_of(XXS_SYMBOLS), "XXS W=3.0 D=1.0 PAB=3.0")
_KINDS = (
    Kind("162", "scoring", values_of(SYMBOLS), "162  W 3.0    D 1.0", lenient=True),
    _XXS,
    *_ONE_VALUE_KINDS,
)
SCORING = Row(_KINDS, lambda source: {"scoring": _scoring(source)}, _scoring_lines, always=True)
