"""The generator settings of bbpPairings and JaVaFo: `Key=value` lines, or a model event."""

import os
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum

from trfkit.files import read_bytes
from trfkit.generator.settings import Preset, Settings, Span
from trfkit.model.errors import InvalidInputError, LimitError, UsageError
from trfkit.model.finding import Finding, Severity
from trfkit.model.points import STANDARD, Scoring, parse_points
from trfkit.model.result import DRAWS, FORFEITS, PLAYED, Result
from trfkit.model.tournament import Tournament
from trfkit.text import decode


class Style(StrEnum):
    """Whose file it is. The two read `ForfeitRate` differently."""

    BBP = "bbp"
    JAVAFO = "javafo"


# For each key, the fields of Scoring that it sets. The first is the one that it is named for.
POINT_KEYS = {
    Style.BBP: {
        "PointsForWin": ("win", "black_win", "forfeit_win", "full_bye", "pairing_bye"),
        "PointsForDraw": ("draw", "black_draw", "half_bye", "adjourned"),
        "PointsForLoss": ("loss", "black_loss"),
        "PointsForZPB": ("zero_bye",),
        "PointsForForfeitLoss": ("forfeit_loss",),
        "PointsForPAB": ("pairing_bye",),
    },
    Style.JAVAFO: {
        "WWPoints": ("win",),
        "BWPoints": ("black_win",),
        "WDPoints": ("draw", "adjourned"),
        "BDPoints": ("black_draw",),
        "WLPoints": ("loss",),
        "BLPoints": ("black_loss",),
        "FWPoints": ("forfeit_win",),
        "FLPoints": ("forfeit_loss",),
        "FPBPoints": ("full_bye",),
        "HPBPoints": ("half_bye",),
        "ZPBPoints": ("zero_bye",),
        "PABPoints": ("pairing_bye",),
    },
}
_SHARED = ("PlayersNumber", "RoundsNumber", "ForfeitRate", "HighestRating", "LowestRating")
_OWN = {
    Style.BBP: ("DrawPercentage", "RetiredRate", "HalfPointByeRate", *POINT_KEYS[Style.BBP]),
    Style.JAVAFO: (
        *("QuickgameRate", "ZPBRate", "HPBRate", "FPBRate", "Groups", "Separator"),
        *POINT_KEYS[Style.JAVAFO],
    ),
}
_LARGEST_FILE = 2**20

# What neither program varies unless asked. The rest is drawn at random, as they do.
_UNSET = Settings(
    preset=Preset.RANDOM,
    unusual_results=0,
    late_entries=0,
    scoring=STANDARD,
    baku=False,
    forbidden_pairs=0,
    tiebreaks=(),
)


def default_settings(style: Style = Style.BBP) -> Settings:
    """What an empty settings file means."""
    return _settings({}, style)


def read_settings(
    path: str | os.PathLike[str], style: Style | None = None, encoding: str | None = None
) -> Settings:
    """Read a settings file. Its keys tell the style; if they do not, `style` or else bbp's."""
    name = os.fspath(path)
    text = decode(read_bytes(name, _LARGEST_FILE), name, encoding).text
    if "\0" in text:
        remedy = "If it is UTF-16 without a byte order mark, name that encoding."
        raise InvalidInputError("this is not a text file", remedy, name, setting="input-encoding")
    lines = (line.partition("#")[0].strip() for line in text.splitlines())
    entries = [(number, line) for number, line in enumerate(lines, 1) if line]
    keys = {line.partition("=")[0].strip() for _, line in entries}
    style = next((s for s in Style if keys.intersection(_OWN[s])), style or Style.BBP)
    values, faults = {}, []
    for number, line in entries:
        key, _, value = map(str.strip, line.partition("="))
        try:
            values[key] = _value(key, value, style)
        except ValueError as error:
            faults.append(Finding("settings", Severity.ERROR, str(error), "", name, number, line))
    if faults:
        raise InvalidInputError(faults[:20])
    try:
        return _settings(values, style)
    except (UsageError, LimitError) as error:
        kind = LimitError if isinstance(error, LimitError) else InvalidInputError
        raise kind([replace(finding, file=name) for finding in error.findings]) from None


def _value(key: str, text: str, style: Style) -> int:
    if key in POINT_KEYS[style]:
        points = parse_points(text)
        if not 0 <= points < 10_000:
            raise ValueError(f"{key} must be from 0 to 99.9")
        return points
    if key not in _SHARED and key not in _OWN[style]:
        raise ValueError(f"'{key}' is not a setting of a {style} generator")
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise ValueError(f"{key} must be a whole number")
    if style is Style.BBP and key.endswith("Rate") and int(text) == 0:
        raise ValueError(f"{key} means one in so many, so it cannot be 0")
    return int(text)


def _settings(values: Mapping[str, int], style: Style) -> Settings:
    def span(key: str, usual: Span) -> Span:
        return Span.of(values[key]) if key in values else usual

    is_bbp = style is Style.BBP
    players = span("PlayersNumber", Span(15, 215 if is_bbp else 415))
    most = max(1, min(15 if is_bbp else 17, players.high * 2 // 3))
    rounds = span("RoundsNumber", Span(min(5, most), most))
    points = {
        field: values[key]
        for key, fields in POINT_KEYS[style].items()
        if key in values
        for field in fields
    }
    common = replace(
        _UNSET,
        players=players,
        rounds=rounds,
        rating_range=_rating_range(values),
        scoring=Scoring(**points),
    )
    return _with_bbp_rates(common, values) if is_bbp else _with_javafo_rates(common, values)


def _rating_range(values: Mapping[str, int]) -> Span | None:
    if values.keys().isdisjoint(("HighestRating", "LowestRating", "Groups", "Separator")):
        return None
    high = values.get("HighestRating", max(2600, values.get("LowestRating", 0)))
    return Span(max(1, values.get("LowestRating", min(1400, high))), high)


def _with_bbp_rates(settings: Settings, values: Mapping[str, int]) -> Settings:
    def one_in(key: str, chances: float = 1) -> float | None:
        return 1 / values[key] / chances if key in values else None

    assert settings.rounds
    return replace(
        settings,
        draws=values["DrawPercentage"] / 100 if "DrawPercentage" in values else None,
        forfeits=one_in("ForfeitRate"),
        withdrawals=one_in("RetiredRate"),
        half_byes=one_in("HalfPointByeRate", max(2, sum(settings.rounds) / 2)),
        zero_byes=0,
        full_byes=0,
        unrated_games=0,
    )


def _with_javafo_rates(settings: Settings, values: Mapping[str, int]) -> Settings:
    def per_thousand(key: str) -> float | None:
        return values[key] / 1000 if key in values else None

    bell = None
    if settings.rating_range and ("Groups" in values or "Separator" in values):
        low, high = settings.rating_range
        middle = (low + high) // 2 - values.get("Separator", 45)
        bell = middle, (high - low) // (values.get("Groups", 5) + 1)
    return replace(
        settings,
        rating_bell=bell,
        forfeits=per_thousand("ForfeitRate"),
        unrated_games=per_thousand("QuickgameRate"),
        zero_byes=per_thousand("ZPBRate"),
        half_byes=per_thousand("HPBRate"),
        full_byes=per_thousand("FPBRate"),
        withdrawals=0,
    )


def settings_like(model: Tournament) -> Settings:
    """Settings for events with a model's ratings, rounds and scoring, and its rates of results."""
    rounds = model.rounds_paired or model.total_rounds
    if not rounds or len(model.players) < 2:
        raise InvalidInputError("a model needs two players and a round", file=model.file)
    cells = [cell for round in range(1, model.rounds_paired + 1) for cell in model.column(round)]
    games = Counter(cell.result for cell in cells if cell.opponent)
    byes = Counter(cell.result for cell in cells if not cell.opponent)
    played = sum(games[result] for result in PLAYED)
    return replace(
        _UNSET,
        ratings=tuple(player.rating for player in model.players),
        rounds=Span.of(rounds),
        scoring=model.scoring,
        draws=sum(games[result] for result in DRAWS) / played if played else None,
        forfeits=sum(games[result] for result in FORFEITS) / max(1, games.total()),
        half_byes=byes[Result.HALF_BYE] / max(1, len(cells)),
        zero_byes=(byes[Result.ZERO_BYE] + byes[Result.BLANK]) / max(1, len(cells)),
        full_byes=byes[Result.FULL_BYE] / max(1, len(cells)),
        unrated_games=0,
        withdrawals=0,
    )
