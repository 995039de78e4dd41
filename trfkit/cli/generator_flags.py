"""The generator's flags, declared once for every command that generates events."""

import inspect
import re
from collections.abc import Callable, Collection
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from trfkit.api.generate import GeneratorSettings, Preset, Span, Style
from trfkit.cli import options
from trfkit.cli.console import say
from trfkit.cli.scoring import parse_scoring
from trfkit.model.errors import UsageError

Command = Callable[..., None]

_EVENTS, _RESULTS, _ABSENCES = "Events", "Results (0.02 or 2%; N is a count)", "Absences (likewise)"
_WHOLE = "[0-9]{1,12}"


def parse_span(text: str, flag: str) -> Span:
    """`20`, or a range such as `10-40`."""
    match = re.fullmatch(rf"({_WHOLE})(?:(?:-|\.\.)({_WHOLE}))?", text.strip())
    if not match:
        raise UsageError(f"{flag}: '{text}' is not a number or a range", "Write 20, or 10-40.")
    return Span(int(match[1]), int(match[2] or match[1]))


def parse_numbers(text: str, flag: str) -> tuple[int, ...]:
    """Whole numbers with commas between them."""
    items = [item.strip() for item in text.split(",")]
    if not all(re.fullmatch(_WHOLE, item) for item in items):
        cause = f"{flag}: '{text}' is not a list of whole numbers"
        raise UsageError(cause, "Put commas between them, as in 10,50,100.")
    return tuple(map(int, items))


def _text(flag: str, metavar: str, panel: str, help: str) -> Any:
    return typer.Option(flag, metavar=metavar, rich_help_panel=panel, help=help)


def _settings(
    players: Annotated[
        str | None,
        _text("--players", "N[-M]", _EVENTS, "How many players; in a team event, teams."),
    ] = None,
    rounds: Annotated[str | None, _text("--rounds", "N[-M]", _EVENTS, "How many rounds.")] = None,
    system: options.System = None,
    option: options.Settings = None,
    preset: Annotated[
        Preset | None,
        _text(
            "--preset",
            "NAME",
            _EVENTS,
            "What fills unset values: standard, random, fide (complete TRF26), corners or plain.",
        ),
    ] = None,
    config: Annotated[
        Path | None,
        _text("--config", "FILE", _EVENTS, "A settings file of bbpPairings or JaVaFo."),
    ] = None,
    config_style: Annotated[
        Style | None,
        _text("--config-style", "NAME", _EVENTS, "bbp or javafo, if the keys do not tell."),
    ] = None,
    input_encoding: Annotated[
        str | None, _text("--input-encoding", "NAME", _EVENTS, "That of the settings file.")
    ] = None,
    boards: Annotated[int | None, _text("--boards", "N", _EVENTS, "The players in a team.")] = None,
    ratings: Annotated[
        str | None,
        _text("--ratings", "LIST|N-M", _EVENTS, "Every rating, with commas, or their range."),
    ] = None,
    rating_step: Annotated[
        int | None,
        _text("--rating-step", "N", _EVENTS, "Ratings fall by N from the top of the range."),
    ] = None,
    scoring: Annotated[
        str | None,
        _text("--scoring", "W,D,L[,BYE]", _EVENTS, "Points for a win, a draw, a loss, the bye."),
    ] = None,
    baku: Annotated[
        bool | None,
        typer.Option("--baku/--no-baku", rich_help_panel=_EVENTS, help="Baku acceleration."),
    ] = None,
    acceleration: options.Acceleration = None,
    forbidden_pairs: Annotated[
        int | None, _text("--forbidden-pairs", "N", _EVENTS, "Pairs who may not meet.")
    ] = None,
    tiebreaks: Annotated[
        str | None,
        _text("--tiebreaks", "LIST", _EVENTS, "Rank by these after points, as in BH/C1,SB."),
    ] = None,
    draws: Annotated[
        str | None, _text("--draws", "RATE", _RESULTS, "Draws, in games between equals.")
    ] = None,
    forfeits: Annotated[
        str | None, _text("--forfeits", "RATE", _RESULTS, "Forfeited games.")
    ] = None,
    forfeit_wins: Annotated[
        str | None,
        _text("--forfeit-wins", "RATE|N", _RESULTS, "Results +, in place of --forfeits."),
    ] = None,
    forfeit_losses: Annotated[
        str | None,
        _text("--forfeit-losses", "RATE|N", _RESULTS, "Results -; a double forfeit has two."),
    ] = None,
    unusual_results: Annotated[
        str | None,
        _text("--unusual-results", "RATE", _RESULTS, "Games that end 1/2-0, 0-1/2 or 0-0."),
    ] = None,
    unrated_games: Annotated[
        str | None, _text("--unrated-games", "RATE", _RESULTS, "Games written W, D or L.")
    ] = None,
    half_byes: Annotated[
        str | None, _text("--half-byes", "RATE|N", _ABSENCES, "H byes, in a player's rounds.")
    ] = None,
    zero_byes: Annotated[
        str | None, _text("--zero-byes", "RATE|N", _ABSENCES, "Z byes, in a player's rounds.")
    ] = None,
    full_byes: Annotated[
        str | None, _text("--full-byes", "RATE|N", _ABSENCES, "F byes, in a player's rounds.")
    ] = None,
    withdrawals: Annotated[
        str | None, _text("--withdrawals", "RATE", _ABSENCES, "Players who leave early.")
    ] = None,
    late_entries: Annotated[
        str | None, _text("--late-entries", "RATE", _ABSENCES, "Players who start late.")
    ] = None,
) -> GeneratorSettings:
    """The values of the flags, as the library takes them."""
    listed = ratings is not None and "," in ratings
    return {
        "players": None if players is None else parse_span(players, "--players"),
        "rounds": None if rounds is None else parse_span(rounds, "--rounds"),
        "system": system,
        "options": options.system_options(option),
        "preset": preset,
        "config": config,
        "config_style": config_style,
        "config_encoding": input_encoding,
        "boards": boards,
        "ratings": parse_numbers(ratings, "--ratings") if ratings and listed else None,
        "rating_range": None if ratings is None or listed else parse_span(ratings, "--ratings"),
        "rating_step": rating_step,
        "scoring": None if scoring is None else parse_scoring(scoring),
        "baku": baku,
        "acceleration": acceleration,
        "forbidden_pairs": forbidden_pairs,
        "tiebreaks": tiebreaks,
        "draws": _rate(draws, "--draws"),
        "forfeits": _rate(forfeits, "--forfeits"),
        "forfeit_wins": _rate_or_count(forfeit_wins, "--forfeit-wins"),
        "forfeit_losses": _rate_or_count(forfeit_losses, "--forfeit-losses"),
        "unusual_results": _rate(unusual_results, "--unusual-results"),
        "unrated_games": _rate(unrated_games, "--unrated-games"),
        "half_byes": _rate_or_count(half_byes, "--half-byes"),
        "zero_byes": _rate_or_count(zero_byes, "--zero-byes"),
        "full_byes": _rate_or_count(full_byes, "--full-byes"),
        "withdrawals": _rate(withdrawals, "--withdrawals"),
        "late_entries": _rate(late_entries, "--late-entries"),
    }


def _rate_or_count(text: str | None, flag: str) -> float | None:
    return int(text) if text and re.fullmatch(_WHOLE, text) else _rate(text, flag)


def _rate(text: str | None, flag: str) -> float | None:
    if text is None:
        return None
    try:
        return float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        cause = f"{flag}: '{text}' is not a rate"
        raise UsageError(cause, "Write 0.02 or 2% for one in fifty.") from None


def generator_flags(command: Command, without: Collection[str] = ()) -> Command:
    """Give a command the generator's flags, but those named, in place of its `settings`."""
    flags = {
        name: flag
        for name, flag in inspect.signature(_settings).parameters.items()
        if name not in without
    }
    own = inspect.signature(command).parameters

    @wraps(command)
    def with_flags(**values: Any) -> None:
        settings = _settings(**{name: values.pop(name) for name in flags})
        given = {name: value for name, value in settings.items() if value is not None}
        try:
            command(settings=given, **values)
        except KeyboardInterrupt as stop:
            for note in getattr(stop, "__notes__", ()):  # how far the run came
                say(note)
            raise

    parameters = [
        parameter.replace(kind=parameter.KEYWORD_ONLY)
        for name in own
        for parameter in (flags.values() if name == "settings" else [own[name]])
    ]
    with_flags.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    with_flags.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return with_flags
